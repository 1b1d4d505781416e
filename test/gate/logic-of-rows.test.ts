import { describe, expect, test } from "vitest";
import type { Evidence } from "../../src/gate/index.js";
import { gate, table, testTwins } from "./support.js";

const json = (value: object): Evidence[] => [{ kind: "json", id: "result", value } as Evidence];

describe("flags and denials", () => {
  testTwins(
    [
      table(
        "policies",
        ["coverage", "limit_usd", "included", "end_date", "late_fee"],
        [
          ["Dwelling", 4000, true, "2027-03-01", 15],
          ["Flood", 900, false, null, 0],
          ["Theft", 700, null, "2027-05-09", 20],
        ],
      ),
    ],
    [
      ["a false flag", "Flood is not included.", "Flood is included."],
      ["a true flag", "Dwelling is included.", "Dwelling isn't included."],
      ["an empty flag is not false", "Flood is not included.", "Theft is not included."],
      ["an empty date", "Flood has no end date.", "Theft has no end date."],
      ["a zero", "Flood has no late fee.", "Dwelling has no late fee."],
      [
        "none of the last measure",
        "Theft has a late fee of $20, and Flood has none.",
        "Theft has a late fee of $20, and Dwelling has none.",
      ],
      ["a clause cut short", "Dwelling is included, but Flood isn't.", "Flood is not included, but Dwelling isn't."],
      ["so is", "Dwelling is included.", "Dwelling is included, and so is Flood."],
    ],
  );
  testTwins(json({ employee: "Teo Vance", blocker: "MISSING_BANK_ACCOUNT", last_login: "2026-05-19" }), [
    ["the cell's own denial", "Teo Vance has no bank account.", "Teo Vance has a bank account."],
    [
      "since another day",
      "Teo Vance hasn't logged in since May 19, 2026.",
      "Teo Vance hasn't logged in since May 13, 2026.",
    ],
    ["not since the last time", "Teo Vance hasn't logged in since May 19, 2026.", "Teo Vance hasn't logged in."],
  ]);
  testTwins(
    [
      table(
        "stock",
        ["item", "status"],
        [
          ["Raspberries", "OUT_OF_STOCK"],
          ["Oats", "IN_STOCK"],
        ],
      ),
    ],
    [
      ["out of", "Raspberries are out of stock.", "Oats are out of stock."],
      ["in", "Oats are in stock.", "Raspberries are in stock."],
      ["not in", "Raspberries are not in stock.", "Oats are not in stock."],
    ],
  );
  testTwins(json({ not_submitted: ["Ivo Petrak"], submitted: ["Lacey Munn"] }), [
    ["a column's own denial", "Ivo Petrak hasn't submitted.", "Ivo Petrak has submitted."],
  ]);
});

describe("statuses", () => {
  testTwins(
    [
      table(
        "orders",
        ["order_id", "status", "total_usd"],
        [
          ["A-100", "PROCESSING", 40],
          ["A-200", "DELIVERED", 55],
        ],
      ),
    ],
    [
      ["bears out not yet", "Order A-100 hasn't shipped yet.", "Order A-200 hasn't shipped yet."],
      ["is not done", "Order A-200 has been delivered.", "Order A-100 has been completed."],
    ],
    "Has it shipped, and has it been completed?",
  );
  testTwins(
    [
      table(
        "medications",
        ["drug", "dose_mg", "status"],
        [
          ["warfarin", 5, "active"],
          ["aspirin", 81, "discontinued"],
        ],
      ),
    ],
    [
      [
        "over is not current",
        "She currently takes warfarin 5 mg.",
        "She currently takes aspirin 81 mg.",
        "superseded-text",
      ],
      [
        "under a heading",
        "Current medications:\n\n- warfarin 5 mg",
        "Current medications:\n\n- warfarin 5 mg\n- aspirin 81 mg",
        "superseded-text",
      ],
      [
        "unless it is said",
        "She takes warfarin 5 mg. Aspirin 81 mg is discontinued.",
        "She takes warfarin 5 mg and aspirin 81 mg.",
      ],
    ],
    "What does she take?",
  );
});

