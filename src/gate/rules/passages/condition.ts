import { LIKENESS, likeness } from "../../binding/passages/match.js";
import { isDenied, negationsOf } from "../../binding/passages/negation.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { PARTIES } from "./roles.js";

const EXCLUSIVE = wordSet(
  "only solely exclusively sole alone just limited restricted unless except must required single",
);
const PARTIAL = wordSet("some most certain many several few selected");

function opensCondition(tokens: readonly Token[], at: number): boolean {
  const { role, key, phrase } = tokens[at] as Token;
  const before = tokens[at - 1]?.key;
  if (key === "less" || key === "minus") return before === "," && tokens[at + 1]?.role === "article";
  const isLimitedRight =
    /^(?:that|who)$/.test(key) &&
    tokens[at - 1]?.isContent &&
    tokens[at + 1]?.role !== undefined &&
    VERBAL_ROLES.has(tokens[at + 1]?.role) &&
    tokens.slice(0, at).some((token) => token.role === "may");
  if (isLimitedRight) return true;
  if (key === "provided") return before === "," || at === 0;
  if (key === "only") return /^(?:preposition|sequence|relative)$/.test(tokens[at + 1]?.role ?? "");
  if (key === "with")
    return tokens
      .slice(at + 1, at + 7)
      .some((token) => /^(?:consent|approval|permission)$/.test(token.key) && token.phrase === phrase);
  if (/^(?:when|once|upon)$/.test(key))
    return before === "only" || at === 0 || tokens.slice(0, at).some((token) => token.role === "may");
  return (role === "condition" && before !== "even") || (key === "excluding" && at > 0);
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
  const said = [...tokens, ...topic, ...neighbours, ...(isFronted ? restatement.question : [])].filter(
    (token) => token.isContent,
  );
  const own = [...tokens, ...topic].filter((_, index) => !restatement.pairs.some(({ stated }) => stated === index));
  const limit = words.find((word) => word.bound && word.quantity?.unit);
  if (limit && limit.key !== "1" && !said.some((token) => token.key === limit.key)) {
    restatement.report("dropped-condition", governed[0]?.stated ?? 0, "The evidence sets a limit on this.");
    return;
  }
  const kept = words.filter((word) =>
    said.some((token) => likeness(token, word) > (own.includes(token) ? 0 : LIKENESS.synonym)),
  );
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
  if (!tokens.some(({ key }) => key === "unless") && !source.some(({ key }) => key === "unless")) return;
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
    const isSameRule = pairs.some(
      (other) =>
        conditionOf(tokens, other.stated) === undefined &&
        conditionOf(source, other.source) === undefined &&
        isVerbOf(source, other.source),
    );
    return (
      isSameRule &&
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

/** Whether the source narrows a noun that the draft gives "all" of: "some sites", "new customers". */
function isNarrower(restatement: Restatement, position: number, at: number): boolean {
  const { source, tokens } = restatement;
  if (source.slice(Math.max(0, position - 3), position).some((token) => PARTIAL.has(token.key))) return true;
  const modifier = source[position - 1];
  const isSaidOfAll = source.some(({ role, key }) => role === "universal" || key === "any" || key === "per");
  return (
    /^(?:all|both)$/.test(tokens[at]?.key ?? "") &&
    !isSaidOfAll &&
    modifier?.isContent === true &&
    !modifier.isValue &&
    !modifier.isName &&
    !restatement.repeats(position - 1) &&
    !looksLikeVerb(source, position - 1) &&
    (tokens[at + 1]?.isContent ?? false)
  );
}

/** Two conditions that must both hold are not two ways to qualify. */
function checkConjunction(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  for (const [index, pair] of pairs.entries()) {
    const next = pairs[index + 1];
    if (
      !next ||
      next.source < pair.source ||
      next.source - pair.source > 5 ||
      !source.slice(0, pair.source).some(({ key }) => /^(?:if|provided|must|both|requires?|may)$/.test(key))
    )
      continue;
    const [own, theirs] = [tokens.slice(pair.stated, next.stated), source.slice(pair.source, next.source)].map(
      (between) => between.find(({ role }) => role === "and")?.key,
    );
    if (
      own &&
      theirs &&
      (own === "or") !== (theirs === "or") &&
      !isDenied(tokens, next.stated) &&
      !isDenied(source, next.source) &&
      (source[next.source]?.quantity?.unit ||
        (!source.some(({ key }) => key === "may") &&
          tokens.slice(0, pair.stated).some(({ key }) => /^(?:if|provided|must|both|needs?|requires?)$/.test(key))))
    ) {
      restatement.report("dropped-condition", next.stated, `The evidence has "${theirs}" here.`);
    }
  }
}

/** "Owners with an income below £36,000 may apply" is not about all owners. */
function checkThreshold(restatement: Restatement): void {
  const { source, pairs, tokens, neighbours, topic, question } = restatement;
  const verb = source.findIndex((token, at) => at > 1 && VERBAL_ROLES.has(token.role));
  const limit = source.findIndex((token, at) => at < verb && token.bound !== undefined);
  const isRestated = pairs.some((pair) => pair.source < limit) && pairs.filter((pair) => pair.source > verb).length > 1;
  const isKept =
    [...tokens, ...neighbours, ...topic].some((token) => token.key === source[limit]?.key) ||
    question.some(({ quantity }) => quantity);
  if (limit >= 0 && isRestated && !isKept)
    restatement.report("dropped-condition", pairs[0]?.stated ?? 0, "The evidence sets a limit on this.");
}

/** "Premier customers" and "customers who enrol" are not customers at large. */
function checkRestriction(restatement: Restatement): void {
  const { tokens, source, pairs, topic, question, neighbours } = restatement;
  const [subject] = pairs;
  const isBare =
    subject !== undefined &&
    /[^s]s$/.test(tokens[subject.stated]?.key ?? "") &&
    (subject.stated === 0 || (subject.stated === 1 && tokens[0]?.role === "universal"));
  if (!isBare || subject.source > 3) return;
  const noun = source[subject.source] as Token;
  const hasOtherKinds = restatement.sentence.passage.sentences
    .slice(0, 40)
    .some(
      (other) =>
        other !== restatement.sentence &&
        other.tokens
          .slice(1, 4)
          .some(
            (token, at) =>
              token.term === noun.term &&
              other.tokens[at]?.isContent &&
              other.tokens[at]?.term !== source[subject.source - 1]?.term,
          ),
    );
  if (!hasOtherKinds && !PARTIES.test(noun.key)) return;
  const verb = source.findIndex((token, at) => at > subject.source + 2 && VERBAL_ROLES.has(token.role));
  const isNarrowedAfter =
    /^(?:who|with|aged|whose)$/.test(source[subject.source + 1]?.key ?? "") || source[subject.source + 1]?.absorbed;
  const narrowing = [
    ...source.slice(0, subject.source),
    ...(isNarrowedAfter ? source.slice(subject.source + 1, verb < 0 ? subject.source + 5 : verb) : []),
  ].filter((token) => token.isContent);
  const isKept = narrowing.some((word) =>
    [...tokens, ...topic, ...(hasOtherKinds ? [] : question), ...(hasOtherKinds ? [] : neighbours)].some(
      (token) => likeness(token, word) > LIKENESS.synonym,
    ),
  );
  if (narrowing.length > 0 && !isKept)
    restatement.report("dropped-condition", subject.stated, "The evidence says this only of some.");
}

/** "Whether or not" and "even if" take a condition away. */
function checkConcession(restatement: Restatement): void {
  const concedes = (side: readonly Token[]): number =>
    side.findIndex(
      ({ key }, at) =>
        key === "regardless" ||
        (key === "whether" && side[at + 1]?.key === "or") ||
        (key === "even" && /^(?:if|without|when)$/.test(side[at + 1]?.key ?? "")),
    );
  const at = concedes(restatement.tokens);
  const isConditional =
    restatement.source.some(({ role }) => role === "condition") &&
    !restatement.source.some(({ key }) => /^(?:whatever|irrespective|still|any)$/.test(key));
  if (at >= 0 && concedes(restatement.source) < 0 && isConditional)
    restatement.report("dropped-condition", at, "The evidence makes this conditional.");
}

/** "Within a day after an incident is confirmed" does not run from the incident. */
function checkStartingEvent(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  const last = pairs.at(-1);
  if (
    !last ||
    tokens[last.stated + 1]?.word ||
    source[last.source + 1]?.role !== "copula" ||
    !/ed$/.test(source[last.source + 2]?.key ?? "")
  )
    return;
  const startsClock = source
    .slice(Math.max(0, last.source - 4), last.source)
    .some(({ key }, at, words) => key === "after" && words[at - 1]?.quantity?.unit !== undefined);
  if (startsClock && !restatement.repeats(last.source + 2))
    restatement.report("dropped-condition", last.stated, "The time runs from another event.");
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
      key === "all" &&
      at === 0 &&
      tokens[1]?.isContent &&
      (restatement.alignment.position[1] ?? -1) < 0 &&
      !source.some((token) => token.role === "universal" || token.key === "any")
    ) {
      restatement.report("unsupported-claim", at, 'The evidence does not say "all".');
    } else if (role === "universal" && next && isNarrower(restatement, next.source, at)) {
      restatement.report("unsupported-claim", at, "The evidence says this of some, not of all.");
    }
  }
}

/** A condition in the evidence must survive in the draft, and the draft may add no "only" or "all". */
export function checkConditions(restatement: Restatement): void {
  for (const at of restatement.source.keys()) if (opensCondition(restatement.source, at)) checkDropped(restatement, at);
  checkReversed(restatement);
  checkConjunction(restatement);
  checkThreshold(restatement);
  checkRestriction(restatement);
  checkStartingEvent(restatement);
  checkConcession(restatement);
  checkAddedScope(restatement);
}

const isVerbOf = (tokens: readonly Token[], at: number): boolean =>
  looksLikeVerb(tokens, at) || VERBAL_ROLES.has(tokens[at - 1]?.role) || tokens[at - 1]?.key === ",";
