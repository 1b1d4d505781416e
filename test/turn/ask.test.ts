import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { describe, expect, test, vi } from "vitest";
import {
  bytesIn,
  CANARY,
  call,
  calls,
  chainOf,
  deploy,
  FALSE_DRAFT,
  modelServer,
  SETTINGS,
  says,
  scripted,
  TRUE_DRAFT,
} from "./support.js";

const QUESTION = "How many late shipments does Kelby have?";

describe("a turn", () => {
  test("fetches, drafts, checks and records", async () => {
    const deployment = await deploy();
    const steps = [];
    const model = scripted(call("carriers"), TRUE_DRAFT);
    const answer = await deployment.ask(QUESTION, { model, onProgress: ({ step }) => steps.push(step) });
    expect(answer).toMatchObject({
      outcome: "pass",
      text: TRUE_DRAFT,
      provenance: { rescued: false, fallback: false, evidenceFrom: "deployment", model: "scripted" },
    });
    expect(steps).toEqual(["model", "fetch", "model", "check", "record"]);
    expect(model.calls[1].prompt).toContain("[1] | Kelby | ap@kelby.example | 2 | 1200.50");
    expect(await deployment.audit.replay(answer.receipt.id)).toMatchObject({ result: "same" });
  });

  test("a failed draft goes nowhere: not to the rescue, the answer, the history or the disk", async () => {
    const deployment = await deploy();
    const model = scripted([`Looking up ${CANARY}.`, call("carriers")], FALSE_DRAFT, TRUE_DRAFT);
    const answer = await deployment.ask(QUESTION, { model });
    expect(answer).toMatchObject({ outcome: "pass", text: TRUE_DRAFT, provenance: { rescued: true } });
    expect(model.calls[2].prompt).toContain("An earlier answer was withheld (");
    await deployment.ask("And Tern?", { model, history: [answer.receipt.id] });
    expect(JSON.stringify([model.calls, answer]) + bytesIn(deployment.config.data)).not.toContain(CANARY);
  });

  test("there is one rescue, and then the fallback shows the evidence", async () => {
    const deployment = await deploy();
    const model = scripted(call("carriers"), FALSE_DRAFT);
    const answer = await deployment.ask(QUESTION, { model });
    expect(model.calls).toHaveLength(3);
    expect(answer).toMatchObject({ outcome: "withheld", provenance: { rescued: false, fallback: true } });
    expect(answer.text).toContain("Osprey");
    expect(await chainOf(deployment)).toContain('"adopted":false');
  });

  test("a total is withheld until the calculator has made it", async () => {
    const deployment = await deploy();
    const total = "The total balance is 11,386.75 USD.";
    const sum = call("calculate", { operation: "sum", operands: [{ source: "carriers", column: "balance" }] });
    const answer = await deployment.ask("What is owed?", { model: scripted(call("carriers"), total, sum, total) });
    expect(answer).toMatchObject({ outcome: "pass", text: total, provenance: { rescued: true } });
  });

  test("what is fetched twice is evidence once", async () => {
    const model = scripted(call("carriers"), call("carriers"), TRUE_DRAFT);
    const answer = await (await deploy()).ask(QUESTION, { model });
    expect(answer.evidence.map(({ id }) => id)).toEqual(["carriers"]);
    expect(model.calls[2].prompt.match(/\[1\] \| Kelby/g)).toHaveLength(2);
  });

  test("a model that finds no answer abstains, but a rescue that gives up leaves the evidence on show", async () => {
    const deployment = await deploy();
    const text = "I could not find that in the records.";
    const atOnce = await deployment.ask(QUESTION, { model: scripted(call("carriers"), text) });
    expect(atOnce).toMatchObject({ outcome: "abstained", text });
    const later = await deployment.ask(QUESTION, { model: scripted(call("carriers"), FALSE_DRAFT, text) });
    expect(later).toMatchObject({ outcome: "withheld", text: expect.stringContaining("Kelby") });
  });

  test("reasoning goes back with its tool call, and not to the rescue or the reader", async () => {
    const thought = { type: "reasoning", text: CANARY, providerMetadata: { anthropic: { signature: "sealed" } } };
    const model = scripted([thought, call("carriers")], FALSE_DRAFT, `<think>${CANARY}</think>\n${TRUE_DRAFT}`);
    const answer = await (await deploy()).ask(QUESTION, { model });
    expect(answer.text).toBe(TRUE_DRAFT);
    expect(model.calls.map(({ prompt }) => prompt.includes("sealed"))).toEqual([false, true, false]);
  });

  test("an edit to a template is recorded though its version is the same", async () => {
    const hashOf = async (sql) => {
      const deployment = await deploy({ templates: { t: { description: "", sql } } });
      return /"sha256":"(\w+)"/.exec(await chainOf(deployment))[1];
    };
    expect(await hashOf("SELECT 1")).not.toBe(await hashOf("SELECT 2"));
  });

  test("no answer without a record", async () => {
    const deployment = await deploy();
    await deployment.store.db.schema.alterTable("audit_records").renameTo("elsewhere").execute();
    const failure = { code: "AUDIT_WRITE_FAILED" };
    await expect(deployment.ask(QUESTION, { model: scripted(call("carriers"), TRUE_DRAFT) })).rejects.toMatchObject(
      failure,
    );
    await expect(deployment.read("carriers")).rejects.toMatchObject(failure);
    await expect(deployment.check({ evidence: [], draft: "Hello." })).rejects.toMatchObject(failure);
  });
});

