/** Who does what to whom keeps its order, unless it is marked as passive. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { itemAt } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import { namesIn } from "../../syntax/names.js";
import { formOf } from "../../syntax/verbs.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { findPair, flowIn, orderedLinks } from "./order.js";
import { type Parts, partsAround, wordsAs } from "./parts.js";
import { isTelling, type Restated } from "./restated.js";

/** Prepositions of which one never restates the other, before a word and before a figure. */
const CLASHES = new Set(["for against", "against for", "plus less", "less plus", "including beyond"]);
const FIGURE_CLASHES = new Set(["by to", "to by", "after for", "for every", "every for", "after during", "after in"]);

/** Each verb costs a pass over its sentence, and no clause that a person writes has more. */
const MOST_VERBS = 8;

/** A verb of the draft and the source's verb for it, each with the parts of its nouns. */
interface Verbs extends Pick<Link, "said" | "source" | "affinity"> {
  readonly own: Parts;
  readonly theirs: Parts;
}

/** The verbs that the two share. Where all else is shared, a word that is a verb in one will do, or the two predicates. */
function verbsOf(restated: Restated, ordered: readonly Link[]): Verbs[] {
  const { clause, links, loose, reading, sentence } = restated;
  const hasNoVerb = !restated.source.finite && sentence.tokens.at(-1)?.key === ".";
  const mayBeVerb = (word: Token): boolean =>
    word.verb !== undefined ||
    formOf(word) === "past" ||
    word.key.endsWith("ed") ||
    (hasNoVerb && !word.capital && !word.isValue);
  const isVerb = ({ said, source }: Link): unknown =>
    (said.verb && source.verb) ||
    (loose.length === 0 && formOf(said) !== "s" && (mayBeVerb(said) || mayBeVerb(source)));
  const [said, source] = [clause.predicate, restated.source.predicate];
  const isOwnWord = loose.length === 1 && loose[0] === said && source?.isContent && !restated.saidFor(source);
  const isInPlace = isOwnWord
    ? !said?.is("tying") || clause.tokens.some((one) => one.is("direction"))
    : said?.role === "auxiliary" && said.key === source?.key;
  return [
    ...links.filter((link) => isVerb(link) && (ordered.includes(link) || (link.said === said && link.affinity > 0))),
    ...(said?.verb && source?.verb && isInPlace
      ? [{ said, source, affinity: isOwnWord ? AFFINITY.none : AFFINITY.same }]
      : []),
  ]
    .slice(0, MOST_VERBS)
    .map((verb) => ({
      ...verb,
      own: partsAround(verb.said, reading.tokens, reading.statement.clauses),
      theirs: partsAround(verb.source, sentence.tokens, sentence.clauses),
    }));
}

/** In a copy, nothing becomes the doer that was not: "was fined" is not "fined", nor "preys on" "is preyed on by". */
function madeDoer(
  { said: verb, own, theirs }: Verbs,
  links: readonly Link[],
  { reading }: Restated,
): Token | undefined {
  const isParty = (word: Token): boolean => word.is("party") || namesIn(reading.tokens).flat().includes(word);
  // "Licenses from" is the converse of "licenses to", and "was closed" is "closed".
  const isOwnDeed = (word: Token): boolean => isParty(word) && verb.verb === "finite" && formOf(verb) === "past";
  const wasDoer = links.some(
    ({ said, source }) => theirs.get(source) === "doer" && !["doer", "from", "with", undefined].includes(own.get(said)),
  );
  return links.find(({ said, source }) => {
    const part = theirs.get(source);
    const isMade =
      own.get(said) === "doer" &&
      part !== undefined &&
      part !== "doer" &&
      part !== "from" &&
      wordsAs("from", own).length === 0;
    return isMade && (wasDoer || (part === "object" && isOwnDeed(said)));
  })?.said;
}

/** In a copy, one who does a thing to another does not have it done to them: "owes Cole" is not "is owed". */
function madeObject(
  { said: verb, own, theirs }: Verbs,
  links: readonly Link[],
  { clause }: Restated,
): Token | undefined {
  if (!clause.isPassive || verb !== clause.predicate || wordsAs("object", theirs).length === 0) return undefined;
  const isParty = (word: Token): boolean => word.isName || word.is("party");
  const isTurned = ({ said, source }: Link): boolean =>
    isParty(said) && clause.subject.includes(said) && own.get(said) === "object" && theirs.get(source) === "doer";
  return links.find(isTurned)?.said;
}

/** In a copy, a noun from another clause does not take the part of one that is left out. */
function movedIn({ source: verb, own, theirs }: Verbs, links: readonly Link[], restated: Restated): Token | undefined {
  return links.find(({ said, source }) => {
    const given = wordsAs(own.get(said) ?? "", theirs);
    // In "covers fire but not flood", the verb is flood's too.
    const sharesVerb =
      source.clause === verb.clause + 1 && !!source.negator && !restated.sentence.clauses[source.clause]?.finite;
    const isElsewhere = !theirs.has(source) && source.clause !== verb.clause && !sharesVerb;
    const isKept = links.some((link) => own.get(link.said) === own.get(said) && given.includes(link.source));
    const isLost = (word: Token): boolean => isTelling(word) && !word.is("anaphoric") && !restated.isSaid(word);
    return isElsewhere && !isKept && given.some(isLost);
  })?.said;
}

