import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import { isNegative } from "../../values/decimal.js";
import type { Token } from "../../values/token.js";
import { around } from "../../values/token-queries.js";

const SUBTRACTS = wordSet("less minus lower");
/** In tokens. */
const REACH = { before: 4, after: 2 } as const;

/** "-5%", "fell 5%" or "5% lower". */
function pointsDown(tokens: readonly Token[], at: number): boolean {
  const figure = tokens[at] as Token;
  const isDown = ({ role, key, phrase }: Token): boolean =>
    phrase === figure.phrase && (role === "fall" || SUBTRACTS.has(key));
  return isNegative(figure.key) || around(tokens, at, REACH.before, REACH.after).some(isDown);
}

/** The two figures differ in sign, and no word beside them makes up for it. */
export function checkFlippedSign(restatement: Restatement, pair: Pair): void {
  const { tokens, source } = restatement;
  if (isNegative((tokens[pair.stated] as Token).key) === isNegative((source[pair.source] as Token).key)) return;
  if (pointsDown(tokens, pair.stated) !== pointsDown(source, pair.source))
    restatement.report("polarity-mismatch", pair.stated, "The sign differs.");
}
