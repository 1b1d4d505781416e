// `npm start` shows the gate at work on the examples. `npm start -- ARGS` runs the command line.
import "./setup.mjs";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const bin = new URL("../bin/factlatch.js", import.meta.url);
const examples = new URL("../examples/check/", import.meta.url);

const TOUR = [
  ["A true answer about a table", "accounts.csv", "accounts-true.md", 0],
  ["Every figure here is in the table, but one is from the wrong row", "accounts.csv", "accounts-false.md", 1],
  ["A true answer about a contract", "contract.txt", "contract-true.md", 0],
  ["This figure is in the contract too, but in another clause", "contract.txt", "contract-false.md", 1],
];

function tour() {
  console.log(`The evidence and drafts are in examples/check.\n`);
  for (const [title, evidence, draft, expected] of TOUR) {
    const args = ["check", "--evidence", evidence, "--draft", draft, "--explain"];
    console.log(`── ${title} ──\n\n$ cat ${draft}\n${readFileSync(new URL(draft, examples), "utf8")}`);
    console.log(`$ factlatch ${args.join(" ")}`);
    const { status } = spawnSync(process.execPath, [fileURLToPath(bin), ...args], { cwd: examples, stdio: "inherit" });
    if (status !== expected) process.exitCode = 1;
    console.log();
  }
  console.log("Now your own files:  npm start -- check --evidence FILE --draft FILE --explain");
  console.log("Every command:       npm start -- --help");
}

if (process.argv.length > 2) {
  // npm moves to the package's folder, but the paths were typed where the user stands.
  process.chdir(process.env.INIT_CWD ?? ".");
  await import(bin);
} else {
  tour();
}
