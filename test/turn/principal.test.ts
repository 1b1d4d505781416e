import { expect, test } from "vitest";
import { call, deploy, scripted } from "./support.js";

const FILES = { "rows.csv": "item,owner,deputy,region\na,Ann,raj,North\nb,ANN,raj,North\nc,raj,Ann,South\n" };

async function itemsOf(where: string, principal, from = "principal") {
  const parameters = { me: { from }, region: { default: "north" } };
  const sql = `SELECT item FROM rows WHERE (${where}) AND (region = :region OR item = 'c') ORDER BY item`;
  const templates = { mine: { description: "Mine", parameters, sql } };
  const deployment = await deploy({ databases: { main: { files: ["rows.csv"] } }, templates }, FILES);
  return (await deployment.read("mine", {}, { principal })).evidence[0].rows.join("");
}

test.each([
  ["owner = :me", "b"],
  [":me = owner", "b"],
  [":me IN (owner, deputy)", "b"],
  ["owner IN (:me, 'in (shared')", "b"],
  ["owner NOT IN ('raj', :me)", "a"],
  ["owner IN (trim(:me), 'shared')", "b"],
  ["item IN (SELECT item FROM rows WHERE owner = :me)", "b"],
])("in a file, ANN is not Ann where %s, though other text still compares without case", async (where, items) => {
  expect(await itemsOf(where, { id: "ANN" })).toBe(items);
});

test.each(["https://app.example.com/owner", "custom:owner"])("the claim %s can be bound", async (name) => {
  expect(await itemsOf("owner = :me", { id: "x", attributes: { [name]: "raj" } }, `principal.${name}`)).toBe("c");
});

test("a template's hidden column reaches the model and nobody else", async () => {
  const sql = "SELECT carrier, late_shipments, balance FROM carriers";
  const deployment = await deploy({
    templates: { carriers: { description: "", sql, columns: { balance: { hidden: true } } } },
  });
  const sum = call("calculate", { operation: "sum", operands: [{ row: 3, column: "balance" }] });
  const model = scripted(call("carriers"), sum, "Osprey has a balance of 9876.");
  const answers = [await deployment.ask("What does Osprey owe?", { model }), await deployment.read("carriers")];
  expect(model.calls[1].prompt).toContain("9876");
  expect(answers.map(({ outcome }) => outcome)).toEqual(["withheld", "pass"]);
  for (const { text, evidence, receipt } of answers) {
    const { content } = await deployment.audit.answer(receipt.id);
    expect(JSON.stringify([text, evidence, content])).not.toMatch(/9876|balance/);
  }
});
