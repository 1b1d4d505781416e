// Fits rulebooks/common/weights.txt. cases/README.md has the command.
// In a true draft each value names its own place, so no labels are needed: the places that hold it should outscore the rest.
import { readFileSync, writeFileSync } from "node:fs";
import { cases, engine, numbering, SCALE } from "./fitting.mjs";

const FILE = new URL("../rulebooks/common/weights.txt", import.meta.url);
const ROUNDS = 150;
const STEP = 0.3;
/** How hard a weight is pulled to zero, and a kind's own weight to the one that all kinds share. */
const PULL = { shared: 0.3, own: 1.5 };

const { createObservedGate, SOUGHT } = engine;
const { numbers: signals, numberOf } = numbering();
const choices = [];
function choice(sought, candidates) {
  if (!candidates.some(({ holds }) => holds) || candidates.every(({ holds }) => holds)) return;
  const places = candidates.map((one) => ({ holds: one.holds, signals: one.signals.map(numberOf) }));
  choices.push({ kind: SOUGHT.indexOf(sought), places });
}
const gate = createObservedGate({}, { choice });
const drafts = cases.filter(({ label }) => label?.expect !== "withhold");
for (const request of drafts) gate.check(request);

// One row for each kind, and a last that they share.
const table = () => [...SOUGHT, "shared"].map(() => new Float64Array(signals.size));
const [weights, squares] = [table(), table()];
const shared = SOUGHT.length;

function gradientOf() {
  const gradient = table();
  let wrong = 0;
  for (const { kind, places } of choices) {
    const odds = places.map((place) =>
      Math.exp(place.signals.reduce((sum, at) => sum + weights[kind][at] + weights[shared][at], 0)),
    );
    const all = odds.reduce((sum, one) => sum + one);
    const holding = odds.reduce((sum, one, at) => sum + (places[at].holds ? one : 0), 0);
    if (!places[odds.indexOf(Math.max(...odds))].holds) wrong++;
    for (const [at, place] of places.entries()) {
      const slope = (place.holds ? odds[at] / holding : 0) - odds[at] / all;
      for (const signal of place.signals) for (const row of [kind, shared]) gradient[row][signal] += slope;
    }
  }
  return { gradient, wrong };
}

for (let round = 0; round < ROUNDS; round++) {
  for (const [row, slopes] of gradientOf().gradient.entries()) {
    for (const [at, slope] of slopes.entries()) {
      const pulled = slope - weights[row][at] * (row === shared ? PULL.shared : PULL.own);
      squares[row][at] += pulled ** 2;
      weights[row][at] += (STEP * pulled) / Math.sqrt(squares[row][at] + 1e-8);
    }
  }
}

const kept = readFileSync(FILE, "utf8")
  .split("\n")
  .filter((line) => /^(?:#|lead that|usual)/.test(line));
const fitted = [...signals.keys()].sort().map((signal) => {
  const at = signals.get(signal);
  const columns = SOUGHT.map((_, kind) =>
    String(Math.round(SCALE * (weights[kind][at] + weights[shared][at]))).padStart(4),
  );
  return `${`${signal}:`.padEnd(36)}${columns.join(" ")}`;
});
writeFileSync(FILE, `${[...kept, ...fitted].join("\n")}\n`);
console.log(
  `${drafts.length} drafts, ${choices.length} choices, ${signals.size} signals; ${gradientOf().wrong} choices are wrong.`,
);
