// Under a cap on the heap, so that a refusal which comes only after the input has been expanded fails as a crash.
import { spawnSync } from "node:child_process";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/gate/index.js";
import { workbook } from "../files/workbook.js";
import { BIN, folder } from "./run.js";

const OVER = LIMITS.evidenceValues + 1;

function capped(args, files) {
  const options = { cwd: folder(files), encoding: "utf8", timeout: 60_000, maxBuffer: 2 ** 28 } as const;
  return spawnSync(process.execPath, ["--max-old-space-size=200", BIN, "check", ...args], options);
}
const checkFile = (name, content) =>
  capped(["--evidence", name, "--draft", "draft.md"], { [name]: content, "draft.md": "Kelby has 9 vans." });

/** The archive's directory is what says how large a part will be. */
function claimingToUnpackTo(size) {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": strToU8("<workbook/>") }));
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["64 MB", "a.txt", () => "x".repeat(2 ** 26 + 1)],
  ["5000000 cells", "a.csv", () => `a,b\n${"x,1\n".repeat(OVER)}`],
  ["5000000 lines", "a.txt", () => `a${"\r\n".repeat(OVER)}`],
  ["16384 columns", "a.csv", () => "a,".repeat(16_385)],
  ["100 tables", "a.csv", () => "Depot,Vans\nKelby,2\n\n".repeat(101)],
  ["5000000 values", "a.json", () => `[${"{},".repeat(OVER)}{}]`],
  ["64 levels", "a.json", () => "[".repeat(100_000)],
  ["256 MB unpacked", "a.xlsx", () => claimingToUnpackTo(2 ** 30)],
])("a file over the limit of %s is refused", (limit, name, make) => {
  const stderr = expect.stringContaining(`${name}: it is over the limit of ${limit}`);
  expect(checkFile(name, make())).toMatchObject({ status: 2, stdout: "", stderr });
});

test.each([
  ["cells that are nearly figures", "a.csv", 1, () => `a,b\nx,1${" 1".repeat(2e5)}x.1\nTotal,1${" ".repeat(4e5)}1x`],
  ["a string of escapes", "a.json", 1, () => `[NaN, "${'\\"'.repeat(1e6)}"]`],
  ["an endless format", "a.xlsx", 2, () => workbook({ a: [["Cost"], [[1, "0 ".repeat(2e5)]]] })],
])("a file of %s does not hang", (_name, name, status, make) => {
  expect(checkFile(name, make()).status).toBe(status);
});

test("a request over each limit is refused, and the next line is still judged", () => {
  const long = (limit) => "x".repeat(LIMITS[limit] + 1);
  const json = (value) => ({ evidence: [{ kind: "json", id: "a", value }] });
  const over = [
    { draft: long("draftCharacters") },
    { question: long("questionCharacters") },
    { draft: undefined, assertions: Array(LIMITS.assertions + 1).fill({ source: "a", quote: "b", claim: "c" }) },
    { evidence: Array(LIMITS.evidenceItems + 1).fill({}) },
    json(Array(OVER).fill(0)),
    json(JSON.parse("[".repeat(LIMITS.nesting + 1) + "]".repeat(LIMITS.nesting + 1))),
  ];
  const lines = [...over, {}].map((part) => JSON.stringify({ evidence: [], draft: "Kelby has 9 vans.", ...part }));
  const { stdout } = capped(["--batch", "lines.jsonl"], { "lines.jsonl": lines.join("\n") });
  const errors = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).error);
  expect(errors).toEqual([...over.map(() => expect.stringContaining("over the limit")), undefined]);
});
