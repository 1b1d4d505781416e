/** Has no imports that run, so a browser can use it. */

import type { Provenance } from "../gate/contract.js";

/** History and trends name a source by its template or, having none, by its id. */
export function sourceNames({ sources }: Pick<Provenance, "sources">): string[] {
  return [...new Set(sources.map(({ template, id }) => String(template || id)))];
}

/** Where readiness counts the answers that had no source. */
export const NO_TOOL = "(no evidence)";
