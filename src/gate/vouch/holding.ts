/** Whether a place holds a value or a name. It reads no wording, so it is the same in any language. */

import { mayBeAfternoon } from "../evaluate/missing.js";
import { scopeArguments } from "../evidence/arguments.js";
import { readLabel } from "../evidence/label.js";
import type { Passage } from "../evidence/passages.js";
import type { Field, Relation } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { isDuration } from "../values/conversions.js";
import { scan } from "../values/scan.js";
import type { ClockTime, Reader, Token } from "../values/token.js";
import { isCurrency, unitNamed } from "../values/units.js";
import type { QuoteSite } from "./addresses.js";
import { isQuantity } from "./amounts.js";
import { labelOf, namesUnit, numberInCell, wordsBeside } from "./cell-numbers.js";
import { isPartOfCode, piecesOf } from "./codes.js";
import { isNameAmong, isNameIn } from "./names.js";
import type { OpenPoint } from "./points.js";

const DAY_MINUTES = 24 * 60;
const LETTER_BESIDE_DIGIT = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;

/** "30 in" is "30 inches", and "three consecutive working days" has every word of "three working days". */
function spellsUnit({ text }: Token, source: Token, around: readonly Token[]): boolean {
  const words =
    text
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.slice(/\d/.test(text) ? 0 : 1) ?? [];
  const after = around.filter(({ start, group }) => start >= source.end && group <= source.group + 1);
  const [next] = after;
  const isClipped = words.length === 1 && next !== undefined && words[0]?.startsWith(next.key) === true;
  return isClipped || (words.length > 0 && words.every((word) => after.some(({ key }) => key === word)));
}

/** "3:21" may be 15:21, and "midnight" 24:00. */
function isTime(stated: Token, time: ClockTime, source: ClockTime): boolean {
  const turn = mayBeAfternoon(stated) ? DAY_MINUTES / 2 : DAY_MINUTES;
  const onDial = (one: ClockTime): ClockTime => ({ ...one, minutes: one.minutes % turn });
  return timeAgrees(onDial(time), onDial(source), () => false);
}

/** Among the tokens of a text cell, a heading or a quote. `around` is the sentence that they are in. */
function valueAmong(
  point: OpenPoint,
  sources: readonly Token[],
  around: readonly Token[],
  reader: Reader,
  year?: number,
): boolean {
  const stated = point.tokens[0] as Token;
  const date = dateOf(stated) ?? (stated.quantity?.ordinal ? { day: Number(stated.key) } : undefined);
  return sources.some((source) => {
    if (stated.time) return source.time !== undefined && isTime(stated, stated.time, source.time);
    if (source.date) return date !== undefined && dateAgrees(date, { ...source.date, year: source.date.year ?? year });
    if (!stated.quantity || !source.quantity) return !source.word && source.key === stated.key;
    const quantity = { ...source.quantity, unit: source.quantity.unit ?? source.laterUnit };
    const spellings = [quantity, source.quantity];
    const mayTake = (unit: string): boolean =>
      (!source.laterUnit && namesUnit(around, unit, reader)) || spellsUnit(stated, source, around);
    return spellings.some((spelling) => isQuantity(point, spelling, mayTake));
  });
}

export function cellHolds(point: OpenPoint, field: Field, row: number): boolean {
  if (field.echoes) return false;
  const { kind, tokens } = field.read(row);
  if (point.kind === "name") return isNameIn(point.tokens, tokens, String(field.raw(row)));
  const isNumber = kind === "value" && tokens[0]?.quantity !== undefined;
  if (isNumber) return numberInCell(point, field, row);
  if (valueAmong(point, tokens, tokens, field.reader)) return true;
  if (kind === "text" && isPartOfCode(point, String(field.raw(row)))) return true;
  // A limit such as "<7.0" is text, and takes its unit as a number does.
  const limit = tokens.at(-1);
  if (limit?.quantity && limit.bound && tokens.every((token) => token === limit || token.absorbed)) {
    const quantity = { ...limit.quantity, unit: limit.quantity.unit ?? field.unit };
    if (isQuantity(point, quantity, (unit) => namesUnit(wordsBeside(field, row), unit, field.reader))) return true;
  }
  // A measure may be run into a code, as the 12 hours of "q12h" are.
  const parts = point.tokens[0]?.quantity?.unit && kind === "text" && String(field.raw(row)).split(LETTER_BESIDE_DIGIT);
  const apart = parts && parts.length > 1 ? scan(parts.join(" "), field.reader) : [];
  return valueAmong(point, apart, apart, field.reader);
}

/** The period that a query covered, as in `days: 14`. Any other argument is only what the caller sent. */
function isPeriodAsked({ quantity }: Token, { item }: Relation, { lexicon }: Reader): boolean {
  if (!quantity || !isDuration(quantity.unit)) return false;
  return [...scopeArguments(item, true)].some(
    ([name, value]) =>
      String(value) === quantity.amount && piecesOf(name).some((piece) => unitNamed(piece, lexicon) === quantity.unit),
  );
}

/** A column's name or a title may have a year, a code or a name in it. */
export function labelHolds(point: OpenPoint, relation: Relation, fields: readonly Field[]): boolean {
  const labels = [...relation.names, ...fields.map(({ heading }) => heading)];
  const stated = point.tokens[0] as Token;
  if (point.kind === "name") return labels.some(({ terms }) => isNameAmong(point.tokens, terms));
  if (fields.some((field) => isPartOfCode(point, labelOf(field)))) return true;
  if (fields[0] && isPeriodAsked(stated, relation, fields[0].reader)) return true;
  const isSum = isCurrency(stated.quantity?.unit);
  return !isSum && labels.some(({ terms }) => terms.some((term) => termAffinity(stated, term) === AFFINITY.same));
}

const sentencesAt = ({ passage, from, to }: QuoteSite): Passage["sentences"] =>
  passage.sentences.filter(({ start, end }) => end > from && start < to);

/** In the quoted words, or in the title or heading that they stand under. */
export function quoteHolds(point: OpenPoint, site: QuoteSite, reader: Reader): boolean {
  const sentences = sentencesAt(site);
  const around = sentences.flatMap(({ tokens }) => tokens);
  const quoted = around.filter(({ start, end }) => end > site.from && start < site.to);
  const headings = [site.passage.heading, ...sentences.map(({ above }) => above)];
  if (point.kind !== "name")
    return [quoted, ...headings].some((tokens) => valueAmong(point, tokens, around, reader, site.passage.year));
  const text = site.passage.text.slice(site.from, site.to);
  return (
    isNameIn(point.tokens, quoted, text) ||
    [...headings, readLabel(site.passage.item.id, reader).terms].some((terms) => isNameAmong(point.tokens, terms))
  );
}
