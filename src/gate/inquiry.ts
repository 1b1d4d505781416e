import type { CheckRequest, Evidence, Policy } from "./contract.js";
import { Citations } from "./evidence/citations.js";
import type { Opened } from "./evidence/opened.js";
import { wellFormed } from "./evidence/sources.js";
import { withoutHiddenColumns } from "./hidden-columns.js";
import type { Observer } from "./places/scorer.js";
import type { Reader } from "./values/token.js";

/** All that one request gives the gate to go on. */
export interface Inquiry {
  readonly policy: Policy;
  readonly reader: Reader;
  readonly items: readonly Evidence[];
  readonly citations: Citations;
  readonly question: string;
  /** An item is opened once, however many drafts or assertions are checked against it. */
  readonly opened: Map<Evidence, Opened>;
  readonly observe: Observer | undefined;
}

/** The evidence without what its columns or the glossary hide. */
export const shownOf = (evidence: readonly Evidence[], { terms }: Reader): Evidence[] =>
  withoutHiddenColumns(terms ? evidence.map((item) => terms.hide(item)) : evidence);

export function inquiryOf(
  decoded: CheckRequest,
  policy: Policy,
  reader: Reader,
  observe: Observer | undefined,
): { request: CheckRequest; inquiry: Inquiry } {
  const request = { ...decoded, evidence: shownOf(decoded.evidence, reader) };
  const items = wellFormed(request.evidence);
  const citations = new Citations(request.evidence, items);
  return {
    request,
    inquiry: { policy, reader, items, citations, question: request.question ?? "", opened: new Map(), observe },
  };
}
