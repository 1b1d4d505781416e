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

const CAUSES =
  /^(?:because|caus|due$|result|led$|lead|so$|as$|since$|after$|following$|driven|reason|attribut|from$|by$|reflect|therefore|if$|when$|for$)/;

const GOES_WITH = /^(?:associated|linked|correlated|coincid|alongside|while|and$)/;

/** Two things that went together did not thereby cause each other. */
function checkCause(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  for (const at of restatement.indexes()) {
    const { key, role } = tokens[at] as Token;
    const isCausal =
      role === "cause" ||
      /^caus(?:ed|es)$/.test(key) ||
      (/^(?:led|leads|due|resulted|results|result)$/.test(key) &&
        /^(?:to|in|of)$/.test(tokens[at + 1]?.key ?? "") &&
        !tokens[at + 2]?.isValue);
    const joinsTwo = pairs.some(({ stated }) => stated < at) && pairs.some(({ stated }) => stated > at);
    if (
      isCausal &&
      joinsTwo &&
      source.some((token) => GOES_WITH.test(token.key)) &&
      !source.some((token) => CAUSES.test(token.key))
    )
      restatement.report("unsupported-claim", at, "The evidence gives no cause.");
  }
}

/** "Plus interest" and "including the fee" need their own words in the sentence. */
function checkAddition(restatement: Restatement): void {
  const { tokens, alignment } = restatement;
  for (const at of restatement.indexes()) {
    const added =
      /^(?:plus|including)$/.test(tokens[at]?.key ?? "") && tokens[at - (tokens[at - 1]?.key === "," ? 2 : 1)]?.quantity
        ? nextContent(tokens, at)
        : -1;
    const isUnbound =
      added >= 0 &&
      !tokens.some(
        (token, index) =>
          index >= added && token.phrase === tokens[added]?.phrase && (alignment.position[index] ?? -1) >= 0,
      );
    const object = tokens[at]?.key === "plus" ? (alignment.position[nextContent(tokens, at)] ?? -1) : -1;
    const isSubtracted =
      object >= 0 &&
      restatement.source.slice(Math.max(0, object - 2), object).some(({ key }) => key === "less" || key === "minus");
    if (isSubtracted) restatement.report("polarity-mismatch", at, "The evidence takes this away.");
    if (isUnbound) restatement.report("blended-statement", added, "The evidence does not add this.");
  }
}

/** One clause made of pieces of different statements. */
export function checkSplices(restatement: Restatement): void {
  checkJoint(restatement);
  checkElidedSubject(restatement);
  checkCause(restatement);
  checkAddition(restatement);
}
