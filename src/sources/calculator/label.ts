/** Says what a result is a figure of, so that the gate can tell a true sentence about it from a false one. */
import type { Cell, Column } from "../../gate/contract.js";
import { isInCents, withoutCents } from "../money.js";
import { isComplete } from "../numbering.js";
import { figureOf } from "./figure.js";
import { columnsOf, type Operand } from "./operands.js";
import { OPERATIONS, type Operation } from "./operations.js";

/** Past this many rows, a whole result is named by its query. */
const NAMED_ROWS = 3;
const NAMING = ["of", "start", "end", "part", "whole", "period"];

export const distinct = <T>(values: readonly T[]): T[] => [...new Set(values)];
const words = (name: string): string => name.replaceAll("_", " ");

/** Text that every operand's row has, such as the customer. A total gets it only if no such row was left out. */
function sharedCells(operands: readonly Operand[], isAggregate: boolean): [Column, Cell][] {
  const [{ table, row, subject }] = operands as [Operand];
  if (operands.some((operand) => operand.table !== table) || (isAggregate && !isComplete(table))) return [];
  const rows = distinct(operands.map((operand) => operand.row));
  return columnsOf(table).flatMap((column, at): [Column, Cell][] => {
    const cell = table.rows[row]?.[at];
    const isLabel = typeof cell === "string" && !figureOf(cell, false) && !figureOf(cell, true);
    if (!isLabel || cell === subject || (table.location && subject?.includes(cell)) || NAMING.includes(column.name))
      return [];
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

/** A statement has its measures in rows and its years in columns. */
const isPeriod = ({ column }: Operand): boolean => /\b(?:(?:19|20)\d\d|FY ?\d{2,4}|[QH][1-4])\b/.test(column.name);

/** A scale in the name would make a percentage thousands. The result's title has it where it applies. */
const headingOf = ({ column }: Operand): string =>
  words(column.name).replace(/ ?\([^()]*(?:000|thousands|millions|billions)[^()]*\)/i, "");

const rowName = ({ subject, table }: Operand): string => subject ?? words(table.id);
const rowsIn = (operands: readonly Operand[]): number =>
  distinct(operands.map(({ table, row }) => `${table.id} ${row}`)).length;

function isWholeColumn(operands: readonly Operand[]): boolean {
  const [{ table }] = operands as [Operand];
  return (
    operands.every((operand) => operand.table === table) && isComplete(table) && rowsIn(operands) === table.rows.length
  );
}

interface Naming {
  readonly name: string;
  readonly entries: [string | Column, Cell][];
  /** It is about only some of a table's rows, so the query's arguments do not describe it. */
  readonly isPart: boolean;
}

/** "Net income" from "2024" to "2025". */
function acrossPeriods(operands: readonly Operand[], { name, roles, joiner, arity }: Operation): Naming {
  const periods = operands.map(headingOf);
  const entries: Naming["entries"] = roles
    ? roles.map((role, at) => [role, periods[at] ?? null])
    : [["period", periods.join(` ${joiner} `)]];
  const subject: Naming["entries"] = [["of", rowName(operands[0] as Operand)]];
  return { name: name([], arity === undefined).trim(), entries: [...subject, ...entries], isPart: true };
}

function ofShare([part, ...whole]: readonly Operand[], { name }: Operation): Naming {
  const [own, first] = [part as Operand, whole[0] as Operand];
  const isTotal = whole.length > 1 ? isWholeColumn(whole) : false;
  const isSameRow = rowsIn([own, ...whole]) === 1;
  const isByPeriod = isPeriod(own) && whole.every((other) => headingOf(other) === headingOf(own));
  const outOf = isSameRow ? whole.map(headingOf) : whole.map(rowName);
  const measures = distinct([own, first].map(headingOf)).filter(Boolean);
  const entries: Naming["entries"] = [["part", rowName(own)]];
  if (isByPeriod) entries.push(["period", headingOf(own)]);
  if (isTotal) return { name: name(isByPeriod ? [] : measures, false), entries, isPart: false };
  if (isSameRow)
    return {
      name: `${headingOf(own)} as a share of ${outOf.join(" and ")}`,
      entries: [["of", rowName(own)]],
      isPart: true,
    };
  if (isByPeriod) return { name: name([outOf.join(" and ")], true), entries, isPart: true };
  return { name: name(measures, true), entries: [...entries, ["whole", outOf.join(" and ")]], isPart: true };
}

function ofRows(operands: readonly Operand[], { arity, roles, joiner, name }: Operation): Naming {
  const [{ table }] = operands as [Operand];
  const rowCount = rowsIn(operands);
  const isWhole = arity === undefined && isWholeColumn(operands);
  const isPart = arity === undefined && !isWhole;
  const names = operands.map(rowName);
  const listed = (rowCount === 1 ? distinct(names) : names).join(` ${joiner} `);
  const scope = isWhole && rowCount > NAMED_ROWS ? words(table.title ?? table.id) : listed;
  const subject: [string, Cell][] =
    roles && rowCount > 1 ? roles.map((role, at) => [role, names[at] ?? null]) : [["of", scope]];
  const measures = distinct(operands.map(headingOf)).filter(Boolean);
  const period: [string, Cell][] =
    measures.length === 1 && table.location && operands.every(isPeriod) ? [["period", measures.pop() as string]] : [];
  const own = rowCount === 1 && !isWhole && period.length === 0 ? ownCells(operands) : [];
  return {
    name: name(measures, isPart).trim(),
    entries: [...subject, ...period, ...sharedCells(operands, arity === undefined), ...own],
    isPart,
  };
}

/** Cents divided by cents are no sum of money, and a name that said "cents" would be read as one. */
function withoutCancelledCents(name: string, operands: readonly Operand[], { unit }: Operation): string {
  if (unit === undefined || !operands.every(({ column }) => isInCents(column))) return name;
  const headings = distinct(operands.map(({ column }) => column.name));
  return headings.reduce((text, heading) => text.replaceAll(words(heading), () => words(withoutCents(heading))), name);
}

/** The last column is the result's. */
export function describeResult(
  operands: readonly Operand[],
  operation: Operation,
  { isRounded, sign }: { readonly isRounded: boolean; readonly sign: number },
): { columns: (string | Column)[]; cells: Cell[]; args: Readonly<Record<string, unknown>> } {
  const [{ table, subject }] = operands as [Operand];
  const isAcross =
    operands.length > 1 && rowsIn(operands) === 1 && !!table.location && !!subject && operands.every(isPeriod);
  const describe = operation === OPERATIONS.share ? ofShare : isAcross ? acrossPeriods : ofRows;
  const { name: described, entries, isPart } = describe(operands, operation);
  const name = withoutCancelledCents(described, operands, operation);
  const unit = unitOf(operands, operation);
  const synonyms = [...operation.synonyms, ...((sign !== 0 && operation.directions?.[sign > 0 ? 0 : 1]) || [])];
  return {
    columns: [
      ...entries.map(([column]) => column),
      { name: isRounded ? `rounded ${name}` : name, ...(unit && { unit }), synonyms },
    ],
    cells: entries.map(([, cell]) => cell),
    // A query's arguments are the model's words, so they stay arguments and never become cells.
    args: !isPart && operands.every((operand) => operand.table === table) ? (table.args ?? {}) : {},
  };
}
