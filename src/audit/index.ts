export { openAudit } from "./audit.js";
export type * from "./contract.js";
export { replayReceipt } from "./replay.js";
export { renderReport } from "./report/index.js";
export { verifyChain, verifyReceipt } from "./verify.js";
