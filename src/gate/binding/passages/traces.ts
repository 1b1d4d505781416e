import type { Trace } from "../../findings.js";
import { groupBy } from "../../lists.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import type { Alignment } from "./align.js";
import type { Pair, Restatement } from "./restatement.js";

const LONGEST_STEP = 3;
/** So many matched words bear a clause out, even if all of them come before its verb. */
const ENOUGH_WORDS = 3;

/** Whether a clause says something that its sentence says, and does not only share its subject. */
function isBorneOut({ tokens, position }: Alignment, clause: readonly number[]): boolean {
  const words = clause.filter((at) => tokens[at]?.isContent);
  const matched = words.filter((at) => (position[at] ?? -1) >= 0);
  const verb = clause.find((at) => looksLikeVerb(tokens, at) || tokens[at]?.key === ":") ?? -1;
  const predicate = words.filter((at) => at >= verb);
  const sharesOnlySubject = predicate.length > 1 && !matched.some((at) => at >= verb) && matched.length < ENOUGH_WORDS;
  if (matched.length === 0 || sharesOnlySubject) return false;
  if (matched.length * 2 >= words.length) return true;
  return matched.some((at) => !tokens[at]?.isName && (!tokens[at]?.word?.list || matched.length > 1));
}

export function factualPhrases(alignment: Alignment): Set<number> {
  const { tokens } = alignment;
  const phrases = new Set<number>();
  for (const clause of groupBy(tokens.keys(), (at) => tokens[at]?.clause).values())
    if (isBorneOut(alignment, clause)) for (const at of clause) phrases.add((tokens[at] as Token).phrase);
  return phrases;
}

function continuesRun(tokens: readonly Token[], last: Pair, next: Pair): boolean {
  const a = tokens[last.stated] as Token;
  const b = tokens[next.stated] as Token;
  if (a.isValue || b.isValue || a.isName !== b.isName) return false;
  const step = next.source - last.source;
  return next.stated - last.stated <= (b.isName ? 1 : LONGEST_STEP) && step > 0 && step <= LONGEST_STEP;
}

/** Each value and name on its own, and the words between them as runs. A lone neutral word is left out. */
export function tracesOf({ tokens, source, pairs, sentence }: Restatement): Trace[] {
  const runs: { first: Pair; last: Pair }[] = [];
  for (const pair of pairs) {
    const run = runs.at(-1);
    if (run && continuesRun(tokens, run.last, pair)) run.last = pair;
    else runs.push({ first: pair, last: pair });
  }
  return runs
    .filter(({ first, last }) => first !== last || !tokens[first.stated]?.word?.list || runs.length === 1)
    .map(({ first, last }) => ({
      start: (tokens[first.stated] as Token).start,
      end: (tokens[last.stated] as Token).end,
      place: sentence.passage.place((source[first.source] as Token).start, (source[last.source] as Token).end),
    }));
}
