import { describe, expect, test } from "vitest";
import { ENGLISH } from "../../src/gate/embedded.js";
import { entriesOf, linesOf, wordsOf } from "../../src/gate/rulebook/rulebook.js";
import { testTwins } from "./support.js";

const json = (value) => [{ kind: "json", id: "tool", value }] as const;
const text = (passage) => [{ kind: "text", id: "doc", text: passage }] as const;

describe("a plain word stands for a code", () => {
  testTwins(json({ recipient: "Clara Ionescu", status: "viewed" }), [
    ["a status", "Clara Ionescu has opened it.", "Clara Ionescu has signed it."],
  ]);
  testTwins(json({ lot: "GC-11", origin: "Ethiopia", bags: 40 }), [
    ["a country", "The Ethiopian lot has 40 bags.", "The Kenyan lot has 40 bags."],
  ]);
  testTwins(json({ amount: 28650, currency: "PHP" }), [
    ["a currency", "The amount is 28,650 Philippine pesos.", "The amount is 28,650 Mexican pesos."],
  ]);
});

describe("a phrase reads as one word", () => {
  testTwins(text("All cables must be included."), [
    ["a set phrase", "Make sure all cables are included.", "Make sure all cables are removed."],
  ]);
});

describe("a word that carries a detail is not neutral", () => {
  testTwins(json({ site: "Monterrey", goal: 12, status: "missed" }), [
    ["an outcome", "Monterrey missed its goal of 12.", "Monterrey met its goal of 12."],
  ]);
  testTwins(json({ alert: "Freeze Warning", city: "Yakima" }), [
    ["a level of alert", "Yakima has a freeze warning.", "Yakima has a freeze watch."],
  ]);
});

test.each([
  ["synonyms.txt", linesOf(ENGLISH, "synonyms.txt")],
  ["cues.txt", linesOf(ENGLISH, "cues.txt")],
  ["extended.txt", wordsOf(ENGLISH, "extended.txt")],
  ["forms.txt", entriesOf(ENGLISH, "forms.txt").flatMap(([, forms]) => forms)],
  ["abbreviations.txt", entriesOf(ENGLISH, "abbreviations.txt").map(([short]) => short)],
])("%s lists nothing twice", (_file, entries) => {
  expect(entries.filter((entry, at) => entries.indexOf(entry) !== at)).toEqual([]);
});
