// node bench/tables.mjs   times the table reader on each form, at a usual size and at 10 and 100 times that
import { tsImport } from "tsx/esm/api";
import { printMachine, printTable } from "./lib/markdown.mjs";

const load = (path) => tsImport(path, import.meta.url);
const { partsOf } = await load("../src/gate/tables/index.ts");
const { evidenceFromBytes } = await load("../src/sources/files/index.ts");
const { FORMS, TEXT_FORMS } = await load("../test/gate/tables/printers.ts");
const { workbook } = await load("../test/files/workbook.ts");

const SIZES = [20, 200, 2000];
const ROWS_TIMED = 6000;

const tableOf = (length) => ({
  columns: ["depot", "city", "vans", "cost"],
  rows: Array.from({ length }, (_, at) => [`Depot ${at}`, at % 2 ? "Leeds" : "St Ives", at % 97, 1200.25 + at]),
});

const reading = (print) => (table) => {
  const item = print(table);
  return () => partsOf(item);
};
const file = (name, save) => (table) => {
  const bytes = save(table);
  return () => evidenceFromBytes(name, bytes);
};
const sentences = ({ rows }) => rows.map(([depot, city, vans]) => `${depot} is in ${city}, and has ${vans} vans.`);
const READERS = [
  ["Prose in one paragraph", reading((table) => ({ kind: "text", id: "a", text: sentences(table).join(" ") }))],
  ["Prose in lines", reading((table) => ({ kind: "text", id: "a", text: sentences(table).join("\n") }))],
  ["Plain JSON", reading((table) => ({ kind: "json", id: "a", value: JSON.parse(TEXT_FORMS.JSON(table)) }))],
  ...FORMS.map(([name, print]) => [name, reading(print)]),
  ["A CSV file", file("a.csv", (table) => Buffer.from(TEXT_FORMS.CSV(table)))],
  ["An xlsx file", file("a.xlsx", ({ columns, rows }) => workbook({ Sheet1: [columns, ...rows] }))],
];

/** The fastest run, since a slower one only measures what else the machine was doing. */
async function fastest(read, runs) {
  let least = Infinity;
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    await read();
    least = Math.min(least, performance.now() - began);
  }
  return least;
}

const lines = [];
for (const [name, prepare] of READERS) {
  await fastest(prepare(tableOf(200)), 10);
  const times = [];
  for (const size of SIZES) times.push(await fastest(prepare(tableOf(size)), ROWS_TIMED / size));
  lines.push([name, ...times.map((time) => `${time.toPrecision(2)} ms`)]);
}
printMachine();
printTable("Reading a table of four columns", ["Form", ...SIZES.map((size) => `${size} rows`)], lines);
