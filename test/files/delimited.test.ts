import { expect, test } from "vitest";
import { evidenceFromBytes } from "../../src/sources/files/index.js";

const read = (text, options = {}, name = "depots.csv") => evidenceFromBytes(name, Buffer.from(text), options);
const CLEAN = 'Depot,Cost,Due\nKelby,1200.5,2026-03-14\n"Oak, Ltd",30,2026-04-02\n';
const TABLE = {
  columns: ["Depot", "Cost", "Due"],
  rows: [
    ["Kelby", "1200.5", "2026-03-14"],
    ["Oak, Ltd", "30", "2026-04-02"],
  ],
};

test.each([
  ["a clean file", CLEAN],
  ["a byte-order mark and Windows line ends", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["tabs", "Depot\tCost\tDue\nKelby\t1200.5\t2026-03-14\nOak, Ltd\t30\t2026-04-02"],
  ["semicolons, decimal commas and dotted dates", "Depot;Cost;Due\nKelby;1200,5;14.03.2026\nOak, Ltd;30;02.04.2026"],
  ["Excel's separator line", "sep=:\nDepot:Cost:Due\nKelby:1200.5:2026-03-14\nOak, Ltd:30:2026-04-02"],
  ["day-first dates", CLEAN.replace("2026-03-14", "14/03/2026").replace("2026-04-02", "02/04/2026")],
  ["month-first dates", CLEAN.replace("2026-03-14", "3/14/2026").replace("2026-04-02", "4/2/2026")],
  ["spaces after separators", 'Depot , Cost, Due\nKelby, 1200.5, 2026-03-14\n "Oak, Ltd", "30", 2026-04-02'],
  ["empty rows and columns", ',Depot,Cost,Due,\n,,,,\n,Kelby,1200.5,2026-03-14,\n  \n,"Oak, Ltd",30,2026-04-02,\n,,,,'],
  ["no-break spaces between thousands", CLEAN.replace("1200.5", "1\u00A0200.5")],
  ["full-width digits", CLEAN.replace("1200.5", "１２００．５")],
  ["a terminal's colours", CLEAN.replace("Kelby", "\x1b[32mKelby\x1b[0m")],
  ["a title", `Depots, by cost\n\n${CLEAN}`],
  ["export details", `Exported,2026-05-01\nBy,Finance\n${CLEAN}`],
  ["comments and a code fence", `\`\`\`csv\n# Source: ledger\n${CLEAN}\`\`\`\n`],
  ["a footnote", `${CLEAN}Figures are unaudited\n`],
  ["a repeated header", CLEAN.replace('"Oak', 'Depot,Cost,Due\n"Oak')],
  ["a row of dashes under the header", CLEAN.replace("Kelby", "---,---,---\nKelby")],
])("%s gives the same table", async (_name, text) => {
  expect(await read(text)).toMatchObject([{ kind: "table", id: "depots", ...TABLE }]);
});

test("cells keep the text that was saved", async () => {
  const [{ rows }] = await read('Id,A,B,C,D,E,F\n="007","$1,200.50",(3.8%),12 Mar 2026,Yes,9007199254740993,');
  expect(rows).toEqual([["007", "$1,200.50", "(3.8%)", "12 Mar 2026", "Yes", "9007199254740993", null]]);
});

test("a title and a footnote stay with the table, since they may hold its scale", async () => {
  expect((await read(`Costs\n${CLEAN}\nIn thousands,,`))[0].title).toBe("Costs; In thousands");
});

test("a total is not one more row", async () => {
  const [table, totals] = await read(`${CLEAN}Total,1230.5,\n`);
  expect(table.rows).toEqual(TABLE.rows);
  expect(totals).toMatchObject({ id: "depots_totals", rows: [["Total", "1230.5", null]] });
});

test.each([
  [
    "subtotals",
    "Area,Depot,Cost\nNorth,A,1\nNorth,B,2\nNorth Total,,3\nSouth,C,4\nSouth Total,,4\nGrand Total,,7",
    3,
    3,
  ],
  ["a named total", "Line,Q1\nSales,(10)\nFees,25.4\nTotal revenue,15.4\nRent,3", 3, 1],
  ["a total in German", "Name;Betrag\nA;1.200,50\nB;3,5\nSumme;1.204,00", 2, 1],
  ["a total and an average", "Name,Cost\nA,5\nB,6\nTotal,11\nAverage,5.5", 2, 2],
  ["a total with no label", "Name,Cost\nA,5\nB,6\n,11", 2, 1],
  ["a row with no name", "Name,Cost\nA,5\nB,6\n,12", 3, undefined],
  [
    "names whose figures add up by chance",
    "Name,Owed\nAcme,1000\nBolt,500\nAll Saints School,1500\nTotal Wine,3000",
    4,
    undefined,
  ],
  ["a name whose figure is the mean", "Name,Owed\nAcme,1003\nBolt,505\nTotal Wine,754\nZed,1", 4, undefined],
  [
    "a name with a city of its own",
    "Name,City,Owed\nAcme,Ely,1003\nBolt,York,505\nTotal Wine,Leeds,1508",
    3,
    undefined,
  ],
  ["a department's total", "Line,Spend\nAds,1003\nFairs,505\nTotal Marketing,1508", 2, 1],
  ["a total named for its column", "Region,Vans\nNorth,10\nSouth,20\nAll Regions,30", 2, 1],
  ["a total at the top", "Name,Cost\nTotal,11\nA,5\nB,6", 2, 1],
  ["totals over their rows", "Line,Q1\nTotal revenue,30\nSales,10\nFees,20\nTotal costs,9\nRent,4\nPay,5", 4, 2],
  [
    "totals of totals",
    "Line,Q1\nCash,1\nStock,2\nTotal Assets,3\nA,4\nB,5\nTotal Current,9\nC,7\nTotal Liabilities,16",
    5,
    3,
  ],
  ["companies called Total", "Company,Revenue\nShell,10\nEni,4\nTotal,90\nBP,30\nTotal Wine,8", 5, undefined],
])("totals are told from rows: %s", async (_name, text, rows, totals) => {
  const [table, apart] = await read(text);
  expect([table.rows.length, apart?.rows.length]).toEqual([rows, totals]);
});

test.each([
  ["words in place of figures", "Patient,Sys,Dia\nAda,waived,exempt\nBo,120,80", ["Ada", "waived", "exempt"]],
  ["a word after a gap", "Name,Cost\nBo,1\n\nAda,Pending\nCy,5", ["Ada", "Pending"]],
  ["its empty note left off", "Name,Cost,Note\nAda,41\nBo,12,late", ["Ada", "41", null]],
  ["a database's nulls", "Name,Cost,Note\nAda,NULL,\\N\nBo,12,late", ["Ada", null, null]],
  ["quotes that are text", 'Name\tNote\tCost\nAda\t"Big" one\t3', ["Ada", '"Big" one', "3"]],
  ["one figure with a decimal comma", "Cost\n12,5\n3", ["12.5"]],
])("a row with %s is a row", async (_name, text, row) => {
  expect(await read(text)).toMatchObject([{ rows: expect.arrayContaining([row]) }]);
});

test("a second table is not read under the first one's header", async () => {
  const [first, second] = await read(`${CLEAN}\nStaff\nName,Age,Grade\nAda,41,7\n`);
  expect(first.rows).toEqual(TABLE.rows);
  expect(second).toMatchObject({ id: "depots_2", title: "Staff", columns: ["Name", "Age", "Grade"] });
});

test.each([
  ["a row of units", "Depot,Load\n,(kg)\nKelby,5", ["Depot", { name: "Load", unit: "kg" }]],
  [
    "groups over repeated names",
    "Depot,2025,,2026,\n,In,Out,In,Out\nKelby,1,2,3,4",
    ["Depot", "2025 In", "2025 Out", "2026 In", "2026 Out"],
  ],
  ["a group over years", "Depot,Cost,\n,2025,2026\nKelby,1,2", ["Depot", "Cost 2025", "Cost 2026"]],
  ["an empty corner", ",Owner\nKelby,Ada", ["Column 1", "Owner"]],
  ["dates as names", "Balances\nDepot,2026-03-31,2026-06-30\nKelby,1,2", ["Depot", "2026-03-31", "2026-06-30"]],
  ["details as wide as the table", "Exported,2026-05-01\n\nDepot,Late\nKelby,2", ["Depot", "Late"]],
  ["a note beside one row", "Depot,Late,\nKelby,2,ask Ada", ["Depot", "Late", "Column 3"]],
])("a header with %s", async (_name, text, columns) => {
  expect(await read(text)).toMatchObject([{ columns, rows: { length: 1 } }]);
});

test("the configuration describes columns by name, whatever their case", async () => {
  const [{ columns }] = await read(CLEAN, { columns: { cost: { unit: "USD" } } });
  expect(columns[1]).toEqual({ name: "Cost", unit: "USD" });
});

test.each([
  ["its own column", "A;B\nx;1.200\ny;1.234,50 €", undefined, ["1,200", "1,234.50 €"]],
  ["another column", "A;B;C\nx;1.200;2,5", undefined, ["1,200"]],
  ["the locale", "A;B\nx;1.200", "de-DE", ["1200"]],
  ["its column, against the locale", "A,B\nx,1.200\ny,2.5", "de-DE", ["1,200", "2,5"]],
  ["commas as the separator", 'A,B\nx,"1,200"', undefined, ["1,200"]],
  ["the locale, for a date", "A,B\nx,03/04/2026", "en-GB", ["2026-04-03"]],
  ["its column, with short years", "A,B\nx,03/04/26\ny,31/01/26 09:00", undefined, ["04/03/26", "01/31/26 09:00"]],
  [
    "nothing, when it is a list or a version",
    'A,B\nx,"1,2"\ny,see the list\nz,not in use\nw,1.2.3',
    undefined,
    ["1,2", "see the list", "not in use", "1.2.3"],
  ],
])("a spelling is settled by %s", async (_name, text, locale, expected) => {
  expect((await read(text, { locale }))[0].rows.map((row) => row[1])).toEqual(expected);
});

test.each([
  ["A;B\nx;1.200", 'line 2, column "B": nothing in the file shows whether a comma or a point'],
  ["A\tB\n14.03.2026\t1,250", 'line 2, column "B": nothing in the file shows whether a comma or a point'],
  ["A,B\nx,03/04/2026", 'line 2, column "B": nothing in the file shows whether its dates'],
  ["A,B\nx,13/04/2026\ny,04/13/2026\nz,03/04/2026", 'line 4, column "B": this value has two readings'],
  ['A,B,C\n"x\ny",1,2\nsecret,1,200,3', "line 4: this row has 4 cells, and the header on line 1 has 3"],
  ["A,B,C\nsecret,1\ny,1,2", "line 2: this row has 2 cells"],
  ['A,B\nx,1\n"secret,2\n', "line 3: a quoted cell is not closed"],
  ["secret,2\nMarsh,5", "line 1: the first row holds figures"],
  [" \n", "it is empty"],
  [Buffer.from("A,B\nsecret,£5", "latin1"), "it cannot be read as text in the encoding utf-8"],
  [Buffer.from(CLEAN, "utf16le"), "UTF-16 with no byte-order mark"],
])("%j is refused with its place and cause, and is not quoted", async (text, message) => {
  const error = await read(text).catch((error) => error);
  expect(error.message).toMatch(/^depots\.csv/);
  expect(error.message).toContain(message);
  expect(error.message).not.toContain("secret");
});

test("a named encoding is used", async () => {
  const [{ rows }] = await read(Buffer.from("A,B\nCaf\xe9,\x805", "latin1"), { encoding: "windows-1252" });
  expect(rows).toEqual([["Café", "€5"]]);
});

test("a .txt file is a table only if it is one throughout", async () => {
  expect((await read("Depot\tLate\nKelby\t2\n", {}, "a.TXT"))[0].kind).toBe("table");
  expect(await read("1.\tPay in 30 days.\r\n2.\tOr else.", {}, "my terms.txt")).toEqual([
    { kind: "text", id: "my_terms", text: "1.\tPay in 30 days.\n2.\tOr else." },
  ]);
});

test("under de-DE, points group thousands in a column with no comma to prove it", async () => {
  const [table] = await read("Depot;Umsatz\nA;1.200\nB;950\nC;12.500", { locale: "de-DE" });
  expect(table.rows.map((row) => row[1])).toEqual(["1200", "950", "12500"]);
});

test.each([
  ["12.500 €", "300 €"],
  ["€1.234", "€5"],
  ["1.200", "950"],
])("with no locale, %s beside %s is refused", async (first, second) => {
  await expect(read(`Depot,Cost\nA,${first}\nB,${second}`)).rejects.toThrow(
    "whether a comma or a point marks decimals",
  );
});
