export { type Chat, chatJudge } from "./chat.js";
export type * from "./contract.js";
export { type Doubt, localJudge } from "./local/judge.js";
export { type Review, review } from "./review.js";
