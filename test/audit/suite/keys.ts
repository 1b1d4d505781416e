import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { verifyReceipt } from "../../../src/audit/index.js";
import { unwrap } from "../../../src/audit/keyring.js";
import { connect, deploy, type NewSite } from "../site.js";

const [ONE, TWO] = ["1f".repeat(32), "2E".repeat(32)];

export function keys(newSite: NewSite) {
  test("a rotation reaches a running replica at once, and all that came before still verifies", async () => {
    const { site, audit, check, records } = await deploy(await newSite());
    const before = await check({ question: "Before?" });
    const checkpoint = await audit.checkpoint();
    const other = await connect(site);
    const publicKey = await other.audit.rotateKeys("officer");
    const [during, after] = [await check({ question: "During?" }), await check({ question: "After?" })];

    expect(publicKey).not.toBe(before.publicKey);
    expect([during.publicKey, after.publicKey]).toEqual([publicKey, publicKey]);
    expect((await audit.status()).publicKeys).toEqual([before.publicKey, publicKey]);
    expect((await records())[3]).toMatchObject({ kind: "key", publicKey, principal: "officer" });
    for (const reader of [audit, other.audit]) {
      const answers = await Promise.all([before, during, after].map(({ id }) => reader.answer(id)));
      expect(answers.map(({ content }) => content.question)).toEqual(["Before?", "During?", "After?"]);
      expect(answers.map(({ receipt }) => receipt)).toEqual([before, during, after]);
    }
    expect(verifyReceipt(await audit.receipt(before.id), { publicKeys: [before.publicKey] }).ok).toBe(true);
    expect((await audit.verify({ checkpoint })).ok).toBe(true);
    expect((await audit.verify({ checkpoint: await audit.checkpoint(), publicKeys: [publicKey] })).ok).toBe(true);
  });

  test("a retired key can no longer sign, and new answers are sealed under the new one", async () => {
    vi.stubEnv("FACTLATCH_MASTER_KEY", ONE);
    const { audit, check, query } = await deploy(await newSite());
    await audit.rotateKeys("officer");
    await check();
    await check();
    const rows = await query("select * from audit_keys order by seq");
    const [retired, current] = rows.map((row) => unwrap(row, [Buffer.from(ONE, "hex")], "."));
    expect([Object.keys(retired), Object.keys(current)]).toEqual([["vault"], ["vault", "signing"]]);
    expect(retired.vault).not.toBe(current.vault);
    expect((await query("select key_seq from audit_answers order by seq")).at(-1)).toEqual({ key_seq: rows[1].seq });
  });

  test("taking the newest key away does not bring back a retired one", async () => {
    const { audit, check, query } = await deploy(await newSite());
    await audit.rotateKeys("officer");
    await query("delete from audit_keys where seq > 1");
    await expect(check()).rejects.toMatchObject({ code: "AUDIT_ALTERED" });
    expect((await audit.verify()).ok).toBe(false);
  });

  test("a stranger's key in the table is not handed out or believed", async () => {
    const [ours, theirs] = [await deploy(await newSite()), await deploy(await newSite())];
    await ours.check({ id: "r1" });
    const [planted] = await theirs.query("select * from audit_keys");
    await ours.store.db
      .insertInto("audit_keys")
      .values({ ...planted, seq: 2 })
      .execute();
    for (const use of [ours.audit.status, ours.audit.verify, () => ours.audit.receipt("r1"), ours.check]) {
      await expect(use()).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });
    }
  });

  test("with a missing or wrong master key nothing starts, and no new key is made", async () => {
    const { site, check } = await deploy(await newSite());
    await check({ id: "r1" });
    const file = join(site.dataDir, "master.key");
    const key = readFileSync(file, "utf8");
    rmSync(file);
    await expect(deploy(site)).rejects.toThrow(/none was given.*FACTLATCH_MASTER_KEY/);
    expect(existsSync(file)).toBe(false);

    const { audit } = await connect(site);
    expect((await audit.verify()).ok).toBe(true);
    vi.stubEnv("FACTLATCH_MASTER_KEY", ONE);
    await expect(deploy(site)).rejects.toThrow("the one given is another");
    await expect(audit.answer("r1")).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });
    await expect(audit.rotateKeys("officer")).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });
    for (const malformed of ["password", `${ONE}0`, `${ONE},0`]) {
      vi.stubEnv("FACTLATCH_MASTER_KEY", malformed);
      await expect(deploy(site)).rejects.toMatchObject({ code: "MASTER_KEY_INVALID" });
    }

    vi.stubEnv("FACTLATCH_MASTER_KEY", key);
    expect(await (await deploy(site)).check()).toMatchObject({ seq: 4 });
  });

  test("the master key is changed by listing the new one first and rotating", async () => {
    vi.stubEnv("FACTLATCH_MASTER_KEY", ONE);
    const { site, audit, check } = await deploy(await newSite());
    await check({ id: "r1", question: "Who?" });
    vi.stubEnv("FACTLATCH_MASTER_KEY", `${TWO}, ${ONE}`);
    await audit.rotateKeys("officer");
    vi.stubEnv("FACTLATCH_MASTER_KEY", TWO);
    expect((await (await deploy(site)).audit.answer("r1")).content.question).toBe("Who?");
    vi.stubEnv("FACTLATCH_MASTER_KEY", ONE);
    await expect((await connect(site)).audit.answer("r1")).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });
    expect(existsSync(join(site.dataDir, "master.key"))).toBe(false);
  });
}
