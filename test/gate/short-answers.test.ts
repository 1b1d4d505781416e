import { describe, expect, test } from "vitest";
import type { Evidence } from "../../src/gate/index.js";
import { gate, table, testTwins } from "./support.js";

type Row = [name: string, question: string, truth: string, falsehood: string];

function testAnswers(evidence: Evidence, rows: readonly Row[]): void {
  for (const [name, question, truth, falsehood] of rows) testTwins([evidence], [[name, truth, falsehood]], question);
}

const crew = table(
  "crew",
  ["name", "base", "bonus_usd"],
  [
    ["Ida Voss", "Leeds", 900],
    ["Raj Nair", "Derby", 400],
    ["Eli Stone", "Leeds", 650],
  ],
);
const transfers = table(
  "transfers",
  ["payee", "amount_usd", "status"],
  [
    ["Norland", 120, "failed"],
    ["Pellam", 780, "completed"],
    ["Quist", 45, "pending"],
  ],
);
const permit: Evidence = {
  kind: "text",
  id: "permit",
  text: "The permit was granted on 9 June. The deposit has not been refunded. The survey is pending. The fee is waived if you apply online.",
};

describe("a yes or a no", () => {
  testAnswers(crew, [
    ["another value", "Is Raj Nair in Leeds?", "No, Raj Nair is in Derby.", "Yes, Raj Nair is in Derby."],
    ["a bare yes", "Does Raj Nair work in Derby?", "Yes.", "No."],
    ["a bare no", "Does Raj Nair work in Leeds?", "No.", "Yes."],
    ["an extreme", "Does Raj Nair have the highest bonus?", "No, his bonus is $400.", "Yes, his bonus is $400."],
    ["a bound", "Is Raj Nair's bonus over $500?", "No, his bonus is $400.", "Yes, his bonus is $400."],
    ["all the rows", "Are all the crew in Leeds?", "No, Raj Nair is in Derby.", "Yes, Ida Voss is in Leeds."],
  ]);
  testAnswers(transfers, [
    ["a failed row", "Did the transfer to Norland go through?", "No, it failed.", "Yes, it was $120."],
    ["a pending row", "Was Quist paid?", "No, it is pending.", "Yes, $45."],
  ]);
  testAnswers(permit, [
    ["a passage's denial", "Has the deposit been refunded?", "No.", "Yes, the permit was granted on 9 June."],
    ["a passage's fact", "Was the permit granted?", "Yes.", "No, the survey is pending."],
  ]);

  test.each([
    ["one of two subjects", crew, "Are Raj Nair and Ida Voss in Leeds?", "Yes."],
    ["a verb that no cell has", crew, "Did Raj Nair come from Derby?", "Yes."],
    ["a name that no row has", crew, "Is Zoe in Leeds?", "No."],
    ["a condition", permit, "Is the fee waived?", "Yes."],
    ["two sentences", permit, "Was the permit refunded?", "No."],
  ])("is not proved by %s", (_name, evidence, question, draft) => {
    expect(gate.check({ question, evidence: [evidence], draft }).outcome).toBe("withheld");
  });
});

describe("a fragment", () => {
  testAnswers(crew, [
    ["with its value", "Who has the highest bonus?", "Ida Voss, with $900.", "Raj Nair, with $400."],
    ["after a pronoun", "Who has the lowest bonus?", "It is Raj Nair, at $400.", "It is Eli Stone, at $650."],
    ["before a runner-up", "Who has the highest bonus?", "Ida Voss, followed by Eli Stone.", "Eli Stone ($650)."],
  ]);
  testAnswers(transfers, [
    ["of a status", "Which transfer failed?", "The $120 transfer to Norland.", "The $780 transfer to Pellam."],
  ]);
});

describe("a bare count", () => {
  testAnswers(crew, [
    ["of a value", "How many people are in Leeds?", "Two.", "Three."],
    ["in a sentence", "How many people are in Leeds?", "There are 2 people.", "There are 3 people."],
    ["in digits", "How many people are in Leeds?", "2.", "3."],
    ["of a denial", "How many people are not in Leeds?", "One.", "Two."],
    ["of a bound", "How many have a bonus over $500?", "Two.", "Three."],
    ["of a name that no row has", "How many people are in York?", "Two people are in Leeds.", "Three."],
  ]);
});

describe("an empty cell in a tally", () => {
  testTwins(
    [
      table(
        "samples",
        ["name", "flag", "discharged"],
        [
          ["Ola", "H", null],
          ["Pim", null, "2027-02-04"],
          ["Rue", "L", null],
        ],
      ),
    ],
    [
      ["a flag of text", "Two results are flagged.", "Three results are flagged."],
      ["a date", "Pim was discharged.", "All patients were discharged."],
    ],
  );
});
