import { expect, test } from "vitest";
import { readCases } from "../../bench/lib/cases.mjs";
import { eachRequest } from "../../bench/turn/deployments.mjs";
import { instructions } from "../../src/turn/index.js";

const fixture = (name: string) => new URL(`../fixtures/turn/${name}`, import.meta.url);

test("each model-written draft passes the whole turn, and its first false twin does not", async () => {
  const written = new Map(readCases(fixture("drafts.jsonl")).map((line) => [line.id, line]));
  const wrong: string[] = [];
  for await (const { id, run } of eachRequest(fixture("requests.yaml"))) {
    const { draft, twin } = written.get(id);
    if ((await run([draft])).answer.outcome !== "pass") wrong.push(`${id} was withheld`);
    if ((await run([twin])).answer.outcome === "pass") wrong.push(`${id}'s twin passed`);
  }
  expect(wrong).toEqual([]);
});

test("the guidance asks for no words that strict would withhold", () => {
  expect(instructions()).toContain("Showing 3 of 17 rows");
  expect(instructions({ strictness: "strict" })).not.toMatch(/Showing|No matching/);
});
