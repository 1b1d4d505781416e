/** The part that each noun has in what a verb says. Drafts and passages are read alike. */

import type { Clause } from "../../syntax/clauses.js";
import { formOf, isAdverb } from "../../syntax/verbs.js";
import type { Token } from "../../values/token.js";

/** "Doer", "object", or a preposition. */
export type Parts = ReadonlyMap<Token, string>;

const isNoun = (token: Token): boolean =>
  token.isContent && !token.verb && (token.kind === "id" || !token.isValue) && !token.is("honorific");

/** A clause's subject: its own, that of the clause that it is joined to, or what its "which" stands for. */
function subjectOf({ link, index, subject, subjectIn }: Clause, all: readonly Clause[]): readonly Token[] {
  const antecedent = link === "relative" && subject.length === 0 ? all[index - 1]?.content : undefined;
  return antecedent?.filter(({ group }) => group === antecedent.at(-1)?.group) ?? (all[subjectIn] as Clause).subject;
}

function isPassive(verb: Token, tokens: readonly Token[]): boolean {
  if (tokens.findLast((token) => token.at < verb.at && !isAdverb(token))?.role === "copula")
    return !verb.key.endsWith("ing");
  return formOf(verb) === "past" && tokens[verb.at + 1]?.key === "by" && !tokens[verb.at + 2]?.isValue;
}

export function partsAround(verb: Token, tokens: readonly Token[], clauses: readonly Clause[]): Parts {
  const passive = isPassive(verb, tokens);
  const partOf = ({ at, lead }: Token): string => {
    const isBefore = at < verb.at;
    if (!lead || lead.at < verb.at !== isBefore) return isBefore && !passive ? "doer" : "object";
    // "The Court of Appeal" is all one.
    const head = lead.key === "of" ? tokens[lead.at - 1] : undefined;
    if (head && isNoun(head)) return partOf(head);
    return passive && lead.key === "by" ? "doer" : lead.key;
  };
  const clause = clauses[verb.clause] as Clause;
  // A name set off by a comma, as in "its insurer, Halden", has the part of what it names.
  const isOwn = ({ phrase, capital, lead }: Token): boolean =>
    phrase === verb.phrase ||
    (phrase === verb.phrase + 1 && capital && !lead && !clause.tokens.some(({ role }) => role === "and"));
  // What comes beyond a "before" is another event's.
  const start = tokens.findLast(({ role, at }) => role === "sequence" && at < verb.at)?.at ?? -1;
  const end = tokens.find(({ role, at }) => role === "sequence" && at > verb.at)?.at ?? tokens.length;
  const isWith = ({ at }: Token): boolean => at > start && at <= end;
  const words = [...subjectOf(clause, clauses), ...clause.tokens.filter(isOwn)];
  return new Map(
    words.filter((word) => word !== verb && isNoun(word) && isWith(word)).map((word) => [word, partOf(word)]),
  );
}

export const wordsAs = (part: string, parts: Parts): Token[] =>
  [...parts.keys()].filter((word) => parts.get(word) === part);
