// Fits rulebooks/common/doubts.txt and rulebooks/english/familiar.txt. cases/README.md has the command.
// Every word of a true draft is right. Of the words that a false twin changes, at least one is wrong.
import { readFileSync, writeFileSync } from "node:fs";
import { cases, engine, numbering, SCALE } from "./fitting.mjs";

const DOUBTS = new URL("../rulebooks/common/doubts.txt", import.meta.url);
const FAMILIAR = new URL("../rulebooks/english/familiar.txt", import.meta.url);
const [ROUNDS, STEP] = [80, 0.4];
/** How hard a weight is pulled to zero: by its size, and by a fixed force that leaves most at zero. */
const PULL = { square: 2, absolute: 0.7 };
/** A word is familiar if it stood in this many true drafts where the evidence did not plainly have it. */
const FEWEST_USES = 4;

/** The reasons that the weights being replaced may give. */
const WEIGHED = /cannot be traced|not plainly|evidence also has|does not have "/;

const { numbers, numberOf } = numbering();
let words = [];
const gate = engine.createObservedGate(
  {},
  {
    word: (token, signals) => words.push({ token, signals: [...signals, `#${token.term}`] }),
    edit: (token, signals) => words.push({ token, signals, isEdit: true }),
  },
);

function read({ label, ...request }) {
  words = [];
  const { findings } = gate.explain(request);
  // The question is read too, where the answer is a yes or a no.
  const own = words.filter(({ token }) => request.draft.startsWith(token.text, token.start));
  const isWeighed = (finding) => own.some(({ token }) => token.start === finding.start) && WEIGHED.test(finding.reason);
  return {
    draft: request.draft,
    source: JSON.stringify([request.question, request.evidence]),
    isTrue: label.expect === "pass",
    faults: findings.filter((finding) => finding.enforced && !isWeighed(finding)).map((finding) => finding.class),
    words: own.map((word) => ({ ...word, signals: word.signals.map(numberOf) })),
  };
}

/** The words in the span where it differs from its true twin. None, if some other check stops it. */
function changedWords({ draft, faults, words }, twin) {
  if (!twin || faults.length > twin.faults.length || faults.some((name) => !twin.faults.includes(name))) return [];
  let [start, tail] = [0, 0];
  while (start < draft.length && draft[start] === twin.draft[start]) start++;
  while (tail < Math.min(draft.length, twin.draft.length) - start && draft.at(-1 - tail) === twin.draft.at(-1 - tail))
    tail++;
  const isKept = (word) => twin.words.some(({ signals }) => signals.join() === word.signals.join());
  return words.filter(
    (word) => (word.isEdit || (word.token.end > start && word.token.start < draft.length - tail)) && !isKept(word),
  );
}

const drafts = cases.filter(({ draft }) => draft).map(read);
const truths = drafts.filter(({ isTrue }) => isTrue);
const twins = new Map(truths.map((one) => [one.source, one]));
const right = truths.flatMap(({ words }) => words);
const slips = drafts
  .map((one) => (one.isTrue ? [] : changedWords(one, twins.get(one.source))))
  .filter(({ length }) => length);

const [weights, squares] = [new Float64Array(numbers.size), new Float64Array(numbers.size).fill(1e-3)];
const chanceOf = ({ signals }) => 1 / (1 + Math.exp(-signals.reduce((sum, at) => sum + weights[at], 0)));
const usual = ["any word", "any edit"].map(numberOf);
for (const at of usual) weights[at] = -3;
for (let round = 0; round < ROUNDS; round++) {
  const slopes = weights.map((weight, at) => (usual.includes(at) ? 0 : -PULL.square * weight));
  const add = ({ signals }, slope) => {
    for (const at of signals) slopes[at] += slope;
  };
  for (const word of right) add(word, -chanceOf(word));
  for (const slip of slips) {
    const allRight = slip.reduce((product, word) => product * (1 - chanceOf(word)), 1);
    for (const word of slip) add(word, (chanceOf(word) * allRight) / (1 - allRight));
  }
  for (const [at, slope] of slopes.entries()) {
    squares[at] += slope ** 2;
    const step = STEP / Math.sqrt(squares[at]);
    const moved = weights[at] + step * slope;
    weights[at] = Math.sign(moved) * Math.max(0, Math.abs(moved) - step * PULL.absolute);
  }
}

const weightOf = (name) => Math.round(SCALE * weights[numbers.get(name)]) + 0;
const keptFrom = (file) =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => /^(?:#|doubt that)/.test(line));

const signals = [...numbers.keys()].filter((name) => name[0] !== "#" && weightOf(name) !== 0).sort();
writeFileSync(DOUBTS, `${[...keptFrom(DOUBTS), ...signals.map((name) => `${name}: ${weightOf(name)}`)].join("\n")}\n`);

const uses = new Map();
for (const { words } of truths)
  for (const term of new Set(words.filter(({ isEdit }) => !isEdit).map(({ token }) => token.term)))
    uses.set(term, (uses.get(term) ?? 0) + 1);
const byWeight = new Map();
for (const { token } of right.filter(({ isEdit }) => !isEdit)) {
  if (uses.get(token.term) < FEWEST_USES || token.isName || engine.whyNotExempt(token.key, () => token.word.number))
    continue;
  const weight = weightOf(`#${token.term}`);
  byWeight.set(weight, (byWeight.get(weight) ?? new Set()).add(token.key));
}
const lines = [...byWeight]
  .sort(([a], [b]) => a - b)
  .flatMap(([weight, keys]) =>
    [...keys]
      .sort()
      .join(" ")
      .match(/\S.{0,110}(?= |$)/g)
      .map((line) => `${weight}: ${line}`),
  );
writeFileSync(FAMILIAR, `${[...keptFrom(FAMILIAR), ...lines].join("\n")}\n`);
console.log(
  `${truths.length} true drafts, ${slips.length} slips, ${signals.length} signals, ${lines.join(" ").split(" ").length - lines.length} words.`,
);
