import type { Parse } from "../../binding/records/mention.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hitsAt, nextInPhrase, roleAt } from "./wording.js";

const REASONS = wordSet("reason cause error message note notes comment");

function reportCause(parse: Parse, token: Token): void {
  parse.report("unsupported-claim", token, () => "The evidence gives no reason.");
}

/** "Because" needs a column that could hold a reason. */
export function checkBecause(parse: Parse, at: number, token: Token): void {
  const hasReason =
    hitsAt(parse, at).length > 0 || parse.records.fields.some((field) => field.has(REASONS) && field.kind !== "empty");
  if (!hasReason) reportCause(parse, token);
}

/** "Due to a strike" needs a cell that says what follows. */
export function checkDueTo(parse: Parse, at: number, token: Token): void {
  const isCause = parse.key(at + 1) === "to" && roleAt(parse, at + 2) === "article";
  if (isCause && !nextInPhrase(parse, at)) reportCause(parse, token);
}
