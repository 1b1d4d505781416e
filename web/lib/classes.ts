import type { FindingClass } from "../../src/gate/findings.js";

const FROM_THE_GATE: Readonly<Record<FindingClass, string>> = {
  "no-evidence": "There was no evidence to check against.",
  "empty-draft": "The draft said nothing.",
  "hidden-text": "The draft held text or markup that a reader might not see.",
  "unknown-language": "The draft was in a language that the rulebook does not cover.",
  "unreadable-value": "A number or date could not be read with certainty.",
  "unsupported-value": "A value is not in the evidence.",
  "misattributed-value": "A value is in the evidence, but belongs to something else.",
  "ambiguous-value": "A value could belong to more than one thing in the evidence.",
  "unit-mismatch": "A unit or currency differs from the evidence.",
  "echoed-argument": "A query's own argument was stated as a result.",
  "bound-mismatch": "A limit such as “at least” or “up to” differs from the evidence.",
  "invented-name": "A name is not in the evidence.",
  "stitched-name": "A name was put together from parts of others.",
  "unfetched-identifier": "An identifier or address is not in the evidence.",
  "invalid-citation": "A citation points to nothing.",
  "wrong-citation": "A citation points to something that does not support its sentence.",
  "missing-citation": "A sentence lacks the citation that the policy requires.",
  "altered-quotation": "A quotation differs from its source.",
  "polarity-mismatch": "A statement says the opposite of the evidence.",
  "modal-mismatch": "A word such as “must” or “may” differs from the evidence.",
  "dropped-condition": "A condition in the evidence was left out.",
  "swapped-roles": "Who does what to whom differs from the evidence.",
  "blended-statement": "Parts of separate statements were joined into one.",
  "superseded-text": "A statement relies on text that has been superseded.",
  "false-comparison": "A comparison or ranking does not hold in the evidence.",
  "false-tally": "A count, or a word such as “all”, does not match the rows.",
  "incomplete-result": "A statement needs the whole result, and only a part was fetched.",
  "unsupported-answer": "A yes or no has no fact behind it.",
  "unsupported-claim": "A statement could not be traced to the evidence.",
  "fact-adjacent": "A word beside a fact is not in the evidence.",
  "vocab-ungrounded": "A word in a greeting or other framing is in neither the evidence nor the rulebook.",
  "vocab-extended": "A neutral word came from the rulebook's extended list.",
};

const FROM_THE_TURN = {
  "field-mismatch": "The answer disagrees with the record's own field.",
  "yes-no-prose": "A yes or no was written by the model, and not read from the record.",
  "limit-exceeded": "The draft or the evidence was over a size limit.",
  "model-cut-off": "The model's reply was cut off.",
  "model-empty": "The model gave no reply.",
  "model-error": "The model could not be reached, or failed.",
  "model-loop": "The model kept calling tools and wrote no answer.",
  "model-malformed": "The model's reply was not in the form that was asked for.",
  "model-rate-limited": "The model's provider refused the call for its rate limit.",
  "model-timeout": "The model took too long.",
  "source-error": "A source could not be read.",
  "judge-error": "The judge failed, or its reply could not be read.",
  "judge-struck": "The judge found a sentence unsupported.",
  "judge-unverified": "The judge vouched for it, but the gate could not verify the place that it gave.",
  // In records of release 0.1.0.
  "veto-error": "The entailment model failed.",
  cancelled: "The request was cancelled.",
};

/** Each finding class in plain words. A caller's own classes have none. */
export const CLASS_MEANINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({ ...FROM_THE_GATE, ...FROM_THE_TURN }),
);
