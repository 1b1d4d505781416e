/** Verifies the places that a judge gave. It is as pure as the rest of the gate, so a replay needs no model. */
import type { CheckedClaim } from "../checked-claims.js";
import type { Place } from "../contract.js";
import { readStatements } from "../draft/statements.js";
import { Facts } from "../evidence/facts.js";
import { openItems } from "../evidence/opened.js";
import type { Field } from "../evidence/relation.js";
import { type Finding, type Span, untraced } from "../findings.js";
import type { Inquiry } from "../inquiry.js";
import { groupBy } from "../lists.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { Addresses, placeOf, type Site } from "./addresses.js";
import type { Docket, Point, Pointer } from "./contract.js";
import { isCounted, isSpelled, mayCountRows } from "./counts.js";
import { cellHolds, labelHolds, quoteHolds } from "./holding.js";
import { NamedRows } from "./named-rows.js";
import { doubtsOf, type OpenPoint, overlaps, pointsOf } from "./points.js";

export const UNVERIFIED = "judge-unverified";
const LONGEST_QUESTION = 2_000;

export const FAULTS = {
  none: "The judge gave no place for this.",
  missing: "A place that the judge gave for this is not in the evidence.",
  uncited: "The judge's place for this is in a source that the sentence does not cite.",
  value: "The judge's place does not hold this.",
  row: "The judge's place is not in the row that the draft names.",
} as const;
type Fault = keyof typeof FAULTS;

const keyOf = ({ claim, kind, start }: Point): string => `${claim} ${kind === "wording"} ${start}`;

/** A figure that was worked out at a judge's word rests on it, even where the gate now finds the figure by itself. */
export function doubtingSums(claims: readonly CheckedClaim[], pointers: readonly Pointer[]): CheckedClaim[] {
  const sums = groupBy(
    pointers.filter(({ kind }) => kind === "sum"),
    ({ claim }) => claim,
  );
  const doubt = (sum: Span): Finding => untraced("unsupported-value", sum, () => "A judge had this worked out.");
  return claims.map((claim, at) => ({ ...claim, findings: [...claim.findings, ...(sums.get(at) ?? []).map(doubt)] }));
}

export class Hearing {
  private readonly addresses: Addresses;
  private readonly namedRows: NamedRows;
  private readonly points: readonly OpenPoint[] | undefined;

  constructor(
    private readonly claims: readonly CheckedClaim[],
    private readonly inquiry: Inquiry,
    asksForSums = false,
  ) {
    const { items, opened, reader } = inquiry;
    const statements = claims.flatMap((claim) => claim.statements);
    const question = readStatements(inquiry.question.slice(-LONGEST_QUESTION), reader, undefined).flatMap(
      ({ tokens }) => tokens,
    );
    const { parts, passages } = openItems(items, opened, reader, undefined);
    const mentioned = [...statements.flatMap(({ tokens }) => tokens), ...question];
    const facts = new Facts(parts, passages, mentioned, reader);
    this.addresses = new Addresses(facts);
    this.namedRows = new NamedRows(facts, statements, question);
    this.points = pointsOf(claims, inquiry, asksForSums, (point) => this.isStray(point));
  }

  docket(): Docket {
    const { claims } = this;
    const sentences = claims.map(({ written, end, statement }, at) =>
      written.slice(statement ? (claims[at - 1]?.end ?? 0) : 0, at + 1 < claims.length ? end : undefined).trim(),
    );
    const points = this.points?.map(({ claim, kind, start, end }) => {
      return { claim, kind, start, end, text: claims[claim]?.written.slice(start, end) ?? "" };
    });
    return { sources: this.addresses.show(this.inquiry.items), sentences, ...(points && { points }) };
  }

  /** The claims with their doubts cleared, if every point has a verified place. Otherwise each that has none gains a finding. */
  vouch(pointers: readonly Pointer[]): readonly CheckedClaim[] {
    if (!this.points) return this.claims;
    const given = new Map(pointers.map((pointer) => [keyOf(pointer), pointer.places]));
    const heard = this.points.map((point) => ({ point, found: this.verify(point, given.get(keyOf(point)) ?? []) }));
    const byClaim = groupBy(heard, ({ point }) => point.claim);
    const isVouched = heard.every(({ found }) => typeof found !== "string");
    return this.claims.map((claim, at): CheckedClaim => {
      const own = byClaim.get(at) ?? [];
      if (isVouched) return own.length > 0 ? this.cleared(claim, own as { point: OpenPoint; found: Place }[]) : claim;
      const faults = own.flatMap(({ point: { start, end }, found }) => {
        if (typeof found !== "string") return [];
        const reason = (): string => FAULTS[found];
        return { class: "unsupported-claim", certainty: "untraced", veto: UNVERIFIED, start, end, reason } as const;
      });
      return { ...claim, findings: [...claim.findings, ...faults] };
    });
  }

