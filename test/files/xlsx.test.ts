import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { evidenceFromBytes } from "../../src/sources/files/index.js";
import { workbook } from "./workbook.js";

const read = (sheets, settings = {}, options = {}) =>
  evidenceFromBytes("book.xlsx", workbook(sheets, settings), options);
const one = async (cell, settings?, options?) =>
  (
    await read(
      {
        Sheet1: [
          ["Name", "Value"],
          ["Kelby", cell],
        ],
      },
      settings,
      options,
    )
  )[0].rows[0][1];

test.each([
  [0.30000000000000004, "0.3"],
  [1e21, "1000000000000000000000"],
  [1.234, "1.234"],
  [["9007199254740993"], "9007199254740993"],
  [[0.07, 9], "7%"],
  [[-0.038, "0.0%;(0.0%)"], "-3.8%"],
  [[7, '0"%"'], "7%"],
  [[3.14259, "0.00"], "3.14259"],
  [[1200.5, '"$"#,##0.00'], "$1200.5"],
  [[-830.1, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'], "-$830.1"],
  [[12, "#,##0.00\\ [$€-407]"], "12 €"],
  [[12, "[$CHF]\\ #,##0"], "CHF 12"],
  [[12, "[Blue]£0"], "£12"],
  [[5, '0 "days"'], "5 days"],
  [[5, 'General" m2"'], "5 m2"],
  [[5_000_000, '"$"0.0,,"M"'], "$5000000"],
  [[501, "00000"], "00501"],
  [[46095, 14], "2026-03-14"],
  [[46095.5, "[$-409]d\\-mmm\\-yy h:mm AM/PM;@"], "2026-03-14 12:00"],
  [[46082, "mmm-yy"], "2026-03"],
  [[46112, 17], "2026-03"],
  [[46112, "yyyy"], "2026"],
  [[40, "[<1]0%;$0"], "$40"],
  [[0.4, "[<1]0%;$0"], "40%"],
  [[-40, "0%;$0"], "-$40"],
  [[-40, "$#,##0;[Red](#,##0)"], "-$40"],
  [[0, '$#,##0;($#,##0);"-"'], "$0"],
  [[1, '"Yes";"Yes";"No"'], "Yes"],
  [[2500, '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0'], "2500"],
  [[1200.5, 7], "$1200.5"],
  [[-3, 44], "-$3"],
  [[1200, 41], "1200"],
  [[1500 / 86400, 45], "25:00"],
  [[330.4 / 86400, 47], "05:30.4"],
  [[4000 / 86400, "[mm]:ss"], "66:40"],
  [{ xml: 't="inlineStr"><is><r><rPr><strike/></rPr><t>30 </t></r><r><t>45</t></r></is>' }, "45"],
  [[0.604166666666667, 20], "14:30"],
  [[1.5, "[h]:mm"], "36:00"],
  [true, "true"],
  ["007", "007"],
  ["A & B_x000A_C", "A & B\nC"],
  [{ xml: 't="inlineStr"><is><r><t>Ke</t></r><r><t>lby</t></r></is>' }, "Kelby"],
  [{ xml: "><f>1+1</f><v>2</v>" }, "2"],
  [{ xml: 't="e"><v>#DIV/0!</v>' }, "#DIV/0!"],
])("the cell %j reads as %j", async (cell, expected) => {
  expect(await one(cell)).toBe(expected);
});

test("dates follow the workbook's date system", async () => {
  expect(await one([44633, 14], { from1904: true })).toBe("2026-03-14");
});

test("stored numbers are spelled for the locale, and never reinterpreted", async () => {
  expect(await one(1.234, {}, { locale: "de-DE" })).toBe("1,234");
  const [table] = await read({
    Sheet1: [
      ["Name", "Value"],
      ["A", 1.234],
      ["B", "12,5"],
    ],
  });
  expect(table.rows.map((row) => row[1])).toEqual(["1.234", "12.5"]);
});

test("each visible sheet is a table, and a merged label covers its rows", async () => {
  const rows = [
    ["Region", "Depot", "Late"],
    ["North", "Kelby", 2],
    [null, "Marsh", null],
  ];
  const evidence = await read(
    { Q1: rows, Draft: rows, Q2: rows, Blank: [] },
    { hidden: ["Draft"], merged: ["A2:A3", "C2:C3"] },
  );
  expect(evidence.map(({ id, title }) => [id, title])).toEqual([
    ["book_Q1", "Q1"],
    ["book_Q2", "Q2"],
  ]);
  expect(evidence[0].rows).toEqual([
    ["North", "Kelby", "2"],
    ["North", "Marsh", null],
  ]);
});

test("a formula with no result is refused, not read as an empty cell", async () => {
  await expect(one({ xml: "><f>1+1</f><v/>" })).rejects.toThrow('book.xlsx, sheet "Sheet1", B2: its formula');
});

test("a damaged workbook is refused", async () => {
  const whole = workbook({ Sheet1: [["Name"], ["Kelby"]] });
  for (const bytes of [whole.subarray(0, 200), zipSync({ "a.txt": new Uint8Array(1) })]) {
    await expect(evidenceFromBytes("book.xlsx", bytes)).rejects.toThrow("book.xlsx: it is damaged");
  }
});

test("a workbook that would unpack past the limit is refused before it is unpacked", async () => {
  const bytes = Buffer.from(workbook({ Sheet1: [["Name"]] }));
  bytes.writeUInt32LE(2 ** 31, bytes.indexOf("PK\x01\x02") + 24);
  await expect(evidenceFromBytes("book.xlsx", bytes)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
});

test("a sheet of notes is a passage, not a table with no rows", async () => {
  const sheets = { Notes: [["About"], ["All costs are in thousands."]], Costs: [["Depot"], ["Kelby"]] };
  expect(await evidenceFromBytes("a.xlsx", workbook(sheets))).toMatchObject([
    { kind: "text", id: "a_Notes", text: "About\n\nAll costs are in thousands." },
    { kind: "table", id: "a_Costs", rows: [["Kelby"]] },
  ]);
});

test("a formula's 0 is a value only if the workbook was calculated", async () => {
  const readSum = (uncalculated) =>
    evidenceFromBytes("a.xlsx", workbook({ a: [["Sum"], [{ xml: "><f>1+1</f><v>0</v>" }]] }, { uncalculated }));
  expect(await readSum(false)).toMatchObject([{ rows: [["0"]] }]);
  await expect(readSum(true)).rejects.toThrow("A2: its formula was never calculated");
});

test("a built-in currency format is the locale's currency", async () => {
  expect(await one([12, 5], {}, { locale: "en-GB" })).toBe("£12");
});

test.each([
  ["Revenue ($000)", "#,##0,", "1234.5"],
  ["Revenue (in thousands)", '$#,##0,"K"', "$1234.5"],
  ["Revenue ($m)", "0.0,,", "1.2345"],
  ["Revenue ($000)", "#,##0", "1234500"],
  ["Revenue", "#,##0,", "1234500"],
])("under %s, the format %s is scaled once", async (header, format, expected) => {
  const [table] = await read({
    Sheet1: [
      ["Depot", header],
      ["Kelby", [1_234_500, format]],
    ],
  });
  expect(table.rows).toEqual([["Kelby", expected]]);
});

const DEPOTS = [
  ["Depot", "Cost", "Vans"],
  ["Kelby", 5, 30],
  ["Tern", 6, 41],
  ["Osprey", 7, 20],
];

test("hidden rows and columns are left out", async () => {
  const before = '<cols><col min="2" max="2" hidden="1"/></cols>';
  expect(await read({ Sheet1: DEPOTS }, { hiddenRows: [3], before })).toEqual([
    {
      kind: "table",
      id: "book",
      columns: ["Depot", "Vans"],
      rows: [
        ["Kelby", "30"],
        ["Osprey", "20"],
      ],
    },
  ]);
});

test("the rows that a filter shows are not the whole table", async () => {
  const after = '<autoFilter ref="A1:C4"/>';
  expect((await read({ Sheet1: DEPOTS }, { hiddenRows: [3], after }))[0].truncated).toBe(true);
  expect((await read({ Sheet1: DEPOTS }, { after }))[0].truncated).toBeUndefined();
});

test("a struck cell is empty, and a struck name withdraws its row", async () => {
  const rows = [
    DEPOTS[0],
    ["Kelby", { struck: 5 }, 30],
    [{ struck: "Tern" }, 6, 41],
    [{ struck: "Lund" }, { struck: 1 }],
    DEPOTS[3],
  ];
  expect((await read({ Sheet1: rows }))[0].rows).toEqual([
    ["Kelby", null, "30"],
    ["Osprey", "7", "20"],
  ]);
});

test("tables side by side are kept apart, and a spacer column parts nothing", async () => {
  const beside = [["Product", "Price"], ["Lamp", 45], ["Desk", 210], []];
  const tables = await read({ Sheet1: DEPOTS.map((row, at) => [...row, null, ...beside[at]]) });
  expect(tables.map(({ id, columns, rows }) => [id, columns, rows.length])).toEqual([
    ["book", ["Depot", "Cost", "Vans"], 3],
    ["book_2", ["Product", "Price"], 2],
  ]);
  const spaced = await read({ Sheet1: DEPOTS.map(([name, cost, vans]) => [name, cost, null, vans]) });
  expect(spaced.map(({ columns }) => columns)).toEqual([DEPOTS[0]]);
});

test("a struck name withdraws nothing from the table beside it", async () => {
  const rows = [
    ["Depot", "Vans", null, "Product", "Price"],
    ["Kelby", 30, null, "Lamp", 45],
    [{ struck: "Tern" }, 41, null, "Desk", 210],
    ["Osprey", 20, null, "Chair", 60],
  ];
  expect((await read({ Sheet1: rows })).map((table) => table.rows.map(([name]) => name))).toEqual([
    ["Kelby", "Osprey"],
    ["Lamp", "Desk", "Chair"],
  ]);
});
