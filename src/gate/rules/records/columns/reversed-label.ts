import type { Parse } from "../../../binding/records/mention.js";
import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import type { Placed } from "../placed.js";
import { hitsAt, isExact, isInNegatedPhrase } from "../wording.js";

const POLAR_STEMS = /^(?:min|max|gross|net|first|last|start|end|use|spen|earned|free|left|remain|avail)/;
const OPERATORS = wordSet("minus divided");
const LABEL_REACH = 4;
const MINUEND_REACH = 3;

/** "Realized" for `unrealized_gain`. */
function dropsPrefix(parse: Parse, at: number, field: Field): boolean {
  let isDropped = false;
  for (const hit of hitsAt(parse, at)) {
    if (hit.field !== field) continue;
    if (!hit.negated) return false;
    if (hit.term.word.negates) isDropped = true;
  }
  return isDropped && !isInNegatedPhrase(parse, at);
}

/** "Net" for `gross_pay`. */
function isAntonym(parse: Parse, at: number, field: Field): boolean {
  const token = parse.tokens[at];
  const antonyms = token?.word?.antonyms;
  if (!antonyms?.length || token?.role || hitsAt(parse, at).some(isExact)) return false;
  const isOpposed = field.ownTerms.some(({ word }) => antonyms.includes(word.stem) && POLAR_STEMS.test(word.key));
  return (
    isOpposed &&
    !parse
      .around(at, "phrase")
      .some((index) =>
        hitsAt(parse, index).some(
          (hit) => hit.field === field && antonyms.includes(hit.term.word.stem) && !hit.negated && index !== at,
        ),
      )
  );
}

/** A word beside the value is the opposite of one in its column's name. */
export function isCalledOpposite({ claim: { parse }, mention: { first }, field }: Placed): boolean {
  for (const at of parse.around(first, "phrase")) {
    if (Math.abs(at - first) > LABEL_REACH || parse.used[at]) continue;
    if (dropsPrefix(parse, at, field) || isAntonym(parse, at, field)) return true;
  }
  return false;
}

/** "Min minus max" for `max_minus_min`, and likewise for a ratio. */
export function isSubtractedBackwards({ claim: { parse }, field: { ownTerms } }: Placed): boolean {
  const inName = ownTerms.findIndex(({ word }) => OPERATORS.has(word.key));
  if (inName < 0) return false;
  const inDraft = parse.tokens.findIndex(({ key }) => OPERATORS.has(key));
  if (inDraft < 0) return false;
  const minuend = ownTerms.slice(0, inName);
  const subtracted = ownTerms
    .slice(inName + 1)
    .find(({ word }) => word.key !== "by" && !minuend.some((term) => term.word === word));
  return parse.tokens
    .slice(Math.max(0, inDraft - MINUEND_REACH), inDraft)
    .some(({ word }) => word !== undefined && word === subtracted?.word);
}
