import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import { bestColumns, labelsAValue } from "./flag-mentions.js";
import { type Hit, MATCH, namesColumn } from "./label-index.js";
import { type Option, optionOn, type Parse } from "./mention.js";
import { MONEY } from "./value-match.js";

export const SAYS_UNRECORDED = wordSet(
  "yet reading figure estimate empty null result record recorded listed available provided given shown set entered specified noted stated known unknown missing blank logged reported documented",
);
/** "No result" is about the record even where `result` is the column's own name. */
const RECORDINGS = wordSet("result reading figure estimate");
/** An empty cell in such a column means "not known", never "none". */
const OUTCOMES = wordSet("result status outcome finding findings match check screen screening");
const EVENT_WORDS = wordSet("date at on by to");
const VERB_REACH = 4;

/** A null supports "no date" and "unassigned", but is never a false, a zero or a "never". */
function nullSupports(field: Field, denial: string): boolean {
  if (denial === "never" || field.kind === "boolean" || (field.kind === "number" && !field.isCode)) return false;
  if (field.isCalled(OUTCOMES)) return false;
  if (field.kind !== "empty") return true;
  // No cell shows what kind of column it is, so its name must.
  if (field.unit) return false;
  const isEvent = field.isCalled(EVENT_WORDS) || field.ownTerms.some(({ word }) => word.key.endsWith("ed"));
  return isEvent || (denial !== "not" && denial !== "nothing" && !field.has(MONEY));
}

const isNull = (field: Field, row: number): boolean => field.read(row).kind === "null";

/** It holds something other than a null, a false, a zero or "none". */
function isFilled(field: Field, row: number): boolean {
  const { truth, tokens } = field.read(row);
  return truth && tokens[0]?.key !== "0" && !(tokens.length === 1 && tokens[0]?.key === "none");
}

/** With `paid_amt` and `paid_dt` both named, no amount may be filled in even if the date is empty. */
function absenceOption(field: Field, named: readonly Field[], acceptsNull: boolean): Option {
  const siblings = named.filter(({ relation }) => relation === field.relation);
  return optionOn(
    field,
    (row) => (acceptsNull || !isNull(field, row)) && !siblings.some((sibling) => isFilled(sibling, row)),
  );
}

/** "Has no closed date", "nothing was paid": the column that the words at `at` name is empty. False if they name none. */
export function addAbsence(parse: Parse, at: number, isAboutRecord = false): boolean {
  const phrase = parse.around(at, "phrase");
  const saysUnrecorded =
    isAboutRecord || phrase.some((index) => (index === at ? RECORDINGS : SAYS_UNRECORDED).has(parse.key(index)));
  const named = parse.hitsAt(at).filter((hit) => namesColumn(hit) && (saysUnrecorded || hit.field?.kind !== "boolean"));
  const fields = bestColumns(parse, at, named);
  if (fields.length === 0) return false;
  const denial = parse.key(phrase.find((index) => parse.role(index) === "negator") ?? at);
  const options = fields.map((field) => absenceOption(field, fields, saysUnrecorded || nullSupports(field, denial)));
  parse.add("presence", at, at, options).negated = true;
  for (const index of phrase)
    parse.used[index] ||= parse.isContent(index) && fields.some((field) => parse.pointsTo(index, field));
  return true;
}

/** "Unassigned", where the column is `assigned_to`. */
function deniesByPrefix(parse: Parse, at: number, hits: readonly Hit[]): boolean {
  if (!parse.token(at).word?.negates) return false;
  return hits.some((hit) => hit.negated) && hits.every((hit) => hit.negated || hit.match < MATCH.related);
}

/** "Closed", "was closed", "has a discount". */
function isPredicate(parse: Parse, at: number): boolean {
  if (looksLikeVerb(parse.tokens, at)) return true;
  return parse.before(at, "phrase").some((index) => {
    const role = parse.role(index);
    return at - index <= VERB_REACH && (role === "copula" || role === "auxiliary");
  });
}

/** "Is the owner" speaks of the column, and does not say that it is filled. */
function isDefiniteNoun(parse: Parse, at: number): boolean {
  return parse.role(at - 1) === "article" && parse.key(at - 1) === "the" && !parse.key(at).endsWith("ed");
}

function assertsFilled(parse: Parse, at: number, hits: readonly Hit[]): boolean {
  const needed = parse.isCommonWord(at) ? MATCH.same : MATCH.related;
  if (parse.role(at) || !hits.some((hit) => hit.match >= needed) || isDefiniteNoun(parse, at)) return false;
  return isPredicate(parse, at) && !labelsAValue(parse, at, "clause");
}

function addPresence(parse: Parse, at: number, hits: readonly Hit[]): void {
  const options = [...new Set(hits.filter(namesColumn).map((hit) => hit.field as Field))]
    .filter((field) => field.kind !== "boolean" && !field.echoes)
    .map((field) => optionOn(field, (row) => isFilled(field, row)));
  if (options.length > 0) parse.add("presence", at, at, options);
}

/** A column named with no value says that it is filled: "was closed" needs a closed date. */
export function findPresences(parse: Parse): void {
  for (let at = 0; at < parse.tokens.length; at++) {
    const hits = parse.hitsAt(at);
    if (parse.used[at] || !parse.isContent(at) || !hits.some(namesColumn)) continue;
    if (deniesByPrefix(parse, at, hits)) addAbsence(parse, at);
    else if (assertsFilled(parse, at, hits)) addPresence(parse, at, hits);
  }
}
