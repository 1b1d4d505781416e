/** What a deployment takes and gives. */

import type { Audit, Receipt } from "../audit/index.js";
import type { CheckRequest, Evidence, Gate, Outcome, Provenance, Verdict } from "../gate/index.js";
import type { Doubt } from "../judge/index.js";
import type { Models } from "../models/index.js";
import type { Documents, Scope } from "../sources/documents/index.js";
import type { Principal } from "../sources/principal.js";
import type { Store } from "../store/index.js";
import type { Config } from "./config/schema.js";
import type { Quote } from "./documents/quotes.js";
import type { SdkModel, ToolDescription } from "./model/client.js";

/** A verdict whose record is durable. */
export interface Answer extends Verdict {
  readonly id: string;
  readonly provenance: Provenance & {
    /** `caller`: the deployment did not fetch the evidence, and cannot vouch for it. */
    readonly evidenceFrom: "caller" | "deployment";
    readonly model?: string;
    /** The model that heard this answer, if one did, and what its call used. */
    readonly judge?: {
      readonly model: string;
      readonly inputTokens?: number;
      readonly outputTokens?: number;
      readonly milliseconds?: number;
      readonly maxDoubt?: number;
      readonly doubts?: readonly Doubt[];
    };
    readonly profile?: string;
    /** The receipt id of the answer that this one follows in a conversation. */
    readonly parent?: string;
    /** The SHA-256 of each template's `sql`, as it is in the configuration. */
    readonly queries?: readonly { readonly template: string; readonly sha256: string }[];
    readonly [note: string]: unknown;
  };
  /** `receipt.id` is also the marker by which a later turn names this one as history. */
  readonly receipt: Receipt;
  /** What the deployment fetched, which `bindings` and citations point into. */
  readonly evidence?: readonly Evidence[];
  /** In an answer from documents: the quote, page and boxes behind each claim shown. */
  readonly quotes?: readonly Quote[];
  /** For the operator: why the turn had no draft to judge. */
  readonly error?: string;
}

/** A record of shadow mode. Its `text` is the draft itself, which nothing has cleared. */
export interface Observed extends Pick<Answer, "id" | "findings" | "bindings" | "provenance" | "receipt"> {
  readonly outcome: "observed";
  readonly wouldBe: Outcome;
  readonly text: string;
}

/** Where in a conversation an item of evidence was found. `request` is the caller's own `evidence`. */
export type Origin = "request" | "tool" | "earlier-tool" | "tag" | "earlier-tag" | "block" | "earlier-block";

/** Never holds a draft, a question or a cell. */
export type Progress =
  | { readonly step: "model" | "check" | "rescue" | "record" }
  /** `refused` follows a fetch or a send that was not carried out. The model may try again. */
  | { readonly step: "fetch" | "send" | "refused"; readonly source: string };

export interface CallOptions {
  readonly principal?: Principal;
  /** The way in, for the record: "proxy", "mcp". It defaults to the method's name. */
  readonly channel?: string;
  /** The name of the caller's model, for the record. */
  readonly model?: string;
  /** By evidence id, for the record. */
  readonly origins?: ReadonlyMap<string, Origin>;
}

export interface CheckOptions extends CallOptions {
  /**
   * Calls the caller's model once more if the draft is withheld. The prompt is complete in itself (guidance,
   * question, evidence, finding classes): send it with your system prompt alone, and above all not the failed draft.
   */
  readonly rescue?: (prompt: string) => Promise<string | undefined>;
}

export interface ReadOptions extends Omit<CallOptions, "model" | "origins"> {
  /** The caller's own id for the request. */
  readonly id?: string;
}

export interface AskOptions extends ReadOptions, Omit<Scope, "principal"> {
  /** Receipt ids of this principal's earlier answers, oldest first. */
  readonly history?: readonly string[];
  /** One of `Deployment.sources`. The default is the first, or "documents" given a date or a document. */
  readonly source?: string;
  /** In place of the deployment's. */
  readonly model?: SdkModel;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface OutboundCall {
  /** The caller's own id for the request. */
  readonly id?: string;
  readonly tool: string;
  readonly arguments: Readonly<Record<string, unknown>>;
  readonly evidence: readonly Evidence[];
}

/** Run the tool only if `allowed`, and with these `arguments`. */
export type OutboundDecision = { readonly answers: readonly Answer[] } & (
  | { readonly allowed: true; readonly arguments: Readonly<Record<string, unknown>> }
  | { readonly allowed: false; readonly classes: readonly string[] }
);

export type Sender = (
  checkedArguments: Readonly<Record<string, unknown>>,
  context: { readonly principal: Principal | undefined; readonly receipts: readonly string[] },
) => unknown;

export interface OpenOptions {
  /** In place of the configuration's data folder. */
  readonly data?: string;
  /** In place of the configuration's model. */
  readonly model?: SdkModel;
  /** In place of the configuration's judge, with its powers. Without any, it may only strike. */
  readonly judge?: SdkModel;
  /** What runs each outbound tool, in place of its `outbox`. */
  readonly senders?: Readonly<Record<string, Sender>>;
}

/** These always enforce, whatever `shadow` says. */
export interface Checks {
  check(request: CheckRequest, options?: CheckOptions): Promise<Answer>;
  /** A recorded fallback, for a caller whose model gave no draft to judge. The class is a name, never a message. */
  withhold(
    request: Omit<CheckRequest, "draft" | "assertions">,
    findingClass: string,
    options?: CallOptions,
  ): Promise<Answer>;
  /** A tool that the configuration does not list under `outbound` is allowed as it is, and nothing is recorded. */
  checkOutbound(call: OutboundCall, options?: CallOptions): Promise<OutboundDecision>;
}

export interface Deployment extends Checks {
  readonly config: Config;
  /** The pure gate. It records nothing. */
  readonly gate: Gate;
  readonly audit: Audit;
  readonly store: Store;
  /** Ingest, search, list and remove. */
  readonly documents: Documents;
  /** The embedder, reranker, local judge and entailment model, where there are any. */
  readonly models: Omit<Models, "close">;
  /** What `ask` can answer from: "templates", each questionnaire's name, "documents". */
  readonly sources: readonly string[];
  /** The same deployment under one of its `profiles`, or with no name, under the default. Closing one closes all. */
  profile(name?: string): Deployment;
  /** Shadow mode's `check`: it judges and records a draft that is shown whatever the verdict. */
  observe(request: CheckRequest, options?: CallOptions): Promise<Observed>;
  /** Records each check that `work` makes as observed. `shown` is the reader's text, where a check has no draft. */
  rehearse(shown: string, work: (checks: Checks) => Promise<unknown>): Promise<Observed[]>;
  ask(question: string, options?: AskOptions): Promise<Answer>;
  /** Runs one template, with no model. */
  read(template: string, args?: Readonly<Record<string, unknown>>, options?: ReadOptions): Promise<Answer>;
  /** The templates that this principal may run. */
  templates(principal?: Principal): ToolDescription[];
  close(): Promise<void>;
}

/** The reader gets all of the draft. */
export const isWhole = (outcome: Outcome): boolean => outcome === "pass" || outcome === "vouched";

export const isShown = (outcome: Outcome): boolean => outcome === "partial" || isWhole(outcome);
