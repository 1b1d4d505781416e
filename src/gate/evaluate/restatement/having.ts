/** "She has it", "is on it" and "there is one" need a source that says as much: "is suspected" and "is planned" do not. */

import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import { endsInS } from "../../values/token-queries.js";
import type { Ledger } from "../ledger.js";
import { isWeighty } from "./copy/gaps.js";
import { isPast } from "./force.js";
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
  if (!(isThere || isOn || isHad) || rest.some((word) => loose.includes(word) || word.negator || word.verb))
    return undefined;
  return rest.findLast(({ group }) => group === rest[0]?.group);
}

/** The words that a noun hangs on, as in "a risk of stroke" and "a family history of stroke". */
function headOf({ lead }: Token, { content }: Clause): Token[] {
  const head = lead?.key === "of" ? content.find(({ at }) => at + 1 === lead.at) : undefined;
  if (!head?.word) return [];
  return head.is("sign")
    ? content.filter(({ group, word, at }) => word && group === head.group && at < head.at)
    : [head];
}

/** What a clause says of one of its nouns. */
function wordsAbout(noun: Token, clause: Clause): Token[] {
  const { predicate, subject, tokens } = clause;
  if (noun.lead?.key === "with") return [];
  // "The fracture is healing" and "Fees are low" take the thing for granted.
  const isKnown = (word: Token): boolean =>
    word.group === noun.group && (word.is("definite") || word.role === "possessive");
  const isGranted = subject.includes(noun) && (endsInS(noun) || tokens.some(isKnown));
  const isSaidOfIt = predicate?.isContent && predicate.group !== noun.group && (!isGranted || isWeighty(predicate));
  return [...headOf(noun, clause), ...(isSaidOfIt ? [predicate] : [])];
}

export function checkHaving(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading } = restated;
  const said = assertedNoun(restated);
  const noun = restated.sourceOf(said);
  if (!said || !noun || noun.isValue || noun.verb || noun.is("period")) return;
  const source = sentence.clauses[noun.clause] as Clause;
  const isKept = (word: Token): boolean =>
    word.is("having") ||
    word.is("sign") ||
    // A hotel that offers parking has it, but one who was offered a drug may not.
    (word.is("showing") && !(word.is("unreal") && isPast(source))) ||
    ((word.is("harmless") || word.is("tying")) && !isWeighty(word)) ||
    restated.isSaid(word, AFFINITY.synonym) ||
    (word.word?.qualifier !== undefined && reading.says(word.word.qualifier));
  const isUnderWay = clause.finite?.role === "copula" && clause.subject[0]?.key !== "there";
  const isAhead = source.modal && isUnderWay && noun.at > (source.finite?.at ?? 0);
  const word = isAhead ? source.finite : wordsAbout(noun, source).find((one) => !isKept(one));
  if (word) ledger.doubt("modal-mismatch", said, () => `Of "${noun.text}", the passage says "${word.text}".`);
}
