/** A clause denies what its source denies, and nothing else. */
import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { termAffinity } from "../../evidence/word-index.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { type Denial, denialsAbove, denialsIn, isExcepting } from "./denials.js";
import { isTelling, type Restated } from "./restated.js";

/** A denial or an opposite word, and a link at which something else must turn it back. */
interface Turn {
  readonly denial: Denial;
  readonly link: Link | undefined;
  /** The link is a later item of a list, which must be denied as well as the first. */
  readonly isListed: boolean;
  /** Other links by which a denial in other words may be known. */
  readonly others?: readonly Link[];
}

const touches = (tokens: readonly Token[], link: Link | undefined): boolean =>
  link !== undefined && (tokens.includes(link.said) || tokens.includes(link.source));

/** The first link into each phrase that a denial covers, or else one into its subject. */
function turnsOf(denial: Denial, links: readonly Link[], mayUseSubject: boolean): Turn[] {
  const linkOf = (token: Token): Link[] => links.filter((link) => touches([token], link));
  const [first, ...rest] = denial.focus.filter((token) => linkOf(token).length > 0);
  const head = first ?? (mayUseSubject ? denial.subject.findLast((token) => linkOf(token).length > 0) : undefined);
  const listed = rest.filter((token, at) => token.phrase !== (rest[at - 1] ?? first)?.phrase);
  return [...(head ? [head] : []), ...listed].map((token) => ({
    denial,
    link: linkOf(token)[0],
    isListed: token !== head,
  }));
}

/** A word that the draft merely shares with another clause of the sentence does not restate that clause. */
function restatedClauses({ sentence, source, links, clause }: Restated): Clause[] {
  return sentence.clauses.filter(({ index }) => {
    const own = links.filter((link) => link.source.clause === index && link.affinity !== AFFINITY.cue);
    const isAsserted = ({ said }: Link): boolean => isTelling(said) && (said === clause.predicate || !!said.negator);
    return index === source.index || own.length > 1 || own.some(isAsserted);
  });
}

function sourceTurns(restated: Restated, denials: readonly Denial[]): Turn[] {
  const { clause, links, source, reading } = restated;
  const clauses = restatedClauses(restated);
  // "Passwords were in it" denies nothing that "Passwords were not stored" does, but it is about the same thing.
  const hasOwnVerb =
    clause.predicate !== undefined && !clause.predicate.is("reporting") && !reading.links[clause.predicate.at];
  return (reading.statement.leads && !clause.finite?.role ? [] : denials).flatMap((denial) => {
    const own = clauses.find(({ tokens }) => tokens.includes(denial.word));
    const isRestated = own !== undefined || restated.sentence.above.includes(denial.word);
    return denial.isPlain && isRestated ? turnsOf(denial, links, own === source && hasOwnVerb) : [];
  });
}

/** "Only if" and "must" say what "not … unless" and "not … without" do. */
function withoutDoubles(denials: readonly Denial[], otherSide: readonly Token[]): readonly Denial[] {
  const exception = denials.find(({ word }) => isExcepting(word) || word.key === "without");
  const denial = denials.find(({ word, isPlain }) => isPlain && word !== exception?.word && !isExcepting(word));
  const isRequired = otherSide.some((word) => word.role === "only" || word.role === "must" || word.is("obliging"));
  const isDouble = exception && denial && isRequired && !otherSide.some(({ role }) => role === "negator");
  return isDouble ? denials.filter((one) => one !== exception && one !== denial) : denials;
}

