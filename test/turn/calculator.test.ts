import { expect, test } from "vitest";
import { createGate } from "../../src/gate/index.js";
import { calculate } from "../../src/sources/calculator/tool.js";

const accounts = {
  kind: "table",
  id: "accounts",
  columns: ["name", "region", { name: "balance", unit: "USD" }, "orders", "credit"],
  rows: [
    ["Kelby", "North", "0.10", 3, "9007199254740993"],
    ["Tern", "North", "0.20", 0, "1"],
    ["Osprey", "North", "1250.55", 8, null],
    ["Alder", "South", "-400.00", 5, "2"],
  ],
};
const evidence = [
  accounts,
  { kind: "table", id: "top", columns: ["name", "balance"], rows: [["Kelby", 5]], totalRows: 9 },
  { kind: "table", id: "echo", columns: ["name", "floor"], rows: [["Kelby", "777.00"]], args: { at_least: 777 } },
  {
    kind: "table",
    id: "fx",
    columns: ["name", "amount", "ccy"],
    rows: [
      ["A", 1, "USD"],
      ["B", 2, "EUR"],
    ],
  },
];
const cells = (column, ...rows) => rows.map((row) => ({ row, column }));
const whole = (source, column) => [{ source, column }];

test.each([
  ["sum", cells("balance", 1, 2), undefined, "combined_balance", "0.30"],
  ["sum", whole("accounts", "balance"), undefined, "total_balance", "850.85"],
  ["sum", [{ row: null, source: "accounts", column: "orders" }], null, "total_orders", "16"],
  ["sum", whole("accounts", "balance"), 0, "rounded_total_balance", "851"],
  ["sum", cells("credit", 1, 2), undefined, "combined_credit", "9007199254740994"],
  ["difference", cells("balance", 4, 3), undefined, "difference_balance", "-1650.55"],
  ["average", whole("accounts", "orders"), undefined, "average_orders", "4.00"],
  ["ratio", cells("orders", 3, 1), undefined, "ratio_orders", "2.6667"],
  ["percent_change", cells("orders", 3, 1), 1, "percent_change_orders", "-62.5"],
  ["percent_change", cells("balance", 4, 1), 0, "percent_change_balance", "100"],
  ["round", cells("balance", 3), 1, "rounded_balance", "1250.6"],
  ["round", cells("balance", 3), -2, "rounded_balance", "1300"],
  ["round", cells("balance", 4), -3, "rounded_balance", "0"],
])("%s of %j to %s places", (operation, operands, places, name, value) => {
  const { columns, rows } = calculate({ operation, operands, places }, evidence);
  expect([columns.at(-1).name, rows[0].at(-1)]).toEqual([name, value]);
});

test.each([
  ["a typed number", { operation: "sum", operands: [5, 6] }, "Wrong arguments"],
  ["a label of the model's own", { operation: "sum", operands: cells("orders", 1), label: "profit" }, "does not take"],
  ["a row that was not fetched", { operation: "sum", operands: cells("orders", 99) }, "this turn's results"],
  ["all of an incomplete result", { operation: "sum", operands: whole("top", "balance") }, "incomplete"],
  ["a column that echoes an argument", { operation: "round", operands: whole("echo", "floor") }, "repeats an argument"],
  ["an empty cell", { operation: "sum", operands: whole("accounts", "credit") }, "no number"],
  ["one cell twice", { operation: "sum", operands: cells("orders", 1, 1) }, "once"],
  ["unlike units", { operation: "sum", operands: [...cells("balance", 1), ...cells("orders", 1)] }, "different units"],
  ["unlike currencies", { operation: "sum", operands: whole("fx", "amount") }, "different units"],
  ["a difference of currencies", { operation: "difference", operands: cells("amount", 7, 8) }, "different units"],
  ["division by zero", { operation: "ratio", operands: cells("orders", 1, 2) }, "zero"],
  ["too few cells", { operation: "difference", operands: cells("orders", 1) }, "takes 2"],
])("refuses %s", (_name, call, message) => {
  expect(() => calculate(call, evidence)).toThrow(message);
});

test.each([
  ["sum", [1, 3], "Kelby and Osprey have a combined balance of 1,250.65 USD.", "pass"],
  ["sum", [1, 3], "Kelby has a balance of 1,250.65 USD.", "withheld"],
  ["sum", [1, 3], "Kelby and Tern have a combined balance of 1,250.65 USD.", "withheld"],
  ["sum", [1, 3], "The total balance for North is 1,250.65 USD.", "withheld"],
  ["sum", [1, 3], "The total balance is 1,250.65 USD.", "withheld"],
  ["sum", [1, 3], "Kelby and Osprey have a profit of 1,250.65 USD.", "withheld"],
  ["difference", [3, 1], "The difference in balance for Osprey minus Kelby is 1,250.45 USD.", "pass"],
  ["difference", [3, 1], "The difference in balance for Kelby minus Osprey is 1,250.45 USD.", "withheld"],
  ["difference", [3, 1], "Osprey has a balance of 1,250.45 USD.", "withheld"],
  ["percent_change", [1, 2], "The percent change in balance from Kelby to Tern is 100%.", "pass"],
  ["percent_change", [1, 2], "The percent change in balance from Tern to Kelby is 100%.", "withheld"],
  ["round", [3], "Osprey has a rounded balance of 1,251 USD.", "pass"],
  ["round", [3], "Osprey has a balance of 1,251 USD.", "withheld"],
  ["sum", [1, 2, 3, 4], "The total balance is 850.85 USD.", "pass"],
  ["sum", [1, 2, 3, 4], "The average balance is 850.85 USD.", "withheld"],
])("after a %s of rows %j: %s", (operation, rows, draft, outcome) => {
  const result = calculate({ operation, operands: cells("balance", ...rows) }, [accounts]);
  expect(createGate().check({ evidence: [accounts, result], draft }).outcome).toBe(outcome);
});
