/** A figure that was worked out, or fetched, for some rows is not said of more or of fewer. */

import { scopeArguments } from "../evidence/arguments.js";
import type { Field } from "../evidence/relation.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";

/** A calculation lists what it was worked out from under "of". */
const listsOperands = ({ name }: Field): boolean => name === "of";

function checkOperandsSaid({ token, field }: BoundCell, ledger: Ledger): void {
  const operands = field.relation.fields.find(listsOperands);
  if (!operands || !field.heading.own.has("part-sum")) return;
  const { tokens, context } = ledger.reading;
  const said = [...tokens, ...(context.parent?.tokens ?? [])];
  const unsaid = operands.read(0).tokens.find((word) => word.isContent && !said.some(({ term }) => term === word.term));
  if (unsaid) ledger.doubt("dropped-condition", token, () => `${token.text} is for ${operands.raw(0)}.`);
}

/** "For all products", of a result that was asked for one product. */
function checkFilterKept({ token, field, rows: [row = 0] }: BoundCell, ledger: Ledger): void {
  const { tokens } = ledger.reading;
  const widens = (word: Token): boolean =>
    word.is("widening") &&
    word.phrase === token.phrase &&
    word.lead !== undefined &&
    tokens[word.at + 1]?.word !== undefined;
  const word = tokens.find(widens);
  if (!word) return;
  const filters = scopeArguments(field.relation.item, false).map(([, value]) => value);
  const filter = field.relation.fields.find(
    (other) => other.kind === "text" && filters.includes(other.raw(row)) && !ledger.session.usedCells.has(other),
  );
  if (filter) ledger.doubt("dropped-condition", word, () => `This is only for ${filter.name} ${filter.raw(row)}.`);
}

export function checkCoverage(cell: BoundCell, ledger: Ledger): void {
  if (!cell.token.quantity) return;
  checkOperandsSaid(cell, ledger);
  checkFilterKept(cell, ledger);
}
