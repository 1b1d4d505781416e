import { isDenied } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";

type Timing = "interval" | "length" | "later" | "earlier";

const TIMINGS = new Map<string | undefined, Timing>([
  ["every", "interval"],
  ["for", "length"],
  ["after", "later"],
  ["since", "later"],
  ["before", "earlier"],
  ["until", "earlier"],
]);
const PICKS_PERIOD = wordSet("first next last");
/** In tokens, from the preposition to its duration. */
const REACH = 4;

const isSkipped = (token: Token | undefined): boolean =>
  token !== undefined && (token.role === "article" || PICKS_PERIOD.has(token.text.toLowerCase()));

function timingOf(tokens: readonly Token[], at: number): Timing | undefined {
  let before = at - 1;
  while (at - before < REACH && isSkipped(tokens[before])) before--;
  return TIMINGS.get(tokens[before]?.key);
}

/** "Every 6 hours" is not "for 6 hours", nor "for the first year" "after the first year". */
export function checkChangedTiming(restatement: Restatement, pair: Pair): void {
  const { tokens, source } = restatement;
  if (sortOf(tokens[pair.stated] as Token) !== "duration") return;
  const own = timingOf(tokens, pair.stated);
  const theirs = timingOf(source, pair.source);
  if (!own || !theirs || own === theirs || isDenied(tokens, pair.stated) !== isDenied(source, pair.source)) return;
  // What ends "after 30 days" lasts "for 30 days".
  if (theirs === "later" && own === "length" && !tokens.some(({ text }) => text === "first")) return;
  restatement.report("bound-mismatch", pair.stated, "The evidence gives this time another part.");
}
