/** Finds the columns that a statement names with no value: "is on hold", "has no late fee". */
import type { Field } from "../evidence/relation.js";
import { appendAll, best, flatMap } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { addElided, applyDenials, saysLack } from "./denials.js";
import { Mention, type Option } from "./mention.js";
import type { Reading } from "./reading.js";

/** What some neighbouring words say of a column's name. */
interface Naming {
  readonly field: Field;
  readonly tokens: Token[];
  bits: number;
  strength: number;
  opposite: Token | undefined;
}

const CUT_SHORT = /…|\.\.\./;

/** Whether a cell says yes, or has something: undefined for an empty one, which is neither. */
export function truthOf(field: Field, row: number): boolean | undefined {
  const { kind, truth, tokens } = field.read(row);
  if (
    kind === "null" ||
    (kind === "text" && tokens.every((token) => token.kind === "mark") && !CUT_SHORT.test(String(field.raw(row))))
  )
    return undefined;
  const only = tokens.length === 1 ? tokens[0] : undefined;
  return (
    truth && tokens[0]?.key !== "0" && only?.role !== "negator" && !only?.is("switched-off") && !only?.is("lacking")
  );
}

/** It is false, nil or empty, or its few words say that a thing is not so: "not allowed", "refused", "pending". */
export function saysNo(field: Field, row: number): boolean {
  const [first, , third] = field.read(row).tokens;
  const isShortNo =
    first && (saysLack(first) || (!third && (first.is("denying") || first.is("failed") || first.is("unfinished"))));
  return !truthOf(field, row) || (field.kind === "text" && !!isShortNo);
}

/** It only supposes, and so says nothing of how things stand. */
export const isSupposed = ({ link, opener }: Clause): boolean => link === "condition" && opener?.key !== "except";

function namingsIn(tokens: readonly Token[], { labels }: Reading): Naming[] {
  const namings = new Map<Field, Naming>();
  for (const token of tokens) {
    for (const { owner, affinity } of labels[token.at] ?? []) {
      const { field, term } = owner;
      const naming = namings.get(field) ?? { field, tokens: [], bits: 0, strength: 0, opposite: undefined };
      namings.set(field, naming);
      if (naming.tokens.at(-1) === token) continue;
      const isOpposite = affinity === AFFINITY.opposite;
      // A cue can bear out a denial, but is too weak to assert anything.
      const least =
        token.negator && (!token.verb || field.kind === "boolean")
          ? AFFINITY.cue
          : token.word?.list
            ? AFFINITY.kin
            : AFFINITY.synonym;
      naming.tokens.push(token);
      naming.strength += (isOpposite ? AFFINITY.synonym : affinity) * (term.part === "name" ? 2 : 1);
      if (isOpposite ? field.kind === "boolean" : affinity >= least) naming.bits |= term.bits;
      if (isOpposite) naming.opposite = token;
    }
  }
  return [...namings.values()];
}

const merit = ({ field, bits, strength, tokens }: Naming): number =>
  strength * 4 +
  (bits === field.heading.bits ? 2 : 0) +
  Number(field.kind === "boolean" || (field.kind === "empty" && !!tokens[0]?.negator));

/** A word beside a value is that value's label, and claims nothing itself. */
function labelsAValue({ at, phrase, negator, verb }: Token, { labels }: Reading, values: readonly Mention[]): boolean {
  const isBeside = ({ first, kind }: Mention): boolean =>
    first.phrase === phrase || (kind !== "name" && first.phrase === phrase + 1 && !negator);
  const isOf = ({ options, first }: Mention, field: Field): boolean =>
    options.some((option) => option.field === field) || (first.bound !== undefined && field.kind === "number");
  const hits = labels[at] ?? [];
  const isFlag =
    verb !== "finite" &&
    hits.some(
      ({ owner, affinity }) =>
        (affinity === AFFINITY.same || affinity === AFFINITY.opposite) && owner.field.kind === "boolean",
    );
  const labelled = hits.filter(({ affinity }) => affinity >= (isFlag ? AFFINITY.kin : AFFINITY.cue));
  return values.some((value) => isBeside(value) && labelled.some(({ owner }) => isOf(value, owner.field)));
}

