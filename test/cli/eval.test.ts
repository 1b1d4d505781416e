import { expect, test } from "vitest";
import { cellEdits } from "../../src/cli/eval/mutations/cells.js";
import { leavesOf } from "../../src/cli/eval/mutations/leaves.js";
import { repeatsListMember } from "../../src/cli/eval/mutations/lists.js";
import { polarityEdits } from "../../src/cli/eval/mutations/polarity.js";
import { valueEdits } from "../../src/cli/eval/mutations/values.js";
import { factlatch, folder } from "./run.js";

const table = {
  kind: "table",
  id: "depots",
  columns: ["depot", "late_shipments", "audit_date"],
  rows: [
    ["Kelby", 2, "2026-03-04"],
    ["Marsh End", 5, "2026-05-01"],
    ["Oakham", "2.00", "2026-03-04"],
    ["Penn", 2, null],
  ],
};
const text = { kind: "text", id: "terms", text: "The fee is $40." };
const labelled = (id, evidence, draft, expected, kind = "count") => ({
  id,
  evidence: [evidence],
  draft,
  label: { expect: expected, kind },
});
const CASES = [
  labelled("true", table, "Marsh End has 5 late shipments.", "pass"),
  labelled("false", table, "Marsh End has 2 late shipments.", "withhold"),
  labelled("mislabelled-true", text, "The fee is $41.", "pass", "fee"),
  labelled("mislabelled-false", text, "The fee is $40.", "withhold", "fee"),
  labelled("also-false", text, "The fee is $42.", "withhold", "fee"),
];
function evaluate(cases, ...args) {
  const cwd = folder({ "cases.jsonl": cases.map((one) => JSON.stringify(one)).join("\n") });
  return factlatch(["eval", "cases.jsonl", ...args], { cwd });
}

test("it scores overall, by evidence and by kind, and lists the misses", () => {
  expect(JSON.parse(evaluate(CASES, "--kinds", "--misses", "--json").stdout)).toMatchObject({
    true: 2,
    false: 3,
    truePassed: 50,
    falseStopped: 200 / 3,
    byEvidence: { table: { balanced: 100 }, text: { balanced: 25 } },
    byKind: { count: { balanced: 100 }, fee: { truePassed: 0 } },
    misses: [{ id: "mislabelled-true" }, { id: "mislabelled-false" }],
  });
  expect(evaluate(CASES).stdout).toMatch(/cases +2\/3 +50\.0% +66\.7% +- +100\.0% +33\.3% +50\.0% +-/);
});

test("a slip counts as stopped only where its true twin passes", () => {
  const slip = (...args) => ({ ...labelled(...args, "withhold"), label: { expect: "withhold", hard: true } });
  const cases = [
    labelled("true", table, "Marsh End has 5 late shipments.", "pass"),
    slip("stopped", table, "Marsh End has 77 late shipments."),
    slip("passed", table, "Kelby has 2 late shipments."),
    labelled("withheld", text, "The fee is $40 and refundable.", "pass"),
    slip("stopped with its twin", text, "The fee is $41."),
  ];
  expect(JSON.parse(evaluate(cases, "--json").stdout)).toMatchObject({
    hardStopped: 50,
    softStopped: null,
    pairsRight: 100 / 3,
    trueRefuted: 0,
    hardRefuted: 200 / 3,
  });
});

test("it lists the verdicts that another rulebook changes, with or without labels", () => {
  const cases = [
    "Marsh End has 5 late shipments.",
    "Our records indicate that Marsh End currently has 5 late shipments.",
  ].map((draft, at) => ({ id: `draft-${at}`, evidence: [table], draft }));
  const { changes } = JSON.parse(evaluate(cases, "--against", "minimal", "--json").stdout);
  expect(changes).toMatchObject([{ id: "draft-1", from: "pass", to: "withheld" }]);
});

