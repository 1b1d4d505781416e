/** Decides which of a turn's drafts may be kept. With the review log off, that is no word that failed. */

import { FactlatchError, type Gate } from "../gate/index.js";
import type { Answer, Attempt, ReviewEntry } from "./contract.js";
import { withoutRemark } from "./remark.js";
import { requestFor } from "./replay.js";
import type { Contents } from "./vault.js";

function reviewEntry(gate: Gate, { request }: Answer, { draft, assertions, vetoes, pointers }: Attempt): ReviewEntry {
  const attempt = { draft, assertions, vetoes, pointers };
  try {
    const { outcome, claims, findings } = gate.explain(requestFor(request, attempt), vetoes, pointers);
    const reviewed = claims.flatMap(({ text, cited, places, failed }, at) =>
      failed ? { text, cited, places, findings: findings.filter(({ claim }) => claim === at) } : [],
    );
    return { ...attempt, outcome, places: claims.flatMap(({ places }) => places), claims: reviewed };
  } catch (error) {
    // A draft that the gate refused to read, for its size say, is still one that was withheld.
    if (error instanceof FactlatchError) return { ...attempt, outcome: "withheld", claims: [] };
    throw error;
  }
}

function remainder({ request, verdict }: Answer): Attempt {
  if (!request.assertions) return { draft: withoutRemark(verdict.text, verdict.provenance) };
  const rejected = new Set(verdict.assertions?.rejected.map(({ index }) => index));
  return { assertions: verdict.assertions ? request.assertions.filter((_, index) => !rejected.has(index)) : [] };
}

/** Nothing of an observed draft was let through by a check, though the reader got all of it. */
function shownPart(answer: Answer): Contents["passed"] {
  const { outcome } = answer.verdict;
  const { draft, assertions } = answer.request;
  if (outcome === "vouched") return { whole: true, draft, assertions, pointers: answer.pointers };
  return outcome === "pass" || outcome === "partial" ? { whole: false, ...remainder(answer) } : null;
}

/** `reviewer` is the gate that explains failed drafts, given only when the review log is on. */
export function whatToKeep(answer: Answer, reviewer: Gate | undefined): Pick<Contents, "passed" | "internal"> {
  const { request, verdict, vetoes, pointers, failed: earlier = [] } = answer;
  const { draft, assertions } = request;
  const review = (attempts: readonly Attempt[]) =>
    reviewer ? attempts.map((attempt) => reviewEntry(reviewer, answer, attempt)) : [];

  const judged = draft != null || assertions != null;
  if (!judged || (verdict.outcome === "pass" && !verdict.assertions?.rejected.length)) {
    return {
      passed: judged ? { whole: true, draft, assertions } : null,
      internal: { assertions: verdict.assertions, review: review(earlier) },
    };
  }
  return {
    passed: shownPart(answer),
    internal: {
      failed: reviewer ? "logged" : "unkept",
      assertions: verdict.assertions,
      review: review([...earlier, { draft, assertions, vetoes, pointers }]),
    },
  };
}
