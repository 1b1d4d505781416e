/** What enforcement would withhold of the recorded traffic, under today's policy, and what would help most. */

import { FactlatchError, type Gate } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import type { Drafted, Label, RecordedFinding } from "../contract.js";
import { NO_TOOL, sourceNames } from "../source-names.js";

/** A class or a word, and how many of the answers that would be withheld have it. */
export interface Cause {
  readonly name: string;
  readonly answers: number;
}

export interface Standing {
  readonly answers: number;
  /** Whole or in part. */
  readonly withheld: number;
  /** Of those, the ones that the evidence contradicts. No glossary is meant to pass them. */
  readonly refuted: number;
  /** By reviewers' labels. */
  readonly rightButWithheld: number;
  readonly wrongButPassed: number;
  readonly classes: readonly Cause[];
  /** Untraced words, from answers that are neither refuted nor labelled wrong. They quote drafts. */
  readonly words: readonly Cause[];
}

export interface Readiness extends Standing {
  /** Those that withhold most come first. */
  readonly tools: readonly (Standing & { readonly tool: string })[];
}

const MOST_CAUSES = 10;
const MOST_TOOLS = 100;
const LONGEST_PHRASE = 40;

type Finding = Omit<RecordedFinding, "count"> & { readonly text?: string };

interface Judged {
  readonly tools: readonly string[];
  readonly label: Label | undefined;
  readonly passes: boolean;
  readonly findings: readonly Finding[];
}

function verdictOn(gate: Gate, { request, outcome, wouldBe = outcome, findings }: Drafted) {
  // With no draft to judge again, the record stands. Text that code wrote is no test of the gate.
  if (!request) return wouldBe === "withheld" || wouldBe === "partial" ? { outcome: wouldBe, findings } : undefined;
  try {
    return gate.explain(request);
  } catch (error) {
    if (error instanceof FactlatchError) return { outcome: "withheld", findings };
    throw error;
  }
}

function judge(gate: Gate, answer: Drafted): Judged[] {
  const verdict = verdictOn(gate, answer);
  if (!verdict) return [];
  const tools = sourceNames(answer.provenance);
  const findings = (verdict.findings as readonly Finding[]).filter(({ enforced }) => enforced);
  return [
    { tools: tools.length > 0 ? tools : [NO_TOOL], label: answer.label, passes: verdict.outcome === "pass", findings },
  ];
}

function commonest(answers: readonly Judged[], nameOf: (finding: Finding) => string | undefined): Cause[] {
  const names = answers.flatMap(({ findings }) => [...new Set(findings.flatMap((finding) => nameOf(finding) || []))]);
  return [...groupBy(names, (name) => name)]
    .map(([name, uses]) => ({ name, answers: uses.length }))
    .sort((a, b) => b.answers - a.answers || (a.name < b.name ? -1 : 1))
    .slice(0, MOST_CAUSES);
}

const isRefuted = ({ findings }: Judged): boolean => findings.some(({ certainty }) => certainty === "refuted");

function standingOf(answers: readonly Judged[]): Standing {
  const withheld = answers.filter(({ passes }) => !passes);
  const maybeTrue = withheld.filter((one) => !isRefuted(one) && one.label !== "wrong");
  return {
    answers: answers.length,
    withheld: withheld.length,
    refuted: withheld.filter(isRefuted).length,
    rightButWithheld: withheld.filter(({ label }) => label === "right").length,
    wrongButPassed: answers.filter(({ passes, label }) => passes && label === "wrong").length,
    classes: commonest(withheld, (finding) => finding.class),
    words: commonest(maybeTrue, ({ text = "" }) => (text.length <= LONGEST_PHRASE ? text.toLowerCase() : undefined)),
  };
}

export function readinessOf(gate: Gate, traffic: readonly Drafted[]): Readiness {
  const judged = traffic.flatMap((answer) => judge(gate, answer));
  const uses = judged.flatMap((one) => one.tools.map((tool) => ({ tool, one })));
  const tools = [...groupBy(uses, ({ tool }) => tool)]
    .map(([tool, own]) => ({ tool, ...standingOf(own.map(({ one }) => one)) }))
    .sort((a, b) => b.withheld - a.withheld || b.answers - a.answers || (a.tool < b.tool ? -1 : 1));
  return { ...standingOf(judged), tools: tools.slice(0, MOST_TOOLS) };
}
