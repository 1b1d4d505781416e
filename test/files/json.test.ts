import fc from "fast-check";
import { expect, test } from "vitest";
import { evidenceFromBytes } from "../../src/sources/files/index.js";
import { parseJson } from "../../src/sources/files/json.js";

const read = (text, name = "tool.json") => evidenceFromBytes(name, Buffer.from(text));

test("a number that a double would change stays exact", () => {
  const text = '[9007199254740993, 0.12345678901234567890, 1e400, 0.30000000000000004, 1200.50, "12345678901234567"]';
  expect(parseJson(text, "a")).toEqual([
    "9007199254740993",
    "0.12345678901234567890",
    "1e400",
    0.30000000000000004,
    1200.5,
    "12345678901234567",
  ]);
});

test("everything else reads as JSON.parse reads it", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.string(),
      fc.integer(),
      fc.boolean(),
      fc.constant(null),
      fc.array(tie("value")),
      fc.dictionary(fc.string(), tie("value")),
    ),
  }));
  fc.assert(
    fc.property(value, (one) => {
      const text = JSON.stringify([one, "a long number: 12345678901234567890"]);
      expect(JSON.stringify(parseJson(text, "a"))).toBe(text);
    }),
    { seed: 1 },
  );
});

test("a key named __proto__ is only a key", async () => {
  const [{ value }] = await read('{"__proto__": {"admin": true}}');
  expect(Object.keys(value)).toEqual(["__proto__"]);
  expect(value.admin).toBeUndefined();
});

test("a file may have comments, trailing commas and a fence; a request may not", async () => {
  expect(await read('```json\n{ // note\n"a": [1,],}\n```')).toEqual([{ kind: "json", id: "tool", value: { a: [1] } }]);
  expect(() => parseJson('{"a": 1,}', "body")).toThrow("body, column 9: this is not valid JSON");
});

test("JSON Lines is an array, and a key's values settle each other's dates", async () => {
  const [{ value }] = await read('{"due": "02/04/2026"}\n\n{"due": "14/03/2026"}\n', "tool.jsonl");
  expect(value).toEqual([{ due: "2026-04-02" }, { due: "2026-03-14" }]);
});

test.each([
  ["tool.json", '{"a": 1}\n{\n  "a": 2\n}\n'],
  ["tool.jsonl", '[\n{"a": 1},\n{"a": 2}\n]'],
])("records are read whichever ending %s has", async (name, text) => {
  expect((await read(text, name))[0].value).toEqual([{ a: 1 }, { a: 2 }]);
});

test("Python's NaN is a null, and no figure", async () => {
  expect((await read('[NaN, -Infinity, "a \\" NaN"]'))[0].value).toEqual([null, "-Infinity", 'a " NaN']);
});

test("evidence items are taken as they are", async () => {
  const items = [{ kind: "table", id: "t", columns: ["a"], rows: [[1]], totalRows: 17 }];
  expect(await read(JSON.stringify(items))).toEqual(items);
});

test.each([
  ['{\n"a": secret}', "tool.json, line 2, column 6: this is not valid JSON (invalid symbol)."],
  ['{"secret": 1,\n"secret": 2}', "tool.json, line 2, column 1: this key is in its object twice. Keep one of the two."],
  ["[".repeat(100_000), /^tool.json: it is over the limit of 64 levels/],
])("bad JSON is refused with its place, and is not quoted (%#)", async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});
