import { type Hit, NO_HITS } from "../../binding/records/label-index.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import type { Term } from "../../evidence/label.js";
import type { Field } from "../../evidence/relation.js";
import type { Role } from "../../rulebook/grammar.js";

const CLOSE_MATCH = 0.9;
const FAIR_MATCH = 0.7;
const GENERIC_WEIGHT = 0.5;
/** A term's slot counts the words of an abbreviation's expansion in hundreds, and other labels in thousands. */
const EXPANSION_SLOT = 100;
const OTHER_LABEL_SLOT = 1000;

export const isExact = ({ match }: Hit): boolean => match === 1;
export const isClose = ({ match }: Hit): boolean => match >= CLOSE_MATCH;
export const isFair = ({ match }: Hit): boolean => match >= FAIR_MATCH;
/** It points to what the rows are, and to no column. */
export const isOfRows = ({ field }: Hit): boolean => field === undefined;
export const isOfText = ({ field }: Hit): boolean => field?.kind === "text";

/** It tells its column from others, as "date" and "amount" do not. */
export const isTelling = ({ weight }: Term): boolean => weight > GENERIC_WEIGHT;
/** It is from the column's own name, and not from its path, synonyms or description. */
export const isOwn = ({ slot }: Term): boolean => slot < OTHER_LABEL_SLOT;
/** It is a word of the column's name, and not a later word of what an abbreviation stands for. */
export const isWritten = ({ slot }: Term): boolean => slot < EXPANSION_SLOT;
/** Which written word of the name it comes from. */
export const positionOf = ({ slot }: Term): number => slot % EXPANSION_SLOT;

export const hitsAt = (parse: Parse, at: number): readonly Hit[] => parse.hits[at] ?? NO_HITS;
export const roleAt = (parse: Parse, at: number): Role | undefined => parse.tokens[at]?.role;

/** Whether the word at `at` is a label of this column. */
export function pointsTo(parse: Parse, at: number, field: Field): boolean {
  for (const hit of hitsAt(parse, at)) if (hit.field === field) return true;
  return false;
}

/** Whether a word from `from` up to, but not including, `to` has this role. */
export function hasRoleBetween(parse: Parse, from: number, to: number, role: Role): boolean {
  for (let at = Math.max(0, from); at < to; at++) if (roleAt(parse, at) === role) return true;
  return false;
}

export function isInNegatedPhrase(parse: Parse, at: number): boolean {
  return parse.around(at, "phrase").some((index) => roleAt(parse, index) === "negator");
}

export function mayBeFrom({ options }: Mention, field: Field | undefined): boolean {
  for (const option of options) if (option.field === field) return true;
  return false;
}

/** Whether anything in the statement may be a cell of this column. */
export function isMentioned(parse: Parse, field: Field | undefined): boolean {
  for (const mention of parse.mentions) if (mayBeFrom(mention, field)) return true;
  return false;
}

/** Whether one of the words is written in the column's own name. */
export function isCalled(field: Field, words: ReadonlySet<string>): boolean {
  for (const { word } of field.ownTerms) if (words.has(word.key)) return true;
  return false;
}

/** The first mention after the token at `at` in its phrase. */
export function nextInPhrase(parse: Parse, at: number): Mention | undefined {
  const phrase = parse.tokens[at]?.phrase;
  return parse.mentions.find(({ first, token }) => first > at && token.phrase === phrase);
}
