import type { Parse } from "../../../binding/records/mention.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { type Placed, scoreOf } from "../placed.js";

const RANGE_LINKS = wordSet("to through until - –");
const STARTS = wordSet("min minimum low from start earliest begin lower open prior previous was");
const ENDS = wordSet("max maximum high to end latest until upper close");
/** How much better the words may fit another column before they outweigh the range. */
const RANGE_WEIGHT = 0.7;

function isLink(parse: Parse, at: number): boolean {
  return RANGE_LINKS.has(parse.key(at)) || (parse.key(at) === "and" && parse.key(at - 2) === "between");
}

/** "From 3 to 5" and "between 3 and 5" say which is the low end and which the high. */
export function isEndOfRange(placed: Placed): boolean {
  const { claim, mention, field } = placed;
  const { parse } = claim;
  const { first, scores } = mention;
  const isStart = isLink(parse, first + 1) && parse.tokens[first + 2]?.isValue && field.has(STARTS);
  const isEnd = isLink(parse, first - 1) && parse.tokens[first - 2]?.isValue && field.has(ENDS);
  if (!isStart && !isEnd) return false;
  return scoreOf(placed) >= Math.max(0, ...(scores?.values() ?? [])) - RANGE_WEIGHT;
}
