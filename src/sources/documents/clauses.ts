/** Finds a document's numbered clauses from its text. */

import type { Heading, Span } from "./read/contract.js";
import { pointAt, sweep } from "./sweep.js";
import { titleAt } from "./titles.js";

export interface Clause {
  readonly start: number;
  /** Where its number ends. */
  readonly after: number;
  /** "9.2" is [9, 2]. */
  readonly path: readonly number[];
}

interface Candidate extends Clause {
  /** How much it looks like a clause, and not like a list's item, a reference or a figure. */
  readonly weight: number;
  readonly opensLine: boolean;
}

const NUMBER =
  /(?<=^|\s|\*\*)(?:(ARTICLE|Article|SECTION|Section|CLAUSE|Clause|§) ?)?(\d{1,3}(?:\.\d{1,3}){0,4}|[IVXL]{1,6})(\\?[.:)])?(?:\*\*)?(?=([\s|–—-]{1,200}[*_]*(?:[\p{Lu}"“[]|\(\p{L}\))|(?<=\.)\p{Lu})(.{0,3}))/gsu;
const REFERENCE = /\b(sections?|articles?|clauses?|paragraphs?|exhibit|schedule|page|no\.|and|or|of|in|to|see)\s+$/i;
const NEW_PART = /^[ \t#*]*(?=[A-Z])(exhibit|schedule|appendix|annex|attachment|amendment|addendum)\b/gim;
const ROMAN: Readonly<Record<string, number>> = { I: 1, V: 5, X: 10, L: 50 };
const WEIGHT = { line: 1, dotted: 1, titled: 1.5, heading: 10, indented: -0.5, bracket: -0.5 } as const;
/** An entry in a table of contents or a list has less text than this after its number, and counts for less. */
const BRIEF = { characters: 80, share: 0.3 } as const;
const RESTART_COST = { inNewPart: 1, elsewhere: 40 } as const;
const SKIP_COST = 0.4;
const LOOK_BACK = 200;

export function pathOf(number: string): number[] {
  if (/^\d/.test(number))
    return number
      .replace(/(\.0)+$/, "")
      .split(".")
      .map(Number);
  const digits = [...number.toUpperCase()].map((letter) => ROMAN[letter] ?? 0);
  return [digits.reduce((sum, digit, at) => sum + (digit < (digits[at + 1] ?? 0) ? -digit : digit), 0)];
}

function candidateAt(match: RegExpExecArray, headingsIn: (piece: Span) => Heading[]): Candidate[] {
  const { 0: whole, 1: word, 2: number = "", 3: mark, 4: gap = "", 5: following = "", index, input } = match;
  const before = `\n${input.slice(Math.max(0, index - 40), index)}`.slice(-40);
  const dotted = number.includes(".");
  const opensLine = /\n[\s#*>]*$/.test(before);
  // Text saved from a web page runs on, with its clauses in mid-line.
  const opensSentence = /([.:;]["”)]?\s+|\s\s)\**$/.test(before);
  const standsOut = opensSentence || (dotted && !/\s\p{Ll}+ $/u.test(before)) || /^\p{Lu}{2}/u.test(word ?? following);
  const inLine = standsOut && !REFERENCE.test(before) && !/[|\n]/.test(gap) && (word || /\d/.test(number));
  if (!opensLine && !inLine) return [];
  const titled = titleAt(input, index + whole.length) !== "";
  const heading = opensLine && headingsIn(pointAt(index)).some(({ level }) => level);
  const bare = !(word || mark || dotted);
  if (bare && !(opensLine && titled && /\d/.test(number) && !/[|\n]/.test(gap))) return [];
  const traits = {
    line: opensLine,
    dotted: dotted || word,
    titled: titled && !bare,
    heading,
    indented: /\n[ \t]+$/.test(before),
    bracket: mark === ")",
  };
  const weight = Object.entries(traits).reduce(
    (sum, [name, has]) => sum + (has ? WEIGHT[name as keyof typeof traits] : 0),
    bare ? 0 : 1,
  );
  return [
    {
      start: index,
      after: index + whole.length,
      path: pathOf(number),
      weight,
      opensLine: opensLine && (heading || !bare),
    },
  ];
}

/** How many numbers are missing between two clauses, or undefined if the second cannot follow the first. */
function skipped(before: readonly number[], path: readonly number[]): number | undefined {
  const at = path.findIndex((part, level) => part !== before[level]);
  if (at < 0) return undefined;
  const step = (path[at] as number) - (before[at] ?? 0);
  const missing = step - 1 + path.slice(at + 1).reduce((sum, part) => sum + Math.max(0, part - 1), 0);
  return step > 0 && missing <= 9 ? missing : undefined;
}

interface Chain {
  readonly last?: Candidate;
  readonly previous?: Chain;
  readonly score: number;
}

/** Many numbers look like a clause's. The real ones are the heaviest sequence that counts upward. */
export function findClauses(text: string, headings: readonly Heading[]): Clause[] {
  const headingsIn = sweep(headings);
  const candidates = Array.from(text.matchAll(NUMBER)).flatMap((match) => candidateAt(match, headingsIn));
  const parts = Array.from(text.matchAll(NEW_PART), ({ index }) => index);
  const chains: Chain[] = [];
  let best: Chain = { score: 0 };
  let beforePart: Chain | undefined;
  for (const [at, last] of candidates.entries()) {
    // Numbering starts again in an exhibit, but not after a table of contents that only lists one.
    for (; (parts[0] ?? text.length) < last.start; parts.shift()) beforePart = isContents(best) ? undefined : best;
    const next = candidates[at + 1];
    const introduces = next?.path.at(-1) === 1;
    const brief = !introduces && (next?.start ?? text.length) - last.after < BRIEF.characters;
    const weight = last.weight * (brief ? BRIEF.share : 1);
    const after = (previous: Chain, cost: number): Chain => ({ last, previous, score: previous.score + weight - cost });
    const options = [
      after({ score: 0 }, 0),
      after(best, RESTART_COST.elsewhere),
      ...(beforePart ? [after(beforePart, RESTART_COST.inNewPart)] : []),
      ...chains.slice(-LOOK_BACK).flatMap((previous) => {
        const missing = skipped(previous.last?.path ?? [], last.path);
        return missing === undefined ? [] : after(previous, missing * SKIP_COST);
      }),
    ];
    const chain = options.reduce((one, other) => (other.score >= one.score ? other : one));
    chains.push(chain);
    if (chain.score >= best.score) best = chain;
  }
  const clauses = clausesOf(best);
  return clauses.length > 1 || clauses[0]?.opensLine ? clauses : [];
}

function clausesOf(end: Chain): Candidate[] {
  const clauses: Candidate[] = [];
  for (let chain: Chain | undefined = end; chain?.last; chain = chain.previous) clauses.push(chain.last);
  return clauses.reverse();
}

function isContents(chain: Chain): boolean {
  const clauses = clausesOf(chain);
  const length = (clauses.at(-1)?.start ?? 0) - (clauses[0]?.start ?? 0);
  return clauses.length > 2 && length < BRIEF.characters * (clauses.length - 1);
}
