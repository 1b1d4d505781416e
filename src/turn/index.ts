export type { Principal } from "../sources/principal.js";
export { loadConfig } from "./config/load.js";
export type { Config, ConfigInput } from "./config/schema.js";
export type * from "./contract.js";
export type { SdkModel, ToolDescription } from "./model/client.js";
export { open } from "./open.js";
export { showEvidence } from "./prompt/evidence.js";
export { instructions } from "./prompt/instructions.js";
