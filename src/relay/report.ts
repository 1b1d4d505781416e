import type { Outcome } from "../gate/index.js";
import type { Answer } from "../turn/index.js";

const WORST_FIRST: readonly Outcome[] = ["observed", "withheld", "abstained", "partial", "vouched", "pass"];

/** `tool-calls`: the reply had no text and no outbound argument, so there was nothing to check or record. */
export function overallOutcome(answers: readonly Pick<Answer, "outcome">[]): Outcome | "tool-calls" {
  return WORST_FIRST.find((outcome) => answers.some((answer) => answer.outcome === outcome)) ?? "tool-calls";
}

/** What a response carries under `factlatch`. */
export function reportOf(answers: readonly Answer[]) {
  return {
    outcome: overallOutcome(answers),
    answers: answers.map(({ text: _text, ...verdict }) => verdict),
  };
}
