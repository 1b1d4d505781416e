/** Has no imports that run, so a browser and the command line's help can use it. */

import type { Outcome } from "../gate/contract.js";

/** `pass` is the gate's proof alone. `vouched` rests on a judge's word, and `observed` (shadow mode) on nothing. */
export const OUTCOMES = [
  "pass",
  "partial",
  "withheld",
  "abstained",
  "vouched",
  "observed",
] as const satisfies readonly Outcome[];

/** What searches and reports call the profile that has no name. */
export const DEFAULT_PROFILE = "default";
