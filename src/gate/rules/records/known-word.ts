import { labelsAValue } from "../../binding/records/flag-mentions.js";
import type { Hit } from "../../binding/records/label-index.js";
import type { Parse } from "../../binding/records/mention.js";
import { SWITCHES } from "../../binding/records/negation.js";
import { isScopeWord } from "../../binding/records/scope-values.js";
import { HONORIFICS, wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { isPredicate } from "../predicate.js";
import { hitsAt, isClose, isExact, isOfText } from "./wording.js";

const SETTLED = wordSet("paid repaid refunded received collected settled");
const PAYMENT_STEMS =
  /^(?:pay|paid|receiv|collect|settl|refund|repa|remit|actual|spen|net|gross|fee|premium|price|cost|salary|wage|interest|dividend|royalt|award|amount$)/;
const BEFORE_PERIOD = wordSet("last past next");
const ANAPHORS = wordSet("that this then");

/** A word that is only a part of how a value is put: "Dr Osei", "the last 30 days", "4 years old", "until May 3". */
function goesWithValue(parse: Parse, at: number, { key }: Token): boolean {
  const next = parse.tokens[at + 1];
  if (HONORIFICS.has(key)) return parse.used[at + 1] === true;
  if (BEFORE_PERIOD.has(key)) return parse.used[at + 1] === true && next?.quantity?.unit !== undefined;
  if (key === "old") return parse.tokens[at - 1]?.quantity?.unit !== undefined;
  if (key === "until") return next?.isValue === true;
  return key === "negative" && parse.tokens.some((token) => token.quantity && token.key.startsWith("-"));
}

/** The "enabled" of "alerts are enabled". */
function switchesFlag(parse: Parse, { key, clause }: Token): boolean {
  return SWITCHES.has(key) && parse.mentions.some(({ kind, token }) => kind === "flag" && token.clause === clause);
}

/** "After that", "since then". */
const movesOn = (parse: Parse, at: number, { role }: Token): boolean =>
  role === "sequence" && ANAPHORS.has(parse.key(at + 1));

const isCloseToFigure = (hit: Hit): boolean => isClose(hit) && !isOfText(hit);

/** A word that merely points towards a column cannot be the claim itself: `sender` does not say "has been sent". */
function isLooselyAsserted(parse: Parse, at: number, hits: readonly Hit[]): boolean {
  if (hits.some(isExact)) return false;
  if (SETTLED.has(parse.key(at))) return !hits.some(({ term }) => PAYMENT_STEMS.test(term.word.key));
  if (hits.some(isCloseToFigure)) return false;
  const isAdded = parse.key(at - 1) === "plus" && parse.tokens[at - 2]?.quantity !== undefined;
  const isAsserted = isPredicate(parse.tokens, at);
  if (!isAdded && !isAsserted) return false;
  if (!labelsAValue(parse, at, isAdded || hits.some(isOfText) ? "phrase" : "clause")) return true;
  const next = parse.tokens[at + 1];
  return isAsserted && !next?.word && !next?.isValue && hits.every(isOfText);
}

/** A capitalised word in mid-sentence that is in no list and labels nothing. */
function looksLikeName(parse: Parse, at: number, { capital, text, word }: Token): boolean {
  if (!capital || at === 0 || parse.statement.leads || word?.list || text === text.toUpperCase()) return false;
  return parse.key(at + 1) !== ":" && parse.key(at + 2) !== ":";
}

/** Whether the evidence accounts for a token. What it does not must be in the rulebook. */
export function isKnown(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  if (parse.used[at] || !token.isContent) return true;
  if (token.isValue) return token.kind === "id" && isScopeWord(parse, at);
  if (goesWithValue(parse, at, token) || switchesFlag(parse, token) || movesOn(parse, at, token)) return true;
  if (isScopeWord(parse, at)) return true;
  const hits = hitsAt(parse, at);
  if (hits.length === 0 || isLooselyAsserted(parse, at, hits)) return false;
  return hits.some(isClose) || !looksLikeName(parse, at, token);
}
