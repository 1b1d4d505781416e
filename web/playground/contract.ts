import type { Evidence, Explanation, Policy, Verdict } from "../../src/gate/contract.js";

/** The ending of a file that would be read the same way. */
export type Format = "csv" | "json" | "txt";

/** One piece of evidence. With no `format`, its name's ending gives one or, failing that, its text. */
export interface Input {
  readonly key: number;
  readonly name: string;
  /** Bytes, for a file that is not text or is too large to edit. */
  readonly content: string | Uint8Array;
  readonly encoding?: string;
  readonly format?: Format | undefined;
}

export interface Job {
  readonly policy: Partial<Policy>;
  readonly question: string;
  readonly draft: string;
  /** Absent while they are as in the job before, so that typing in the draft reads no file again. */
  readonly inputs?: readonly Input[] | undefined;
}

export interface Reading {
  readonly evidence: readonly Evidence[];
  /** What each input was read as, in words, by its key. */
  readonly descriptions: ReadonlyMap<number, string>;
  /** Why an input could not be read, by its key. */
  readonly problems: ReadonlyMap<number, string>;
}

export interface Result {
  readonly draft: string;
  /** Present when the job had inputs. */
  readonly reading?: Reading | undefined;
  readonly judged?: { readonly verdict: Verdict; readonly explanation: Explanation };
  readonly error?: string;
}
