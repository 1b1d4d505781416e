import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { CANARY, FALSE_DRAFT, KEY, ROWS, serve, TRUE_DRAFT } from "./serve.js";
import { scriptedUpstream } from "./upstream.js";

const SCRIPT = fileURLToPath(new URL("python_clients.py", import.meta.url));
/** Three protocols, streaming and not. */
const WAYS = 6;

test.each([
  ["true", TRUE_DRAFT, TRUE_DRAFT],
  ["false", FALSE_DRAFT, expect.stringMatching(/^The answer was withheld.+$/)],
])("the Python clients run a tool loop that ends in a %s draft", async (_kind, text, shown) => {
  const python = process.env.FACTLATCH_TEST_PYTHON_CLIENTS;
  if (!python) throw new Error("Source .ci/setup/server.sh first.");
  const upstream = await scriptedUpstream();
  onTestFinished(upstream.close);
  const server = await serve({ args: ["--upstream", upstream.url] });
  onTestFinished(server.stop);
  upstream.script(
    ...Array(WAYS)
      .fill([{ calls: [{ name: "shipments", input: {} }] }, { text }])
      .flat(),
  );

  const { stdout } = await promisify(execFile)(python, [SCRIPT, server.url, KEY, JSON.stringify(ROWS)]);
  const { texts, received } = JSON.parse(stdout);
  expect(texts).toEqual(Array(WAYS).fill(shown));
  expect(received).toHaveLength(2 * WAYS);
  expect(received.join()).not.toContain(CANARY);
});
