/** Puts an answer to the gate and then to its judges. This is the only place where a judge's powers are applied. */
import type { CheckRequest, Docket, FindingCount, Gate, Pointer, Verdict, Veto } from "../gate/index.js";
import { FAULTS } from "../gate/vouch/hearing.js";
import type { Judge, Matter, Notes, Powers } from "./contract.js";
import { JUDGE_ERROR, JudgeFailure } from "./failure.js";
import { asSum, withSums } from "./sums.js";

/** `gate.check(request, vetoes, pointers)` gives the verdict again, with no model. */
export interface Review {
  readonly request: CheckRequest;
  readonly verdict: Verdict;
  readonly vetoes?: readonly Veto[] | undefined;
  readonly pointers?: readonly Pointer[] | undefined;
  readonly notes?: Notes | undefined;
  /** Why there is no opinion. The verdict is then the fallback. */
  readonly error?: string | undefined;
}

/** Spares a refuted answer the work of a docket, which has the last word on what may be vouched for. */
function mayBeVouched({ findings }: Verdict, { vouch, calculate }: Powers): boolean {
  const enforced = findings.filter((one) => one.enforced);
  const isOpen = (one: FindingCount): boolean =>
    one.certainty === "untraced" || (calculate === true && one.class === "unsupported-value");
  return vouch === true && enforced.length > 0 && enforced.every(isOpen);
}

/** A place that does not exist is the judge's own words, which are not kept. An empty one fails in the same way. */
function withoutInventions(gate: Gate, request: CheckRequest, pointers: readonly Pointer[]): Pointer[] {
  const invented = gate.explain(request, [], pointers).findings.filter(({ reason }) => reason === FAULTS.missing);
  return pointers.map((pointer) =>
    invented.some(({ claim, start }) => claim === pointer.claim && start === pointer.start)
      ? { ...pointer, places: [""] }
      : pointer,
  );
}

async function hear(judge: Judge, gate: Gate, before: Review, signal: AbortSignal | undefined): Promise<Review> {
  const { request, verdict } = before;
  const docket = mayBeVouched(verdict, judge.powers)
    ? gate.docket(request, before.vetoes, { sums: judge.powers.calculate })
    : undefined;
  const mayVouch = docket?.points !== undefined;
  if (!mayVouch && !(judge.powers.strike && verdict.outcome !== "withheld")) return before;

  const matter: Matter = {
    request: { ...request, evidence: gate.shown(request.evidence) },
    policy: gate.policy,
    claims: gate.explain(request, before.vetoes, before.pointers).claims,
    // Addresses for a large table take time, and not every judge reads them.
    get docket(): Docket {
      return docket ?? { ...gate.docket(request, before.vetoes), points: undefined };
    },
  };
  const opinion = await judge.hear(matter, signal);
  const notes = { ...before.notes, ...opinion.notes };
  if (opinion.struck.length > 0) {
    // A judge that may not strike can still decline to vouch.
    const struck = opinion.struck.filter(({ claim }) => judge.powers.strike || matter.claims[claim]?.failed);
    const vetoes = [...(before.vetoes ?? []), ...struck];
    return { request, verdict: gate.check(request, vetoes), vetoes, notes };
  }
  if (!mayVouch) return { ...before, notes };
  const pointers = (opinion.pointers ?? []).map((pointer) => (judge.powers.calculate ? asSum(pointer) : pointer));
  if ([...docket.points, ...pointers].some(({ kind }) => kind === "sum")) {
    const summed = withSums(gate, request, docket, pointers);
    const again = summed && gate.check(summed.request, [], summed.pointers);
    // A result that bears out nothing stays out of the evidence, which a fallback may show.
    return summed && again?.outcome === "vouched" ? { ...summed, verdict: again, notes } : { ...before, notes };
  }
  const heard = gate.check(request, [], pointers);
  const kept = heard.outcome === "vouched" ? pointers : withoutInventions(gate, request, pointers);
  return { request, verdict: heard, pointers: kept, notes };
}

/** Throws only what `gate.check` throws. A judge that fails withholds the answer. */
export async function review(
  gate: Gate,
  judges: readonly Judge[],
  request: CheckRequest,
  signal?: AbortSignal,
): Promise<Review> {
  let result: Review = { request, verdict: gate.check(request) };
  try {
    for (const judge of judges) result = await hear(judge, gate, result, signal);
    return result;
  } catch (error) {
    const { id, evidence } = request;
    const verdict = { ...(id !== undefined && { id }), ...gate.fallback(evidence, JUDGE_ERROR) };
    // Any other error may quote the draft or the model's reply.
    return { request, verdict, error: error instanceof JudgeFailure ? error.message : "The judge failed." };
  }
}
