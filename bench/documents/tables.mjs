import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "../../dist/turn.js";
import { printTable } from "../lib/markdown.mjs";
import { TABLES } from "./cells.mjs";

const plain = (cell) => String(cell).toLowerCase().replace(/[$_ ]/g, "");

function samplesOf({ file, page, row, columns, cells }) {
  return cells
    .trim()
    .split("\n")
    .map((line) => {
      const [name, column, figure, others] = line.trim().split(" | ");
      const say = (value) => `For ${row(name)}, ${columns[column - 1].replace("#", () => value.replaceAll("_", " "))}.`;
      return { file, page, figure, question: say(""), right: say(figure), wrong: others.split(" ").map(say) };
    });
}

/** Each sampled cell's sentence, and the same with each neighbour's figure, against what a search for it finds. */
export async function cells({ pdfs, misses }) {
  if (!pdfs) throw new Error("Give --pdfs FOLDER.");
  const data = mkdtempSync(join(tmpdir(), "factlatch-bench-"));
  const deployment = await open({ data });
  const files = [...new Set(TABLES.map(({ file }) => file))];
  await deployment.documents.ingest(files.map((file) => join(pdfs, file)));
  const rows = [];
  for (const file of files) {
    const count = { cells: 0, found: 0, right: 0, neighbours: 0, wrong: 0 };
    for (const { page, figure, question, right, wrong } of TABLES.flatMap(samplesOf).filter(
      (one) => one.file === file,
    )) {
      const { evidence } = await deployment.documents.search(question, { documents: [file.replace(".pdf", "")] });
      const passes = (draft) => deployment.gate.check({ evidence, draft }).outcome === "pass";
      const [isPassed, slips] = [passes(right), wrong.filter(passes)];
      count.cells++;
      count.found += evidence.some(
        ({ rows, location }) =>
          location.page === page && rows?.flat().some((cell) => plain(cell).endsWith(plain(figure))),
      );
      count.right += isPassed;
      count.neighbours += wrong.length;
      count.wrong += slips.length;
      if (!misses) continue;
      for (const draft of slips) console.log(`passed: ${draft}`);
      if (!isPassed) {
        const reasons = deployment.gate.explain({ evidence, draft: right }).findings.map(({ reason }) => reason);
        console.log(`withheld: ${right} ${reasons.join(" ")}`);
      }
    }
    rows.push([file, ...Object.values(count)]);
  }
  await deployment.close();
  rmSync(data, { recursive: true });
  rows.push(["All", ...rows[0].slice(1).map((_, at) => rows.reduce((sum, row) => sum + row[at + 1], 0))]);
  const header = [
    "File",
    "Cells",
    "In a table found",
    "Right figure passed",
    "Neighbours' figures",
    "Of those, passed",
  ];
  printTable("Sampled cells", header, rows);
}
