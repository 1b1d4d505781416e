import { fieldOf, rowName } from "../../../binding/records/claim.js";
import type { Field, Relation } from "../../../evidence/relation.js";
import { describeCell, isAlsoIn, LABELLED, type Placed, rowFor, scoreOf } from "../placed.js";
import { couldHold, isEquallyLikely } from "./plausibility.js";

/** Differences between two columns' scores. */
const TIE = 0.012;
const CLEAR_LEAD = 0.1;
/** The words around the 40 of "3 of 40" are about the 3, so they must favour a rival by this much. */
const LEAD_OVER_WHOLE = 1.2;
const PHRASE_REACH = 3;

/** The relations of the rows that the value's clause names. */
function subjectsOf({ claim, mention }: Placed): Relation[] {
  const relations: Relation[] = [];
  for (const other of claim.frame.own) {
    const field = other.names && other.token.clause === mention.token.clause && fieldOf(claim, other);
    if (field) relations.push(field.relation);
  }
  return relations;
}

function rivalsOf({ mention, field }: Placed, subjects: readonly Relation[]): Set<Field> {
  const rivals = new Set(field.relation.fields);
  for (const { fields } of subjects) for (const rival of fields) rivals.add(rival);
  for (const rival of mention.scores?.keys() ?? []) rivals.add(rival);
  rivals.delete(field);
  return rivals;
}

/** By how much the words favour the rival, or undefined if it is out of the running. */
function leadOf(
  placed: Placed,
  rival: Field,
  subjects: readonly Relation[],
  parallel: Field | undefined,
): number | undefined {
  const { field } = placed;
  const own = scoreOf(placed);
  const isLabelled = own >= LABELLED;
  // A value with no label is as likely to be in the table that its subject is from as in one joined to it.
  const isSubjects = !isLabelled && subjects.includes(rival.relation) && !subjects.includes(field.relation);
  const theirs = isSubjects ? Math.max(own, scoreOf(placed, rival)) : scoreOf(placed, rival);
  const byPattern = isLabelled ? 0 : LABELLED * (Number(rival === parallel) - Number(field === parallel));
  const lead = theirs - own + byPattern;
  const needed = isSubjects || rival.relation === field.relation ? -TIE : LABELLED;
  return lead < needed ? undefined : lead;
}

function holdsTheSame({ mention, field }: Placed, rival: Field, row: number): boolean {
  return (rival.relation === field.relation && rival.raw(row) === field.raw(row)) || isAlsoIn(mention, rival, row);
}

/** Another value of the draft that was bound to the rival column. */
function holderOf({ claim, mention, field, row }: Placed, rival: Field, nearby: readonly Placed[]): Placed | undefined {
  return nearby.find(
    (other) =>
      other.field === rival &&
      (other.claim === claim || other.row === row || rival.relation !== field.relation) &&
      other.mention.token.phrase - mention.token.phrase < PHRASE_REACH,
  );
}

/** Two values hold two columns between them. Whether the words would fit as well with the two exchanged. */
function mayBeExchanged(a: Placed, b: Placed): boolean {
  if (a.mention.isWhole || b.mention.isWhole) return false;
  const gain = scoreOf(a, b.field) + scoreOf(b, a.field) - scoreOf(a) - scoreOf(b);
  const isInColumnOrder =
    a.field.relation === b.field.relation && a.mention.first < b.mention.first === a.field.index < b.field.index;
  return isInColumnOrder ? gain > CLEAR_LEAD : gain >= -TIE;
}

function couldBeMeant(placed: Placed, rival: Field, lead: number, nearby: readonly Placed[]): boolean {
  if (rival.relation.rows.length === 0) return false;
  const row = rowFor(placed, rival);
  if (!couldHold(placed, rival, row) || holdsTheSame(placed, rival, row)) return false;
  const holder = holderOf(placed, rival, nearby);
  if (holder) return mayBeExchanged(placed, holder);
  return !placed.mention.isWhole || lead >= LEAD_OVER_WHOLE;
}

function reportMisplaced(placed: Placed, rival: Field): void {
  const { claim, mention, field, row } = placed;
  const rivalRow = rowFor(placed, rival);
  claim.parse.report("misattributed-value", mention, () => {
    const actual = `${rowName(field.relation, row)}'s ${field.name}`;
    return `${claim.parse.words(mention)} is ${actual}; its ${describeCell(rival, rivalRow)}.`;
  });
}

function reportAmbiguous({ claim: { parse }, mention, field }: Placed, rival: Field): void {
  parse.report(
    "ambiguous-value",
    mention,
    () => `Nothing says whether ${parse.words(mention)} is meant as ${field.name} or as ${rival.name}.`,
  );
}

/** Reports the first other column that the words around a value fit better than its own, or as well. */
export function checkRivals(placed: Placed, nearby: readonly Placed[], parallel: Field | undefined): void {
  const subjects = subjectsOf(placed);
  for (const rival of rivalsOf(placed, subjects)) {
    const lead = leadOf(placed, rival, subjects, parallel);
    if (lead === undefined || !couldBeMeant(placed, rival, lead, nearby)) continue;
    const isNamed = lead > LABELLED || (lead > CLEAR_LEAD && scoreOf(placed, rival) > LABELLED);
    if (!isNamed && !isEquallyLikely(placed, rival)) continue;
    if (lead > CLEAR_LEAD) reportMisplaced(placed, rival);
    else reportAmbiguous(placed, rival);
    return;
  }
}
