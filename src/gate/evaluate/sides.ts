/** Of a row's two ends, the one that something comes from is not the one that it goes to. */

import type { Reading } from "../claims/reading.js";
import type { HeadingTerm } from "../evidence/heading.js";
import type { Field } from "../evidence/relation.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";

type Side = "giving" | "taking";

const ENDING = /(?:(?<=(.))\1)?(?:[eo]r|e[ed]|e?s|ing)$/;
const DOER = /..[eo]r$/;
const DONE_TO = /..e[ed]$/;

function sideOfColumn({ heading: { all, terms }, relation }: Field, isDeal = false): Side | undefined {
  if (all.has("letting") || all.has("hiring")) return isDeal ? (all.has("letting") ? "giving" : "taking") : undefined;
  if (all.has("giving") !== all.has("taking")) return all.has("giving") ? "giving" : "taking";
  // `payer` and `payee`, or `blocker` and `blocked`.
  const { key = "" } = terms[0] ?? {};
  const isPaired = (ending: RegExp): boolean =>
    relation.fields.some(
      ({
        heading: {
          terms: [other],
        },
      }) => other && ending.test(other.key) && other.key.slice(0, -2) === key.slice(0, -2),
    );
  if (DOER.test(key) && isPaired(DONE_TO)) return "giving";
  return DONE_TO.test(key) && isPaired(DOER) ? "taking" : undefined;
}

/** By its preposition, or by its place round a verb that gives, or that the column is named after. */
function sideOfWord(token: Token, field: Field, reading: Reading): Side | undefined {
  const { predicate, subject, isPassive } = reading.clauseOf(token);
  const lead = token.lead?.key;
  if (lead === "from" || lead === "to" || lead === "into" || lead === "against")
    return lead === "from" ? "giving" : "taking";
  // In "A is 20% of B", the share leads to B.
  if (lead === "of" && reading.tokens[(token.lead?.at ?? 0) - 1]?.quantity?.unit === "%") return "taking";
  const root = field.heading.terms[0]?.key.slice(0, -2) ?? "";
  const isNamedAfter = root.length > 2 && predicate?.term.startsWith(root);
  const isLabel = predicate && reading.labels[predicate.at]?.some(({ affinity }) => affinity === AFFINITY.same);
  if (
    !predicate?.verb ||
    (token.isValue && token.kind !== "id") ||
    !(isNamedAfter || (predicate.is("handing") && !isLabel))
  )
    return undefined;
  if (lead === "by") return isPassive ? "giving" : undefined;
  if (subject.includes(token)) return isPassive ? "taking" : "giving";
  return !lead && token.at === predicate.at + 1 && !isPassive ? "taking" : undefined;
}

/** Whether a name does its clause's verb, or has it done to it. */
function doesVerb(token: Token, reading: Reading): boolean | undefined {
  const { predicate: verb, subject, isPassive } = reading.clauseOf(token);
  if (!verb?.verb || !verb.isContent) return undefined;
  if (subject.includes(token)) return !isPassive;
  if (token.phrase !== verb.phrase || token.at <= verb.at) return undefined;
  return isPassive ? token.lead?.key === "by" || undefined : false;
}

/** Whether a column holds the one who does a verb, where it is named after the verb: `approved_by`, `payer`, `payee`. */
function holdsDoer(field: Field, verb: Token, { labels }: Reading): boolean | undefined {
  const { terms } = field.heading;
  const isRoot = ({ key }: HeadingTerm): boolean =>
    key.length > 4 && key.replace(ENDING, "") === verb.key.replace(ENDING, "");
  const name = terms.find(
    (term) =>
      isRoot(term) || labels[verb.at]?.some(({ owner, affinity }) => owner.term === term && affinity >= AFFINITY.kin),
  );
  if (!name || field.kind !== "text") return undefined;
  if (terms.at(-1)?.key === "by" || (DOER.test(name.key) && name.key !== verb.key)) return true;
  return DONE_TO.test(name.key) && terms.length === 1 ? false : undefined;
}

/** The column of the one who does the verb: that which is named after it, or the giving end, or else the first. */
function doersColumn(verb: Token, doer: Field, other: Field | undefined, reading: Reading): Field | undefined {
  const { fields } = doer.relation;
  const named = [doer, ...fields].find((field) => holdsDoer(field, verb, reading));
  if (named || !other) return named;
  const isNamed = (field: Field): boolean =>
    !!reading.labels[verb.at]?.some(({ owner, affinity }) => owner.field === field && affinity > AFFINITY.cue);
  if (holdsDoer(doer, verb, reading) === false) return other;
  if (isNamed(doer) || isNamed(other) || verb.is("mutual")) return undefined;
  const [giver, taker] = (["giving", "taking"] as const).map((side) =>
    [doer, other].find((field) => sideOfColumn(field) === side),
  );
  if (giver && taker) return verb.is("receiving") ? taker : giver;
  // With nothing else to go on, of two neighbouring columns the doer's comes first.
  const isPlain = ({ heading: { all, last } }: Field): boolean =>
    !all.has("letting") && !all.has("hiring") && !last.has("standing");
  const isNeighbour = other.index === doer.index - 1 && doer.shape(0) !== "word";
  return isNeighbour && !verb.is("receiving") && [doer, other].every(isPlain) ? other : undefined;
}

