/** A clause denies what its source denies, and nothing else. */

import type { Link } from "../../claims/claim.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { type Denial, isExcepting, oppositeAt, ownDenials, sourceDenials } from "./denials.js";
import { isTelling, type Restated } from "./restated.js";

/** A denial, and a link at which another must turn it back. */
interface Turn {
  readonly denial: Denial;
  readonly link?: Link | undefined;
  /** The link is a later item of a list, which must be denied as well as the first. */
  readonly isListed?: boolean;
  /** Other links by which a denial in other words may be known. */
  readonly others?: readonly Link[];
}

const touches = (tokens: readonly Token[], link: Link | undefined): boolean =>
  link !== undefined && (tokens.includes(link.said) || tokens.includes(link.source));

/** The first link into each phrase that a denial covers, or else one into its subject. */
function turnsOf(denial: Denial, links: readonly Link[], mayUseSubject: boolean): Turn[] {
  const linksOf = (tokens: readonly Token[]): [Token, Link][] =>
    flatMap(tokens, (token) =>
      links.filter((link) => touches([token], link)).map((link): [Token, Link] => [token, link]),
    );
  const found = linksOf(denial.focus);
  const heads = found.filter(([token], at) => token.phrase !== found[at - 1]?.[0].phrase);
  const anchors = heads.length === 0 && mayUseSubject ? linksOf(denial.subject).slice(-1) : heads;
  // The last item of "does not cover fire or flood" cannot answer for the first.
  const first =
    denial.isSaid && heads.length > 1 ? found.filter(([{ phrase }]) => phrase === heads[0]?.[0].phrase) : [];
  return [...anchors, ...first.slice(-1)].map(([, link], at) => ({ denial, link, isListed: at > 0 }));
}

/** In "has a cough but does not have a fever", the one verb is denied of another thing, so it holds of this. */
function isAffirmed({ source, sentence: { clauses } }: Link): boolean {
  const { predicate, subjectIn } = clauses[source.clause] as Clause;
  if (!predicate || predicate.negator || source.negator || source.at <= predicate.at) return false;
  const isSame = (verb: Token): boolean =>
    verb.term === predicate.term || (verb.role === "auxiliary" && predicate.role === "auxiliary");
  return clauses.some((one) => one.subjectIn === subjectIn && one.predicate?.negator && isSame(one.predicate));
}

function ownTurns(denial: Denial, links: readonly Link[], { clause, sentence }: Restated): Turn[] {
  const turns = denial.isPlain ? turnsOf(denial, links, true) : [];
  if (turns.length === 0) return denial.word.role === "negator" ? [{ denial }] : [];
  const objects = links.filter(({ said }) => said.negator === denial.word && !said.verb);
  if (objects.length > 0 && objects.every(isAffirmed)) return [{ denial, link: objects[0], isListed: true }];
  // "Is not covered" cannot lean on another denial of the sentence, if that says of the same thing that it is covered.
  const telling = links.filter((link) => link.sentence === sentence && isTelling(link.said));
  const isOfOneThing = new Set(telling.map(({ source }) => sentence.clauses[source.clause]?.subjectIn)).size === 1;
  const isFixed = ({ link, isListed }: Turn): boolean =>
    isListed === true || (isOfOneThing && link?.said === clause.predicate && telling.includes(link as Link));
  return turns.map((turn) => (isFixed(turn) ? turn : { ...turn, others: links }));
}

function sourceTurns(denial: Denial, { clause, links, source, sentence, reading }: Restated): Turn[] {
  const { predicate, link } = clause;
  if (!denial.isPlain || (reading.statement.leads && !clause.finite?.role)) return [];
  const isOver =
    sentence.above.includes(denial.word) || (source.link === "complement" && denial.word.clause === source.index - 1);
  const index = isOver ? source.index : denial.word.clause;
  // A word that the draft merely shares with another clause of the sentence does not restate that clause.
  const shared = links.filter((one) => one.source.clause === index);
  const isAsserted = ({ said }: Link): boolean => isTelling(said) && (said === predicate || !!said.negator);
  // "But not housing" and "except Tuesday" have only the one word to share.
  const least = Math.min(2, sentence.clauses[index]?.content.length ?? 0);
  if (index !== source.index && shared.length < least && !shared.some(isAsserted)) return [];
  // "Passwords were in it" has no word that "Passwords were not stored" denies, but it is about the same thing.
  const hasOwnVerb = !!predicate && link !== "relative" && !predicate.is("reporting") && !reading.links[predicate.at];
  return turnsOf(denial, links, index === source.index && hasOwnVerb);
}

/** Pairs each turn with the denial that turns it back, first by scope and then by nearness. The rest are mismatches. */
function unmatched(turns: readonly Turn[], denials: readonly Denial[], partners: Map<Denial, Denial>): Turn[] {
  const pair = (denial: Denial, other: Denial | undefined): boolean =>
    other !== undefined && partners.set(denial, other).set(other, denial).size > 0;
  const byScope = ({ denial, link }: Turn): boolean => {
    const others = denials.filter((other) => other !== denial && touches(other.scope, link));
    return others.length % 2 === 1 && pair(denial, others[0]);
  };
  const isOpen = ({ denial, isListed }: Turn): boolean => isListed === true || !partners.has(denial);
  const byNearness = ({ denial, link, others = [] }: Turn): boolean => {
    const free = denials.filter((one) => one.isSaid !== denial.isSaid && (partners.get(one) ?? denial) === denial);
    const isAnywhere = !link || isExcepting(denial.word);
    const near = free.filter((other) => isAnywhere || [link, ...others].some((one) => touches(other.near, one)));
    return pair(denial, near.find(({ isPlain }) => isPlain) ?? near[0]);
  };
  return turns
    .filter((turn) => !byScope(turn))
    .filter((turn) => isOpen(turn) && !byNearness(turn))
    .filter(isOpen);
}

function report({ denial: { word, isSaid }, link }: Turn, { clause }: Restated, ledger: Ledger): void {
  const span = clause.tokens.includes(word) ? word : (link?.said ?? (clause.tokens[0] as Token));
  ledger.doubt("polarity-mismatch", span, () =>
    isSaid ? "The passage does not deny this." : `The passage has "${word.text}" here.`,
  );
}

/** `all` has the clause beside its home sentence, and then beside each that lends it a part. */
export function checkPolarity(all: readonly Restated[], ledger: Ledger): void {
  const [home] = all as [Restated];
  const { clause, reading } = home;
  const links = flatMap(all, (restated) => restated.links);
  const own = ownDenials(home, links);
  const theirs = flatMap(all, (restated) => sourceDenials(restated).map((denial) => ({ denial, restated })));
  const opposites = flatMap(links, (link) =>
    link.affinity === AFFINITY.opposite ? { denial: oppositeAt(link), link } : [],
  );
  const isOwn = ({ word }: Denial): boolean => reading.tokens[word.at] === word;
  const here = own.filter((denial) => !isOwn(denial) || denial.word.clause === clause.index);
  const turns = [
    ...flatMap(here, (denial) => ownTurns(denial, links, home)),
    ...flatMap(theirs, ({ denial, restated }) => sourceTurns(denial, restated)),
    ...opposites,
  ];
  const partners = new Map<Denial, Denial>();
  const [left] = unmatched(turns, [...own, ...[...theirs, ...opposites].map(({ denial }) => denial)], partners);
  ledger.account(own.filter((denial) => isOwn(denial) && partners.has(denial)).map(({ word }) => word));
  ledger.account(clause.tokens.filter(({ role }) => role === "negator"));
  if (left) report(left, home, ledger);
}
