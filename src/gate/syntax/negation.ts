import type { Token } from "../values/token.js";
import type { Phrase } from "./phrases.js";

/** The last phrase of a list such as "no fee, charge or interest" that starts in phrase `first`. */
function endOfList(phrases: readonly Phrase[], first: number, lastOfClause: number): number {
  let end = first;
  for (let at = first + 1; at <= lastOfClause; at++) {
    const { opener } = phrases[at] as Phrase;
    if (opener?.is("alternative")) end = at;
    else if (opener?.key !== "," && opener?.key !== "(" && opener?.key !== ")") break;
  }
  return end;
}

/** The figure that a verb's "not" makes a limit of: "cannot weigh more than 10 kg", "may not raise it by more than 5%". */
function limitIn(rest: readonly Token[]): Token | undefined {
  const at = rest.findIndex(({ bound }) => bound === "over" || bound === "under");
  const [between, figure] = [rest.slice(0, at), rest[at]];
  if (!figure || between.some(({ role }) => role === "sequence")) return undefined;
  const measuresVerb = figure.lead?.key === "by" || !between.some(({ isContent, verb }) => isContent && !verb);
  return measuresVerb ? figure : undefined;
}

/** Takes the role from a negator that denies nothing: "not only", "no-show", "not due until May", or a limit's. */
function spend(negator: Token, rest: readonly Token[]): void {
  const [next] = rest;
  const isOfVerb = negator.key === "not" || negator.key === "never";
  const isDeferred = isOfVerb && rest.some(({ key }, at) => key === "until" && rest[at + 1]?.date);
  const limit = isOfVerb ? limitIn(rest) : undefined;
  if (limit) limit.bound = limit.bound === "over" ? "atMost" : "atLeast";
  if (isDeferred || limit) negator.absorb();
  if (negator.absorbed || next?.key === "only" || (next?.key === "-" && next.start === negator.end))
    negator.recast(undefined);
}

/** Marks what each negator of one clause denies: the rest of its phrase and list, or from the subject, of the clause. */
export function markNegation(tokens: readonly Token[], finite: Token | undefined, phrases: readonly Phrase[]): void {
  let negator: Token | undefined;
  let lastPhrase = -1;
  for (const [at, token] of tokens.entries()) {
    if (token.role === "negator")
      spend(token, tokens.slice(at + 1, at + (phrases[token.phrase] as Phrase).to - token.at));
    const isOfNoun = negator?.key === "without" || negator?.lead !== undefined;
    if (token.role === "negator" && !(token.key === "nor" && negator)) {
      const isInSubject = finite !== undefined && token.at < finite.at && token.key !== "without" && !token.lead;
      const reach = isInSubject && token.key !== "not" ? finite.phrase : token.phrase;
      negator = token;
      lastPhrase = endOfList(phrases, reach, (tokens.at(-1) as Token).phrase);
    } else if (token.phrase > lastPhrase || (token === finite && isOfNoun)) negator = undefined;
    else if (!token.inBrackets || negator?.inBrackets) token.negator = negator;
    if (token.key === "nor" && token.negator) token.recast("and");
  }
}
