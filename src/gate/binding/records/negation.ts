import { FIGURE_SLOT, type Label, WEIGHT } from "../../evidence/label.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { isPlural } from "../../values/token-queries.js";
import {
  affirmByEllipsis,
  deny,
  denyByEllipsis,
  denyNeitherNor,
  isDeniable,
  negatedOption,
  OBJECT_REACH,
  picksOneRow,
} from "./denial.js";
import { type Hit, MATCH, namesColumn, namesMeasure } from "./label-index.js";
import { byPosition, covers, type Mention, optionOn, type Parse } from "./mention.js";
import { addAbsence } from "./presence-mentions.js";

export { SWITCHES } from "./denial.js";

const DENIES = wordSet("missing lacks lack lacking false unknown blank empty null disabled excluded excludes");
const QUANTIFIERS = wordSet("none neither nobody");
const SAYS_SHOWN = wordSet("shown showing show shows listed list displayed returned included retrieved");
const SOURCES = wordSet("record records data result results evidence table report system file i query search");
const TELLS = wordSet(
  "say show give list mention include specify state indicate record contain tell explain have see find",
);
const ABOUT_SEARCH = wordSet(
  "find found return returned record records result results row rows match matches matching",
);
const EVER = wordSet("never ever");
const SCHEDULED = /^(?:due|start|begin|expire|end|open|renew|mature|arrive|vest|expected|scheduled|payable)/;
const NAMES_EXCLUSIONS = /^exclu|^not$/;
/** How far the noun of "no open work orders" may be. */
const NOUN_REACH = 4;

/** "Off" and "out of service" deny a flag, and are otherwise no negation. */
function isSwitchedOff(parse: Parse, at: number): boolean {
  const key = parse.key(at);
  if (key === "off") return !parse.isValue(at - 1) && parse.clauseHas(at, "flag");
  if (key !== "out" && key !== "outside") return false;
  if (parse.key(at + 1) === "of" && !parse.isValue(at - 1) && parse.hitsAt(at + 2).some(namesMeasure)) return true;
  return parse.mentions.some((one) => one.first > at && one.first <= at + OBJECT_REACH && isDeniable(one));
}

function isNegation(parse: Parse, at: number): boolean {
  const { key, role } = parse.token(at);
  const meansNumber = key === "no" && parse.isValue(at + 1) && parse.hasHits(at);
  return !meansNumber && (role === "negator" || DENIES.has(key) || isSwitchedOff(parse, at));
}

/** In "7 absences in French and none in Statistics", "none" is the 0 of the column just quoted. */
function readZero(parse: Parse, at: number): boolean {
  if (parse.key(at) !== "none" || parse.role(at + 1) !== "preposition" || parse.key(at + 1) === "of") return false;
  const quoted = parse.mentions
    .filter(({ kind, first, token }) => kind === "value" && first < at && token.quantity && !token.quantity.unit)
    .sort(byPosition)
    .at(-1);
  if (!quoted) return false;
  const options = quoted.options.map(({ field }) =>
    optionOn(field as Field, (row) => field?.quantity(row)?.amount === "0"),
  );
  parse.add("value", at, at, options).scores = quoted.scores ?? new Map();
  return true;
}

/** An empty list of abnormal results does not say that there were no tests, so its whole name must be said. */
function isWhollySaid({ terms }: Label, hits: readonly Hit[]): boolean {
  return terms
    .filter(({ weight, slot }) => weight >= WEIGHT.telling && slot < FIGURE_SLOT)
    .every(({ slot }) => hits.some((hit) => !hit.field && hit.term.slot === slot));
}

/** A complete result with no rows bears out "none were found". */
function isAboutEmptyResult(parse: Parse, at: number): boolean {
  const { relations } = parse.records;
  const empty = relations.filter(({ rows, envelope }) => rows.length === 0 && envelope.complete);
  if (empty.length === 0) return false;
  const clause = parse.around(at, "clause");
  if (clause.some((index) => EVER.has(parse.key(index)))) return false;
  const hits = clause.flatMap((index) => parse.hitsAt(index));
  if (empty.length < relations.length && !hits.some(({ relation }) => empty.includes(relation))) return false;
  if (clause.some((index) => ABOUT_SEARCH.has(parse.key(index)))) return true;
  return empty.some(({ names }) => names.some((name) => isWhollySaid(name, hits)));
}

/** "The records do not give a reason" is true if no column has one. If one does, it must be empty. */
function readSilence(parse: Parse, at: number): boolean {
  if (parse.key(at) !== "not" || !SOURCES.has(parse.key(at - 2)) || !TELLS.has(parse.key(at + 1))) return false;
  const rest = parse.after(at, "clause").filter((index) => index > at + 1 && parse.isContent(index));
  const flags = parse.mentions.filter(({ kind, first }) => kind === "flag" && rest.includes(first));
  const isColumnName = (index: number): boolean =>
    !parse.used[index] && parse.hitsAt(index).some((hit) => namesColumn(hit) && hit.match >= MATCH.synonym);
  const named = flags[0]?.first ?? rest.find(isColumnName);
  if (named !== undefined) {
    parse.remove(flags);
    return addAbsence(parse, named, true);
  }
  // "The records do not list Birch" asks for nothing that they lack, so it is a denial like any other.
  if (rest.every((index) => parse.used[index]) || rest.some((index) => parse.isValue(index))) return false;
  if (parse.records.cells.prose.length > 0 || isAboutEmptyResult(parse, at)) return false;
  parse.absences.push(at);
  return true;
}

