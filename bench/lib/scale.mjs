// One size in a process of its own, so that the peak memory is this size's alone.
import { createGate } from "../../dist/gate.js";
import { passageRequest, tableRequest } from "./inputs.mjs";

const [what, size] = process.argv.slice(2);
const make = { rows: tableRequest, draft: (sentences) => tableRequest(2000, sentences), passage: passageRequest }[what];
const gate = createGate();
for (let warming = 0; warming < 20; warming++) gate.check(make(10));

function run() {
  const request = JSON.parse(JSON.stringify(make(Number(size))));
  const began = performance.now();
  const { outcome } = gate.check(request);
  return { ms: performance.now() - began, outcome, megabytes: process.resourceUsage().maxRSS / 1024 };
}
const first = run();
const times = [first, run(), run()].map(({ ms }) => ms).sort((a, b) => a - b);
console.log(JSON.stringify({ ...first, firstMs: first.ms, ms: times[1] }));
