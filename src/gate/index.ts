export type * from "./contract.js";
export { FactlatchError } from "./error.js";
export { renderEvidence } from "./fallback.js";
export { createGate } from "./gate.js";
export { glossaryOf, type Proposal } from "./glossary/entries.js";
export { learn } from "./glossary/learn.js";
export { joinChecked, rendered } from "./render.js";
export { decodeRequest, LIMITS } from "./request.js";
