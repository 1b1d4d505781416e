/** No word takes another's place: neither one from another sentence, nor one from elsewhere in the same. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { namesIn } from "../../syntax/names.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

type Step = -1 | 1;
const STEPS: readonly Step[] = [-1, 1];

/** The nearest word to one side in a token's phrase that passes a test. */
function beside(
  token: Token,
  step: Step,
  tokens: readonly Token[],
  test: (token: Token) => unknown,
): Token | undefined {
  for (let at = token.at + step; tokens[at]?.phrase === token.phrase; at += step)
    if (tokens[at]?.isContent && test(tokens[at] as Token)) return tokens[at];
  return undefined;
}

/** The source's word in the place that a draft's word has, going by its neighbour to one side. */
function slotOf(said: Token, step: Step, { tokens, links }: Reading): Token | undefined {
  const neighbour = beside(said, step, tokens, ({ at }) => links[at]);
  const link = neighbour && links[neighbour.at];
  if (!link || link.affinity < AFFINITY.synonym) return undefined;
  const { source, sentence } = link;
  if (sentence.tokens.some((token) => token !== source && token.term === source.term)) return undefined;
  const slot = beside(source, -step as Step, sentence.tokens, () => true);
  const isAlike = slot?.lead?.key === said.lead?.key && slot?.isValue === said.isValue && !slot?.verb && !said.verb;
  return isAlike ? slot : undefined;
}

/** Two words, each where the passage has the other: "Father in even years and Mother in odd". */
export function checkExchanges({ links, reading }: Restated, ledger: Ledger): void {
  for (const step of STEPS)
    for (const { said, source } of links) {
      const slot = slotOf(said, step, reading);
      const other = slot && slot.term !== source.term ? reading.links.find((link) => link?.source === slot) : undefined;
      if (other && other.said.group !== said.group && slotOf(other.said, step, reading) === source)
        return ledger.doubt("swapped-roles", said, () => `The passage has "${slot?.text}" in this place.`);
    }
}

/** Under "respectively", two lists must run the same way through the passage. */
export function checkRespectively({ clause, links }: Restated, ledger: Ledger): void {
  const word = clause.tokens.find(({ key }) => key === "respectively");
  const directions = flatMap(word ? clause.tokens : [], ({ role, at }) => {
    const [left, right] = [links.findLast(({ said }) => said.at < at), links.find(({ said }) => said.at > at)];
    return role === "and" && left && right ? [left.source.at < right.source.at] : [];
  });
  if (word && new Set(directions).size > 1)
    ledger.doubt("misattributed-value", word, () => "The passage pairs these in another order.");
}

/** The names that a clause is about: its statement's own, or those that "it" or a bare "Take 5 mg" stands for. */
function topicOf({ tokens, context: { previous, parent } }: Reading, { subject }: Clause): Token[] {
  const own = namesIn(tokens).flat();
  if (own.length > 0) return own.filter((token) => !token.is("party"));
  const from = subject[0]?.role === "pronoun" && previous && !previous.statement.leads ? previous : parent;
  const isName = (token: Token): boolean => isIn(token, namesIn(from?.links[token.at]?.sentence.tokens ?? []).flat());
  return from?.tokens.filter((token) => token.capital && isName(token)) ?? [];
}

/** Under one drug's name, a sentence about another is not restated by leaving its name out. */
export function checkTopic(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading, links, source } = restated;
  const isOwner = ([first]: Token[]): boolean =>
    first?.clause === source.index && !first.is("party") && (source.subject.includes(first) || source.isImperative);
  const relative = source.subject.find((word) => word.is("relative") && !restated.isSaid(word, AFFINITY.kin));
  if (
    relative &&
    clause.subject.length > 0 &&
    !reading.context.previous?.tokens.some(({ term }) => term === relative.term) &&
    !clause.subject.some(({ isName }) => isName)
  )
    ledger.doubt("swapped-roles", links[0]?.said as Token, () => `The passage says this of a ${relative.text}.`);
  const [owner] = namesIn(sentence.tokens).find(isOwner) ?? [];
  const topic = owner && !restated.isSaid(owner) ? topicOf(reading, clause) : [];
  if (topic.length === 0) return;
  const { sentences, heading } = sentence.passage;
  const earlier = reading.tokens.includes(topic[0] as Token) ? [sentences[0], sentences[sentence.index - 1]] : [];
  const around = [sentence.tokens, sentence.above, heading, ...earlier.map((one) => one?.tokens ?? [])].flat();
  if (!topic.some((word) => isIn(word, around)))
    ledger.doubt("blended-statement", links[0]?.said as Token, () => `The passage says this of ${owner?.text}.`);
}

