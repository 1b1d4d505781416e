import { type Entry, isMatchable, rowsHolding } from "../../evidence/cell-index.js";
import type { Field } from "../../evidence/relation.js";
import { best, groupBy } from "../../lists.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { MATCH, namesColumn, namesMeasure } from "./label-index.js";
import { type Option, optionOn, type Parse } from "./mention.js";
import { sameWord } from "./word-match.js";

const SEPARATORS = wordSet(", ; : ( )");
const SIGNS = wordSet("- + −");
const LONGEST_GRADE = 3;
const LONGEST_SMALL_WORD = 2;

/** A cell, and the indexes of the draft's tokens that spell it. */
interface Spelling {
  readonly entry: Entry;
  readonly indexes: readonly number[];
}

export function optionsOf(entries: readonly Entry[]): Option[] {
  return [...groupBy(entries, (entry) => entry.field)].map(([field, held]) => {
    const rows = rowsHolding(held);
    const only = held[0]?.raw;
    if (held.length === 1) return optionOn(field, (row) => field.raw(row) === only, rows);
    const raws = new Set<unknown>(held.map((entry) => entry.raw));
    return optionOn(field, (row) => raws.has(field.raw(row)), rows);
  });
}

function nextMatchable({ tokens }: Parse, from: number): number {
  let at = from;
  while (at < tokens.length && !isMatchable(tokens[at] as Token)) at++;
  return at;
}

function hasSeparator(parse: Parse, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (SEPARATORS.has(parse.key(at))) return true;
  return false;
}

/** The sign that ends a grade, as opposed to a hyphen that joins two words. */
function signAfter(tokens: readonly Token[], grade: Token): string | undefined {
  const sign = tokens.find((token) => token.start === grade.end && SIGNS.has(token.key));
  if (!sign || tokens.some((token) => token.start === sign.end && token.kind !== "mark")) return undefined;
  return sign.key.replace("−", "-");
}

/** B+ is not B−. */
function signsAgree(parse: Parse, last: number, { words, cell }: Entry): boolean {
  const grade = words.at(-1) as Token;
  if (grade.text.length > LONGEST_GRADE) return true;
  return signAfter(cell.tokens, grade) === signAfter(parse.tokens.slice(last + 1, last + 3), parse.token(last));
}

/** A code that is also a small word ("IN", "A", "OR") counts only as the cell spells it. */
function isOnlySmallWord(parse: Parse, at: number, { words }: Entry): boolean {
  const code = words[0] as Token;
  if (words.length > 1 || !code.word || code.key === "none") return false;
  if (code.isContent && code.key.length > LONGEST_SMALL_WORD) return false;
  const { text, capital } = parse.token(at);
  if (text !== code.text || !capital) return true;
  // A capital that opens a sentence proves nothing, unless the word is its subject: "A is late".
  return at === 0 && parse.tokens.length > 2 && parse.role(1) !== "and" && parse.verbs.get(0) !== 1;
}

function spell(parse: Parse, from: number, entry: Entry): Spelling | undefined {
  const indexes: number[] = [];
  const hasMarks = entry.cell.tokens.length > entry.words.length;
  let last = from - 1;
  for (const word of entry.words) {
    const at = nextMatchable(parse, last + 1);
    const token = parse.tokens[at];
    if (!token || !sameWord(token, word, entry)) return undefined;
    if (!hasMarks && hasSeparator(parse, last + 1, at)) return undefined;
    indexes.push(at);
    last = at;
  }
  return signsAgree(parse, last, entry) && !isOnlySmallWord(parse, from, entry) ? { entry, indexes } : undefined;
}

function longestSpellings(parse: Parse, at: number): Spelling[] | undefined {
  const { byOpening } = parse.records.cells;
  const { term } = parse.token(at);
  const single = byOpening.get(term);
  const longer = byOpening.get(`${term} ${parse.tokens[nextMatchable(parse, at + 1)]?.term}`);
  if (!single && !longer) return undefined;
  const spellings = [...(single ?? []), ...(longer ?? [])].flatMap((entry) => spell(parse, at, entry) ?? []);
  return best(spellings, ({ indexes }) => indexes.length);
}

