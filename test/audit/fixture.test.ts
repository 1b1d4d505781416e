import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayReceipt, verifyChain, verifyReceipt } from "../../src/audit/index.js";
import { open } from "../../src/turn/index.js";
import { factlatch, folder } from "../cli/run.js";
import { connect, deploy, FALSE_DRAFT, sqliteSite, TRUE_DRAFT } from "./site.js";

// One for each release that changed what is stored, made by make-fixture.mjs. None is ever edited or removed.
const FIXTURES = "test/fixtures/releases";
const RELEASES = readdirSync(FIXTURES);

function copyOf(release: string) {
  const dataDir = folder();
  cpSync(join(FIXTURES, release, "data"), dataDir, { recursive: true });
  return dataDir;
}

test.each(RELEASES)("what release %s wrote still opens, verifies and takes new records", async (release) => {
  const read = (name: string) => readFileSync(join(FIXTURES, release, name), "utf8");
  const [checkpoint, receipt] = [JSON.parse(read("checkpoint.json")), JSON.parse(read("receipt.json"))];
  const exported = read("export.jsonl").trim().split(/\r?\n/);
  expect(await verifyChain([exported], { checkpoint })).toMatchObject({ ok: true });
  expect(verifyReceipt(receipt)).toMatchObject({ ok: true });

  const { audit, check, lines } = await deploy({ dataDir: copyOf(release) });
  expect((await lines()).slice(0, exported.length)).toEqual(exported);
  expect(await audit.receipt("passed")).toEqual(receipt);
  expect((await audit.answer("after-rotation")).content.text).toBe(TRUE_DRAFT);
  expect(await audit.review("rescued")).toMatchObject([{ draft: FALSE_DRAFT }]);
  expect(await audit.answer("erased")).toMatchObject({ erased: true });
  // Any edit to the gate changes its engine id, and a replay then names the release to install.
  for (const { message } of [await audit.replay("passed"), await audit.replay("withheld"), replayReceipt(receipt)]) {
    expect(message).toMatch(new RegExp(`is the same|factlatch@${release}`));
  }
  expect((await audit.trends()).total).toMatchObject({ answers: 5, pass: 4, withheld: 1, rescued: 1 });

  expect(await check()).toMatchObject({ publicKey: checkpoint.publicKey });
  expect(await audit.verify({ checkpoint })).toMatchObject({ ok: true });
});

test.each(RELEASES)("release %s's API keys and documents are still there", (release) => {
  const cwd = copyOf(release);
  const output = (...args: string[]) => factlatch([...args, "--data", "."], { cwd }).stdout;
  expect(output("keys", "list")).toMatch(/ann.*reviewer/);
  expect(JSON.parse(output("search", "--json", "invoice"))[0]).toMatchObject({ doc: "contract" });
});

test.each(RELEASES)("release %s's database migrates to the schema of a new one", async (release) => {
  const schemaOf = async (site) => {
    await (await open({ data: site.dataDir })).close();
    const rows = await (await connect(site)).query("select sql from sqlite_schema where sql is not null order by name");
    return rows.map(({ sql }) => sql.replace(/\s+/g, " "));
  };
  expect(await schemaOf({ dataDir: copyOf(release) })).toEqual(await schemaOf(await sqliteSite()));
});