test("it mutates only the true drafts that pass", () => {
  const { mutations } = JSON.parse(evaluate(CASES, "--mutations", "--json").stdout);
  expect(mutations).toMatchObject({
    drafts: 1,
    counts: { value: { mutants: 4 }, polarity: { mutants: 1 } },
    survivors: [],
  });
});

test.each([
  [[{ ...CASES[0], label: { expect: "yes" } }], "line 1: a label needs"],
  [[CASES[0], { draft: "No evidence." }], 'line 2: "evidence" must be an array'],
  [[{ ...CASES[0], label: undefined }], "no case has a label"],
])("a bad case is an error, not a stopped draft (%#)", (cases, message) => {
  expect(evaluate(cases)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

const staff = {
  kind: "json",
  id: "staff",
  value: [
    { owner: "Ada", approver: "Bo", skills: ["tax", "audit"] },
    { owner: "Cy", approver: "Bo", skills: ["tax", "law"] },
  ],
};
const cell = (column) => ({ source: "depots", row: 0, column });
const key = (path) => ({ source: "staff", path });

test.each([
  [
    "other values of the type, less those that leave the sentence true",
    [table, text],
    "1. Kelby has two late shipments, audited on March 4 [1].",
    { Kelby: cell("depot"), two: cell("late_shipments"), "March 4": cell("audit_date") },
    ["Kelby→Marsh End", "Kelby→Penn", "two→5", "two→40", "March 4→2026-05-01"],
  ],
  ["a value that the gate did not bind", [table], "It has 5.", {}, ["5→2"]],
  ["only bounds that the cell breaks", [table, text], "It has more than 3.", {}, ["3→5", "3→40"]],
  [
    "the same record's other fields, if the sentence names its own",
    [staff],
    "The approver is Bo.",
    { Bo: key("/0/approver") },
    ["Bo→Ada", "Bo→Cy"],
  ],
  ["no other member of the same list", [staff], "It takes tax.", { tax: key("/0/skills/0") }, ["tax→law"]],
  ["a passage's other names", [{ ...text, text: "Fees go to Ada or Bo." }], "Fees go to Ada.", {}, ["Ada→Bo"]],
])("rivals are %s", (_name, evidence, draft, places, expected) => {
  const bindings = Object.entries(places).map(([words, place]) => {
    const start = draft.indexOf(words);
    return { start, end: start + words.length, ...place };
  });
  const written = { text: draft, start: 0, end: draft.length, bindings };
  const edits = [cellEdits, valueEdits].flatMap((editsOf) => editsOf(leavesOf(evidence), written));
  expect([...new Set(edits.map(({ start, end, text }) => `${draft.slice(start, end)}→${text}`))]).toEqual(expected);
});

test.each([
  ["It covers England, Scotland and #.", "England", true],
  ["It covers # and Wales today.", "Wales", true],
  ["Kelby has 2 and Marsh End has #.", "2", false],
  ["They have 2 and #, respectively.", "2", false],
])("%j with %j is skipped as still true: %s", (draft, rival, expected) => {
  const edit = { start: draft.indexOf("#"), end: draft.indexOf("#") + 1, text: rival };
  expect(repeatsListMember({ text: draft, start: 0, end: draft.length, bindings: [] }, edit)).toBe(expected);
});

test.each([
  ["It doesn't have any.", ["It does have any."]],
  ["It won't.", ["It will."]],
  ["It is not due.", ["It is due."]],
  ["It can't renew.", ["It can renew."]],
  ["Sales rose in May.", ["Sales fell in May."]],
  ["Kelby has -2.", ["Kelby has 2.", "Kelby does not have -2."]],
  ["No, it was above 5.", ["No, it was not above 5.", "Yes, it was above 5.", "No, it was below 5."]],
])("the polarity of %j is flipped", (sentence, expected) => {
  const flipped = polarityEdits(sentence, 0).map(
    ({ start, end, text }) => sentence.slice(0, start) + text + sentence.slice(end),
  );
  expect(flipped).toEqual(expected);
});
