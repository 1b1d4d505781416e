/** Whether a cell's number is a stated figure, in any unit or scale that its table leaves open. */
import { readLabel } from "../evidence/label.js";
import type { Field } from "../evidence/relation.js";
import type { Term } from "../evidence/word-index.js";
import { yearOf } from "../values/compare.js";
import { areOfOneKind } from "../values/conversions.js";
import { shift } from "../values/decimal.js";
import { scan } from "../values/scan.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { isPlural } from "../values/token-queries.js";
import { isCurrency, sameUnit, unitNamed } from "../values/units.js";
import { isQuantity, isShare } from "./amounts.js";
import { piecesOf } from "./codes.js";
import type { Said } from "./contract.js";
import { isEnglish } from "./languages.js";
import { meaningsOf } from "./sayings.js";

const unitOf = (term: Term & Partial<Token>, { lexicon }: Reader): string | undefined =>
  term.quantity?.unit ?? (term.word?.classes.has("age") ? "year" : unitNamed(term.key, lexicon));

export const namesUnit = (terms: readonly Term[], unit: string, reader: Reader): boolean =>
  unit === "times" || terms.some((term) => sameUnit(unitOf(term, reader), unit));

/** Words that give a unit of this one's kind, and not this one, rule it out. */
export const rulesOut = (terms: readonly Term[], unit: string, reader: Reader): boolean =>
  !namesUnit(terms, unit, reader) && terms.some((term) => areOfOneKind(unitOf(term, reader) ?? "", unit));

const cellsOf = ({ relation, index }: Field): number[] => relation.rows.map((row) => Number(row[index] ?? 0));

/** An API may give sums in cents and not say so. One that names their unit, or has a fraction in any, does not. */
function mayBeCents({ relation, heading, unit, isCode, isMinorUnits }: Field): boolean {
  const isWhole = (field: Field): boolean => !field.isSum || cellsOf(field).every(Number.isInteger);
  const isBare = !unit && !isCode && !isMinorUnits && !heading.own.has("not-money");
  return relation.item.kind === "json" && isBare && relation.fields.every(isWhole);
}

/** A column's name, and its unit as it was declared. */
export function labelOf({ name, index, relation: { item } }: Field): string {
  const declared = item.kind === "table" ? item.columns[index] : undefined;
  return typeof declared === "object" && declared.unit ? `${name} ${declared.unit}` : name;
}

/** The words of its row's text, such as a `unit` column's or the "%" of "Maximum DTI %". */
export const wordsBeside = ({ relation }: Field, row: number): Token[] =>
  relation.fields.flatMap((other) => (other.kind === "text" ? other.read(row).tokens : []));

/** Whether a number that has no unit could be in the stated one, going by its column, its row and its title. */
function mayTake(unit: string, field: Field, row: number): boolean {
  const { heading, reader, relation } = field;
  // The figures of `this_year` are no years, though the gate takes them for codes.
  if (field.isCode && !(heading.last.has("year-word") && !field.read(row).tokens.some(yearOf))) return false;
  const titles = relation.names.flatMap(({ terms }) => terms);
  if (isCurrency(unit) || unit === "pound") {
    if (relation.names.some((name) => sameUnit(name.unit, unit))) return true;
    const isOtherCurrency = relation.names.some((name) => isCurrency(name.unit));
    const isMeasure =
      heading.own.has("not-money") && !heading.all.has("rate") && !namesUnit(heading.terms, "year", reader);
    return !isOtherCurrency && (!isMeasure || heading.own.has("money"));
  }
  if (field.isMinorUnits) return false;
  const beside = wordsBeside(field, row);
  if (unit === "%" && (relation.names.some((name) => name.unit === unit) || namesUnit(beside, unit, reader)))
    return true;
  if (field.isSum) return namesUnit(beside, unit, reader);
  // A rate of 0.06 is not 0.06%.
  if (unit === "%")
    return heading.all.has("rate") ? !field.isFraction : cellsOf(field).every((cell) => Math.abs(cell) <= 100);
  const around = [...heading.terms, ...titles, ...beside];
  if (namesUnit(around, unit, reader) || heading.terms.every(({ word }) => word && !isEnglish(word))) return true;
  // The "t" of "tCO2e".
  const pieces = piecesOf(labelOf(field));
  if (pieces.includes(unit.charAt(0))) return true;
  const isCount = isPlural(pieces.at(-1) ?? "") || heading.last.has("total");
  const hintsAtOther = pieces.flatMap(meaningsOf).some((meaning) => unitNamed(meaning, reader.lexicon));
  return !isCount && !hintsAtOther && !rulesOut([...heading.terms, ...titles], unit, reader);
}