/** Within a column, a cell spelled exactly beats one spelled with another ending. */
function mostExact(parse: Parse, spellings: readonly Spelling[]): Entry[] {
  const exactness = ({ entry, indexes }: Spelling): number =>
    indexes.every((index, word) => parse.key(index) === entry.words[word]?.key) ? 2 : 1;
  return [...groupBy(spellings, ({ entry }) => entry.field).values()]
    .flatMap((rivals) => best(rivals, exactness))
    .map(({ entry }) => entry);
}

function columnsNamed(parse: Parse, at: number): Field[] {
  const hits = parse.hitsAt(at).filter((hit) => namesColumn(hit) && hit.match >= MATCH.related);
  return hits.map((hit) => hit.field as Field);
}

/** "Closed 4 tickets", "paid the fee". */
function isActiveVerb(parse: Parse, at: number): boolean {
  if (VERBAL_ROLES.has(parse.role(at - 1))) return false;
  const object = parse.key(at + 1) === "only" ? at + 2 : at + 1;
  return parse.isNumber(object) || parse.role(object) === "article" || parse.role(object) === "possessive";
}

/** The word is a yes/no column of a row that its clause has named. */
function isFlagOfNamedRow(parse: Parse, at: number): boolean {
  const { clause } = parse.token(at);
  return parse.hitsAt(at).some(({ field, relation, match }) => {
    if (match !== MATCH.same || field?.kind !== "boolean" || relation.rows.length <= 1) return false;
    return parse.mentions.some(({ options, token }) => token.clause === clause && options[0]?.relation === relation);
  });
}

/** "Open: 3", "open 3", "open of 3". */
function introducesValue(parse: Parse, at: number): boolean {
  if (parse.isNumber(at + 1)) return !parse.role(at - 1);
  return parse.key(at + 1) === ":" || (parse.key(at + 1) === "of" && parse.isNumber(at + 2));
}

/** In "3 open invoices", "open" is a column's name and not the status cell that happens to say Open. */
function isPartOfLabel(parse: Parse, at: number, entries: readonly Entry[]): boolean {
  const others = columnsNamed(parse, at).filter((field) => !entries.some((entry) => entry.field === field));
  if (others.length === 0) return false;
  if (isActiveVerb(parse, at) && others.some(({ kind }) => kind !== "text")) return true;
  if (isFlagOfNamedRow(parse, at) && entries.every(({ field }) => field.relation.rows.length === 1)) return true;
  const beside = [...columnsNamed(parse, at - 1), ...columnsNamed(parse, at + 1)];
  if (beside.some((field) => others.includes(field))) return true;
  const count = parse.tokens[at - 1]?.quantity;
  return (count && !count.unit && others.some(({ kind }) => kind === "number")) || introducesValue(parse, at);
}

/** In "12 returns", the word is the column `returns` exactly, and only a form of the cell Returned. */
function isCloserToLabel(parse: Parse, at: number, entries: readonly Entry[]): boolean {
  const key = parse.key(at);
  if (entries.some(({ words }) => words[0]?.key === key)) return false;
  if (!parse.hitsAt(at).some((hit) => namesMeasure(hit) && hit.term.word.key === key)) return false;
  return parse.around(at, "phrase").some((index) => parse.isNumber(index));
}

/** One token that spells a text cell may be better read as a column's name, or as a number. */
function hasBetterReading(parse: Parse, at: number, entries: readonly Entry[]): boolean {
  if (parse.isNumber(at) && parse.records.cells.withMagnitude(parse.token(at)).length > 0) return true;
  return isPartOfLabel(parse, at, entries) || isCloserToLabel(parse, at, entries);
}

/** Text cells that the draft repeats in full. */
export function findWholeCells(parse: Parse): void {
  for (let at = 0; at < parse.tokens.length; at++) {
    const spellings = isMatchable(parse.token(at)) ? longestSpellings(parse, at) : undefined;
    const last = spellings?.[0]?.indexes.at(-1);
    if (!spellings || last === undefined) continue;
    const entries = mostExact(parse, spellings);
    if (last === at && hasBetterReading(parse, at, entries)) continue;
    parse.add("text", at, last, optionsOf(entries), true);
    parse.used.fill(true, at, last);
    at = last;
  }
}
