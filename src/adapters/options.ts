import { type Evidence, FactlatchError } from "../gate/index.js";
import type { Principal } from "../turn/index.js";

export interface AdapterOptions {
  /** Whose name the records carry. */
  readonly principal?: Principal;
  /** What you retrieved for this request, beside its tool results. Middleware is cheap: make one for each request. */
  readonly evidence?: readonly Evidence[];
  /** Tell the model how to write an answer that can be checked. */
  readonly guidance?: boolean;
  /** Ask the model once more when its draft is withheld. */
  readonly rescue?: boolean;
}

/** A library's error may quote the reply that it could not read, so only its kind and status are told. */
export function modelFailed(error: unknown): FactlatchError & { readonly status?: number } {
  const { name = "unknown", status } = Object(error) as { name?: string; status?: number };
  const message = `The model call failed (${name}${status ? `, HTTP ${status}` : ""}).`;
  const remedy = "Its message is left out because it may quote a draft.";
  return Object.assign(new FactlatchError({ code: "MODEL_FAILED", message, remedy }), { status });
}
