import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayReceipt, verifyChain, verifyReceipt } from "../../src/audit/index.js";
import { folder } from "../cli/run.js";
import { deploy, FALSE_DRAFT, TRUE_DRAFT } from "./site.js";

// One for each release that changed what is stored, made by make-fixture.mjs. None is ever edited or removed.
const FIXTURES = "test/fixtures/releases";

test.each(readdirSync(FIXTURES))(
  "what release %s wrote still opens, verifies and takes new records",
  async (release) => {
    const read = (name: string) => readFileSync(join(FIXTURES, release, name), "utf8");
    const [checkpoint, receipt] = [JSON.parse(read("checkpoint.json")), JSON.parse(read("receipt.json"))];
    const exported = read("export.jsonl").trim().split(/\r?\n/);
    expect(await verifyChain([exported], { checkpoint })).toMatchObject({ ok: true });
    expect(verifyReceipt(receipt)).toMatchObject({ ok: true });

    const dataDir = folder();
    cpSync(join(FIXTURES, release, "data"), dataDir, { recursive: true });
    const { audit, check, lines } = await deploy({ dataDir });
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
  },
);
