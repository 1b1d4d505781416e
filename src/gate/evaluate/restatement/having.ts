/** "She has it", "is on it" and "there is one" need a source that says as much: "is suspected" and "is planned" do not. */

import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { endsInS } from "../../values/token-queries.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isWeighty } from "./copy/gaps.js";
import type { Restated } from "./restated.js";

/** The noun that a clause asserts, if it does no more than that. */
function assertedNoun({ clause, loose, links }: Restated): Token | undefined {
  const { finite, predicate, subject, modal, content, tokens, link } = clause;
  if (!finite || !predicate || modal || link === "condition" || link === "relative") return undefined;
  const isThere = finite.role === "copula" && subject[0]?.key === "there";
  const isOn = predicate.role === "copula" && tokens.some(({ key, at }) => key === "on" && at === predicate.at + 1);
  const isHad = predicate.is("having") && !clause.isPassive && !links.some(({ said }) => said === predicate);
  const verb = isThere ? finite : predicate;
  const rest = content.filter(({ at }) => at > verb.at);
  if (!(isThere || isOn || isHad) || rest.some((word) => loose.includes(word) || word.negator || word.verb)) return undefined;
  return rest.findLast(({ group }) => group === rest[0]?.group);
}

/** What a clause says of one of its nouns: its predicate, and the noun that it hangs on, as in "a risk of stroke". */
function wordsAbout(noun: Token, { predicate, subject, content, tokens }: Clause): Token[] {
  if (noun.lead?.key === "with") return [];
  const head = noun.lead?.key === "of" ? content.filter(({ at }) => at + 1 === noun.lead?.at) : [];
  // "The fracture is healing" and "Fees are low" take the thing for granted.
  const isGranted =
    subject.includes(noun) &&
    (endsInS(noun) || tokens.some((word) => word.group === noun.group && (word.is("definite") || word.role === "possessive")));
  return [...head.filter(isWeighty), ...(predicate && (!isGranted || isWeighty(predicate)) ? [predicate] : [])];
}

export function checkHaving(restated: Restated, ledger: Ledger): void {
  const { sentence, reading } = restated;
  const said = assertedNoun(restated);
  const noun = restated.sourceOf(said);
  if (!said || !noun || noun.isValue || noun.verb) return;
  const isKept = (word: Token): boolean =>
    !word.isContent ||
    word.group === noun.group ||
    word.is("having") ||
    word.is("showing") ||
    ((word.is("harmless") || word.is("tying")) && !isWeighty(word)) ||
    restated.isSaid(word, AFFINITY.synonym) ||
    (word.word?.qualifier !== undefined && reading.says(word.word.qualifier));
  const word = wordsAbout(noun, sentence.clauses[noun.clause] as Clause).find((one) => !isKept(one));
  if (word) ledger.doubt("modal-mismatch", said, () => `Of "${noun.text}", the passage says "${word.text}".`);
}
