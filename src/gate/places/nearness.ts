import { itemAt } from "../lists.js";
import type { Token } from "../values/token.js";

/**
 * Where a word stands to a value, nearest first. `next` is the "vans" of "30 vans" and `label` the "balance" of
 * "a balance of $5". `taken` is either of those for another value of the same kind.
 */
export const NEARNESS = ["next", "label", "before", "after", "clause", "taken", "sentence"] as const;
export const [NEXT, LABEL, BEFORE, AFTER, CLAUSE, TAKEN, SENTENCE] = [0, 1, 2, 3, 4, 5, 6] as const;

/** A date and an amount may share a label, as in "paid $5 on May 9". Two amounts seldom do. */
const competes = (a: Token, b: Token): boolean => (a.isValue ? a.kind === b.kind : b.isName);

/** Calls back with each word that stands straight beside the value that runs from `first` to `last`. */
function eachTight(tokens: readonly Token[], first: Token, last: Token, visit: (at: number, to: number) => void): void {
  for (let at = last.at + 1; tokens[at]?.group === last.group && !tokens[at]?.isValue; at++) visit(at, NEXT);
  let at = first.at - 1;
  // A value in brackets, or after a comma, takes the label before them, unless that has a value already.
  const opener = tokens.find(({ phrase }) => phrase === first.phrase) as Token;
  const hasValue = (token: Token): boolean =>
    token.phrase === first.phrase - 1 && token.isValue && competes(first, token);
  const followsComma = opener.key === "," && (first.at === opener.at + 1 || first.lead?.key === "at");
  const isApposed = "(:—".includes(opener.key) || (followsComma && !tokens.some(hasValue));
  const mayReach = (token: Token | undefined): token is Token =>
    token !== undefined &&
    (token.phrase === first.phrase || (isApposed && token.phrase === first.phrase - 1 && token.role !== "and"));
  for (; mayReach(itemAt(tokens, at)) && !tokens[at]?.isContent; at--) {
    if (tokens[at]?.role === "and") return;
    visit(at, LABEL);
  }
  const head = itemAt(tokens, at);
  const isInLabel = (token: Token | undefined): boolean =>
    token !== undefined && token.group === head?.group && !(token.quantity && competes(first, token));
  for (; mayReach(head) && isInLabel(itemAt(tokens, at)); at--) visit(at, LABEL);
}

/** How near each token of a sentence stands to a value in it. Drafts and passages are read alike. */
export function nearnessTo(first: Token, last: Token, tokens: readonly Token[]): number[] {
  const nearness = tokens.map(({ clause }): number => (clause === first.clause ? CLAUSE : SENTENCE));
  const isRival = (token: Token | undefined): boolean => token?.isValue === true && competes(first, token);
  for (let at = first.at - 1; itemAt(tokens, at)?.phrase === first.phrase && !isRival(tokens[at]); at--)
    nearness[at] = BEFORE;
  for (let at = last.at + 1; tokens[at]?.phrase === last.phrase && !isRival(tokens[at]); at++) nearness[at] = AFTER;
  for (const other of tokens) {
    if ((other.at < first.at || other.at > last.at) && isRival(other))
      eachTight(tokens, other, other, (at, tight) => {
        if (tight === NEXT || (nearness[at] as number) > BEFORE) nearness[at] = TAKEN;
      });
  }
  // The "claim" of "paid on claim CLM-17" labels the id.
  for (const { kind, at } of tokens)
    if (kind === "id" && at !== first.at && itemAt(tokens, at - 1)?.isContent && itemAt(tokens, at - 1)?.word)
      nearness[at - 1] = TAKEN;
  if (!first.quantity && !first.date && !first.time) {
    // A subject's role is what is said of it: "Ann is the technician", "Ann owns it".
    const verb = tokens[last.at + 1];
    const hasRole = verb?.verb === "finite" && !(verb.role === "auxiliary" && !tokens[last.at + 2]?.verb);
    const role = hasRole ? tokens.find((token) => token.at > last.at && token.isContent) : undefined;
    // So is the role in "with Ann as her mentor".
    const given = verb?.key === "as" ? tokens.find((token) => token.at > last.at && token.isContent) : undefined;
    if (given?.word && given.lead === verb) nearness[given.at] = NEXT;
    if (role?.word && !role.capital && role.phrase === last.phrase) nearness[role.at] = NEXT;
  }
  // In "the fee for late payment is $5", the head of the subject is a label too.
  if (itemAt(tokens, first.at - 1)?.role === "copula")
    for (const { at, phrase, lead, word } of tokens.slice(0, first.at))
      if (phrase === first.phrase && !lead && word && nearness[at] === BEFORE) nearness[at] = LABEL;
  // "The manager of Kelby" is not Kelby, but "a manager of Ann Lee" is Ann.
  const givesRole = (one: Token): unknown =>
    one.group === first.group - 1 && (one.is("indefinite") || one.verb || one.word?.form === "past");
  const isOwner = first.word && first.lead && !first.lead.is("direction") && !tokens.some(givesRole);
  eachTight(tokens, first, last, (at, tight) => {
    if (tight === LABEL && isOwner && at < (first.lead as Token).at) return;
    if (tight === NEXT || nearness[at] !== TAKEN || tokens[at]?.group === first.group) nearness[at] = tight;
  });
  return nearness;
}
