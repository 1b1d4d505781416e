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

export type Pair = Pick<Link, "said" | "source" | "affinity">;

/** A verb may be its source's converse, as "get" is of "grant". */
const mayBeConverse = ({ said, source, affinity }: Pair): boolean =>
  affinity === AFFINITY.opposite || (affinity < AFFINITY.kin && (said.is("converse") || source.is("converse")));

export const isNoun = (token: Token): boolean =>
  token.isContent && !token.verb && (token.kind === "id" || !token.isValue) && !token.is("honorific");

/** The nouns before a clause's verb, and those after it.  */
export function sidesOf(clause: Clause, all: readonly Clause[]): [before: Token[], after: Token[]] {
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

function checkDoer(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, links } = restated;
  const verb = links.find(({ said }) => said === clause.predicate);
  const source = verb ? (sentence.clauses[verb.source.clause] as Clause) : restated.source;
  const isSameVerb = verb ? verb.source === source.predicate : source.predicate?.key === clause.predicate?.key;
  if (!clause.predicate || clause.predicate.role === "copula" || !isSameVerb || (verb && mayBeConverse(verb))) return;
  const word = replacedIn(clause, source, restated);
  if (word) ledger.doubt("swapped-roles", word, () => `The passage does not give "${word.text}" this part.`);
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
  for (const check of [checkDoer, checkPrepositions]) check(restated, ledger);
}
