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
  ["sum", cells("balance", 1, 2), undefined, "combined balance", "0.30"],
  ["sum", whole("accounts", "balance"), undefined, "total balance", "850.85"],
  ["sum", [{ row: null, source: "accounts", column: "orders" }], null, "total orders", "16"],
  ["sum", whole("accounts", "balance"), 0, "rounded total balance", "851"],
  ["sum", cells("credit", 1, 2), undefined, "combined credit", "9007199254740994"],
  ["difference", cells("balance", 4, 3), undefined, "difference in balance", "-1650.55"],
  ["average", whole("accounts", "orders"), undefined, "average orders", "4.00"],
  ["ratio", cells("orders", 3, 1), undefined, "ratio of orders", "2.6667"],
  ["percent_change", cells("orders", 3, 1), 1, "percent change in orders", "-62.5"],
  ["percent_change", cells("balance", 4, 1), 0, "percent change in balance", "100"],
  ["change", cells("orders", 3, 1), undefined, "change in orders", "-5"],
  ["ratio", [...cells("balance", 4), ...cells("orders", 4)], 0, "ratio of balance to orders", "-80"],
  ["share", [...cells("orders", 3), ...whole("accounts", "orders")], undefined, "share of total orders", "50.00"],
  ["share", cells("orders", 1, 1, 4), 1, "share of orders", "37.5"],
  ["round", cells("balance", 3), 1, "rounded balance", "1250.6"],
  ["round", cells("balance", 3), -2, "rounded balance", "1300"],
  ["round", cells("balance", 4), -3, "rounded balance", "0"],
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
  ["a share of nothing", { operation: "share", operands: cells("orders", 1) }, "two or more"],
  ["a column as a share's part", { operation: "share", operands: whole("accounts", "orders") }, "one cell"],
  [
    "a share of an incomplete result",
    { operation: "share", operands: [...cells("balance", 5), ...whole("top", "balance")] },
    "incomplete",
  ],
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

const printed = (rows, more = {}) => ({ kind: "table", id: "t", columns: ["Item", "Amount"], rows, ...more });
const sumOf = (table, locale) => calculate({ operation: "sum", operands: whole("t", "Amount") }, [table], locale);

test.each([
  [["$1,200.50", "($200)"], undefined, "1000.50", "$"],
  [["$(1,200)", "-$5"], undefined, "-1205", "$"],
  [["12.5%", "(2.5)%"], undefined, "10.0", "%"],
  [["1.200", "950"], "de-DE", "2150", undefined],
  [["1.200,50 €", "3 €"], "de-DE", "1203.50", "€"],
])("printed figures %j in %s add up to %s", (figures, locale, value, unit) => {
  const { rows, columns } = sumOf(printed(figures.map((figure, at) => [`Item ${"AB"[at]}`, figure])), locale);
  expect([rows[0].at(-1), columns.at(-1).unit]).toEqual([value, unit]);
});

test.each(["Up to $5", "1.1–1.2", "1,2", "(5", "$5 million"])("%s is no figure to calculate with", (cell) => {
  expect(() => sumOf(printed([["A", cell]]))).toThrow("no number");
});

test.each([
  ["Accounts; (in millions, except per share amounts)", "Amount", "In millions"],
  ["Amounts in thousands of euros", "Amount", "In thousands of euros"],
  ["Accounts", "Amount ($000)", "In thousands of $"],
  ["Accounts", "2025 £m", "In millions of £"],
  ["Loans of $5,000 or more", "Amount", undefined],
])("under %j and %j, a sum keeps the scale and a percentage has none", (title, column, scale) => {
  const table = printed(
    [
      ["A", "5"],
      ["B", "7"],
    ],
    { title, columns: ["Item", column] },
  );
  const titleOf = (operation) => calculate({ operation, operands: cells(column, 1, 2) }, [table]).title;
  expect([titleOf("sum"), titleOf("percent_change")]).toEqual([scale, undefined]);
});

test("figures in millions are not added to figures in thousands", () => {
  const tables = ["millions", "thousands"].map((scale) => printed([["A", "5"]], { id: scale, title: `(in ${scale})` }));
  expect(() => calculate({ operation: "sum", operands: cells("Amount", 1, 2) }, tables)).toThrow("different scales");
});
