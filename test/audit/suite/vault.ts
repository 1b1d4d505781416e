import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { Keyring } from "../../../src/audit/keyring.js";
import { loadAnswer } from "../../../src/audit/stored.js";
import { seal } from "../../../src/audit/vault.js";
import { deploy, everythingKept, evidence, FALSE_DRAFT, type NewSite, TRUE_DRAFT } from "../site.js";

const CANARY = "Zanzibar";
const CANARY_DRAFT = `Kelby has 90417 late shipments in ${CANARY}.`;
const passage = [{ kind: "text", id: "p1", text: "Audit logs are kept for 300 days. Backups are kept for 30 days." }];
const sound = { source: "p1", quote: "Audit logs are kept for 300 days.", claim: "Audit logs are kept for 300 days." };
const unsound = {
  source: "p1",
  quote: "Backups are kept for 30 days.",
  claim: `Backups are kept in ${CANARY} for 9 days.`,
};

/** All of the vault's entry, decrypted. */
async function decrypted({ store }, id: string) {
  return JSON.stringify((await loadAnswer(store.db, new Keyring(store), id, {})).opened);
}

export function vault(newSite: NewSite) {
  test("an answer comes back with its question, evidence and bindings", async () => {
    const { audit, gate, check } = await deploy(await newSite());
    const question = "Who is\nlate?\0 \ud83d";
    const receipt = await check({ id: "r1", question, channel: "ask" });
    const { text, bindings, outcome, findings, provenance } = gate.check({ question, evidence, draft: TRUE_DRAFT });
    expect(await audit.answer("r1")).toEqual({
      ...{ id: receipt.id, requestId: "r1", seq: 3, time: expect.any(String), principal: "ann", channel: "ask" },
      ...{ outcome, findings, provenance, erased: false, reviewable: false, receipt },
      content: { question, evidence, text, bindings },
    });
    const unnamed = await check({ id: "" });
    expect(unnamed.requestId).toBe(unnamed.id);
    expect((await audit.answer(unnamed.id)).content.question).toBeUndefined();
  });

  test("evidence, question and answer are nowhere in clear, nor is a bare hash of them", async () => {
    const opened = await deploy(await newSite(), { reviewLog: true });
    await opened.check({ question: `Is ${CANARY} late?` });
    await opened.check({ question: `Is ${CANARY} late?` });
    await opened.check({ draft: CANARY_DRAFT });
    const kept = await everythingKept(opened);
    const bare = [TRUE_DRAFT, JSON.stringify(TRUE_DRAFT), JSON.stringify(evidence)].map((text) =>
      createHash("sha256").update(text).digest("hex"),
    );
    expect(kept.includes("late_shipments")).toBe(true);
    for (const secret of [CANARY, "Kelby", "Norvik", ...bare]) expect(kept.includes(secret)).toBe(false);

    const [, , first, second] = await opened.records();
    const salts = await Promise.all([first, second].map(async ({ id }) => (await opened.audit.receipt(id)).disclosed));
    expect(new Set(salts.flatMap((parts) => Object.values(parts).map(({ salt }) => salt))).size).toBe(10);
    expect(new Set([first, second].flatMap(({ sealed }) => Object.values(sealed))).size).toBe(12);
  });

  test.each([
    ["a withheld draft", {}, { draft: CANARY_DRAFT }],
    ["a draft that was rescued", {}, { failed: [{ draft: CANARY_DRAFT }] }],
    [
      "a dropped sentence",
      { onFailure: "drop" },
      { draft: `${TRUE_DRAFT} Norvik has 7 late shipments. ${TRUE_DRAFT} ${CANARY_DRAFT}` },
    ],
    ["a draft that ended in an abstention", {}, { draft: CANARY_DRAFT, verdict: { outcome: "abstained" } }],
    ["a rejected assertion", { onFailure: "drop" }, { evidence: passage, assertions: [sound, sound, sound, unsound] }],
    [
      "a rejected assertion beside a pass",
      { onFailure: "drop" },
      { evidence: passage, assertions: [sound, sound, sound, unsound], verdict: { outcome: "pass" } },
    ],
  ])("law 9, a failed draft goes nowhere but the review log: %s", async (_name, policy, request) => {
    const site = await newSite();
    const off = await deploy(site, { policy });
    const unlogged = await off.check(request);
    expect(await decrypted(off, unlogged.id)).not.toContain(CANARY);
    expect(await off.audit.review(unlogged.id)).toEqual([]);

    const on = await deploy(site, { policy, reviewLog: true });
    const { id } = await on.check(request);
    expect(JSON.stringify(await on.audit.review(id))).toContain(CANARY);
    const shown = [
      await on.audit.answer(id),
      await on.audit.receipt(id),
      await on.audit.replay(id),
      await on.audit.history(),
    ];
    expect(JSON.stringify(shown)).not.toContain(CANARY);
    expect((await everythingKept(on)).includes(CANARY)).toBe(false);
    expect((await on.audit.history({ reviewable: true })).answers).toMatchObject([{ id, reviewable: true }]);
  });

  test("the review log has each failing sentence with what it cited and why it failed", async () => {
    const { audit, check } = await deploy(await newSite(), { reviewLog: true });
    const draft = `${TRUE_DRAFT} Norvik has 90417 late shipments [carriers].`;
    const oversized = "x".repeat(200_001);
    const { id } = await check({ draft, failed: [{ draft: FALSE_DRAFT }, { draft: oversized }] });
    const [first, unread, last] = await audit.review(id);
    expect(first).toMatchObject({ draft: FALSE_DRAFT, outcome: "withheld" });
    expect(unread).toEqual({ draft: oversized, outcome: "withheld", claims: [] });
    expect(last).toMatchObject({ draft, claims: [{ text: expect.stringContaining("Norvik"), cited: ["carriers"] }] });
    expect(last.claims[0].findings).toContainEqual(
      expect.objectContaining({ text: "90417", reason: expect.any(String) }),
    );
    expect(await audit.review((await check()).id)).toEqual([]);
  });

  test("even with the vault's key, other content cannot be put under a record", async () => {
    const { audit, store, check } = await deploy(await newSite());
    const { id, seq } = await check();
    const contents = { text: FALSE_DRAFT, question: null, evidence, bindings: [], passed: null, internal: {} };
    const { secret, sealed } = seal(await new Keyring(store).vaultKey(1), id, contents);
    await store.db.updateTable("audit_answers").set({ secret }).where("seq", "=", seq).execute();
    await store.db.updateTable("audit_vault").set({ sealed }).where("seq", "=", seq).execute();
    await expect(audit.answer(id)).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });

  test("an answer's size is known without reading it", async () => {
    const { audit, check } = await deploy(await newSite());
    const { id } = await check({ question: "?".repeat(5000) });
    expect(await audit.storedBytes(id)).toBeGreaterThan(5000);
    await audit.erase(id, "officer");
    expect(await audit.storedBytes(id)).toBe(0);
  });

  test("a repeated request id neither overwrites nor exposes another's answer", async () => {
    const { audit, check } = await deploy(await newSite());
    const first = await check({ id: "r1", question: "Ann's first" });
    await check({ id: "r1", question: "Ann's second" });
    await check({ id: "r1", principal: "bob", question: "Bob's" });
    await check({ id: first.id, principal: "bob", question: "Bob's shadow" });
    const asked = async (id, principal?) => (await audit.answer(id, { principal })).content?.question;

    expect(await asked("r1", "ann")).toBe("Ann's second");
    expect(await asked("r1", "bob")).toBe("Bob's");
    expect(await asked(first.id)).toBe("Ann's first");
    expect(await asked(first.id, "bob")).toBe("Bob's shadow");
    await expect(asked("r1")).rejects.toMatchObject({ code: "AMBIGUOUS_ID" });
    await expect(audit.erase("r1", "officer")).rejects.toMatchObject({ code: "AMBIGUOUS_ID" });
    for (const principal of ["eve", "", "ANN", "%"]) {
      for (const method of ["answer", "review", "receipt", "replay"]) {
        await expect(audit[method](first.id, { principal })).rejects.toMatchObject({ code: "NOT_FOUND" });
      }
      await expect(audit.erase(first.id, principal, { principal })).rejects.toMatchObject({ code: "NOT_FOUND" });
      expect((await audit.history({ principal, requestId: first.id })).answers).toEqual([]);
    }

    expect(await audit.erase("r1", "ann", { principal: "ann" })).toHaveLength(2);
    expect([await asked("r1", "ann"), await asked("r1", "bob")]).toEqual([undefined, "Bob's"]);
  });

  test.each([
    ["its owner", "update audit_answers set principal = 'bob' where seq = 3"],
    ["its id", "update audit_answers set id = 'another' where seq = 3"],
    ["its content", "update audit_vault set sealed = (select sealed from audit_vault where seq = 4) where seq = 3"],
    ["its key", "update audit_answers set key_seq = 2 where seq = 3"],
    ["the keys", "delete from audit_keys"],
  ])("an answer is not shown once %s has been changed in the database", async (_name, statement) => {
    const { audit, check, query } = await deploy(await newSite());
    await check({ id: "r1" });
    await check({ id: "r2" });
    await query(statement);
    await expect(audit.answer("r1")).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });
}
