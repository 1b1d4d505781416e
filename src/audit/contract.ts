/** What the audit takes and gives. The records themselves are in `record.ts`. */

import type {
  Assertion,
  AssertionSummary,
  Binding,
  CheckRequest,
  Evidence,
  ExplainedFinding,
  FindingCount,
  Gate,
  Outcome,
  Pointer,
  Provenance,
  Verdict,
  Veto,
} from "../gate/index.js";

/** Records of release 0.1.0 have no certainty. */
type Recorded<Finding> = Omit<Finding, "certainty"> & { readonly certainty?: "refuted" | "untraced" | undefined };

export type RecordedFinding = Recorded<FindingCount>;

/** What the chain holds of a verdict. */
export interface RecordedVerdict {
  readonly outcome: Outcome;
  /** Only with `observed`: the outcome that enforcement would have given. The findings are that verdict's. */
  readonly wouldBe?: Outcome | undefined;
  readonly findings: readonly RecordedFinding[];
  readonly provenance: Provenance & { readonly profile?: string | undefined };
}

/** A draft or assertions, and what a judge said of it that the gate was given with it. */
export interface Attempt {
  readonly draft?: string | undefined;
  readonly assertions?: readonly Assertion[] | undefined;
  readonly vetoes?: readonly Veto[] | undefined;
  readonly pointers?: readonly Pointer[] | undefined;
}

export interface Rescue {
  /** Which try this was, such as "rewrite". Like `errorClass`, a name from the code and never a message. */
  readonly phase: string;
  readonly adopted: boolean;
  readonly errorClass?: string | undefined;
  /** The classes that called for it. */
  readonly findings: readonly RecordedFinding[];
}

export interface Answer {
  readonly principal: string;
  /** What the gate judged to reach `verdict`. It has no draft or assertions if code rendered the text. */
  readonly request: CheckRequest;
  readonly vetoes?: readonly Veto[] | undefined;
  readonly pointers?: readonly Pointer[] | undefined;
  /** Its `text` is what the reader got. */
  readonly verdict: Omit<Verdict, "text"> & Pick<RecordedVerdict, "wouldBe"> & { readonly text: string };
  /** The way in, such as "check", "ask", "read" or "proxy". */
  readonly channel?: string | undefined;
  /** Each gets its own record, in the same commit as the answer's. */
  readonly rescues?: readonly Rescue[] | undefined;
  /** The turn's other failed drafts. Like a failed `request.draft`, they are kept only if the review log is on. */
  readonly failed?: readonly Attempt[] | undefined;
}

export interface Receipt {
  /** Names this answer alone. A request id is the caller's and may repeat. */
  readonly id: string;
  /** The request's id, or `id` if it had none. */
  readonly requestId: string;
  readonly seq: number;
  /** The record's hash. The record commits to the text shown, the question and the evidence. */
  readonly hash: string;
  /** Leads from `hash` to what is signed. The answers of one commit share a signature. */
  readonly path: readonly string[];
  /** Ed25519, in base64url. */
  readonly publicKey: string;
  readonly signature: string;
}

export interface Recorder {
  /** Resolves once the record is durable. If it rejects, the answer must not leave. */
  record(answer: Answer): Promise<Receipt>;
}

/** Limits a look-up to one principal's answers. To that principal, no others exist. */
export interface Scope {
  readonly principal?: string | undefined;
}

/** A reviewer's word on an answer's own draft: whether it is true to its evidence, whatever the gate made of it. */
export type Label = "right" | "wrong";

export interface AnswerSummary extends RecordedVerdict {
  readonly id: string;
  readonly requestId: string;
  readonly seq: number;
  readonly time: string;
  readonly principal: string;
  readonly channel?: string | undefined;
  /** Its content has left the vault, by erasure or by age. */
  readonly erased: boolean;
  /** The review log has an entry for it. */
  readonly reviewable: boolean;
  /** The latest. */
  readonly label?: Label | undefined;
}

