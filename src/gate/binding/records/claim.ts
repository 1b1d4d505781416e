import type { Statement } from "../../draft/statements.js";
import type { Field, Relation } from "../../evidence/relation.js";
import type { Discourse } from "./discourse.js";
import type { Frame } from "./frames.js";
import { givenRows, type Mention, type Parse } from "./mention.js";
import { type Selection, select } from "./select.js";

const LONGEST_QUOTE = 80;

/** One frame with everything that narrows which record it is about. */
export interface RecordClaim {
  readonly statement: Statement;
  readonly parse: Parse;
  readonly discourse: Discourse;
  readonly frame: Frame;
  /** What the frame itself says of a record. */
  readonly stated: readonly Mention[];
  /** Its tallies, quantifiers and superlatives. */
  readonly aboutSet: readonly Mention[];
  /** What a heading, a lead-in or a salutation says. */
  readonly scope: readonly Mention[];
  /** What it takes over from the frame before. */
  readonly inherited: readonly Mention[];
  /** It need not say which row it is about. */
  readonly isAnyRow?: boolean;
}

export interface BoundClaim extends RecordClaim {
  readonly selection: Selection;
}

export const constraintsOf = ({ scope, inherited, stated }: RecordClaim): Mention[] => [
  ...scope,
  ...inherited,
  ...stated,
];

/** The rows of one relation of which all the mentions are true, directly or through a join. */
export function rowsWhere(relation: Relation, mentions: readonly Mention[], parse: Parse): readonly number[] {
  const [first] = mentions;
  if (!first) return relation.allRows;
  return select([...mentions, givenRows(relation, relation.allRows, first)], parse.records)?.rows.get(relation) ?? [];
}

export function fieldOf({ selection }: BoundClaim, mention: Mention): Field | undefined {
  return selection.chosen.get(mention)?.field;
}

export function rowsOf({ selection }: BoundClaim, relation: Relation): readonly number[] {
  return selection.rows.get(relation) ?? [];
}

/** It stands for one row, as a name or an id does and a status does not. */
export function namesOneRow(mention: Mention): boolean {
  return mention.names && mention.options.some(({ rows, field }) => rows?.length === 1 && (field?.isUnique ?? true));
}

export function cellText(field: Field, row: number): string {
  return String(field.raw(row) ?? "empty").slice(0, LONGEST_QUOTE);
}

/** Of a row's first two texts: a name of its own, else an id of its own, else both. */
function namingColumns({ fields }: Relation, row: number): Field[] {
  const texts = fields.filter((field) => field.kind === "text" && field.raw(row) != null).slice(0, 2);
  const name = texts.find((field) => field.isUnique && field.read(row).tokens.every(({ kind }) => kind !== "id"));
  if (name) return [name];
  return texts[0]?.isUnique ? texts.slice(0, 1) : texts;
}

/** What a colleague would call a row. */
export function rowName(relation: Relation, row: number): string {
  const cells = namingColumns(relation, row).map((field) => cellText(field, row));
  return cells.join(" / ") || (relation.rows.length > 1 ? `row ${row + 1}` : relation.item.id);
}