describe("a row that the principal may not see", () => {
  const templates = {
    mine: {
      description: "Mine",
      parameters: { owner: { from: "principal" } },
      sql: "SELECT carrier, late_shipments FROM carriers WHERE owner = :owner",
    },
    everyone: { ...SETTINGS.templates.carriers, roles: ["manager"] },
  };
  const draft = "Osprey has 41 late shipments.";

  test.each([
    ["their own template", call("mine")],
    ["naming the bound parameter", call("mine", { owner: "raj" })],
    ["a template of another role", call("everyone")],
  ])("grounds nothing by %s", async (_name, attempt) => {
    const deployment = await deploy({ templates });
    const model = scripted(attempt, draft);
    const answer = await deployment.ask("And the worst?", { model, principal: { id: "ana", roles: ["clerk"] } });
    expect(answer.outcome).toBe("withheld");
    expect(JSON.stringify([answer, model.calls])).not.toContain("Osprey");
    expect(JSON.stringify(model.calls[0].tools)).not.toMatch(/owner|everyone/);
  });

  test("grounds for its owner", async () => {
    const deployment = await deploy({ templates });
    const answer = await deployment.ask("And the worst?", {
      model: scripted(call("mine"), draft),
      principal: { id: "raj" },
    });
    expect(answer.outcome).toBe("pass");
  });
});

describe("history", () => {
  test("holds what was shown, and its facts must be fetched again", async () => {
    const deployment = await deploy();
    const first = await deployment.ask(QUESTION, { model: scripted(call("carriers"), TRUE_DRAFT) });
    const model = scripted(TRUE_DRAFT);
    const second = await deployment.ask("Say that again.", { model, history: [first.receipt.id] });
    expect(model.calls[0].prompt).toContain(TRUE_DRAFT);
    expect(second.outcome).toBe("withheld");
  });

  test("cannot be forged, borrowed or planted through check, and forgets what is erased", async () => {
    const deployment = await deploy();
    const principal = { id: "ana" };
    const own = await deployment.read("carriers", {}, { principal });
    const others = await deployment.read("carriers", {}, { principal: { id: "raj" } });
    const planted = await deployment.check(
      { evidence: own.evidence, draft: TRUE_DRAFT },
      { principal, channel: "ask" },
    );
    const model = scripted(TRUE_DRAFT);
    for (const id of ["made-up", others.receipt.id, planted.receipt.id]) {
      await expect(deployment.ask(QUESTION, { model, principal, history: [id] })).rejects.toMatchObject({
        code: "INVALID_REQUEST",
      });
    }
    await deployment.audit.erase(own.receipt.id, "ana");
    await deployment.ask(QUESTION, { model, principal, history: [own.receipt.id] });
    expect(model.calls[0].prompt).not.toContain("Osprey");
  });
});

