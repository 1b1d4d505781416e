/** A word that a copy leaves out, and without which the rest says more. */

import { isIn } from "../../../claims/alignment.js";
import type { Link } from "../../../claims/claim.js";
import type { Clause } from "../../../syntax/clauses.js";
import { formOf, isAdverb } from "../../../syntax/verbs.js";
import type { Token } from "../../../values/token.js";
import { endsInS } from "../../../values/token-queries.js";
import { forceOfWord, isHarmless } from "../force.js";
import { isDenied, type Restated } from "../restated.js";
import { type Edit, type Gap, isWeighty } from "./gaps.js";

/** It says what holds in general, or may be done, so all that narrows it is part of it. An event or a duty needs no details. */
function isRule({ modal, finite, predicate, link, isImperative, tokens }: Clause): boolean {
  if (modal === "may" || link === "condition" || predicate?.negator) return true;
  if (!finite) return !tokens.some((word) => formOf(word) === "past" || word.role === "negator");
  if (modal || isImperative || finite.is("past-auxiliary")) return false;
  return formOf(finite) !== "past" && !(predicate?.verb && formOf(predicate) === "ing");
}

/** Under a rule, "carers" and "a fence" are any, so what describes them narrows them. "The fire" is known without it. */
function isAnyOfKind(noun: Token, { sentence, source, clause }: Restated): boolean {
  const isKnown = sentence.tokens.some((word) => word.is("definite") && word.group === noun.group && word.at < noun.at);
  const isAny = !isKnown || endsInS(noun) || clause.tokens.some((word) => word.is("absolute"));
  const isGeneral = source.modal !== undefined || source.isImperative || isRule(source) || isRule(clause);
  return isGeneral && isAny && !noun.isName && !noun.isValue && !noun.verb;
}

/** The word comes after `host`, in a phrase or a clause that hangs on it. */
function narrows(word: Token, host: Token, restated: Restated): boolean {
  const { sentence, source } = restated;
  const clause = sentence.clauses[host.clause] as Clause;
  const describes = word.clause !== host.clause || (word.at === host.at + 1 && formOf(word) === "past");
  const opens = word.verb !== undefined || word.is("placing") || word.negator?.key === "without";
  const isLed = word.isValue ? word.lead?.at === word.at - 1 : word.lead !== undefined || opens;
  if (!describes && !isLed && !word.bound) return false;
  if (sentence.tokens[(word.lead?.at ?? 0) - 1]?.role === "only") return true;
  if ((describes || clause.subject.includes(host)) && isAnyOfKind(host, restated)) return true;
  if (clause.subject.includes(host) || !isRule(clause)) return false;
  return source.modal === "may" || !(host.isValue || host.isName || word.bound === "within");
}

function isNeeded(word: Token, restated: Restated): boolean {
  const { sentence, clause, links } = restated;
  const kept = links.map(({ source }) => source);
  const [next, after] = sentence.tokens.slice(word.at + 1, word.at + 3);
  const { predicate, link } = sentence.clauses[word.clause] as Clause;
  const isOver = kept.some(({ at, phrase }) => at > word.at && phrase === word.phrase);
  // "Stopped short of" is a denial, which polarity answers for.
  const governsVerb = next?.role === "preposition" && after?.verb && !(word.word?.list && isDenied(clause.tokens));
  if (isOver && link !== "relative" && (word.verb || word === predicate || (governsVerb && word.lead?.key !== "for")))
    return (word.is("unreal") && !after?.verb) || !(isHarmless(word, clause) || (word.is("tying") && !isWeighty(word)));
  if (word.is("narrowing") || (isAdverb(word) && (word.is("unreal") || word.negator))) return true;
  const head = kept.findLast(({ at, group }) => at > word.at && group === word.group);
  if (head && word.quantity?.ordinal) return word.at > 0 && isRule(restated.source);
  if (head) return !word.isName && !word.is("generic") && isAnyOfKind(head, restated);
  const host = kept.findLast(({ at }) => at < word.at);
  return !!host && !(isOver && (word.lead?.key === "of" || governsVerb)) && narrows(word, host, restated);
}

export function droppedWord({ own, theirs, left, right }: Gap, restated: Restated): Edit | undefined {
  const { clause, source, sentence, loose } = restated;
  const isSaidOtherwise = (word: Token): boolean =>
    word.is("denying") ||
    word.role === "sequence" ||
    (word === source.predicate && loose.includes(clause.predicate as Token) && !isWeighty(word)) ||
    (forceOfWord(word) !== undefined && clause.modal !== undefined) ||
    (word.is("upper-limit") && own.some(({ absorbed }) => absorbed)) ||
    restated.isSaidNearby(word) ||
    isIn(word, sentence.passage.heading);
  const unsaid = own.some(({ isContent }) => isContent)
    ? []
    : theirs.filter((word) => word.isContent && !word.inBrackets);
  const given = unsaid.find((word) => !isSaidOtherwise(word) && isNeeded(word, restated));
  return given && ["dropped-condition", ((right ?? left) as Link).said, given];
}
