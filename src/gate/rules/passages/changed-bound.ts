import { isDenied } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { wordSet } from "../../rulebook/grammar.js";
import { NEGATED_BOUND } from "../../values/bounds.js";
import type { Bound, Token } from "../../values/token.js";
import { around, hasWord, isOneOf, type Words, wordsLike } from "../../values/token-queries.js";

/** A figure of one of the two sentences. */
interface Figure {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly token: Token;
  readonly bound: Bound | undefined;
}

const CEILING = wordsLike("max* cap caps capped limit* ceiling* deadline* within* window* allow* until* latest* tops*");
const FLOOR = wordsLike("min minimum floor* requir* need* threshold* notice* must from start*");
const ESTIMATE = wordsLike("estimat* expect* typical*");
const THRESHOLD = wordsLike("threshold* limit* beyond* past* after* outside*");
const MINIMUM = wordsLike("min*");
const ALLOWS_OR_RANGES = wordSet("may can to and");
const GIVES_TIME = wordSet("may can has have");
const ABOVE = wordSet("over above");
const BELOW = wordSet("under below");
/** In tokens. */
const REACH = { before: 14, after: 4 } as const;

/** "No term may be longer than 397 days" sets the same limit as "at most 397 days". */
function figureAt(tokens: readonly Token[], at: number): Figure {
  const token = tokens[at] as Token;
  const bound = token.bound && isDenied(tokens, at) ? (NEGATED_BOUND[token.bound] ?? token.bound) : token.bound;
  return { tokens, at, token, bound };
}

const isNear = ({ tokens, at }: Figure, words: Words): boolean =>
  hasWord(around(tokens, at, REACH.before, REACH.after), words);
const follows = ({ tokens, at }: Figure, key: string): boolean => tokens[at - 1]?.key === key;
const isCeiling = ({ bound }: Figure): boolean => bound === "atMost" || bound === "within";
const isDuration = ({ token }: Figure): boolean => sortOf(token) === "duration";

/** Whether the words near a figure with no bound set the same one: "is capped at 5" for "at most 5". */
function implies(plain: Figure, bounded: Figure, said: Figure): boolean {
  switch (bounded.bound) {
    case "within":
      return !follows(plain, "after") && !(follows(plain, "for") && !isNear(plain, GIVES_TIME));
    case "atMost":
      return isNear(plain, CEILING);
    case "atLeast":
      return isNear(plain, FLOOR);
    case "about":
      return isNear(plain, ESTIMATE);
    default:
      // "Over 3 years" may say how long, and not how many.
      return isNear(plain, THRESHOLD) || (bounded.bound === "over" && isDuration(said) && follows(bounded, "over"));
  }
}

function mayAddBound(said: Figure, given: Figure): boolean {
  if (said.bound === "about" || (said.bound === "atMost" && isNear(given, ALLOWS_OR_RANGES))) return true;
  return implies(given, said, said);
}

function mayDropBound(said: Figure, given: Figure): boolean {
  // "A maximum of 5" names its figure, which may be told as plain 5 but not as a minimum.
  const isNamed = follows(given, "of") && !given.tokens[given.at - 1]?.absorbed;
  if (isNamed && given.bound === "atMost" && !isNear(said, MINIMUM)) return true;
  if (given.bound === "atMost") {
    // "You have 30 days" for "up to 30 days".
    const isAllowance = isDuration(said) && isNear(said, GIVES_TIME);
    return isAllowance || given.token.quantity?.unit === undefined || implies(said, given, said);
  }
  // In "under age 18" a word stands between the bound and its number.
  const word = said.tokens[said.at - 2];
  const isDetached = sortOf(said.token) === "number" && (isOneOf(word, ABOVE) || isOneOf(word, BELOW));
  if (isDetached && given.bound !== "within" && given.bound !== "atLeast")
    return (given.bound === "under") === isOneOf(word, BELOW);
  return implies(said, given, said);
}

function boundsAgree(said: Figure, given: Figure): boolean {
  if (said.bound === given.bound || said.token.bound === given.token.bound) return true;
  if (!said.bound) return mayDropBound(said, given);
  if (!given.bound) return mayAddBound(said, given);
  return isCeiling(given) && (isCeiling(said) || follows(said, "every"));
}

/** "At least 5", "5" and "at most 5" are three different figures. */
export function checkChangedBound(restatement: Restatement, pair: Pair): void {
  const said = figureAt(restatement.tokens, pair.stated);
  if (!boundsAgree(said, figureAt(restatement.source, pair.source)))
    restatement.report("bound-mismatch", pair.stated, `The evidence sets another bound on ${said.token.text}.`);
}