  private verify(point: OpenPoint, places: readonly string[]): Place | Fault {
    const resolved = places.map((place) => this.addresses.resolve(place));
    if (resolved.length === 0) return "none";
    if (resolved.some((sites) => sites.length === 0)) return "missing";
    const { cited } = this.claims[point.claim] as CheckedClaim;
    // A citation says where a statement is from. Who it is about may be spelled out elsewhere.
    const isCited = (site: Site): boolean =>
      cited.length === 0 || point.kind === "name" || cited.includes(placeOf(site).source);
    const sites = resolved.flat().filter(isCited);
    if (!sites[0]) return "uncited";
    if (point.kind === "wording") return placeOf(sites[0]);
    const named = new Map<Field, Set<number>>();
    const rowsFor = (field: Field): Set<number> => {
      if (!named.has(field)) named.set(field, new Set(this.namedRows.rowsFor(point, field)));
      return named.get(field) as Set<number>;
    };
    const isStray = this.isStray(point);
    const outcomes = sites.map((site) => (isStray ? "row" : this.verifyAt(point, site, rowsFor)));
    const place = outcomes.find((outcome) => typeof outcome !== "string");
    if (place) return place;
    const stated = point.tokens[0] as Token;
    const mayCount = isSpelled(stated) || (!isStray && mayCountRows(point, sites, rowsFor));
    if (point.kind === "value" && mayCount && isCounted(stated, sites)) return { source: placeOf(sites[0]).source };
    return outcomes.includes("row") ? "row" : "value";
  }

  /** A unit such as days says what it is of, where a bare figure, a sum or a percentage could be anything's. The 7 of "SB 7" is part of a name. */
  private isStray(point: OpenPoint): boolean {
    const { quantity } = point.tokens[0] as Token;
    const isBare = quantity && (!quantity.unit || quantity.unit === "%" || isCurrency(quantity.unit));
    const isInName = point.statement.tokens[(point.tokens[0] as Token).at - 1]?.capital && quantity?.unit === undefined;
    return isBare === true && !isInName && this.namedRows.isOfAnotherRow(point);
  }

  private verifyAt(point: OpenPoint, site: Site, rowsFor: (field: Field) => ReadonlySet<number>): Place | Fault {
    const { reader } = this.inquiry;
    if (site.kind === "quote")
      return quoteHolds(point, site.passage, site.from, site.to, reader) ? placeOf(site) : "value";
    const { relation } = site;
    if (site.kind === "table") return labelHolds(point, relation, relation.fields, reader) ? placeOf(site) : "value";
    const holders = site.fields.filter((field) => cellHolds(point, field, site.row));
    const named = holders.find((field) => rowsFor(field).has(site.row));
    if (named) return relation.place(site.row, named);
    if (holders.length > 0) return "row";
    return labelHolds(point, relation, site.fields, reader) ? { source: relation.item.id } : "value";
  }

  /** Marks the words that rest on the judge. No two traces overlap, so a viewer can lay them on the text. */
  private cleared(claim: CheckedClaim, heard: readonly { point: OpenPoint; found: Place }[]): CheckedClaim {
    const doubts = doubtsOf(claim, this.inquiry);
    const isIn = (spans: readonly Span[], span: Span): boolean => spans.some((other) => overlaps(other, span));
    const traceOf = ({ start, end }: Span, place: Place) => ({
      start,
      end,
      place: { ...place, vouched: true as const },
    });
    const placed = heard.flatMap(({ point, found }) => (point.kind === "wording" ? [] : traceOf(point, found)));
    const kept = claim.traces
      .filter((trace) => !isIn(placed, trace))
      .map((trace) => (isIn(doubts, trace) ? traceOf(trace, trace.place) : trace));
    const taken = [...placed, ...kept];
    const words = claim.statements.flatMap(({ tokens, aside, answer }) => [
      ...(answer ? [answer] : []),
      ...tokens,
      ...aside,
    ]);
    const runs: { start: number; end: number }[] = [];
    let isOpen = false;
    for (const { start, end } of words) {
      const rests = isIn(doubts, { start, end }) && !isIn(taken, { start, end });
      if (rests && isOpen) (runs.at(-1) as { end: number }).end = end;
      else if (rests) runs.push({ start, end });
      isOpen = rests;
    }
    const wording = heard.at(-1)?.found as Place;
    return {
      ...claim,
      traces: [...taken, ...runs.map((run) => traceOf(run, wording))],
      findings: claim.findings.map((one) => (doubts.includes(one) ? { ...one, isVouched: true } : one)),
    };
  }
}
