/** Prints one table in each form that a tool gives. */
import { stringify } from "yaml";
import type { Evidence } from "../../../src/gate/index.js";

export interface Plain {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

const gridOf = ({ columns, rows }: Plain): string[][] => [columns, ...rows].map((row) => row.map(String));
const recordsOf = ({ columns, rows }: Plain) =>
  rows.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])));
const widthsOf = (grid: string[][]): number[] => grid[0].map((_, at) => Math.max(...grid.map((row) => row[at].length)));
const python = (value: string | number): string =>
  typeof value === "number" ? String(value) : value.includes("'") ? `"${value}"` : `'${value}'`;
const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("'", "&#39;");

/** Numbers to the right and words to the left. */
function padded(table: Plain): string[][] {
  const grid = gridOf(table);
  const widths = widthsOf(grid);
  const isNumeric = (at: number): boolean => typeof table.rows[0][at] === "number";
  return grid.map((row) =>
    row.map((cell, at) => (isNumeric(at) ? cell.padStart(widths[at]) : cell.padEnd(widths[at]))),
  );
}

function ruled(
  table: Plain,
  print: (header: string, strokes: string[], rows: string[]) => string[],
  bar = " | ",
): string {
  const grid = padded(table);
  const [header, ...rows] = grid.map((row) => row.join(bar));
  return print(
    header,
    grid[0].map(({ length }) => "-".repeat(length)),
    rows,
  ).join("\n");
}

/** pandas keeps a space before each value and each numeric column's name, and one more between columns. */
function frame({ columns, rows }: Plain): string {
  const header = columns.map((name, at) => (typeof rows[0][at] === "number" ? ` ${name}` : name));
  const grid = [["", ...header], ...rows.map((row, at) => [String(at), ...row.map((cell) => ` ${cell}`)])];
  const widths = widthsOf(grid);
  return grid
    .map((row) => row.map((cell, at) => (at ? cell.padStart(widths[at]) : cell.padEnd(widths[0]))).join(" "))
    .join("\n");
}

const lines = (table: Plain, print: (row: string[]) => string): string => gridOf(table).map(print).join("\n");
const fields = (table: Plain, print: (name: string, value: string | number) => string): string[][] =>
  table.rows.map((row) => table.columns.map((name, at) => print(name, row[at])));

export const TEXT_FORMS: Record<string, (table: Plain) => string> = {
  Markdown: (table) =>
    ruled(table, (header, strokes, rows) =>
      [header, strokes.map((s) => `:${s}`).join("|"), ...rows].map((line) => `| ${line} |`),
    ),
  "Markdown with no frame": (table) => ruled(table, (header, strokes, rows) => [header, strokes.join(" | "), ...rows]),
  pipes: (table) => lines(table, (row) => row.join(" | ")),
  psql: (table) =>
    ruled(table, (header, strokes, rows) => [
      ` ${header} `,
      `-${strokes.join("-+-")}-`,
      ...rows.map((row) => ` ${row}`),
      `(${rows.length} rows)`,
    ]),
  "psql, expanded": (table) =>
    fields(table, (name, value) => `${name.padEnd(14)} | ${value}`)
      .map((record, at) => [`-[ RECORD ${at + 1} ]---+-----`, ...record].join("\n"))
      .join("\n"),
  mysql: (table) =>
    ruled(table, (header, strokes, rows) => {
      const rule = `+-${strokes.join("-+-")}-+`;
      return [
        rule,
        `| ${header} |`,
        rule,
        ...rows.map((row) => `| ${row} |`),
        rule,
        `${rows.length} rows in set (0.00 sec)`,
      ];
    }),
  pandas: frame,
  "aligned columns": (table) => ruled(table, (header, _, rows) => [header, ...rows], "  "),
  sqlite3: (table) => ruled(table, (header, strokes, rows) => [header, strokes.join("  "), ...rows], "  "),
  tabs: (table) => lines(table, (row) => row.join("\t")),
  CSV: (table) => lines(table, (row) => row.map((cell) => (cell.includes(",") ? `"${cell}"` : cell)).join(",")),
  HTML: (table) => {
    const cells = (row: string[], tag: string): string =>
      row.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join("");
    return `<table>${gridOf(table)
      .map((row, at) => `<tr>${cells(row, at ? "td" : "th")}</tr>`)
      .join("\n")}</table>`;
  },
  YAML: (table) => stringify(recordsOf(table)).trimEnd(),
  "key: value records": (table) =>
    fields(table, (name, value) => `${name}: ${value}`)
      .map((record) => record.join("\n"))
      .join("\n\n"),
  "a record to a line": (table) =>
    fields(table, (name, value) => `${name}: ${value}`)
      .map((record) => record.join(" | "))
      .join("\n"),
  JSON: (table) => JSON.stringify(recordsOf(table), null, 2),
  "JSON Lines": (table) =>
    recordsOf(table)
      .map((record) => JSON.stringify(record))
      .join("\n"),
  "JSON rows": (table) => JSON.stringify(table),
  "Python dicts": (table) =>
    `[${fields(table, (name, value) => `'${name}': ${python(value)}`)
      .map((record) => `{${record.join(", ")}}`)
      .join(", ")}]`,
  "Python dataclasses": (table) =>
    `[${fields(table, (name, value) => `${name}=${python(value)}`)
      .map((record) => `Row(${record.join(", ")})`)
      .join(", ")}]`,
  "Python tuples under their names": ({ columns, rows }) =>
    `[${[columns, ...rows].map((row) => `(${row.map(python).join(", ")})`).join(", ")}]`,
};

export const JSON_FORMS: Record<string, (table: Plain) => unknown> = {
  "columns and rows": (table) => table,
  "a schema and data": ({ columns, rows }) => ({ schema: { fields: columns.map((name) => ({ name })) }, data: rows }),
  "a header row": ({ columns, rows }) => ({ values: [columns, ...rows] }),
  "an array for each column": ({ columns, rows }) =>
    Object.fromEntries(columns.map((name, at) => [name, rows.map((row) => row[at])])),
  "JSON in a string": (table) => JSON.stringify(recordsOf(table)),
  "Markdown in a field": (table) => ({ result: TEXT_FORMS.Markdown(table) }),
  "an MCP text part": (table) => ({ content: [{ type: "text", text: JSON.stringify(table) }] }),
};

export const FORMS: [string, (table: Plain) => Evidence][] = [
  ...Object.entries(TEXT_FORMS).map(([name, print]): (typeof FORMS)[number] => [
    name,
    (table) => ({ kind: "text", id: "result", text: print(table) }),
  ]),
  ...Object.entries(JSON_FORMS).map(([name, print]): (typeof FORMS)[number] => [
    name,
    (table) => ({ kind: "json", id: "result", value: print(table) }),
  ]),
];
