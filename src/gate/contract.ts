/** What goes into the gate and what comes out. Every interface (library, CLI, HTTP) shares these shapes. */

import type { Docket, Pointer } from "./vouch/contract.js";

export type * from "./vouch/contract.js";

export type Cell = string | number | boolean | null;

export interface Column {
  readonly name: string;
  readonly unit?: string;
  readonly description?: string;
  readonly synonyms?: readonly string[];
  /** A value that a draft gives with no name beside it is usually this column's. */
  readonly usual?: boolean;
  /** What a draft may call each of its codes: `{ POSTED: ["cleared"] }`. */
  readonly codes?: Readonly<Record<string, readonly string[]>>;
  /** Never shown: it grounds nothing, and is left out of fallbacks and records. */
  readonly hidden?: boolean;
}

interface EvidenceItem {
  readonly id: string;
  readonly title?: string;
  readonly template?: string;
  readonly version?: string;
  readonly effectiveDate?: string;
  readonly authorityRank?: number;
  readonly supersededBy?: string;
  /** Where it sits in its document. The gate carries it for viewers and never reads it. */
  readonly location?: Readonly<Record<string, unknown>>;
}

export interface TableEvidence extends EvidenceItem {
  readonly kind: "table";
  readonly columns: readonly (string | Column)[];
  /** Give exact decimals and big integers as strings. */
  readonly rows: readonly (readonly Cell[])[];
  /** One for each row. */
  readonly citations?: readonly string[];
  /** The query's own arguments. They can name the subject but never ground a value. */
  readonly args?: Readonly<Record<string, unknown>>;
  readonly orderBy?: string;
  readonly returnedRows?: number;
  readonly totalRows?: number;
  readonly rowLimit?: number;
  readonly truncated?: boolean;
}

export interface TextEvidence extends EvidenceItem {
  readonly kind: "text";
  readonly text: string;
}

export interface JsonEvidence extends EvidenceItem {
  readonly kind: "json";
  readonly value: unknown;
  readonly args?: Readonly<Record<string, unknown>>;
}

export type Evidence = TableEvidence | TextEvidence | JsonEvidence;

export interface Assertion {
  readonly source: string;
  readonly quote: string;
  readonly claim: string;
}

/** Holds a `draft` or `assertions`, never both. */
export interface CheckRequest {
  readonly id?: string;
  readonly question?: string;
  readonly evidence: readonly Evidence[];
  readonly draft?: string;
  readonly assertions?: readonly Assertion[];
}

/** A rulebook's files by name, as read from its folder. */
export type RulebookFiles = Readonly<Record<string, string>>;

/** What the reader gets in place of an answer. Each wording is one line of Markdown. */
export interface FallbackPolicy {
  /** `fetched`, the default, shows evidence only where the deployment fetched it. */
  readonly evidence?: "never" | "fetched" | "always";
  /** For an answer that was withheld. */
  readonly notice?: string;
  /** For a turn in which a model or a source failed. */
  readonly outage?: string;
  readonly cancelled?: string;
  /** Between the notice and the evidence. */
  readonly leadIn?: string;
}

export interface GlossaryField {
  readonly names?: readonly string[];
  /** Words that go with its value, and do not name it: "leaving" for a balance. */
  readonly cues?: readonly string[];
  readonly codes?: Column["codes"];
  /** By code, what else may be said of a row that has it: `{ null: ["not assigned"] }`. */
  readonly allows?: Column["codes"];
  readonly unit?: string;
  readonly usual?: boolean;
  readonly hidden?: boolean;
}

export interface GlossaryTool {
  /** By a column's name, or a JSON field's keys from its record on, joined by dots. */
  readonly fields?: Readonly<Record<string, GlossaryField>>;
  readonly neutral?: readonly string[];
}

/** A deployment's own terms, by each item's `template`, or else its `id`. The neutral words of `*` are every tool's. */
export interface Glossary {
  readonly tools: Readonly<Record<string, GlossaryTool>>;
}

export interface Policy {
  readonly strictness: "standard" | "strict";
  readonly citations: "optional" | "required";
  readonly onFailure: "withhold" | "drop";
  readonly fallback: FallbackPolicy;
  readonly rulebook: "english" | "minimal" | RulebookFiles;
  readonly glossary?: Glossary;
  /** `createGate` throws unless the ids match. */
  readonly pin: { readonly rulebook?: string; readonly glossary?: string; readonly engine?: string };
  readonly locale: string;
}

declare const checked: unique symbol;
/** Text that may be shown. Only the gate makes one. */
export type CheckedText = string & { readonly [checked]: true };

