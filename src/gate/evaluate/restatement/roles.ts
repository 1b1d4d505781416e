/** Who does what to whom keeps its order, unless it is marked as passive. */
import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { namesIn } from "../../syntax/names.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

const isNoun = (token: Token): boolean =>
  token.isContent && !token.verb && (token.kind === "id" || !token.isValue) && !token.is("honorific");
const marksDoer = (token: Token): boolean => token.lead?.key === "by" || token.lead?.key === "from";

/** The nouns before a clause's verb, and those after it. Of "the tenant's dog", both count. */
function sidesOf(clause: Clause, all: readonly Clause[]): [before: Token[], after: Token[]] {
  const { predicate, content, link, index } = clause;
  const antecedent = link === "relative" && clause.subject.length === 0 ? all[index - 1]?.content : undefined;
  const head = antecedent?.filter(({ group }) => group === antecedent.at(-1)?.group);
  const subject = head ?? (all[clause.subjectIn] as Clause).subject;
  const after = content.filter(({ at, phrase }) => predicate && at > predicate.at && phrase === predicate.phrase);
  return [subject.filter(isNoun), after.filter(isNoun)];
}

const doersOf = (clause: Clause, [before, after]: [Token[], Token[]]): Token[] =>
  clause.isPassive ? after.filter(({ lead }) => lead?.key === "by") : before;

/** A word that is on one side of the source's verb, and not on the other. */
const findOnly = (word: Token, side: readonly Token[], other: readonly Token[]): Token | undefined =>
  other.some(({ term }) => term === word.term) ? undefined : side.find((source) => isIn(word, [source]));

