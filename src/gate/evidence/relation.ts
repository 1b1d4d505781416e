import type { Cell, Column, Evidence, Place } from "../contract.js";
import { wordSet } from "../rulebook/grammar.js";
import { shift } from "../values/decimal.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { type CellReading, readCell } from "./cell.js";
import { COUNTS, unitColumnOf, unitInRowName, unitWritten } from "./field-units.js";
import { FIGURE_SLOT, type Label, readLabel, SLOTS_PER_LABEL, type Term } from "./label.js";
import type { Envelope } from "./sources.js";

export type FieldKind = "number" | "date" | "time" | "boolean" | "text" | "empty";

const NAMES_A_THING = wordSet(
  "id no num number nbr code cd seq ref key year yr fy rank line step level tier version zip ext sku",
);
const NAMES_A_FLAG = /^(?:is|has|can|was)(?:_|[A-Z])|_(?:flag|flg|ind|yn)$/;
const FLAG_VALUE = /^(?:[01]|null)$/;
const COMMA_AS_POINT = /\d,\d|\d\.\d{3}\.\d/;
const AGE = wordSet("age");
const PER = wordSet("per");
const SAMPLE = 12;
/** What the words of a column's other labels count for beside those of its name. */
const SHARE = { otherName: 0.95, description: 0.5 } as const;

/** Records of one shape: a table's rows, a JSON object, or the elements of a JSON array. */
export class Relation {
  fields: Field[] = [];
  /** For a JSON array, the relation that holds it and the holding row of each of its own. */
  parent: { readonly relation: Relation; readonly rows: number[] } | undefined;
  private every: number[] | undefined;

  constructor(
    readonly item: Evidence,
    readonly rows: readonly (readonly (Cell | undefined)[])[],
    readonly envelope: Envelope,
    /** What its rows are: a table's title and id, or an array's key. */
    readonly names: readonly Label[],
    readonly place: (row: number, field?: Field) => Place,
  ) {}

  get allRows(): readonly number[] {
    this.every ??= this.rows.map((_, row) => row);
    return this.every;
  }

  /** The row of `ancestor` that holds this one in a JSON value. */
  rowIn(ancestor: Relation, row: number): number {
    if (this === ancestor || !this.parent) return row;
    return this.parent.relation.rowIn(ancestor, this.parent.rows[row] ?? 0);
  }
}

/** All that names a column. */
interface Labels {
  readonly own: Label;
  /** The keys above it in a JSON object. */
  readonly above: readonly Label[];
  readonly synonyms: readonly Label[];
  readonly unit: Label | undefined;
  readonly description: Label | undefined;
}

function labelsOf(column: Column, path: readonly string[], reader: Reader): Labels {
  return {
    own: readLabel(path.at(-1) ?? column.name, reader),
    above: path.slice(0, -1).map((key) => readLabel(key, reader)),
    synonyms: column.synonyms?.map((synonym) => readLabel(synonym, reader)) ?? [],
    unit: column.unit ? readLabel(`_ (${column.unit})`, reader) : undefined,
    description: column.description ? readLabel(column.description, reader) : undefined,
  };
}

/** The terms and values of all its labels together. */
function merge({ own, above, synonyms, unit, description }: Labels): Pick<Label, "terms" | "values"> {
  const others = [...above, ...synonyms, unit, description].filter((label) => label !== undefined);
  if (others.length === 0) return own;
  const terms = others.flatMap((label, at) => {
    const share = label === description ? SHARE.description : SHARE.otherName;
    const firstSlot = SLOTS_PER_LABEL * (at + 1);
    return label.terms.map((term) => ({ ...term, slot: firstSlot + term.slot, weight: term.weight * share }));
  });
  return { terms: [...own.terms, ...terms], values: [own, ...others].flatMap((label) => label.values) };
}

function unitInLabels({ own, above, unit, description }: Labels): string | undefined {
  const described = isCurrency(description?.unit) ? description?.unit : undefined;
  return unit?.unit ?? own.unit ?? described ?? above.findLast((label) => label.unit)?.unit;
}

/** One column of a relation. */
export class Field {
  readonly name: string;
  readonly terms: readonly Term[];
  /** The terms of its own name, without the path to it or its description. */
  readonly ownTerms: readonly Term[];
  readonly values: readonly Token[];
  readonly kind: FieldKind;
  /** A number that names something and measures nothing. */
  readonly isCode: boolean;
  readonly unit: string | undefined;
  readonly scale: number;
  private readonly pointIsDecimal: boolean;
  private readonly isFlag: boolean;
  private readonly readings: (CellReading | undefined)[] = [];
  private unique: boolean | undefined;
  /** Null once it is known to have none. */
  private unitField: Field | null | undefined;

