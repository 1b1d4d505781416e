// The same command line again, as one CommonJS file with its bytecode, for `factlatch check` with no deployment.
// Finding, reading and compiling modules would otherwise take five times as long as Node takes to start.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";

const onlyCheck = {
  name: "only-check",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /./ }, ({ path, importer, kind }) => {
      // Commander loads child_process, slowly, for a kind of subcommand that we do not have.
      const isUnused = path === "node:child_process" && importer.includes("commander");
      const isOtherWork =
        kind === "dynamic-import" && /src.(?:cli|turn)/.test(relative(".", importer)) && !path.endsWith("/check.js");
      return isUnused || isOtherWork ? { path, namespace: "empty" } : undefined;
    });
    onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

export const { metafile } = await build({
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/check.cjs",
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  supported: { "dynamic-import": false },
  banner: { js: '"use strict";' },
  minifyWhitespace: true,
  plugins: [onlyCheck],
  metafile: true,
  logLevel: "warning",
});

// The bytecode is taken after a real check, so that it holds the functions that a check calls.
const warmUp = `
  const { CODE_CACHE, runCheck } = require("../../bin/run-check.js");
  const script = runCheck();
  process.on("exit", () => {
    require("node:fs").writeFileSync(CODE_CACHE, script.createCachedData());
    process.exitCode = 0;
  });`;
const input = ["accounts-true.md", "contract-true.md"]
  .map((name) => readFileSync(`examples/check/${name}`, "utf8"))
  .join("\n");
const args = ["check", "--evidence", "accounts.csv", "contract.txt", "--draft", "-"];
execFileSync(process.execPath, ["-e", warmUp, ...args], { cwd: "examples/check", input });
