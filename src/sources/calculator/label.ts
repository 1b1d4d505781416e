/** Says what a result is a figure of, so that the gate can tell a true sentence about it from a false one. */
import type { Cell, Column } from "../../gate/contract.js";
import { isComplete } from "../numbering.js";
import { columnsOf, isNumber, type Operand } from "./operands.js";
import type { Operation } from "./operations.js";

/** Past this many rows, a whole result is named by its query. */
const NAMED_ROWS = 3;
const NAMING = ["of", "start", "end"];

export const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];
const words = (name: string): string => name.replaceAll("_", " ");

/** Text that every operand's row has, such as the customer. A total gets it only if no such row was left out. */
function sharedCells(operands: readonly Operand[], isAggregate: boolean): [Column, Cell][] {
  const [{ table, row, subject }] = operands as [Operand];
  if (operands.some((operand) => operand.table !== table) || (isAggregate && !isComplete(table))) return [];
  const rows = distinct(operands.map((operand) => operand.row));
  return columnsOf(table).flatMap((column, at): [Column, Cell][] => {
    const cell = table.rows[row]?.[at];
    if (typeof cell !== "string" || isNumber(cell) || cell === subject || NAMING.includes(column.name)) return [];
    const isShared = rows.every((other) => table.rows[other]?.[at] === cell);
    const leavesOut = isAggregate && table.rows.filter((cells) => cells[at] === cell).length > rows.length;
    return isShared && !leavesOut ? [[column, cell]] : [];
  });
}

function unitOf([first, second]: readonly Operand[], { unit }: Operation): string | undefined {
  if (unit !== "") return unit ?? first?.unit;
  return first?.unit && second?.unit && first.unit !== second.unit ? `${first.unit}/${second.unit}` : undefined;
}

/** Beside its result, a row's own figure is a rival that keeps "the balance" from meaning the rounded balance. */
function ownCells(operands: readonly Operand[]): [Column, Cell][] {
  return operands.map(({ column, cell }) => [column, cell]);
}

/** The last column is the result's. */
export function describeResult(
  operands: readonly Operand[],
  operation: Operation,
  isRounded: boolean,
): { columns: (string | Column)[]; cells: Cell[]; args: Readonly<Record<string, unknown>> } {
  const { arity, roles, joiner, label, partLabel = label, synonyms } = operation;
  const [{ table }] = operands as [Operand];
  const inOneTable = operands.every((operand) => operand.table === table);
  const rowCount = distinct(operands.map((operand) => `${operand.table.id} ${operand.row}`)).length;
  const isWhole = arity === undefined && inOneTable && isComplete(table) && rowCount === table.rows.length;
  const isPart = arity === undefined && !isWhole;
  const shared = sharedCells(operands, arity === undefined);

  const names = operands.map((operand) => operand.subject ?? words(operand.table.id));
  const listed = (rowCount === 1 ? distinct(names) : names).join(` ${joiner} `);
  const scope = isWhole && rowCount > NAMED_ROWS ? words(table.title ?? table.id) : listed;
  const measure = distinct(operands.map(({ column }) => words(column.name))).join(` ${joiner} `);
  const labelled = `${isPart ? partLabel : label} ${measure}`.replace(/^total total /, "grand total ");
  const name = `${isRounded ? "rounded " : ""}${labelled}`.replaceAll(" ", "_");
  const unit = unitOf(operands, operation);
  const result = { name, ...(unit && { unit }), synonyms };
  const subject: [string, Cell][] =
    roles && rowCount > 1 ? roles.map((role, at) => [role, names[at] ?? null]) : [["of", scope]];
  const entries = [...subject, ...shared, ...(rowCount === 1 && !isWhole ? ownCells(operands) : [])];
  return {
    columns: [...entries.map(([column]) => column), result],
    cells: entries.map(([, cell]) => cell),
    // A query's arguments are the model's words, so they stay arguments and never become cells.
    args: inOneTable && !isPart ? (table.args ?? {}) : {},
  };
}
