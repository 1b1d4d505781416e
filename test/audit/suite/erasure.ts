import { expect, test, vi } from "vitest";
import { verifyReceipt } from "../../../src/audit/index.js";
import { connect, deploy, FALSE_DRAFT, type NewSite, times } from "../site.js";

export function erasure(newSite: NewSite) {
  test("erasing removes the content, is itself recorded, and leaves chain and receipts valid", async () => {
    const { audit, check, records } = await deploy(await newSite(), { reviewLog: true });
    const { id } = await check({ id: "r1", draft: FALSE_DRAFT });
    await check({ id: "r2" });
    const [checkpoint, issued] = [await audit.checkpoint(), await audit.receipt("r1")];

    expect(await audit.erase("r1", "officer")).toEqual([id]);
    expect(await audit.erase("r1", "officer")).toEqual([]);
    expect(await audit.answer("r1")).toMatchObject({ erased: true, reviewable: false, content: undefined });
    expect(await audit.review("r1")).toEqual([]);
    expect(await audit.replay("r1")).toMatchObject({
      result: "unavailable",
      message: expect.stringContaining("erased"),
    });
    expect(await audit.receipt("r1")).toEqual({ ...issued, disclosed: {} });
    expect(verifyReceipt(await audit.receipt("r1")).ok).toBe(true);
    expect((await audit.history()).answers.map(({ erased }) => erased)).toEqual([false, true]);
    expect((await records()).slice(4)).toMatchObject([
      { kind: "erasure", ids: [id], reason: "request", principal: "officer" },
    ]);
    expect((await audit.verify({ checkpoint })).ok).toBe(true);
  });

  test("two replicas that erase the same answer write one record", async () => {
    const { site, audit, check, records } = await deploy(await newSite());
    const other = await connect(site);
    const { id } = await check();
    expect((await Promise.all([audit, other.audit].map((each) => each.erase(id, "officer")))).flat()).toEqual([id]);
    expect((await records()).filter(({ kind }) => kind === "erasure")).toHaveLength(1);
  });

  test("a stray copy of erased ciphertext cannot be read, even with every key", async () => {
    const { audit, store, check, query } = await deploy(await newSite());
    await check({ id: "r1" });
    const copy = await query("select * from audit_vault");
    await audit.erase("r1", "officer");
    await store.db.insertInto("audit_vault").values(copy).execute();
    await expect(audit.answer("r1")).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
  });

  test("the retention period erases what is older, and nothing else", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-03-01T12:00:00Z") });
    const { site, check, records } = await deploy(await newSite());
    const old = await times(600, () => check());
    vi.setSystemTime(new Date("2027-03-01T12:00:00.001Z"));
    const young = await check();
    const { audit } = await connect(site, { retentionDays: 30 });
    expect(await audit.expire()).toBe(0);

    vi.setSystemTime(new Date("2027-03-31T12:00:00.001Z"));
    expect(await (await connect(site)).audit.expire()).toBe(0);
    expect(await (await connect(site, { retentionDays: 1e12 })).audit.expire()).toBe(0);
    expect(await audit.expire()).toBe(600);
    expect(await audit.expire()).toBe(0);
    expect((await audit.answer(young.id)).erased).toBe(false);
    const erasures = (await records()).filter(({ reason }) => reason === "retention");
    expect(erasures.flatMap(({ ids }) => ids)).toEqual(old.map(({ id }) => id));

    vi.setSystemTime(new Date("2027-03-31T12:00:00.002Z"));
    await deploy(site, { retentionDays: 30 });
    expect((await audit.answer(young.id)).erased).toBe(true);
    expect(await audit.expire()).toBe(0);
  });

  test("a clock that was wrong neither holds back nor hastens the expiry of other answers", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { audit, check } = await deploy(await newSite(), { retentionDays: 30 });
    for (const day of ["2099-01-01", "2027-01-02", "2099-01-01", "2027-01-01"]) {
      vi.setSystemTime(new Date(day));
      await check();
    }
    vi.setSystemTime(new Date("2027-06-01"));
    await audit.expire();
    expect((await audit.history()).answers.map(({ erased }) => erased)).toEqual([true, false, true, false]);
  });

  test("a running deployment keeps applying the period, and outlives a sweep that fails", async () => {
    vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
    const { audit, check, query, close } = await deploy(await newSite(), { retentionDays: 1 / 1440 });
    const { id } = await check();
    const warning = new Promise((resolve) => vi.spyOn(process, "emitWarning").mockImplementation(resolve));
    await query("alter table audit_vault rename to away");
    vi.advanceTimersByTime(600_000);
    expect(await warning).toMatchObject({ code: "EXPIRY_FAILED" });
    await query("alter table away rename to audit_vault");
    vi.advanceTimersByTime(600_000);
    await vi.waitUntil(async () => (await audit.answer(id)).erased, { timeout: 60_000 });
    await close();
    expect(vi.getTimerCount()).toBe(0);
  });
}
