/** Each shortcut that the gate takes for speed, held to the plain way of doing the same. */
import { expect, test } from "vitest";
import { ENGLISH, MINIMAL, RULEBOOK_IDS } from "../../src/gate/embedded.js";
import { readCell } from "../../src/gate/evidence/cell.js";
import { resolvePolicy } from "../../src/gate/policy.js";
import { rulebookId } from "../../src/gate/rulebook/rulebook.js";
import { openingOf, stem } from "../../src/gate/rulebook/stem.js";
import { quotePattern } from "../../src/gate/rules/quotation.js";
import { scan } from "../../src/gate/values/scan.js";

const { reader } = resolvePolicy({});
const listed = [
  ...new Set(
    Object.values(ENGLISH)
      .join(" ")
      .match(/[a-z]+/g),
  ),
];

test("a stem opens as its word does, so no relation is missed by not stemming the rulebook", () => {
  const words = [...listed, "cries", "tried", "dyed", "skis", "ties", "odds", "a", "by"];
  expect(words.filter((word) => openingOf(stem(word)) !== openingOf(word))).toEqual([]);
});

test("a word found in its text is the one that its letters spell, whatever was found before", () => {
  const { lexicon } = reader;
  const found = listed.map((word) => lexicon.wordAt(`(${word.toUpperCase()})`, 1, word.length + 1).key);
  expect(found).toEqual(listed);
});

test("the ids written into the build are those of the rulebooks", () => {
  expect(RULEBOOK_IDS).toEqual({ english: rulebookId("english", ENGLISH), minimal: rulebookId("minimal", MINIMAL) });
});

test.each([
  "2026-09-01",
  "2026-02-30",
  "2026-09-01T21:31:01Z",
  "2026-09-01T21:31:01.250+02:00",
  "2026-09-01T09:05",
  "2026-09-01T33:48",
  "2026-09-01T21:31 or later",
])("the cell %s is read as the scanner reads it", (text) => {
  expect(readCell(text, reader, true).tokens.map(({ kind, key, date, time }) => [kind, key, date, time])).toEqual(
    scan(text, reader).map(({ kind, key, date, time }) => [kind, key, date, time]),
  );
});

test.each([
  ["paid in full", "It was unpaid in full.", undefined],
  ["paid in full", "Unpaid in full, then paid in full.", 21],
  ["a fee of 5", "A fee of 5.50 applies.", undefined],
  ["no no", "Casino no no.", 7],
])("the quotation %j in %j starts at %s, and never inside a word or a number", (quote, text, start) => {
  expect(quotePattern(quote).exec(text)?.index).toBe(start);
});
