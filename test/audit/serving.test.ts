import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { EVIDENCE, serve, TRUE_DRAFT } from "../server/serve.js";

test.skipIf(process.platform === "win32")("a service whose data folder is replaced answers 503", async () => {
  const { cwd, send, stop } = await serve();
  onTestFinished(stop);
  const statuses = async () => [
    (await send("/v1/check", { evidence: EVIDENCE, draft: TRUE_DRAFT })).status,
    (await send("/readyz")).status,
  ];
  expect(await statuses()).toEqual([200, 200]);
  const data = join(cwd, ".factlatch");
  renameSync(data, `${data}.old`);
  cpSync(`${data}.old`, data, { recursive: true });
  expect(await statuses()).toEqual([503, 503]);
});
