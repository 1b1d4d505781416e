import { expect, test } from "vitest";
import { gate, readCases } from "./support.js";

test.each([...readCases("conformance.jsonl"), ...readCases("slips.jsonl")])("$id: $draft", (one) => {
  expect(gate.check(one).outcome === "pass").toBe(one.label.expect === "pass");
});
