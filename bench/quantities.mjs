// node bench/quantities.mjs [FOLDER] [--misses tune|report|all]
// Reads the spans in FOLDER/recognizers.jsonl (the English specs of Microsoft's Recognizers-Text) with the value reader.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { register } from "tsx/esm/api";
import { readCases } from "./lib/cases.mjs";
import { printTable } from "./lib/markdown.mjs";
import { pathTo } from "./lib/peers.mjs";

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "string" } } });
const file = join(positionals[0] ?? pathTo("../shared/data/quantities"), "recognizers.jsonl");
if (!existsSync(file)) {
  console.log(`No spans at ${file}; name their folder as an argument.`);
  process.exit();
}

// The package does not export its value reader.
register();
const { resolvePolicy } = await import("../src/gate/policy.ts");
const { scan } = await import("../src/gate/values/scan.ts");
const { sameUnit, unitNamed } = await import("../src/gate/values/units.ts");
const { reader } = resolvePolicy({});

const KINDS = {
  Numbers: ({ type }) => type === "number",
  Percentages: ({ type }) => type === "percentage",
  Amounts: ({ type }) => type === "currency",
  "Full dates": ({ type, value }) => type === "date" && !value.includes("X"),
};
const isTargeted = (span) => Object.values(KINDS).some((isOfKind) => isOfKind(span));
const ROWS = {
  ...KINDS,
  "**These four**": isTargeted,
  "Ordinals, measures, times, partial dates": (span) => !isTargeted(span),
};
const OUTCOMES = ["right", "unreadable", "literal", "wrong"];

/** The expected values are rounded to 15 digits. */
function isSameNumber(amount, expected) {
  const [numerator, denominator = 1] = amount.split("/");
  return Math.abs(numerator / denominator - expected) <= Math.abs(expected) * 1e-14;
}

function quantityOutcome({ amount, unit }, span) {
  if (!isSameNumber(amount, Number(span.value))) return "wrong";
  if (span.unit === null) return "right";
  if (unit === undefined) return "literal";
  const names = [span.iso, span.unit.toLowerCase(), span.unit.toLowerCase().replace(" per ", "s per ")];
  const units = names.flatMap((name) => (name ? [name, unitNamed(name, reader.lexicon)] : []));
  return units.some((expected) => sameUnit(unit, expected)) ? "right" : "wrong";
}

const padded = (part, width) => (part === undefined ? "X".repeat(width) : String(part).padStart(width, "0"));

function spelling({ date, time, key }) {
  if (time)
    return [Math.floor(time.minutes / 60), time.minutes % 60, time.seconds ?? 0].map((n) => padded(n, 2)).join(":");
  if (!date) return key;
  return `${padded(date.year, 4)}-${padded(date.month, 2)}${date.day === undefined ? "" : `-${padded(date.day, 2)}`}`;
}

/** `literal`: all or part is left as words or an identifier, which ground only where the evidence has the same ones. */
function outcomeOf(span, tokens) {
  if (tokens.some(({ kind }) => kind === "unreadable")) return "unreadable";
  const values = tokens.filter(({ quantity, date, time }) => quantity ?? date ?? time);
  if (values.length === 0) return "literal";
  if (span.line.scope === "date") {
    const [day, time] = span.value.split("T");
    const expected = [day, time && `${time}:00:00`.slice(0, 8)].filter(Boolean);
    return values.map(spelling).sort().join() === expected.sort().join() ? "right" : "wrong";
  }
  return values.length === 1 && values[0].quantity ? quantityOutcome(values[0].quantity, span) : "wrong";
}

const lines = readCases(file);
const spans = lines.flatMap((line, at) => {
  // The file is sorted by scope and its first half has no date or measure, so half of each scope is for tuning too.
  const peers = lines.filter(({ scope }) => scope === line.scope);
  const half = at < lines.length / 2 || peers.indexOf(line) < peers.length / 2 ? "tune" : "report";
  const scanned = scan(line.text, reader);
  return line.expected.map((span) => {
    const tokens = scanned.filter(({ start, end }) => start < span.end && end > span.start);
    return { ...span, line, half, tokens, outcome: outcomeOf({ ...span, line }, tokens) };
  });
});
const HALVES = {
  tune: spans.filter(({ half }) => half === "tune"),
  report: spans.filter(({ half }) => half === "report"),
  all: spans,
};

function tally(group) {
  const counts = OUTCOMES.map((name) => group.filter(({ outcome }) => outcome === name).length);
  return [group.length, `${counts[0]} (${((100 * counts[0]) / group.length).toFixed(1)}%)`, ...counts.slice(1)];
}

if (options.misses) {
  for (const { outcome, line, start, end, value, unit, tokens } of HALVES[options.misses]) {
    const read = tokens.map((token) => `${token.kind}:${token.key}${token.quantity?.unit ?? ""}`).join(" ");
    if (outcome !== "right")
      console.log([outcome, line.id, line.text.slice(start, end), value, unit ?? "", read].join(" | "));
  }
} else {
  for (const [title, half] of [
    ["Second half, less the lines first tuned on", HALVES.report],
    ["Whole file", HALVES.all],
  ]) {
    const groups = Object.entries(ROWS).map(([name, isOfKind]) => [name, half.filter(isOfKind)]);
    const rows = groups.filter(([, group]) => group.length > 0).map(([name, group]) => [name, ...tally(group)]);
    printTable(title, ["Kind", "Spans", "Right", "Unreadable", "Left as words", "Wrong value"], rows);
  }
}
