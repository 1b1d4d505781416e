import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { GroupCommit } from "../../src/audit/group-commit.js";
import { auditSettings } from "../../src/audit/settings.js";
import { folder } from "../cli/run.js";
import { bytesIn, connect, deploy, sqliteSite, times } from "./site.js";
import { auditSuite } from "./suite/index.js";

auditSuite(sqliteSite);

test("every commit is flushed to disk", async () => {
  const { store } = await connect(await sqliteSite());
  expect(store.sqlite.pragma("synchronous", { simple: true })).toBe(2);
});

test.skipIf(process.platform === "win32")("only the owner can read the data folder", async () => {
  const { site, check } = await deploy(await sqliteSite());
  await check();
  const mode = (name) => statSync(join(site.dataDir, name)).mode & 0o777;
  expect(mode(".")).toBe(0o700);
  expect(Object.fromEntries(readdirSync(site.dataDir).map((name) => [name, mode(name)]))).toEqual({
    ".gitignore": 0o600,
    "factlatch.db": 0o600,
    "factlatch.db-shm": 0o600,
    "factlatch.db-wal": 0o600,
    "master.key": 0o600,
  });
});

test("git ignores a data folder that factlatch made, and no other", async () => {
  const [{ site }, { site: existing }] = [await connect(await sqliteSite()), await connect({ dataDir: folder() })];
  expect(readFileSync(join(site.dataDir, ".gitignore"), "utf8")).toBe("*\n");
  expect(readdirSync(existing.dataDir)).not.toContain(".gitignore");
});

test("erased bytes are in neither the file nor its log, even while another connection is open", async () => {
  const { site, audit, check, query } = await deploy(await sqliteSite());
  await connect(site);
  // Of many sizes, and erased out of order, so that SQLite moves neighbours from page to page.
  const receipts = await times(300, (at) => check({ question: "?".repeat(at % 25 === 0 ? 9000 : (at * 37) % 900) }));
  const rows = await query("select secret, sealed from audit_answers join audit_vault using (seq) order by seq");
  const order = Array.from({ length: 200 }, (_, at) => (at * 7) % 300);
  const traces = () => {
    const kept = bytesIn(site.dataDir);
    const pieces = ({ secret, sealed }) => [
      secret,
      sealed.subarray(0, 16),
      sealed.subarray(300, 316),
      sealed.subarray(-16),
    ];
    return order.filter((at) => pieces(rows[at]).some((piece) => kept.includes(piece)));
  };
  expect(traces()).toEqual(order);
  for (const at of order) await audit.erase(receipts[at].id, "officer");
  expect(traces()).toEqual([]);
});

test("expired bytes are gone from the file and its log too", async () => {
  const { site, check, query } = await deploy(await sqliteSite());
  await check();
  const [{ secret }] = await query("select secret from audit_answers");
  await query("update audit_vault set written = 0");
  expect(await (await connect(site, { retentionDays: 1 })).audit.expire()).toBe(1);
  expect(bytesIn(site.dataDir).includes(secret)).toBe(false);
});

test("the review log is off unless it is asked for", () => {
  expect(auditSettings.parse({})).toEqual({ reviewLog: false });
});

test("large answers are committed apart, and one past the limit still is", async () => {
  const groups = [];
  const commits = new GroupCommit(async (megabytes) => {
    groups.push(megabytes);
    return megabytes;
  });
  const sizes = [20, 9, 7, 1, 20];
  expect(await Promise.all(sizes.map((size) => commits.add(size, size * 1e6)))).toEqual(sizes);
  expect(groups).toEqual([[20], [9, 7], [1], [20]]);
});

test("a retired signing key is gone from the file", async () => {
  const { site, audit, query } = await deploy(await sqliteSite());
  const [{ wrapped }] = await query("select wrapped from audit_keys");
  await audit.rotateKeys("officer");
  expect(bytesIn(site.dataDir).includes(wrapped.subarray(0, 16))).toBe(false);
});

test("a full database refuses answers, and records again once there is room", async () => {
  const { store, audit, check } = await deploy(await sqliteSite());
  store.sqlite.pragma(`max_page_count = ${store.sqlite.pragma("page_count", { simple: true })}`);
  await expect(check({ question: "?".repeat(50_000) })).rejects.toMatchObject({
    code: "AUDIT_WRITE_FAILED",
    message: expect.stringContaining("disk is full"),
  });
  store.sqlite.pragma("max_page_count = 1000000");
  expect(await check()).toMatchObject({ seq: 3 });
  expect(await audit.verify()).toMatchObject({ ok: true, size: 3 });
});

test("a file that is not a database is named and left alone", async () => {
  const site = await sqliteSite();
  mkdirSync(site.dataDir);
  writeFileSync(join(site.dataDir, "factlatch.db"), "notes ".repeat(200));
  await expect(connect(site)).rejects.toThrow(`Cannot open the database in ${site.dataDir}: file is not a database.`);
  expect(bytesIn(site.dataDir).toString()).toBe("notes ".repeat(200));
});

test("a URL of another kind of database is refused", async () => {
  await expect(connect({ ...(await sqliteSite()), databaseUrl: "records.db" })).rejects.toThrow("postgres://");
});

test("an erasure waits for a long read to end, and answers go on meanwhile", async () => {
  const { site, audit, check, query } = await deploy(await sqliteSite());
  await check({ id: "r1" });
  const [{ secret }] = await query("select secret from audit_answers");
  const reader = await connect(site);
  reader.store.sqlite.exec("begin; select count(*) from audit_vault");
  let done = false;
  const erasing = audit.erase("r1", "officer").then(() => {
    done = true;
  });
  for (let count = 0; count < 10; count++) await check();
  expect(done).toBe(false);
  reader.store.sqlite.exec("commit");
  await erasing;
  expect(bytesIn(site.dataDir).includes(secret)).toBe(false);
});
