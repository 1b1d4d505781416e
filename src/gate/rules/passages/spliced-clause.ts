import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { nextContent } from "../../values/token-queries.js";

/** A sentence has one of each of these, however far on it stands. */
const FOR_OR_BY = wordSet("for by");

/** The sentence that the clause began with goes on with the same preposition, but with something else after it. */
export function checkSplicedClause(restatement: Restatement): void {
  const { tokens, segment, alignment } = restatement;
  const joint = tokens[segment.first] as Token;
  const previous = alignment.segments.find(({ end }) => end === segment.first);
  const at = nextContent(tokens, segment.first);
  if (!previous || joint.role !== "preposition" || at < 0 || previous.home.positions[at]) return;
  const { sentence } = previous.home;
  const reached = Math.max(...alignment.position.slice(previous.first, previous.end));
  const leadsElsewhere = ({ key }: Token, position: number): boolean => {
    const isNext = position === reached + 1 || (position > reached && FOR_OR_BY.has(key));
    if (key !== joint.key || !isNext) return false;
    const object = nextContent(sentence.tokens, position);
    if (object < 0 || previous.home.isRepeated(object)) return false;
    return sortOf(sentence.tokens[object] as Token) === sortOf(tokens[at] as Token);
  };
  if (reached >= 0 && sentence.tokens.some(leadsElsewhere))
    restatement.report("blended-statement", at, "This is said of something else.", sentence);
}
