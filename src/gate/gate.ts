import { type CheckedClaim, checkRequest } from "./checked-claims.js";
import type {
  AssertionSummary,
  CheckRequest,
  Evidence,
  Explanation,
  Gate,
  Pointer,
  Policy,
  Provenance,
  Verdict,
  Veto,
} from "./contract.js";
import { ENGINE_ID } from "./embedded.js";
import { summarise, wellFormed } from "./evidence/sources.js";
import { renderFallback } from "./fallback.js";
import { inquiryOf, shownOf } from "./inquiry.js";
import { TOO_MUCH_DROPPED } from "./notices.js";
import type { Observer } from "./places/scorer.js";
import { resolvePolicy } from "./policy.js";
import { decodeRequest } from "./request.js";
import { bindingsOf, classOf, countFindings, enforces, fails, type Release, release } from "./verdict.js";
import { doubtingSums, Hearing } from "./vouch/hearing.js";

function summariseAssertions(claims: readonly CheckedClaim[], total: number, policy: Policy): AssertionSummary {
  const rejected = claims.slice(0, total).flatMap(({ findings }, index) => {
    const classes = [...new Set(findings.filter((one) => enforces(one, policy)).map(classOf))];
    return classes.length > 0 ? { index, classes } : [];
  });
  return { total, verified: total - rejected.length, rejected };
}

function explanation(claims: readonly CheckedClaim[], { outcome }: Release, policy: Policy): Explanation {
  return {
    outcome,
    findings: claims.flatMap(({ findings, written }, claim) =>
      findings.map((one) => ({
        class: classOf(one),
        certainty: one.certainty,
        enforced: enforces(one, policy),
        claim,
        start: one.start,
        end: one.end,
        text: written.slice(one.start, one.end),
        reason: one.reason(),
      })),
    ),
    claims: claims.map((claim) => {
      const { start, end, text, cited, statesFact } = claim;
      const failed = fails(claim, policy);
      return {
        start,
        end,
        text,
        cited,
        places: bindingsOf(claim),
        framing: !statesFact && !failed,
        failed,
      };
    }),
  };
}

/** Throws a `FactlatchError` if the policy or its rulebook is unsound, or a pinned id does not match. */
export const createGate = (settings: Partial<Policy> = {}): Gate => createObservedGate(settings, undefined);

/** The same, showing each choice of a place to the script that fits the scorer. */
export function createObservedGate(settings: Partial<Policy>, observe: Observer | undefined): Gate {
  const { policy, rulebookId, reader } = resolvePolicy(settings);

  function provenance(items: readonly Evidence[], fallback: boolean): Provenance {
    return {
      rulebook: rulebookId,
      ...(reader.terms && { glossary: reader.terms.id }),
      engine: ENGINE_ID,
      strictness: policy.strictness,
      rescued: false,
      fallback,
      sources: items.map(summarise),
    };
  }

  function examine(input: CheckRequest, vetoes: readonly Veto[]) {
    const { request, inquiry } = inquiryOf(decodeRequest(input), policy, reader, observe);
    return { request, inquiry, checked: checkRequest(request, inquiry, vetoes) };
  }

  function decide(input: CheckRequest, vetoes: readonly Veto[], pointers: readonly Pointer[] | undefined) {
    const { request, inquiry, checked } = examine(input, vetoes);
    const claims = pointers ? new Hearing(doubtingSums(checked, pointers), inquiry).vouch(pointers) : checked;
    return { request, items: inquiry.items, claims, released: release(request, claims, inquiry) };
  }

  function check(input: CheckRequest, vetoes: readonly Veto[] = [], pointers?: readonly Pointer[]): Verdict {
    const { request, items, claims, released } = decide(input, vetoes, pointers);
    const verdict: Verdict = {
      outcome: released.outcome,
      text:
        released.text ??
        renderFallback(policy.fallback, request.evidence, released.tooMuchDropped ? TOO_MUCH_DROPPED : undefined),
      findings: countFindings(claims, policy),
      bindings: released.bindings,
      provenance: provenance(items, released.text === undefined),
      ...(request.assertions && { assertions: summariseAssertions(claims, request.assertions.length, policy) }),
    };
    return request.id === undefined ? verdict : { id: request.id, ...verdict };
  }

  return {
    policy,
    rulebookId,
    glossaryId: reader.terms?.id,
    engineId: ENGINE_ID,
    shown: (evidence) => shownOf(evidence, reader),
    check,
    explain(input, vetoes = [], pointers) {
      const { claims, released } = decide(input, vetoes, pointers);
      return explanation(claims, released, policy);
    },
    docket(input, vetoes = [], { sums = false } = {}) {
      const { inquiry, checked } = examine(input, vetoes);
      return new Hearing(checked, inquiry, sums).docket();
    },
    fallback: (evidence, findingClass) => ({
      outcome: "withheld",
      text: renderFallback(policy.fallback, shownOf(evidence, reader), findingClass),
      findings: [{ class: findingClass, certainty: "untraced", count: 1, enforced: true }],
      bindings: [],
      provenance: provenance(wellFormed(evidence), true),
    }),
    present: (evidence, text, outcome) => ({
      outcome,
      text,
      findings: [],
      bindings: [],
      provenance: provenance(wellFormed(evidence), false),
    }),
  };
}