/** Of two names of one row, the one that does the verb must be under the doer's column. */
function checkDoer({ token, field, rows: [row = 0] }: BoundCell, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const { predicate: verb } = reading.clauseOf(token);
  const does = field.kind === "text" ? doesVerb(token, reading) : undefined;
  if (!verb || does === undefined) return;
  const isLike = (other: Field): boolean =>
    other.relation === field.relation &&
    other.kind === "text" &&
    other.shape(row) === field.shape(row) &&
    other.raw(row) !== field.raw(row);
  const other = cells.find(
    (cell) =>
      cell.token.clause === token.clause &&
      cell.token.capital === token.capital &&
      cell.token.lead?.key !== "from" &&
      isLike(cell.field) &&
      doesVerb(cell.token, reading) === false,
  );
  // "Ann sent it", where Ann is under `cc` and another is under `from`.
  const giver = field.relation.fields.find(
    (one) => isLike(one) && sideOfColumn(one) === "giving" && !cells.some((cell) => cell.field === one),
  );
  const isGiven = sideOfWord(token, field, reading) === "giving" && token.capital && !sideOfColumn(field);
  const doers = doersColumn(verb, field, does ? other?.field : undefined, reading) ?? (isGiven ? giver : undefined);
  const isDoneTo = !token.lead || reading.clauseOf(token).subject.includes(token);
  if (doers && (does ? isLike(doers) : doers === field && isDoneTo))
    ledger.doubt("swapped-roles", token, () => `The row's ${doers.name} is ${doers.raw(row)}.`);
}

/** What is under `duplicate_of` or `forwards_to` comes after those words, and not before them. */
function checkFarEnd({ token, field }: BoundCell, ledger: Ledger): void {
  const { tokens, labels } = ledger.reading;
  const [name, link] = field.heading.terms.slice(-2);
  if (link?.word?.role !== "preposition" || !name?.bits || field.kind === "date" || token.quantity?.unit) return;
  const said = tokens.find(
    ({ at }) => tokens[at + 1]?.key === link.key && labels[at]?.some(({ owner }) => owner.term === name),
  );
  const isOther = (cell: BoundCell): boolean => cell.field !== field && cell.token.lead?.at === (said?.at ?? 0) + 1;
  if (said && token.at < said.at && ledger.cells.some(isOther))
    ledger.doubt("swapped-roles", token, () => `${token.text} is the row's ${field.name}.`);
}

const isEarlier = ({ heading: { own } }: Field): boolean => own.has("earlier") || own.has("bygone");

/** A figure moves from the earlier column to the present one, and never back. */
function checkMove({ token, field }: BoundCell, ledger: Ledger): void {
  if (token.lead?.key !== "to" || !token.isValue || !isEarlier(field)) return;
  const isStart = (other: BoundCell): boolean =>
    other.token.lead?.key === "from" &&
    other.token.clause === token.clause &&
    other.field.relation === field.relation &&
    other.field.kind === field.kind &&
    !isEarlier(other.field);
  if (ledger.cells.some(isStart))
    ledger.doubt("swapped-roles", token, () => `${token.text} is the row's ${field.name}.`);
}

export function checkSides(cell: BoundCell, ledger: Ledger): void {
  checkMove(cell, ledger);
  checkFarEnd(cell, ledger);
  checkDoer(cell, ledger);
  const { token, field } = cell;
  const [row = 0] = cell.rows;
  const isDeal = !!token.lead?.is("direction") && !!ledger.reading.clauseOf(token).predicate?.is("dealing");
  const side = token.lead || token.capital || field.kind === "text" ? sideOfColumn(field, isDeal) : undefined;
  if (!side) return;
  const said = sideOfWord(token, field, ledger.reading);
  if (!said || said === side) return;
  const isOtherEnd = (other: Field): boolean =>
    other.kind === field.kind && other.raw(row) != null && sideOfColumn(other, isDeal) === said;
  const others = field.relation.fields.filter(isOtherEnd);
  // A journey's second leg starts where its first ends.
  const isAlsoThere =
    token.lead !== undefined &&
    others.some((other) => other.relation.rows.some((_, at) => other.raw(at) === field.raw(row)));
  // A date that something runs until is not one that it runs from, unless it is said to move.
  const isOpenEnded =
    field.kind === "date" &&
    said === "giving" &&
    !ledger.reading.clauseOf(token).tokens.some(({ key }) => key === "to");
  const isPlace =
    (field.kind === "text" || isOpenEnded) &&
    token.lead?.is("direction") &&
    field.heading.own.has(side) &&
    (field.heading.own.has(side === "giving" ? "opening" : "closing") ||
      (field.heading.terms.at(-1)?.key === "by" &&
        token.lead.at === (ledger.reading.clauseOf(token).predicate?.at ?? 0) + 1)) &&
    !field.heading.all.has("party");
  const isStated = ledger.cells.some((one) => others.includes(one.field) && one.token.clause === token.clause);
  if ((others.length > 0 || isPlace) && (isStated || ((field.kind === "text" || isOpenEnded) && !isAlsoThere)))
    ledger.doubt("swapped-roles", token, () => `${field.raw(row)} is the row's ${field.name}.`);
}