function readEmptyResult(parse: Parse, at: number): boolean {
  if (!isAboutEmptyResult(parse, at)) return false;
  parse.absences.push(at);
  for (const index of parse.around(at, "clause")) parse.used[index] ||= parse.hasHits(index);
  return true;
}

/** "Not due until May 3" only gives the date. */
function isPostponement(parse: Parse, at: number): boolean {
  if (!SCHEDULED.test(parse.key(at + 1))) return false;
  return parse.after(at, "phrase").some((index) => parse.key(index) === "until" && parse.isValue(index + 1));
}

/** "12 are not shown" is left to the tally. */
function isAboutHiddenRows(parse: Parse, at: number): boolean {
  if (!SAYS_SHOWN.has(parse.key(at + 1)) || !parse.clauseHas(at, "tally")) return false;
  const hidden = parse.records.relations.map(({ envelope, rows }) => String((envelope.total ?? 0) - rows.length));
  return parse.around(at, "clause").some((index) => hidden.includes(parse.key(index)));
}

function namesQuality({ field, match }: Hit): boolean {
  return field !== undefined && match >= MATCH.related && field.kind !== "text" && !field.isCode;
}

/** "No accounts are overdue" counts rows; "no leak was found" denies a column. */
function saysNoRows(parse: Parse, at: number): boolean {
  const words = parse.after(at, "phrase").filter((index) => parse.isContent(index));
  const noun = words.find((index) => index - at <= NOUN_REACH && isPlural(parse.key(index))) ?? words[0];
  if (noun === undefined || parse.mentions.some((one) => one.kind === "flag" && covers(one, noun))) return false;
  const hits = parse.hitsAt(noun);
  const { clause } = parse.token(at);
  const isAboutOneRow = parse.mentions.some((one) => one.token.clause === clause && picksOneRow(one));
  if (isAboutOneRow && hits.some((hit) => hit.field)) return false;
  if (parse.pointsToRows(noun)) return true;
  if (hits.some(namesQuality) || !parse.key(noun).endsWith("s")) return false;
  return hits.length === 0 || hits.some(({ field }) => field?.index === 0);
}

function readNoRows(parse: Parse, at: number): boolean {
  if (parse.key(at) !== "no" && parse.key(at) !== "nothing") return false;
  if (parse.role(at + 1) !== "other" && !saysNoRows(parse, at)) return false;
  if (parse.records.relations.every(({ rows }) => rows.length === 0)) return false;
  parse.add("tally", at, at, []);
  return true;
}

/** "None is late" is about every row; "Birch has none" and "Alerts: none" are not. */
function isQuantifier(parse: Parse, at: number): boolean {
  if (!QUANTIFIERS.has(parse.key(at)) || parse.key(at - 1) === ":" || parse.hasWord("nor")) return false;
  return !parse.mentions.some((mention) => mention.kind === "text" && picksOneRow(mention));
}

/** "Not late or flagged" denies both. */
function denyAlternative(parse: Parse, at: number): void {
  const next = (parse.around(at, "phrase").at(-1) ?? at) + 1;
  if (parse.key(next) !== "or") return;
  for (const index of parse.after(at, "clause")) if (index >= next && parse.key(index) === "or") deny(parse, at, index);
}

function readDenial(parse: Parse, at: number): boolean {
  const quantifies = isQuantifier(parse, at);
  const isPaired = parse.key(at) === "neither" && parse.hasWord("nor");
  const denies = isPaired ? denyNeitherNor(parse, at) : denyByEllipsis(parse, at) || deny(parse, at);
  if (!denies) return false;
  parse.used[at] = true;
  if (quantifies) parse.add("quantifier", at, at, []);
  denyAlternative(parse, at);
  return true;
}

/** Tried in order. Each returns whether it accounts for the negation. */
const READERS: readonly ((parse: Parse, at: number) => boolean)[] = [
  readZero,
  readSilence,
  readEmptyResult,
  isPostponement,
  isAboutHiddenRows,
  readNoRows,
  readDenial,
];

function readNegation(parse: Parse, at: number): void {
  if (READERS.some((read) => read(parse, at))) parse.used[at] = true;
  else if (parse.role(at) === "negator") {
    parse.used[at] = true;
    parse.report("polarity-mismatch", parse.token(at), () => "The evidence does not deny this.");
  }
}

/** Turns a denied text or comparison into a test for the opposite. */
function invert(parse: Parse, mention: Mention): void {
  // "Does not include the piano" repeats a list of what is excluded.
  if (mention.options.every(({ field }) => field?.terms.some(({ word }) => NAMES_EXCLUSIONS.test(word.key)))) {
    mention.negated = false;
    mention.isExcluded = true;
    return;
  }
  if (mention.partial)
    parse.report("polarity-mismatch", mention, () => `The cell says the opposite of "${parse.words(mention)}".`);
  mention.options = mention.options.map(negatedOption);
  mention.names = false;
}

/** Gives each negation to what it denies. One that denies nothing that can be checked is a finding. */
export function applyNegations(parse: Parse): void {
  affirmByEllipsis(parse);
  for (let at = 0; at < parse.tokens.length; at++)
    if (!parse.used[at] && isNegation(parse, at)) readNegation(parse, at);
  for (const mention of parse.mentions)
    if (mention.negated && (mention.kind === "text" || mention.kind === "threshold")) invert(parse, mention);
}
