import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { BIN, factlatch, folder } from "../cli/run.js";
import { modelServer, says } from "../turn/support.js";
import { page, pdf, picture } from "./pdf.mjs";
import { AGREEMENT, CONTRACTS, indexed } from "./support.js";

test("ingest names each bad file and goes on, and the rest can be searched, listed and removed", () => {
  const cwd = folder({
    "docs/msa.txt": AGREEMENT,
    "docs/sub/rates.pdf": pdf([page("The hourly rate is $90."), [picture()]]),
    "docs/scan.pdf": pdf([[picture()]]),
    "docs/broken.pdf": "not a PDF",
    "docs/broken2.docx": "not a zip",
    "docs/empty.md": "\n",
    "docs/old.doc": "x",
    "docs/latin.txt": Buffer.from("The fee is \xa35.", "latin1"),
    "docs/~$lock.docx": "x",
  });
  const ingested = factlatch(["ingest", "docs", "gone.txt"], { cwd });
  expect(ingested).toMatchObject({
    status: 1,
    stdout: "2 added, 0 updated, 0 unchanged, 7 failed.\n2 documents can be read by everyone.\n",
  });
  for (const line of [
    "scan.pdf: failed: it has only images",
    "broken.pdf: failed: it is not a PDF",
    "broken2.docx: failed: it is not a DOCX",
    "empty.md: failed: it has no text",
    "old.doc: failed: only .pdf",
    "latin.txt: failed: it is not utf-8",
    "gone.txt: failed: there is no such file",
    "Page 2 could not be read",
  ]) {
    expect(ingested.stderr).toContain(line);
  }
  expect(factlatch(["ingest", "docs/latin.txt", "--encoding", "windows-1252"], { cwd }).status).toBe(0);
  const search = (...args) => JSON.parse(factlatch(["search", "--json", ...args], { cwd }).stdout);
  expect(search("hourly rate")[0]).toMatchObject({ doc: "rates", start: 0, end: 23, page: 1, score: 1 });
  expect(search("--doc", "latin", "fee")).toMatchObject([{ text: "The fee is £5." }]);
  expect(factlatch(["documents", "remove", "latin"], { cwd }).status).toBe(0);
  expect(factlatch(["documents", "list"], { cwd }).stdout).toMatch(/^msa: \d chunks\nrates: 2 pages, 1 chunk\n$/);
});

test("ingest proposes a link, and shows what it supersedes once the manifest confirms it", () => {
  const { "factlatch.manifest.yaml": manifest, ...files } = CONTRACTS;
  const cwd = folder(files);
  expect(factlatch(["ingest", "."], { cwd }).stdout).toContain('section: "3.1", by: "1" }  # Section 3.1 of');
  writeFileSync(join(cwd, "factlatch.manifest.yaml"), manifest);
  const { status, stdout } = factlatch(["ingest", "."], { cwd });
  expect([status, stdout.includes("reads like")]).toEqual([0, false]);
  expect(stdout).toContain(
    "amendment-1 replaces section 3.1 of msa\n  “3.1 Cap. The Supplier's total liability is limited to $500,000.”",
  );
  expect(factlatch(["search", "--as-of", "2022-05-01", "liability cap"], { cwd }).stdout).toContain(
    "SUPERSEDED by [amendment-1_",
  );
});

test("calibrate prints the trade-off, and names a bad line", () => {
  const lines = [
    { question: "Where are disputes heard?", gold: [{}] },
    { question: "Is there a pension?", answerable: false },
  ];
  const cwd = folder({
    "msa.txt": AGREEMENT,
    "q.jsonl": lines.map((line) => `${JSON.stringify(line)}\n`.repeat(10)).join("\n"),
    "bad.jsonl": "\n{}",
  });
  factlatch(["ingest", "msa.txt"], { cwd });
  expect(factlatch(["calibrate", "q.jsonl"], { cwd }).stdout).toMatch(/0\.000 +0\.0% +100\.0% +<- the threshold/);
  expect(factlatch(["calibrate", "bad.jsonl"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("line 2"),
  });
});

test.each([
  ["documents: { msa.txt: { role: [legal] } }", 'Unrecognized key: "role"'],
  ["documents: { mas.txt: { roles: [legal] } }", "mas.txt, and there is no such file"],
  ["documents: { msa.txt: { effective: 03/04/2026 } }", "YYYY-MM-DD"],
  ["documents: { msa.txt: { amends: [{ document: other }] } }", 'needs "effective"'],
  ["", "it is empty"],
  ["documents: [", "factlatch.manifest.yaml: "],
])("the manifest %s is refused", async (manifest, cause) => {
  await expect(indexed({ "msa.txt": AGREEMENT, "factlatch.manifest.yaml": manifest })).rejects.toThrow(cause);
});

test("a second file with the same name is refused and replaces nothing, unless the manifest renames it", async () => {
  const { documents, report, root, path } = await indexed({ "a/msa.txt": AGREEMENT, "b/msa.md": "Other terms." });
  expect(report.files).toMatchObject([
    { status: "added" },
    { status: "failed", error: expect.stringContaining("already has") },
  ]);
  writeFileSync(path("factlatch.manifest.yaml"), "documents: { b/msa.md: { name: 9.10 } }");
  await documents.ingest([root]);
  expect((await documents.list()).map(({ name }) => name)).toEqual(["9.10", "msa"]);
});

test.each([
  ["cap", { asOf: "2026-02-30" }, "INVALID_REQUEST"],
  ["cap", { limit: Number.NaN }, "INVALID_REQUEST"],
  [" ", {}, "INVALID_REQUEST"],
  ["cap ".repeat(501), {}, "LIMIT_EXCEEDED"],
])("bad search %#", async (question, options, code) => {
  const { documents } = await indexed({ "msa.txt": AGREEMENT });
  await expect(documents.search(question, options)).rejects.toMatchObject({ code });
});

test("ask prints the claim, and its quote with the page and box", async () => {
  const quote = "The Supplier's total liability is limited to $500,000.";
  const cwd = folder({ "contracts/msa.pdf": pdf([page(`1. Cap. ${quote}`)]) });
  factlatch(["ingest", "contracts"], { cwd });
  const { url, requests } = await modelServer(
    says(JSON.stringify({ assertions: [{ source: "msa_1", quote, claim: quote }] })),
  );
  const args = [BIN, "ask", "What is the liability cap?", "--model", "m", "--model-url", url];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd });
  expect(stdout).toContain(`[msa_1] msa, 1 Cap, page 1 (20–73% across, 12–13% down)\n  “${quote}”`);
  expect(stderr).toContain("1 of 1 assertion verified");
  const { schema } = requests[0].body.response_format.json_schema;
  expect(Object.keys(schema.properties.assertions.items.properties)).toEqual(["source", "quote", "claim"]);
});
