import { type JudgedClaim, judgeDraft } from "./claims.js";
import type { Binding, CheckedText, CheckRequest, FindingCount, Outcome, Policy } from "./contract.js";
import { type Finding, isEnforced } from "./findings.js";
import type { Inquiry } from "./judge.js";
import { escapeText } from "./render.js";

/** What may be shown. With no text, the fallback is. */
export interface Release {
  readonly outcome: Outcome;
  readonly text?: CheckedText;
  readonly bindings: readonly Binding[];
  readonly tooMuchDropped?: boolean;
}

const WITHHELD: Release = { outcome: "withheld", bindings: [] };

export const classOf = (one: Finding): string => one.veto ?? one.class;
export const enforces = (one: Finding, policy: Policy): boolean => isEnforced(one.class, policy.strictness);
export const fails = (claim: JudgedClaim, policy: Policy): boolean =>
  claim.findings.some((one) => enforces(one, policy));

export function countFindings(claims: readonly JudgedClaim[], policy: Policy): FindingCount[] {
  const counts = new Map<string, FindingCount>();
  for (const one of claims.flatMap(({ findings }) => findings)) {
    const known = counts.get(classOf(one));
    counts.set(classOf(one), {
      class: classOf(one),
      count: (known?.count ?? 0) + 1,
      enforced: known?.enforced || enforces(one, policy),
    });
  }
  return [...counts.values()];
}

function bindingsOf({ traces }: JudgedClaim, offset = 0): Binding[] {
  return traces
    .map(({ start, end, place }) => ({ start: start + offset, end: end + offset, ...place }))
    .sort((a, b) => a.start - b.start);
}

function showAssertions(claims: readonly JudgedClaim[], outcome: Outcome): Release {
  let text = "";
  const bindings = claims.flatMap((claim) => {
    text += text ? "\n\n" : "";
    const own = bindingsOf(claim, text.length);
    const [source = ""] = claim.cited;
    const label = /^[\w./:#@-]+$/.test(source) ? source : escapeText(source);
    text += claim.written.includes(`[${label}]`) ? claim.written : `${claim.written} [${label}]`;
    return own;
  });
  return { outcome, text: text as CheckedText, bindings };
}

/** The draft without its failed sentences, nor a line that they leave empty, nor what stood under a failed heading. */
function remainder(draft: string, dropped: ReadonlySet<JudgedClaim>, claims: readonly JudgedClaim[]): string {
  let [text, copied] = ["", 0];
  const survivors = new Set(claims.filter((claim) => !dropped.has(claim)).map(({ ruling }) => ruling?.statement.block));
  for (const { ruling, start, end } of dropped) {
    const block = survivors.has(ruling?.statement.block) ? undefined : ruling?.statement.block;
    text += draft.slice(copied, Math.max(copied, block?.lineStart ?? start));
    copied = Math.max(copied, block?.end ?? end);
    copied += (block ? /^[ \t\r]*\n?/ : /^[ \t]*/).exec(draft.slice(copied, copied + 80))?.[0].length ?? 0;
  }
  return (text + draft.slice(copied)).replace(/\n{3,}/g, "\n\n").trim();
}

function droppedFrom(claims: readonly JudgedClaim[], policy: Policy): Set<JudgedClaim> {
  const dropped = new Set<JudgedClaim>();
  const gone = new Set<unknown>();
  for (const claim of claims) {
    const statement = claim.ruling?.statement;
    if (!fails(claim, policy) && !(statement?.parent && gone.has(statement.parent))) continue;
    dropped.add(claim);
    gone.add(statement);
  }
  return dropped;
}

/** The one place where a model's words become text that may be shown. */
export function release({ draft }: CheckRequest, claims: readonly JudgedClaim[], inquiry: Inquiry): Release {
  const { policy } = inquiry;
  const dropped = droppedFrom(claims, policy);
  if (dropped.size === 0) {
    return draft === undefined
      ? showAssertions(claims, "pass")
      : { outcome: "pass", text: draft as CheckedText, bindings: claims.flatMap((claim) => bindingsOf(claim)) };
  }
  if (policy.onFailure !== "drop") return WITHHELD;
  const substantial = claims.filter((claim) => claim.statesFact || dropped.has(claim));
  if (dropped.size * 3 > substantial.length) return { ...WITHHELD, tooMuchDropped: true };
  if (draft === undefined)
    return showAssertions(
      claims.filter((claim) => !dropped.has(claim)),
      "partial",
    );
  // What is left may now read differently, as when "It" follows another subject, so it is judged afresh.
  const text = remainder(draft, dropped, claims);
  const again = judgeDraft(text, inquiry);
  if (again.some((claim) => fails(claim, policy))) return WITHHELD;
  return { outcome: "partial", text: text as CheckedText, bindings: again.flatMap((claim) => bindingsOf(claim)) };
}
