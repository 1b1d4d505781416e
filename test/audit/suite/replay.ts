import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { replayReceipt } from "../../../src/audit/index.js";
import { holds } from "../../../src/audit/replay.js";
import { RELEASE } from "../../../src/gate/embedded.js";
import { connect, deploy, evidence, FALSE_DRAFT, type NewSite, TRUE_DRAFT } from "../site.js";

const MIXED = `${TRUE_DRAFT} Norvik has 7 late shipments. ${TRUE_DRAFT} ${FALSE_DRAFT}`;
const passage = [{ kind: "text", id: "p1", text: "Audit logs are kept for 300 days." }];
const sound = { source: "p1", quote: passage[0].text, claim: passage[0].text };
const assertions = [sound, { ...sound, claim: "Audit logs are kept for 9 days." }, sound, sound];
const drop = { onFailure: "drop" };

export function replay(newSite: NewSite) {
  test.each([
    ["a pass", {}, {}, "same", "the same: pass"],
    ["assertions that passed", {}, { evidence: passage, assertions: [sound] }, "same", "the same: pass"],
    ["a withheld draft", {}, { draft: FALSE_DRAFT }, "unavailable", "only from the review log"],
    ["a withheld draft in the log", { reviewLog: true }, { draft: FALSE_DRAFT }, "same", "the same: withheld"],
    [
      "a vetoed draft in the log",
      { reviewLog: true },
      { vetoes: [{ claim: 0, class: "not-entailed" }] },
      "same",
      "withheld",
    ],
    [
      "a failed rescue in the log",
      { reviewLog: true },
      { draft: FALSE_DRAFT, failed: [{ draft: "Hi 1." }, { draft: MIXED }] },
      "same",
      "withheld",
    ],
    ["dropped sentences", { policy: drop }, { draft: MIXED }, "remainder", "only from the review log"],
    ["dropped assertions", { policy: drop }, { evidence: passage, assertions }, "remainder", "passes again"],
    ["dropped sentences in the log", { policy: drop, reviewLog: true }, { draft: MIXED }, "same", "the same: partial"],
    [
      "a false draft recorded as a pass",
      {},
      { draft: FALSE_DRAFT, verdict: { outcome: "pass" } },
      "different",
      "its outcome: recorded as pass, now withheld",
    ],
    ["text that the gate did not give", {}, { verdict: { text: FALSE_DRAFT } }, "different", "its text:"],
    ["other bindings", {}, { verdict: { bindings: [] } }, "different", "its bindings:"],
    [
      "other findings",
      {},
      { verdict: { findings: [{ class: "x", count: 1, enforced: false }] } },
      "different",
      "its findings:",
    ],
  ])("%s", async (_name, settings, request, result, message) => {
    const { site, check } = await deploy(await newSite(), settings);
    const { id } = await check({ id: "r1", question: "Who is late?", ...request });
    // Under the recorded policy, whatever the deployment's is now.
    const { audit } = await deploy(site, { policy: { citations: "required" } });
    expect(await audit.replay("r1")).toEqual({
      id,
      requestId: "r1",
      result,
      message: expect.stringContaining(message),
    });
  });

  test("a receipt alone replays what was shown, under its own policy", async () => {
    const { audit, check } = await deploy(await newSite(), { policy: drop, reviewLog: true });
    for (const [request, result] of [
      [{}, "same"],
      [{ evidence: passage, assertions: [sound] }, "same"],
      [{ draft: MIXED }, "remainder"],
      [{ evidence: passage, assertions }, "remainder"],
      [{ draft: FALSE_DRAFT }, "unavailable"],
      [{ draft: FALSE_DRAFT, verdict: { outcome: "pass" } }, "different"],
    ]) {
      const { id } = await check({ id: "r1", ...request });
      const bundle = JSON.parse(JSON.stringify(await audit.receipt(id)));
      expect(replayReceipt(bundle)).toMatchObject({ id, requestId: "r1", result });
      expect(holds(replayReceipt(bundle))).toBe(["same", "remainder"].includes(result));
    }
  });

  test("a replay is given the question, and the assertions that were shown", async () => {
    const { audit, check } = await deploy(await newSite(), { policy: drop, reviewLog: true });
    // Kelby's figure: only the question shows that it is the wrong one.
    const { id } = await check({ question: "How many late shipments does Norvik have?", draft: "2." });
    expect((await audit.replay(id)).message).toBe("The verdict is the same: withheld.");
    const { disclosed } = await audit.receipt((await check({ evidence: passage, assertions })).id);
    expect(disclosed.passed.value).toEqual({ whole: false, assertions: [sound, sound, sound] });
  });

  test("a receipt is not replayed with a part left out, another policy or another's key", async () => {
    const { audit, gate } = await deploy(await newSite());
    const recorder = await audit.recordPolicy(gate, { templates: ["payroll"] });
    const request = { evidence, draft: TRUE_DRAFT };
    const { id } = await recorder.record({ principal: "ann", request, verdict: gate.check(request) });
    const bundle = await audit.receipt(id);
    expect(JSON.stringify(bundle)).not.toContain("payroll");
    const { question, ...disclosed } = bundle.disclosed;
    expect(replayReceipt({ ...bundle, disclosed }).message).toContain("leaves out question");
    const policy = { ...bundle.policy, gate: { ...bundle.policy.gate, locale: "de-DE" } };
    expect(() => replayReceipt({ ...bundle, policy })).toThrow("policy is not its record's");
    expect(() => replayReceipt(bundle, { publicKeys: [] })).toThrow("a key other than");
  });

  test("an answer that code wrote has no draft to judge", async () => {
    const { audit, gate, recorder } = await deploy(await newSite(), { reviewLog: true });
    const { id } = await recorder.record({
      principal: "ann",
      request: { evidence },
      verdict: gate.fallback(evidence, "timeout"),
    });
    expect(await audit.replay(id)).toMatchObject({
      result: "unavailable",
      message: expect.stringContaining("No draft"),
    });
    expect(await audit.review(id)).toEqual([]);
  });

  test("a deployment's own rulebook is kept for replay, outside the chain", async () => {
    const files = readdirSync("rulebooks/english").filter((name) => name.endsWith(".txt"));
    const rulebook = Object.fromEntries(files.map((name) => [name, readFileSync(`rulebooks/english/${name}`, "utf8")]));
    rulebook["core.txt"] += "\nhereinafter\n";
    const { site, check, records, query } = await deploy(await newSite(), { policy: { rulebook } });
    await check({ id: "r1" });
    const { audit } = await connect(site);
    expect(await audit.replay("r1")).toMatchObject({ result: "same" });
    expect(replayReceipt(await audit.receipt("r1"))).toMatchObject({ result: "same" });
    expect((await records())[1].policy.gate.rulebook).toBe("custom");
    await query("update audit_policies set policy = replace(policy, 'hereinafter', 'never')");
    await expect(audit.replay("r1")).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });

  test.each([
    ["engine", () => ({ engineId: "older" })],
    ["rulebook", () => ({ rulebookId: "older" })],
    ["policy", (gate) => ({ policy: { ...gate.policy, rulebook: "retired" } })],
  ])("under another %s it names the release to install", async (_name, change) => {
    const { audit, gate } = await deploy(await newSite());
    const recorder = await audit.recordPolicy({ ...gate, ...change(gate) });
    const request = { evidence, draft: TRUE_DRAFT };
    const { id } = await recorder.record({ principal: "ann", request, verdict: gate.check(request) });
    expect(await audit.replay(id)).toMatchObject({
      result: "unavailable",
      message: expect.stringContaining(`factlatch@${RELEASE}`),
    });
  });
}
