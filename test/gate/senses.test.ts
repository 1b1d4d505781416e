import { describe, expect, test } from "vitest";
import { gate, table, testTwins } from "./support.js";

const json = (value) => [{ kind: "json", id: "tool", value }] as const;
const text = (...texts) => texts.map((one, at) => ({ kind: "text", id: `doc_${at}`, text: one }) as const);
const certainties = (evidence, draft) =>
  gate
    .check({ evidence, draft })
    .findings.filter(({ enforced }) => enforced)
    .map(({ certainty }) => certainty);

describe("a column keeps its sense", () => {
  testTwins(json({ card: "Onyx", overdraft_limit: 500, fees_billed: 32, currency: "USD" }), [
    ["a limit is no fee", "Your overdraft limit is $500.", "Your overdraft fee is $500."],
    ["what is billed is not paid", "Fees of $32 were billed.", "Fees of $32 were paid."],
  ]);
  testTwins(json({ matter: "M-17", status: "stayed" }), [
    ["its cell follows its name", "M-17 has a status of stayed.", "M-17 has a status of closed."],
  ]);
  testTwins(json({ wire_id: "W-88", amount_usd: 250, status: "pending" }), [
    ["what is pending is not sent", "Wire W-88 for $250 is pending.", "Wire W-88 for $250 has been sent."],
    ["no reason is added", "Wire W-88 is pending.", "Wire W-88 is pending due to a system issue."],
  ]);
});

describe("two ends keep their order", () => {
  testTwins(json({ flight: "QX318", from: "Oslo", to: "Vienna" }), [
    ["a journey", "QX318 flies from Oslo to Vienna.", "QX318 flies from Vienna to Oslo."],
  ]);
  testTwins(json({ payer: "Ines Voller", payee: "Brack Roofing", amount_eur: 1420 }), [
    ["a payment", "Ines Voller paid Brack Roofing €1,420.", "Brack Roofing paid Ines Voller €1,420."],
  ]);
});

describe("a passage", () => {
  testTwins(text("Give metformin 500 mg twice daily. Her mother had breast cancer."), [
    ["a dose's frequency", "Give metformin 500 mg twice daily.", "Give metformin 500 mg daily."],
    ["a relative's illness", "Her mother had breast cancer.", "She had breast cancer."],
  ]);
  testTwins(text("The airline declined to confirm the closure. Lumo has stopped selling heaters."), [
    ["a refusal", "The airline declined to confirm the closure.", "The airline confirmed the closure."],
    ["an end", "Lumo has stopped selling heaters.", "Lumo sells heaters."],
  ]);
});

describe("a measure in another unit", () => {
  testTwins(json({ procedure: "Biopsy", duration_minutes: 135, dose_mg: 1000 }), [
    ["hours and minutes", "The duration is 2 hours and 15 minutes.", "The duration is 2 hours and 35 minutes."],
    ["grams", "The dose is 1 g.", "The dose is 10 g."],
  ]);
});

describe("a word that the evidence lacks", () => {
  const evidence = [
    table(
      "depots",
      ["depot", "vans"],
      [
        ["Kelby", 30],
        ["Tern", 4],
      ],
    ),
  ];
  test.each(["Kelby scrapped 30 vans.", "Kelby has 30 broken vans.", "Kelby has 30 spare vans."])(
    "is untraced as a predicate or a modifier: %s",
    (draft) => expect(certainties(evidence, draft)).toEqual(["untraced"]),
  );
  test("another row's figure is refuted, and a bare rounding only untraced", () => {
    expect(certainties(evidence, "Kelby has 4 vans.")).toEqual(["refuted"]);
    expect(certainties(json({ balance_usd: 3180.5 }), "The balance is $3,200.")).toEqual(["untraced"]);
  });
});

test.each([
  ["I can't make that decision for you.", "pass"],
  ["One moment while I look that up.", "pass"],
  ["If you have any questions, just reply to this email.", "pass"],
  ["Anything else you'd like to know?", "pass"],
  ["Sorry you're unwell.", "pass"],
  ["Sorry you're overdrawn.", "withheld"],
  ["Sorry, that is a loss.", "withheld"],
  ["If you have any questions, the fee is waived.", "withheld"],
])("with no evidence, %s is %s", (draft, outcome) => expect(gate.check({ evidence: [], draft }).outcome).toBe(outcome));
