/** Two things keep their order: who acts and who is acted on, where from and where to, which is first and which more. */

import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import type { Sentence } from "../../evidence/passages.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { namesIn } from "../../syntax/names.js";
import { formOf, isAdverb } from "../../syntax/verbs.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isDenied, type Restated } from "./restated.js";
import { isNoun, type Pair, sidesOf } from "./roles.js";

/** Where a word stands on some scale, if it is on it. */
type Ranker = (word: Token) => number | undefined;

/** The way that a thing goes: out of one hand, by another's doing, and into a third. */
const FLOW: Readonly<Record<string, number>> = { from: 0, doer: 1, object: 2, to: 3, into: 3, onto: 3, towards: 3 };

/** The part that each noun has in what one verb says: "doer", "object", or its preposition. */
function partsAround(verb: Token, tokens: readonly Token[], clauses: readonly Clause[]): Map<Token, string> {
  const before = tokens.findLast((token) => token.at < verb.at && !isAdverb(token));
  const isPassive =
    before?.role === "copula"
      ? !verb.key.endsWith("ing")
      : formOf(verb) === "past" && tokens[verb.at + 1]?.key === "by" && !tokens[verb.at + 2]?.isValue;
  const partOf = ({ at, lead, phrase }: Token): string => {
    const isBefore = at < verb.at;
    if (!lead || lead.at < verb.at !== isBefore || phrase !== verb.phrase)
      return isBefore && !isPassive ? "doer" : "object";
    // "The Court of Appeal" is all one.
    const head = lead.key === "of" ? tokens[lead.at - 1] : undefined;
    if (head?.isContent && !head.verb) return partOf(head);
    return isPassive && lead.key === "by" ? "doer" : lead.key;
  };
  const [subject] = sidesOf(clauses[verb.clause] as Clause, clauses);
  const own = tokens.filter((token) => token.phrase === verb.phrase && token !== verb && isNoun(token));
  // What comes beyond a "before" is another event's.
  const isWith = ({ at }: Token): boolean =>
    !tokens.slice(Math.min(at, verb.at), Math.max(at, verb.at)).some(({ role }) => role === "sequence");
  return new Map([...subject, ...own].filter(isWith).map((word) => [word, partOf(word)]));
}

const rankedBy =
  (parts: ReadonlyMap<Token, string>, rankOf: (part: string) => number | undefined): Ranker =>
  (word) =>
    parts.has(word) ? rankOf(parts.get(word) as string) : undefined;

/** Whoever takes a thing from another is both its doer and where it goes, so only the two ends are compared. */
function flowOf(parts: ReadonlyMap<Token, string>, mayReceive: boolean): Ranker {
  const receives = mayReceive || [...parts.values()].includes("from");
  return rankedBy(parts, (part) => (part === "doer" && receives ? FLOW.object : FLOW[part]));
}

/** What follows the last of some words in its phrase is set apart from the rest of its sentence. */
function setApart(tokens: readonly Token[], sideOf: (word: Token) => number): Ranker {
  return (word) => {
    const marker = tokens.findLast((token) => token.at < word.at && token.phrase === word.phrase && sideOf(token));
    return sideOf(word) ? undefined : marker ? sideOf(marker) : 0;
  };
}

const timeIn = (tokens: readonly Token[]): Ranker =>
  setApart(
    tokens,
    (word) =>
      (Number(word.is("later-next")) - Number(word.is("earlier-next"))) * (tokens[word.at + 1]?.key === "by" ? -1 : 1),
  );
const ledBy =
  (preposition: string): Ranker =>
  (word) =>
    word.role || word.isValue || (!word.lead && word.phrase > 0) ? undefined : Number(word.lead?.key === preposition);

interface Order {
  /** The first word of a pair that has changed places. */
  readonly swapped: Token | undefined;
  /** No pair has, and some pair has an order on both sides. */
  readonly isKept: boolean;
}

function orderOf(links: readonly Link[], own: Ranker, theirs: Ranker): Order {
  const ranked = flatMap(links, ({ said, source }) => {
    const [here, there] = [own(said), theirs(source)];
    return here === undefined || there === undefined ? [] : { said, here, there };
  });
  const firstThat = (sign: number): Token | undefined =>
    ranked.find((a) => ranked.some((b) => sign * (a.here - b.here) * (a.there - b.there) > 0))?.said;
  const swapped = firstThat(-1);
  return { swapped, isKept: !swapped && firstThat(1) !== undefined };
}

/** A word that its sentence has twice shows no order. */
const isUnique = ({ source, sentence }: Link): boolean =>
  !sentence.tokens.some((token) => token !== source && token.term === source.term);

function linksInto({ sentence }: Pick<Link, "sentence">, { links }: Reading): Link[] {
  return flatMap(links, (link) =>
    link?.sentence === sentence && link.affinity >= AFFINITY.synonym && isUnique(link) ? link : [],
  );
}

