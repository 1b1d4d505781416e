/** The words of a sentence that deny something, and what each denies. Drafts and passages are read alike. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Restated } from "./restated.js";

interface Reach {
  /** What it surely denies, what it denies first, and what it may be said to deny in other words. */
  readonly scope: readonly Token[];
  readonly focus: readonly Token[];
  readonly near: readonly Token[];
  readonly subject: readonly Token[];
  /** The other side must answer it. A word such as "free" may answer a denial, and may be left out. */
  readonly isPlain: boolean;
}

export interface Denial extends Reach {
  readonly word: Token;
  /** It is the draft's. */
  readonly isSaid: boolean;
}

const NOTHING: Reach = { scope: [], focus: [], near: [], subject: [], isPlain: true };
/** How many words after a verb such as "refused" it bears on directly. */
const FOCUS = 4;

export const isExcepting = ({ key }: Token): boolean => key === "unless" || key === "except";

function reachOfNegator(word: Token, { content, finite, predicate, link }: Clause, { near, subject }: Reach): Reach {
  const denied = content.filter(({ negator }) => negator === word);
  const object = denied.find((token) => token !== predicate);
  const lastGroup = (object?.group ?? 0) + Number(object?.verb !== undefined);
  // "No evidence of fraud" denies the fraud.
  const sign = denied.find((token) => token.is("sign") && token.group <= lastGroup);
  const focus = denied.filter(({ phrase, group }) => sign || phrase !== word.phrase || group <= lastGroup);
  if (word.phrase !== finite?.phrase || word.lead || word.key === "without")
    return { ...NOTHING, scope: denied, focus, near: denied.length > 0 && (finite || link === "contrast") ? [] : near };
  const verb = predicate && word.key !== "no" && word.at <= predicate.at + 1 ? [predicate] : [];
  const around = near.filter(({ at, clause }) => at < word.at || clause !== word.clause);
  return { ...NOTHING, scope: [...verb, ...denied], focus: [...verb, ...focus], near: around, subject };
}

function reachOf(word: Token, clause: Clause, clauses: readonly Clause[]): Reach {
  const { content, predicate, index, link, subjectIn } = clause;
  const after = content.filter(({ at, phrase }) => at > word.at && phrase === word.phrase);
  if (isExcepting(word)) return { ...NOTHING, scope: word.key === "unless" ? content : after, focus: after };
  // "Rather than" and "compared with" are both read as "versus".
  if (word.key === "versus")
    return /^(?:instead|rather)/i.test(word.text)
      ? { ...NOTHING, scope: after, focus: after.filter(({ word }) => word) }
      : { ...NOTHING, isPlain: false };
  // "Not if it is small" leaves out what it denies.
  if (word.key === "not" && word.at === 0 && !predicate && !clause.tokens[1]?.isContent)
    return { ...NOTHING, near: flatMap(clauses, (one) => one.content) };
  const { subject } = clauses[link === "relative" ? Math.max(0, index - 1) : subjectIn] as Clause;
  const complement = clauses[index + 1]?.link === "complement" ? (clauses[index + 1] as Clause).content : [];
  const loose = { ...NOTHING, near: [...content, ...subject, ...complement], subject, isPlain: false };
  const isBidding = !predicate && word === content[0] && after[0]?.word?.form === "ing";
  const isVerbal =
    (word.is("scant") && after[0]?.is("sign")) ||
    (word.is("denying") && (word === predicate || !!word.verb || isBidding || word.key === "excluding"));
  if (word.role !== "negator" && !isVerbal) return loose;
  const objects = after.slice(0, FOCUS).filter(({ word, lead }) => word && lead?.role !== "sequence");
  const reach = isVerbal
    ? { ...loose, scope: after, focus: objects, isPlain: true }
    : reachOfNegator(word, clause, loose);
  return reach.subject === subject ? { ...reach, focus: [...reach.focus, ...complement.slice(0, FOCUS)] } : reach;
}

function denies(word: Token, next: Token | undefined): boolean {
  if (word.absorbed || (word.key === "free" && next?.key === "to")) return false;
  if (word.is("scant") && next?.is("sign")) return true;
  const isWorded = word.is("denying") || word.word?.negates !== undefined || word.is("upper-limit");
  return isWorded || word.role === "negator" || word.role === "same" || isExcepting(word) || word.key === "versus";
}

function denialsIn(clauses: readonly Clause[], isSaid: boolean): Denial[] {
  const denials: Denial[] = [];
  for (const clause of clauses)
    for (const [at, word] of clause.tokens.entries())
      if (denies(word, clause.tokens[at + 1])) denials.push({ word, isSaid, ...reachOf(word, clause, clauses) });
  return denials;
}

/** "We do not cover:" denies each item under it. */
function denialsAbove(lead: readonly Token[], { content, finite }: Clause, isSaid: boolean): Denial[] {
  const word = finite ? undefined : lead.findLast((token) => token.role === "negator" || token.is("denying"));
  const isPlain = !isSaid || lead.findLast(({ isContent }) => isContent)?.negator === word;
  return word
    ? [{ word, isSaid, ...NOTHING, scope: isPlain ? content : [], focus: content, near: content, isPlain }]
    : [];
}

/** "Not waived" denies nothing. "Only if" and "must" say what "not … unless" and "not … without" do. */
function withoutDoubles(all: Denial[], otherSide: readonly Token[]): Denial[] {
  if (all.length === 0) return all;
  const undone = flatMap(all, ({ word }) =>
    word.negator && word.verb && word.is("denying") ? [word, word.negator] : [],
  );
  const denials = all.filter(({ word }) => !undone.includes(word));
  const exception = denials.find(({ word }) => isExcepting(word) || word.key === "without");
  const denial = denials.find(({ word, isPlain }) => isPlain && word !== exception?.word && !isExcepting(word));
  const isRequired = otherSide.some((word) => word.role === "only" || word.role === "must" || word.is("obliging"));
  const isDouble = exception && denial && isRequired && !otherSide.some(({ role }) => role === "negator");
  return isDouble ? denials.filter((one) => one !== exception && one !== denial) : denials;
}

/** A word such as "waived" counts on neither side if both have it. If only the draft has it, it need not be answered. */
export function ownDenials({ clause, reading, sentence }: Restated, links: readonly Link[]): Denial[] {
  const isShared = (word: Token): boolean =>
    word.isContent && (isIn(word, sentence.tokens) || links.some(({ said }) => said === word));
  const own = denialsIn(reading.statement.clauses, true)
    .filter(({ word }) => !isShared(word))
    .map((denial) => (denial.word.isContent || denial.word.key === "versus" ? { ...denial, isPlain: false } : denial));
  return withoutDoubles([...own, ...denialsAbove(reading.context.parent?.tokens ?? [], clause, true)], sentence.tokens);
}

export function sourceDenials(restated: Restated): Denial[] {
  const { sentence, source, reading } = restated;
  const isShared = (word: Token): boolean =>
    word.isContent &&
    (restated.saidFor(word) !== undefined || restated.isSaid(word, word.verb ? AFFINITY.kin : AFFINITY.synonym));
  const own = denialsIn(sentence.clauses, false).filter(({ word }) => !isShared(word));
  return withoutDoubles([...own, ...denialsAbove(sentence.above, source, false)], reading.tokens);
}

/** A passage's word denies its opposite. */
export function oppositeAt({ source, sentence }: Link): Denial {
  const near = sentence.clauses[source.clause]?.content ?? [];
  return { word: source, isSaid: false, ...NOTHING, scope: [source], near: source.is("denying") ? near : [source] };
}