/** The subject, if it has changed places with an object. "By" and "from" on one side only mark that as meant. */
function swappedIn(clause: Clause, source: Clause, restated: Restated): Token | undefined {
  const [before, after] = sidesOf(clause, restated.reading.statement.clauses);
  const [theirBefore, theirAfter] = sidesOf(source, restated.sentence.clauses);
  if (clause.isPassive !== source.isPassive) {
    const [passive, active] = clause.isPassive ? [after, theirAfter] : [theirAfter, after];
    const isObject = (word: Token): boolean =>
      word.lead?.key === "by" &&
      findOnly(
        word,
        active.filter((one) => !marksDoer(one)),
        before,
      ) !== undefined;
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

/** The words that differ are the noun and not its modifier, or they are part of a name. */
const isHead = (differing: readonly Token[], all: readonly Token[]): boolean =>
  differing.length > 0 && (differing.at(-1) === all.at(-1) || all.every(({ capital }) => capital));

function checkOrder(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading, links } = restated;
  const verb = links.find(({ said }) => said === clause.predicate);
  const source = verb ? (sentence.clauses[verb.source.clause] as Clause) : restated.source;
  const isSameVerb = verb ? verb.source === source.predicate : source.predicate?.key === clause.predicate?.key;
  if (!clause.predicate || !isSameVerb || clause.predicate.role === "copula") return;
  if (verb?.affinity === AFFINITY.opposite) return;
  const doers = doersOf(clause, sidesOf(clause, reading.statement.clauses));
  const theirs = doersOf(source, sidesOf(source, sentence.clauses));
  // A verb may be its source's converse, as "get" is of "grant".
  const isConverse = verb?.affinity === AFFINITY.synonym && (verb.said.is("converse") || verb.source.is("converse"));
  const swapped = clause.predicate.verb && !isConverse ? swappedIn(clause, source, restated) : undefined;
  const [own, given] = [doers.filter((word) => !isIn(word, theirs)), theirs.filter((word) => !isIn(word, doers))];
  // In "Ann owns 60% and Bo 40%", the verb is Bo's too.
  const isGapped = own.some((word) => {
    const at = restated.sourceOf(word);
    return (
      at?.clause === source.index &&
      at.phrase > (source.finite?.phrase ?? 0) &&
      sentence.tokens.find(({ phrase }) => phrase === at.phrase)?.role === "and"
    );
  });
  const hasDoer = (clause.link !== "main" && clause.link !== "contrast") || clause.subjectIn === clause.index;
  const isReplaced =
    hasDoer &&
    !isGapped &&
    !isConverse &&
    isHead(own, doers) &&
    isHead(given, theirs) &&
    areRivals(own, given, restated);
  const word = swapped ?? (isReplaced ? own[0] : undefined);
  const isSure = swapped !== undefined && verb?.affinity === AFFINITY.same && (swapped.capital || swapped.is("party"));
  if (word) ledger.report(isSure, "swapped-roles", word, () => `The passage does not give "${word.text}" this part.`);
}

/** A link's preposition, or the "every" of "every 6 hours". */
const leadOf = (token: Token, tokens: readonly Token[]): string | undefined => {
  const before = tokens[token.at - (tokens[token.at - 1]?.role === "article" ? 2 : 1)];
  return !token.isValue || before?.key === "every" ? before?.key : token.lead?.key;
};
/** Prepositions of which one never restates the other, before a word and before a figure. */
const CLASHES = new Set(["for against", "against for", "plus less", "less plus", "including beyond"]);
const FIGURE_CLASHES = new Set(["by to", "to by", "after for", "for every", "every for", "after during", "after in"]);

function checkPrepositions({ links, reading, sentence, clause, source }: Restated, ledger: Ledger): void {
  const isSameVerb = clause.predicate?.term === source.predicate?.term;
  const pairOf = ({ said, source }: Link): string =>
    `${leadOf(said, reading.tokens)} ${leadOf(source, sentence.tokens)}`;
  const clashes = (link: Link): boolean =>
    link.said.quantity
      ? (isSameVerb || link.said.lead?.key !== "after") && FIGURE_CLASHES.has(pairOf(link))
      : CLASHES.has(pairOf(link)) && (isSameVerb || !pairOf(link).includes("for"));
  const turned = links.find((link) => pairOf(link) === "from to" && links.some((other) => pairOf(other) === "to from"));
  // "Before draining it, apply the patch" has the halves of "Drain it before you apply the patch" exchanged.
  const reversed = links.find(({ said, source, affinity }) => {
    const next = links.find((link) => link.said.at > said.at);
    const theirs = links.find((link) => link.source.at > source.at && link.source.verb);
    const isOrdering = said.role === "sequence" && affinity === AFFINITY.same;
    return (
      isOrdering &&
      next?.source.verb &&
      next.source.at < source.at &&
      theirs?.said.verb &&
      theirs.said.phrase !== said.phrase
    );
  });
  const link = turned ?? reversed ?? links.find(clashes);
  if (link) ledger.doubt("swapped-roles", link.said, () => `The passage relates "${link.source.text}" in another way.`);
}

/** The names that "it", or a bare "Take 5 mg", stands for. */
function topicOf({ statement, context }: Reading, { subject }: Clause): Token[] {
  const isPronoun = subject.length === 1 && subject[0]?.role === "pronoun";
  const own = namesIn(statement.tokens).flat();
  if (own.length > 0 || (subject.some(isNoun) && !context.parent)) return own.filter((token) => !token.is("party"));
  const from = isPronoun && context.previous && !context.previous.statement.leads ? context.previous : context.parent;
  const isName = (token: Token): boolean =>
    token.capital && namesIn(from?.links[token.at]?.sentence.tokens ?? []).some((name) => isIn(token, name));
  return from?.tokens.filter(isName) ?? [];
}

/** Under "Velcarin", a sentence about Ostrafen is not restated by leaving its name out. */
export function checkTopic(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading, links, source } = restated;
  const topic = topicOf(reading, clause);
  const isOwn = reading.tokens.includes(topic[0] as Token);
  const sentences = isOwn
    ? sentence.passage.sentences
        .slice(0, sentence.index + 1)
        .filter(({ index }) => index === 0 || index >= sentence.index - 1)
    : [sentence];
  const around = [...sentences.flatMap(({ tokens }) => tokens), ...sentence.above, ...sentence.passage.heading];
  if (topic.length === 0 || topic.some((word) => isIn(word, around))) return;
  const isOwner = ([first]: Token[]): boolean =>
    first?.clause === source.index && !first.is("party") && (source.subject.includes(first) || source.isImperative);
  const [other] = namesIn(sentence.tokens).find(isOwner) ?? [];
  if (other && !restated.isSaid(other))
    ledger.doubt("blended-statement", links[0]?.said as Token, () => `The passage says this of ${other.text}.`);
}

/** "Exports wheat" does not restate "exports copper and imports wheat". */
function checkObject(restated: Restated, ledger: Ledger): void {
  const { clause, sentence } = restated;
  const objectsOf = ({ predicate, content }: Clause): Token[] =>
    content.filter(
      ({ group, word }) =>
        word &&
        predicate?.verb &&
        group > predicate.group &&
        group === content.find(({ at }) => at > predicate.at)?.group,
    );
  const isKept = (word: Token | undefined): boolean => word === undefined || isIn(word, clause.content);
  const verb = restated.sourceOf(clause.predicate);
  const source = verb && sentence.clauses[verb.clause];
  const object = objectsOf(clause).at(-1);
  const other = sentence.clauses[restated.sourceOf(object)?.clause ?? -1];
  if (!object || !source || !other || source.predicate !== verb || other.link === "relative") return;
  const isTheirs =
    objectsOf(other).includes(restated.sourceOf(object) as Token) && other.subjectIn === source.subjectIn;
  if (isTheirs && !isKept(other.predicate) && !isKept(objectsOf(source).at(-1)))
    ledger.doubt("blended-statement", object, () => `The passage has this with "${other.predicate?.text}".`);
}

export function checkRoles(restated: Restated, ledger: Ledger): void {
  for (const check of [checkOrder, checkObject, checkPrepositions]) check(restated, ledger);
}
