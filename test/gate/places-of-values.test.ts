import { describe, expect, test } from "vitest";
import { createGate, type Evidence } from "../../src/gate/index.js";
import { enforcedClasses, gate, table, testTwins } from "./support.js";

const json = (value: unknown): Evidence[] => [{ kind: "json", id: "result", value }];
const text = (said: string): Evidence[] => [{ kind: "text", id: "page", text: said }];

describe("a name in its role", () => {
  testTwins(json({ number: 882, author: "Kavi Dunmore", approved_by: "Lotte Serrin" }), [
    ["after a passive", "Number 882 was approved by Lotte Serrin.", "Number 882 was approved by Kavi Dunmore."],
    ["as the subject", "Kavi Dunmore is the author.", "Lotte Serrin is the author."],
    ["letter for letter", "The author is Kavi Dunmore.", "The author is Kavi Dunmores."],
  ]);
  testTwins(
    [
      table(
        "accounts",
        ["customer", "owner", "payer", "payee"],
        [
          ["Quillon Foods", "Owen Castell", "Norvik Tools", "Hanwei Castings"],
          ["Halvorsen Marine", "Priya Nair", "Serra Growers", "Pallister Coffee"],
        ],
      ),
    ],
    [
      [
        "after a copula",
        "The owner of Quillon Foods is Owen Castell.",
        "The owner of Quillon Foods is Halvorsen Marine.",
      ],
      [
        "after its label",
        "Quillon Foods has a payee of Hanwei Castings.",
        "Quillon Foods has a payee of Norvik Tools.",
      ],
      [
        "of the row before",
        "The payer for Quillon Foods is Norvik Tools. Owen Castell is its owner.",
        "The payer for Quillon Foods is Norvik Tools. Priya Nair is its owner.",
      ],
    ],
  );
});

describe("fields that look alike", () => {
  testTwins(json({ handle: "inkwren", followers: 2140, following: 388 }), [
    ["two forms of a word", "inkwren has 2,140 followers.", "inkwren has 388 followers."],
  ]);
  testTwins(json({ individual: { deductible: 1500 }, family: { deductible: 4000 } }), [
    ["one key under two", "The family deductible is 4,000.", "The family deductible is 1,500."],
  ]);
  testTwins(json({ start: "2027-01-14T09:30", arrive_by: "2027-01-14T09:15" }), [
    ["a date with its time", "It is on January 14 at 9:30 AM.", "Arrive by 9:30 AM."],
  ]);
  testTwins(json({ departs: "18:45", arrives: "21:10" }), [
    [
      "labels dealt in order",
      "It departs and arrives at 18:45 and 21:10, respectively.",
      "It departs and arrives at 21:10 and 18:45, respectively.",
    ],
  ]);
});

describe("the row that is carried on", () => {
  const rows = [
    ["Avon", "Q1", 12],
    ["Avon", "Q2", 15],
    ["Bexley", "Q1", 4],
    ["Bexley", "Q2", 9],
  ];
  testTwins(
    [table("branches", ["branch", "quarter", "complaints"], rows)],
    [["a period", "Avon had 15 complaints in Q2, and Bexley 9.", "Avon had 15 complaints in Q2, and Bexley 4."]],
  );
  testTwins(
    [
      table(
        "payslips",
        ["pay_date", "gross", "taxes"],
        [
          ["2026-12-11", 2240, 448],
          ["2026-12-24", 2618, 531],
        ],
      ),
    ],
    [
      [
        "not into a series",
        "On December 24 the gross was 2,618. Taxes went up from 448 to 531.",
        "On December 24 the gross was 2,618. Taxes were 448.",
      ],
    ],
  );
});

