import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

const nextContent = (tokens: readonly Token[], from: number): number =>
  tokens.findIndex((token, at) => at > from && token.isContent);

/** The sentence that the clause began with goes on with the same preposition, but with something else after it. */
function checkJoint(restatement: Restatement): void {
  const { tokens, segment, alignment } = restatement;
  const joint = tokens[segment.first] as Token;
  const previous = alignment.segments.find(({ end }) => end === segment.first);
  const at = nextContent(tokens, segment.first);
  if (!previous || joint.role !== "preposition" || at < 0 || previous.home.positions[at]) return;
  const { sentence, positions } = previous.home;
  const reached = Math.max(...alignment.position.slice(previous.first, previous.end));
  const isTaken = sentence.tokens.some((token, position) => {
    const object = token.key === joint.key && position > reached ? nextContent(sentence.tokens, position) : -1;
    return (
      object >= 0 &&
      sortOf(sentence.tokens[object] as Token) === sortOf(tokens[at] as Token) &&
      !positions.some((places) => places?.includes(object)) &&
      (position - reached <= 1 || joint.key === "for" || joint.key === "by")
    );
  });
  if (isTaken && reached >= 0) restatement.report("blended-statement", at, "This is said of something else.", sentence);
}

/** "41 clicked and 6 paid" does not say that 41 clicked and paid. */
function checkElidedSubject(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  for (const { stated, source: position } of pairs) {
    const isElided =
      tokens[stated - 1]?.key === "and" && looksLikeVerb(tokens, stated) && source[position - 2]?.key === "and";
    if (isElided && source[position - 1]?.isValue && !restatement.repeats(position - 1))
      restatement.report("blended-statement", stated, "This has another subject.");
  }
}

/** One clause made of pieces of different statements. */
export function checkSplices(restatement: Restatement): void {
  checkJoint(restatement);
  checkElidedSubject(restatement);
}
