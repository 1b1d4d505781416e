import { type Evidence, FactlatchError } from "../gate/index.js";
import { type ProviderError, providerError } from "../relay/provider-error.js";
import type { Principal } from "../turn/index.js";

export interface AdapterOptions {
  /** Whose name the records carry. */
  readonly principal?: Principal;
  /** What you retrieved for this request, beside its tool results. Middleware is cheap: make one for each request. */
  readonly evidence?: readonly Evidence[];
  /** Let replies through untouched, and record what enforcement would have done. The default is the configuration's. */
  readonly shadow?: boolean;
  /** Tell the model how to write an answer that can be checked. */
  readonly guidance?: boolean;
  /** Ask the model once more when its draft is withheld. */
  readonly rescue?: boolean;
}

/** In shadow mode a fault must not reach the caller, so it becomes a process warning, which quotes nothing. */
export function unattended(observe: () => Promise<unknown>): void {
  new Promise((resolve) => resolve(observe())).catch((error) => {
    const code = error instanceof FactlatchError ? error.code : "INTERNAL";
    process.emitWarning(`A reply was not observed (${code}).`, { code: "FACTLATCH_NOT_OBSERVED" });
  });
}

type Failed = FactlatchError & { readonly status?: number; readonly kind?: ProviderError["code"] };

/** A library's error may quote the reply that it could not read, so only its kind and status are told. */
export function modelFailed(error: unknown): Failed {
  const { name = "unknown", message: said, status: own, cause } = Object(error);
  const status = [own, cause?.status].find((value) => typeof value === "number");
  const told = status ? providerError(status, String(said)) : undefined;
  const message = `The model call failed (${/^\w{1,64}$/.test(name) ? name : "unknown"}).`;
  const remedy = told?.message ?? "Its message is left out because it may quote a draft.";
  return Object.assign(new FactlatchError({ code: "MODEL_FAILED", message, remedy }), { status, kind: told?.code });
}
