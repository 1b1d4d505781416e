import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { gate } from "./support.js";

const slips = readFileSync(new URL("slips.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map(JSON.parse);

test.each(slips.map((slip) => [slip.draft, slip]))("%s is stopped", (_draft, slip) => {
  expect(gate.check(slip).outcome).not.toBe("pass");
});