function orderAround(verb: Pair, links: readonly Link[], sentence: Sentence, reading: Reading, isCopy = false): Order {
  const own = partsAround(verb.said, reading.tokens, reading.statement.clauses);
  const theirs = partsAround(verb.source, sentence.tokens, sentence.clauses);
  const mayReceive = (word: Token): boolean => verb.affinity < AFFINITY.kin && word.is("converse");
  const flow = orderOf(links, flowOf(own, mayReceive(verb.said)), flowOf(theirs, mayReceive(verb.source)));
  if (flow.swapped || !isCopy || verb.affinity < AFFINITY.same) return flow;
  // "Licenses from" is the converse of "licenses to".
  const agency = (part: string): number | undefined =>
    part === "from" || part === "with" ? undefined : Number(part !== "doer");
  // "Was fined" is not "fined", though "was closed" is "closed".
  const isTurned = ({ said, source }: Link): boolean =>
    (said.isName || said.is("party") || namesIn(reading.tokens).flat().includes(said)) &&
    verb.said.verb === "finite" &&
    formOf(verb.said) === "past" &&
    own.get(said) === "doer" &&
    theirs.get(source) === "object" &&
    ![...own.values()].includes("from");
  const swapped = orderOf(links, rankedBy(own, agency), rankedBy(theirs, agency)).swapped ?? links.find(isTurned)?.said;
  return { swapped, isKept: false };
}

/** In "Edda is Rolf's guardian" and "Edda is the guardian of Rolf", the owner stands apart from the subject. */
function ownerIn(tokens: readonly Token[], { subject, isPassive }: Clause): Ranker {
  return (word) => {
    const isOwner = tokens.some(({ key, group, at }) => key === "'s" && group === word.group && at > word.at);
    if (!word.capital || isPassive) return undefined;
    return isOwner || word.lead?.key === "of" ? 1 : subject.includes(word) ? 0 : undefined;
  };
}

/** An opposite says the same of two things that have changed places: "borrowed from" for "lent to", "before" for "after". */
export function turnedBack(link: Link, reading: Reading): Link {
  const { said, source, sentence, affinity } = link;
  if (affinity !== AFFINITY.opposite) return link;
  const links = linksInto(link, reading);
  const isTurned =
    said.role === "sequence"
      ? orderOf(links, timeIn(reading.tokens), timeIn(sentence.tokens)).isKept && !said.negator === !source.negator
      : said.is("trading") &&
        source.is("trading") &&
        orderAround(link, links, sentence, reading).isKept &&
        reading.tokens.some(({ key }) => key === "from") !== sentence.tokens.some(({ key }) => key === "from");
  if (!isTurned) return link;
  reading.links[said.at] = { ...link, affinity: AFFINITY.synonym };
  return reading.links[said.at] as Link;
}

/** The verbs that the two share. Where all else is shared, a word that is a verb in one will do, or the two predicates. */
function verbsOf(restated: Restated): Pair[] {
  const { clause, source, links, loose } = restated;
  const isVerb = ({ said, source }: Link): unknown =>
    (said.verb && source.verb) ||
    (loose.length === 0 &&
      formOf(said) !== "s" &&
      (said.verb || source.verb || formOf(said) === "past" || formOf(source) === "past"));
  const shared = links.filter((link) => isVerb(link) && link.affinity !== AFFINITY.opposite && isUnique(link));
  const [said, given] = [clause.predicate, source.predicate];
  const isInPlace =
    said?.verb &&
    said.isContent &&
    given?.verb &&
    given.isContent &&
    (!said.is("tying") || clause.tokens.some((one) => one.is("direction"))) &&
    loose.length === 1 &&
    loose[0] === said;
  return isInPlace && !restated.saidFor(given) ? [...shared, { said, source: given, affinity: AFFINITY.none }] : shared;
}

export function checkOrder(restated: Restated, ledger: Ledger): void {
  const { clause, reading, sentence, source, loose } = restated;
  const links = linksInto(restated, reading);
  for (const verb of links.length > 1 ? verbsOf(restated) : []) {
    const word = verb.said.is("mutual")
      ? undefined
      : orderAround(verb, links, sentence, reading, loose.length === 0).swapped;
    if (!word) continue;
    const isMain =
      verb.affinity === AFFINITY.same && verb.said === clause.predicate && verb.source === source.predicate;
    const isSure =
      isMain &&
      loose.length === 0 &&
      (word.capital || word.is("party")) &&
      !!orderAround(verb, links, sentence, reading).swapped;
    return ledger.report(isSure, "swapped-roles", word, () => `The passage does not give "${word.text}" this part.`);
  }
  // A denial or an opposite may turn an order round, and polarity answers for those.
  const isTurned =
    isDenied(reading.tokens) !== isDenied(sentence.tokens) || restated.links.some(({ affinity }) => affinity < 0);
  if (isTurned || loose.filter(({ role }) => role !== "sequence").length > 1) return;
  const leads = clause.tokens.filter(
    (token) => token.is("pairing") && (loose.length === 0 || !token.is("joint-place")),
  );
  const swapped =
    orderOf(links, timeIn(reading.tokens), timeIn(sentence.tokens)).swapped ??
    leads.map(({ key }) => orderOf(links, ledBy(key), ledBy(key)).swapped).find(Boolean) ??
    orderOf(links, ownerIn(reading.tokens, clause), ownerIn(sentence.tokens, source)).swapped;
  if (swapped?.clause === clause.index)
    ledger.doubt("swapped-roles", swapped, () => `The passage has "${swapped.text}" in another order.`);
}
