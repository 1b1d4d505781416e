import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the gate bundles for a browser, and runs with nothing of Node's", async () => {
  const contents = `
    import { createGate } from "factlatch";
    const evidence = [{ kind: "table", id: "depots", columns: ["depot", "late_shipments"], rows: [["Kelby", 2]] }];
    for (const count of [2, 3]) report(createGate().check({ evidence, draft: "Kelby has " + count + " late shipments." }).outcome);`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL("../../", import.meta.url)) },
    bundle: true,
    platform: "browser",
    write: false,
  });
  const outcomes = [];
  runInNewContext(outputFiles[0].text, { report: (outcome) => outcomes.push(outcome), TextEncoder, atob });
  expect(outcomes).toEqual(["pass", "withheld"]);
});
