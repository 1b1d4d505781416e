import { hash } from "node:crypto";
import fs, { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp, restore } from "../../src/audit/backup.js";
import { createKey, hashKey, principalOfKey, revokeKey } from "../../src/server/access/keys.js";
import { folder } from "../cli/run.js";
import { bytesIn, connect, deploy, sqliteSite } from "./site.js";

async function backedUp(withKey = true) {
  const opened = await deploy(await sqliteSite());
  await opened.check({ id: "r1" });
  await opened.check({ id: "r2" });
  const copy = join(folder(), "backups", "monday");
  await backUp(opened.store, copy, withKey);
  return { ...opened, copy, file: join(copy, "factlatch.db"), target: await sqliteSite() };
}

function replaceDatabase(copy: string, bytes: Buffer) {
  writeFileSync(join(copy, "factlatch.db"), bytes);
  writeFileSync(join(copy, "SHA256SUMS"), `${hash("sha256", bytes)}  factlatch.db\n`);
}

test("a restore brings back the keys, salts and content, for the owner alone", async () => {
  const { audit, copy, target } = await backedUp();
  expect(await restore(copy, target)).toMatchObject({ size: 4 });
  expect(readdirSync(target.dataDir).sort()).toEqual([".gitignore", "factlatch.db", "master.key"]);
  for (const place of process.platform === "win32" ? [] : [copy, target.dataDir]) {
    const modes = [".", "factlatch.db", "master.key"].map((name) => statSync(join(place, name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600, 0o600]);
  }
  expect(await (await connect(target)).audit.receipt("r1")).toEqual(await audit.receipt("r1"));
});

test("neither a backup nor a restore overwrites anything", async () => {
  const { store, copy } = await backedUp();
  await expect(backUp(store, copy, true)).rejects.toThrow("not empty");
  expect(await backUp(store, folder(), true)).toMatchObject({ size: 4 });
  for (const name of ["factlatch.db", "factlatch.db-wal"]) {
    await expect(restore(copy, { dataDir: folder({ [name]: "" }) })).rejects.toThrow("never overwrites");
  }
});

test("a backup restores only with its own master key, and never replaces one", async () => {
  const { site, copy, target } = await backedUp(false);
  await expect(restore(copy, target)).rejects.toThrow("without its master key");
  const stranger = folder({ "master.key": "ab".repeat(32) });
  await expect(restore(copy, { dataDir: stranger })).rejects.toThrow("the one given is another");
  expect(bytesIn(stranger).toString()).toBe("ab".repeat(32));

  const listed = `${"ab".repeat(32)},${readFileSync(join(site.dataDir, "master.key"), "utf8")}`;
  const owner = folder({ "master.key": listed });
  expect(await restore(copy, { dataDir: owner })).toMatchObject({ size: 4 });
  expect(readFileSync(join(owner, "master.key"), "utf8")).toBe(listed);
});

test("a restore does not bring back an API key that was revoked since", async () => {
  const { store } = await deploy(await sqliteSite());
  const { id, key } = await createKey(store, { id: "ann" });
  const copy = join(folder(), "monday");
  await backUp(store, copy, true);
  await revokeKey(store, id);
  const [safe, kept] = [await sqliteSite(), await sqliteSite()];
  expect(await restore(copy, safe)).toMatchObject({ revokedKeys: 1 });
  expect(await principalOfKey((await connect(safe)).store, hashKey(key))).toBeUndefined();
  await restore(copy, kept, { keepApiKeys: true });
  expect(await principalOfKey((await connect(kept)).store, hashKey(key))).toEqual({ id: "ann" });
});

test("a master key that is only in the environment is written to no backup", async () => {
  vi.stubEnv("FACTLATCH_MASTER_KEY", "cd".repeat(32));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { copy, target } = await backedUp();
  await restore(copy, target);
  for (const place of [copy, target.dataDir]) expect(bytesIn(place).includes("cd".repeat(32))).toBe(false);
});

test("a damaged, edited or unfinished backup is refused, and leaves nothing behind", async () => {
  const { copy, file, target } = await backedUp();
  const edited = Buffer.from(readFileSync(file, "latin1").replace('"requestId":"r2"', '"requestId":"r9"'), "latin1");
  writeFileSync(file, edited);
  await expect(restore(copy, target)).rejects.toThrow("has changed since");
  replaceDatabase(copy, edited);
  await expect(restore(copy, target)).rejects.toThrow("Record 4 has been altered");
  rmSync(file);
  await expect(restore(copy, target)).rejects.toThrow("kind of database");
  rmSync(join(copy, "checkpoint.json"));
  await expect(restore(copy, target)).rejects.toThrow("not a whole backup");
  expect(readdirSync(target.dataDir)).toEqual([".gitignore"]);
});

test("an older database cannot stand in for a backup's own", async () => {
  const { store, check, file, target } = await backedUp();
  await check();
  const later = folder();
  await backUp(store, later, true);
  replaceDatabase(later, readFileSync(file));
  await expect(restore(later, target)).rejects.toThrow("cut short");
});

test.skipIf(process.platform === "win32")("a master key and each file of a backup are flushed to disk", async () => {
  const flushed = new Set();
  const spy = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => flushed.add(fs.fstatSync(descriptor).ino));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  const { site, copy } = await backedUp();
  const files = ["factlatch.db", "master.key", "SHA256SUMS", "checkpoint.json"].map((name) => join(copy, name));
  const paths = [site.dataDir, join(site.dataDir, "master.key"), copy, ...files];
  expect(paths.filter((path) => !flushed.has(statSync(path).ino))).toEqual([]);
});
