import { join } from "node:path";
import Database from "better-sqlite3";
import { onTestFinished, test } from "vitest";
import { KEY, serve } from "../../server/serve.js";
import { TRACED } from "../site.js";
import { browser, downloaded, press, site, textOf, textsOf, visit } from "./harness.js";

test("another chain's checkpoint and a receipt are each called what they are", async () => {
  const other = await serve();
  onTestFinished(other.stop);
  await Promise.all(Array.from({ length: 300 }, () => other.send("/v1/check", TRACED)));
  const page = await visit("/audit");
  const choose = (name: string, text: string) =>
    page
      .getByLabel("Verify against a checkpoint")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose("receipt.json", (await site.send("/v1/receipts/traced")).text);
  await textOf(page.getByRole("alert")).toContain("receipt.json is one answer's receipt, not a checkpoint");
  await choose("notes.txt", "null");
  await textOf(page.getByRole("alert")).toContain("notes.txt is not a checkpoint");
  await choose("other.json", (await other.send("/v1/audit/checkpoint")).text);
  await textOf(page.getByRole("status")).toContain("another chain's");
});

// After the others, because it damages the chain.
test("the audit view verifies the chain, and says when it has been altered", async () => {
  const page = await visit("/audit");
  await textOf(page.locator(".details")).toContain((await site.send("/v1/audit/status")).json.hash);
  const checkpoint = await downloaded(page, "Download a checkpoint");
  await page.getByLabel("Verify against a checkpoint").setInputFiles(checkpoint);
  await textOf(page.getByRole("status")).toMatch(/intact.*agrees with the checkpoint/);
  site.cli("audit", "verify", await downloaded(page, "Export the chain"), "--checkpoint", checkpoint);

  const store = new Database(join(site.cwd, ".factlatch", "factlatch.db"));
  for (const name of store.prepare("SELECT name FROM sqlite_master WHERE type = 'trigger'").pluck().all()) {
    store.exec(`DROP TRIGGER ${name}`);
  }
  store.exec("UPDATE audit_records SET line = replace(line, 'operator', 'intruder') WHERE seq = 5");
  store.close();
  await press(page, "Verify the chain");
  await textOf(page.getByRole("status")).toMatch(/does not verify.*5/);
});

test("a new deployment with no model has no Ask or Review, and says what will appear", async () => {
  const bare = await serve();
  const page = await browser.newPage();
  onTestFinished(async () => void (await Promise.all([page.close(), bare.stop()])));
  await page.goto(`${bare.url}/#key=${KEY}`);
  await textOf(page.locator("main")).toContain("No answers yet");
  await textsOf(page.locator("nav a")).toEqual(["History", "Playground", "Trends", "Audit"]);
  await page.goto(`${bare.url}/#/ask`);
  await textOf(page.locator("main")).toContain("No model is configured");
});
