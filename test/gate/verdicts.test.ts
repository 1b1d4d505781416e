import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { gate, readCases } from "./support.js";

const folder = new URL("../../cases/", import.meta.url);

// After a change to the gate, `npx vitest run verdicts -u` rewrites the file, and its diff shows the side effects.
test("each of our cases is decided as it was", async () => {
  const tuned = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const cases = tuned.sort().flatMap((name) => readCases(new URL(name, folder)));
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
