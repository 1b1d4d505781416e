import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { hasKey, hasRole, hasWord, isOneOf, preceding } from "../../values/token-queries.js";

const EXCLUSIVE = wordSet(
  "only solely exclusively sole alone just limited restricted unless except must required single",
);
const PARTIAL = wordSet("some most certain many several few selected");
const ALL_OR_BOTH = wordSet("all both");
/** In tokens, from a quantifier to its noun. */
const REACH = 3;

const excludes = ({ key, role, bound }: Token): boolean =>
  EXCLUSIVE.has(key) || role === "negator" || role === "condition" || bound !== undefined;

const speaksOfAll = (source: readonly Token[]): boolean => hasRole(source, "universal") || hasKey(source, "any");

/** The "only" of "only 5 days" is a remark, and excludes nothing. */
function addsOnly({ tokens, source, sentence }: Restatement, at: number): boolean {
  return (
    tokens[at]?.role === "only" && !tokens[at + 1]?.isValue && !source.some(excludes) && !sentence.above.some(excludes)
  );
}

/** "All staff…", where the sentence has neither word. */
function addsAll(restatement: Restatement, at: number): boolean {
  const { tokens, source } = restatement;
  if (at > 0 || tokens[0]?.key !== "all" || !tokens[1]?.isContent) return false;
  return !restatement.isMatched(1) && !speaksOfAll(source);
}

function isUnsaidModifier(restatement: Restatement, position: number): boolean {
  const modifier = restatement.source[position];
  if (!modifier?.isContent || modifier.isValue || modifier.isName) return false;
  return !restatement.repeats(position) && !looksLikeVerb(restatement.source, position);
}

/** The source narrows a noun that the draft gives "all" of: "some sites", "new customers". */
function widensNoun(restatement: Restatement, at: number): boolean {
  const { tokens, source, pairs } = restatement;
  if (tokens[at]?.role !== "universal") return false;
  const noun = pairs.find(({ stated }) => stated > at && stated - at <= REACH);
  if (!noun) return false;
  if (hasWord(preceding(source, noun.source, REACH), PARTIAL)) return true;
  if (!isOneOf(tokens[at], ALL_OR_BOTH) || !tokens[at + 1]?.isContent) return false;
  return !speaksOfAll(source) && !hasKey(source, "per") && isUnsaidModifier(restatement, noun.source - 1);
}

/** The draft may add no "only" or "all". */
export function checkAddedScope(restatement: Restatement): void {
  for (const at of restatement.indexes) {
    if (addsOnly(restatement, at)) restatement.report("unsupported-claim", at, 'The evidence does not say "only".');
    else if (addsAll(restatement, at)) restatement.report("unsupported-claim", at, 'The evidence does not say "all".');
    else if (widensNoun(restatement, at))
      restatement.report("unsupported-claim", at, "The evidence says this of some, not of all.");
  }
}