/** The subject or the verb of the home sentence, if a borrowed word stands for it. */
function displacedHead(said: Token, restated: Restated): Token | undefined {
  const { clause, sentence, source } = restated;
  if (said === clause.predicate && said.verb) {
    const { predicate } = source;
    return predicate && isTelling(predicate) && !predicate.is("harmless") ? predicate : undefined;
  }
  const { subject } = sentence.clauses[source.subjectIn] as Clause;
  const isAnaphoric = (word: Token): boolean =>
    !word.isContent || word.is("anaphoric") || isIn(word, sentence.passage.heading) || restated.isSaid(word);
  const head = subject.findLast(({ word }) => word);
  // In a free paraphrase, any noun may be the subject.
  if (restated.loose.length > 2 && !restated.saidFor(source.predicate) && !head?.isName) return undefined;
  const isSameVoice =
    clause.isPassive === source.isPassive && !(said.capital && head?.is("party") && !said.is("party"));
  return clause.subject.includes(said) && isSameVoice && !subject.some(isAnaphoric) ? head : undefined;
}

/** The home sentence's unsaid word of the same kind, next to a word that the borrowed one is next to. */
function displacedNeighbour({ said, sentence: lender }: Link, restated: Restated): Token | undefined {
  const { sentence, reading } = restated;
  const isLike = (word: Token): boolean =>
    isTelling(word) &&
    !word.isValue &&
    !restated.isSaid(word) &&
    !word.verb === !said.verb &&
    (word.isName === said.isName || word.at === 0 || said.at === 0);
  const isFound = (token: Token): unknown =>
    isTelling(token) ? reading.links[token.at]?.sentence !== lender : restated.sourceOf(token);
  const [before, after] = STEPS.map((step) => beside(said, step, reading.tokens, isFound));
  const [left, right] = [restated.sourceOf(before), after?.group === said.group ? restated.sourceOf(after) : undefined];
  const following = left && restated.next(left);
  const takesLead = ({ lead }: Token): boolean =>
    lead?.key === said.lead?.key || (!!lead && !!said.lead && lead.key !== "of" && said.lead.key !== "of");
  const slot = sentence.tokens.filter(({ group, at }) => group === following?.group && at >= following.at);
  const modifier = right && beside(right, -1, sentence.tokens, ({ group }) => group === right.group);
  return [...slot.filter(takesLead), ...(modifier ? [modifier] : [])].find(isLike);
}

/** A list that goes on with something from a sentence about something else. */
function lengthensList({ said, sentence: lender }: Link, restated: Restated): boolean {
  const { clause, reading } = restated;
  const item = clause.tokens.filter(({ phrase }) => phrase === said.phrase);
  if (item[0]?.role !== "and" || said.negator || item.some(({ verb }) => verb)) return false;
  if (item.some((token) => token.isValue || token.lead || token.role === "pronoun" || restated.sourceOf(token)))
    return false;
  const shares = (word: Token | undefined): boolean =>
    word !== undefined && isIn(word, [...lender.tokens, ...lender.above]);
  return ![clause.predicate, ...clause.subject].some(shares) && reading.tokens[item[0].at + 1]?.word?.form !== "s";
}

/** A value from a sentence that has nothing else of its clause, and is about something else. */
function checkBorrowedValue(
  { said, source, sentence }: Link,
  { clause, links, reading }: Restated,
  ledger: Ledger,
): void {
  const { passage, above, tokens, clauses } = sentence;
  const own = clause.content.filter((word) => word !== said && isTelling(word));
  const { subject } = clauses[source.clause] as Clause;
  const isOwnTopic =
    subject.length === 0 ? tokens.some(({ key }) => key === ":") : subject.every(({ isContent }) => isContent);
  const isShared = own.some((word) => isIn(word, [...tokens, ...above, ...passage.heading]));
  if (
    isOwnTopic &&
    !isShared &&
    !passage.cell &&
    links.length > 1 &&
    clause.subject.some((word) => reading.links[word.at])
  )
    ledger.doubt("blended-statement", said, () => `The passage says ${source.text} of something else.`);
}

/** The link is into another sentence than the clause's home. */
export function checkBlend(link: Link, home: Restated, ledger: Ledger): void {
  const { said } = link;
  if (isIn(said, home.sentence.passage.heading) || isIn(said, home.sentence.above)) return;
  if (said.isValue) return checkBorrowedValue(link, home, ledger);
  const head = displacedHead(said, home);
  const displaced = head && !home.isSaid(head) ? head : displacedNeighbour(link, home);
  const place = displaced ? `The passage has "${displaced.text}" here; ` : "";
  if (displaced || lengthensList(link, home))
    ledger.doubt("blended-statement", said, () => `${place}"${said.text}" is from another sentence.`);
}
