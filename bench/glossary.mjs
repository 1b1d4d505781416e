// node bench/glossary.mjs [TRAFFIC.jsonl…]
// A traffic file has one deployment's answers in order: 110 to learn from, then true answers with their false twins.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { createGate, glossaryOf, learn } from "../dist/gate.js";
import { readCases } from "./lib/cases.mjs";
import { printMachine, printTable } from "./lib/markdown.mjs";
import { pathTo } from "./lib/peers.mjs";

const LEARNED_FROM = 110;
const FALSE_EVERY = 20;
const LARGE_TRAFFIC = 10_000;

const unread = pathTo("cases/unread");
const named = process.argv.slice(2);
const paths =
  named.length > 0 ? named : readdirSync(unread).flatMap((file) => (/-traffic\./.test(file) ? join(unread, file) : []));

function deploymentIn(path) {
  const cases = readCases(path).map(({ label, ...request }) => ({ label, request }));
  const answers = [];
  for (const { label, request } of cases.slice(LEARNED_FROM)) {
    if (label.expect === "pass") answers.push({ request, slips: [] });
    else answers.at(-1).slips.push({ request, kind: label.hard ? "hard" : "soft" });
  }
  return { name: basename(path, ".jsonl"), first: cases.slice(0, LEARNED_FROM).map(({ request }) => request), answers };
}

/** Whether the gate was right, for each true answer and for each slip whose true twin passes. */
function trials(gate, answers) {
  const passes = (request) => gate.check(request).outcome === "pass";
  return answers.flatMap(({ request, slips }) =>
    passes(request)
      ? [{ kind: "true", isRight: true }, ...slips.map(({ request, kind }) => ({ kind, isRight: !passes(request) }))]
      : { kind: "true", isRight: false },
  );
}

const taughtBy = (requests) => createGate({ glossary: glossaryOf(learn(requests)) });

/** Each half of the later answers is scored by a glossary whose false drafts came from the other half. */
function withFalseDrafts({ first, answers }) {
  const halves = [0, 1].map((half) => answers.filter((_, at) => at % 2 === half));
  return halves.flatMap((scored, half) => {
    const slips = halves[1 - half].map(({ slips }, at) => slips[at % slips.length].request);
    const traffic = first.map((request, at) => (at % FALSE_EVERY === 0 ? slips[at / FALSE_EVERY] : request));
    return trials(taughtBy(traffic), scored);
  });
}

const CONDITIONS = {
  None: ({ answers }) => trials(createGate(), answers),
  Learned: ({ first, answers }) => trials(taughtBy(first), answers),
  "Learned, one draft in twenty false": withFalseDrafts,
};

function shares(results) {
  return ["true", "hard", "soft"].map((kind) => {
    const own = results.filter((result) => result.kind === kind);
    const right = own.filter(({ isRight }) => isRight).length;
    return own.length === 0 ? "-" : `${((100 * right) / own.length).toFixed(0)}% (${right} of ${own.length})`;
  });
}

const deployments = paths.map(deploymentIn);
printTable(
  `A glossary learned from ${LEARNED_FROM} answers and accepted whole`,
  ["Glossary", "Deployment", "True passed", "Hard stopped", "Soft stopped"],
  Object.entries(CONDITIONS).flatMap(([condition, run]) => {
    const results = deployments.map(run);
    const rows = deployments.map(({ name }, at) => [condition, name, ...shares(results[at])]);
    return [...rows, [condition, "**all**", ...shares(results.flat())]];
  }),
);

/** A repeated draft counts once, so each copy differs in the spaces at its end. */
function timeToLearn(size) {
  const [{ first }] = deployments;
  const traffic = Array.from({ length: size }, (_, at) => {
    const request = first[at % first.length];
    return { ...request, draft: request.draft + " ".repeat(at / first.length) };
  });
  const start = performance.now();
  learn(traffic);
  return ((performance.now() - start) / 1000).toFixed(1);
}

if (named.length === 0) {
  printMachine();
  printTable(
    "Time to learn",
    ["Answers", "Seconds"],
    [LEARNED_FROM, LARGE_TRAFFIC].map((size) => [size, timeToLearn(size)]),
  );
}
