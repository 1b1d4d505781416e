import Big from "big.js";
import type { Cell, TableEvidence } from "../../gate/contract.js";
import type { TemplateConfig } from "./config.js";
import type { Rows } from "./database.js";
import type { Statement } from "./statement.js";

/** Digits and punctuation take more tokens than prose does. */
const CHARACTERS_A_TOKEN = 3;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/;

function formatCell(cell: Cell, { type, decimals }: TemplateConfig["columns"][string] = {}): Cell {
  if (type === "boolean" && (cell === 0 || cell === 1)) return cell === 1;
  if (decimals === undefined || !NUMBER.test(String(cell))) return cell;
  return new Big(String(cell)).round(decimals, Big.roundHalfUp).plus(0).toFixed(decimals);
}

function withinBudget(rows: readonly Cell[][], maxTokens: number): Cell[][] {
  let left = maxTokens * CHARACTERS_A_TOKEN;
  const over = rows.findIndex((row) => {
    left -= JSON.stringify(row).length;
    return left < 0;
  });
  return rows.slice(0, over < 0 ? undefined : over);
}

function checkColumns(
  { columns, origins = columns }: Rows,
  { columns: described, citation = "" }: TemplateConfig,
): void {
  const twice = columns.find((name, at) => columns.indexOf(name) !== at);
  if (twice !== undefined) throw new Error(`two columns are named ${twice}; rename one with AS`);
  const named = [...Object.keys(described), ...Array.from(citation.matchAll(/\{(.+?)\}/g), ([, name = ""]) => name)];
  const missing = named.find((name) => !columns.includes(name) && !origins.includes(name));
  if (missing !== undefined)
    throw new Error(`it describes or cites a column ${missing}, but returns ${columns.join(", ")}`);
}

/** SQLite sorts numbers that it stores as text by their characters, which would put 9 above 10. */
function orderOf({ order }: Statement, { columns, rows }: Rows): string | undefined {
  const at = columns.findIndex((name) => name.toLowerCase() === order?.column);
  if (!order || at < 0) return undefined;
  const numbers = rows.map((row) => String(row[at])).filter((text) => NUMBER.test(text));
  const wrongWay = order.descending ? 1 : -1;
  if (numbers.some((text, row) => row > 0 && new Big(text).cmp(numbers[row - 1] ?? text) === wrongWay))
    return undefined;
  return `${columns[at]} ${order.descending ? "desc" : "asc"}`;
}

interface Run {
  readonly name: string;
  readonly template: TemplateConfig;
  readonly statement: Statement;
  readonly args: Readonly<Record<string, unknown>>;
}

export function toEvidence({ name, template, statement, args }: Run, result: Rows): TableEvidence {
  const { columns, origins = columns, total } = result;
  checkColumns(result, template);
  const settingsOf = (name = "") => (Object.hasOwn(template.columns, name) ? template.columns[name] : {});
  const described = columns.map((column, at) => ({ ...settingsOf(origins[at]), ...settingsOf(column) }));
  const cellsUnder = (name: string, row: readonly Cell[]): string =>
    row
      .filter((_, at) => columns[at] === name || origins[at] === name)
      .map(String)
      .join(" ");
  const formatted = result.rows.map((row) => row.map((cell, at) => formatCell(cell, described[at])));
  const rows = withinBudget(formatted, template.maxTokens);
  const { limit, cutsRows } = statement;
  // Where the SQL cut the rows off itself, nobody has counted the rest.
  const counted =
    !cutsRows && (limit === undefined || total < Number(limit.startsWith(":") ? args[limit.slice(1)] : limit));
  const { citation, title } = template;
  const orderBy = orderOf(statement, result);
  return {
    kind: "table",
    id: name,
    ...(title && { title }),
    template: name,
    version: template.version,
    columns: columns.map((column, at) => {
      const { type: _type, decimals: _decimals, ...configured } = described[at] ?? {};
      const unit = result.units?.[at];
      const meaning = { ...(unit && { unit }), ...configured };
      return Object.keys(meaning).length > 0 ? { name: column, ...meaning } : column;
    }),
    rows,
    ...(citation && {
      citations: rows.map((row) => citation.replace(/\{(.+?)\}/g, (_match, column) => cellsUnder(column, row))),
    }),
    args,
    ...(orderBy && { orderBy }),
    returnedRows: rows.length,
    ...(counted && { totalRows: total }),
    rowLimit: template.maxRows,
    truncated: !counted || total > rows.length,
  };
}
