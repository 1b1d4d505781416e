/** Finds a document's numbered clauses from its text alone. */

export interface Clause {
  readonly start: number;
  /** Where its number ends. */
  readonly after: number;
  /** "9.2" is [9, 2]. */
  readonly path: readonly number[];
}

interface Candidate extends Clause {
  readonly weight: number;
  readonly opensLine: boolean;
}

const NUMBER =
  /(?<=^|\s|\*\*)(?:(ARTICLE|Article|SECTION|Section|CLAUSE|Clause|§) ?)?(\d{1,3}(?:\.\d{1,3}){0,4}|[IVXL]{1,6})(\\?[.:)])?(?:\*\*)?(?=([\s|–—-]{1,200}[*_]*(?:[\p{Lu}"“[]|\(\p{L}\))|(?<=\.)\p{Lu})(.{0,3}))/gsu;
const REFERENCE =
  /\b(sections?|articles?|clauses?|paragraphs?|exhibit|schedule|page|no\.|and|or|of|in|to|under|with|this|see|by)\s+$/i;
const ROMAN: Readonly<Record<string, number>> = { I: 1, V: 5, X: 10, L: 50 };
const LOOK_BACK = 80;
const RESTART_COST = 3;

export function pathOf(number: string): number[] {
  if (/^\d/.test(number))
    return number
      .replace(/(\.0)+$/, "")
      .split(".")
      .map(Number);
  const digits = [...number.toUpperCase()].map((letter) => ROMAN[letter] ?? 0);
  return [digits.reduce((sum, digit, at) => sum + (digit < (digits[at + 1] ?? 0) ? -digit : digit), 0)];
}

function candidatesIn(text: string): Candidate[] {
  return Array.from(text.matchAll(NUMBER)).flatMap((match) => {
    const { 0: whole, 1: word, 2: number = "", 3: mark, 4: gap = "", 5: following = "", index } = match;
    const before = `\n${text.slice(Math.max(0, index - 40), index)}`.slice(-40);
    const dotted = number.includes(".");
    const opensLine = /\n[\s#*>]*$/.test(before);
    // Text saved from a web page runs on, with its clauses in mid-line.
    const opensSentence = /([.:;]["”)]?\s+|\s\s)\**$/.test(before);
    const standsOut = opensSentence || dotted || /^\p{Lu}{2}/u.test(word ?? following);
    const inLine = standsOut && !REFERENCE.test(before) && !/[|\n]/.test(gap) && (word || /\d/.test(number));
    if (!(word || mark || dotted) || !(opensLine || inLine)) return [];
    const weight = 1 + Number(opensLine) + Number(dotted || word !== undefined) - (mark === ")" ? 0.5 : 0);
    return [{ start: index, after: index + whole.length, path: pathOf(number), weight, opensLine }];
  });
}

/** How many numbers are missing between two clauses, or undefined if the second cannot follow the first. */
function skipped(before: readonly number[], path: readonly number[]): number | undefined {
  const at = path.findIndex((part, level) => part !== before[level]);
  if (at < 0) return undefined;
  const step = (path[at] as number) - (before[at] ?? 0);
  const missing = step - 1 + path.slice(at + 1).reduce((sum, part) => sum + Math.max(0, part - 1), 0);
  return step > 0 && missing <= 4 ? missing : undefined;
}

/** Many numbers look like a clause's. The real ones are the heaviest sequence that counts upward. */
export function findClauses(text: string): Clause[] {
  interface Chain {
    readonly last?: Candidate;
    readonly previous?: Chain;
    readonly score: number;
  }
  const chains: Chain[] = [];
  let best: Chain = { score: 0 };
  for (const last of candidatesIn(text)) {
    // Numbering starts again after a table of contents and in an exhibit. An excerpt may start anywhere.
    const opening = last.path.every((part) => part <= 1);
    const restart = best.last ? (opening ? RESTART_COST : RESTART_COST * 2) : 0;
    let chain: Chain = { last, previous: best, score: best.score + last.weight - restart };
    if (opening && chain.score < last.weight) chain = { last, score: last.weight };
    for (const previous of chains.slice(-LOOK_BACK)) {
      const missing = skipped(previous.last?.path ?? [], last.path);
      const score = previous.score + last.weight - (missing ?? 0) * 0.4;
      if (missing !== undefined && score >= chain.score) chain = { last, previous, score };
    }
    chains.push(chain);
    if (chain.score > best.score) best = chain;
  }
  const clauses: Candidate[] = [];
  for (let chain: Chain | undefined = best; chain?.last; chain = chain.previous) clauses.push(chain.last);
  return clauses.length > 1 || clauses[0]?.opensLine ? clauses.reverse() : [];
}
