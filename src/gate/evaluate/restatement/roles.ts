/** Who does what to whom keeps its order, unless it is marked as passive. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { itemAt } from "../../lists.js";

import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { namesIn } from "../../syntax/names.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

/** Prepositions of which one never restates the other, before a word and before a figure. */
const CLASHES = new Set(["for against", "against for", "plus less", "less plus", "including beyond"]);
const FIGURE_CLASHES = new Set(["by to", "to by", "after for", "for every", "every for", "after during", "after in"]);

const isNoun = (token: Token): boolean =>
  token.isContent && !token.verb && (token.kind === "id" || !token.isValue) && !token.is("honorific");
const marksDoer = (token: Token): boolean => token.lead?.key === "by" || token.lead?.key === "from";

/** The nouns before a clause's verb, and those after it.  */
function sidesOf(clause: Clause, all: readonly Clause[]): [before: Token[], after: Token[]] {
  const { predicate, content, link, index } = clause;
  const antecedent = link === "relative" && clause.subject.length === 0 ? all[index - 1]?.content : undefined;
  const head = antecedent?.filter(({ group }) => group === antecedent.at(-1)?.group);
  const subject = head ?? (all[clause.subjectIn] as Clause).subject;
  const after = content.filter(({ at, phrase }) => predicate && at > predicate.at && phrase === predicate.phrase);
  return [subject.filter(isNoun), after.filter(isNoun)];
}

function doerOf(clause: Clause, all: readonly Clause[]): Token[] {
  const [before, after] = sidesOf(clause, all);
  return clause.isPassive ? after.filter(({ lead }) => lead?.key === "by") : before;
}

/** A word that is on one side of the source's verb, and not on the other. */
const findOnly = (word: Token, side: readonly Token[], other: readonly Token[]): Token | undefined =>
  other.some(({ term }) => term === word.term) ? undefined : side.find((source) => isIn(word, [source]));

/** The subject, if it has changed places with an object. "By" and "from" on one side only mark that as meant. */
function swappedIn(clause: Clause, source: Clause, restated: Restated): Token | undefined {
  const [before, after] = sidesOf(clause, restated.reading.statement.clauses);
  const [theirBefore, theirAfter] = sidesOf(source, restated.sentence.clauses);
  if (clause.isPassive !== source.isPassive) {
    const [passive, active] = clause.isPassive ? [after, theirAfter] : [theirAfter, after];
    const objects = active.filter((word) => !marksDoer(word));
    const isObject = (word: Token): unknown => word.lead?.key === "by" && findOnly(word, objects, before);
    return passive.some(isObject) ? before.find((word) => findOnly(word, theirBefore, theirAfter)) : undefined;
  }
  const object = after.find((word) => findOnly(word, theirBefore, theirAfter) && !isIn(word, before));
  return before.find((word) => {
    const was = findOnly(word, theirAfter, theirBefore);
    return was && object && was.lead?.role !== "sequence" && marksDoer(was) === marksDoer(object);
  });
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
function replacedIn(clause: Clause, source: Clause, restated: Restated): Token | undefined {
  const { reading, sentence } = restated;
  if ((clause.link === "main" || clause.link === "contrast") && clause.subjectIn !== clause.index) return undefined;
  const [doer, theirs] = [doerOf(clause, reading.statement.clauses), doerOf(source, sentence.clauses)];
  const own = differing(doer, theirs);
  // In "Ann owns 60% and Bo 40%", the verb is Bo's too.
  const joined = source.tokens.find(({ role, at }) => role === "and" && at > (source.finite?.at ?? 0));
  const isGapped = own.some(
    (word) =>
      joined &&
      isIn(
        word,
        source.tokens.filter(({ at }) => at > joined.at),
      ),
  );
  return !isGapped && areRivals(own, differing(theirs, doer), restated) ? own[0] : undefined;
}

function checkOrder(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, links } = restated;
  const verb = links.find(({ said }) => said === clause.predicate);
  const source = verb ? (sentence.clauses[verb.source.clause] as Clause) : restated.source;
  const isSameVerb = verb ? verb.source === source.predicate : source.predicate?.key === clause.predicate?.key;
  // A verb may be its source's converse, as "get" is of "grant".
  const isConverse = verb?.affinity === AFFINITY.synonym && (verb.said.is("converse") || verb.source.is("converse"));
  if (!clause.predicate || clause.predicate.role === "copula" || !isSameVerb) return;
  if (isConverse || verb?.affinity === AFFINITY.opposite) return;
  const swapped = clause.predicate.verb && swappedIn(clause, source, restated);
  const word = swapped ?? replacedIn(clause, source, restated);
  const isSure = !!swapped && verb?.affinity === AFFINITY.same && (swapped.capital || swapped.is("party"));
  if (word) ledger.report(isSure, "swapped-roles", word, () => `The passage does not give "${word.text}" this part.`);
}