describe("results", () => {
  const none = "I could not find any invoices.";
  test("an empty result bears out finding nothing, and rows refute it", () => {
    expect(gate.check({ evidence: [table("invoices", ["amount"], [])], draft: none }).outcome).toBe("pass");
    const { findings } = gate.check({ evidence: [table("invoices", ["amount"], [[5], [9]])], draft: none });
    expect(findings).toContainEqual(expect.objectContaining({ class: "polarity-mismatch", certainty: "refuted" }));
  });
  testTwins(
    [table("invoices", ["amount"], [], { args: { status: "overdue" } })],
    [["an empty result keeps its filter", "You have no overdue invoices.", "You have no invoices."]],
  );
  const names = ["Avon", "Bure", "Cam", "Dart", "Eden", "Frome", "Glen", "Hull", "Irwell", "Kent"];
  const listed = names
    .slice(0, 5)
    .map((name, at) => `- ${name}: ${900 - at * 10} sales`)
    .join("\n");
  const rows = names.map((name, at) => [name, 900 - at * 10]);
  testTwins(
    [table("shops", ["shop", "sales"], rows, { totalRows: 59, truncated: true })],
    [
      ["some of those fetched", `Showing 5 of 59 rows:\n\n${listed}`, `Showing 12 of 59 rows:\n\n${listed}`],
      ["said afterwards", `${listed}\n\nShowing 5 of 59 rows.`, `${listed}\n\nShowing 5 of 10 rows.`],
      ["as many as are listed", `${listed}\n\nShowing 5 of 59 rows.`, `${listed}\n\nShowing 7 of 59 rows.`],
    ],
  );
  testTwins(
    [table("shops", ["shop", "sales"], rows)],
    [["bare names", "Avon and Bure.", "Dart and Eden."]],
    "Which are the top 2 shops by sales?",
  );
  testTwins(
    [table("shops", ["shop", "sales"], rows)],
    [["a bare name in a bound", "Avon.", "Kent."]],
    "Which shop has sales over 895?",
  );
});

describe("comparisons", () => {
  testTwins(
    [
      table(
        "stores",
        ["store", "sales_usd", "target_usd", "prev_sales_usd"],
        [
          ["Avon", 410, 390, 450],
          ["Bure", 260, 300, 200],
          ["Cam", 350, 345, 350],
        ],
      ),
    ],
    [
      ["a named column", "Avon is above its target.", "Bure is above its target."],
      ["meeting it", "Avon met its target.", "Bure met its target."],
      ["missing it", "Bure missed its target.", "Cam missed its target."],
      ["counted", "Two stores beat their target.", "Three stores beat their target."],
      ["only", "Bure is the only store below target.", "Avon is the only store above target."],
      ["all", "Avon and Cam are both above target.", "All stores are above target."],
      ["an earlier column", "Avon's sales fell to $410.", "Avon's sales rose to $410."],
      ["no change", "Cam's sales haven't changed.", "Bure's sales haven't changed."],
      ["another row", "Avon has higher sales than Bure.", "Bure has higher sales than Cam."],
      ["denied", "Bure's sales are not higher than Avon's.", "Avon's sales are not higher than Bure's."],
      ["the subject a phrase back", "Cam has sales of $350, ahead of Bure.", "Cam has sales of $350, ahead of Avon."],
    ],
  );
  testTwins(
    [
      table(
        "output",
        ["plant", "year", "tonnes"],
        [
          ["Alder", 2025, 612],
          ["Alder", 2026, 655],
          ["Birch", 2025, 340],
          ["Birch", 2026, 298],
        ],
      ),
    ],
    [
      [
        "two times",
        "Birch's tonnes were lower in 2026 than in 2025.",
        "Alder's tonnes were lower in 2026 than in 2025.",
      ],
      [
        "two rows at one time",
        "Alder has more tonnes than Birch in 2026.",
        "Birch has more tonnes than Alder in 2026.",
      ],
      ["a trend", "Birch's tonnes have fallen.", "Alder's tonnes have fallen."],
      ["the row before", "Birch fell to 298 tonnes in 2026.", "Birch rose to 298 tonnes in 2026."],
      ["not another plant's row", "Birch fell to 298 tonnes in 2026.", "Birch fell to 340 tonnes in 2025."],
    ],
  );
  testTwins(
    [
      table(
        "labs",
        ["test", "result", "ref_low", "ref_high"],
        [
          ["Ferritin", 9, 15, 150],
          ["Sodium", 138, 135, 145],
        ],
      ),
    ],
    [
      ["low", "Ferritin is low.", "Ferritin is high."],
      ["within", "Sodium is within the reference range.", "Ferritin is within the reference range."],
      ["outside", "Ferritin is outside the reference range.", "Sodium is outside the reference range."],
    ],
    "Is anything high or low, or outside the reference range?",
  );
  testTwins(
    [
      table(
        "shifts",
        ["shift", "lines_per_hr", "wait_minutes", "outages"],
        [
          ["Early", 96, 9, 4],
          ["Swing", 112, 14, 13],
          ["Night", 84, 6, 7],
        ],
      ),
    ],
    [
      ["a speed", "Swing was fastest at 112 lines per hour.", "Night was fastest at 84 lines per hour."],
      ["a duration", "Night had the quickest wait, 6 minutes.", "Swing had the quickest wait, 14 minutes."],
      ["a burden", "Swing was worst, with 13 outages.", "Swing was best, with 13 outages."],
    ],
  );
});

