import fc from "fast-check";
import { expect, test } from "vitest";
import { createGate } from "../../src/gate/index.js";
import { resolvePolicy } from "../../src/gate/policy.js";
import { scan } from "../../src/gate/values/scan.js";
import { FUZZING } from "../cli/fuzzing.js";
import { depots, gate, table } from "./support.js";

const PIECES = [
  "0 1 2 3 30 007 2026 1,000 1e99 99999999999999999999 ½ ² ٣ 1/3 2^-3 x10^ 17th 9:30 T Z",
  "a one twenty hundred million and point half quarter thirds fifth dozen minus over to of the once",
  "May March Sept Monday pm a.m. UTC $ € % USD MSEK dollars cents mg/ days k M ° BID No. non- IV A I",
  "Kelby Tern Harbour vans late shipments has is not all most than if it yes __proto__ constructor toString İ ß 🚚",
  ". , ; : - – + / ^ ( ) [ ] [1] ]( | --- * ** _ ` ~~ # > < <b> <!-- & &#48; \\ \" ' 's n't @ https:// .com",
].flatMap((line) => line.split(" "));
const piece = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(...PIECES) },
  { weight: 1, arbitrary: fc.constantFrom("\n", "\n\n", "\n- ", "\n|-|-|\n", "\u200b", "\ud800", "\u00a0") },
  { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
);
const text = fc
  .array(fc.tuple(piece, fc.constantFrom(" ", " ", "")), { maxLength: 24, size: "max" })
  .map((pieces) => pieces.flat().join(""));

test.each(["en-US", "de-DE"])("in %s, tokens are in order and no digit is skipped", (locale) => {
  const { reader } = resolvePolicy({ locale });
  const property = fc.property(text, (written) => {
    let end = 0;
    for (const token of scan(written, reader)) {
      expect(token.end).toBeGreaterThan(token.start);
      expect(token.end).toBeGreaterThanOrEqual(end);
      expect(written.slice(end, token.start).trim()).toBe("");
      if (!token.isValue) expect(written.slice(token.start, token.end)).not.toMatch(/\d/);
      if (token.quantity) expect(token.key).toMatch(/^-?\d+(?:\.\d*[1-9]|\/\d+)?$/);
      end = token.end;
    }
    expect(written.slice(end).trim()).toBe("");
  });
  fc.assert(property, FUZZING);
});

test("any draft over any text gets a verdict, and explain agrees with it", () => {
  const dropping = createGate({ onFailure: "drop" });
  const property = fc.property(text, text, text, fc.boolean(), (draft, other, question, isEchoed) => {
    const cell = isEchoed ? draft : other;
    const evidence = [
      depots,
      table("t", [other, "note"], [[cell, other]]),
      { kind: "text", id: "p", text: cell } as const,
    ];
    const verdict = dropping.check({ question, evidence, draft });
    expect(dropping.explain({ question, evidence, draft }).outcome).toBe(verdict.outcome);
    for (const { start, end } of verdict.bindings)
      expect(start >= 0 && start <= end && end <= verdict.text.length).toBe(true);
  });
  fc.assert(property, FUZZING);
});

test("no surrounding text lets an invented figure through", () => {
  const property = fc.property(text, text, (before, after) => {
    const draft = `${before} Kelby has 7741 vans ${after}`;
    expect(gate.check({ evidence: [depots], draft }).outcome).toBe("withheld");
  });
  fc.assert(property, FUZZING);
});
