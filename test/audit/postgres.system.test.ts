import { existsSync, readFileSync } from "node:fs";
import { sql } from "kysely";
import { beforeEach, expect, type MockInstance, test, vi } from "vitest";
import { connect, deploy, onServer, postgresSite, times } from "./site.js";
import { auditSuite } from "./suite/index.js";

auditSuite(postgresSite);

let warn: MockInstance;
beforeEach(() => {
  warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
});

test("replicas share nothing but the database and the master key", async () => {
  const site = await postgresSite();
  const first = await deploy(site);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("keep a copy")]]);
  const elsewhere = { ...site, dataDir: `${site.dataDir}-elsewhere` };
  await expect(deploy(elsewhere)).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });

  vi.stubEnv("FACTLATCH_MASTER_KEY", readFileSync(`${site.dataDir}/master.key`, "utf8"));
  const receipt = await (await deploy(elsewhere)).check({ question: "Who?" });
  expect(await first.audit.answer(receipt.id)).toMatchObject({ receipt, content: { question: "Who?" } });
  expect(existsSync(elsewhere.dataDir)).toBe(false);
});

test("a database set for speed, or for stricter isolation, still gets durable commits and one chain", async () => {
  const site = await postgresSite();
  const name = new URL(site.databaseUrl).pathname.slice(1);
  await onServer(site.databaseUrl, `alter database ${name} set synchronous_commit = off`);
  await onServer(site.databaseUrl, `alter database ${name} set default_transaction_isolation = 'repeatable read'`);
  const { store, audit } = await connect(site);
  const { rows } = await store.exclusive("any", (db) => sql`show synchronous_commit`.execute(db));
  expect(rows).toEqual([{ synchronous_commit: "on" }]);
  await times(4, async () => {
    const { check } = await deploy(site);
    for (let count = 0; count < 5; count++) await check();
  });
  expect(await audit.verify()).toMatchObject({ ok: true, size: 22 });
});

test("an examiner who may only read can export and verify", async () => {
  const { site, check } = await deploy(await postgresSite());
  await check();
  const databaseUrl = `${site.databaseUrl}?options=-c%20default_transaction_read_only%3Don`;
  const { audit } = await connect({ dataDir: `${site.dataDir}/none`, databaseUrl });
  expect(await audit.verify()).toMatchObject({ ok: true, size: 3 });
});

test("an error names the cause and not the password", async () => {
  const site = await postgresSite();
  const url = new URL(`${site.databaseUrl}_missing`);
  url.password ||= "hunter2";
  const error = await connect({ ...site, databaseUrl: url.href }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "STORE_UNAVAILABLE", message: expect.stringContaining("does not exist") });
  expect(error.message).not.toContain(`:${url.password}@`);
});
