import type { Cell, Column, Evidence, Place } from "../contract.js";
import { groupBy } from "../lists.js";
import { UNSCALED } from "../tables/caption.js";
import { type Value, yearOf } from "../values/compare.js";
import { shift } from "../values/decimal.js";
import type { Quantity, Reader } from "../values/token.js";
import { isCurrency, unitNamed } from "../values/units.js";
import { type CellReading, type CellShape, readCell, shapeOf } from "./cell.js";
import { type Heading, readHeading, unitWritten } from "./heading.js";
import type { Label } from "./label.js";
import { inMajorUnits, readEpoch, readMonthAndYear } from "./respell.js";
import type { Envelope } from "./sources.js";

export type FieldKind = "number" | "date" | "time" | "boolean" | "text" | "empty";

const NAMES_A_FLAG = /^(?:is|has|can|was)(?:_|[A-Z])|_(?:flag|flg|ind|yn)$/;
const FLAG_VALUE = /^(?:[01]|null)$/;
const COMMA_AS_POINT = /\d,\d|\d\.\d{3}\.\d/;
const NO_GROUPING_POINT = /\.(?!\d{3}(?!\d))|(?:\d{4}|(?<![\d.])0)\./;
const CLOSING_BRACKETS = /\(([^()]{1,20})\)$/;
const MINOR_UNITS = /^(?:cents|pence|minor(?:.units?)?)$/i;
const LAST_DIGITS = /last.?(?:4|four)(?:.?digits)?$/i;
const SAMPLE = 5;

const endsInWords = (name: string, words: string): boolean =>
  name.length > words.length && name.charAt(name.length - words.length - 1) === "_" && name.endsWith(words);

/** Records of one shape: a table's rows, a JSON object, or the elements of a JSON array. */
export class Relation {
  fields: Field[] = [];
  /** For a JSON array, the relation that holds it, under which key, and the holding row of each of its own. */
  parent: { readonly relation: Relation; readonly key: string; readonly rows: number[] } | undefined;
  /** The column that its query sorted by: 1 if the largest come first, -1 if the smallest. */
  order: { readonly field: Field; readonly direction: number } | undefined;
  /** It was read out of printed text, which follows the locale where a database does not. */
  isPrinted = false;
  private every: number[] | undefined;
  private units: Field[] | undefined;
  private byKey: Map<string | undefined, Field[]> | undefined;
  private readonly bracketed: (string | undefined)[] = [];
  private minor: boolean | undefined;

  constructor(
    readonly item: Evidence,
    readonly rows: readonly (readonly (Cell | undefined)[])[],
    readonly envelope: Envelope,
    /** What its rows are: an array's key, or a table's title and id. */
    readonly names: readonly Label[],
    readonly place: (row: number, field?: Field) => Place,
  ) {}

  get allRows(): readonly number[] {
    this.every ??= this.rows.map((_, row) => row);
    return this.every;
  }

  /** Its `currency` and `unit` columns. */
  get unitFields(): readonly Field[] {
    this.units ??= this.fields.filter(
      ({ heading, kind }) => (heading.last.has("unit-name") || heading.own.has("currency-name")) && kind === "text",
    );
    return this.units;
  }

  /** Payment systems write whole cents beside a currency in lower case, and others say `amounts_in: "cents"`. */
  get countsMinorUnits(): boolean {
    const saysSo = (field: Field): boolean => {
      const text =
        field.kind === "text" && (field.heading.own.has("money") || this.unitFields.includes(field))
          ? String(field.raw(0))
          : "";
      return (
        MINOR_UNITS.test(text) || (text === text.toLowerCase() && text.length > 1 && isCurrency(text.toUpperCase()))
      );
    };
    const isWhole = ({ index, isSum }: Field): boolean =>
      !isSum || this.rows.every((row) => Number.isInteger(row[index] ?? 0));
    this.minor ??=
      (this.fields.some(saysSo) || this.parent?.relation.countsMinorUnits === true) && this.fields.every(isWhole);
    return this.minor;
  }

