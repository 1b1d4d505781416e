import { isDeepStrictEqual } from "node:util";
import { RELEASE } from "../gate/embedded.js";
import { noticeIn } from "../gate/fallback.js";
import { type CheckRequest, createGate, FactlatchError, type Outcome, type Verdict } from "../gate/index.js";
import type { Attempt, ReceiptBundle, RecordedVerdict, Replay, Trust } from "./contract.js";
import { invalid } from "./errors.js";
import type { RecordedPolicy } from "./policy.js";
import { type AnswerBody, DISCLOSED_PARTS } from "./record.js";
import { withoutRemark } from "./remark.js";
import type { Opened } from "./vault.js";
import { verifyReceipt } from "./verify.js";

type Finding = Omit<Replay, "id" | "requestId">;
type Disclosed = Omit<Opened, "internal">;
/** `whole`: the draft as it was judged, and not just what was left of it. */
type Judged = Attempt & { readonly whole: boolean };

export function requestFor(
  { question, evidence }: Pick<CheckRequest, "question" | "evidence">,
  { draft, assertions }: Attempt,
): CheckRequest {
  return { question, evidence, ...(assertions ? { assertions } : { draft }) };
}

function unavailable(message: string): Finding {
  return { result: "unavailable", message };
}

/** Nothing, if this release cannot run that policy or read that request. */
function unlessRefused<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof FactlatchError) return undefined;
    throw error;
  }
}

const gateOutcome = ({ outcome, wouldBe }: RecordedVerdict): Outcome => wouldBe ?? outcome;

const inWords = ({ outcome, wouldBe }: RecordedVerdict): string =>
  wouldBe ? `${outcome} (enforcement would have given ${wouldBe})` : outcome;

function compare({ verdict: recorded }: AnswerBody, opened: Disclosed, whole: boolean, now: Verdict): Finding {
  const agrees = {
    outcome: now.outcome === (whole ? gateOutcome(recorded) : "pass"),
    ...(recorded.outcome !== "observed" && {
      // Which evidence follows a notice is the deployment's choice, and no part of the judgement.
      text: now.provenance.fallback
        ? noticeIn(now.text) === noticeIn(opened.text.value)
        : now.text === withoutRemark(opened.text.value, recorded.provenance),
      // Through JSON, as the stored ones have been.
      bindings: isDeepStrictEqual(JSON.parse(JSON.stringify(now.bindings)), opened.bindings.value),
    }),
    findings: !whole || isDeepStrictEqual(now.findings, recorded.findings),
  };
  const differing = Object.entries(agrees).flatMap(([name, same]) => (same ? [] : [name]));
  if (differing.length > 0) {
    return {
      result: "different",
      message: `The verdict is different in its ${differing.join(", ")}: recorded as ${inWords(recorded)}, now ${now.outcome}.`,
    };
  }
  if (whole) return { result: "same", message: `The verdict is the same: ${inWords(recorded)}.` };
  return {
    result: "remainder",
    message: "What was shown passes again. What was dropped can be replayed only from the review log.",
  };
}

function underAnotherEngine({ verdict }: AnswerBody, policy: RecordedPolicy, whole: boolean, now?: Verdict): Finding {
  const build =
    policy.release === RELEASE ? `the build of factlatch@${RELEASE} that recorded it` : `factlatch@${policy.release}`;
  const exact =
    `It was judged by engine ${policy.engine} with rulebook ${policy.rulebook}, which this build does not have. ` +
    `For an exact replay, run \`audit verify RECEIPT --replay\` on its receipt with ${build}.`;
  if (!now) return unavailable(exact);
  const { engine, rulebook } = now.provenance;
  const agrees = now.outcome === (whole ? gateOutcome(verdict) : "pass");
  const opinion = `This engine (factlatch@${RELEASE}), which did not judge it, gives ${now.outcome}`;
  return {
    ...unavailable(`${exact} ${opinion}${whole ? "" : " for what was shown"}; it was recorded as ${inWords(verdict)}.`),
    thisEngine: { release: RELEASE, engine, rulebook, outcome: now.outcome, agrees },
  };
}

function judgeAgain(record: AnswerBody, policy: RecordedPolicy, opened: Disclosed, judged: Judged): Finding {
  const asked = { question: opened.question.value ?? undefined, evidence: opened.evidence.value };
  const now = unlessRefused(() =>
    createGate({ ...policy.gate, pin: {} }).check(requestFor(asked, judged), judged.vetoes, judged.pointers),
  );
  const isSameJudge = now?.provenance.engine === policy.engine && now.provenance.rulebook === policy.rulebook;
  return isSameJudge
    ? compare(record, opened, judged.whole, now)
    : underAnotherEngine(record, policy, judged.whole, now);
}

function fromVault(record: AnswerBody, opened: Opened | undefined, policy: RecordedPolicy): Finding {
  if (!opened) return unavailable("Its evidence has been erased, so it cannot be replayed. Its record remains.");
  const { failed, review } = opened.internal.value;
  const judged = failed === "logged" ? { ...review.at(-1), whole: true } : opened.passed.value;
  if (judged) return judgeAgain(record, policy, opened, judged);
  if (record.verdict.outcome === "observed") return unavailable("The reply was observed, but could not be judged.");
  return unavailable(
    failed
      ? "A withheld draft can be replayed only from the review log, which was off."
      : "No draft was judged: code wrote this answer from the evidence.",
  );
}

function fromReceipt(record: AnswerBody, { disclosed, policy }: ReceiptBundle): Finding {
  const missing = DISCLOSED_PARTS.filter((part) => !disclosed[part]);
  if (missing.length > 0) return unavailable(`It cannot be replayed, as the receipt leaves out ${missing.join(", ")}.`);
  const opened = disclosed as Disclosed;
  if (opened.passed.value) return judgeAgain(record, policy as unknown as RecordedPolicy, opened, opened.passed.value);
  if (record.verdict.outcome === "observed") {
    return unavailable("It was shown unchecked, in shadow mode. It can be replayed only from the review log.");
  }
  return unavailable(
    "No draft was shown: code wrote this text. A withheld draft can be replayed only from the review log.",
  );
}

export function replayStored(record: AnswerBody, opened: Opened | undefined, policy: RecordedPolicy): Replay {
  return { id: record.id, requestId: record.requestId, ...fromVault(record, opened, policy) };
}

/** Judges a receipt's answer again with no access to the deployment. Throws unless the receipt verifies. */
export function replayReceipt(bundle: ReceiptBundle, trust?: Trust): Replay {
  const verified = verifyReceipt(bundle, trust);
  if (!verified.ok) throw invalid(verified.problem);
  const record = bundle.record as unknown as AnswerBody;
  return { id: record.id, requestId: record.requestId, ...fromReceipt(record, bundle) };
}

export function holds({ result }: Replay): boolean {
  return result === "same" || result === "remainder";
}
