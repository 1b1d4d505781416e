import { endOfCondition } from "../../binding/passages/conditions.js";
import { isRepeatedBy, LIKENESS } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { around, hasKey, hasRole, isContent, roleSet } from "../../values/token-queries.js";

/** A rule of the source, from `first` up to `end`, and the words of the condition that it is under. */
interface Conditional {
  readonly first: number;
  readonly end: number;
  readonly isFronted: boolean;
  readonly terms: readonly Token[];
}

const SUBTRACTS = wordSet("less minus");
const THAT_OR_WHO = wordSet("that who");
const AS_SOON_AS = wordSet("when once upon");
const CONSENTS = wordSet("consent approval permission");
const AFTER_ONLY = roleSet("preposition", "sequence", "relative");
const CONSENT_REACH = 6;
const ENOUGH_RESTATED = 3;
/** A condition with more terms than this is not kept by one word. */
const SHORT_CONDITION = 4;
const HALF_WORD = 0.5;

const followsMay = (tokens: readonly Token[], at: number): boolean => hasRole(tokens.slice(0, at), "may");

function opensCondition(tokens: readonly Token[], at: number): boolean {
  const { role, key, phrase } = tokens[at] as Token;
  const before = tokens[at - 1];
  const next = tokens[at + 1];
  // "The price, less a fee".
  if (SUBTRACTS.has(key)) return before?.key === "," && next?.role === "article";
  // "You may return goods that are unused".
  if (THAT_OR_WHO.has(key)) return before?.isContent === true && VERBAL_ROLES.has(next?.role) && followsMay(tokens, at);
  if (AS_SOON_AS.has(key)) return at === 0 || before?.key === "only" || followsMay(tokens, at);
  if (key === "provided") return at === 0 || before?.key === ",";
  if (key === "only") return AFTER_ONLY.has(next?.role);
  if (key === "with")
    return around(tokens, at, 0, CONSENT_REACH).some((token) => CONSENTS.has(token.key) && token.phrase === phrase);
  if (key === "excluding") return at > 0;
  return role === "condition" && before?.key !== "even";
}

function conditionalAt(source: readonly Token[], at: number): Conditional {
  const pastCondition = endOfCondition(source, at);
  const isFronted = source[pastCondition]?.key === ",";
  const clauseStart = source.findLastIndex(({ gap }, position) => position < at - 1 && gap === GAP.clause);
  const [first, end] = isFronted ? [pastCondition, source.length] : [Math.max(0, clauseStart), at];
  const rule = source.slice(first, end);
  const terms = source
    .slice(at + 1, pastCondition)
    .filter((token) => token.isContent && !rule.some(({ term }) => term === token.term));
  return { first, end, isFronted, terms };
}

/** Where the draft starts to restate the rule, if it restates enough of it. */
function startOfRule({ source, pairs }: Restatement, { first, end }: Conditional): number | undefined {
  const governed = pairs.filter((pair) => pair.source >= first && pair.source < end);
  const isMostOfIt = governed.length >= Math.min(ENOUGH_RESTATED, source.slice(first, end).filter(isContent).length);
  const hasItsAmount = governed.some((pair) => source[pair.source]?.quantity?.unit);
  const saysNothingElse = governed.length > 1 && governed.length === pairs.length;
  return isMostOfIt || hasItsAmount || saysNothingElse ? governed[0]?.stated : undefined;
}

function losesLimit(terms: readonly Token[], said: readonly Token[]): boolean {
  const limit = terms.find(({ bound, quantity }) => bound && quantity?.unit);
  return limit !== undefined && limit.key !== "1" && !hasKey(said, limit.key);
}

/** A synonym keeps a term only if it is not busy matching another word. A neutral word, or an "if", counts half. */
function isKept({ tokens, topic, pairs }: Restatement, terms: readonly Token[], said: readonly Token[]): boolean {
  const own = [...tokens, ...topic];
  const spare = own.filter((token, at) => token.isContent && !pairs.some(({ stated }) => stated === at));
  let kept = hasRole(own, "condition") || hasKey(own, "otherwise") ? HALF_WORD : 0;
  for (const term of terms)
    if (isRepeatedBy(term, said, LIKENESS.synonym) || isRepeatedBy(term, spare))
      kept += term.word?.list ? HALF_WORD : 1;
  return kept >= Math.min(1, terms.length * HALF_WORD) + (terms.length > SHORT_CONDITION ? HALF_WORD : 0);
}

/** A condition in the evidence must survive in the draft, or in what stands around it. */
export function checkDroppedConditions(restatement: Restatement): void {
  const { source, tokens, topic, neighbours, question } = restatement;
  for (let position = 0; position < source.length; position++) {
    if (!opensCondition(source, position)) continue;
    const conditional = conditionalAt(source, position);
    const { terms, isFronted } = conditional;
    const at = startOfRule(restatement, conditional);
    if (at === undefined || terms.length === 0) continue;
    const said = tokens.concat(topic, neighbours, isFronted ? question : []).filter(isContent);
    if (losesLimit(terms, said)) restatement.report("dropped-condition", at, "The evidence sets a limit on this.");
    else if (!isKept(restatement, terms, said))
      restatement.report("dropped-condition", at, "The evidence makes this conditional.");
  }
}
