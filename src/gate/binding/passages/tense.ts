import { wordSet } from "../../rulebook/grammar.js";
import { hasKey, isOneOf, wordsLike } from "../../values/token-queries.js";
import type { Restatement } from "./restatement.js";

const PAST = wordsLike(
  "previous* original* former* earlier* prior* old* supersed* replac* initially* outdated* used was were had until",
);
const BEFORE_OLD_FIGURE = wordSet("from not versus");

/** Whether the draft tells this as what used to hold: "was previously 30 days", "up from 30 days". */
export function speaksOfThePast({ tokens, segment, source, statement, pairs }: Restatement): boolean {
  if (pairs.some(({ stated }) => tokens[stated]?.isValue && isOneOf(tokens[stated - 1], BEFORE_OLD_FIGURE)))
    return true;
  const [first, last] = [tokens[segment.first]?.clause ?? 0, tokens[segment.end - 1]?.clause ?? 0];
  const said = tokens.filter(({ clause }) => clause >= first && clause <= last).concat(statement.parent?.tokens ?? []);
  return said.some(({ key }) => PAST.has(key) && !hasKey(source, key));
}
