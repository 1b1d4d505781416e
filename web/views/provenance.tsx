import type { StoredAnswer } from "../../src/audit/contract.js";
import type { SourceSummary } from "../../src/gate/contract.js";
import { isObject } from "../../src/gate/request.js";
import { counted, whole } from "../lib/format.js";
import { Card, Details } from "../ui/layout.js";

const SOURCES_LISTED = 12;

const EVIDENCE_FROM: Readonly<Record<string, string>> = {
  caller: "Sent by the caller, so this deployment cannot vouch for it",
  deployment: "Fetched by this deployment",
};

const ORIGINS: Readonly<Record<string, string>> = {
  request: "sent with the request",
  tag: "marked in the prompt",
  block: "a block in the prompt",
  "earlier-tool": "from an earlier turn",
  "earlier-tag": "marked in an earlier turn",
  "earlier-block": "a block in an earlier turn",
};

function describeSource(source: SourceSummary & { readonly from?: string }): string {
  const { id, template, version, returnedRows, truncated, from = "" } = source;
  const rows = returnedRows !== undefined && counted(returnedRows, "row");
  const about = [version && `version ${version}`, rows, truncated && "cut off", ORIGINS[from]]
    .filter(Boolean)
    .join(", ");
  return (template ?? id) + (about && ` (${about})`);
}

/** A turn adds notes of its own, such as the models that it ran and their scores. */
function describeNote(note: unknown): string {
  if (Array.isArray(note)) return note.map(describeNote).join("; ");
  if (!isObject(note)) return String(note);
  return Object.entries(note)
    .map(([name, value]) => `${name}: ${isObject(value) ? `(${describeNote(value)})` : describeNote(value)}`)
    .join(", ");
}

export function Provenance({ answer: { id, seq, channel, receipt, provenance } }: { answer: StoredAnswer }) {
  const { rulebook, engine, strictness, rescued, fallback: _, sources, ...rest } = provenance;
  const { evidenceFrom, ...notes } = rest as Readonly<Record<string, unknown>>;
  const described = [...new Set(sources.map(describeSource))];
  const unlisted = described.splice(SOURCES_LISTED).length;
  return (
    <Card title="Provenance">
      <Details
        items={[
          ["Sources", [...described, ...(unlisted > 0 ? [`${whole(unlisted)} more`] : [])].join("; ") || "None"],
          ["Evidence", EVIDENCE_FROM[String(evidenceFrom)]],
          ["Channel", channel],
          ["Strictness", strictness],
          ["Rescued", rescued ? "Yes" : "No"],
          ...Object.entries(notes).map(
            ([name, note]) => [name.replace(/^./, (first) => first.toUpperCase()), describeNote(note)] as const,
          ),
          ["Rulebook", <code>{rulebook}</code>],
          ["Engine", <code>{engine}</code>],
          ["Receipt", <code>{id}</code>],
          [`Hash of record ${whole(seq)}`, <code>{receipt.hash}</code>],
          ["Signing key", <code>{receipt.publicKey}</code>],
        ]}
      />
    </Card>
  );
}
