import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createGate } from "../../src/gate/index.js";

const folder = new URL("../../cases/", import.meta.url);

// After a change to the gate, `npx vitest run verdicts -u` rewrites the file, and its diff shows the side effects.
test("each of our cases is judged as it was", async () => {
  const gate = createGate();
  const tuned = readdirSync(folder).filter((name) => name.endsWith(".jsonl") && !name.startsWith("fresh"));
  const cases = tuned
    .sort()
    .flatMap((name) => readFileSync(new URL(name, folder), "utf8").trim().split("\n").map(JSON.parse));
  const lines = cases.map((one) => {
    const { outcome, findings } = gate.check(one);
    const classes = findings.filter(({ enforced }) => enforced).map((finding) => finding.class);
    return [
      one.id,
      outcome === "pass" ? "pass" : classes.sort().join(),
      ...((outcome === "pass") === (one.label.expect === "pass") ? [] : ["WRONG"]),
    ].join(" ");
  });
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("verdicts.snap");
});
