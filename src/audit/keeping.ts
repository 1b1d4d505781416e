/** Decides which of a turn's drafts may be kept. With the review log off, that is no word that failed. */

import { FactlatchError, type Gate } from "../gate/index.js";
import type { Answer, Attempt, ReviewEntry } from "./contract.js";
import { requestFor } from "./replay.js";
import type { Internal } from "./vault.js";

function reviewEntry(gate: Gate, { request }: Answer, { draft, assertions, vetoes }: Attempt): ReviewEntry {
  const attempt = { draft, assertions, vetoes };
  try {
    const { outcome, claims, findings } = gate.explain(requestFor(request, attempt), vetoes);
    const reviewed = claims.map(({ text, cited }) => ({ text, cited, findings: [] as (typeof findings)[number][] }));
    for (const finding of findings) {
      // A finding about the whole draft, such as hidden text, may lie in no sentence.
      const claim = reviewed[finding.claim];
      if (claim) claim.findings.push(finding);
      else reviewed.push({ text: finding.text, cited: [], findings: [finding] });
    }
    return { ...attempt, outcome, claims: reviewed.filter((claim) => claim.findings.some(({ enforced }) => enforced)) };
  } catch (error) {
    // A draft that the gate refused to read, for its size say, is still one that was withheld.
    if (error instanceof FactlatchError) return { ...attempt, outcome: "withheld", claims: [] };
    throw error;
  }
}

function remainder({ request, verdict }: Answer): Attempt {
  if (!request.assertions) return { draft: verdict.text };
  const rejected = new Set(verdict.assertions?.rejected.map(({ index }) => index));
  return { assertions: verdict.assertions ? request.assertions.filter((_, index) => !rejected.has(index)) : [] };
}

/** `reviewer` is the gate that explains failed drafts, given only when the review log is on. */
export function whatToKeep(answer: Answer, reviewer: Gate | undefined): Internal {
  const { request, verdict, vetoes, failed = [] } = answer;
  const attempt = { draft: request.draft, assertions: request.assertions, vetoes };
  const judged = attempt.draft != null || attempt.assertions != null;
  const passed = verdict.outcome === "pass" && !verdict.assertions?.rejected.length;
  const shared = {
    assertions: verdict.assertions,
    review: reviewer
      ? (judged && !passed ? [...failed, attempt] : failed).map((each) => reviewEntry(reviewer, answer, each))
      : [],
  };
  if (!judged) return { ...shared, kept: "none" };
  if (passed || reviewer) return { ...shared, kept: "whole", attempt };
  if (verdict.outcome === "withheld" || verdict.outcome === "abstained") return { ...shared, kept: "unkept" };
  return { ...shared, kept: "remainder", attempt: remainder(answer) };
}
