import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createGate } from "../../src/gate/index.js";
import { localJudge, review } from "../../src/judge/index.js";
import { FEATURE, LINK } from "../../src/judge/local/bits.js";
import { shareOf, thresholdFor } from "../../src/judge/local/threshold.js";
import { modelsSchema } from "../../src/models/config.js";
import { documentsJudge } from "../../src/turn/documents/entailment.js";
import { factlatch, folder } from "../cli/run.js";
import { gate, table } from "../gate/support.js";
import { BOTH, invoices } from "./support.js";

/** A model that doubts the words that it is told to, and keeps the pages that it was shown. */
function scripted(doubted: Record<string, number> = {}) {
  const pages = [];
  const doubt = async (given) => {
    pages.push(...given);
    return given.map(({ draft }) => draft.texts.map((text) => doubted[text.trim()] ?? 0));
  };
  return { pages, doubt, identity: async () => ({ name: "scripted", hash: "h", backend: "none" }) };
}

async function heard(request, doubted = {}, using = gate) {
  const model = scripted(doubted);
  const judge = localJudge(model, BOTH, { maxDoubt: 0.5 });
  const result = await review(using, [judge], { evidence: [invoices], ...request });
  const read = model.pages.map(({ context }) => context.texts.join("")).join("\n");
  return { ...result, outcome: result.verdict.outcome, pages: model.pages, read };
}

const UNTRACED = "Alder Supply is clamouring for $1,250.";
const passage = (text: string, id = "terms") => ({ kind: "text", id, text });

test("an untraced draft that the model does not doubt is vouched for, at the row that it is about", async () => {
  const { outcome, verdict, request, pointers } = await heard({ draft: "Birch Freight is clamouring for $980." });
  expect(outcome).toBe("vouched");
  expect(verdict.bindings.filter(({ vouched }) => vouched)).toContainEqual(expect.objectContaining({ row: 1 }));
  expect(gate.check(request, [], pointers)).toEqual(verdict);
});

test("it marks the words that it doubts, and notes offsets but no text", async () => {
  const { outcome, notes, request, vetoes } = await heard({ draft: UNTRACED }, { clamouring: 9 });
  expect(outcome).toBe("withheld");
  expect(notes.judge).toMatchObject({ model: "scripted", maxDoubt: 0.5, doubts: [{ claim: 0, doubt: 0.9 }] });
  expect(JSON.stringify(notes)).not.toContain("clamouring");
  const struck = gate.explain(request, vetoes).findings.filter((finding) => finding.class === "judge-struck");
  expect(struck.map(({ text }) => text)).toEqual(["clamouring"]);
});

test("a score that is not a number strikes", async () => {
  expect((await heard({ draft: UNTRACED }, { clamouring: Number.NaN })).outcome).toBe("withheld");
});

test.each([
  "Alder Supply is clamouring for $1,251.",
  "Alder Supply is clamouring for $980.",
  "Cedar Works is owed $980.",
])("a model that doubts nothing cannot pass %j", async (draft) =>
  expect((await heard({ draft })).outcome).toBe("withheld"),
);

test("cents, timestamps and codes are shown as a person would put them, and hidden columns not at all", async () => {
  const value = { fee_cents: 2500, createdAt: "2026-11-12T15:04:00Z", state: "PENDING_REVIEW" };
  const staff = table("staff", ["name", { name: "salary", hidden: true }], [["Ines", 91234]]);
  const { read } = await heard({
    evidence: [{ kind: "json", id: "wire", value }, staff],
    draft: "The wire is dawdling.",
  });
  expect(read).toContain("fee 25; created at November 12 2026 15:04 UTC; state pending review.");
  expect(read).toContain("Ines");
  expect(read).not.toContain("91234");
});

test("a value is linked to its cell, and a word to the row that its neighbours name", async () => {
  const [{ context, draft }] = (await heard({ draft: "Birch Freight is clamouring for $980." })).pages;
  const width = context.texts.length + draft.texts.length;
  const linked = (word: string, bit: number) => {
    const at = draft.texts.findIndex((text) => text.trim() === word);
    return context.texts.filter((_, other) => draft.links[at * width + other] & bit).join("");
  };
  expect(linked("980", LINK.same)).toBe(" 980");
  expect(linked("clamouring", LINK.focus)).toContain("INV-377");
  expect(linked("clamouring", LINK.focus)).not.toContain("INV-204");
  expect(draft.features[draft.texts.indexOf(" clamouring")] & FEATURE.same).toBe(0);
});

