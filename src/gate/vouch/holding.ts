/** Whether a place holds a value or a name. It reads no wording, so it is the same in any language. */
import type { Passage } from "../evidence/passages.js";
import type { Field, Relation } from "../evidence/relation.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { isRounding } from "../values/bounds.js";
import { dateAgrees, dateOf, timeAgrees } from "../values/compare.js";
import { isNegative, negate, shift } from "../values/decimal.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import type { QuoteSite } from "./addresses.js";
import type { OpenPoint } from "./points.js";

const INITIALS = /^\p{Lu}{2,6}s?$/u;

const saysMinus = (token: Token): boolean => token.role === "fall" || token.is("negative");
const flipped = (quantity: Quantity): Quantity => ({ ...quantity, amount: negate(quantity.amount) });

/** A limit is a value of its own, so "over" and "under" reach only as far as a rounding does. */
function isAmount(stated: Token, amount: string): boolean {
  const hedge = stated.bound === "over" ? "justOver" : stated.bound === "under" ? "nearly" : stated.bound;
  const hedged = Object.assign(stated.copy(), { bound: hedge });
  return stated.key === amount || (isNegative(stated.key) === isNegative(amount) && isRounding(hedged, amount));
}

/** `mayTake` says whether a number that has no unit could be in the stated one. */
function isQuantity({ tokens, context }: OpenPoint, source: Quantity, mayTake: (unit: string) => boolean): boolean {
  const stated = tokens[0] as Token;
  const unit = stated.quantity?.unit;
  const isInUnit =
    !unit || (source.unit ? sameUnit(unit, source.unit) || sameUnit(unit, source.unit.split("/")[0]) : mayTake(unit));
  // "Down 5%" says -5, and "minus $140" may say a deduction of 140.
  const mayFlip = isNegative(source.amount) && context.some((one) => one.clause === stated.clause && saysMinus(one));
  return isInUnit && [source, ...(mayFlip ? [flipped(source)] : [])].some(({ amount }) => isAmount(stated, amount));
}

const namesUnit = (terms: readonly Term[], unit: string, { lexicon }: Reader): boolean =>
  unit === "times" ||
  terms.some(({ key, word }) => sameUnit(word?.classes.has("age") ? "year" : lexicon.units.get(key), unit));

/** Among the tokens of a text cell, a heading or a quote. `around` is the sentence that they are in. */
function valueAmong(
  point: OpenPoint,
  sources: readonly Token[],
  around: readonly Term[],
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
    const spellings =
      quantity.unit === "cent" ? [quantity, { amount: shift(quantity.amount, -2), unit: "$" }] : [quantity];
    return spellings.some((spelling) => isQuantity(point, spelling, (unit) => namesUnit(around, unit, reader)));
  });
}

function isAbbreviation({ text }: Token, sources: readonly Term[]): boolean {
  if (!INITIALS.test(text)) return false;
  const words = sources.filter(({ word }) => word);
  const initialsOf = (some: readonly Term[]): string => some.map(({ key }) => key[0]).join("");
  const spellings = [initialsOf(words), initialsOf(words.filter(({ word }) => word?.list !== "core"))];
  return spellings.some((initials) => initials.includes(text.replace(/s$/, "").toLowerCase()));
}

/** A word that opens a sentence may be an ordinary one in another form. A capital "A" has a key of its own. */
const isSpelledAs = (token: Token, source: Term): boolean =>
  termAffinity(token, source) >= (token.isName ? AFFINITY.same : AFFINITY.kin) ||
  token.key.replace(/\.$/, "") === source.key.replace(/\.$/, "");

/** A name's words stand together in the source, so two names cannot be stitched into one. */
function nameAmong({ tokens }: OpenPoint, sources: readonly Term[]): boolean {
  const words = sources.filter(({ key }) => /[\p{L}\d]/u.test(key));
  const isAt = (from: number): boolean => {
    const stretch = words.slice(from, from + tokens.length + 1);
    return tokens.every((token) => stretch.some((source) => isSpelledAs(token, source)));
  };
  return words.some((_, from) => isAt(from)) || (tokens.length === 1 && isAbbreviation(tokens[0] as Token, sources));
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
    // A `target` beside a `pct`.
    if (unit === "%") return !field.isFraction && (heading.all.has("rate") || fields.some((one) => one.unit === "%"));
    const beside = fields.flatMap((other) => (other.kind === "text" ? other.read(row).tokens : []));
    return namesUnit([...[heading, ...names].flatMap(({ terms }) => terms), ...beside], unit, reader);
  };
  const spellings = [cell];
  if (!cell.unit && field.isFraction && point.tokens[0]?.quantity?.unit === "%")
    spellings.push({ amount: shift(cell.amount, 2), unit: "%" });
  if (field.isMinorUnits && cell.written && point.tokens[0]?.quantity?.unit === "cent")
    spellings.push({ amount: cell.written, unit: "cent" });
  // The "hour" of a pay rate's `unit`, or the "year" of `cap_yr`, is what the sum is per.
  const after = point.context.filter(({ start }) => start >= point.end).slice(0, 2);
  if (cell.unit && isCurrency(point.tokens[0]?.quantity?.unit) && after[0]?.isContent === false)
    if (namesUnit(after, cell.unit, reader)) spellings.push({ amount: cell.amount });
  return spellings.some((spelling) => isQuantity(point, spelling, mayTake));
}

export function cellHolds(point: OpenPoint, field: Field, row: number): boolean {
  if (field.echoes) return false;
  const { kind, tokens } = field.read(row);
  if (point.kind === "name") return nameAmong(point, tokens);
  const isNumber = kind === "value" && tokens[0]?.quantity !== undefined;
  return isNumber ? numberInCell(point, field, row) : valueAmong(point, tokens, tokens, field.reader);
}

/** A column's name or a title may have a year, a code or a name in it. */
export function labelHolds(point: OpenPoint, relation: Relation, fields: readonly Field[]): boolean {
  const labels = [...relation.names, ...fields.map(({ heading }) => heading)];
  const stated = point.tokens[0] as Token;
  if (point.kind === "name") return labels.some(({ terms }) => nameAmong(point, terms));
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
  return [quoted, site.passage.heading, ...sentences.map(({ above }) => above)].some((tokens) =>
    point.kind === "name" ? nameAmong(point, tokens) : valueAmong(point, tokens, around, reader, site.passage.year),
  );
}