function objectOf({ predicate, content }: Clause): Token | undefined {
  const first = content.find(({ at }) => predicate?.verb && at > predicate.at);
  return content.findLast(({ group, word }) => word && group === first?.group);
}

/** "Exports wheat" does not restate "exports copper and imports wheat". */
function checkObject(restated: Restated, ledger: Ledger): void {
  const { clause, sentence } = restated;
  const [object, verb] = [objectOf(clause), restated.sourceOf(clause.predicate)];
  const source = sentence.clauses.find(({ predicate }) => verb && predicate === verb);
  const other = sentence.clauses.find((one) => one.link === "and" && objectOf(one) === restated.sourceOf(object));
  const isLeftOut = (word: Token | undefined): boolean => word !== undefined && !isIn(word, clause.content);
  if (!object || !source || other?.subjectIn !== source.subjectIn) return;
  if (isLeftOut(other.predicate) && isLeftOut(objectOf(source)))
    ledger.doubt("blended-statement", object, () => `The passage has this with "${other.predicate?.text}".`);
}

/** A word's preposition, or the "every" of "every 6 hours". */
function leadOf(token: Token, tokens: readonly Token[]): string | undefined {
  const before = itemAt(tokens, token.at - (itemAt(tokens, token.at - 1)?.role === "article" ? 2 : 1));
  return !token.isValue || before?.key === "every" ? before?.key : token.lead?.key;
}

/** "Before draining it, apply the patch" has the halves of "Drain it before you apply the patch" exchanged. */
function isReversed({ said, source, affinity }: Link, links: readonly Link[]): boolean {
  if (said.role !== "sequence" || affinity !== AFFINITY.same) return false;
  const own = links.find((link) => link.said.at > said.at)?.source;
  const theirs = links.find((link) => link.source.at > source.at && link.source.verb)?.said;
  return !!own?.verb && own.at < source.at && !!theirs?.verb && theirs.phrase !== said.phrase;
}

function checkPrepositions({ links, reading, sentence, clause, source }: Restated, ledger: Ledger): void {
  const pairs = links.map((link) => {
    const [own, theirs] = [leadOf(link.said, reading.tokens), leadOf(link.source, sentence.tokens)];
    return own === theirs ? "" : `${own} ${theirs}`;
  });
  const isSameVerb = clause.predicate?.term === source.predicate?.term;
  const link = links.find((one, at) => {
    const pair = pairs[at] as string;
    if (/^from (?:in)?to$/.test(pair)) return pairs.some((other) => /^(?:in)?to from$/.test(other));
    const clashes = one.said.quantity ? FIGURE_CLASHES : CLASHES;
    return (clashes.has(pair) && (isSameVerb || !/after|against/.test(pair))) || isReversed(one, links);
  });
  if (link) ledger.doubt("swapped-roles", link.said, () => `The passage relates "${link.source.text}" in another way.`);
}

export function checkRoles(restated: Restated, ledger: Ledger): void {
  for (const check of [checkOrder, checkObject, checkPrepositions]) check(restated, ledger);
}
