import type { Cell, Column, Evidence, Place } from "../contract.js";
import { wordSet } from "../rulebook/grammar.js";
import { shift } from "../values/decimal.js";
import { scan } from "../values/scan.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { isCurrency, unitNamed } from "../values/units.js";
import { type CellReading, readCell } from "./cell.js";
import { type Label, readLabel, type Term } from "./label.js";
import type { Envelope } from "./sources.js";

export type FieldKind = "number" | "date" | "time" | "boolean" | "text" | "empty";

const NAMES_A_THING = wordSet(
  "id no num number nbr code cd seq ref key year yr fy rank line step level tier version zip ext sku",
);
const NAMES_A_FLAG = /^(?:is|has|can|was)(?:_|[A-Z])|_(?:flag|flg|ind|yn)$/;
const COUNTS = wordSet("count quantity number id days score age year rating rank percent units nights months");
const NAMES_A_UNIT = wordSet("currency unit units");
const CURRENCY = wordSet("currency");
const SAMPLE = 12;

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
}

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
    const own = readLabel(path.at(-1) ?? column.name, reader);
    const declared = column.unit ? readLabel(`_ (${column.unit})`, reader) : undefined;
    const above = path.slice(0, -1).map((key) => readLabel(key, reader));
    const synonyms = column.synonyms?.map((synonym) => readLabel(synonym, reader)) ?? [];
    const description = column.description ? [readLabel(column.description, reader)] : [];
    const others = [...above, ...synonyms, ...(declared ? [declared] : []), ...description];
    this.name = column.name;
    this.ownTerms = own.terms;
    this.terms =
      others.length === 0
        ? own.terms
        : own.terms.concat(
            others.flatMap((label, at) =>
              label.terms.map((term) => ({
                ...term,
                slot: term.slot + 1000 * (at + 1),
                weight: term.weight * (label === description[0] ? 0.5 : 0.95),
              })),
            ),
          );
    this.values = [own, ...others].flatMap((label) => label.values);
    this.pointIsDecimal =
      !reader.locale.decimalComma || !relation.rows.some((row) => /\d,\d|\d\.\d{3}\.\d/.test(String(row[index])));
    this.isFlag =
      NAMES_A_FLAG.test(column.name) && relation.rows.every((row) => /^(?:[01]|null)$/.test(String(row[index])));
    this.kind = this.sampleKind();
    const lastWord =
      own.terms.findLast((term) => term.slot < 90 && !reader.lexicon.abbreviations.get(term.word.key)?.length) ??
      own.terms.at(-1);
    const unit =
      (column.unit ? this.unitWritten(column.unit) : undefined) ??
      declared?.unit ??
      own.unit ??
      description.find((label) => isCurrency(label.unit))?.unit ??
      above.findLast((label) => label.unit)?.unit;
    const isNamedLikeCode =
      NAMES_A_THING.has(lastWord?.word.key ?? "") || NAMES_A_THING.has(own.terms.at(-1)?.word.key ?? "");
    this.isCode =
      this.kind === "number" &&
      ((isNamedLikeCode && (!unit || unit === "year")) ||
        (index === 0 && !unit && relation.rows.length > 1 && relation.item.kind === "table"));
    const titled =
      !unit && !this.isCode && !this.has(COUNTS)
        ? relation.names.find((label) => label.unit && (isCurrency(label.unit) || label.scale))
        : undefined;
    this.unit = this.isCode
      ? undefined
      : (unit ?? titled?.unit ?? (own.terms.some((term) => term.word.key === "age") ? "year" : undefined));
    const isScalable =
      !this.isCode &&
      (isCurrency(this.unit) || !this.unit) &&
      !this.has(COUNTS) &&
      !own.terms.some((term) => term.word.key === "per");
    this.scale =
      declared?.scale ||
      own.scale ||
      (isScalable ? ([...description, ...above, ...relation.names].find((label) => label.scale)?.scale ?? 0) : 0);
  }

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
    const raw = this.raw(row);
    return (this.readings[row] ??= readCell(
      this.isFlag && raw != null ? Number(raw) === 1 : raw,
      this.reader,
      this.pointIsDecimal,
    ));
  }

  /** The cell's number with the unit and scale that its column, its row or its own text gives it. */
  quantity(row: number): Quantity | undefined {
    const { kind, tokens } = this.read(row);
    const written = kind === "value" ? tokens[0]?.quantity : undefined;
    if (!written) return undefined;
    const unit =
      written.unit === "$" && isCurrency(this.unit) ? this.unit : (written.unit ?? this.unit ?? this.unitOfRow(row));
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
    if (this.unitField === undefined) this.unitField = this.findUnitField();
    return this.unitField;
  }

  private sampleKind(): FieldKind {
    const counts: Partial<Record<FieldKind, number>> = {};
    let [kind, seen] = ["empty" as FieldKind, 0];
    for (let row = 0; row < this.relation.rows.length && seen < SAMPLE; row++) {
      if (this.raw(row) == null) continue;
      const cell = this.read(row);
      seen++;
      if (cell.kind === "null") continue;
      const found = cell.kind === "value" ? (cell.tokens[0]?.kind as FieldKind) : cell.kind;
      counts[found] = (counts[found] ?? 0) + 1;
      if (counts[found] > (counts[kind] ?? 0)) kind = found;
    }
    return kind;
  }

  private unitWritten(text: string): string | undefined {
    return (
      unitNamed(text, this.reader.lexicon) ??
      (exponentFree(text) ? scan(`1 ${text}`, this.reader)[0]?.quantity?.unit : undefined)
    );
  }

  /** A `currency` or `unit` cell beside it, or above it in a JSON object; else a unit in a row's name, "Cash (USD)". */
  private unitOfRow(row: number): string | undefined {
    if (this.isCode) return undefined;
    let [relation, holder]: [Relation | undefined, number] = [this.relation, row];
    const unitField = this.unitColumn();
    while (unitField && relation && relation !== unitField.relation) {
      [relation, holder] = [relation.parent?.relation, relation.parent?.rows[holder] ?? 0];
    }
    if (unitField) return this.unitWritten(String(unitField.raw(holder) ?? ""));
    for (const cell of this.relation.rows[row] ?? []) {
      const bracketed =
        typeof cell === "string" && cell.endsWith(")") ? /\(([^()]{1,20})\)$/.exec(cell)?.[1] : undefined;
      if (bracketed) return unitNamed(bracketed, this.reader.lexicon);
    }
    return undefined;
  }

  private findUnitField(): Field | null {
    for (let relation: Relation | undefined = this.relation; relation; relation = relation.parent?.relation) {
      const kinship = (field: Field): number =>
        field.terms.filter((term) => this.terms.some((own) => own.word === term.word)).length;
      const [nearest] = relation.fields
        .filter(
          (field) =>
            field.kind === "text" && (field.has(CURRENCY) || NAMES_A_UNIT.has(field.ownTerms.at(-1)?.word.key ?? "")),
        )
        .filter((field) => !field.has(CURRENCY) || !this.has(COUNTS))
        .sort((a, b) => kinship(b) - kinship(a));
      if (nearest) return nearest;
    }
    return null;
  }
}

function exponentFree(text: string): boolean {
  return text.length <= 40 && !/^(?:[kKM]|thousand|million|billion)s?\b/.test(text);
}
