import { labelsAValue } from "./flag-mentions.js";
import { MATCH } from "./label-index.js";
import type { Option, Parse } from "./mention.js";
import { isScopeWord } from "./scope-values.js";

const EXTREME_IN_NAME = /^(?:max|min|high|low|peak)/;
const THAN_REACH = 5;
const COUNT_REACH = 3;

function isLabelWord(parse: Parse, at: number): boolean {
  return parse.hitsAt(at).some((hit) => hit.match === MATCH.same) || isScopeWord(parse, at);
}

/** "Finished last", but not "last month" or "last of all". */
function comesLast(parse: Parse, at: number): boolean {
  if (parse.key(at) !== "last" || !parse.isContent(at - 1)) return false;
  return !parse.isContent(at + 1) && parse.role(at + 1) !== "preposition";
}

/** In "a highest reading of 9", the word names the column `max_reading` and ranks no rows. */
function namesExtremeColumn(parse: Parse, at: number): boolean {
  const isNamed = ({ field, relation }: Option): boolean =>
    (relation.rows.length === 1 || parse.key(at - 1) !== "the") &&
    parse.hitsAt(at).some((hit) => hit.field === field && EXTREME_IN_NAME.test(hit.term.word.key));
  return labelsAValue(parse, at, "phrase") && parse.mentions.some(({ options }) => options.some(isNamed));
}

/** "Most recent visit on May 3", for `last_visit`. */
function namesLatestColumn(parse: Parse, at: number): boolean {
  return parse.key(at) === "most" && parse.key(at + 1).startsWith("recent") && labelsAValue(parse, at + 1, "phrase");
}

function readSuperlative(parse: Parse, at: number): void {
  const isLabel =
    namesExtremeColumn(parse, at) ||
    namesLatestColumn(parse, at) ||
    (isLabelWord(parse, at) && !parse.isNumber(at + 1));
  if (isLabel) parse.used[at] = true;
  else parse.add("extreme", at, at, []);
}

/** In "all 3" and "all the others", one mention stands for both words. */
function isBesideCount(parse: Parse, at: number): boolean {
  const { phrase } = parse.token(at);
  return parse.mentions.some(({ kind, first, token }) => {
    if (kind !== "tally" && kind !== "quantifier") return false;
    return Math.abs(first - at) <= COUNT_REACH && token.phrase === phrase;
  });
}

function readQuantifier(parse: Parse, at: number): void {
  if (isBesideCount(parse, at) || isLabelWord(parse, at)) parse.used[at] = true;
  else parse.add("quantifier", at, at, []);
}

/** "The others" quantifies; "than the others" is left to the comparison. */
function readOther(parse: Parse, at: number): void {
  const isCompared = parse.tokens.slice(Math.max(0, at - THAN_REACH), at).some(({ role }) => role === "than");
  if (isCompared) parse.used[at] = true;
  else if (parse.key(at) !== "another" && parse.key(at - 1) !== "each") readQuantifier(parse, at);
}

/** Superlatives and quantifiers, which are about a set of rows. */
export function findSetWords(parse: Parse): void {
  for (let at = 0; at < parse.tokens.length; at++) {
    if (parse.used[at]) continue;
    const role = parse.role(at);
    if (comesLast(parse, at)) parse.add("extreme", at, at, []);
    else if (role === "highest" || role === "lowest") readSuperlative(parse, at);
    else if (role === "other") readOther(parse, at);
    else if (role === "universal" && !parse.isValue(at - 1)) readQuantifier(parse, at);
  }
}