export interface AnswerContent {
  readonly question?: string | undefined;
  readonly evidence: readonly Evidence[];
  readonly text: string;
  readonly bindings: readonly Binding[];
  readonly assertions?: AssertionSummary | undefined;
}

export interface StoredAnswer extends AnswerSummary {
  readonly receipt: Receipt;
  /** Absent once erased. Its text is what the reader got, which is a failed draft only in shadow mode. */
  readonly content?: AnswerContent | undefined;
}

/** A draft that did not pass whole, or any that was observed. */
export interface ReviewEntry extends Attempt {
  readonly outcome: Outcome;
  /** Where each of its facts was found. Entries of release 0.1.0 have none. */
  readonly places?: readonly Binding[] | undefined;
  /** Its failing sentences. */
  readonly claims: readonly {
    readonly text: string;
    readonly cited: readonly string[];
    readonly findings: readonly Recorded<ExplainedFinding>[];
    /** Those that are in this sentence. */
    readonly places?: readonly Binding[] | undefined;
  }[];
}

/** A recorded answer, as it was given to the gate. */
export interface Drafted extends AnswerSummary {
  /** With its own draft or assertions. Absent if it had none, or they failed and were not kept. */
  readonly request?: CheckRequest | undefined;
  /** The drafts that failed before that one. */
  readonly earlier: readonly CheckRequest[];
  readonly storedBytes: number;
}

