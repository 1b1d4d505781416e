// The closing line of .ci/run: every test, and every step that failed without a failed test to show for it.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const folder = process.argv[2];
const read = (name) => readFileSync(join(folder, name), "utf8");
const named = (ending) => readdirSync(folder).filter((name) => name.endsWith(ending));

const reports = named(".json").map((name) => JSON.parse(read(name)));
const total = (field) => reports.reduce((sum, report) => sum + report[field], 0);
const failedSteps = named(".step").filter((name) => read(name).trim() !== "passed");
const failed = total("numFailedTests") + failedSteps.length - reports.filter((one) => one.numFailedTests > 0).length;
const skipped = total("numPendingTests");

if (failedSteps.length > 0)
  console.log(`Failed steps: ${failedSteps.map((name) => basename(name, ".step")).join(", ")}`);
console.log(`${total("numPassedTests")} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
process.exitCode = failedSteps.length > 0 ? 1 : 0;