describe("what systems store", () => {
  testTwins(json({ amount: 8900, currency: "usd" }), [["cents", "The amount is $89.", "The amount is $8,900."]]);
  testTwins(json({ amount: 8900, currency: "USD" }), [["dollars", "The amount is $8,900.", "The amount is $89."]]);
  testTwins(json({ currency: "USD", rate: { annual: 0.0625 } }), [
    ["a rate", "The rate is 6.25%.", "The rate is 0.0625%."],
  ]);
  testTwins(json({ viewers_m: 3.8, rain_in: 2, same_day_pct: 71 }), [
    ["a scale that may be a unit", "There are 3.8 million viewers.", "There are 3.8 billion viewers."],
    ["inches", "The rain is 2 inches.", "The rain is 2 feet."],
    ["a percentage after a period", "Same day is 71%.", "Same day is 71 days."],
  ]);
  testTwins(
    [{ kind: "json", id: "fleet", args: { days: 14 }, value: { vans: 30, trips_7d: 90 } }],
    [
      ["an argument's unit", "Over the past 14 days:\n\n- Vans: 30", "Over the past 14 weeks:\n\n- Vans: 30"],
      ["the unit of a period in a name", "There were 90 trips in 7 days.", "There were 90 trips in 7 weeks."],
    ],
  );
  testTwins(json({ age_d: 12, ytd: 8650, due: "20270110" }), [
    ["days", "The age is 12 days.", "The age is 12 years."],
    ["year to date", "The YTD is $8,650.", "The YTD is 8,650%."],
    ["a date in eight digits", "It is due January 10.", "It is due October 1."],
  ]);
  testTwins(
    [
      table(
        "lines",
        ["code", "amount"],
        [
          ["COLL", 1000],
          ["401K", 207],
          ["2026Q1", 78],
          ["Jan-26", 55],
          ["Fri", 85],
          ["Sat", 97],
        ],
      ),
    ],
    [
      ["a code cut short", "The amount for collision is 1,000.", "The amount for collision is 207."],
      ["a plan", "The amount for 401(k) is 207.", "The amount for 401(k) is 78."],
      ["a quarter", "The amount for Q1 is 78.", "The amount for Q2 is 78."],
      ["a month", "The amount for January 2026 is 55.", "The amount for January 26 is 55."],
      ["a weekday", "The amount for Friday is 85.", "The amount for Saturday is 85."],
    ],
  );
  testTwins(text("The fee is $450². The count is 10⁶."), [
    ["a footnote", "The fee is $450.", "The fee is $4,502."],
    ["a power", "The count is 1,000,000.", "The count is 106."],
    ["a power is not its base", "The count is 10⁶.", "The count is 10."],
  ]);
  testTwins(text("☒ Audited\n\n☐ Insured"), [["a box", "It is audited.", "It is insured."]]);
  testTwins(
    text("| Shop | Sales |\n|---|---|\n| Avon | 1.250 |\n| Bure | 980 |"),
    [["a point that groups", "Avon has sales of 1250.", "Avon has sales of 1,25."]],
    "",
    createGate({ locale: "de-DE" }),
  );
  test("an ellipsis is not an empty cell", () => {
    const evidence = [
      table(
        "shops",
        ["shop", "fee"],
        [
          ["Avon", "…"],
          ["Bure", 5],
        ],
      ),
    ];
    expect(gate.check({ evidence, draft: "Avon has no fee." }).outcome).toBe("withheld");
  });
});

describe("a printed table", () => {
  const columns = ["Group", "Kind", "2007 housing units no.", "2007 housing units (%)", "2009 housing units (%)"];
  const rows = [
    [null, "Public", "2,862", "4.7", "4.9"],
    ["Public", "Rural", "1,100", "3.2", "3.6"],
  ];
  testTwins(
    [table("housing", columns, rows)],
    [
      [
        "another year",
        "For Public, the 2007 housing units (%) is 4.7.",
        "For Public, the 2007 housing units (%) is 4.9.",
      ],
      [
        "another word",
        "For Public, the 2007 housing units no. is 2,862.",
        "For Public, the 2007 housing units no. is 4.7.",
      ],
      [
        "a row under it",
        "For Public, Rural, the 2009 housing units (%) is 3.6.",
        "For Public, the 2009 housing units (%) is 3.6.",
      ],
    ],
  );
});

