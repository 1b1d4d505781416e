/** The words of a clause that deny something, and what each denies. Drafts and passages are read alike. */
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";

export interface Denial {
  readonly word: Token;
  /** What it surely denies, what it denies first, and what it may be said to deny in other words. */
  readonly scope: readonly Token[];
  readonly focus: readonly Token[];
  readonly near: readonly Token[];
  readonly subject: readonly Token[];
  /** The other side must answer it. A word such as "free" may answer a denial, and may be left out. */
  readonly isPlain: boolean;
  /** It is the draft's. */
  readonly isSaid: boolean;
}

/** How many words after a denial it bears on directly. */
const FOCUS = 4;

export const isExcepting = ({ key }: Token): boolean => key === "unless" || key === "except";

function denialBy(
  word: Token,
  clause: Clause,
  clauses: readonly Clause[],
): Omit<Denial, "word" | "isSaid"> | undefined {
  const { content, finite, predicate, index } = clause;
  const after = content.filter(({ at, phrase }) => at > word.at && phrase === word.phrase);
  const { subject } = clauses[clause.link === "relative" ? Math.max(0, index - 1) : clause.subjectIn] as Clause;
  const complement = clauses[index + 1]?.link === "complement" ? (clauses[index + 1] as Clause).content : [];
  const near = [...content, ...subject, ...complement];
  if (isExcepting(word))
    return { scope: word.key === "unless" ? content : after, focus: after, subject: [], near: [], isPlain: true };
  if (word.role === "negator") {
    const isOfVerb = word.phrase === finite?.phrase && !word.lead && word.key !== "without";
    const verb = isOfVerb && predicate && word.key !== "no" && word.at <= predicate.at + 1 ? [predicate] : [];
    const denied = content.filter(({ negator }) => negator === word);
    const object = denied.find((token) => token !== predicate);
    const focus = denied.filter(
      (token) =>
        token.phrase !== word.phrase ||
        token.group <= (object?.group ?? 0) + Number(object?.verb !== undefined || token.lead?.key === "of"),
    );
    const scope = [...verb, ...denied];
    // "Not if it is small" leaves out what it denies.
    if (word.at === 0 && !finite)
      return { scope, focus: [], subject: [], near: clauses.flatMap((one) => one.content), isPlain: true };
    if (!isOfVerb) return { scope, focus, subject: [], near: denied.length > 0 && finite ? [] : near, isPlain: true };
    const own = near.filter((token) => token.at < word.at || token.clause !== index);
    return { scope, focus: [...verb, ...focus, ...complement.slice(0, FOCUS)], subject, near: own, isPlain: true };
  }
  const isVerbal = word.is("denying") && (word === predicate || word.verb !== undefined);
  if (isVerbal)
    return {
      scope: after,
      focus: after.slice(0, FOCUS).filter(({ word, lead }) => word && lead?.role !== "sequence"),
      subject,
      near,
      isPlain: true,
    };
  // "Rather than" is read as "versus".
  const isInstead = word.key === "versus" && /^(?:instead|rather)/i.test(word.text);
  if (isInstead) return { scope: after, focus: after.filter(({ word }) => word), subject: [], near: [], isPlain: true };
  return { scope: [], focus: [], subject: [], near, isPlain: false };
}

function denies(word: Token, next: Token | undefined): boolean {
  if (word.absorbed || (word.key === "free" && next?.key === "to")) return false;
  const isWorded =
    word.is("denying") || word.word?.negates !== undefined || word.is("upper-limit") || word.role === "same";
  return word.role === "negator" || isExcepting(word) || word.key === "versus" || isWorded;
}

export function denialsIn(clause: Clause, clauses: readonly Clause[], isSaid: boolean): Denial[] {
  return clause.tokens.flatMap((word, at) => {
    const denial = denies(word, clause.tokens[at + 1]) ? denialBy(word, clause, clauses) : undefined;
    // A draft's "waived" that the passage does not have is an untraced word already.
    const isPlain = denial?.isPlain === true && (!isSaid || word.role === "negator" || isExcepting(word));
    return denial ? [{ ...denial, word, isSaid, isPlain }] : [];
  });
}

/** "We do not cover:" denies each item under it. */
export function denialsAbove(lead: readonly Token[], { content }: Clause, isSaid: boolean): Denial[] {
  const word = lead.findLast((token) => token.role === "negator" || (token.is("denying") && !token.absorbed));
  const isPlain = !isSaid || (word !== undefined && lead.findLast(({ isContent }) => isContent)?.negator === word);
  return word
    ? [{ word, scope: isPlain ? content : [], focus: content, near: content, subject: [], isPlain, isSaid }]
    : [];
}
