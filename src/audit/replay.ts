import { isDeepStrictEqual } from "node:util";
import { type CheckRequest, createGate, FactlatchError, type Gate, type Verdict } from "../gate/index.js";
import type { Db } from "../store/index.js";
import type { Attempt, Replay } from "./contract.js";
import { loadPolicy, type RecordedPolicy } from "./policy.js";
import type { AnswerBody } from "./record.js";
import type { Stored } from "./stored.js";
import type { Opened } from "./vault.js";

type Finding = Pick<Replay, "result" | "message">;

export function requestFor(
  { question, evidence }: Pick<CheckRequest, "question" | "evidence">,
  { draft, assertions }: Attempt,
): CheckRequest {
  return { question, evidence, ...(assertions ? { assertions } : { draft }) };
}

function unavailable(message: string): Finding {
  return { result: "unavailable", message };
}

function gateOfRecord(policy: RecordedPolicy): Gate | undefined {
  try {
    const gate = createGate({ ...policy.gate, pin: {} });
    return gate.engineId === policy.engine && gate.rulebookId === policy.rulebook ? gate : undefined;
  } catch (error) {
    if (error instanceof FactlatchError) return undefined;
    throw error;
  }
}

function compare({ verdict: recorded }: AnswerBody, opened: Opened, now: Verdict): Finding {
  const whole = opened.internal.value.kept === "whole";
  const agrees = {
    outcome: now.outcome === (whole ? recorded.outcome : "pass"),
    text: now.text === opened.text.value,
    // Through JSON, as the stored ones have been.
    bindings: isDeepStrictEqual(JSON.parse(JSON.stringify(now.bindings)), opened.bindings.value),
    findings: !whole || isDeepStrictEqual(now.findings, recorded.findings),
  };
  const differing = Object.entries(agrees).flatMap(([name, same]) => (same ? [] : [name]));
  if (differing.length > 0) {
    return {
      result: "different",
      message: `The verdict is different in its ${differing.join(", ")}: recorded as ${recorded.outcome}, now ${now.outcome}.`,
    };
  }
  if (whole) return { result: "same", message: `The verdict is the same: ${recorded.outcome}.` };
  return {
    result: "remainder",
    message: "What was shown passes again. What was dropped can be replayed only from the review log, which was off.",
  };
}

async function judgeAgain(db: Db, { record, opened }: Stored): Promise<Finding> {
  if (!opened) return unavailable("Its evidence has been erased, so it cannot be replayed. Its record remains.");
  const { kept, attempt } = opened.internal.value;
  if (kept === "none") return unavailable("No draft was judged: code wrote this answer from the evidence.");
  if (!attempt) return unavailable("A withheld draft can be replayed only from the review log, which was off.");
  const policy = await loadPolicy(db, record.policyId);
  const gate = gateOfRecord(policy);
  if (!gate) {
    return unavailable(
      `It was judged by engine ${policy.engine} with rulebook ${policy.rulebook}, which this release does not have. ` +
        `Replay it with factlatch@${policy.release}.`,
    );
  }
  const request = requestFor(
    { question: opened.question.value ?? undefined, evidence: opened.evidence.value },
    attempt,
  );
  return compare(record, opened, gate.check(request, attempt.vetoes));
}

export async function replay(db: Db, stored: Stored): Promise<Replay> {
  return { id: stored.record.id, requestId: stored.record.requestId, ...(await judgeAgain(db, stored)) };
}
