import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "../../dist/turn.js";
import { docx, paragraph, table } from "../../test/documents/docx.mjs";
import { pdf } from "../../test/documents/pdf.mjs";
import { FORMS, lattice, printed } from "../../test/documents/printed.mjs";
import { printTable } from "../lib/markdown.mjs";

const PAGES = [20, 200];
const ROWS = 30;
const LINES = 12;
const HEADER = ["Depot", "2022", "2023", "2024", "2025"];
const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const rowsOf = (page) =>
  many(ROWS, (at) => [
    `Depot D${page * ROWS + at}`,
    ...many(4, (year) => `${(page * 7919 + at * 311 + year) % 99_991}`),
  ]);
const lineOf = (at) => `the board of depot ${at} met and read the`;
const PROSE = many(LINES * 2, lineOf).join(" ");

/** A page is two columns of prose and a table or, if `isLong`, the next part of one table. */
function pdfOf(pages, isLong, isRuled) {
  const prose = [72, 330].flatMap((x) => many(LINES, (at) => [x, 80 + 12 * at, lineOf(at)]));
  return pdf(
    many(pages, (page) => {
      const grid = [HEADER, ...rowsOf(page)];
      return [...(isLong ? [] : prose), ...printed(grid, 280), ...(isRuled ? lattice(grid, 280) : [])];
    }),
  );
}

const gridsOf = (pages, isLong) =>
  isLong ? [[HEADER, ...many(pages, rowsOf).flat()]] : many(pages, (page) => [HEADER, ...rowsOf(page)]);
const textOf = (form) => (pages, isLong) =>
  gridsOf(pages, isLong)
    .map((grid) => `${FORMS[form]("Costs", grid)[1]}\n\n${PROSE}.\n\n`)
    .join("");

const READERS = [
  ["PDF", "pdf", (pages, isLong) => pdfOf(pages, isLong, false)],
  ["PDF, ruled", "pdf", (pages, isLong) => pdfOf(pages, isLong, true)],
  [
    "DOCX",
    "docx",
    (pages, isLong) =>
      docx(
        gridsOf(pages, isLong)
          .map((grid) => table(...grid) + paragraph(PROSE))
          .join(""),
      ),
  ],
  ["HTML", "html", textOf("HTML")],
  ["Markdown", "md", textOf("Markdown")],
];

/** Each kind of file at a usual size and ten times that. */
export async function readers() {
  const folder = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const deployment = await open({ data: join(folder, "data") });
  let files = 0;
  async function timed(ending, content) {
    const path = join(folder, `${files++}.${ending}`);
    writeFileSync(path, content);
    const began = process.cpuUsage();
    const [{ error }] = (await deployment.documents.ingest([path])).files;
    if (error) throw new Error(error);
    const { user, system } = process.cpuUsage(began);
    return Math.round((user + system) / 1000);
  }
  const rows = [];
  for (const [name, ending, make] of READERS) {
    const row = [name];
    await timed(ending, make(PAGES[0], false));
    for (const isLong of [false, true]) for (const pages of PAGES) row.push(await timed(ending, make(pages, isLong)));
    rows.push(row);
  }
  await deployment.close();
  rmSync(folder, { recursive: true });
  const sizes = [
    ...PAGES.map((pages) => `${pages} tables`),
    ...PAGES.map((pages) => `One table, ${pages * ROWS} rows`),
  ];
  printTable("CPU ms to read and index a file", ["Format", ...sizes], rows);
}