  /** Its columns whose own key, the last of their path, is this one. */
  fieldsKeyed(key: string | undefined): readonly Field[] {
    this.byKey ??= groupBy(this.fields, ({ path }) => path.at(-1));
    return this.byKey.get(key) ?? [];
  }

  /** The cell of a row that may end in its unit, as "Cash (USD)" does, or else "". */
  bracketedIn(row: number): string {
    this.bracketed[row] ??=
      this.rows[row]?.find((cell): cell is string => typeof cell === "string" && cell.endsWith(")")) ?? "";
    return this.bracketed[row];
  }

  /** The row of `ancestor` that holds this one in a JSON value. */
  rowIn(ancestor: Relation, row: number): number {
    if (this === ancestor || !this.parent) return row;
    return this.parent.relation.rowIn(ancestor, this.parent.rows[row] ?? 0);
  }
}

/** One column of a relation. */
export class Field {
  readonly name: string;
  readonly heading: Heading;
  readonly codes: Column["codes"];
  readonly synonyms: readonly string[];
  readonly isUsual: boolean;
  readonly kind: FieldKind;
  /** A number that names something and measures nothing. */
  readonly isCode: boolean;
  readonly unit: string | undefined;
  readonly scale: number;
  private readonly pointIsDecimal: boolean;
  private readonly isFlag: boolean;
  private readonly readings: (CellReading | undefined)[] = [];
  private readonly quantities: (Quantity | undefined)[] = [];
  private readonly shapes: (CellShape | undefined)[] = [];
  private unique: boolean | undefined;
  private namesake: boolean | undefined;
  private twin: boolean | undefined;
  private fraction: boolean | undefined;
  /** Null once it is known to have none. */
  private unitField: Field | null | undefined;

  constructor(
    readonly relation: Relation,
    readonly index: number,
    declared: Column,
    /** The keys that lead to it in a JSON object, its own last. */
    readonly path: readonly string[],
    /** It only hands back what the caller sent. */
    readonly echoes: boolean,
    readonly reader: Reader,
  ) {
    const column = reader.terms?.describe(relation.item, declared) ?? declared;
    const heading = readHeading(column, path, reader);
    const cellMatches = (pattern: RegExp) => (row: readonly unknown[]) => pattern.test(String(row[index]));
    this.name = column.name;
    this.codes = column.codes;
    this.synonyms = column.synonyms ?? [];
    this.isUsual = column.usual === true;
    this.heading = heading;
    const has = (pattern: RegExp): boolean => relation.rows.some(cellMatches(pattern));
    this.pointIsDecimal =
      !reader.locale.decimalComma || (!has(COMMA_AS_POINT) && (!relation.isPrinted || has(NO_GROUPING_POINT)));
    this.isFlag =
      typeof relation.rows[0]?.[index] !== "boolean" &&
      NAMES_A_FLAG.test(column.name) &&
      relation.rows.every(cellMatches(FLAG_VALUE));
    this.kind = this.sampleKind();
    this.isCode = this.kind === "number" && this.looksLikeCode();
    this.unit = this.isCode ? undefined : (heading.unit ?? this.impliedUnit());
    this.scale = heading.scale || this.impliedScale();
  }

  /** It is named as a sum of money, and has no unit of its own. */
  get isSum(): boolean {
    const { own, last } = this.heading;
    return (
      this.kind === "number" &&
      !this.isCode &&
      !this.unit &&
      own.has("money") &&
      !own.has("not-money") &&
      !last.has("rate")
    );
  }

  /** Its numbers are cents, pence or the like, of the currency beside it. */
  get isMinorUnits(): boolean {
    const { own, unit } = this.heading;
    return (
      own.has("minor-unit") || unit === "cent" || unit === "penny" || (this.relation.countsMinorUnits && this.isSum)
    );
  }

  /** Another key of its record has the same name, under another key. */
  get hasNamesake(): boolean {
    this.namesake ??= this.relation.fieldsKeyed(this.path.at(-1)).length > 1;
    return this.namesake;
  }

