import type { FallbackPolicy } from "./contract.js";

type Wording = readonly [setting: "notice" | "outage" | "cancelled", words: string];

export const TOO_MUCH_DROPPED = "too-much-dropped";

const UNVERIFIED: Wording = [
  "notice",
  "The answer was withheld because it could not be verified against the evidence.",
];
const outage = (cause: string): Wording => ["outage", `There is no answer, because ${cause}.`];

const WORDINGS = new Map<string, Wording>([
  [TOO_MUCH_DROPPED, ["notice", "There is not enough evidence to answer this."]],
  ["cancelled", ["cancelled", "There is no answer, because the request was cancelled."]],
  ["model-error", outage("the language model is unavailable")],
  ["model-rate-limited", outage("the language model is too busy")],
  ["model-timeout", outage("the language model took too long")],
  ["model-cut-off", outage("the language model's reply was cut off")],
  ["model-empty", outage("the language model gave none")],
  ["model-malformed", outage("the language model's reply could not be read")],
  ["model-loop", outage("the language model did not finish")],
  ["limit-exceeded", outage("the language model's reply was too long to check")],
  ["source-error", outage("a source could not be read")],
  ["judge-error", outage("the check could not be completed")],
  ["internal-error", outage("the check could not be completed")],
  ["invalid-request", outage("the request could not be read")],
]);

/** `cause` is the class of what left no draft to judge. */
export function noticeFor(policy: FallbackPolicy, cause = ""): string {
  const [setting, words] = WORDINGS.get(cause) ?? UNVERIFIED;
  return policy[setting] ?? words;
}
