import Big from "big.js";
import type { Cell, Column, Evidence, TableEvidence } from "../../gate/contract.js";
import { GROUP_COLUMNS } from "../../gate/tables/groups.js";
import { invalidArguments } from "../arguments.js";
import { withoutCents } from "../money.js";
import { isComplete, numbered } from "../numbering.js";
import { figureOf, isNumber } from "./figure.js";
import { scaleOf } from "./scale.js";

const UNIT_COLUMN = /^(.*[_ ])?(currency|currency_code|ccy|unit|units|uom)$/i;

export interface Reference {
  readonly row?: number | null;
  readonly source?: string | null;
  readonly column: string;
}

export interface Operand {
  readonly cell: Cell;
  readonly value: Big;
  /** Its decimal places, as the cell spells it. */
  readonly places: number;
  readonly column: Column;
  /** The column's own, or the row's where the table has a column of currencies or units. */
  readonly unit: string | undefined;
  /** Such as "millions", from its column's heading or its table's title. */
  readonly scale: string | undefined;
  /** What names its row. */
  readonly subject: string | undefined;
  readonly table: TableEvidence;
  readonly row: number;
}

export const columnsOf = ({ columns }: TableEvidence): Column[] =>
  columns.map((column) => (typeof column === "string" ? { name: column } : column));

/** The first column that tells the rows apart, words before ids and dates. */
function namingColumn(table: TableEvidence, except: number): number | undefined {
  const telling = [...table.columns.keys()].filter((at) => {
    const cells = table.rows.map((row) => row[at]);
    return at !== except && !cells.includes(null) && new Set(cells).size === cells.length;
  });
  const first = (at: number): string => String(table.rows[0]?.[at]);
  const texts = telling.filter((at) => typeof table.rows[0]?.[at] === "string" && !isNumber(first(at)));
  const names = texts.filter((at) => !UNIT_COLUMN.test(columnsOf(table)[at]?.name ?? ""));
  const leading = names.filter((at) => at <= 1);
  return leading.find((at) => !/\d/.test(first(at))) ?? names[0] ?? telling.find((at) => at === 0);
}

/** How many of a document's table's first columns name the sections that its rows stand in. */
const groupsIn = (table: TableEvidence): number =>
  table.location ? GROUP_COLUMNS.filter((name, at) => columnsOf(table)[at]?.name === name).length : 0;

/** In a document, a row's label with its sections. Elsewhere, its cell in the first column that tells the rows apart. */
function namerOf(table: TableEvidence, except: number): (row: number) => string | undefined {
  const label = groupsIn(table);
  const naming =
    table.location && !table.args && label < except
      ? [...Array(label + 1).keys()]
      : [namingColumn(table, except) ?? []].flat();
  return (row) => naming.flatMap((at) => table.rows[row]?.[at] ?? []).join(", ") || undefined;
}

function operandsIn(table: TableEvidence, rows: readonly number[], name: string, decimalComma: boolean): Operand[] {
  const columns = columnsOf(table);
  // Where a table has no header, the labels' column has the same name as the figures'.
  const named = columns.findLastIndex((column) => column.name === name);
  // A model is shown a column in cents as money, under its name without that word.
  const at = named >= 0 ? named : columns.findLastIndex((column) => withoutCents(column.name) === name);
  const column = columns[at];
  if (!column) throw invalidArguments(`${table.id} has no such column.`);
  // Otherwise a number that the model typed as a query's argument could come back as a result.
  const echoes = (argument: unknown): boolean =>
    isNumber(argument as Cell) &&
    table.rows.every((row) => isNumber(row[at]) && new Big(`${row[at]}`).eq(`${argument}`));
  if (Object.values(table.args ?? {}).some(echoes)) throw invalidArguments(`${name} only repeats an argument.`);
  const subjectOf = namerOf(table, at);
  const scale = scaleOf(column, table);
  const units = columns.findIndex(
    (other) => UNIT_COLUMN.test(other.name) && !isNumber(table.rows[0]?.[columns.indexOf(other)]),
  );
  return rows.map((row) => {
    const cells = table.rows[row] ?? [];
    const figure = figureOf(cells[at], decimalComma);
    if (!figure) throw invalidArguments(`A row of ${table.id} has no number in ${name}.`);
    const value = new Big(figure.decimal);
    const spelled = /e/.test(figure.decimal) ? value.toFixed() : figure.decimal;
    return {
      cell: cells[at] as Cell,
      value,
      places: spelled.split(".")[1]?.length ?? 0,
      column,
      unit: figure.sign ?? column.unit ?? cells[units]?.toString(),
      scale: figure.sign === "%" ? undefined : scale,
      subject: subjectOf(row),
      table,
      row,
    };
  });
}

/** A reference is one cell, by its row's citation number, or a whole column of a complete result. */
export function resolveOperands(
  { row, source, column }: Reference,
  evidence: readonly Evidence[],
  decimalComma: boolean,
): Operand[] {
  for (const { item, first } of numbered(evidence)) {
    if (item.kind !== "table") continue;
    if (row != null && row >= first && row < first + item.rows.length && (source ?? item.id) === item.id) {
      return operandsIn(item, [row - first], column, decimalComma);
    }
    if (row != null || item.id !== source) continue;
    if (!isComplete(item)) throw invalidArguments(`${item.id} is incomplete, so its whole column is not known.`);
    // "By sex" and "By region" each count everyone.
    if (groupsIn(item) > 0) throw invalidArguments(`${item.id} has sections, which may overlap. Name each row.`);
    return operandsIn(item, [...item.rows.keys()], column, decimalComma);
  }
  throw invalidArguments("An operand must name a row number or a source id from this turn's results.");
}
