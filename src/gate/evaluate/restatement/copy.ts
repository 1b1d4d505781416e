/** A draft that copies its source may change, add or drop a word only where that is known to be harmless. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import type { FindingClass } from "../../findings.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { formOf, isAdverb } from "../../syntax/verbs.js";
import type { Token } from "../../values/token.js";
import { endsInS } from "../../values/token-queries.js";
import type { Ledger } from "../ledger.js";
import { forceOfWord, isHarmless, isPast } from "./force.js";
import { isDenied, Restated } from "./restated.js";

/** Paraphrase changes much. An edit tells only where its clause and the rest of the draft have so few words of their own. */
const MOST_LOOSE = { clause: 2, rest: 1 } as const;

/** What stands between two neighbouring links, or beyond the first or the last, in the draft and in the source. */
interface Gap {
  readonly left: Link | undefined;
  readonly right: Link | undefined;
  readonly own: readonly Token[];
  readonly theirs: readonly Token[];
  /** Its two links are neighbours in the source too. */
  readonly isClosed: boolean;
}

/** The source's words beside a link, as far as the next link or the end of the phrase. A "who" with no comma goes on with it. */
function stretchFrom(link: Link | undefined, step: 1 | -1, { sentence: { tokens }, links }: Restated): Token[] {
  const stretch: Token[] = [];
  let last = link?.source;
  for (let token = last && tokens[last.at + step]; last && token; token = tokens[token.at + step]) {
    const goesOn = token.phrase === last.phrase || (step > 0 && token.role === "relative");
    if (!goesOn || links.some(({ source }) => source === token)) break;
    stretch.push(token);
    last = token;
  }
  return step > 0 ? stretch : stretch.reverse();
}

function gapBetween(left: Link | undefined, right: Link | undefined, restated: Restated): Gap {
  const { clause, links, sentence } = restated;
  const own = clause.tokens.filter(({ at }) => (!left || at > left.said.at) && (!right || at < right.said.at));
  const between = left && right ? sentence.tokens.slice(left.source.at + 1, right.source.at + 1) : [];
  const isClosed = links.filter(({ source }) => between.includes(source)).length === 1;
  const theirs = isClosed
    ? between.slice(0, -1)
    : [...stretchFrom(left, 1, restated), ...stretchFrom(right, -1, restated)];
  return { left, right, own, theirs, isClosed };
}

const isWeighty = (word: Token): boolean =>
  word.word?.qualifier !== undefined ||
  word.role !== undefined ||
  word.is("unreal") ||
  word.is("limiting") ||
  word.is("denying");

/** It says little by itself. The neutral list has many verbs that say much, so a verb needs a list of its own. */
const isLight = (word: Token): boolean =>
  !isWeighty(word) && (word.is("tying") || word.is("harmless") || (word.word?.list !== undefined && !word.verb));

/** "Expected" for "estimated", "allowed" for "may", and "the limit" for "up to". */
const standsIn = (word: Token, other: Token): boolean =>
  (other.word?.qualifier !== undefined && word.word?.says.includes(other.word.qualifier) === true) ||
  (word.is("pure-force") && forceOfWord(word) === forceOfWord(other)) ||
  (word.is("limiting") && other.is("limiting")) ||
  (word.role === "sequence" && sharesSense(word, other)) ||
  ((word.is("upper-limit") || word.is("lower-limit")) && other.bound !== undefined);

/** A word that is not the source's own, in the place of one that is, or put in. */
function changedWord({ own, theirs }: Gap, restated: Restated): Change | undefined {
  const { reading, sentence, links } = restated;
  const isKnown = (word: Token): boolean =>
    (!restated.loose.includes(word) && reading.links[word.at]?.affinity === AFFINITY.synonym) ||
    isIn(word, [...sentence.passage.heading, ...sentence.above]) ||
    (isIn(word, reading.context.question?.tokens ?? []) && !reading.hits[word.at]?.length) ||
    sentence.tokens.some((other) =>
      other.key === word.key ? !other.isContent || !reading.links[word.at] : standsIn(word, other),
    ) ||
    // Polarity answers for these.
    (word.negator !== undefined && sentence.tokens.some((other) => other.is("denying")));
  const said = own.find((token) => token.word && token.isContent && !token.is("honorific") && !isKnown(token));
  if (!said) return undefined;
  const unsaid = theirs.filter((token) => token.word && token.isContent && !restated.isSaid(token, AFFINITY.synonym));
  const lender = reading.links[said.at]?.sentence ?? sentence;
  const given = unsaid.find((word) => (said.is("converse") ? isWeighty(word) : lender !== sentence || !isLight(word)));
  const isBorrowed =
    lender !== sentence &&
    links.some((link) => reading.hits[link.said.at]?.some(({ owner }) => owner.sentence === lender));
  const isListed = own.some(isAnd) && !theirs.some(isAnd) && !isBorrowed;
  return given || isListed || !(isLight(said) || isBorrowed)
    ? { findingClass: "blended-statement", said, given }
    : undefined;
}

