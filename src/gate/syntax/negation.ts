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

/** Marks what each negator of one clause denies: the rest of its phrase and list, or from the subject, of the clause. */
export function markNegation(tokens: readonly Token[], finite: Token | undefined, phrases: readonly Phrase[]): void {
  let negator: Token | undefined;
  let lastPhrase = -1;
  for (const [at, token] of tokens.entries()) {
    if (
      token.role === "negator" &&
      (tokens[at + 1]?.key === "only" || (tokens[at + 1]?.key === "-" && tokens[at + 1]?.start === token.end))
    )
      token.role = undefined;
    // "Is not due until May" denies nothing of May.
    const isDeferred =
      token.key === "not" &&
      tokens.some(
        (later) =>
          later.key === "until" &&
          later.phrase === token.phrase &&
          later.at > token.at &&
          tokens[later.at - (tokens[0] as Token).at + 1]?.date,
      );
    // "Cannot weigh more than 10 kg" is a limit of 10 kg.
    const limit =
      token.role === "negator" && finite
        ? tokens.find(
            ({ bound, phrase, at }) =>
              (bound === "over" || bound === "under") &&
              phrase === token.phrase &&
              at > token.at &&
              tokens.some(
                (modal) =>
                  modal.at < at &&
                  (modal.role === "may" || modal.role === "must" || modal.role === "should") &&
                  !tokens[at - (tokens[0] as Token).at]?.lead,
              ),
          )
        : undefined;
    if (limit) limit.bound = limit.bound === "over" ? "atMost" : "atLeast";
    if (isDeferred || limit) [token.absorbed, token.role] = [true, undefined];
    else if (token.role === "negator" && !(token.key === "nor" && negator)) {
      const isInSubject = finite !== undefined && token.at < finite.at && token.key !== "without" && !token.lead;
      const reach =
        isInSubject && (token.key !== "not" || token.phrase === finite.phrase) ? finite.phrase : token.phrase;
      negator = token;
      lastPhrase = endOfList(phrases, reach, (tokens.at(-1) as Token).phrase);
    } else if (token.phrase > lastPhrase || (token === finite && (negator?.key === "without" || negator?.lead)))
      negator = undefined;
    else if (!token.inBrackets || negator?.inBrackets) token.negator = negator;
    if (token.key === "nor" && token.negator) token.role = "and";
  }
}
