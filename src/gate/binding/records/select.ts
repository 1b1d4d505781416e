import type { Join, Joins } from "../../evidence/joins.js";
import type { Relation } from "../../evidence/relation.js";
import { groupBy } from "../../lists.js";
import type { Mention, Option } from "./mention.js";
import type { Records } from "./records.js";

type Rows = Map<Relation, readonly number[]>;

/** The rows of which all of a frame's mentions are true, and the column that each mention was read from. */
export interface Selection {
  /** A superlative narrows these further. */
  readonly rows: Rows;
  readonly chosen: ReadonlyMap<Mention, Option>;
}

/** A relation, and the mentions that were read from it. */
type Group = readonly [Relation, readonly Mention[]];

/** Past this many retries a frame counts as unbound. */
const MOST_RETRIES = 400;

function narrow(rows: readonly number[] | undefined, option: Option): readonly number[] {
  const { allRows } = option.relation;
  const isEveryRow = !option.field && option.rows === allRows;
  return !rows && isEveryRow ? allRows : (rows ?? option.rows ?? allRows).filter(option.test);
}

function keysOf(rows: readonly number[], keyOf: Join["left"]): Set<unknown> {
  const keys = new Set(rows.map(keyOf));
  // An empty key matches nothing, not even another.
  keys.delete(Number.NaN);
  return keys;
}

/** Keeps the rows of two relations that have a partner in the other. False when none has. */
function keepPartners(rows: Rows, a: Relation, b: Relation, join: Join): boolean {
  const [left = [], right = []] = [rows.get(a), rows.get(b)];
  const [leftKeys, rightKeys] = [keysOf(left, join.left), keysOf(right, join.right)];
  const keptLeft = left.filter((row) => rightKeys.has(join.left(row)));
  const keptRight = right.filter((row) => leftKeys.has(join.right(row)));
  rows.set(a, keptLeft).set(b, keptRight);
  return keptLeft.length > 0;
}

function keepJoined(rows: Rows, joins: Joins): boolean {
  const relations = [...rows.keys()];
  const narrowPairs = (): boolean =>
    relations.every((a, at) =>
      relations.slice(at + 1).every((b) => {
        const join = joins.between(a, b);
        return !join || keepPartners(rows, a, b, join);
      }),
    );
  // Among three, a later pair may drop rows that an earlier pair relied on.
  return narrowPairs() && (relations.length <= 2 || narrowPairs());
}

/** Its one row is about somebody, so its values are not free for another table's subject to take. */
function hasOwnSubject(relation: Relation): boolean {
  const { rows, fields } = relation.parent?.relation ?? relation;
  if (rows.length !== 1) return false;
  const name = fields.find(({ kind, path }) => kind === "text" && path.length === 1)?.read(0).tokens ?? [];
  return name.length > 1 && name.every((token) => token.capital || !token.word);
}

/** Two lists in one JSON object, one of them of records, with no key to match them by. */
function areSiblingLists(a: Relation, b: Relation, joins: Joins): boolean {
  if (!a.parent || a.parent.relation !== b.parent?.relation) return false;
  return a.fields.length + b.fields.length > 2 && !joins.between(a, b)?.isKeyed;
}

function shareAPhrase(mentions: readonly Mention[], others: readonly Mention[]): boolean {
  return others.some(
    ({ first, token, sentence }) =>
      first >= 0 && mentions.some((mention) => mention.token.phrase === token.phrase && mention.sentence === sentence),
  );
}

/** The other group names the subject of a clause whose values are read from this one, and has no right to them. */
function borrowsSubject([relation, mentions]: Group, [other, theirs]: Group): boolean {
  const isLent = theirs.some(({ names, token }) => names && mentions.some((own) => own.token.clause === token.clause));
  return isLent && (other.rows.length !== 1 || hasOwnSubject(relation));
}

function standsApart(group: Group, others: readonly Group[], joins: Joins): boolean {
  const [relation, mentions] = group;
  if (others.some(([other, theirs]) => areSiblingLists(relation, other, joins) && shareAPhrase(mentions, theirs)))
    return false;
  if (mentions.some(({ kind }) => kind === "text" || kind === "given")) return true;
  if (others.some(([other]) => joins.between(relation, other))) return true;
  return !others.some((other) => borrowsSubject(group, other));
}

/** Tables with no key in common may share a frame only if neither lends the other its subject. */
function keepsSubjectsApart(chosen: ReadonlyMap<Mention, Option>, joins: Joins): boolean {
  const groups = [...groupBy(chosen.keys(), (mention) => (chosen.get(mention) as Option).relation)];
  return groups.every((group, at) => standsApart(group, groups.toSpliced(at, 1), joins));
}

/** The text is also in the option's parent, or in a column of the same name elsewhere. */
function hasTwin({ relation, field }: Option, options: readonly Option[]): boolean {
  return options
    .filter((other) => other.relation !== relation)
    .some((other) => other.relation === relation.parent?.relation || other.field?.path.at(-1) === field?.path.at(-1));
}

/** A value's options are already in the order that its words give. Any other's start with the relations in use. */
function optionsToTry({ kind, options }: Mention, rows: Rows): readonly Option[] {
  if (options.length <= 1 || kind === "value") return options;
  const inUse = options.filter(({ relation }) => rows.has(relation));
  // What can be read in a record already named must be, or a row could borrow its parent's status.
  if (kind === "text" && inUse.some((option) => option.relation.rows.length > 1 && hasTwin(option, options)))
    return inUse;
  return [...inUse, ...options.filter(({ relation }) => !rows.has(relation))];
}

function joined({ rows, chosen }: Selection, joins: Joins): Selection | undefined {
  const partners = new Map(rows);
  return keepJoined(partners, joins) && keepsSubjectsApart(chosen, joins) ? { rows: partners, chosen } : undefined;
}

const rowCount = ({ options }: Mention): number => options[0]?.rows?.length ?? Number.MAX_SAFE_INTEGER;

/** Never backtracks to another record to save a value: every mention must hold, or there is no selection. */
export function select(mentions: readonly Mention[], { joins }: Records): Selection | undefined {
  const ordered = mentions.toSorted((a, b) => rowCount(a) - rowCount(b));
  const rows: Rows = new Map();
  const chosen = new Map<Mention, Option>();
  let retries = -mentions.length;
  const search = (at: number): Selection | undefined => {
    const mention = ordered[at];
    if (!mention) return rows.size > 1 ? joined({ rows, chosen }, joins) : { rows, chosen };
    for (const option of optionsToTry(mention, rows)) {
      if (retries++ > MOST_RETRIES) return undefined;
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
