/** Of a row's two ends, the one that something comes from is not the one that it goes to. */

import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";

type Side = "giving" | "taking";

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

/** "Ann sent it", where Ann is under `cc` and another is under `from`. */
function checkBystander({ token, field, rows: [row = 0] }: BoundCell, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const isDoer = token.capital && field.kind === "text" && token.lead?.key !== "from";
  const verb = reading.clauseOf(token).predicate;
  const isOwnVerb = verb && reading.labels[verb.at]?.some(({ owner }) => owner.field === field);
  if (!isDoer || isOwnVerb || sideOfWord(token, field, reading) !== "giving") return;
  const giver = field.relation.fields.find(
    (other) =>
      other.kind === "text" &&
      sideOfColumn(other) === "giving" &&
      other.raw(row) !== field.raw(row) &&
      other.shape(row) === field.shape(row) &&
      !cells.some((cell) => cell.field === other),
  );
  if (giver) ledger.doubt("swapped-roles", token, () => `The row's ${giver.name} is ${giver.raw(row)}.`);
}

/** Under `interviewer` or `approved_by` is the one who does the verb, and nobody else. */
function checkDoer({ token, field }: BoundCell, ledger: Ledger): void {
  const { reading } = ledger;
  const { predicate: verb, subject, isPassive } = reading.clauseOf(token);
  const isDoers = ({ kind, heading: { terms }, relation }: Field): boolean =>
    kind === "text" &&
    relation === field.relation &&
    (terms.at(-1)?.key === "by" || DOER.test(terms.findLast(({ part }) => part === "name")?.key ?? ""));
  const hit =
    verb?.verb &&
    field.kind === "text" &&
    reading.labels[verb.at]?.find(
      ({ owner, affinity }) =>
        affinity >= AFFINITY.kin && isDoers(owner.field) && (owner.key !== verb.key || verb.word?.form === "past"),
    );
  if (!hit) return;
  const doers = hit.owner.field;
  const isSubject = subject.includes(token);
  const does = isPassive ? token.lead?.key === "by" : isSubject;
  const isDoneTo = isPassive ? isSubject : !token.lead && token.at === verb.at + 1;
  const isLike = field.shape(0) === doers.shape(0);
  if (field === doers ? isDoneTo : does && isLike)
    ledger.doubt("swapped-roles", token, () => `The row's ${doers.name} is the one who does this.`);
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

export function checkSides(cell: BoundCell, ledger: Ledger): void {
  checkFarEnd(cell, ledger);
  checkDoer(cell, ledger);
  const { token, field } = cell;
  const [row = 0] = cell.rows;
  const isDeal = !!token.lead?.is("direction") && !!ledger.reading.clauseOf(token).predicate?.is("dealing");
  const side = token.lead || token.capital || field.kind === "text" ? sideOfColumn(field, isDeal) : undefined;
  if (!side) return checkBystander(cell, ledger);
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