describe("a model over HTTP", () => {
  test.each([
    ["a timeout", { hang: true }, "model-timeout", { timeoutSeconds: 0.2 }],
    [
      "429s",
      { status: 429, headers: { "retry-after": "0.01" }, body: { error: { message: CANARY } } },
      "model-rate-limited",
    ],
    [
      "a 429 that outlasts the turn",
      { status: 429, headers: { "retry-after": "9999" }, body: "" },
      "model-rate-limited",
    ],
    ["a wrong key", { status: 401, body: { error: { message: CANARY } } }, "model-error"],
    ["a reply that is not JSON", { body: `<html>${CANARY}` }, "model-error"],
    ["a reply with no choice", { body: { choices: [] } }, "model-error"],
    ["a cut-off reply", says(`${TRUE_DRAFT} ${CANARY}`, "length"), "model-cut-off"],
    ["a reply that the server broke off", says(TRUE_DRAFT, "abort"), "model-cut-off"],
    ["an empty reply", says(" "), "model-empty"],
    ["a reply past the gate's limit", says("a ".repeat(100_001)), "limit-exceeded"],
    ["arguments that are not JSON", calls("carriers", `{"${CANARY}`), "model-malformed"],
    ["arguments that do not fit", calls("carriers", `{"${CANARY}":1}`), "model-malformed"],
    ["a tool that does not exist", calls(CANARY), "model-malformed"],
    ["an endless loop", calls("carriers"), "model-loop"],
  ])("%s ends in a recorded fallback", async (_name, reply, findingClass, turn = {}) => {
    const { url } = await modelServer(reply);
    const deployment = await deploy({ model: { name: "m", url }, turn });
    const answer = await deployment.ask(QUESTION);
    expect(answer).toMatchObject({
      outcome: "withheld",
      findings: [{ class: findingClass }],
      provenance: { fallback: true },
    });
    expect(await deployment.audit.answer(answer.receipt.id)).toMatchObject({ findings: [{ class: findingClass }] });
    expect(JSON.stringify(answer) + (await chainOf(deployment))).not.toContain(CANARY);
  });

  test("a cancelled turn and a failing query end in one too", async () => {
    const deployment = await deploy({
      templates: { broken: { description: "", sql: "SELECT missing FROM carriers" } },
    });
    const cancelled = await deployment.ask(QUESTION, { model: scripted(TRUE_DRAFT), signal: AbortSignal.abort() });
    expect(cancelled.findings).toMatchObject([{ class: "cancelled" }]);
    const failed = await deployment.ask(QUESTION, { model: scripted(call("broken")) });
    expect(failed).toMatchObject({
      findings: [{ class: "source-error" }],
      error: expect.stringContaining("no such column"),
    });
  });

  test("a failing rescue keeps the first verdict and records why", async () => {
    const { url } = await modelServer(calls("carriers"), says(FALSE_DRAFT), { status: 400, body: "" });
    const deployment = await deploy({ model: { name: "m", url } });
    expect((await deployment.ask(QUESTION)).outcome).toBe("withheld");
    expect(await chainOf(deployment)).toContain('"errorClass":"model-error"');
  });

  test("recovers from a 429 and a malformed call, and keeps a vendor's key from other servers", async () => {
    vi.stubEnv("OPENAI_API_KEY", "vendor-key");
    const { url, requests } = await modelServer(
      { status: 429, body: "" },
      calls("carriers", "{"),
      calls("carriers"),
      says(TRUE_DRAFT),
    );
    const deployment = await deploy({ model: { name: "m", url } });
    expect((await deployment.ask(QUESTION)).text).toBe(TRUE_DRAFT);
    expect(requests[0].url).toBe("/v1/chat/completions");
    expect(requests[0].headers.authorization).toBeUndefined();
  });

  test("Anthropic works from the configuration", async () => {
    vi.stubEnv("TEST_MODEL_KEY", "own-key");
    const message = (block, stop_reason) => ({
      body: { type: "message", content: [block], stop_reason, usage: { input_tokens: 1, output_tokens: 1 } },
    });
    const { url, requests } = await modelServer(
      message({ type: "tool_use", id: "t1", name: "carriers", input: {} }, "tool_use"),
      message({ type: "text", text: TRUE_DRAFT }, "end_turn"),
    );
    const deployment = await deploy({ model: { provider: "anthropic", name: "m", url, apiKeyEnv: "TEST_MODEL_KEY" } });
    expect((await deployment.ask(QUESTION)).text).toBe(TRUE_DRAFT);
    expect(requests[1]).toMatchObject({ url: "/v1/messages", headers: { "x-api-key": "own-key" } });
    expect(requests[1].body.messages.at(-1).content).toMatchObject([{ type: "tool_result", tool_use_id: "t1" }]);
  });

  test("the library takes an AI SDK model", async () => {
    const { url } = await modelServer(calls("carriers"), says(TRUE_DRAFT));
    const deployment = await deploy({}, {}, { model: createOpenAICompatible({ name: "own", baseURL: url })("m") });
    expect((await deployment.ask(QUESTION)).text).toBe(TRUE_DRAFT);
  });
});

describe("check", () => {
  const evidence = [{ kind: "table", id: "t", columns: ["carrier", "late_shipments"], rows: [["Kelby", 2]] }];

  test("rescues through the caller's model, and marks the evidence as theirs", async () => {
    const deployment = await deploy();
    const rescue = vi.fn(async () => TRUE_DRAFT);
    const answer = await deployment.check({ id: "r1", question: QUESTION, evidence, draft: FALSE_DRAFT }, { rescue });
    expect(answer).toMatchObject({ id: "r1", text: TRUE_DRAFT, provenance: { rescued: true, evidenceFrom: "caller" } });
    expect(rescue.mock.calls).toEqual([[expect.stringContaining("[1] | Kelby | 2")]]);
    expect(rescue.mock.calls[0][0]).not.toContain(CANARY);
  });

  test("a rescue that throws leaves the draft withheld, and its message behind", async () => {
    const deployment = await deploy();
    const rescue = () => Promise.reject(new Error(CANARY));
    const answer = await deployment.check(
      { evidence: [null, { kind: "table" }, ...evidence], draft: FALSE_DRAFT },
      { rescue },
    );
    expect(answer.outcome).toBe("withheld");
    expect(JSON.stringify(answer)).not.toContain(CANARY);
  });
});
