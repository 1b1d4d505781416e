import type { RecordedFinding } from "../../src/audit/contract.js";
import type { ExplainedFinding } from "../../src/gate/contract.js";
import { CLASS_MEANINGS } from "../lib/classes.js";
import { useFirst } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { ClassName } from "../ui/outcome.js";

const REASONS_AT_FIRST = 20;

type Reason = Pick<ExplainedFinding, "class" | "enforced" | "reason"> & {
  readonly count?: number;
  readonly certainty?: string;
};

/** Records of release 0.1.0 have neither. */
const CERTAINTIES: Readonly<Record<string, string>> = {
  refuted: "Refuted: the evidence says otherwise, or has no such value.",
  untraced: "Untraced: it may be true, but the gate could not show that.",
};

export function Reasons({ findings }: { findings: readonly Reason[] }) {
  // A finding that spans several cells of a row comes once for each.
  const distinct = new Map(
    findings.map((finding) => [`${finding.class} ${finding.certainty} ${finding.reason}`, finding]),
  );
  const [shown, more] = useFirst([...distinct], REASONS_AT_FIRST);
  if (shown.length === 0) return null;
  return (
    <ul class="reasons">
      {shown.map(([key, { class: name, enforced, reason, count = 1, certainty = "" }]) => (
        <li key={key} class={enforced ? "enforced" : "advisory"}>
          <Icon name={enforced ? "withheld" : "info"} />
          <span>
            {!enforced && "Noted, but allowed: "}
            {reason} <ClassName name={name} />
            {count > 1 && <span class="muted"> × {count}</span>}
            {enforced && certainty && <span class="certainty muted">{CERTAINTIES[certainty]}</span>}
          </span>
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}

/** A record holds only classes and counts, so each gets its general meaning. */
export function FindingCounts({ findings }: { findings: readonly RecordedFinding[] }) {
  return <Reasons findings={findings.map((one) => ({ ...one, reason: CLASS_MEANINGS.get(one.class) ?? "" }))} />;
}
