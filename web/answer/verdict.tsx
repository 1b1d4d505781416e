import type { RecordedVerdict } from "../../src/audit/contract.js";
import type { Verdict } from "../../src/gate/contract.js";
import { isObject } from "../../src/gate/request.js";
import { Notice } from "../ui/layout.js";
import { OUTCOMES, WOULD_HAVE } from "../ui/outcome.js";

type Judged = Omit<RecordedVerdict, "findings"> & { readonly bindings?: Verdict["bindings"] | undefined };

function onTheWordOf({ provenance, bindings }: Judged): string {
  const { judge } = provenance as { judge?: unknown };
  const model = isObject(judge) && typeof judge.model === "string" ? `the judge ${judge.model}` : "a judge model";
  return `The reader gets it on the word of ${model}.${bindings ? " The words that rest on it have a dashed underline." : ""}`;
}

function inPlainWords(verdict: Judged): string {
  const { outcome, wouldBe = outcome, bindings } = verdict;
  switch (outcome) {
    case "pass":
      return bindings?.length
        ? "Every fact in this answer was traced to the evidence."
        : "The reader gets this answer whole.";
    case "partial":
      return "Sentences that could not be traced to the evidence were dropped. The reader gets only the rest.";
    case "withheld":
      return "No draft could be verified against the evidence, so the reader gets the fallback in its place.";
    case "abstained":
      return "The sources hold nothing that answers the question, so the reader is told that and gets no answer.";
    case "vouched":
      return `The gate could not trace all of this answer. ${onTheWordOf(verdict)}`;
    case "observed":
      return `The reader got this reply unchecked, in shadow mode. Enforcement would have ${WOULD_HAVE[wouldBe]}.`;
  }
}

export function VerdictNotice(verdict: Judged) {
  const { name, tone } = OUTCOMES[verdict.outcome];
  return (
    <Notice tone={tone} icon={verdict.outcome} title={`${name}.`}>
      {inPlainWords(verdict)}
      {verdict.provenance.rescued && " The first draft was withheld; this is the model's second."}
    </Notice>
  );
}
