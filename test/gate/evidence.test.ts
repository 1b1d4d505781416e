import { describe, expect, test } from "vitest";
import type { Evidence } from "../../src/gate/index.js";
import { depots, enforcedClasses, gate, retention, table, testTwins } from "./support.js";

describe("each kind of evidence", () => {
  testTwins(
    [depots, retention, { kind: "json", id: "weather", value: { city: "Oslo", temp_c: -4.2 } }],
    [
      ["table", "Kelby has 30 vans.", "Kelby has 20 vans."],
      ["text", "Audit logs are kept for 300 days.", "Audit logs are kept for 30 days."],
      ["json", "The temperature in Oslo is -4.2 °C.", "The temperature in Oslo is 4.2 °C."],
    ],
  );
});

describe("what is malformed contributes nothing, and the rest still counts", () => {
  const marlow = table("more", ["depot", "vans"], [["Marlow", 7]]);
  const malformed = {
    null: null,
    "a string": "Marlow has 7 vans.",
    "an unknown kind": { ...marlow, kind: "sheet" },
    "no id": { ...marlow, id: undefined },
    "columns that are not names": { ...marlow, columns: [1, 2] },
    "rows that are no array": { ...marlow, rows: { 0: ["Marlow", 7] } },
    "text that is no string": { kind: "text", id: "note", text: ["Marlow has 7 vans."] },
    "a short row": { ...marlow, columns: ["depot", "vans", "region"] },
    "a long row": { ...marlow, rows: [["Marlow", 7, 7]] },
    "a cell that is an array": { ...marlow, rows: [["Marlow", [7]]] },
  };
  for (const [name, item] of Object.entries(malformed)) {
    testTwins([item as unknown as Evidence, depots], [[name, "Kelby has 30 vans.", "Marlow has 7 vans."]]);
  }
  testTwins(
    [{ ...depots, rows: [["Marlow", 7], ...depots.rows] }],
    [["a short row among sound ones", "Kelby has 30 vans.", "Marlow has 7 late shipments."]],
  );

  test.each(["Kelby has 30 vans.", "There are no late shipments.", "Yes."])("with no evidence: %s", (draft) => {
    expect(enforcedClasses({ evidence: [], draft })).toEqual(["no-evidence"]);
  });
});

describe("a query's arguments", () => {
  const columns = ["name", { name: "balance", unit: "USD" }, { name: "min_balance", unit: "USD" }];
  testTwins(
    [table("accounts", columns, [["Kelby", 7200, 5000]], { args: { min_balance: 5000 } })],
    [
      ["an echoing column is no value", "Kelby has a balance of $7,200.", "The minimum balance is $5,000."],
      ["nor is it another column's", "Kelby has a balance of $7,200.", "Kelby has a balance of $5,000."],
    ],
  );
  testTwins(
    [table("claims", ["claim_id", "status"], [["CLM-40718", "approved"]], { args: { claim_id: "CLM-40718" } })],
    [["an echoing column names the subject", "Claim CLM-40718 is approved.", "Claim CLM-40719 is approved."]],
  );
  testTwins(
    [table("claims", ["claim_id", "status"], [["CLM-11111", "approved"]], { args: { id: "CLM-40718" } })],
    [["unless a fetched cell disagrees", "Claim CLM-11111 is approved.", "Claim CLM-40718 is approved."]],
  );
});

describe("a result's own counts", () => {
  testTwins(
    [{ ...depots, returnedRows: 3, totalRows: 240, rowLimit: 3 }],
    [
      ["returned and total", "Showing 3 of 240 depots.", "Showing 240 of 3 depots."],
      ["total", "There are 240 depots in total.", "There are 3 depots in total."],
      ["not shown", "There are 237 more depots.", "There are 240 more depots."],
      ["limit", "The results are limited to 3 rows.", "The results are limited to 240 rows."],
      ["a count is not a cell", "Kelby has 30 vans.", "Kelby has 240 vans."],
    ],
  );
  testTwins(
    [{ ...depots, returnedRows: 5, totalRows: 240 }],
    [["a wrong returnedRows grounds nothing", "There are 240 depots in total.", "Showing 5 of 240 depots."]],
  );
  testTwins(
    [{ ...depots, totalRows: 1 }],
    [["nor does a total below the rows", "Kelby has 30 vans.", "There is 1 depot in total."]],
  );
  testTwins(
    [{ ...depots, totalRows: 240, rowLimit: 1 }],
    [["nor does a limit below the rows", "Showing 3 of 240 depots.", "The results are limited to 1 row."]],
  );

  test.each([
    [{}, false],
    [{ truncated: true }, true],
    [{ totalRows: 4 }, true],
    [{ rowLimit: 3 }, true],
    [{ rowLimit: 3, totalRows: 3 }, false],
  ])("with %j, incomplete is %s", (counts, isIncomplete) => {
    const verdict = gate.check({ evidence: [{ ...depots, ...counts }], draft: "Tern Harbour has the most vans." });
    expect(verdict.outcome).toBe(isIncomplete ? "withheld" : "pass");
  });
});

test("a subject taken from late in the question gets a verdict on a shorter draft", () => {
  const rows = [
    ["Kelby", 30],
    ["Kelby", 30],
  ];
  const evidence = [{ ...table("depots", ["depot", "vans"], rows), args: { region: "north" }, truncated: true }];
  const request = { question: "How many of the northern depots have 30 vans?", evidence, draft: "There is one." };
  expect(gate.check(request).outcome).toBe("withheld");
});
