import { likeness } from "../../binding/passages/match.js";
import { isDenied, negationsOf } from "../../binding/passages/negation.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

const EXCLUSIVE = wordSet(
  "only solely exclusively sole alone just limited restricted unless except must required single",
);
const PARTIAL = wordSet("some most certain many several few selected");

function opensCondition(tokens: readonly Token[], at: number): boolean {
  const { role, key } = tokens[at] as Token;
  if (key === "provided") return tokens[at - 1]?.key === "," || at === 0;
  if (key === "only") return /^(?:preposition|sequence|relative)$/.test(tokens[at + 1]?.role ?? "");
  return (
    (role === "condition" && tokens[at - 1]?.key !== "even" && !/^(?:when|once)$/.test(key)) ||
    (key === "when" && tokens[at - 1]?.key === "only") ||
    (key === "excluding" && at > 0)
  );
}

function endOfCondition(tokens: readonly Token[], at: number): number {
  const isFronted = at === 0 || tokens[at - 1]?.key === ";" || tokens[at - 1]?.role === "and";
  const end = tokens.findIndex(
    (token, index) =>
      index > at + 1 &&
      (token.key === ";" ||
        token.key === ")" ||
        (token.key === "," && isFronted) ||
        (token.gap === GAP.clause && token.role !== "and")),
  );
  return end < 0 ? tokens.length : end;
}

function checkDropped(restatement: Restatement, at: number): void {
  const { source, pairs, tokens, topic, neighbours } = restatement;
  const end = endOfCondition(source, at);
  const isFronted = end < source.length && source[end]?.key === ",";
  const [first, last] = isFronted
    ? [end, source.length]
    : [
        Math.max(
          0,
          source.findLastIndex((token, index) => index < at - 1 && token.gap === GAP.clause),
        ),
        at,
      ];
  const governed = pairs.filter((pair) => pair.source >= first && pair.source < last);
  const size = source.slice(first, last).filter((token) => token.isContent).length;
  const isRestated =
    governed.length >= Math.min(3, size) ||
    governed.some((pair) => source[pair.source]?.quantity?.unit) ||
    (governed.length >= 2 && governed.length === pairs.length);
  const words = source
    .slice(at + 1, end)
    .filter((token) => token.isContent && !source.slice(first, last).some((other) => other.term === token.term));
  if (!isRestated || words.length === 0 || governed.length === 0) return;
  const said = [...tokens, ...topic, ...neighbours].filter((token) => token.isContent);
  const kept = words.filter((word) => said.some((token) => likeness(token, word) > 0));
  const hasOwn = [...tokens, ...topic].some((token) => token.role === "condition" || token.key === "otherwise");
  if (
    kept.reduce((sum, word) => sum + (word.word?.list ? 0.5 : 1), hasOwn ? 0.5 : 0) >=
    Math.min(1, words.length / 2) + (words.length > 4 ? 0.5 : 0)
  )
    return;
  restatement.report("dropped-condition", governed[0]?.stated ?? 0, "The evidence makes this conditional.");
}

/** "If" for "unless" turns a rule round, unless a negation turns it back. */
function checkReversed(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  const conditionOf = (side: readonly Token[], at: number): string | undefined =>
    side.findLast(
      (token, index) =>
        index < at &&
        token.clause === side[at]?.clause &&
        /^(?:if|unless)$/.test(token.key) &&
        endOfCondition(side, index) > at,
    )?.key;
  const denials = (side: readonly Token[]): number =>
    negationsOf(side).filter(({ strong }) => strong).length +
    side.filter(({ key, word }) => key === "only" || word?.negates).length;
  const turned = pairs.find((pair) => {
    const [own, theirs] = [conditionOf(tokens, pair.stated), conditionOf(source, pair.source)];
    return (
      own &&
      theirs &&
      own !== theirs &&
      denials(tokens) === denials(source) &&
      isDenied(tokens, pair.stated) === isDenied(source, pair.source) &&
      !tokens.some(({ key }) => key === "only") &&
      !source.some(({ key }) => key === "only")
    );
  });
  if (turned) restatement.report("polarity-mismatch", turned.stated, "The condition works the other way.");
}

function checkAddedScope(restatement: Restatement): void {
  const { tokens, source, pairs, sentence } = restatement;
  for (const at of restatement.indexes()) {
    const { role, key } = tokens[at] as Token;
    const next = pairs.find((pair) => pair.stated > at && pair.stated - at <= 3);
    if (
      role === "only" &&
      !tokens[at + 1]?.isValue &&
      ![...source, ...sentence.above].some(
        (token) => EXCLUSIVE.has(token.key) || token.role === "negator" || token.role === "condition" || token.bound,
      )
    ) {
      restatement.report("unsupported-claim", at, 'The evidence does not say "only".');
    } else if (
      role === "universal" &&
      key !== "both" &&
      next &&
      source.slice(Math.max(0, next.source - 3), next.source).some((token) => PARTIAL.has(token.key))
    ) {
      restatement.report("unsupported-claim", at, "The evidence says this of some, not of all.");
    }
  }
}

/** A condition in the evidence must survive in the draft, and the draft may add no "only" or "all". */
export function checkConditions(restatement: Restatement): void {
  for (const at of restatement.source.keys()) if (opensCondition(restatement.source, at)) checkDropped(restatement, at);
  checkReversed(restatement);
  checkAddedScope(restatement);
}
