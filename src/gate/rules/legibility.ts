import type { Statement } from "../draft/statements.js";
import { type Finding, refuted } from "../findings.js";

/** What the reader may see must be what was checked, and each value must parse. */
export function checkLegibility({ hazards, tokens }: Statement): Finding[] {
  return [
    ...hazards.map((hazard) => refuted("hidden-text", hazard, () => `The draft has ${hazard.text}.`)),
    ...tokens
      .filter(({ kind }) => kind === "unreadable")
      .map((token) => refuted("unreadable-value", token, () => `"${token.text}" cannot be read as one exact value.`)),
  ];
}
