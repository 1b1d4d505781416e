// Fits rulebooks/common/doubts.txt and rulebooks/english/familiar.txt. cases/README.md has the command.
// No doubt about a true draft is borne out. Of those that a false twin adds, at least one is.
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
const WEIGHED = /cannot be traced|not plainly|evidence also has|^".*" is .*\.$/;

const { numbers, numberOf } = numbering();
let weighed = [];
const gate = engine.createObservedGate({}, { doubt: (doubt) => weighed.push(doubt) });

/** A word's own weight is fitted as a signal, and a place starts from the scorer's lead. */
const numbered = ({ kind, token, signals, base = 0 }) => ({
  kind,
  token: {
    start: token.start,
    end: token.end,
    key: token.key,
    term: token.term,
    isName: token.isName,
    word: token.word,
  },
  signals: (kind === "word" ? [...signals, `#${token.term}`] : signals).map(numberOf),
  base: kind === "place" ? base / SCALE : 0,
});

function read({ label, ...request }) {
  weighed = [];
  const { findings } = gate.explain(request);
  // The question is read too, where the answer is a yes or a no.
  const own = weighed.filter(({ token }) => request.draft.startsWith(token.text, token.start));
  const isWeighed = (finding) => own.some(({ token }) => token.start === finding.start) && WEIGHED.test(finding.reason);
  return {
    draft: request.draft,
    source: JSON.stringify([request.question, request.evidence]),
    isTrue: label.expect === "pass",
    faults: findings.filter((finding) => finding.enforced && !isWeighed(finding)).map((finding) => finding.class),
    doubts: own.map(numbered),
  };
}

/** The doubts that it has and its true twin has not. None, if some other check stops it. */
function newDoubts({ draft, faults, doubts }, twin) {
  if (!twin || faults.length > twin.faults.length || faults.some((name) => !twin.faults.includes(name))) return [];
  let [start, tail] = [0, 0];
  while (start < draft.length && draft[start] === twin.draft[start]) start++;
  while (tail < Math.min(draft.length, twin.draft.length) - start && draft.at(-1 - tail) === twin.draft.at(-1 - tail))
    tail++;
  const nameOf = ({ signals, base }) => `${base} ${signals}`;
  const kept = new Set(twin.doubts.map(nameOf));
  const isChanged = ({ kind, token }) => kind !== "word" || (token.end > start && token.start < draft.length - tail);
  return doubts.filter((doubt) => isChanged(doubt) && !kept.has(nameOf(doubt)));
}

const drafts = cases.filter(({ draft }) => draft).map(read);
const truths = drafts.filter(({ isTrue }) => isTrue);
const twins = new Map(truths.map((one) => [one.source, one]));
const right = truths.flatMap(({ doubts }) => doubts);
const slips = drafts
  .map((one) => (one.isTrue ? [] : newDoubts(one, twins.get(one.source))))
  .filter(({ length }) => length);

const [weights, squares] = [new Float64Array(numbers.size), new Float64Array(numbers.size).fill(1e-3)];
const chanceOf = ({ signals, base }) => 1 / (1 + Math.exp(-signals.reduce((sum, at) => sum + weights[at], base)));
const usual = ["any word", "any rival", "any departure"].map(numberOf);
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
    .filter((line) => /^(?:#|most for)/.test(line));

const signals = [...numbers.keys()].filter((name) => name[0] !== "#" && weightOf(name) !== 0).sort();
writeFileSync(DOUBTS, `${[...keptFrom(DOUBTS), ...signals.map((name) => `${name}: ${weightOf(name)}`)].join("\n")}\n`);

const isWord = ({ kind }) => kind === "word";
const uses = new Map();
for (const { doubts } of truths)
  for (const term of new Set(doubts.filter(isWord).map(({ token }) => token.term)))
    uses.set(term, (uses.get(term) ?? 0) + 1);
const byWeight = new Map();
for (const { token } of right.filter(isWord)) {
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
