/** Whether a cell's number is a stated figure, in any unit or scale that its table leaves open. */
import type { Field } from "../evidence/relation.js";
import type { Term } from "../evidence/word-index.js";
import { isDuration } from "../values/conversions.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { isCurrency, sameUnit } from "../values/units.js";
import { isQuantity } from "./amounts.js";
import { piecesOf } from "./codes.js";
import { isEnglish, type OpenPoint } from "./points.js";

const unitOf = ({ key, word }: Term, { lexicon }: Reader): string | undefined =>
  key === "%" ? key : word?.classes.has("age") ? "year" : lexicon.units.get(key);

export const namesUnit = (terms: readonly Term[], unit: string, reader: Reader): boolean =>
  unit === "times" || terms.some((term) => sameUnit(unitOf(term, reader), unit));

const cellsOf = ({ relation, index }: Field): number[] => relation.rows.map((row) => Number(row[index] ?? 0));

const mayBePercentages = (field: Field): boolean => cellsOf(field).every((cell) => Math.abs(cell) <= 100);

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

/** The "month" of `needed_per_month`, the "year" of `ytd` and the "wk" of `wk03` say when, and are not its unit. */
function measureWords({ heading: { terms } }: Field): Term[] {
  const keyAt = (at: number): string => terms.find(({ slot }) => slot === at)?.key ?? "";
  return terms.filter(({ slot, isInitial }) => !isInitial && keyAt(slot - 1) !== "per" && !/^\d/.test(keyAt(slot + 1)));
}

/** Whether a number that has no unit could be in the stated one, going by its column, its row and its title. */
function mayTake(unit: string, field: Field, row: number): boolean {
  const { heading, reader, relation } = field;
  if (field.isCode) return false;
  if (isCurrency(unit) || unit === "pound") return !heading.own.has("not-money") || heading.all.has("rate");
  if (field.isMinorUnits) return false;
  const around = [...relation.names.flatMap(({ terms }) => terms), ...wordsBeside(field, row)];
  if (unit === "%" && (relation.names.some((name) => name.unit === unit) || around.some(({ key }) => key === unit)))
    return true;
  if (field.isSum) return namesUnit(wordsBeside(field, row), unit, reader);
  if (unit === "%") return !field.isFraction && (heading.all.has("rate") || mayBePercentages(field));
  if (heading.terms.every(({ word }) => word && !isEnglish(word))) return true;
  if (namesUnit([...heading.terms, ...around], unit, reader)) return true;
  // The "t" of `lime_t_ac` or of "tCO2e".
  return piecesOf(labelOf(field)).includes(unit.charAt(0));
}

/** The "m" of `median_m_gbp` is no million beside `median_w_gbp`. */
function hasLetteredTwin({ name, relation }: Field): boolean {
  const blanked = (text: string): string => text.replace(/_\p{L}_/u, "__");
  return relation.fields.some((other) => other.name !== name && !other.scale && blanked(other.name) === blanked(name));
}

/** Other readings of a column's name or a title than the gate's own. */
function rereadings(stated: Token, cell: Quantity, field: Field, row: number): Quantity[] {
  const { unit, scale } = stated.quantity ?? {};
  const spellings: Quantity[] = [];
  // The "m" of `debt_m` is metres to the gate.
  if (scale && !field.scale && scale === exponentOf(/[^a-z]([a-z]+)$/i.exec(field.name)?.[1]?.toLowerCase() ?? ""))
    spellings.push({ amount: shift(cell.amount, scale) });
  if (field.read(row).tokens[0]?.quantity?.unit) return spellings;
  const title = field.relation.names.find((name) => name.scale && isCurrency(name.unit));
  if (title && !field.scale && !cell.unit && isCurrency(unit))
    spellings.push({ amount: shift(cell.amount, title.scale), unit: title.unit });
  if (field.scale && hasLetteredTwin(field)) spellings.push({ ...cell, amount: shift(cell.amount, -field.scale) });
  if (!cell.unit || cell.unit !== field.heading.unit) return spellings;
  if (cell.unit.length === 1 && isDuration(unit) && unit?.startsWith(cell.unit)) spellings.push({ ...cell, unit });
  const isWhen = (terms: readonly Term[]): boolean => namesUnit(terms, cell.unit as string, field.reader);
  if (isDuration(cell.unit) && isWhen(field.heading.terms) && !isWhen(measureWords(field)))
    spellings.push({ amount: cell.amount });
  return spellings;
}

export function numberInCell(point: OpenPoint, field: Field, row: number): boolean {
  const cell = field.quantity(row);
  if (!cell) return false;
  const stated = point.tokens[0] as Token;
  if (stated.kind === "id") {
    // The gate reads "23.6p" as a code. Its letter is in the column's name.
    const [amount, suffix = "", more] = piecesOf(stated.text);
    return !more && amount === String(field.raw(row)) && piecesOf(field.name).some((one) => one.startsWith(suffix));
  }
  const unit = stated.quantity?.unit;
  const spellings = [cell, ...rereadings(stated, cell, field, row)];
  if (!cell.unit && field.isFraction && unit === "%") spellings.push({ amount: shift(cell.amount, 2), unit });
  if (cell.unit === "basis point" && (unit === "%" || unit === "percentage point"))
    spellings.push({ amount: shift(cell.amount, -2), unit });
  if (isCurrency(unit) && !cell.amount.includes(".") && mayBeCents(field))
    spellings.push({ ...cell, amount: shift(cell.amount, -2) });
  if (field.isMinorUnits && cell.written && unit === "cent") spellings.push({ amount: cell.written, unit });
  // The "hour" of a pay rate's `unit`, or the "year" of `cap_yr`, is what the sum is per.
  const [per, period] = point.context.filter(({ start }) => start >= point.end);
  const isPer = per && period && !per.isContent && cell.unit && namesUnit([period], cell.unit, field.reader);
  if (isPer && isCurrency(unit)) spellings.push({ amount: cell.amount, unit });
  return spellings.some((spelling) => isQuantity(point, spelling, (taken) => mayTake(taken, field, row)));
}
