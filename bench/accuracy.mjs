// node bench/accuracy.mjs [--cases DIR] [--baselines FILE] [--half report|tune|all]
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { readCases, split } from "./lib/cases.mjs";
import { printTable } from "./lib/markdown.mjs";
import { baselines, FACTLATCH, figured, INPUTS, judge, pathTo } from "./lib/peers.mjs";

const { values: options } = parseArgs({ options: { ...INPUTS, half: { type: "string", default: "report" } } });
if (!["report", "tune", "all"].includes(options.half)) throw new Error("--half is report, tune or all.");
const gates = { factlatch: FACTLATCH, ...baselines(options.baselines), ...figured() };

const setsIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => [basename(file, ".jsonl"), readCases(join(folder, file))]);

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

console.log("Each cell: % of true drafts passed / % of false drafts stopped / **balanced accuracy**.\n");
printSets("Model-labelled sets", [...setsIn(options.cases), ...setsIn(pathTo("cases"))]);
printSets(
  `Public sets (${options.half === "all" ? "whole" : `${options.half} half`})`,
  setsIn(join(options.cases, "public")).map(([name, cases]) => [name, split(cases)[options.half] ?? cases]),
);
