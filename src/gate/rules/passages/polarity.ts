import { differInPrefix } from "../../binding/passages/match.js";
import { governs, hasDenial, type Negation, negationsOf } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasKey, hasRole, hasWord, isContent, nextContent, roleSet } from "../../values/token-queries.js";

/** A matched token of one sentence, and its counterpart in the other. */
interface Link {
  readonly own: number;
  readonly other: number;
}

/** One of the two sentences. */
interface Side {
  readonly tokens: readonly Token[];
  readonly links: readonly Link[];
  /** Words that say the opposite of their counterpart by themselves: "unpaid" for "paid", "exclude" for "cover". */
  readonly flipped: readonly number[];
}

const EXCEPTS = wordSet("unless without until except other");
const WANTING = wordSet("without unless until lack lacks");
const REQUIRES = wordSet("need needs require requires required only");
const AFTER_ELLIPTIC_NOT = roleSet("preposition", "condition", "sequence");
const PREFIX_REACH = 3;

const covers = ({ first, last }: Negation, at: number): boolean => first <= at && at <= last;
const isLinked = ({ links }: Side, at: number): boolean => links.some(({ own }) => own === at);
const linksAfter = ({ links }: Side, negation: Negation): Link[] => links.filter(({ own }) => governs(negation, own));
const linksBefore = ({ links }: Side, { first, at }: Negation): Link[] =>
  links.filter(({ own }) => first <= own && own < at);

/** A denial that the other side has to answer, since it does not simply have the same word or its opposite. */
const needsAnswer = (side: Side, { strong, at }: Negation): boolean =>
  strong && !side.flipped.includes(at) && !isLinked(side, at);

/** What a draft's denial is about: the links in its reach, else its subject, else its clause. */
function deniedByDraft(draft: Side, negation: Negation): Link[] {
  const { tokens, links } = draft;
  const reached = linksAfter(draft, negation);
  if (reached.length > 0) return reached;
  const subject = linksBefore(draft, negation);
  return subject.length > 0 ? subject : links.filter(({ own }) => tokens[own]?.clause === tokens[negation.at]?.clause);
}

/** The links that show that the draft restates what the source denies. It is free to leave a denied thing out. */
function deniedBySource(evidence: Side, negation: Negation): Link[] {
  const { tokens, links } = evidence;
  const negator = tokens[negation.at] as Token;
  const isPreposition = negator.key === "without";
  const words = tokens.slice(negation.at + 1, negation.last + 1).filter(isContent).length;
  const reached = linksAfter(evidence, negation);
  const hasHead = reached.some(({ own }) => own <= nextContent(tokens, negation.at) + 1);
  const hasEnough = reached.length * 2 >= words || (reached.length > 1 && !isPreposition);
  if (reached.length > 0 && (hasHead || hasEnough)) return reached;
  // "Pets are not allowed" and "pets are excluded" are about their subject.
  if (isPreposition || (words > 1 && !negator.isContent)) return [];
  const subject = linksBefore(evidence, negation);
  return subject.length > 1 || links.every(({ own }) => covers(negation, own)) ? subject : [];
}

/** Finds what answers each denial of one side. Nothing answers two denials of one phrase. */
class Answers {
  private readonly usedInPhrase = new Map<Negation | number, number>();

  constructor(
    private readonly side: Side,
    private readonly other: Side,
  ) {}

  answer(negation: Negation, denied: readonly Link[]): boolean {
    const { phrase, role } = this.side.tokens[negation.at] as Token;
    const isFree = (answer: Negation | number): boolean => this.usedInPhrase.get(answer) !== phrase;
    const nearest = denied.slice(0, Math.ceil(denied.length / 2) + 1);
    const flipped = this.side.flipped.find((at) => governs(negation, at) && isFree(at));
    if (flipped === undefined && role === "negator" && this.hasPrefixedWord(nearest)) return true;
    const answer = flipped ?? negationsOf(this.other.tokens).find((one) => isFree(one) && this.deniesToo(one, nearest));
    if (answer !== undefined) this.usedInPhrase.set(answer, phrase);
    return answer !== undefined || denied.some((link) => link.own > negation.at && this.turnsBound(link));
  }

  /** "Is not allowed" and "is unacceptable". */
  private hasPrefixedWord(denied: readonly Link[]): boolean {
    const isNear = (at: number): boolean => denied.some(({ other }) => Math.abs(other - at) <= PREFIX_REACH);
    return this.other.tokens.some(({ word }, at) => word?.negates && isNear(at) && !isLinked(this.other, at));
  }

  private deniesToo(negation: Negation, denied: readonly Link[]): boolean {
    const { side, other } = this;
    // "Only if" answers "not unless", but not where it merely repeats an "only".
    const isRepeatedOnly = other.tokens[negation.at]?.key === "only" && hasKey(side.tokens, "only");
    if (isRepeatedOnly && !hasWord(side.tokens, EXCEPTS)) return false;
    if (!negation.strong && isLinked(other, negation.at)) return false;
    return denied.some((link) => covers(negation, link.other));
  }

