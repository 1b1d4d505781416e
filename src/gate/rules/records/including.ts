import { type BoundClaim, fieldOf } from "../../binding/records/claim.js";
import type { Parse } from "../../binding/records/mention.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { nextInPhrase } from "./wording.js";

const WHOLES = wordSet("total gross balance grand sum due");

/** "$500, including $40 of tax" needs a column that is named as a whole. */
export function checkIncluding(claims: readonly BoundClaim[], parse: Parse, at: number, token: Token): void {
  if (!nextInPhrase(parse, at)?.token.quantity?.unit) return;
  const whole = parse.mentions.find(({ last }) => last === at - 1 || last === at - 2);
  if (whole?.kind !== "value") return;
  const field = claims.map((claim) => fieldOf(claim, whole)).find(Boolean);
  if (field && !field.has(WHOLES))
    parse.report("unsupported-claim", token, () => `Nothing says what ${field.name} includes.`);
}
