import type { CheckRequest, Claim, Docket, Pointer, Policy, Veto } from "../gate/index.js";

/** What a deployment lets a judge do. */
export interface Powers {
  /** Withhold what the gate passed. Without it, an answer that the gate proved costs no call. */
  readonly strike: boolean;
  /** Deliver, as `vouched`, an answer whose findings are all untraced. */
  readonly vouch?: boolean;
  /** With `vouch`: name the cells that a total or a difference comes from, for the calculator to work out. */
  readonly calculate?: boolean;
}

/** One answer, put to a judge. */
export interface Matter {
  /** Its evidence has no hidden columns. */
  readonly request: CheckRequest;
  /** The gate's, for a judge that reads values as the gate does. */
  readonly policy: Policy;
  readonly claims: readonly Claim[];
  /** It has points only if the judge may vouch for this answer. */
  readonly docket: Docket;
}

/** Facts about how an answer was made, such as a model's hash and scores. They join its provenance: never text. */
export type Notes = Readonly<Record<string, unknown>>;

export interface Opinion {
  readonly struck: readonly Veto[];
  readonly pointers?: readonly Pointer[];
  readonly notes?: Notes;
}

/** A model that reads an answer beside its evidence. If `hear` throws, the answer is withheld. */
export interface Judge {
  readonly powers: Powers;
  hear(matter: Matter, signal?: AbortSignal): Promise<Opinion>;
}
