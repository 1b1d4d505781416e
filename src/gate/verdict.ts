import { type CheckedClaim, checkDraft } from "./checked-claims.js";
import type { Binding, CheckedText, CheckRequest, FindingCount, Outcome, Policy } from "./contract.js";
import type { Statement } from "./draft/statements.js";
import { type Finding, isEnforced } from "./findings.js";
import type { Inquiry } from "./inquiry.js";
import { flatMap } from "./lists.js";
import { escapeText } from "./render.js";
import { matchEnd } from "./values/characters.js";

/** What may be shown. With no text, the fallback is. */
export interface Release {
  readonly outcome: Outcome;
  readonly text?: CheckedText;
  readonly bindings: readonly Binding[];
  readonly tooMuchDropped?: boolean;
}

const WITHHELD: Release = { outcome: "withheld", bindings: [] };
const PLAIN_ID = /^[\w./:#@-]+$/;
const SPACES = /[ \t]*/y;
const REST_OF_LINE = /[ \t\r]*\n?/y;

export const classOf = (one: Finding): string => one.veto ?? one.class;
export const enforces = (one: Finding, policy: Policy): boolean =>
  !one.isVouched && isEnforced(one.class, policy.strictness);
export const fails = (claim: CheckedClaim, policy: Policy): boolean =>
  claim.findings.some((one) => enforces(one, policy));

export function countFindings(claims: readonly CheckedClaim[], policy: Policy): FindingCount[] {
  const counts = new Map<string, FindingCount>();
  for (const one of flatMap(claims, ({ findings }) => findings)) {
    const [name, { certainty }] = [classOf(one), one];
    const { count = 0, enforced = false } = counts.get(certainty + name) ?? {};
    counts.set(certainty + name, {
      class: name,
      certainty,
      count: count + 1,
      enforced: enforced || enforces(one, policy),
    });
  }
  return [...counts.values()];
}

export function bindingsOf({ traces }: CheckedClaim, offset = 0): Binding[] {
  return traces
    .map(({ start, end, place }) => ({ start: start + offset, end: end + offset, ...place }))
    .sort((a, b) => a.start - b.start);
}

function showDraft(draft: string, claims: readonly CheckedClaim[], outcome: Outcome): Release {
  return { outcome, text: draft as CheckedText, bindings: flatMap(claims, (claim) => bindingsOf(claim)) };
}

/** A paragraph for each claim, with its source cited. */
function showAssertions(claims: readonly CheckedClaim[], outcome: Outcome): Release {
  let text = "";
  const bindings = flatMap(claims, (claim) => {
    text += text ? "\n\n" : "";
    const own = bindingsOf(claim, text.length);
    const [source = ""] = claim.cited;
    const citation = `[${PLAIN_ID.test(source) ? source : escapeText(source)}]`;
    text += claim.written.includes(citation) ? claim.written : `${claim.written} ${citation}`;
    return own;
  });
  return { outcome, text: text as CheckedText, bindings };
}

/** The draft without the dropped sentences, nor a line that they leave empty. */
function remainder(draft: string, dropped: ReadonlySet<CheckedClaim>, kept: readonly CheckedClaim[]): string {
  const keptBlocks = new Set(kept.map(({ statement }) => statement?.block));
  let [text, copied] = ["", 0];
  for (const { statement, start, end } of dropped) {
    const emptied = keptBlocks.has(statement?.block) ? undefined : statement?.block;
    text += draft.slice(copied, Math.max(copied, emptied?.lineStart ?? start));
    copied = Math.max(copied, emptied?.end ?? end);
    copied = matchEnd(emptied ? REST_OF_LINE : SPACES, draft, copied) ?? copied;
  }
  return (text + draft.slice(copied)).replace(/\n{3,}/g, "\n\n").trim();
}

/** The claims that fail, and those that stand under a heading or lead-in that does. */
function droppedFrom(claims: readonly CheckedClaim[], policy: Policy): Set<CheckedClaim> {
  const dropped = new Set<CheckedClaim>();
  const gone = new Set<Statement | undefined>();
  for (const claim of claims) {
    const parent = claim.statement?.parent;
    if (!fails(claim, policy) && !(parent && gone.has(parent))) continue;
    dropped.add(claim);
    gone.add(claim.statement);
  }
  return dropped;
}

/** The one place where a model's words become text that may be shown. */
export function release({ draft }: CheckRequest, claims: readonly CheckedClaim[], inquiry: Inquiry): Release {
  const { policy } = inquiry;
  const dropped = droppedFrom(claims, policy);
  if (dropped.size === 0) {
    const outcome = claims.some(({ findings }) => findings.some(({ isVouched }) => isVouched)) ? "vouched" : "pass";
    return draft === undefined ? showAssertions(claims, outcome) : showDraft(draft, claims, outcome);
  }
  if (policy.onFailure !== "drop") return WITHHELD;
  const kept = claims.filter((claim) => !dropped.has(claim));
  // Courtesy does not count, or padding would dilute the failures.
  const counted = dropped.size + kept.filter(({ statesFact }) => statesFact).length;
  const isOverAThird = dropped.size * 3 > counted;
  if (isOverAThird) return { ...WITHHELD, tooMuchDropped: true };
  if (draft === undefined) return showAssertions(kept, "partial");
  // What is left may now read differently, as when "It" follows another subject, so it is checked afresh.
  const text = remainder(draft, dropped, kept);
  const again = checkDraft(text, inquiry);
  return again.some((claim) => fails(claim, policy)) ? WITHHELD : showDraft(text, again, "partial");
}