const isAnd = ({ role }: Token): boolean => role === "and";
const JOINTS: ReadonlySet<unknown> = new Set(["preposition", "sequence", "condition", "cause", "and", "other"]);
const sharesSense = (said: Token, given: Token): boolean =>
  said.key === given.key || !!said.word?.classes.names.some((name) => name.startsWith("joint-") && given.is(name));

/** A preposition or a conjunction for one that has another sense, or a "not" that has moved to the next verb. */
function changedJoint({ own, theirs, isClosed, left, right }: Gap, restated: Restated): Change | undefined {
  if (!right || (left ? left.source.at > right.source.at : !restated.clause.opener)) return undefined;
  const isBetweenVerbs = isClosed && left?.source.verb && right.source.verb;
  const [denial, theirDenial] = [own, theirs].map((words) => words.find(({ role }) => role === "negator"));
  if (isBetweenVerbs && !denial !== !theirDenial && (denial ? left?.source : left?.said)?.negator)
    return { findingClass: "polarity-mismatch", said: denial ?? right.said, given: theirDenial };
  const isJoint = (token: Token): boolean => JOINTS.has(token.role) || (token.is("path") && !token.role);
  const [joints, given] = [own.filter(isJoint), (isClosed ? theirs : stretchFrom(right, -1, restated)).filter(isJoint)];
  const said = joints.find((one) => !given.some((other) => sharesSense(one, other)));
  const other = given.findLast((one) => !joints.some((joint) => sharesSense(joint, one)));
  if (
    !said ||
    (!isClosed && !said.is("path") && said.role !== "cause") ||
    theirs.some((word) => word.verb && word.isContent)
  )
    return undefined;
  const isDeniedList = isAnd(said) && (right.said.negator ?? right.source.negator) !== undefined;
  const isDeadline = left?.source.bound === "within" && other?.role === "sequence";
  const isPutIn = said.role === "other" || (said.is("path") && given.length > 0);
  return (other || isPutIn) && !isDeniedList && !isDeadline
    ? { findingClass: "swapped-roles", said, given: other }
    : undefined;
}

/** It says what is so in general, or on a condition, so all that narrows it is part of it. What happened or must be done has no such limits. */
function isRule({ modal, finite, predicate, link, isImperative }: Clause): boolean {
  if (!finite) return false;
  if (modal === "may" || link === "condition" || predicate?.negator) return true;
  const isPassing =
    finite.is("past-auxiliary") || formOf(finite) === "past" || (predicate?.verb && formOf(predicate) === "ing");
  return !modal && !isImperative && !isPassing;
}

/** "Carers" and "a fence" are any, so a word that describes them narrows them. "The fire" is known without one. */
function isAnyOfKind(noun: Token, tokens: readonly Token[]): boolean {
  const group = tokens.filter(({ group, at }) => group === noun.group && at <= noun.at);
  const isKnown = group.some((word) => word.is("definite") || word.role === "possessive" || word.key === "'s");
  return !noun.isName && !noun.isValue && !noun.verb && (!isKnown || endsInS(noun));
}

/** Whether leaving a word of the source out makes the rest say more. */
function isNeeded(word: Token, restated: Restated): boolean {
  const {
    sentence: { tokens, clauses },
    links,
    source,
  } = restated;
  const kept = links.map((link) => link.source);
  const [next, after] = tokens.slice(word.at + 1);
  const clause = clauses[word.clause] as Clause;
  const governs =
    word.verb || word === clause.predicate || (next?.role === "preposition" && after?.verb && word.lead?.key !== "for");
  const isOver = kept.some(({ at, phrase }) => at > word.at && phrase === word.phrase);
  if (isOver && governs && clause.link !== "relative")
    return (
      !isHarmless(word, restated.clause) &&
      !(word.word?.list && !word.verb && isDenied(restated.clause.tokens)) &&
      !(word.is("tying") && !isWeighty(word))
    );
  if (word.key === "whether") return kept.some(({ clause }) => clause === word.clause);
  const isGeneral = source.modal !== undefined || source.isImperative || isRule(source);
  const head = kept.findLast(({ at, group }) => at > word.at && group === word.group);
  if (word.is("narrowing") || (isAdverb(word) && (word.is("unreal") || !!word.negator))) return true;
  if (head)
    return (
      isGeneral &&
      !word.isName &&
      !word.is("generic") &&
      (isAnyOfKind(head, tokens) ||
        (!!word.quantity?.ordinal && word.at > 0) ||
        restated.clause.tokens.some(({ key }) => key === "any"))
    );
  const host = kept.findLast(({ at }) => at < word.at);
  const isAttached = word.lead !== undefined || word.verb !== undefined || clause.link === "relative" || word.bound;
  if (
    !host ||
    !isAttached ||
    (isOver && (word.lead?.key === "of" || next?.key === "to")) ||
    (word.bound === "within" && source.modal !== "may")
  )
    return false;
  const isSubject = clauses[host.clause]?.subject.includes(host);
  return isSubject
    ? isGeneral && isAnyOfKind(host, tokens)
    : isRule(clauses[host.clause] as Clause) && (source.modal === "may" || (!host.isValue && !host.isName));
}

