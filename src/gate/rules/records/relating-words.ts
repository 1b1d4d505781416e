import type { BoundClaim } from "../../binding/records/claim.js";
import { labelsAValue } from "../../binding/records/flag-mentions.js";
import type { Parse } from "../../binding/records/mention.js";
import { isScopeWord } from "../../binding/records/scope-values.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { checkBecause, checkDueTo } from "./cause.js";
import { checkComparison } from "./comparison.js";
import { CHANGES, checkDirection } from "./direction.js";
import { checkIncluding } from "./including.js";
import { checkOnly } from "./only.js";
import { hitsAt, isExact, roleAt } from "./wording.js";

const ORDERING = wordSet("before after");

/** The word is a column's or the query's own, as "higher" is in `higher_rate`. */
function isLabel(parse: Parse, at: number): boolean {
  const key = parse.key(at);
  return hitsAt(parse, at).some((hit) => isExact(hit) && hit.term.word.key === key) || isScopeWord(parse, at);
}

/** "Before Kelby", but not "before that" or "before tax". */
function ordersTwoThings(parse: Parse, at: number): boolean {
  return ORDERING.has(parse.key(at)) && hitsAt(parse, at).length === 0 && !roleAt(parse, at + 1);
}

function quotesChange({ selection }: BoundClaim): boolean {
  for (const { field } of selection.chosen.values()) if (field?.has(CHANGES)) return true;
  return false;
}

function checkChange(claims: readonly BoundClaim[], parse: Parse, at: number, token: Token): boolean {
  const isColumnWord = isLabel(parse, at);
  if (isColumnWord && token.key === "growth") return false;
  // The "losses" of "3 losses" says which column is meant, and no direction.
  if (labelsAValue(parse, at, "phrase") && !claims.some(quotesChange)) {
    parse.used[at] = true;
    return false;
  }
  if (isColumnWord) return false;
  if (checkDirection(claims, parse, at)) return true;
  parse.report("polarity-mismatch", token, () => `Nothing in the evidence shows "${token.text}".`);
  return false;
}

/** Hands a word to the rule for its role. True if cells were compared for it. */
function checkWord(claims: readonly BoundClaim[], parse: Parse, at: number, token: Token): boolean {
  switch (token.role) {
    case "only":
      checkOnly(claims, at, token);
      return false;
    case "cause":
      checkBecause(parse, at, token);
      return false;
    case "higher":
    case "lower":
    case "same":
      return !isLabel(parse, at) && checkComparison(claims, parse, at);
    case "sequence":
      return ordersTwoThings(parse, at) && !isLabel(parse, at) && checkComparison(claims, parse, at);
    case "rise":
    case "fall":
      return checkChange(claims, parse, at, token);
    default:
      return false;
  }
}

/** Checks the words that relate cells to each other. Returns where cells were compared. */
export function checkRelatingWords(claims: readonly BoundClaim[], parse: Parse): number[] {
  const compared: number[] = [];
  for (const [at, token] of parse.tokens.entries()) {
    if (token.key === "due") checkDueTo(parse, at, token);
    if (token.key === "including") checkIncluding(claims, parse, at, token);
    if (!parse.used[at] && checkWord(claims, parse, at, token)) compared.push(at);
  }
  for (const at of compared) parse.used[at] = true;
  return compared;
}
