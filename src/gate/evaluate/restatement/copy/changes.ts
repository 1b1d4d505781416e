/** A word that a copy puts in, or puts in the place of its source's. */

import { isIn } from "../../../claims/alignment.js";
import { AFFINITY } from "../../../rulebook/affinity.js";
import type { Token } from "../../../values/token.js";
import { forceOfWord } from "../force.js";
import type { Restated } from "../restated.js";
import { type Edit, type Gap, isWeighty, stretchFrom } from "./gaps.js";

const sensesOf = ({ word }: Token) => word?.classes.names.filter((name) => name.startsWith("joint-")) ?? [];
const isJoint = (token: Token): boolean => !token.absorbed && token.role !== "negator" && sensesOf(token).length > 0;
const sharesSense = (said: Token, given: Token): boolean => sensesOf(said).some((sense) => given.is(sense));
const isAnd = ({ role }: Token): boolean => role === "and";

/** It says little by itself. The neutral list has many verbs that say much, so verbs have lists of their own. */
const isLight = (word: Token): boolean =>
  !isWeighty(word) && (word.is("tying") || word.is("harmless") || (word.word?.list !== undefined && !word.verb));

/** "Expected" for "estimated", "allowed" for "may", "the limit" for "up to", and "does not apply" for "is exempt". */
const standsIn = (word: Token, other: Token): boolean =>
  (other.word?.qualifier !== undefined && word.word?.says.includes(other.word.qualifier) === true) ||
  (word.is("pure-force") && forceOfWord(word) === forceOfWord(other)) ||
  ((word.is("upper-limit") || word.is("lower-limit")) && other.bound !== undefined) ||
  (word.negator !== undefined && other.is("denying")) ||
  (word.is("quoting") && other.is("reporting") && !other.is("denying")) ||
  (word.is("denying") && other.role === "negator") ||
  sharesSense(word, other);

function isBacked(word: Token, { theirs }: Gap, { reading, sentence, links }: Restated): boolean {
  const link = reading.links[word.at];
  const isOwnSynonym = link?.affinity === AFFINITY.synonym && !links.some(({ source }) => source === link.source);
  return (
    (isOwnSynonym && link.sentence === sentence) ||
    isIn(word, [...sentence.passage.heading, ...sentence.above]) ||
    (isIn(word, reading.context.question?.tokens ?? []) && !reading.hits[word.at]?.length) ||
    sentence.tokens.some((other) => standsIn(word, other)) ||
    (word.is("past-state") && !!reading.facts.replacementOf(sentence)) ||
    (word.role === "sequence" && !theirs.some(isJoint)) ||
    theirs.some(({ key }) => key === word.key)
  );
}

export function changedWord(gap: Gap, restated: Restated): Edit | undefined {
  const { own, theirs, left, right } = gap;
  const { reading, sentence, links } = restated;
  const isWord = (token: Token): boolean => token.word !== undefined && token.isContent && !token.is("honorific");
  const said = own.find(
    (token) => (isWord(token) || (token.is("anyone") && !isJoint(token))) && !isBacked(token, gap, restated),
  );
  if (!said) return undefined;
  const lender = reading.links[said.at]?.sentence ?? sentence;
  const describes = (word: Token): boolean =>
    !word.verb && (word === restated.source.predicate || restated.next(word)?.group === word.group);
  // "Received from" may stand for any verb of giving, and the order of the two parties has a check of its own.
  const isLost = (word: Token): boolean =>
    said.is("converse") && left && right && left.source.at > right.source.at
      ? isWeighty(word)
      : lender !== sentence || !isLight(word) || describes(word);
  const given = theirs.find((word) => isWord(word) && !restated.isSaid(word, AFFINITY.synonym) && isLost(word));
  const isOfSameThing =
    lender !== sentence &&
    links.some(({ said }) => reading.hits[said.at]?.some(({ owner }) => owner.sentence === lender));
  const isHarmless = isOfSameThing || (isLight(said) && !(own.some(isAnd) && !theirs.some(isAnd)));
  return given || !isHarmless ? ["blended-statement", said, given] : undefined;
}

/** A preposition, conjunction, modal or quantifier for one that has another sense. */
export function changedJoint({ own, theirs, isClosed, left, right }: Gap, restated: Restated): Edit | undefined {
  // Another verb takes another preposition.
  const isVerb = ({ verb, isContent }: Token): boolean => isContent && verb !== undefined;
  if (!right || (left && left.source.at > right.source.at) || [...own, ...theirs].some(isVerb)) return undefined;
  // "If a member accompanies them" for "when accompanied by a member".
  if (own[0]?.role === "condition" && restated.links.some(({ source }) => source.at < right.source.at))
    return undefined;
  const joints = own.filter(isJoint);
  const given = (isClosed ? theirs : stretchFrom(right, -1, restated)).filter(isJoint);
  // Only after "between" does "and" end a span.
  if (own[0]?.key === "to" && theirs[0]?.key === "and" && left?.source.isValue && right.source.isValue)
    if (left.source.lead?.key !== "between") return ["swapped-roles", own[0], theirs[0]];
  const said = joints.find((one) => !given.some((other) => sharesSense(one, other)));
  const isLike = (one: Token): boolean => !said || !said.verb === !one.verb;
  const lost = given.findLast((one) => isLike(one) && !joints.some((other) => sharesSense(other, one)));
  const isDeniedList = said?.role === "and" && (right.said.negator ?? right.source.negator) !== undefined;
  const isDeadline = left?.source.bound === "within" && lost?.role === "sequence";
  const isChanged = (said && lost) || (isClosed && (said ?? lost)?.is("turning"));
  return isChanged && !isDeniedList && !isDeadline ? ["swapped-roles", said ?? right.said, lost] : undefined;
}

/** "Did not promise to pay" is not "promised not to pay". */
export function movedDenial({ own, theirs, isClosed, left, right }: Gap): Edit | undefined {
  if (!isClosed || !left?.source.verb || !right?.source.verb) return undefined;
  const [said, given] = [own, theirs].map((words) => words.find(({ role }) => role === "negator"));
  const isMoved = !said !== !given && (said ? left.source : left.said).negator;
  return isMoved ? ["polarity-mismatch", said ?? right.said, given] : undefined;
}
