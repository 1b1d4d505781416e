import { groupBy } from "../lists.js";
import type { Field, Relation } from "./relation.js";

/** Two rows belong together when their keys are equal. */
interface Keys {
  readonly left: (row: number) => unknown;
  readonly right: (row: number) => unknown;
}

const SAMPLE_ROWS = 200;
const MOST_KEY_COLUMNS = 30;
const NAMES_AN_ID = /.id$/is;
/** What each sign adds to the case that two columns are one key. */
const SIGN = { nameAlone: 1, sharedValues: 2, sameName: 2, unique: 3 } as const;

/** The relation, and each that holds it in a JSON value. */
function ancestry(relation: Relation): Relation[] {
  return relation.parent ? [relation, ...ancestry(relation.parent.relation)] : [relation];
}

function throughNesting(a: Relation, b: Relation): Keys | undefined {
  const aboveB = ancestry(b);
  const shared = ancestry(a).find((relation) => aboveB.includes(relation));
  // One object that holds them both says nothing of which rows belong together.
  if (!shared || shared.rows.length === 1) return undefined;
  return { left: (row) => a.rowIn(shared, row), right: (row) => b.rowIn(shared, row) };
}

function keyColumns({ fields }: Relation): Field[] {
  return fields.filter((field) => field.kind === "text" || field.isCode).slice(0, MOST_KEY_COLUMNS);
}

/** An empty cell's key is NaN. */
function keyOf(field: Field): (row: number) => unknown {
  return (row) => (field.raw(row) == null ? Number.NaN : String(field.raw(row)).toLowerCase());
}

const sampleOf = (field: Field): unknown[] => field.relation.allRows.slice(0, SAMPLE_ROWS).map(keyOf(field));

const identifiesRows = (field: Field): boolean =>
  field.isUnique && (field.relation.rows.length > 1 || field.index === 0);

function shareAWord(a: Field, b: Field): boolean {
  return a.heading.terms.some(({ part, key }) => part === "name" && b.heading.terms.some((term) => term.key === key));
}

/** How likely two columns are to be one key: they share values, a name, and one of them has no repeats. */
function keyStrength(a: Field, b: Field, inB: ReadonlySet<unknown>): number {
  const sameName = a.path.at(-1)?.toLowerCase() === b.path.at(-1)?.toLowerCase();
  const overlaps = sampleOf(a).some((value) => !Number.isNaN(value) && inB.has(value));
  if (!overlaps) return sameName && a.index === 0 && b.index === 0 ? SIGN.nameAlone : 0;
  const isUnique = identifiesRows(a) || identifiesRows(b);
  // Small numbers and repeated texts overlap by chance.
  const mayBeChance = a.isCode || !isUnique;
  if (mayBeChance && !sameName && !shareAWord(a, b)) return 0;
  return SIGN.sharedValues + (sameName ? SIGN.sameName : 0) + (isUnique ? SIGN.unique : 0);
}

function throughKeys(a: Relation, b: Relation): Keys | undefined {
  let strongest = 0;
  let join: Keys | undefined;
  for (const right of keyColumns(b)) {
    const inB = new Set(sampleOf(right));
    for (const left of keyColumns(a)) {
      const strength = keyStrength(left, right, inB);
      if (strength <= strongest) continue;
      strongest = strength;
      join = { left: keyOf(left), right: keyOf(right) };
    }
  }
  return join;
}

/** Two lists of records in one JSON value, neither directly in the other, that both have a key such as `order_id`. */
function areListsWithOneId(a: Relation, b: Relation): boolean {
  if (!a.parent || !b.parent || a.parent.relation === b || b.parent.relation === a) return false;
  if (a.fields.length <= 1 || b.fields.length <= 1) return false;
  return a.fields.some(({ name }) => NAMES_AN_ID.test(name) && b.fields.some((other) => other.name === name));
}

function keysOf(a: Relation, b: Relation): Keys | undefined {
  if (a.rows.length === 0 || b.rows.length === 0) return undefined;
  if (a.item !== b.item) return throughKeys(a, b);
  return (areListsWithOneId(a, b) ? throughKeys(a, b) : undefined) ?? throughNesting(a, b);
}

/** Takes rows of one relation to the rows of another that belong with them, in order. */
export type Join = (rows: readonly number[]) => readonly number[];

function joinOf(from: Relation, to: Relation): Join | undefined {
  const keys = keysOf(from, to);
  if (!keys) return undefined;
  const byKey = groupBy(to.allRows, keys.right);
  byKey.delete(Number.NaN);
  return (rows) => [...new Set(rows.map(keys.left))].flatMap((key) => byKey.get(key) ?? []).sort((a, b) => a - b);
}

/** Finds, once for each pair, how two relations' rows are matched. */
export class Joins {
  private readonly found = new Map<Relation, Map<Relation, Join | undefined>>();

  between(from: Relation, to: Relation): Join | undefined {
    const known = this.found.get(from) ?? new Map<Relation, Join | undefined>();
    if (!known.has(to)) this.found.set(from, known.set(to, joinOf(from, to)));
    return known.get(to);
  }
}
