import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { createGate, FactlatchError } from "../../src/gate/index.js";
import { evidenceFromBytes } from "../../src/sources/files/index.js";
import { FUZZING } from "../cli/fuzzing.js";
import { workbook } from "./workbook.js";

const gate = createGate();

/** Any file is read or refused by name, and what is read is rectangular and supports no invented figure. */
async function readOrRefuse(name, bytes, options = {}) {
  const evidence = await evidenceFromBytes(name, bytes, options).catch((error) => {
    expect(error).toBeInstanceOf(FactlatchError);
    expect(error.message.startsWith(name)).toBe(true);
    return [];
  });
  for (const { columns, rows = [] } of evidence) {
    for (const row of rows) {
      expect(Array.from(row, (cell) => cell === null || typeof cell === "string")).toEqual(columns.map(() => true));
    }
  }
  expect(gate.check({ evidence, draft: "Kelby has 987,654 vans." }).outcome).toBe("withheld");
}

const pieces = (...known: string[]) =>
  fc.array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...known) }, fc.string({ unit: "binary", maxLength: 2 })), {
    maxLength: 60,
    size: "max",
  });
const TABLE = pieces(
  ...[",", ",", ";", "\t", "|", "\n", "\n", "\r\n", '"', '""', " ", "sep=", "# ", "=", "```"],
  ...["Kelby", "Cost", "Total", "(kg)", "n/a", "7", "1.200", "1,5", "2026", "03/04/2026", "31.01.26", "$", "%", "-"],
);
const JSON_TEXT = pieces(
  ...'{}[],:"\\\n'.split(""),
  '"a"',
  '"__proto__"',
  '"3/4/2026"',
  "1e999",
  "NaN",
  "null",
  "//",
  "/*",
);
const locale = fc.constantFrom(undefined, "en-GB", "de-DE");

test.each([
  ["a.csv", TABLE],
  ["a.txt", TABLE],
  ["a.json", JSON_TEXT],
])("%s of any text is read or refused", async (name, text) => {
  const property = (parts, locale) => readOrRefuse(name, strToU8(parts.join("")), { locale });
  await fc.assert(fc.asyncProperty(text, locale, property), FUZZING);
});

test("any bytes are read or refused", async () => {
  const name = fc.constantFrom("a.csv", "a.json", "a.jsonl", "a.xlsx", "a.txt", "a");
  const marked = fc.tuple(fc.constantFrom([], [0xff, 0xfe], [0x50, 0x4b, 3, 4]), fc.uint8Array());
  const bytes = marked.map(([mark, rest]) => Uint8Array.from([...mark, ...rest]));
  await fc.assert(fc.asyncProperty(name, bytes, readOrRefuse), FUZZING);
});

test("a damaged workbook is read or refused", async () => {
  const rows = [
    ["Depot", "Cost", "Due"],
    ["Kelby", [1.5, '"€"0.00'], [46095, 14]],
    [null, [0.2, 9], true],
  ];
  const parts = Object.entries(unzipSync(workbook({ Costs: rows }, { merged: ["A2:A3"] })));
  const value = fc.constantFrom(
    "",
    "-1",
    "0",
    "1e999",
    "1e300",
    "NaN",
    "A0",
    "XFD1048576",
    "A1:A9999999",
    "s",
    "<",
    "[h]",
  );
  const edits = fc.array(fc.tuple(fc.nat(parts.length - 1), fc.nat(), value), { minLength: 1, maxLength: 3 });
  const property = (edits) => {
    const texts = parts.map(([, xml]) => strFromU8(xml));
    for (const [part, pick, value] of edits) {
      const slots = [...texts[part].matchAll(/(?<==")[^"]*|(?<=>)[^<]+/g)];
      const { 0: old, index } = slots[pick % slots.length];
      texts[part] = texts[part].slice(0, index) + value + texts[part].slice(index + old.length);
    }
    const damaged = Object.fromEntries(parts.map(([name], at) => [name, strToU8(texts[at])]));
    return readOrRefuse("a.xlsx", zipSync(damaged, { level: 0 }));
  };
  await fc.assert(fc.asyncProperty(edits, property), FUZZING);
});
