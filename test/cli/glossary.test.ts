import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { createGate } from "../../src/gate/index.js";
import { calculate } from "../../src/sources/calculator/tool.js";
import { readGlossary, writeGlossary } from "../../src/turn/glossary/file.js";
import { withTerms } from "../../src/turn/glossary/terms.js";
import { open, replayReceipt, showEvidence } from "../../src/turn/index.js";
import { PAYMENTS, payment } from "../server/payments.js";
import { serve } from "../server/serve.js";
import { modelServer, says } from "../turn/support.js";
import { BIN, factlatch, folder } from "./run.js";

const GLOSSARY =
  "tools:\n  get_payment:\n    fields:\n      fx_adj_cents: { names: [markup] }\n      token: { hidden: true }\n";
const [FIRST] = PAYMENTS;
const lines = (requests: readonly object[]) => requests.map((request) => JSON.stringify(request)).join("\n");

async function deploy(config: object, files: Record<string, string> = { "terms.yaml": GLOSSARY }) {
  const deployment = await open({ folder: folder(files), ...config });
  onTestFinished(deployment.close);
  return deployment;
}

test("`learn` prints a glossary with counts and examples, which `check` and `eval` then take", () => {
  const labelled = PAYMENTS.map((request) => ({ ...request, label: { expect: "pass" } }));
  const cwd = folder({ "requests.jsonl": lines(labelled) });
  const run = (...args: string[]) => factlatch(args, { cwd }).stdout;
  const learned = run("learn", "requests.jsonl");
  expect(learned).toMatch(/- markup # 3 × ".*markup.*"/);
  expect(learned).not.toMatch(/Alder|18\.75/);
  writeFileSync(join(cwd, "terms.yaml"), learned);
  const outcomes = (...args: string[]) =>
    run("check", "--batch", "requests.jsonl", ...args).match(/(?<="outcome":")\w+/g);
  expect(outcomes()).toEqual(["withheld", "withheld", "withheld"]);
  expect(outcomes("--glossary", "terms.yaml")).toEqual(["pass", "pass", "pass"]);
  const misses = (...args: string[]) => JSON.parse(run("eval", "requests.jsonl", "--misses", "--json", ...args)).misses;
  expect([misses().length, misses("--glossary", "terms.yaml").length]).toEqual([3, 0]);
  expect(parse(run("learn", "requests.jsonl", "--glossary", "terms.yaml"))).toEqual(parse(learned));
});

test("a draft that is labelled withhold teaches nothing", () => {
  const cwd = folder({
    "requests.jsonl": lines(PAYMENTS.map((request) => ({ ...request, label: { expect: "withhold" } }))),
  });
  expect(parse(factlatch(["learn", "requests.jsonl"], { cwd }).stdout)).toEqual({ tools: {} });
});

test("a glossary reads as people save it, and one that cannot be read says why", async () => {
  const struck =
    "\uFEFFtools:\r\n  t:\r\n    neutral:\r\n    fields:\r\n      kind:\r\n        names:\r\n        codes: { 01: [current] }\r\n";
  const cwd = folder({ "struck.yaml": struck, "empty.yaml": "# Nothing yet\n", "broken.yaml": "tools: [" });
  expect(await readGlossary(join(cwd, "struck.yaml"))).toEqual({
    tools: { t: { fields: { kind: { codes: { "01": ["current"] } } } } },
  });
  expect(await readGlossary(join(cwd, "empty.yaml"))).toEqual({ tools: {} });
  await expect(readGlossary(join(cwd, "broken.yaml"))).rejects.toThrow(
    /Cannot read the glossary .*broken.yaml: .*line 1/,
  );
  await expect(deploy({ policy: { glossary: "absent.yaml" } })).rejects.toThrow("there is no such file");
});

test("an example's line break stays inside its comment", () => {
  const written = writeGlossary([{ tool: "t", word: "yes: no", count: 1, example: "a\n- planted" }]);
  expect(parse(written)).toEqual({ tools: { t: { neutral: ["yes: no"] } } });
});

test("the chain has a glossary's id and not its words, it can be pinned, and replay keeps it", async () => {
  const deployment = await deploy({ profiles: { own: { policy: { glossary: "terms.yaml" } } } });
  const { gate, check } = deployment.profile("own");
  const secret = {
    ...FIRST,
    evidence: FIRST.evidence.map((item) => ({ ...item, value: { ...item.value, token: "s3cret" } })),
  };
  const { outcome, provenance, receipt } = await check(secret);
  expect([outcome, provenance.glossary]).toEqual(["pass", gate.glossaryId]);
  expect((await deployment.check(FIRST)).outcome).toBe("withheld");

  let chain = "";
  for await (const piece of deployment.audit.export()) chain += piece;
  expect(chain).toContain(gate.glossaryId);
  expect(chain).not.toContain("markup");
  const bundle = await deployment.audit.receipt(receipt.id);
  expect(JSON.stringify(bundle)).not.toContain("s3cret");
  expect([(await deployment.audit.replay(receipt.id)).result, replayReceipt(bundle).result]).toEqual(["same", "same"]);

  await deploy({ policy: { glossary: "terms.yaml", pin: { glossary: gate.glossaryId } } });
  await expect(deploy({ policy: { glossary: "terms.yaml", pin: { glossary: "another" } } })).rejects.toThrow(
    "pins glossary",
  );
});

test("a template's codes ground a word only in the rows that have the code, and a read leaves out what the glossary hides", async () => {
  const columns = { stage: { codes: { ZB: ["impounded"] } } };
  const glossary = { tools: { vans: { fields: { pin: { hidden: true } } } } };
  const templates = { vans: { description: "Vans", sql: "SELECT * FROM vans", columns } };
  const config = { databases: { main: { files: ["vans.csv"] } }, templates, policy: { glossary } };
  const deployment = await deploy(config, { "vans.csv": "name,stage,pin\nKelby,ZB,s3cret\nTern,QX,s3cret\n" });
  const { evidence = [], text } = await deployment.read("vans");
  expect(text + JSON.stringify(evidence)).not.toContain("s3cret");
  const outcomeOf = (draft: string) => deployment.gate.check({ evidence, draft }).outcome;
  expect([outcomeOf("Kelby is impounded."), outcomeOf("Tern is impounded.")]).toEqual(["pass", "withheld"]);
});

test("a rescue is shown the glossary's names, and cents as money that the gate takes back", async () => {
  const deployment = await deploy({ policy: { glossary: "terms.yaml" } });
  let prompt = "";
  const rescue = async (given: string) => {
    prompt = given;
    return "Alder Homes has a markup of 18.75.";
  };
  expect(await deployment.check({ ...FIRST, draft: "The markup is $99." }, { rescue })).toMatchObject({
    outcome: "pass",
  });
  expect(prompt).toContain('"amount":"1250.00","fx_adj":"18.75"');
  expect(prompt).toContain('fx_adj (money; also called "markup")');
  expect(prompt).not.toMatch(/cents|125000/);
});

test("a table's cents are shown exactly, and a total of them is money too", () => {
  const rows = [
    ["Kelby", 1520000, "9007199254740993", 5],
    ["Tern", -5, null, 7],
  ];
  const table = {
    kind: "table",
    id: "t",
    columns: ["name", "balance_cents", { name: "cap", unit: "USD cents" }, "fee"],
    rows,
  } as const;
  const glossary = { tools: { t: { fields: { fee: { unit: "cents" } } } } };
  expect(showEvidence([table], undefined, glossary)).toContain(
    "row | name | balance (money) | cap (USD) | fee (money)\n[1] | Kelby | 15200.00 | 90071992547409.93 | 0.05\n[2] | Tern | -0.05 | (empty) | 0.07",
  );
  for (const [column, money, wrong] of [
    ["balance", "15199.95", "$1,519,995"],
    ["fee", "0.12", "$12"],
  ]) {
    const total = calculate(
      { operation: "sum", operands: [{ source: "t", column }] },
      [withTerms(table, glossary)],
      undefined,
    );
    expect(showEvidence([total])).toContain(money);
    const outcomeOf = (figure: string) =>
      createGate().check({ evidence: [total], draft: `The total ${column} is ${figure}.` }).outcome;
    expect([outcomeOf(money), outcomeOf(wrong)]).toEqual(["pass", "withheld"]);
  }
});

test("recorded traffic proposes entries with the verdicts that they change, less the drafts labelled wrong", async () => {
  const server = await serve({
    files: { "base.yaml": "tools: { other: { neutral: [lorry] } }" },
    args: ["--shadow", "--glossary", "base.yaml"],
  });
  onTestFinished(server.stop);
  const odd = ["a", "b"].map((id) => ({ ...payment("Osprey", 100, 7, "commission"), id }));
  for (const request of [...PAYMENTS, ...odd, { ...payment("Marlow", 200, 9), id: "c" }])
    await server.send("/v1/check", request);
  for (const id of ["a", "b", "c"]) await server.send(`/v1/answers/${id}/label`, { label: "wrong" });
  const { json } = await server.send("/v1/review/glossary");
  expect(json).toMatchObject([{ tool: "get_payment", field: "fx_adj_cents", word: "markup", count: 3, changed: 4 }]);
  expect(json[0].changes[0]).toMatchObject({ from: "withheld", to: "pass", label: "wrong" });
  const { text } = await server.send("/v1/review/glossary", { accepted: json });
  expect(text.trim()).toBe(server.cli("learn", "--glossary", "base.yaml"));
  expect(Object.keys(parse(text).tools)).toEqual(["other", "get_payment"]);
});

test("`learn --schema` keeps what a model drafts only for the schema's own fields and codes", async () => {
  const row = {
    properties: {
      net_pay: { description: "In cents" },
      state: { anyOf: [{ enum: ["POSTED", "ON_HOLD"] }, { type: "null" }] },
      earlier: { $ref: "#/$defs/row" },
    },
  };
  const outputSchema = { properties: { slips: { items: { $ref: "#/$defs/row" } } }, $defs: { row } };
  const codes = [
    { code: "POSTED", words: ["cleared", "not held"] },
    { code: "LOST", words: ["gone"] },
  ];
  const fields = [
    { name: "net_pay", names: ["take-home", "the 500"], codes: [], unit: "cents" },
    { name: "state", names: [], codes, unit: "blorps" },
    { name: "bonus", names: ["extra"], codes: [], unit: null },
  ];
  const { url, requests } = await modelServer(says(JSON.stringify({ fields })));
  const cwd = folder({
    "factlatch.yaml": JSON.stringify({ model: { name: "scripted", url } }),
    "tools.json": JSON.stringify({ tools: [{ name: "payslips", outputSchema }, { name: "ping" }] }),
  });
  const { stdout } = await promisify(execFile)(process.execPath, [BIN, "learn", "--schema", "tools.json"], { cwd });
  expect(requests).toHaveLength(1);
  expect(stdout).toContain("- cleared # drafted by a model");
  expect(parse(stdout).tools.payslips.fields).toEqual({
    net_pay: { names: ["take-home"], unit: "cents" },
    state: { codes: { POSTED: ["posted", "cleared"], ON_HOLD: ["on hold"] } },
  });
});

test.each([
  ["[{ name: t, outputSchema: { properties: { a: {} } } }]", "No model is configured"],
  ["[{ name: t, inputSchema: {} }]", "describes no tool's result"],
  ["[", "Cannot read the schema file"],
])("`learn --schema` on %s says why it cannot draft", (schema, reason) => {
  const { status, stderr } = factlatch(["learn", "--schema", "s.yaml"], { cwd: folder({ "s.yaml": schema }) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(reason)]);
});

test("`usual` and a unit are written with their counts", () => {
  const entry = { tool: "t", field: "wait", word: "", count: 4, example: "takes …" };
  expect(
    writeGlossary([
      { ...entry, usual: true },
      { ...entry, unit: "day" },
    ]),
  ).toMatch(/usual: true # 4 × "takes …"\n +unit: day # 4 ×/);
});

test("a share of cents is a percentage and not money, and cents are not added to whole sums", () => {
  const rows = [
    ["Kelby", 1500, 7],
    ["Tern", 2500, 9],
  ];
  const table = { kind: "table", id: "t", columns: ["name", "balance_cents", "fee"], rows } as const;
  const worked = (operation: string, ...operands: object[]) => calculate({ operation, operands }, [table]);
  const share = worked("share", { row: 1, column: "balance" }, { source: "t", column: "balance" });
  expect(showEvidence([share])).toMatch(/share of total balance \(%.*\n.*Kelby \| 37.50$/);
  const outcomeOf = (figure: string) =>
    createGate().check({ evidence: [share], draft: `Kelby has a share of total balance of ${figure}.` }).outcome;
  expect([outcomeOf("37.5%"), outcomeOf("0.375%")]).toEqual(["pass", "withheld"]);
  expect(() => worked("sum", { row: 1, column: "balance" }, { row: 1, column: "fee" })).toThrow("different units");
});
