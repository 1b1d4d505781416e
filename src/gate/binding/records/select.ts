import type { Relation } from "../../evidence/relation.js";
import { groupBy } from "../../lists.js";
import type { Mention, Option } from "./mention.js";
import type { Records } from "./records.js";

/** The rows of which all of a frame's mentions are true, and the column that each mention was read from. */
export interface Selection {
  /** A superlative narrows these further. */
  readonly rows: Map<Relation, readonly number[]>;
  readonly chosen: ReadonlyMap<Mention, Option>;
}

/** Past this many tries a frame counts as unbound. */
const MOST_TRIES = 400;

function narrow(rows: readonly number[] | undefined, option: Option): readonly number[] {
  if (!rows)
    return option.rows === option.relation.allRows && !option.field
      ? option.rows
      : (option.rows ?? option.relation.allRows).filter(option.test);
  return rows.filter(option.test);
}

/** Keeps only rows that have a partner in each other relation. False when some relation is left with none. */
function keepJoined(rows: Map<Relation, readonly number[]>, records: Records): boolean {
  const relations = [...rows.keys()];
  for (let pass = 0; pass < (relations.length > 2 ? 2 : 1); pass++) {
    for (const [at, a] of relations.entries()) {
      for (const b of relations.slice(at + 1)) {
        const join = records.joins.between(a, b);
        if (!join) continue;
        const [left = [], right = []] = [rows.get(a), rows.get(b)];
        const [leftKeys, rightKeys] = [new Set(left.map(join.left)), new Set(right.map(join.right))];
        rightKeys.delete(Number.NaN);
        leftKeys.delete(Number.NaN);
        rows.set(
          a,
          left.filter((row) => rightKeys.has(join.left(row))),
        );
        rows.set(
          b,
          right.filter((row) => leftKeys.has(join.right(row))),
        );
        if (rows.get(a)?.length === 0) return false;
      }
    }
  }
  return true;
}

/** Its one row is about somebody, so its values are not free for another table's subject to take. */
function hasOwnSubject(relation: Relation): boolean {
  const root = relation.parent?.relation ?? relation;
  const first = root.fields.find((field) => field.kind === "text" && field.path.length === 1);
  return (
    root.rows.length === 1 &&
    first?.read(0).tokens.every((token) => token.capital || !token.word) === true &&
    first.read(0).tokens.length > 1
  );
}

/** Two lists in one JSON object, one of them of records, with no key to match them by. */
function areSiblingLists(a: Relation, b: Relation, records: Records): boolean {
  return (
    a.parent !== undefined &&
    a.parent.relation === b.parent?.relation &&
    a.fields.length + b.fields.length > 2 &&
    records.joins.between(a, b)?.isKeyed !== true
  );
}

/** Tables with no key in common may share a frame only if neither lends the other its subject. */
function keepsSubjectsApart(chosen: ReadonlyMap<Mention, Option>, records: Records): boolean {
  const groups = [...groupBy(chosen.keys(), (mention) => (chosen.get(mention) as Option).relation)];
  return groups.every(([relation, mentions]) => {
    const others = groups.filter(([other]) => other !== relation);
    const isInSameBreath = (theirs: readonly Mention[]): boolean =>
      theirs.some(
        (name) =>
          name.first >= 0 &&
          mentions.some((mention) => mention.token.phrase === name.token.phrase && mention.sentence === name.sentence),
      );
    if (others.some(([other, theirs]) => areSiblingLists(relation, other, records) && isInSameBreath(theirs)))
      return false;
    if (
      mentions.some((mention) => mention.kind === "text" || mention.kind === "given") ||
      others.some(([other]) => records.joins.between(relation, other))
    )
      return true;
    return others.every(([other, theirs]) => {
      const isLent = theirs.some(
        (name) => name.names && mentions.some((mention) => mention.token.clause === name.token.clause),
      );
      return !isLent || (other.rows.length === 1 && !hasOwnSubject(relation));
    });
  });
}

/** Never backtracks to another record to save a value: every mention must hold, or there is no selection. */
export function select(mentions: readonly Mention[], records: Records): Selection | undefined {
  const size = (mention: Mention): number => mention.options[0]?.rows?.length ?? Number.MAX_SAFE_INTEGER;
  const ordered = mentions.length > 1 ? [...mentions].sort((a, b) => size(a) - size(b)) : mentions;
  const rows = new Map<Relation, readonly number[]>();
  const chosen = new Map<Mention, Option>();
  let tries = -mentions.length;
  const search = (at: number): Selection | undefined => {
    const mention = ordered[at];
    if (!mention) {
      if (rows.size <= 1) return { rows, chosen };
      const joined = new Map(rows);
      return keepJoined(joined, records) && keepsSubjectsApart(chosen, records) ? { rows: joined, chosen } : undefined;
    }
    const options =
      mention.options.length > 1 && mention.kind !== "value"
        ? [...mention.options].sort((a, b) => Number(rows.has(b.relation)) - Number(rows.has(a.relation)))
        : mention.options;
    // What can be read in a record already named must be, or a row could borrow its parent's status.
    const isInNamed = ({ relation, field }: Option): boolean =>
      rows.has(relation) &&
      relation.rows.length > 1 &&
      options.some(
        (other) =>
          other.relation !== relation &&
          (other.field?.path.at(-1) === field?.path.at(-1) || other.relation === relation.parent?.relation),
      );
    for (const option of mention.kind === "text" && options.some(isInNamed)
      ? options.filter(({ relation }) => rows.has(relation))
      : options) {
      if (tries++ > MOST_TRIES) return undefined;
      const before = rows.get(option.relation);
      const after = narrow(before, option);
      if (after.length === 0) continue;
      rows.set(option.relation, after);
      chosen.set(mention, option);
      const found = search(at + 1);
      if (found) return found;
      if (before) rows.set(option.relation, before);
      else rows.delete(option.relation);
    }
    return undefined;
  };
  return search(0);
}