test.each([
  [
    "passage",
    passage(`${"The parties meet monthly to review reports. ".repeat(900)}Zinc ingots ship from Tallinn.`),
    "Zinc ingots ship from Tallinn.",
  ],
  [
    "table",
    table(
      "stock",
      ["item", "port"],
      [...Array.from({ length: 5000 }, (_, at) => [`Part ${at}`, "Oslo"]), ["Zinc", "Tallinn"]],
    ),
    "item Zinc; port Tallinn",
  ],
])("a long %s is cut to what the draft touches, even at its end, and the record says so", async (_, item, needed) => {
  const { read, pages, notes } = await heard({ evidence: [item], draft: "Zinc trundles out of Tallinn." });
  expect(read).toContain(needed);
  expect(pages[0].context.texts.length).toBeLessThan(500);
  expect(notes.judge.evidenceCut).toBe(true);
});

test("every word of a long draft is read", async () => {
  const draft = `${`${UNTRACED} `.repeat(60)}It is livid.`;
  const { pages, vetoes } = await heard({ draft }, { livid: 9 });
  expect(pages.length).toBeGreaterThan(1);
  expect(vetoes.map(({ claim }) => claim)).toEqual([60]);
});

test("an assertion is read beside its own source only", async () => {
  const text = "Invoices are payable within 45 days.";
  const evidence = [passage("Parking is free on Sundays.", "other"), passage(text)];
  const { outcome, read } = await heard({ evidence, assertions: [{ source: "terms", quote: text, claim: text }] });
  expect([outcome, read]).toEqual(["pass", `[CLS] : ${text}[SEP]`]);
});

test("values are read in the deployment's locale", async () => {
  const request = {
    evidence: [table("sales", ["shop", "units"], [["Linden", 1250]])],
    draft: "Linden flogged 1.250 units.",
  };
  const [{ draft }] = (await heard(request, {}, createGate({ locale: "de-DE" }))).pages;
  expect(draft.features[draft.texts.indexOf("250")] & FEATURE.same).toBe(FEATURE.same);
});

test.each([
  ["auto", { document: "msa" }, ["judge-struck"]],
  ["auto", undefined, []],
  ["nli", { document: "msa" }, ["nli-not-entailed"]],
])("with entailment: %s, a claim from a passage at %j is struck as %j", async (entailment, location, classes) => {
  const text = "Invoices are payable within 45 days.";
  const stock = { identity: async () => ({}), infer: async () => [{ entailment: 0, contradiction: 0 }] };
  const judge = documentsJudge(
    { judge: scripted({ payable: 9 }), entailment: stock },
    modelsSchema.parse({ entailment }),
  );
  const { vetoes = [], notes } = await review(gate, [judge], {
    evidence: [{ ...passage(text), location }],
    draft: text,
  });
  expect(vetoes.map((veto) => veto.class)).toEqual(classes);
  expect(Object.keys(notes)).toEqual(location ? ["entailment"] : []);
});

test.each([
  [0.25, 1, 1],
  [0.5, 0.8999, 1],
  [0.75, 0.5999, 0.5],
  [1, 0.1999, 0.5],
])("to stop %d of the slips the threshold is %d, which delivers %d", (share, maxDoubt, delivered) => {
  const slips = [Number.POSITIVE_INFINITY, 0.9, 0.6, 0.2].map((doubt) => ({ isTrue: false, doubt }));
  const truths = [0.1, 0.7].map((doubt) => ({ isTrue: true, doubt }));
  expect(thresholdFor([...slips, ...truths], share)).toMatchObject({
    maxDoubt,
    stopped: { share },
    delivered: { share: delivered },
  });
});

test("the margin of error is Wilson's", () => {
  expect(shareOf(90, 100)).toMatchObject({ low: expect.closeTo(0.8256, 3), high: expect.closeTo(0.9448, 3) });
});

test.each([
  [["eval", "cases.jsonl", "--judge", "local"], "factlatch models pull judge"],
  [["calibrate", "cases.jsonl", "--judge", "local"], "it needs true and false drafts"],
  [["calibrate", "cases.jsonl", "--judge", "local", "--stop", "90"], "--stop is a share"],
  [["calibrate", "cases.jsonl", "--stop", "0.9"], "--stop needs --judge local"],
])("%j says what is wrong", (args, message) => {
  const cwd = folder();
  writeFileSync(
    join(cwd, "cases.jsonl"),
    JSON.stringify({ evidence: [invoices], draft: UNTRACED, label: { expect: "pass" } }),
  );
  expect(factlatch(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
