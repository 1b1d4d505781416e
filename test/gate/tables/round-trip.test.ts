import fc from "fast-check";
import { expect, test } from "vitest";
import { type Part, partsOf } from "../../../src/gate/tables/index.js";
import { FORMS, type Plain, TEXT_FORMS } from "./printers.js";

const RUNS = Number(process.env.RUNS ?? 60);
const NAMES = [
  "Kelby",
  "Tern Harbour",
  "Osprey Point",
  "All Saints School",
  "Total Wine",
  "O'Hare",
  "Oak",
  "Ash & Co",
  "Lund, North",
  "Zoë",
  "Bay 7",
];
const number = fc.oneof(
  fc.integer({ min: 0, max: 99 }),
  fc.integer({ min: -9999, max: 99_999 }),
  fc.integer({ min: -99_999, max: 999_999 }).map((cents) => cents / 100),
);
const CELLS = {
  vans: number,
  late_shipments: number,
  n: number,
  city: fc.constantFrom("Leeds", "York", "St Ives", "Ely"),
  status: fc.constantFrom("open", "on hold", "pending", "closed"),
  opened: fc.constantFrom("2024-03-01", "2025-12-31"),
};

const tables: fc.Arbitrary<Plain> = fc
  .tuple(fc.shuffledSubarray(NAMES, { minLength: 2 }), fc.shuffledSubarray(Object.keys(CELLS), { minLength: 1 }))
  .filter(([, keys]) => keys.some((key) => CELLS[key] === number))
  .chain(([names, keys]) =>
    fc.record({
      columns: fc.constant(["depot", ...keys]),
      rows: fc.tuple(...names.map((name) => fc.tuple(fc.constant(name), ...keys.map((key) => CELLS[key])))),
    }),
  );

const asText = ({ columns, rows }: Plain) => ({ columns, rows: rows.map((row) => row.map(String)) });

function plainOf({ item }: Part): Plain {
  if (item.kind === "table") return item as Plain;
  const records = (item as { value: Record<string, string>[] }).value;
  return { columns: Object.keys(records[0]), rows: records.map(Object.values) };
}

test.each(FORMS)("a table printed as %s comes back whole", (_name, print) => {
  fc.assert(
    fc.property(tables, (table) => {
      expect(partsOf(print(table)).map((part) => asText(plainOf(part)))).toEqual([asText(table)]);
    }),
    { numRuns: RUNS },
  );
});

const BEFORE = [
  "",
  "Depots in the north:\n",
  "We looked at 3 regions. It took a while.\n\n## Depots\n\n",
  "Here they are:\n\n```\n",
];

test.each(Object.entries(TEXT_FORMS))(
  "among prose, each figure of %s is found where it was printed",
  (_name, print) => {
    fc.assert(
      fc.property(tables, fc.constantFrom(...BEFORE), fc.constantFrom("\n", "\r\n"), (table, before, newline) => {
        const after = `${before.includes("```") ? "\n```" : ""}\n\nEach depot closes at 6 pm.`;
        const text = (before + print(table) + after).replaceAll("\n", newline);
        const [data, prose, ...others] = partsOf({ kind: "text", id: "result", text });
        expect(asText(plainOf(data))).toEqual(asText(table));
        expect(others).toEqual([]);
        const left = (prose.item as { text: string }).text;
        const words = (all: string) => all.replaceAll("```", "").split(/\s+/).filter(Boolean);
        expect([left.length, left.indexOf("Each"), words(left)]).toEqual([
          text.length,
          text.indexOf("Each"),
          words(before + after),
        ]);
        table.rows.forEach((cells, row) => {
          const at = cells.findIndex((cell) => typeof cell === "number");
          const column = table.columns[at];
          const { from, to } = data.locate?.({ source: "result", row, column, path: `/${row}/${column}` }) ?? {};
          expect(text.slice(from, to)).toBe(String(cells[at]));
        });
      }),
      { numRuns: RUNS },
    );
  },
);

test("any text is read without an error, and its prose keeps its offsets", () => {
  const bits = [
    "|",
    "\n",
    "\n",
    "  ",
    "\t",
    "-",
    "---",
    "+",
    ": ",
    ",",
    "a",
    "Ab",
    "12",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "'",
    '"',
    "=",
    "...",
    "<table>",
    "<tr>",
    "<td>",
    "</table>",
    "(2 rows)",
    "dtype: int64",
    " \\",
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...bits), maxLength: 40, size: "max" }), (text) => {
      for (const { item, locate } of partsOf({ kind: "text", id: "result", text })) {
        if (item.kind === "table") expect(item.rows.every(({ length }) => length === item.columns.length)).toBe(true);
        if (item.kind === "text" && !locate)
          expect([...item.text].every((mark, at) => mark === " " || mark === text[at])).toBe(true);
        expect(locate?.({ source: "result", row: 0, path: "/0" }).to ?? 0).toBeLessThanOrEqual(text.length);
      }
    }),
    { numRuns: RUNS * 50 },
  );
});
