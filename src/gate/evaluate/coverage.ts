/** A figure that was worked out, or fetched, for some rows is not said of more or of fewer. */

import { scopeArguments } from "../evidence/arguments.js";
import type { Field } from "../evidence/relation.js";
import type { Token } from "../values/token.js";
import type { BoundCell, Ledger } from "./ledger.js";

/** A calculation lists what it was worked out from under "of". */
const listsOperands = ({ name }: Field): boolean => name === "of";

/** What is said of some of them must be said of all, and a part's sum or a difference always says which they are. */
function checkOperandsSaid({ token, field }: BoundCell, ledger: Ledger): void {
  const operands = field.relation.fields.find(listsOperands);
  if (!operands) return;
  const words = operands.read(0).tokens.filter(({ isContent }) => isContent);
  const { tokens, context } = ledger.reading;
  const isSaid = (word: Token, among: readonly Token[] = tokens.concat(context.parent?.tokens ?? [])): boolean =>
    among.some(({ term }) => term === word.term);
  const names = words.filter((word) => !word.is("operator"));
  const mustSay =
    field.heading.own.has("part-sum") ||
    names.length < words.length ||
    names.some((word) => word.capital && isSaid(word, tokens));
  if (mustSay && !names.every((word) => isSaid(word)))
    ledger.doubt("dropped-condition", token, () => `${token.text} is for ${operands.raw(0)}.`);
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
    (other) => other.kind === "text" && filters.includes(other.raw(row) ?? "") && !ledger.session.usedCells.has(other),
  );
  if (filter) ledger.doubt("dropped-condition", word, () => `This is only for ${filter.name} ${filter.raw(row)}.`);
}

export function checkCoverage(cell: BoundCell, ledger: Ledger): void {
  if (!cell.token.quantity) return;
  checkOperandsSaid(cell, ledger);
  checkFilterKept(cell, ledger);
}
