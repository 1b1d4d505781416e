import { describe, expect, test } from "vitest";
import { rendered } from "../../src/gate/index.js";
import { bearingOn } from "../../src/turn/bearing.js";
import { Turn } from "../../src/turn/turn.js";
import { call, deploy, FALSE_DRAFT, scripted, TRUE_DRAFT } from "./support.js";

const QUESTION = "How many late shipments does Kelby have?";
const withholding = () => ({ model: scripted(call("carriers"), FALSE_DRAFT) });
const supplied = [{ kind: "json", id: "crm", value: { name: "Kelby", late_shipments: 2, note: "Likely fraud" } }];

describe("the fallback of a deployment", () => {
  test.each([
    [undefined, true, false],
    ["never", false, false],
    ["always", true, true],
  ])("with evidence: %s, shows what was fetched (%s) and what was supplied (%s)", async (evidence, own, callers) => {
    const deployment = await deploy({ policy: { fallback: { evidence, notice: "Please\ncall us.\n" } } });
    const asked = await deployment.ask(QUESTION, withholding());
    const checked = await deployment.check({ evidence: supplied, draft: FALSE_DRAFT });
    expect([asked.text.includes("Osprey"), checked.text.includes("fraud")]).toEqual([own, callers]);
    for (const { text } of [asked, checked]) expect(text.match(/Please call us\./g)).toHaveLength(1);
  });

  test("replays from the review log", async () => {
    const deployment = await deploy({ audit: { reviewLog: true } });
    const { receipt } = await deployment.ask(QUESTION, withholding());
    expect(await deployment.audit.replay(receipt.id)).toMatchObject({ result: "same" });
  });

  test("says that the model failed, or that the turn was cancelled", async () => {
    const deployment = await deploy();
    const model = { modelId: "down", doGenerate: () => Promise.reject(new Error("down")) };
    const down = await deployment.ask(QUESTION, { model });
    const cancelled = await deployment.ask(QUESTION, { model, signal: AbortSignal.abort() });
    expect(down.text).toBe("There is no answer, because the language model is unavailable.");
    expect(cancelled.text).toBe("There is no answer, because the request was cancelled.");
  });

  test("a hidden column stays out of the record and the receipt", async () => {
    const deployment = await deploy();
    const columns = ["carrier", "late_shipments", { name: "note", hidden: true }];
    const evidence = [{ kind: "table", id: "crm", columns, rows: [["Kelby", 2, "Likely fraud"]] }];
    const { outcome, receipt } = await deployment.check({ evidence, draft: "Kelby has 2 late shipments." });
    expect(outcome).toBe("pass");
    expect(JSON.stringify(await deployment.audit.receipt(receipt.id))).not.toContain("fraud");
  });
});

describe("passages that bear on the question", () => {
  const passage = (id, text, more = {}) => ({ kind: "text", id, title: "Staff handbook", text, ...more });
  const evidence = [
    passage("leave", "Annual leave is 25 days.", { supersededBy: "amendment" }),
    passage("amendment", "Clause 4 now reads 28 days."),
    passage("pay", "The annual bonus of the director is 90,000 USD."),
    passage("sso", "Yes", { title: "Is single sign-on supported?" }),
    passage("sso_note", "Enterprise plan only", { title: undefined }),
  ];

  test.each([
    ["How much annual leave does the staff handbook give?", ["leave", "amendment"]],
    ["Is single sign-on supported?", ["sso", "sso_note"]],
    ["Where is the annual fire drill assembly point?", []],
  ])("%s", (question, ids) => {
    expect(bearingOn(question, evidence).map(({ id }) => id)).toEqual(ids);
  });
});

test("a hidden value that the model passes to its next query is hidden there too", async () => {
  const templates = {
    carriers: { description: "", sql: "SELECT carrier, email FROM carriers", columns: { email: { hidden: true } } },
    late: {
      description: "",
      parameters: { email: {} },
      sql: "SELECT late_shipments FROM carriers WHERE email = :email",
    },
  };
  const model = scripted(call("carriers"), call("late", { email: "ap@kelby.example" }), FALSE_DRAFT);
  const answer = await (await deploy({ templates })).ask(QUESTION, { model });
  expect(answer.evidence[1].rows).toEqual([[2]]);
  expect(JSON.stringify(answer)).not.toContain("kelby.example");
});

test("a message cannot enter the chain as a finding's class", async () => {
  const withheld = (await deploy()).withhold({ evidence: [] }, `Failed on: ${FALSE_DRAFT}`);
  await expect(withheld).rejects.toMatchObject({ code: "INVALID_REQUEST" });
});

test.each([
  ["same", "Kelby has 30 vans."],
  ["remainder", "Kelby has 30 vans. Tern has 4 vans. Osprey has 77 vans."],
])("an answer with a remark below it replays as %s", async (result, draft) => {
  const { config, gate, audit } = await deploy({ policy: { onFailure: "drop" } });
  const rows = [
    ["Kelby", 30],
    ["Tern", 4],
    ["Osprey", 9],
  ];
  const evidence = [{ kind: "table", id: "depots", columns: ["depot", "vans"], rows }];
  const turn = new Turn(
    { config, gate, judges: {}, recorder: await audit.recordPolicy(gate) },
    { channel: "ask", evidence, evidenceFrom: "deployment" },
  );
  turn.remark = () => rendered`Page 7 could not be read.`;
  const { text, id } = await turn.finish(() => turn.judge({ draft }));
  expect(text).toMatch(/vans\.\n\nPage 7 could not be read\.$/);
  expect(await audit.replay(id)).toMatchObject({ result });
});

test("erasing an answer erases the records of the messages that its turn sent", async () => {
  const outbound = { send_email: { gated: ["body"], outbox: "outbox.jsonl" } };
  const { ask, audit } = await deploy({ outbound });
  const model = scripted(call("carriers"), call("send_email", { body: TRUE_DRAFT }), TRUE_DRAFT);
  await audit.erase((await ask(QUESTION, { model })).id, "officer");
  expect((await audit.history()).answers).toMatchObject([
    { channel: "ask", erased: true },
    { channel: "outbound", erased: true },
  ]);
});
