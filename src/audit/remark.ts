import type { Provenance } from "../gate/index.js";

/** Code may add a one-line remark below an answer, which the gate never judged. This is the text above it. */
export function withoutRemark(text: string, provenance: Provenance & { readonly remarked?: boolean }): string {
  return provenance.remarked ? text.slice(0, text.lastIndexOf("\n\n")) : text;
}