/** Both ends are included. Each is a UTC day (2027-01-31) or, in a history query, also an ISO time. */
export interface Period {
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

export interface HistoryQuery extends Scope, Period {
  /** A request id or a receipt id. */
  readonly requestId?: string | undefined;
  readonly outcome?: Outcome | undefined;
  /** Observed answers to which enforcement would have given this outcome. */
  readonly wouldBe?: Outcome | undefined;
  /** Answers that have a finding of this class, or were rescued from one. With `outcome` or `rescued`, its cause. */
  readonly class?: string | undefined;
  /** A template or, for evidence with none, an id. */
  readonly source?: string | undefined;
  readonly rescued?: boolean | undefined;
  /** Only answers that have an entry in the review log. */
  readonly reviewable?: boolean | undefined;
  /** A profile's name, or "default". */
  readonly profile?: string | undefined;
  /** `any`: those that a reviewer has labelled. `awaited`: those with no label, whose own draft is in the review log. */
  readonly label?: "any" | "awaited" | undefined;
  /** The `next` of the page before. */
  readonly before?: number | undefined;
  /** 50 unless given; at most 1,000. */
  readonly limit?: number | undefined;
}

export interface HistoryPage {
  /** Newest first. */
  readonly answers: readonly AnswerSummary[];
  readonly next?: number | undefined;
}

/** Numbers of answers. The outcomes sum to `answers`; `rescued` overlaps them. */
export type Counts = Readonly<Record<"answers" | Outcome | "rescued", number>>;

/**
 * Those that stop most come first. An advisory class counts only under `pass`. Here `rescued` is apart
 * from `answers`: it counts the adopted rescues that the class called for.
 */
export type ClassCounts = readonly (Counts & { readonly class: string })[];

export interface Trends {
  readonly total: Counts;
  readonly classes: ClassCounts;
  readonly days: readonly (Counts & { readonly day: string; readonly classes: ClassCounts })[];
  /** The 100 most used and the 100 that withhold most. A source is named by its template or, having none, by its id. */
  readonly sources: readonly (Counts & { readonly source: string; readonly classes: ClassCounts })[];
}

export interface Replay {
  readonly id: string;
  readonly requestId: string;
  /** `remainder`: the sentences shown pass again, but the dropped ones were not there to judge. */
  readonly result: "same" | "remainder" | "different" | "unavailable";
  readonly message: string;
  /** A second opinion and no replay: what this engine makes of an answer that another one judged. */
  readonly thisEngine?:
    | {
        readonly release: string;
        readonly engine: string;
        readonly rulebook: string;
        readonly outcome: Outcome;
        readonly agrees: boolean;
      }
    | undefined;
}

export interface Checkpoint {
  readonly format: "factlatch-checkpoint/1";
  readonly size: number;
  readonly hash: string;
  readonly time: string;
  readonly publicKey: string;
  readonly signature: string;
}

/** Verifies with no access to the deployment. */
export interface ReceiptBundle {
  readonly format: "factlatch-receipt/1";
  readonly record: Readonly<Record<string, unknown>>;
  readonly path: readonly string[];
  readonly publicKey: string;
  readonly signature: string;
  /** What the record commits to, each with its salt. Empty once the answer is erased. */
  readonly disclosed: Readonly<Record<string, { readonly salt: string; readonly value: unknown }>>;
  /** What judged it. The record's `policyId` is its hash. */
  readonly policy: Readonly<Record<string, unknown>>;
}

export type Verification =
  | { readonly ok: true; readonly size: number; readonly hash: string }
  /** `seq` is the first bad record, where one record is to blame. */
  | { readonly ok: false; readonly seq?: number | undefined; readonly problem: string };

export interface ChainStatus {
  readonly size: number;
  readonly hash: string;
  /** When the last record was written. */
  readonly time: string | undefined;
  /** Oldest first; the last one signs now. */
  readonly publicKeys: readonly string[];
  readonly reviewLog: boolean;
  readonly retentionDays?: number | undefined;
}

/** An `id` is a receipt id, or a request id, which means its newest answer. An unknown one throws `NOT_FOUND`. */
export interface Audit {
  /**
   * Records the gate's policy if it is not the one last recorded for that profile, and starts to apply retention.
   * `settings` is whatever else governs answers (template versions, model names). It goes into the chain in clear.
   */
  recordPolicy(gate: Gate, settings?: Readonly<Record<string, unknown>>, profile?: string): Promise<Recorder>;
  answer(id: string, scope?: Scope): Promise<StoredAnswer>;
  /** The size of its text and evidence, found without reading them. */
  storedBytes(id: string, scope?: Scope): Promise<number>;
  /** Quotes failed drafts, so it is for reviewers alone. */
  review(id: string, scope?: Scope): Promise<readonly ReviewEntry[]>;
  /** Records a reviewer's word on an answer's own draft. A later one replaces it, and the chain keeps both. */
  label(id: string, label: Label, by: string, scope?: Scope): Promise<void>;
  /** Each answer that the query finds and that is not erased, newest first. For reviewers alone, as `review` is. */
  drafted(query?: Omit<HistoryQuery, "limit">): AsyncIterable<Drafted>;
  receipt(id: string, scope?: Scope): Promise<ReceiptBundle>;
  replay(id: string, scope?: Scope): Promise<Replay>;
  /** Erases every answer of a request id, with the records of its prose and messages, and gives their receipt ids. `by` is who asked. */
  erase(id: string, by: string, scope?: Scope): Promise<readonly string[]>;
  /** Erases what is past the retention period, and says how many answers that was. */
  expire(): Promise<number>;
  history(query?: HistoryQuery): Promise<HistoryPage>;
  trends(period?: Period): Promise<Trends>;
  /** Quick: it reads the last record and verifies nothing. */
  status(): Promise<ChainStatus>;
  /** JSON Lines, in pieces that each end with a line break. */
  export(): AsyncIterable<string>;
  checkpoint(): Promise<Checkpoint>;
  /** Reads the whole chain, yielding to other work as it goes. */
  verify(trust?: Trust): Promise<Verification>;
  /** Gives the new public key. */
  rotateKeys(by: string): Promise<string>;
  /** Waits for pending records. The store stays open. */
  close(): Promise<void>;
}

export interface Trust {
  readonly checkpoint?: Checkpoint | undefined;
  /** If given, one of these must have signed the checkpoint or receipt. A chain then needs a checkpoint. */
  readonly publicKeys?: readonly string[] | undefined;
}