/** The "m" of `median_m_gbp` is no million beside `median_w_gbp`. */
function hasLetteredTwin({ name, relation }: Field): boolean {
  const blanked = (text: string): string => text.replace(/_\p{L}_/u, "__");
  return relation.fields.some((other) => other.name !== name && !other.scale && blanked(other.name) === blanked(name));
}

/** Other readings of a column's name, a row's or a title than the gate's own. */
function rereadings(unit: string | undefined, cell: Quantity, field: Field, row: number): Quantity[] {
  const { reader, relation, heading } = field;
  const written = field.read(row).tokens[0]?.quantity;
  // "7m" may be minutes, wherever it is written.
  if (!written || (written.unit && !meaningsOf(written.unit).length)) return [];
  const { amount } = written;
  const pieces = written.unit ? piecesOf(String(field.raw(row))) : piecesOf(labelOf(field));
  // The `min` of `wait_min` may be no unit at all, but it is not hours.
  const isOtherOfKind = unit !== undefined && cell.unit !== undefined && areOfOneKind(unit, cell.unit);
  const readings = pieces.flatMap((piece) =>
    meaningsOf(piece).flatMap((meaning) => {
      const read = scan(`${amount} ${meaning}`, reader)[0]?.quantity;
      const isUndone = !cell.unit || (unitNamed(piece, reader.lexicon) === cell.unit && !isOtherOfKind);
      if (!read || (!read.unit && !read.scale && !isUndone)) return [];
      return read.unit || isUndone ? read : { ...read, unit: cell.unit };
    }),
  );
  // A name may have several units in it, as `days_in_yard` has.
  if (unit && unit !== "times" && !isOtherOfKind && namesUnit(heading.terms, unit, reader))
    readings.push({ amount, unit });
  const scaled = [readLabel(relation.bracketedIn(row), reader), ...relation.names].find(({ scale }) => scale);
  if (scaled && !field.scale && (!cell.unit || isCurrency(cell.unit)))
    readings.push({ amount: shift(amount, scaled.scale), unit: scaled.unit });
  if (field.scale && (!unit || hasLetteredTwin(field))) readings.push({ amount, unit: cell.unit });
  return readings;
}

export function numberInCell(said: Said, field: Field, row: number): boolean {
  const cell = field.quantity(row);
  if (!cell) return false;
  const stated = said.tokens[0] as Token;
  const unit = stated.quantity?.unit;
  const holds = (spelling: Quantity): boolean => isQuantity(said, spelling, (taken) => mayTake(taken, field, row));
  if ([cell, ...rereadings(unit, cell, field, row)].some(holds)) return true;
  if (cell.unit === "%") return isShare(said, shift(cell.amount, -2));
  if (!cell.unit && unit === "%" && holds({ amount: shift(cell.amount, 2), unit })) return field.isFraction;
  if (unit === "cent" || unit === "penny")
    return (!cell.unit || isCurrency(cell.unit)) && holds({ amount: cell.written ?? shift(cell.amount, 2), unit });
  if (!isCurrency(unit)) return false;
  if (!cell.amount.includes(".") && holds({ ...cell, amount: shift(cell.amount, -2) }) && mayBeCents(field))
    return true;
  // The "hour" of a pay rate's `unit`, or the "year" of `cap_yr`, is what the sum is per.
  const [per, period] = said.context.filter(({ start }) => start >= said.end);
  const isPer = per && period && !per.isContent && cell.unit && namesUnit([period], cell.unit, field.reader);
  return Boolean(isPer) && holds({ amount: cell.amount, unit });
}