/** A flag is claimed by its whole name or as the predicate, and not by a noun that only shares a word with it. */
function assertsFlag({ field, bits, tokens }: Naming, clause: Clause): boolean {
  const { predicate, subject, content } = clause;
  const isWhole = bits === field.heading.bits;
  // "Its status is blank" speaks of the record.
  const isOfRecord = content.some((token) => token.is("recording") && !token.verb && !tokens.includes(token));
  if (predicate && tokens.every((token) => subject.includes(token)))
    return isWhole && !isOfRecord && (!predicate.isContent || predicate.is("switch") || !!predicate.word?.list);
  if (isWhole || tokens.some(({ negator }) => negator)) return true;
  const hasObject = content.some(({ word, group }) => !word?.list && group === (predicate?.group ?? 0) + 1);
  return tokens.includes(predicate as Token) && !hasObject;
}

function stateAt(token: Token, words: readonly Token[], clause: Clause, reading: Reading): Mention | undefined {
  const near = words.filter(({ phrase }) => phrase === token.phrase);
  const isSpelled = ({ kind, heading: { terms } }: Field): boolean =>
    kind === "boolean" && terms.length > 1 && terms.every(({ key }) => clause.tokens.some((word) => word.key === key));
  // "Is flagged" names `flag`, though that word tells no column from another.
  const isParticiple = clause.isPassive && token === clause.predicate && !token.is("recording");
  // Even "date" names a column, where there is said to be none.
  const isTelling = ({ bits, field, tokens, opposite, strength }: Naming): boolean =>
    tokens.includes(token) &&
    field.relation.rows.length > 0 &&
    (bits !== 0 ||
      isSpelled(field) ||
      (isParticiple && field.heading.bits === 0 && strength >= AFFINITY.same) ||
      (token.negator !== undefined && !token.verb && !token.lead)) &&
    (!opposite ||
      (field.kind === "boolean" && bits === field.heading.bits && !opposite.lead && !opposite.is("fateful")));
  const namings = best(namingsIn(near, reading).filter(isTelling), merit);
  const [naming] = namings;
  // "Does not include the piano" speaks of one of the `exclusions`, and not of whether there are any.
  const isBarred = ({ field }: Naming | Option): boolean => field.heading.all.has("barring");
  if (!naming || (isBarred(naming) && reading.mentionsIn(clause.index).some(({ options }) => options.some(isBarred))))
    return undefined;
  const isFlag = namings.every(({ field }) => field.kind === "boolean");
  const rowsOf = (field: Field): number[] =>
    isFlag ? field.relation.allRows.filter((row) => truthOf(field, row)) : [];
  const state = new Mention(
    "state",
    naming.tokens,
    namings.map(({ field }) => ({ field, rows: rowsOf(field) })),
  );
  state.isLoose = !isFlag || !assertsFlag(naming, clause) || isSupposed(clause);
  state.denial = naming.opposite;
  return state;
}

const mayName = (token: Token, { labels }: Reading): boolean =>
  !!labels[token.at]?.length && !(token.verb && token.is("finding"));

function findStates(clause: Clause, reading: Reading, isFree: (token: Token) => boolean): void {
  const values = reading.mentionsIn(clause.index).filter(({ isLoose, kind }) => !isLoose || kind !== "name");
  const taken = flatMap(values, ({ tokens, isLoose }) => (isLoose ? [] : tokens));
  const isLeft = (token: Token): boolean => isFree(token) && !taken.includes(token);
  for (const token of clause.content) {
    if (!mayName(token, reading) || !isLeft(token) || labelsAValue(token, reading, values)) continue;
    const state = stateAt(token, clause.content.filter(isLeft), clause, reading);
    if (!state) continue;
    appendAll(taken, state.tokens);
    reading.mentions.push(state);
  }
}

export function addStates(reading: Reading, isFree: (token: Token) => boolean): void {
  for (const clause of reading.statement.clauses) {
    if (clause.content.some((token) => mayName(token, reading))) findStates(clause, reading, isFree);
    reading.mentions.sort((a, b) => a.first.at - b.first.at);
    applyDenials(clause, reading, isFree);
    addElided(clause, reading);
  }
}