function droppedWord({ theirs, left, right, own }: Gap, restated: Restated): Change | undefined {
  const hasOwnVerb = restated.loose.includes(restated.clause.predicate as Token);
  if (own.some(({ isContent }) => isContent)) return undefined;
  const isMissing = (word: Token): boolean =>
    (word.isContent || word.key === "whether") &&
    !word.inBrackets &&
    !(hasOwnVerb && word === restated.source.predicate && !isWeighty(word)) &&
    !(forceOfWord(word) && restated.clause.modal) &&
    !(word.is("upper-limit") && own.some(({ absorbed }) => absorbed)) &&
    !restated.isSaidNearby(word) &&
    !isIn(word, restated.sentence.passage.heading);
  const given = theirs.find(
    (word) => isMissing(word) && !word.is("denying") && word.role !== "sequence" && isNeeded(word, restated),
  );
  return given && { findingClass: "dropped-condition", said: ((right ?? left) as Link).said, given };
}

interface Change {
  readonly findingClass: FindingClass;
  readonly said: Token;
  readonly given: Token | undefined;
}

function reasonFor({ findingClass, said, given }: Change): string {
  if (findingClass === "dropped-condition") return `The passage also has "${given?.text}" here.`;
  return given ? `The passage has "${given.text}" in this place.` : `The passage does not have "${said.text}" here.`;
}

/** What is so is not what was so, nor the other way round. */
function changedTense({ clause, source, links }: Restated): Change | undefined {
  const verb = links.find(({ said }) => said === clause.predicate);
  const isPresent = ({ finite, predicate }: Clause): boolean =>
    !!finite?.isContent && finite === predicate && formOf(finite) === "s";
  const isSimplePast = (one: Clause): boolean => isPast(one) && one.finite === one.predicate;
  const areCopulas = clause.finite?.role === "copula" && source.finite?.role === "copula";
  const differs = areCopulas
    ? clause.finite?.is("past-auxiliary") !== source.finite?.is("past-auxiliary")
    : verb?.source.verb && ((isPresent(clause) && isSimplePast(source)) || (isPresent(source) && isPast(clause)));
  return verb && differs && source.link === "main" && !verb.said.is("reporting")
    ? { findingClass: "modal-mismatch", said: verb.said, given: source.finite }
    : undefined;
}

export function checkCopy(all: Restated, ledger: Ledger): void {
  const { clause, sentence, reading } = all;
  // Of two words for one, the less like it is not for it.
  const links = all.links.filter(
    (link) => !all.links.some((one) => one.source === link.source && one.affinity > link.affinity),
  );
  const restated = new Restated(clause, sentence, links, reading, true);
  const { session } = ledger;
  const isLoose = (token: Token): boolean =>
    token.word !== undefined && token.role !== "article" && !sentence.tokens.some(({ term }) => term === token.term);
  if (reading.statement.framing) return;
  const own = clause.tokens.filter(isLoose).length;
  session.looseWords += own;
  if (reading.statement.leads || links.length < 2 || (!clause.finite && reading.statement.clauses.length === 1)) return;
  session.afterwards.push(function checkCopied() {
    if (clause.content.filter(isLoose).length > MOST_LOOSE.clause || session.looseWords - own > MOST_LOOSE.rest) return;
    for (const [at, right] of [...links, undefined].entries()) {
      const gap = gapBetween(links[at - 1], right, restated);
      const change =
        (at === 0 ? changedTense(restated) : undefined) ??
        changedWord(gap, restated) ??
        changedJoint(gap, restated) ??
        droppedWord(gap, restated);
      if (change) return ledger.doubt(change.findingClass, change.said, () => reasonFor(change));
    }
  });
}
