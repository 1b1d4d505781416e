import type { Outcome } from "../../src/gate/contract.js";
import { CLASS_MEANINGS } from "../lib/classes.js";
import { Icon } from "./icon.js";
import type { Tone } from "./layout.js";

export const OUTCOMES: Readonly<Record<Outcome, { readonly name: string; readonly tone: Tone }>> = {
  pass: { name: "Passed", tone: "good" },
  partial: { name: "Partial", tone: "caution" },
  withheld: { name: "Withheld", tone: "bad" },
  abstained: { name: "Abstained", tone: "neutral" },
  vouched: { name: "Vouched", tone: "caution" },
  observed: { name: "Observed", tone: "neutral" },
};

/** What enforcement would have done with an observed answer. */
export const WOULD_HAVE: Readonly<Partial<Record<Outcome, string>>> = {
  pass: "let it through",
  partial: "dropped some of its sentences",
  withheld: "withheld it",
  vouched: "shown it on a judge's word",
};

export function OutcomeBadge({ outcome }: { outcome: Outcome }) {
  const { name, tone } = OUTCOMES[outcome];
  return (
    <span class={`badge ${tone}`}>
      <Icon name={outcome} />
      {name}
    </span>
  );
}

export function ClassName({ name }: { name: string }) {
  return (
    <code class="chip" title={CLASS_MEANINGS.get(name)}>
      {name}
    </code>
  );
}