/** A name may stand for "the tenant" and "the company" for a name, but one name or party is never another. */
function areRivals(said: readonly Token[], given: readonly Token[], { reading, sentence }: Restated): boolean {
  const isParty = (words: readonly Token[]): boolean => words.at(-1)?.is("party") === true;
  const isName = (words: readonly Token[], tokens: readonly Token[]): boolean =>
    !isParty(words) && namesIn(tokens).some((name) => name.includes(words.at(-1) as Token));
  if (given.some((word) => word.is("anaphoric")) || said.some((word) => word.is("anaphoric"))) return false;
  if (said.some((word) => isIn(word, sentence.passage.heading) || isIn(word, sentence.above))) return false;
  if (isParty(said)) return isParty(given);
  const link = reading.links[said.at(-1)?.at ?? -1];
  if (!link || !given.some(isTelling)) return false;
  if (isName(said, reading.tokens)) return isName(given, sentence.tokens);
  // It does something else in the evidence.
  return isTelling(link.said) && link.sentence.clauses[link.source.clause]?.subject.includes(link.source) === true;
}

/** The words of one doer that the other lacks, if they are its noun or part of its name, and not a modifier. */
function differing(doer: readonly Token[], other: readonly Token[]): Token[] {
  const own = doer.filter((word) => !isIn(word, other));
  return own.at(-1) === doer.at(-1) || doer.every(({ capital }) => capital) ? own : [];
}

/** The draft's doer, if the source has another. */
function replacedDoer({ source: verb, own, theirs }: Verbs, restated: Restated): Token | undefined {
  const { clause, sentence } = restated;
  if ((clause.link === "main" || clause.link === "contrast") && clause.subjectIn !== clause.index) return undefined;
  const [doer, given] = [wordsAs("doer", own), wordsAs("doer", theirs)];
  const other = differing(doer, given);
  // In "Ann owns 60% and Bo 40%", the verb is Bo's too.
  const joined = sentence.tokens.find(
    (token) => token.role === "and" && token.clause === verb.clause && token.at > verb.at,
  );
  const rest = sentence.tokens.filter((token) => joined && token.at > joined.at && token.clause === verb.clause);
  return !other.some((word) => isIn(word, rest)) && areRivals(other, differing(given, doer), restated)
    ? other[0]
    : undefined;
}

function checkParts(restated: Restated, ledger: Ledger): void {
  const { clause, reading, sentence, loose } = restated;
  const links = orderedLinks(sentence, reading);
  for (const verbs of verbsOf(restated, links)) {
    const { said, source, affinity, own, theirs } = verbs;
    if (said.is("reciprocal")) continue;
    // A verb may be its source's converse, as "get" is of "grant".
    const [takes, took] = [said, source].map((verb) => affinity < AFFINITY.kin && verb.is("converse"));
    const isCopy = loose.length === 0 && affinity === AFFINITY.same;
    const isMain = said === clause.predicate && source === sentence.clauses[source.clause]?.predicate;
    const swapped = findPair(links, flowIn(own, !!takes), flowIn(theirs, !!took));
    const word =
      swapped ??
      (isCopy
        ? (madeDoer(verbs, links, restated) ?? madeObject(verbs, links, restated) ?? movedIn(verbs, links, restated))
        : undefined) ??
      (isMain &&
      affinity > AFFINITY.none &&
      wordsAs("from", own).length === wordsAs("from", theirs).length &&
      !takes &&
      !took
        ? replacedDoer(verbs, restated)
        : undefined);
    const isSure = isCopy && isMain && !!swapped && (swapped.capital || swapped.is("party"));
    if (word)
      return ledger.report(isSure, "swapped-roles", word, () => `The passage does not give "${word.text}" this part.`);
  }
}

/** A word's preposition, or the "every" of "every 6 hours". */
function leadOf(token: Token, tokens: readonly Token[]): string | undefined {
  const before = itemAt(tokens, token.at - (itemAt(tokens, token.at - 1)?.role === "article" ? 2 : 1));
  return !token.isValue || before?.key === "every" ? before?.key : token.lead?.key;
}

function checkPrepositions({ links, reading, sentence, clause, source }: Restated, ledger: Ledger): void {
  const isSameVerb = clause.predicate?.term === source.predicate?.term;
  const link = links.find((one) => {
    const pair = `${leadOf(one.said, reading.tokens)} ${leadOf(one.source, sentence.tokens)}`;
    return (one.said.quantity ? FIGURE_CLASHES : CLASHES).has(pair) && (isSameVerb || !/after|against/.test(pair));
  });
  if (link) ledger.doubt("swapped-roles", link.said, () => `The passage relates "${link.source.text}" in another way.`);
}

export function checkRoles(restated: Restated, ledger: Ledger): void {
  for (const check of [checkParts, checkPrepositions]) check(restated, ledger);
}