describe("the calculator's results", () => {
  const accounts = table(
    "accounts",
    ["name", { name: "balance", unit: "USD" }, "orders"],
    [
      ["Kelby", "100.00", 3],
      ["Tern", "150.00", 5],
      ["Alder", "500.00", 4],
    ],
  );
  const over = (columns: Parameters<typeof table>[1], row: (string | number)[]) => [
    accounts,
    table("calculation", columns, [row]),
  ];
  testTwins(over(["of", { name: "difference in balance", unit: "USD" }], ["Tern minus Kelby", "50.00"]), [
    [
      "a difference",
      "The difference in balance for Tern minus Kelby is 50.00 USD.",
      "The difference in balance for Kelby minus Tern is 50.00 USD.",
    ],
    [
      "of other rows",
      "The difference in balance between Tern and Kelby is $50.",
      "The difference in balance between Tern and Alder is $50.",
    ],
    ["an operand", "Kelby has a balance of 100.00 USD.", "Kelby has a balance of 50.00 USD."],
  ]);
  testTwins(over(["of", { name: "combined balance", unit: "USD" }], ["Kelby and Tern", "250.00"]), [
    ["a sum", "Kelby and Tern have a combined balance of $250.", "Kelby and Alder have a combined balance of $250."],
    ["a sum is no one row's", "The combined balance of Kelby and Tern is $250.", "Kelby has a balance of $250."],
  ]);
  testTwins(over(["start", "end", { name: "percent change in balance", unit: "%" }], ["Kelby", "Tern", "50.00"]), [
    [
      "a change",
      "The percent change in balance from Kelby to Tern is 50%.",
      "The percent change in balance from Tern to Kelby is 50%.",
    ],
  ]);
  testTwins(over(["of", "start", "end", { name: "change", unit: "$" }], ["Net income", "2024", "2025", "35"]), [
    [
      "between years",
      "The change in net income from 2024 to 2025 is $35.",
      "The change in net income from 2025 to 2024 is $35.",
    ],
  ]);
  testTwins(over(["of", "period", { name: "difference", unit: "$" }], ["Net income", "2025 minus 2024", "35"]), [
    [
      "of years",
      "The difference in net income for 2025 minus 2024 is $35.",
      "The difference in net income for 2024 minus 2025 is $35.",
    ],
  ]);
  testTwins(over(["of", "ratio of balance to orders"], ["Kelby", "33.3333"]), [
    [
      "a ratio",
      "The ratio of balance to orders for Kelby is 33.3333.",
      "The ratio of orders to balance for Kelby is 33.3333.",
    ],
  ]);
  testTwins(over(["part", "whole", { name: "share of balance", unit: "%" }], ["Kelby", "Alder", "20.00"]), [
    ["a share", "Kelby's balance is 20% of Alder's.", "Alder's balance is 20% of Kelby's."],
  ]);
});

test.each([
  ["Paint dries in two days.", "untraced"],
  ["Paint dries in three days.", "refuted"],
  ["Paint dries by 3.", "untraced"],
  ["Paint dries by 4.", "refuted"],
  ["Losses fell by 25%.", "untraced"],
  ["Losses fell by 35%.", "refuted"],
])("a value that may be in another spelling is not refuted: %s", (draft, certainty) => {
  const evidence = text("Paint dries in 48 hours, by 3 p.m. Losses fell by a quarter.");
  const { findings } = gate.check({ evidence, draft });
  expect(findings.find((finding) => finding.class === "unsupported-value")?.certainty).toBe(certainty);
});

test("a name made of two cells is called so", () => {
  const evidence = [
    table(
      "customers",
      ["customer", "vans"],
      [
        ["Tern Freight", 63],
        ["Dunmore Catering", 71],
      ],
    ),
  ];
  expect(enforcedClasses({ evidence, draft: "Dunmore Freight has 63 vans." })).toContain("stitched-name");
});
