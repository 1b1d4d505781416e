/** Two things keep their order: who acts and who is acted on, where from and where to, which is first and which more. */

import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import type { Sentence } from "../../evidence/passages.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { type Parts, partsAround, wordsAs } from "./parts.js";
import { isDenied, type Restated } from "./restated.js";

/** Where a word stands on some scale, if it is on it. */
type Scale = (word: Token) => number | undefined;

/** The way that a thing goes: out of one hand, by another's doing, and into a third. */
const FLOW: Readonly<Record<string, number>> = { from: 0, doer: 1, object: 2, to: 3, into: 3, onto: 3, towards: 3 };

/** Whoever takes a thing from another is also where it goes. */
export function flowIn(parts: Parts, mayTake: boolean): Scale {
  const takes = mayTake || wordsAs("from", parts).length > 0;
  return (word) => FLOW[takes && parts.get(word) === "doer" ? "object" : (parts.get(word) ?? "")];
}

/** What follows "after" is earlier than the rest of its sentence, and what follows "before" or "then" is later. */
function timeIn(tokens: readonly Token[]): Scale {
  const sideOf = (word: Token): number =>
    (Number(word.is("later-next")) - Number(word.is("earlier-next"))) * (tokens[word.at + 1]?.key === "by" ? -1 : 1);
  return (word) => {
    const marker = tokens.findLast((token) => token.at < word.at && token.phrase === word.phrase && sideOf(token));
    return sideOf(word) ? undefined : marker ? sideOf(marker) : 0;
  };
}

function ledBy(preposition: string): Scale {
  return ({ role, isValue, lead, phrase }) =>
    role || isValue || (!lead && phrase > 0) ? undefined : Number(lead?.key === preposition);
}

/** In "Edda is Rolf's guardian" and "Edda is the guardian of Rolf", the owner stands apart from the subject. */
function ownerIn({ subject, isPassive, tokens }: Clause): Scale {
  return (word) => {
    if (!word.capital || isPassive) return undefined;
    const isOwner = tokens.some(({ key, group, at }) => key === "'s" && group === word.group && at > word.at);
    return isOwner || word.lead?.key === "of" ? 1 : subject.includes(word) ? 0 : undefined;
  };
}

/** The first word of a pair that has changed places, or with a `sign` of 1, of a pair that has kept them. */
export function findPair(links: readonly Link[], own: Scale, theirs: Scale, sign: 1 | -1 = -1): Token | undefined {
  const ranked = flatMap(links, ({ said, source }) => {
    const [here, there] = [own(said), theirs(source)];
    return here === undefined || there === undefined ? [] : { said, here, there };
  });
  return ranked.find((a) => ranked.some((b) => sign * (a.here - b.here) * (a.there - b.there) > 0))?.said;
}

/** A statement's links into a sentence. A word that the sentence has twice shows no order. */
export function orderedLinks(sentence: Sentence, { links }: Reading): Link[] {
  const isUnique = (source: Token): boolean =>
    !sentence.tokens.some((token) => token !== source && token.term === source.term);
  return flatMap(links, (link) =>
    link?.sentence === sentence && link.affinity >= AFFINITY.synonym && isUnique(link.source) ? link : [],
  );
}

/** "Borrowed from" says what "lent to" does, as "before" and "less" say what "after" and "more" do, once two things change places. */
function isConverse({ said, source, sentence }: Link, reading: Reading): boolean {
  const links = orderedLinks(sentence, reading);
  const keepsOrder = (own: Scale, theirs: Scale): boolean =>
    !findPair(links, own, theirs) && !!findPair(links, own, theirs, 1);
  if (!said.negator !== !source.negator) return false;
  if (said.role === "sequence") return keepsOrder(timeIn(reading.tokens), timeIn(sentence.tokens));
  if (!said.is("trading") || !source.is("trading"))
    return isCompared(said) && !!findPair(links, ledBy("than"), ledBy("than"));
  const own = partsAround(said, reading.tokens, reading.statement.clauses);
  const theirs = partsAround(source, sentence.tokens, sentence.clauses);
  const hasOneGiver = (wordsAs("from", own).length === 0) !== (wordsAs("from", theirs).length === 0);
  return hasOneGiver && keepsOrder(flowIn(own, false), flowIn(theirs, false));
}

const isCompared = ({ role }: Token): boolean => role === "higher" || role === "lower";

/** The link, as a synonym's if it is to a converse. */
export function turnedBack(link: Link, reading: Reading): Link {
  if (link.affinity !== AFFINITY.opposite || !isConverse(link, reading)) return link;
  const turned = { ...link, affinity: AFFINITY.synonym };
  reading.links[link.said.at] = turned;
  return turned;
}

export function checkOrder({ clause, reading, sentence, source, loose, links: own }: Restated, ledger: Ledger): void {
  // A denial or an opposite may turn an order round, and polarity answers for those.
  const turns = (link: Link): boolean =>
    link.affinity === AFFINITY.opposite || (isCompared(link.said) && link.said.role !== link.source.role);
  if (isDenied(reading.tokens) !== isDenied(sentence.tokens) || own.some(turns)) return;
  if (loose.filter(({ role }) => role !== "sequence").length > 1) return;
  const links = orderedLinks(sentence, reading);
  const leads = clause.tokens.filter(
    (token) => token.is("pairing") && (loose.length === 0 || !token.is("joint-place")),
  );
  const swapped =
    findPair(links, timeIn(reading.tokens), timeIn(sentence.tokens)) ??
    leads.map(({ key }) => findPair(links, ledBy(key), ledBy(key))).find(Boolean) ??
    findPair(links, ownerIn(clause), ownerIn(source));
  if (swapped?.clause === clause.index)
    ledger.doubt("swapped-roles", swapped, () => `The passage has "${swapped.text}" in another order.`);
}