/** Pairs each turn with the denial that turns it back. What is left is a mismatch. */
function unmatched(turns: readonly Turn[], denials: readonly Denial[], partners: Map<Denial, Denial>): Turn[] {
  const pair = (a: Denial, b: Denial): unknown => partners.set(a, b).set(b, a);
  const open = turns.filter(({ denial, link }) => {
    const others = denials.filter((other) => other !== denial && touches(other.scope, link));
    if (others.length % 2 === 1) pair(denial, others[0] as Denial);
    return others.length % 2 === 0;
  });
  const left = open.filter(({ denial, link, isListed, others = [] }) => {
    if (partners.has(denial) && !isListed) return false;
    const isNear = (other: Denial): boolean =>
      !link || isExcepting(denial.word) || [link, ...others].some((one) => touches(other.near, one));
    const isFree = (other: Denial): boolean => (partners.get(other) ?? denial) === denial && other !== denial;
    const other = denials.find((one) => isFree(one) && one.isSaid !== denial.isSaid && isNear(one));
    if (other) pair(denial, other);
    return !other;
  });
  return left.filter(({ denial, isListed }) => isListed || !partners.has(denial));
}

/** `all` has the clause beside its home sentence, and then beside each that lends it a part. */
export function checkPolarity(all: readonly Restated[], ledger: Ledger): void {
  const [{ clause, reading, sentence, source }] = all as [Restated];
  const links = all.flatMap((restated) => restated.links);
  const isOwn = ({ word }: Denial): boolean =>
    !word.isContent ||
    (!(reading.links[word.at] && isIn(word, sentence.tokens)) && !links.some(({ said }) => said === word));
  const isTheirs = ({ word }: Denial): boolean =>
    !word.isContent ||
    !reading.tokens.some((token) => {
      const affinity = termAffinity(token, word);
      return affinity >= AFFINITY.synonym || links.some(({ source }) => source === word);
    });
  const above = clause.finite ? [] : denialsAbove(reading.context.parent?.tokens ?? [], clause, true);
  const inStatement = reading.statement.clauses.flatMap((one) => denialsIn(one, reading.statement.clauses, true));
  const own = withoutDoubles([...inStatement, ...above].filter(isOwn), sentence.tokens);
  const theirs = all.map(({ sentence: { clauses, above: lead }, source }) => {
    const inherited = source.finite ? [] : denialsAbove(lead, source, false);
    const denials = [...clauses.flatMap((one) => denialsIn(one, clauses, false)), ...inherited];
    return withoutDoubles(denials.filter(isTheirs), reading.tokens);
  });
  const opposites = links.flatMap((link): Turn[] => {
    const scope = link.affinity === AFFINITY.opposite ? [link.said] : undefined;
    const denial = scope && {
      word: link.said,
      scope,
      focus: scope,
      subject: [],
      near: [],
      isPlain: true,
      isSaid: true,
    };
    return denial ? [{ denial, link, isListed: false }] : [];
  });
  const here = own.filter((denial) => clause.tokens.includes(denial.word) || above.includes(denial));
  const ownTurns = here.flatMap((denial) => {
    const turns = (denial.isPlain ? turnsOf(denial, links, true) : []).map((turn) => {
      const at = turn.link?.sentence === sentence ? sentence.clauses[turn.link.source.clause] : undefined;
      const isFixed =
        at?.subjectIn === source.subjectIn &&
        isTelling(turn.link?.said as Token) &&
        turn.link?.said === clause.predicate;
      return isFixed || turn.isListed ? turn : { ...turn, others: links };
    });
    return turns.length === 0 && denial.word.role === "negator"
      ? [{ denial, link: undefined, isListed: false }]
      : turns;
  });
  const turns = [...ownTurns, ...all.flatMap((one, at) => sourceTurns(one, theirs[at] ?? [])), ...opposites];
  const partners = new Map<Denial, Denial>();
  const [left] = unmatched(turns, [...own, ...theirs.flat(), ...opposites.map(({ denial }) => denial)], partners);
  const answered = own.filter((denial) => partners.has(denial) && !above.includes(denial)).map(({ word }) => word);
  ledger.account([...answered, ...clause.tokens.filter(({ role }) => role === "negator")]);
  if (!left) return;
  const { denial, link } = left;
  const span = clause.tokens.includes(denial.word) ? denial.word : (link?.said ?? (clause.tokens[0] as Token));
  ledger.doubt("polarity-mismatch", span, () => {
    if (denial.word === link?.said) return `The passage says "${link.source.text}".`;
    return denial.isSaid ? "The passage does not deny this." : `The passage has "${denial.word.text}" here.`;
  });
}
