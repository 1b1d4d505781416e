import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { gate } from "./support.js";

const read = (name) =>
  readFileSync(new URL(name, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);

test.each([...read("conformance.jsonl"), ...read("slips.jsonl")])("$id: $draft", (one) => {
  expect(gate.check(one).outcome === "pass").toBe(one.label.expect === "pass");
});