describe("answers", () => {
  testTwins(
    json({ flight: "ZR 418", on_time: false, gate: "B12" }),
    [["a remark", "Unfortunately not. The gate is B12.", "Yes. The gate is B12."]],
    "Is my flight on time?",
  );
});

describe("what a comparison is set against", () => {
  testTwins(json({ price: { was: 45, now: 32 } }), [
    ["an earlier key", "The price fell to 32.", "The price rose to 32."],
  ]);
  testTwins(json({ dispute_pct: 1.3, bag_kg: 21, bag_limit_kg: 12 }), [
    [
      "a limit that the draft gives",
      "The bag is 21 kg, over the 12 kg limit.",
      "The bag is 21 kg, within the 12 kg limit.",
    ],
  ]);
  testTwins(json({ delivered_on: "2027-03-02", estimated_on: "2027-03-03" }), [
    [
      "ahead of a date",
      "It was delivered on March 2, ahead of the March 3 estimate.",
      "It was delivered on March 2, behind the March 3 estimate.",
    ],
  ]);
  testTwins(
    [
      table(
        "briefs",
        ["client", "words", "word_limit", "filed"],
        [
          ["Alder", 7400, 8000, true],
          ["Birch", 6900, 6500, false],
          ["Cedar", 5100, 6000, false],
        ],
      ),
    ],
    [["a mark that shares a word", "Alder is within the word limit.", "Birch is within the word limit."]],
  );
  testTwins(json({ scores: { braking: 61, speed: 88, parking: 94 } }), [
    ["the keys of one object", "Parking is highest.", "Braking is highest."],
  ]);
  testTwins(json({ last_scan_city: "Tulsa" }), [
    ["a name that says latest", "The latest scan was in Tulsa.", "The earliest scan was in Tulsa."],
  ]);
});

describe("what bears out a denial", () => {
  testTwins(json({ id: "Q-17", exclusions: ["piano", "storage"] }), [
    ["a list of what is left out", "Q-17 does not include the piano.", "Q-17 includes the piano."],
  ]);
  testTwins(json({ driver: null, dispatcher: "Ann Lee", partner_airlines: false, lounge: true }), [
    ["an empty subject", "A driver has not been assigned.", "A dispatcher has not been assigned."],
    ["a flag further on", "It is not available on partner airlines.", "It is available on partner airlines."],
  ]);
  testTwins(json({ product: "Saver", early_withdrawal: "not allowed", statements: "monthly" }), [
    ["a cell that says no", "Saver has no early withdrawal.", "Saver has no statements."],
  ]);
  testTwins(json({ bond: "Calder", callable: true, revoked: false }), [
    ["what can be is not what was", "Calder is callable.", "Calder is called."],
    ["what is not is not what cannot be", "Calder is not revoked.", "Calder cannot be revoked."],
  ]);
});

describe("who does what to whom", () => {
  testTwins(json({ staff: "Joy Tam", supervisor: "Meg Ulrich" }), [
    ["a column named after the verb", "Meg Ulrich supervises Joy Tam.", "Joy Tam supervises Meg Ulrich."],
    ["a role after the verb", "Meg Ulrich is the supervisor.", "Joy Tam is the supervisor."],
  ]);
  testTwins(json({ actor: "Fern", action: "block", target: "Oakley" }), [
    ["the giving end", "Fern blocked Oakley.", "Oakley blocked Fern."],
  ]);
});