export type Outcome = "pass" | "partial" | "withheld" | "abstained" | "vouched" | "observed";

/** `refuted`: the evidence says otherwise, or has no such value. `untraced`: the gate cannot tell. Both withhold. */
export type Certainty = "refuted" | "untraced";

/** A class may appear once with each certainty. */
export interface FindingCount {
  readonly class: string;
  readonly certainty: Certainty;
  readonly count: number;
  readonly enforced: boolean;
}

/** A table's cell (`row`, `column`), a JSON value (`path`, a JSON Pointer) or a passage's span (`from`, `to`). */
export interface Place {
  readonly source: string;
  readonly row?: number;
  readonly column?: string;
  readonly path?: string;
  readonly from?: number;
  readonly to?: number;
}

/** `start` and `end` are UTF-16 offsets in the verdict's `text`. */
export interface Binding extends Place {
  readonly start: number;
  readonly end: number;
  /** These words rest on a judge, which gave this place. */
  readonly vouched?: true;
}

export interface SourceSummary {
  readonly id: string;
  readonly kind: Evidence["kind"];
  readonly template?: string;
  readonly version?: string;
  readonly returnedRows?: number;
  readonly totalRows?: number;
  readonly truncated?: boolean;
}

export interface Provenance {
  readonly rulebook: string;
  readonly glossary?: string;
  readonly engine: string;
  readonly strictness: Policy["strictness"];
  readonly rescued: boolean;
  readonly fallback: boolean;
  readonly sources: readonly SourceSummary[];
}

export interface AssertionSummary {
  readonly total: number;
  readonly verified: number;
  readonly rejected: readonly { readonly index: number; readonly classes: readonly string[] }[];
}

export interface Verdict {
  readonly id?: string;
  readonly outcome: Outcome;
  readonly text: CheckedText;
  readonly findings: readonly FindingCount[];
  readonly bindings: readonly Binding[];
  readonly provenance: Provenance;
  readonly assertions?: AssertionSummary;
}

/** A judge strikes a claim. */
export interface Veto {
  /** An index into `Explanation.claims`. */
  readonly claim: number;
  readonly class: string;
  /** The words that it doubts, if it can say. Offsets are as in `Claim`. */
  readonly words?: { readonly start: number; readonly end: number };
}

/** A sentence of the draft, or one assertion. Offsets are in the draft, or in that assertion's claim. */
export interface Claim {
  readonly start: number;
  readonly end: number;
  /** As the reader sees it, with no markup or citation marks. */
  readonly text: string;
  /** Ids of the evidence that it cites. */
  readonly cited: readonly string[];
  /** Each of its facts, and where that was found. */
  readonly places: readonly Binding[];
  /** Courtesy or a lead-in, with no fact in it. */
  readonly framing: boolean;
  readonly failed: boolean;
}

export interface ExplainedFinding {
  readonly class: string;
  readonly certainty: Certainty;
  readonly enforced: boolean;
  readonly claim: number;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly reason: string;
}

/** Quotes the draft, so it is only for someone who already holds the draft. */
export interface Explanation {
  readonly outcome: Outcome;
  readonly findings: readonly ExplainedFinding[];
  readonly claims: readonly Claim[];
}

export interface Gate {
  readonly policy: Policy;
  readonly rulebookId: string;
  readonly glossaryId: string | undefined;
  readonly engineId: string;
  /** The evidence without its hidden columns and fields: all of it that may be shown or recorded. */
  shown(evidence: readonly Evidence[]): Evidence[];
  /** Throws a `FactlatchError` (`INVALID_REQUEST`, `LIMIT_EXCEEDED`) when no verdict is possible. */
  check(request: CheckRequest, vetoes?: readonly Veto[], pointers?: readonly Pointer[]): Verdict;
  explain(request: CheckRequest, vetoes?: readonly Veto[], pointers?: readonly Pointer[]): Explanation;
  /** What a judge is shown. With a verified pointer for each of its points, `check` gives `vouched`. */
  docket(request: CheckRequest, vetoes?: readonly Veto[], options?: { readonly sums?: boolean }): Docket;
  /** A withheld verdict with the fallback, for a turn that ended with no draft to judge. */
  fallback(evidence: readonly Evidence[], findingClass: string): Verdict;
  /** A verdict for text that code rendered: a direct read, a yes/no field or an abstention. */
  present(evidence: readonly Evidence[], text: CheckedText, outcome: "pass" | "abstained"): Verdict;
}