  /** `linked_account_last4` beside `last4`, or `waived_fee` beside `fee`. */
  get hasPlainerTwin(): boolean {
    const name = this.path.at(-1) ?? "";
    this.twin ??= name.includes("_") && this.relation.fields.some(({ path }) => endsInWords(name, path.at(-1) ?? ""));
    return this.twin;
  }

  raw(row: number): Cell | undefined {
    return this.relation.rows[row]?.[this.index];
  }

  read(row: number): CellReading {
    this.readings[row] ??= this.readAfresh(row);
    return this.readings[row];
  }

  shape(row: number): CellShape {
    this.shapes[row] ??= shapeOf(this.raw(row));
    return this.shapes[row];
  }

  /** The cell's number with the unit and scale that its column, its row or its own text gives it. */
  quantity(row: number): Quantity | undefined {
    this.quantities[row] ??= this.quantityAfresh(row);
    return this.quantities[row];
  }

  private quantityAfresh(row: number): Quantity | undefined {
    const { kind, tokens } = this.read(row);
    const written = kind === "value" ? tokens[0]?.quantity : undefined;
    if (!written) return undefined;
    if (this.isMinorUnits && !written.unit) return inMajorUnits(written, this.unitOfRow(row), this.unit);
    const isColumnsDollar = written.unit === "$" && isCurrency(this.unit);
    const unit = isColumnsDollar ? this.unit : (written.unit ?? this.unit ?? this.unitOfRow(row));
    const isExcepted =
      this.scale > this.heading.scale && this.relation.rows[row]?.some((cell) => UNSCALED.test(`${cell}`));
    const scale = written.scale || written.unit === "%" || isExcepted ? 0 : this.scale;
    if (unit === written.unit && scale === 0) return written;
    return { amount: shift(written.amount, scale), unit, ordinal: written.ordinal, scale: written.scale };
  }

  /** The one value that a cell is ordered by. */
  value(row: number): Value | undefined {
    const { kind, tokens } = this.read(row);
    if (kind !== "value") return undefined;
    return { quantity: this.quantity(row), date: tokens[0]?.date, time: tokens.at(-1)?.time };
  }

  /** No two rows share a value, so a value names one row. */
  get isUnique(): boolean {
    if (this.unique === undefined) {
      const seen = new Set<unknown>();
      this.unique = this.relation.rows.every((row, at) => seen.add(row[this.index]).size > at);
    }
    return this.unique;
  }

  /** A rate given as 0.06, which a draft gives as 6%. */
  get isFraction(): boolean {
    if (this.fraction === undefined) {
      const isBare = this.kind === "number" && !this.unit && !this.isCode && !this.isMinorUnits;
      const isSmall = (row: readonly unknown[]): boolean => !(Math.abs(Number(row[this.index])) > 1);
      this.fraction = isBare && this.relation.rows.every(isSmall);
    }
    return this.fraction;
  }

  /** Its unit does not change from row to row, as it does beside a `currency` column. */
  hasOneUnit(rows: readonly number[]): boolean {
    const [first = 0] = rows;
    return !this.unitColumn() || rows.every((row) => this.unitOfRow(row) === this.unitOfRow(first));
  }

  private readAfresh(row: number): CellReading {
    const raw = this.raw(row);
    if (this.isFlag && raw != null) return readCell(Number(raw) === 1, this.reader, true);
    const { last } = this.heading;
    const respelled = last.has("moment")
      ? readEpoch(raw)
      : last.has("month-word")
        ? readMonthAndYear(raw, this.yearBeside(row))
        : undefined;
    return respelled ?? readCell(raw, this.reader, this.pointIsDecimal);
  }

  /** The `exp_year` beside an `exp_month`. */
  private yearBeside(row: number): Cell | undefined {
    const cells = this.relation.rows[row] ?? [];
    return [cells[this.index + 1], cells[this.index - 1]].find((cell) => /^20\d\d$/.test(String(cell)));
  }

