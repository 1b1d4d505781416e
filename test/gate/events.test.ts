import { describe } from "vitest";
import { table, testTwins } from "./support.js";

const json = (value: unknown) => [{ kind: "json", id: "result", value } as const];

describe("what a column records", () => {
  testTwins(json({ bill: "B-52", amount_usd: 640, due_date: "2026-08-21" }), [
    ["a due date", "The $640 bill is due on August 21.", "The $640 bill was paid on August 21."],
  ]);
  testTwins(json({ loan: "L-9", next_payment_usd: 215, next_payment_date: "2026-10-01" }), [
    ["the next payment", "Your next payment is $215 on October 1.", "You paid $215 on October 1."],
  ]);
  testTwins(json({ matter: "M-3", status: "closed", hearing_date: "2026-04-09" }), [
    ["another event's day", "The hearing was on April 9.", "M-3 was closed on April 9."],
  ]);
  testTwins(json({ account: "Saver", withdrawal_limit_usd: 800, minimum_balance_usd: 250 }), [
    ["a limit", "Your withdrawal limit is $800.", "Your withdrawal was $800."],
    ["a minimum", "The minimum balance is $250.", "Your balance is $250."],
  ]);
  testTwins(json({ sender: "Omar", recipient: "Tess", amount_usd: 720, fee_usd: 6 }), [
    ["a fee for the sum", "Omar sent $720 to Tess.", "Omar sent $6 to Tess."],
  ]);
  testTwins(json({ ward: "Elm", current_census: 31, previous_census: 24 }), [
    ["a level for a change", "The census rose to 31.", "The census rose by 31."],
  ]);
  const entries = table(
    "entries",
    ["merchant", "type", "amount_usd"],
    [
      ["Corley", "debit", 58],
      ["Vintra", "refund", 19],
    ],
  );
  testTwins(
    [entries],
    [
      ["a refund as spending", "You paid Corley $58.", "You paid Vintra $19."],
      ["a debit as income", "You paid Corley $58.", "Corley paid you $58."],
    ],
  );
});

describe("a row's status and flags", () => {
  const drugs = table(
    "drugs",
    ["drug", "status"],
    [
      ["lisinopril", "active"],
      ["apixaban", "discontinued"],
    ],
  );
  testTwins([drugs], [["being on what is over", "He is on lisinopril.", "He is on apixaban."]]);
  const visits = table(
    "visits",
    ["patient", "date", "doctor", "status"],
    [
      ["Ivy", "2026-06-02", "Dr. Amar", "completed"],
      ["Joel", "2026-06-23", "Dr. Amar", "scheduled"],
      ["Kit", "2026-06-24", "Dr. Amar", "cancelled"],
    ],
  );
  testTwins(
    [visits],
    [
      ["a booking as past", "Ivy saw Dr. Amar on June 2.", "Joel saw Dr. Amar on June 23."],
      ["a cancellation as to come", "Joel will see Dr. Amar on June 23.", "Kit will see Dr. Amar on June 24."],
      ["what is done as to come", "Ivy was completed.", "Ivy will be completed."],
    ],
  );
  const bills = table(
    "bills",
    ["customer", "amount_usd", "paid"],
    [
      ["Norr", 130, true],
      ["Osk", 470, false],
    ],
  );
  testTwins([bills], [["a false flag as a verb", "Norr paid $130.", "Osk paid $470."]]);
  testTwins(json({ plan: "P-8", auto_renew: false }), [
    ["a flag whose name is a fixed phrase", "Auto-renew is off.", "Auto-renew is on."],
  ]);
});

describe("a claim in the words of courtesy", () => {
  testTwins(
    [{ kind: "text", id: "terms", text: "The fee is $20." }],
    [
      ["a plural subject", "All the best.", "All accounts earn interest."],
      ["a judgement", "Have a good day.", "Everything looks good."],
    ],
  );
});

describe("a sum beside a list", () => {
  testTwins(json({ total_cents: 56080, charges: [{ code: "FUEL" }, { code: "BASE" }] }), [
    ["is not its length", "There are two charges.", "There are three charges."],
  ]);
});

describe("a word that could pick another row", () => {
  const desks = table(
    "desks",
    ["channel", "tickets", "median_first_reply_min", "csat"],
    [
      ["Chat", 910, 3, 4.7],
      ["Email", 640, 150, 4.2],
    ],
  );
  testTwins(
    [desks],
    [
      [
        "a second superlative",
        "Chat is busiest and best rated, with 910 tickets.",
        "Chat is busiest and best rated, with 640 tickets.",
      ],
      [
        "an ordinal in a label",
        "Email has 640 tickets, with a median first reply of 150 minutes.",
        "Email has 640 tickets, with a median first reply of 3 minutes.",
      ],
    ],
  );
});
