import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayReceipt, verifyChain, verifyReceipt } from "../../src/audit/index.js";
import { RELEASE } from "../../src/gate/embedded.js";
import { createGate } from "../../src/gate/index.js";
import { open } from "../../src/turn/index.js";
import { factlatch, folder } from "../cli/run.js";
import { connect, deploy, FALSE_DRAFT, sqliteSite, TRUE_DRAFT } from "./site.js";

// One for each release, made by make-fixture.mjs. None is ever edited or removed.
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

  const { audit, check, lines, gate } = await deploy({ dataDir: copyOf(release) });
  expect((await lines()).slice(0, exported.length)).toEqual(exported);
  expect(await audit.receipt("passed")).toEqual(receipt);
  expect((await audit.answer("after-rotation")).content.text).toBe(TRUE_DRAFT);
  expect(await audit.review("rescued")).toMatchObject([{ draft: FALSE_DRAFT }]);
  expect(await audit.answer("erased")).toMatchObject({ erased: true });
  const isSameJudge = gate.engineId === receipt.policy.engine && gate.rulebookId === receipt.policy.rulebook;
  for (const [replay, outcome] of [
    [await audit.replay("passed"), "pass"],
    [await audit.replay("withheld"), "withheld"],
    [replayReceipt(receipt), "pass"],
  ] as const) {
    const secondOpinion = {
      result: "unavailable",
      message: expect.stringContaining(`with factlatch@${release}. This engine (factlatch@${RELEASE})`),
      thisEngine: { engine: gate.engineId, outcome, agrees: true },
    };
    expect(replay).toMatchObject(isSameJudge ? { result: "same" } : secondOpinion);
  }
  expect((await audit.trends()).total).toMatchObject({ answers: 5, pass: 4, withheld: 1, rescued: 1 });

  expect(await check()).toMatchObject({ publicKey: checkpoint.publicKey });
  await check({ verdict: { outcome: "observed", wouldBe: "pass" } });
  expect((await audit.trends()).total).toMatchObject({ answers: 7, pass: 5, withheld: 1, observed: 1, vouched: 0 });
  expect(await audit.verify({ checkpoint })).toMatchObject({ ok: true });
});

test.each(RELEASES)("an engine or rulebook other than release %s's has another version", (release) => {
  const { policy } = JSON.parse(readFileSync(join(FIXTURES, release, "receipt.json"), "utf8"));
  const { engineId, rulebookId } = createGate();
  expect(policy.release).toBe(release);
  if (release === RELEASE)
    expect([engineId, rulebookId], "Raise the version.").toEqual([policy.engine, policy.rulebook]);
});

test("every earlier version in the changelog has its fixture", () => {
  const versions = readFileSync("CHANGELOG.md", "utf8").match(/(?<=^## \[?)\d+\.\d+\.\d+/gm);
  expect(versions).toContain("0.1.0");
  expect(RELEASES).toEqual(expect.arrayContaining(versions.filter((version) => version !== RELEASE)));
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