  constructor(
    readonly relation: Relation,
    readonly index: number,
    column: Column,
    /** The keys that lead to it in a JSON object, its own last. */
    readonly path: readonly string[],
    /** It is named like one of the query's arguments. */
    readonly echoes: boolean,
    private readonly reader: Reader,
  ) {
    const labels = labelsOf(column, path, reader);
    const { terms, values } = merge(labels);
    const cellMatches = (pattern: RegExp) => (row: readonly unknown[]) => pattern.test(String(row[index]));
    this.name = column.name;
    this.ownTerms = labels.own.terms;
    this.terms = terms;
    this.values = values;
    this.pointIsDecimal = !reader.locale.decimalComma || !relation.rows.some(cellMatches(COMMA_AS_POINT));
    this.isFlag = NAMES_A_FLAG.test(column.name) && relation.rows.every(cellMatches(FLAG_VALUE));
    this.kind = this.sampleKind();
    const unit = (column.unit ? unitWritten(column.unit, reader) : undefined) ?? unitInLabels(labels);
    this.isCode = this.kind === "number" && this.looksLikeCode(unit);
    this.unit = this.isCode ? undefined : (unit ?? this.impliedUnit());
    this.scale = labels.unit?.scale || labels.own.scale || this.impliedScale(labels);
  }

  /** Whether any of its labels has one of these words. */
  has(keys: ReadonlySet<string>): boolean {
    return this.terms.some((term) => keys.has(term.word.key));
  }

  /** Like `has`, but by its own name alone. */
  isCalled(keys: ReadonlySet<string>): boolean {
    return this.ownTerms.some((term) => keys.has(term.word.key));
  }

  /** It measures something, in no unit, as a count does. */
  get isBareNumber(): boolean {
    return this.kind === "number" && !this.isCode && !this.unit;
  }

  raw(row: number): Cell | undefined {
    return this.relation.rows[row]?.[this.index];
  }

  read(row: number): CellReading {
    const known = this.readings[row];
    if (known) return known;
    const raw = this.raw(row);
    const reading = readCell(this.isFlag && raw != null ? Number(raw) === 1 : raw, this.reader, this.pointIsDecimal);
    this.readings[row] = reading;
    return reading;
  }

  /** The cell's number with the unit and scale that its column, its row or its own text gives it. */
  quantity(row: number): Quantity | undefined {
    const { kind, tokens } = this.read(row);
    const written = kind === "value" ? tokens[0]?.quantity : undefined;
    if (!written) return undefined;
    const isColumnsDollar = written.unit === "$" && isCurrency(this.unit);
    const unit = isColumnsDollar ? this.unit : (written.unit ?? this.unit ?? this.unitOfRow(row));
    const scale = written.scale || written.unit === "%" ? 0 : this.scale;
    return unit === written.unit && scale === 0 ? written : { ...written, amount: shift(written.amount, scale), unit };
  }

  /** No two rows share a value, so a value names one row. */
  get isUnique(): boolean {
    if (this.unique === undefined) {
      const seen = new Set<unknown>();
      this.unique = this.relation.rows.every((row, at) => seen.add(row[this.index]).size > at);
    }
    return this.unique;
  }

  /** Its unit does not change from row to row, as it does beside a `currency` column. */
  get hasOneUnit(): boolean {
    return this.unit !== undefined || this.unitColumn() === null;
  }

  private unitColumn(): Field | null {
    if (this.unitField === undefined) this.unitField = unitColumnOf(this) ?? null;
    return this.unitField;
  }

  private unitOfRow(row: number): string | undefined {
    if (this.isCode) return undefined;
    const column = this.unitColumn();
    if (!column) return unitInRowName(this.relation, row, this.reader);
    return unitWritten(String(column.raw(this.relation.rowIn(column.relation, row)) ?? ""), this.reader);
  }

  /** The commonest kind among its first filled cells. */
  private sampleKind(): FieldKind {
    const counts: Partial<Record<FieldKind, number>> = {};
    let commonest: FieldKind = "empty";
    for (let row = 0, seen = 0; row < this.relation.rows.length && seen < SAMPLE; row++) {
      if (this.raw(row) == null) continue;
      seen++;
      const cell = this.read(row);
      if (cell.kind === "null") continue;
      const kind = cell.kind === "value" ? (cell.tokens[0]?.kind as FieldKind) : cell.kind;
      counts[kind] = (counts[kind] ?? 0) + 1;
      if (counts[kind] > (counts[commonest] ?? 0)) commonest = kind;
    }
    return commonest;
  }

  /** Numbers with no unit are codes in a table's first column, and under a name such as `order_no` or `tax_year`. */
  private looksLikeCode(unit: string | undefined): boolean {
    const { rows, item } = this.relation;
    if (!unit && this.index === 0 && rows.length > 1 && item.kind === "table") return true;
    if (unit && unit !== "year") return false;
    const { abbreviations } = this.reader.lexicon;
    const lastWord = this.ownTerms.findLast(
      ({ slot, word }) => slot < FIGURE_SLOT && !abbreviations.get(word.key)?.length,
    );
    return [lastWord, this.ownTerms.at(-1)].some((term) => term && NAMES_A_THING.has(term.word.key));
  }

  /** From a title such as "Revenue (USD)", or from being an age. */
  private impliedUnit(): string | undefined {
    if (this.isCalled(AGE)) return "year";
    if (this.has(COUNTS)) return undefined;
    return this.relation.names.find(({ unit, scale }) => unit && (scale || isCurrency(unit)))?.unit;
  }

  /** A title's "in thousands" scales sums of money, but not counts or figures per share. */
  private impliedScale({ description, above }: Labels): number {
    if (this.isCode || (this.unit && !isCurrency(this.unit)) || this.has(COUNTS) || this.isCalled(PER)) return 0;
    return description?.scale || ([...above, ...this.relation.names].find(({ scale }) => scale)?.scale ?? 0);
  }
}
