import type { ExplainedFinding, FindingCount } from "../../src/gate/contract.js";
import { CLASS_MEANINGS } from "../lib/classes.js";
import { Icon } from "../ui/icon.js";
import { ClassName } from "../ui/outcome.js";

type Reason = Pick<ExplainedFinding, "class" | "enforced" | "reason"> & { readonly count?: number };

export function Reasons({ findings }: { findings: readonly Reason[] }) {
  if (findings.length === 0) return null;
  // A finding that spans several cells of a row comes once for each.
  const distinct = new Map(findings.map((finding) => [`${finding.class} ${finding.reason}`, finding]));
  return (
    <ul class="reasons">
      {[...distinct].map(([key, { class: name, enforced, reason, count = 1 }]) => (
        <li key={key} class={enforced ? "enforced" : "advisory"}>
          <Icon name={enforced ? "withheld" : "info"} />
          <span>
            {!enforced && "Noted, but allowed: "}
            {reason} <ClassName name={name} />
            {count > 1 && <span class="muted"> × {count}</span>}
          </span>
        </li>
      ))}
    </ul>
  );
}

/** A record holds only classes and counts, so each gets its general meaning. */
export function FindingCounts({ findings }: { findings: readonly FindingCount[] }) {
  return <Reasons findings={findings.map((one) => ({ ...one, reason: CLASS_MEANINGS.get(one.class) ?? "" }))} />;
}
