// node bench/accuracy.mjs [--cases DIR] [--baselines FILE] [--half report|tune|all]
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { parseLines, readCases, split } from "./lib/cases.mjs";
import { printTable } from "./lib/markdown.mjs";
import { BIN, baselines, FACTLATCH, figured, INPUTS, judge, pathTo } from "./lib/peers.mjs";

const { values: options } = parseArgs({ options: { ...INPUTS, half: { type: "string", default: "report" } } });
if (!["report", "tune", "all"].includes(options.half)) throw new Error("--half is report, tune or all.");
const gates = { factlatch: FACTLATCH, ...baselines(options.baselines), ...figured() };

const filesIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => join(folder, file));
const readSet = (path) => [basename(path, ".jsonl"), readCases(path)];

function measure(command, cases) {
  const { verdicts } = judge(command, cases);
  const share = (expect) => {
    const outcomes = verdicts.filter((_, at) => cases[at].label.expect === expect);
    // A request refused as invalid is a fault, not a stop.
    const right = outcomes.filter(({ outcome, error }) => !error && (outcome === "pass") === (expect === "pass"));
    return (100 * right.length) / outcomes.length;
  };
  const [passed, stopped] = [share("pass"), share("withhold")];
  const show = (value) => (Number.isNaN(value) ? "-" : value.toFixed(1));
  const errors = verdicts.filter(({ error }) => error).length;
  return `${show(passed)} / ${show(stopped)} / **${show((passed + stopped) / 2)}**${errors ? ` (${errors} errors)` : ""}`;
}

function printSets(title, sets) {
  if (sets.length === 0) return console.log(`${title}: none found; name their folder with --cases.\n`);
  const rows = sets.map(([name, cases]) => {
    const truths = cases.filter(({ label }) => label.expect === "pass").length;
    return [name, `${truths} / ${cases.length - truths}`, ...Object.values(gates).map((gate) => measure(gate, cases))];
  });
  printTable(title, ["Set", "True / false", ...Object.keys(gates)], rows);
}

function printMutations(paths) {
  const args = [BIN, "eval", ...paths, "--mutations", "--json"];
  const output = execFileSync(process.execPath, args, { cwd: pathTo("bench"), encoding: "utf8", maxBuffer: 2 ** 30 });
  const show = ({ mutants, stopped }) => (mutants > 0 ? `${stopped.toFixed(1)}% of ${mutants}` : "-");
  const rows = parseLines(output).map(({ name, mutations: { drafts, counts } }) => [
    name,
    drafts,
    ...[counts.value, counts.polarity, counts.all].map(show),
  ]);
  printTable("Mutants stopped", ["Set", "True drafts that pass", "Values", "Polarity", "All"], rows);
}

const modelLabelled = filesIn(pathTo("cases/unread"));
console.log("Each cell: % of true drafts passed / % of false drafts stopped / **balanced accuracy**.\n");
printSets("Model-labelled sets", modelLabelled.map(readSet));
printMutations(modelLabelled);
printSets(
  `Public sets (${options.half === "all" ? "whole" : `${options.half} half`})`,
  filesIn(join(options.cases, "public"))
    .map(readSet)
    .map(([name, cases]) => [name, split(cases)[options.half] ?? cases]),
);
