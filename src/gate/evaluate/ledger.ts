import type { Reading } from "../claims/reading.js";
import type { Place } from "../contract.js";
import type { Field } from "../evidence/relation.js";
import { type Finding, type FindingClass, refuted, type Span, type Trace, untraced } from "../findings.js";
import type { Placings } from "../places/cells.js";
import type { Observer } from "../places/scorer.js";
import type { Token } from "../values/token.js";
import type { Placing } from "./doubts/rivals.js";

/** What the statements of one draft share. */
export class Session implements Placings {
  readonly usedCells: Placings["usedCells"] = new Map();
  readonly namings: Placings["namings"] = new Map();
  lastField: Field | undefined;
  /** The last mentions that were placed at each cell. */
  readonly placings = new Map<Field, Map<number | undefined, Placing[]>>();
  /** Checks that wait for the rest of the draft. */
  readonly afterwards: (() => void)[] = [];
  readonly usedValues = new Set<Token>();
  /** How many words of the clauses that restate passages are not those passages' own. */
  looseWords = 0;

  constructor(readonly observe: Observer | undefined) {}
}

/** The cell that a value of the draft was bound to. */
export interface BoundCell {
  readonly token: Token;
  readonly field: Field;
  readonly rows: readonly number[];
}

/** What the evaluator has made of one statement so far. */
export class Ledger {
  readonly findings: Finding[] = [];
  readonly traces: Trace[] = [];
  /** The traces that its facts rest on, which must be in what it cites. */
  readonly grounds: Trace[] = [];
  readonly cells: BoundCell[] = [];
  next: Ledger | undefined;
  /** The clauses in which a fact was bound, and not only a name. */
  readonly factual = new Set<number>();

  constructor(
    readonly reading: Reading,
    readonly session: Session,
    readonly previous: Ledger | undefined,
  ) {
    if (previous) previous.next = this;
  }

  account(tokens: readonly Token[]): void {
    for (const { at } of tokens) this.reading.accounted[at] = true;
  }

  trace({ start, end }: Span, place: Place, isGround: boolean): void {
    const trace = { start, end, place };
    this.traces.push(trace);
    if (isGround) this.grounds.push(trace);
  }

  report(isRefuted: boolean, findingClass: FindingClass, span: Span, reason: () => string): void {
    this.findings.push((isRefuted ? refuted : untraced)(findingClass, span, reason));
  }

  doubt(findingClass: FindingClass, span: Span, reason: () => string): void {
    this.report(false, findingClass, span, reason);
  }
}