  /** A `currency` or `unit` column beside it, or above it in a JSON value. Of several, the one named most like it. */
  private unitColumn(): Field | null {
    if (this.unitField !== undefined) return this.unitField;
    const hasStem = (stem: string | undefined): boolean => this.heading.terms.some(({ word }) => word?.stem === stem);
    const kinship = ({ heading }: Field): number =>
      heading.terms.reduce(
        (sum, { word, isGeneric }) =>
          sum + (isGeneric || word?.classes.has("unit-name") ? 0 : hasStem(word?.stem) ? 2 : -1),
        0,
      );
    const { own, all } = this.heading;
    const isOtherMeasure =
      own.has("not-money") ||
      (all.has("rate") && !own.has("money") && this.isFraction) ||
      this.heading.last.has("percentage");
    const mayTakeUnit = !this.isCode && (this.isMinorUnits || (!this.unit && !isOtherMeasure));
    this.unitField = null;
    for (let at: Relation | undefined = this.relation; mayTakeUnit && at && !this.unitField; at = at.parent?.relation)
      this.unitField = at.unitFields.reduce<Field | null>(
        (most, one) => (!most || kinship(one) > kinship(most) ? one : most),
        null,
      );
    return this.unitField;
  }

  private unitOfRow(row: number): string | undefined {
    if (this.isCode) return undefined;
    const column = this.unitColumn();
    if (column) return unitWritten(String(column.raw(this.relation.rowIn(column.relation, row)) ?? ""), this.reader);
    const name = this.relation.bracketedIn(row);
    return name ? unitNamed(CLOSING_BRACKETS.exec(name)?.[1] ?? "", this.reader.lexicon) : undefined;
  }

  /** The commonest kind among its first filled cells. */
  private sampleKind(): FieldKind {
    const kinds: FieldKind[] = [];
    const count = (kind: FieldKind): number => kinds.reduce((sum, other) => sum + Number(other === kind), 0);
    for (let row = 0; row < this.relation.rows.length && kinds.length < SAMPLE; row++) {
      const raw = this.raw(row);
      if (raw == null) continue;
      const isPlainNumber =
        typeof raw === "number" &&
        !this.isFlag &&
        !this.heading.last.has("moment") &&
        !this.heading.last.has("month-word");
      const cell = isPlainNumber ? undefined : this.read(row);
      if (cell?.kind === "null") continue;
      const kind = cell?.kind === "value" ? (cell.tokens[0]?.kind as FieldKind) : (cell?.kind ?? "number");
      kinds.push(kind);
      if (count(kind) > SAMPLE / 2) return kind;
    }
    return kinds.reduce(
      (most, kind) => (kind !== most && count(kind) > count(most) ? kind : most),
      kinds[0] ?? "empty",
    );
  }

  /** Numbers with no unit are codes in a table's first column, and under a name such as `order_no` or `tax_year`. */
  private looksLikeCode(): boolean {
    const { rows, item, fields } = this.relation;
    const { unit, last } = this.heading;
    if (unit === "year") return this.read(0).tokens.some((token) => yearOf(token) !== undefined);
    return (
      !unit &&
      (last.has("identifier") ||
        LAST_DIGITS.test(this.name) ||
        (this.index === 0 && rows.length > 1 && item.kind === "table" && fields.length !== 1))
    );
  }

  /** From a title such as "Revenue (USD)", or from being an age. */
  private impliedUnit(): string | undefined {
    if (this.heading.own.has("age")) return "year";
    if (this.heading.own.has("not-money")) return undefined;
    return this.relation.names.find(({ unit, scale }) => unit && (scale || isCurrency(unit)))?.unit;
  }

  /** A title's "in thousands" scales sums of money, but not counts or figures per share. */
  private impliedScale(): number {
    const { own, terms, outerScale } = this.heading;
    const scale = outerScale || (this.relation.names.find((name) => name.scale)?.scale ?? 0);
    if (!scale || this.isCode || (this.unit && !isCurrency(this.unit))) return 0;
    return own.has("not-money") || terms.some(({ key }) => key === "per") ? 0 : scale;
  }
}
