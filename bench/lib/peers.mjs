// The gates that factlatch is measured beside. Each is a command: JSON Lines requests in, a verdict a line out.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseLines } from "./cases.mjs";

export const pathTo = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const BIN = pathTo("bin/factlatch.js");
export const FACTLATCH = [process.execPath, BIN, "check", "--batch", "-"];
const FIGURED = "figured==0.4.3";

/** Options for `parseArgs`. Neither the cases nor the baselines are in this repository. */
export const INPUTS = {
  cases: { type: "string", default: pathTo("../shared/cases") },
  baselines: { type: "string", default: pathTo("../shared/tools/baselines.mjs") },
};

export function baselines(path) {
  if (!existsSync(path)) console.log(`No baselines at ${path}; name the script with --baselines.\n`);
  const names = existsSync(path) ? ["rows", "citations", "numbers"] : [];
  return Object.fromEntries(names.map((name) => [`${name} baseline`, [process.execPath, path, name]]));
}

/** Installs `figured` from PyPI into .cache/ on first use. */
export function figured() {
  const python = pathTo(".cache/figured/bin/python");
  const succeeds = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;
  const isReady =
    succeeds(python, "-c", "import figured") ||
    (succeeds("python3", "-m", "venv", pathTo(".cache/figured")) && succeeds(python, "-m", "pip", "install", FIGURED));
  if (!isReady) console.log(`${FIGURED} could not be installed, so it is left out. It needs Python 3.10.\n`);
  return isReady ? { figured: [python, pathTo("bench/lib/run_figured.py")] } : {};
}

/** Labels are never shown to a gate. It runs in bench/, where no factlatch.yaml applies. */
export function judge([command, ...args], cases) {
  const input = cases.map(({ label: _, ...request }) => `${JSON.stringify(request)}\n`).join("");
  const began = performance.now();
  const run = spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 2 ** 30, cwd: pathTo("bench") });
  const ms = performance.now() - began;
  const verdicts = parseLines(run.stdout);
  if (verdicts.length !== cases.length) throw new Error(`${args.join(" ")} failed: ${run.stderr.slice(0, 500)}`);
  return { verdicts, ms };
}
