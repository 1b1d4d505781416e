import type { Field, Relation } from "./relation.js";

/** Two rows belong together when their keys are equal. */
export interface Join {
  readonly left: (row: number) => unknown;
  readonly right: (row: number) => unknown;
  /** By a column that they share, and not merely by sitting in one object. */
  readonly isKeyed?: boolean;
}

const SAMPLE = 200;

/** Each relation that holds this one in a JSON value, with the way to the holding row. */
function ancestry(start: Relation): Map<Relation, (row: number) => number> {
  const steps = new Map<Relation, (row: number) => number>();
  let climb = (row: number): number => row;
  for (let relation: Relation | undefined = start; relation; relation = relation.parent?.relation) {
    steps.set(relation, climb);
    const [below, rows] = [climb, relation.parent?.rows];
    climb = (row) => rows?.[below(row)] ?? 0;
  }
  return steps;
}

function throughNesting(a: Relation, b: Relation): Join | undefined {
  const above = ancestry(b);
  for (const [relation, left] of ancestry(a)) {
    const right = above.get(relation);
    if (right) return { left, right };
  }
  return undefined;
}

const mayBeKey = (field: Field): boolean => field.kind === "text" || field.isCode;
const keyOf =
  (field: Field) =>
  (row: number): unknown =>
    field.raw(row) == null ? Number.NaN : String(field.raw(row)).toLowerCase();
const sampleOf = (field: Field): unknown[] => field.relation.allRows.slice(0, SAMPLE).map(keyOf(field));

/** How likely two columns are to be one key: they share values, a name, and one of them has no repeats. */
function keyStrength(a: Field, b: Field, inB: ReadonlySet<unknown>): number {
  const sameName = a.path.at(-1)?.toLowerCase() === b.path.at(-1)?.toLowerCase();
  const overlaps = sampleOf(a).some((value) => !Number.isNaN(value) && inB.has(value));
  const identifies = (field: Field): boolean => field.isUnique && (field.relation.rows.length > 1 || field.index === 0);
  const unique = identifies(a) || identifies(b);
  if (!overlaps) return sameName && (a.index === 0 || b.index === 0) ? 1 : 0;
  if (
    !sameName &&
    (a.isCode || !unique) &&
    !a.ownTerms.some((term) => term.weight === 1 && b.ownTerms.some((other) => other.word === term.word))
  )
    return 0;
  return 2 + (sameName ? 2 : 0) + (unique ? 3 : 0);
}

function throughKeys(a: Relation, b: Relation): Join | undefined {
  let best: { strength: number; join?: Join } = { strength: 0 };
  for (const right of b.fields.filter(mayBeKey).slice(0, 30)) {
    const inB = new Set(sampleOf(right));
    for (const left of a.fields.filter(mayBeKey).slice(0, 30)) {
      const strength = keyStrength(left, right, inB);
      if (strength > best.strength)
        best = { strength, join: { left: keyOf(left), right: keyOf(right), isKeyed: true } };
    }
  }
  return best.join;
}

/** Finds, once for each pair, how two relations' rows are matched. */
export class Joins {
  private readonly found = new Map<Relation, Map<Relation, Join | undefined>>();

  between(a: Relation, b: Relation): Join | undefined {
    const known = this.found.get(a) ?? new Map<Relation, Join | undefined>();
    this.found.set(a, known);
    if (!known.has(b)) {
      const areSiblings =
        a.parent !== undefined && b.parent !== undefined && a.parent.relation !== b && b.parent.relation !== a;
      const keyed =
        a.item !== b.item ||
        (areSiblings &&
          a.fields.length > 1 &&
          b.fields.length > 1 &&
          a.fields.some(
            (field) =>
              /id$/i.test(field.name) && b.fields.some((other) => other.name === field.name && other.name.length > 2),
          ));
      known.set(b, (keyed ? throughKeys(a, b) : undefined) ?? (a.item === b.item ? throughNesting(a, b) : undefined));
    }
    return known.get(b);
  }
}
