import { type Entry, isCalculation } from "../../evidence/cell-index.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import type { Parse } from "./mention.js";
import { likeWord } from "./word-match.js";

/** Left out of a cell, one of these changes what the rest says: "Pending approval" is not "approved". */
const QUALIFIERS = wordSet(
  "part pending awaiting partial partially possible probable suspected conditional conditionally provisional failed denied " +
    "rejected cancelled canceled requested proposed former formerly except pre non false assistant deputy vice",
);
const OPERATORS = wordSet("and minus to over");
/** The column in which a calculator says what it computed. */
const OPERANDS_COLUMN = "of";
/** A longer cell is prose, which the passage binder reads clause by clause. */
export const LONGEST_PHRASE = 14;
/** The words of a longer cell may be spread over a clause. */
const LONGEST_IN_ONE_PHRASE = 4;
/** A longer cell may be a sentence. */
const LONGEST_TERM = 3;

/** What the draft repeats of a cell: the token at each of `indexes` stands for that one of `words`. */
export interface Overlap {
  readonly entry: Entry;
  readonly indexes: readonly number[];
  readonly words: readonly Token[];
}

/** No other content word stands between the token at `at` and the seed. */
function adjoins(parse: Parse, at: number, seed: number, paired: readonly number[]): boolean {
  for (let between = Math.min(at, seed); between < Math.max(at, seed); between++)
    if (parse.isContent(between) && !paired.includes(between)) return false;
  return true;
}

export function overlapOf(parse: Parse, seed: number, entry: Entry): Overlap {
  const indexes: number[] = [];
  const words: Token[] = [];
  for (const at of parse.around(seed, entry.words.length > LONGEST_IN_ONE_PHRASE ? "clause" : "phrase")) {
    if (parse.used[at] || !parse.isContent(at)) continue;
    const word = entry.words.find((cell) => !words.includes(cell) && likeWord(parse, parse.token(at), cell, entry));
    if (!word) continue;
    indexes.push(at);
    words.push(word);
  }
  const isName =
    parse.token(seed).capital && entry.words.every((word) => word.capital || !word.isContent || word.isValue);
  // A value, or a word of a name, counts as part of a cell only beside the cell's other words.
  const isKept = (_: unknown, pair: number): boolean =>
    !(isName || words[pair]?.isValue) || adjoins(parse, indexes[pair] as number, seed, indexes);
  return { entry, indexes: indexes.filter(isKept), words: words.filter(isKept) };
}

export function omittedWords({ entry, words }: Overlap): Token[] {
  return entry.words.filter((word) => word.isContent && !words.includes(word));
}

/** "Revenue" does not name the result "revenue minus cost". */
function isFormula({ field, words }: Entry): boolean {
  return isCalculation(field) && field.name === OPERANDS_COLUMN && words.some(({ key }) => OPERATORS.has(key));
}

/** "Ward" does not name "Ward 4". */
function dropsItsNumber({ entry, words }: Overlap, omitted: readonly Token[]): boolean {
  if (entry.words.length !== 2 || words.length !== 1 || words[0]?.kind === "id") return false;
  return omitted.some((word) => word.isValue && !word.quantity?.unit);
}

/** A common word, or a column's, that is not written as part of a name. */
function isPlain(parse: Parse, at: number, { words }: Entry): boolean {
  if (!parse.isCommonWord(at) && !parse.hasHits(at)) return false;
  return !(at > 0 && parse.token(at).capital && words.every((word) => word.capital));
}

function omitsTooMuch(parse: Parse, overlap: Overlap): boolean {
  const { entry, indexes } = overlap;
  const omitted = omittedWords(overlap);
  if (omitted.length === 0) return false;
  if (omitted.some(({ key }) => QUALIFIERS.has(key)) || isFormula(entry) || dropsItsNumber(overlap, omitted))
    return true;
  if (indexes.every((at) => parse.records.cells.isCrowded(parse.token(at)))) return true;
  return indexes.length < omitted.length && indexes.every((at) => isPlain(parse, at, entry));
}

const isHedge = ({ role }: Token): boolean => role === "may" || role === "condition";

function isReordered({ entry, words }: Overlap): boolean {
  const places = words.map((word) => entry.words.indexOf(word));
  const steps = places.filter((place, at) => place < (places[at - 1] ?? -1)).length;
  return steps > (words.length > LONGEST_TERM || isCalculation(entry.field) ? 0 : 1);
}

/** A cell that is a sentence is left to the rules on passages, unless it is repeated in order and with its hedge. */
function rewordsSentence(parse: Parse, seed: number, overlap: Overlap): boolean {
  const { field, words } = overlap.entry;
  const listsOperands = field.name === OPERANDS_COLUMN;
  if (words.length <= LONGEST_TERM && !listsOperands) return false;
  if (words.some(isHedge) && !parse.around(seed, "clause").some((at) => isHedge(parse.token(at)))) return true;
  return (listsOperands || words.some(({ role }) => role === "preposition")) && isReordered(overlap);
}

/** "Was completed", for the status Done. */
function isStatus(parse: Parse, at: number, { field, words }: Entry): boolean {
  if (words.length !== 1 || field.isUnique || !parse.key(at).endsWith("ed")) return false;
  if (parse.hitsAt(at).some(({ match }) => match >= MATCH.related)) return false;
  const before = parse.role(at - 1);
  return before === "negator" || before === "copula" || before === "auxiliary";
}

/** Whether one token is enough to name the cell. */
function standsAlone(parse: Parse, at: number, entry: Entry): boolean {
  if (isPlain(parse, at, entry) && !isStatus(parse, at, entry)) return false;
  const token = parse.token(at);
  if (!token.quantity) return true;
  return token.quantity.unit !== undefined && parse.records.cells.withMagnitude(token).length === 0;
}

/** Whether enough of the cell is repeated, and faithfully enough, to name it. */
export function isSound(parse: Parse, seed: number, overlap: Overlap): boolean {
  const { entry, indexes } = overlap;
  const isOneLetter = entry.words.length === 1 && entry.words[0]?.text.length === 1;
  if (isOneLetter || entry.words.length > LONGEST_PHRASE || !indexes.includes(seed)) return false;
  if (omitsTooMuch(parse, overlap) || rewordsSentence(parse, seed, overlap)) return false;
  return indexes.length > 1 || standsAlone(parse, seed, entry);
}
