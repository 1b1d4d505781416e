import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { backUp } from "../../src/audit/backup.js";
import { BIN, factlatch, folder } from "../cli/run.js";
import { bytesIn, connect, deploy, sqliteSite } from "./site.js";

const UNAVAILABLE = { code: "STORE_UNAVAILABLE" };

describe.skipIf(process.platform === "win32")("under a running deployment", () => {
  const replace = (path: string) => {
    renameSync(path, `${path}.old`);
    cpSync(`${path}.old`, path, { recursive: true });
  };

  test.each([
    ["the data folder is replaced", replace],
    ["the data folder is deleted", (path) => rmSync(path, { recursive: true })],
    ["the database is replaced", (path) => replace(join(path, "factlatch.db"))],
    ["its log is deleted", (path) => rmSync(join(path, "factlatch.db-wal"))],
  ])("when %s, there is no receipt and it is not ready", async (_name, change) => {
    const { site, audit, check } = await deploy(await sqliteSite());
    await check();
    change(site.dataDir);
    await expect(check()).rejects.toMatchObject(UNAVAILABLE);
    await expect(audit.status()).rejects.toMatchObject(UNAVAILABLE);
  });

  test("when an earlier copy is written over the database, there is no receipt", async () => {
    const { site, store, check } = await deploy(await sqliteSite());
    const file = join(site.dataDir, "factlatch.db");
    await store.purgeDeleted();
    const earlier = readFileSync(file);
    await check({ question: "Who is late? ".repeat(5000) });
    await store.purgeDeleted();
    await check();
    writeFileSync(file, earlier);
    await expect(check()).rejects.toMatchObject(UNAVAILABLE);
  });

  test("when the master key is gone, nothing is recorded that could never be read", async () => {
    const { site, audit, check } = await deploy(await sqliteSite());
    rmSync(join(site.dataDir, "master.key"));
    for (const call of [check, audit.status])
      await expect(call()).rejects.toMatchObject({ code: "MASTER_KEY_MISMATCH" });
  });

  test("a folder that is put back works again, and stopping does no harm to one that took its place", async () => {
    const { site, check, close } = await deploy(await sqliteSite());
    renameSync(site.dataDir, `${site.dataDir}.away`);
    await expect(check()).rejects.toMatchObject(UNAVAILABLE);
    renameSync(`${site.dataDir}.away`, site.dataDir);
    const { id } = await check();
    replace(site.dataDir);
    await close();
    expect(await (await connect(site)).audit.answer(id)).toMatchObject({ erased: false });
  });
});

describe("an examiner's commands", () => {
  const COMMANDS = [
    ["audit", "verify"],
    ["audit", "export"],
    ["audit", "list"],
    ["receipt", "r1"],
    ["replay", "r1"],
  ];

  async function recorded() {
    const opened = await deploy(await sqliteSite());
    await opened.check({ id: "r1" });
    return opened;
  }

  test("leave a backup as it was, so that it still restores", async () => {
    const copy = join(folder(), "monday");
    await backUp((await recorded()).store, copy, true);
    const before = bytesIn(copy);
    for (const command of COMMANDS) expect(factlatch([...command, "--data", copy]).status).toBe(0);
    expect(factlatch(["audit", "erase", "r1", "--data", copy]).stderr).toContain("is a backup");
    expect(bytesIn(copy).equals(before)).toBe(true);
  });

  test.skipIf(process.platform !== "linux").each([true, false])(
    "read a read-only folder (in use: %s)",
    async (inUse) => {
      const { site, close } = await recorded();
      if (!inUse) await close();
      for (const name of readdirSync(site.dataDir)) chmodSync(join(site.dataDir, name), 0o400);
      chmodSync(site.dataDir, 0o500);
      onTestFinished(() => chmodSync(site.dataDir, 0o700));
      // Root ignores modes until it gives up the power to.
      const launcher = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : ["env"];
      const args = [...launcher.slice(1), process.execPath, BIN, "audit", "verify", "--data", site.dataDir];
      expect(spawnSync(launcher[0], args, { encoding: "utf8" })).toMatchObject({
        stderr: "",
        stdout: expect.stringContaining("OK: 3 records"),
      });
    },
  );
});
