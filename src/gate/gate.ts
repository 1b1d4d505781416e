import type { CheckedText, Evidence, Gate, Policy, Verdict } from "./contract.js";
import { ENGINE_ID } from "./embedded.js";
import { rendered } from "./render.js";
import { decodeRequest } from "./request.js";

export function renderEvidence(evidence: readonly Evidence[]): CheckedText {
  return rendered`${evidence.map((item) => item.id).join(", ")}`;
}

/** Has no rules yet, so it fails closed: every draft is withheld. */
export function createGate(settings: Partial<Policy> = {}): Gate {
  const policy: Policy = {
    strictness: "standard",
    citations: "optional",
    onFailure: "withhold",
    rulebook: "english",
    pin: {},
    locale: "en-US",
    ...settings,
  };
  const present = (evidence: readonly Evidence[], text: CheckedText, outcome: Verdict["outcome"]): Verdict => ({
    outcome,
    text,
    findings: [],
    bindings: [],
    provenance: {
      rulebook: "none",
      engine: ENGINE_ID,
      strictness: policy.strictness,
      rescued: false,
      fallback: outcome === "withheld",
      sources: evidence.map(({ id, kind }) => ({ id, kind })),
    },
  });
  const fallback: Gate["fallback"] = (evidence, name) => ({
    ...present(evidence, renderEvidence(evidence), "withheld"),
    findings: [{ class: name, count: 1, enforced: true }],
  });
  return {
    policy,
    rulebookId: "none",
    engineId: ENGINE_ID,
    present,
    fallback,
    check: (request) => fallback(decodeRequest(request).evidence, "unsupported-claim"),
    explain: () => ({ outcome: "withheld", findings: [], claims: [] }),
  };
}
