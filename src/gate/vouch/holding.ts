/** Whether a place holds a value or a name. It reads no wording, so it is the same in any language. */
import { readLabel } from "../evidence/label.js";
import type { Passage } from "../evidence/passages.js";
import type { Field, Relation } from "../evidence/relation.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { QuoteSite } from "./addresses.js";
import { isQuantity } from "./amounts.js";
import { isNameAmong, isNameIn } from "./names.js";
import { isEnglish, type OpenPoint } from "./points.js";

const LETTER_BESIDE_DIGIT = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;

const namesUnit = (terms: readonly Term[], unit: string, { lexicon }: Reader): boolean =>
  unit === "times" ||
  terms.some(({ key, word }) => sameUnit(word?.classes.has("age") ? "year" : lexicon.units.get(key), unit));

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
    if (stated.time) return source.time !== undefined && timeAgrees(stated.time, source.time, () => false);
    if (source.date) return date !== undefined && dateAgrees(date, { ...source.date, year: source.date.year ?? year });
    if (!stated.quantity || !source.quantity) return !source.word && source.key === stated.key;
    const quantity = { ...source.quantity, unit: source.quantity.unit ?? source.laterUnit };
    const spellings = [quantity, source.quantity];
    const mayTake = (unit: string): boolean =>
      (!source.laterUnit && namesUnit(around, unit, reader)) || spellsUnit(stated, source, around);
    return spellings.some((spelling) => isQuantity(point, spelling, mayTake));
  });
}

const cellsOf = ({ relation, index }: Field): number[] => relation.rows.map((row) => Number(row[index] ?? 0));

const mayBePercentages = (field: Field): boolean => cellsOf(field).every((cell) => Math.abs(cell) <= 100);

/** An API may give sums in cents and not say so. One that names their unit, or has a fraction in any, does not. */
function mayBeCents({ relation, heading, unit, isCode, isMinorUnits }: Field): boolean {
  const isWhole = (field: Field): boolean => !field.isSum || cellsOf(field).every(Number.isInteger);
  const isBare = !unit && !isCode && !isMinorUnits && !heading.own.has("not-money");
  return relation.item.kind === "json" && isBare && relation.fields.every(isWhole);
}

function numberInCell(point: OpenPoint, field: Field, row: number): boolean {
  const cell = field.quantity(row);
  if (!cell) return false;
  const { heading, reader } = field;
  const { fields, names } = field.relation;
  const mayTake = (unit: string): boolean => {
    if (field.isCode) return false;
    if (isCurrency(unit) || unit === "pound") return !heading.own.has("not-money") || heading.all.has("rate");
    if (field.isMinorUnits || field.isSum) return false;
    if (unit === "%") return !field.isFraction && (heading.all.has("rate") || mayBePercentages(field));
    // What `dom` is in, only a reader who knows the trade can say.
    if (heading.terms.every(({ word }) => word && !isEnglish(word))) return true;
    const beside = fields.flatMap((other) => (other.kind === "text" ? other.read(row).tokens : []));
    return namesUnit([...[heading, ...names].flatMap(({ terms }) => terms), ...beside], unit, reader);
  };
  const spellings = [cell];
  if (!cell.unit && field.isFraction && point.tokens[0]?.quantity?.unit === "%")
    spellings.push({ amount: shift(cell.amount, 2), unit: "%" });
  // The "m" of `debt_m` is metres to the gate.
  const scale = point.tokens[0]?.quantity?.scale;
  if (scale && !field.scale && scale === exponentOf(/[^a-z]([a-z]+)$/i.exec(field.name)?.[1]?.toLowerCase() ?? ""))
    spellings.push({ amount: shift(cell.amount, scale) });
  if (isCurrency(point.tokens[0]?.quantity?.unit) && !cell.amount.includes(".") && mayBeCents(field))
    spellings.push({ ...cell, amount: shift(cell.amount, -2) });
  if (field.isMinorUnits && cell.written && point.tokens[0]?.quantity?.unit === "cent")
    spellings.push({ amount: cell.written, unit: "cent" });
  // The "hour" of a pay rate's `unit`, or the "year" of `cap_yr`, is what the sum is per.
  const [per, period] = point.context.filter(({ start }) => start >= point.end);
  const isPer = per && period && !per.isContent && cell.unit && namesUnit([period], cell.unit, reader);
  if (isPer && isCurrency(point.tokens[0]?.quantity?.unit))
    spellings.push({ amount: cell.amount, unit: point.tokens[0]?.quantity?.unit });
  return spellings.some((spelling) => isQuantity(point, spelling, mayTake));
}

export function cellHolds(point: OpenPoint, field: Field, row: number): boolean {
  if (field.echoes) return false;
  const { kind, tokens } = field.read(row);
  if (point.kind === "name") return isNameIn(point.tokens, tokens, String(field.raw(row)));
  const isNumber = kind === "value" && tokens[0]?.quantity !== undefined;
  if (isNumber) return numberInCell(point, field, row);
  if (valueAmong(point, tokens, tokens, field.reader)) return true;
  // A measure may be run into a code, as the 12 hours of "q12h" are.
  const parts = point.tokens[0]?.quantity?.unit && kind === "text" && String(field.raw(row)).split(LETTER_BESIDE_DIGIT);
  const apart = parts && parts.length > 1 ? scan(parts.join(" "), field.reader) : [];
  return valueAmong(point, apart, apart, field.reader);
}

/** A column's name or a title may have a year, a code or a name in it. */
export function labelHolds(point: OpenPoint, relation: Relation, fields: readonly Field[]): boolean {
  const labels = [...relation.names, ...fields.map(({ heading }) => heading)];
  const stated = point.tokens[0] as Token;
  if (point.kind === "name") return labels.some(({ terms }) => isNameAmong(point.tokens, terms));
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
