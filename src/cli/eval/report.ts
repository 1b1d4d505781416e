import { columns } from "../columns.js";
import type { JudgeFigures } from "./judged.js";
import type { Mutations } from "./mutations/index.js";
import type { Change, Miss, Score } from "./score.js";

export interface Evaluation extends Score {
  readonly name: string;
  readonly byEvidence: Readonly<Record<string, Score>>;
  readonly byKind?: Readonly<Record<string, Score>>;
  readonly judge?: JudgeFigures;
  readonly misses?: readonly Miss[];
  readonly changes?: readonly Change[];
  readonly mutations?: Mutations;
}

const share = (value: number | null, digits = 1): string => (value === null ? "-" : `${value.toFixed(digits)}%`);
const entry = (heading: string, details: readonly string[]): string =>
  [`  ${heading}`, ...details.map((detail) => `      ${detail.replace(/\s+/g, " ")}`)].join("\n");

const SHARES = [
  ["true passed", "truePassed"],
  ["false stopped", "falseStopped"],
  ["hard", "hardStopped"],
  ["soft", "softStopped"],
  ["pairs right", "pairsRight"],
  ["true refuted", "trueRefuted"],
  ["hard refuted", "hardRefuted"],
] as const;

const scoreRow = ([name, score]: readonly [string, Score]): string[] => [
  name,
  `${score.true}/${score.false}`,
  ...SHARES.map(([, key]) => share(score[key])),
];

function scores(evaluations: readonly Evaluation[]): string {
  const under = (prefix: string, group: Evaluation["byKind"] = {}): [string, Score][] =>
    Object.entries(group).map(([name, score]) => [`  ${prefix}${name}`, score]);
  const rows = evaluations.flatMap((one): [string, Score][] => [
    [one.name, one],
    ...(Object.keys(one.byEvidence).length > 1 ? under("evidence: ", one.byEvidence) : []),
    ...under("", one.byKind),
  ]);
  return columns([["", "true/false", ...SHARES.map(([heading]) => heading)], ...rows.map(scoreRow)], "right");
}

const judgeLine = (
  name: string,
  { calls, trueVouched, falseVouched, inputTokens, outputTokens, milliseconds }: JudgeFigures,
): string =>
  `${name}: the judge vouched for ${trueVouched} true and ${falseVouched} false drafts, which count as passed. ` +
  `Calls: ${calls}. Tokens: ${inputTokens} in, ${outputTokens} out. Seconds: ${(milliseconds / 1000).toFixed(1)}.`;

function missList(name: string, misses: readonly Miss[]): string {
  const describe = ({ id, expect, kind, reasons }: Miss): string =>
    entry(`${id} [${kind}] ${expect === "pass" ? "true, but withheld" : "FALSE, BUT PASSED"}`, reasons);
  return [`${name}: ${misses.length} decided wrongly`, ...misses.map(describe)].join("\n");
}

function changeList(name: string, changes: readonly Change[]): string {
  const describe = ({ id, expect, from, to, reasons }: Change): string =>
    entry(`${id}: ${from} → ${to}${expect ? ` (labelled ${expect})` : ""}`, reasons);
  return [`${name}: ${changes.length} changed under the other rulebook`, ...changes.map(describe)].join("\n");
}

function mutationList(name: string, { drafts, counts, survivors }: Mutations): string {
  const rows = Object.entries(counts).map(([kind, { mutants, passed, stopped }]) => [
    `  ${kind}`,
    String(mutants),
    String(passed),
    share(stopped, 2),
  ]);
  return [
    columns([[`${name}: mutations of ${drafts} true drafts`, "mutants", "passed", "stopped"], ...rows], "right"),
    ...survivors.map(({ id, from, to, sentence }) => entry(`${id}: "${from}" → "${to}"`, [sentence])),
  ].join("\n");
}

export function report(evaluations: readonly Evaluation[]): string {
  const lists = evaluations.flatMap(({ name, judge, misses, changes, mutations }) => [
    judge && judgeLine(name, judge),
    misses && missList(name, misses),
    changes && changeList(name, changes),
    mutations && mutationList(name, mutations),
  ]);
  const labelled = evaluations.filter((one) => one.true + one.false > 0);
  return [labelled.length > 0 && scores(labelled), ...lists].filter(Boolean).join("\n\n");
}
