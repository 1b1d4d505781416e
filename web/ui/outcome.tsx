import type { Outcome } from "../../src/gate/contract.js";
import { CLASS_MEANINGS } from "../lib/classes.js";
import { Icon } from "./icon.js";
import type { Tone } from "./layout.js";

export const OUTCOMES: Readonly<Record<Outcome, { readonly name: string; readonly tone: Tone }>> = {
  pass: { name: "Passed", tone: "good" },
  partial: { name: "Partial", tone: "caution" },
  withheld: { name: "Withheld", tone: "bad" },
  abstained: { name: "Abstained", tone: "neutral" },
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