  /** "May not be longer than 5 days" and "at most 5 days", which the rule on bounds compares. */
  private turnsBound({ own, other }: Link): boolean {
    const { bound } = this.side.tokens[own] as Token;
    return (bound === "over" || bound === "under") && bound !== this.other.tokens[other]?.bound;
  }
}

/** "Not during the first year" denies the question, whose words it does not repeat. */
const isEllipticAnswer = (tokens: readonly Token[], at: number): boolean =>
  at === 0 && tokens[0]?.key === "not" && AFTER_ELLIPTIC_NOT.has(tokens[1]?.role);

/** "You need a licence to sell" is "you may not sell without one". */
function isToldAsRequirement({ tokens, source }: Restatement): boolean {
  return (
    hasWord(source, WANTING) && (hasRole(tokens, "must") || hasWord(tokens, REQUIRES)) && !hasRole(tokens, "negator")
  );
}

function addedDenial(restatement: Restatement, draft: Side, evidence: Side): Negation | undefined {
  const { tokens, source, sentence } = restatement;
  const answers = new Answers(draft, evidence);
  const added = negationsOf(tokens).find((negation) => {
    if (!needsAnswer(draft, negation) || !restatement.contains(negation.at) || isEllipticAnswer(tokens, negation.at))
      return false;
    const denied = deniedByDraft(draft, negation);
    return denied.length === 0 ? !hasDenial(source) : !answers.answer(negation, denied);
  });
  return added && !hasDenial(sentence.above) && !hasDenial(sentence.passage.heading) ? added : undefined;
}

function droppedDenial(restatement: Restatement, draft: Side, evidence: Side): Negation | undefined {
  const answers = new Answers(evidence, draft);
  const dropped = negationsOf(evidence.tokens).find((negation) => {
    const denied = needsAnswer(evidence, negation) ? deniedBySource(evidence, negation) : [];
    return denied.length > 0 && !answers.answer(negation, denied);
  });
  if (!dropped || isToldAsRequirement(restatement)) return undefined;
  return hasDenial(restatement.statement.parent?.tokens ?? []) ? undefined : dropped;
}

const isUnderNot = (tokens: readonly Token[], at: number): boolean =>
  negationsOf(tokens).some((one) => one.strong && governs(one, at) && tokens[one.at]?.role === "negator");

/** No "not" turns a flipped word back, as one does in "won't pay for an undeclared item" for "…one you did not declare". */
function staysFlipped({ tokens, source }: Restatement, pair: Pair): boolean {
  const isNegated = isUnderNot(tokens, pair.stated);
  if (isNegated !== isUnderNot(source, pair.source)) return false;
  return !isNegated || negationsOf(tokens).length === negationsOf(source).length;
}

const isPrefixedTwin = (a: Token, b: Token): boolean => differInPrefix(a, b) && !a.word?.synonyms.includes(b.term);

function sideOf(
  tokens: readonly Token[],
  pairs: readonly Pair[],
  flips: readonly Pair[],
  own: keyof Pair,
  other: keyof Pair,
): Side {
  const links = pairs
    .map((pair) => ({ own: pair[own], other: pair[other] }))
    .sort((a, b) => a.own - b.own || a.other - b.other);
  return { tokens, links, flipped: flips.map((pair) => pair[own]) };
}

/** A negation added or dropped, or a word turned into its opposite. */
export function checkPolarity(restatement: Restatement, opposites: readonly Pair[]): void {
  const { tokens, source, pairs, segment } = restatement;
  const twins = pairs.filter((pair) => isPrefixedTwin(tokens[pair.stated] as Token, source[pair.source] as Token));
  const flips = opposites.concat(twins);
  if (flips.length === 0 && !hasDenial(tokens) && !hasDenial(source)) return;
  const linked = opposites.concat(pairs.filter((pair) => !opposites.some(({ stated }) => stated === pair.stated)));
  const draft = sideOf(tokens, linked, flips, "stated", "source");
  const evidence = sideOf(source, linked, flips, "source", "stated");
  const added = addedDenial(restatement, draft, evidence);
  const dropped = droppedDenial(restatement, draft, evidence);
  const reversed = flips.find((pair) => staysFlipped(restatement, pair));
  if (added) restatement.report("polarity-mismatch", added.at, "The evidence does not deny this.");
  else if (dropped) {
    const at = pairs.find((pair) => pair.source > dropped.at)?.stated ?? segment.first;
    restatement.report("polarity-mismatch", at, "The evidence denies this.");
  } else if (reversed)
    restatement.report("polarity-mismatch", reversed.stated, `The evidence has "${source[reversed.source]?.text}".`);
}
