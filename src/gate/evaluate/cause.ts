/** Two true facts do not show that one is why the other holds. The evidence must give a reason too. */
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

const givesReason = ({ role, key, at }: Token, tokens: readonly Token[]): boolean =>
  role === "cause" ||
  (key === "due" && tokens[at + 1]?.key === "to" && !tokens[at + 2]?.verb && !tokens[at + 2]?.isValue);

export function checkCause(ledger: Ledger): void {
  const { reading, cells } = ledger;
  const { tokens, context, links } = reading;
  const word = tokens.find((token) => givesReason(token, tokens));
  if (!word || reading.statement.framing) return;
  const isPhrase = word.text.includes(" ") || tokens[word.at + 1]?.role === "preposition";
  const isReason = ({ at, clause, phrase }: Token): boolean =>
    at > word.at && (isPhrase ? phrase === word.phrase : clause === word.clause);
  const reasons = cells.filter(({ token }) => isReason(token));
  const isAsked = context.question?.tokens.some(({ key }) => key === "why") === true;
  const hasReason =
    links.some((link) => link && isReason(link.said)) ||
    reasons.some(({ field }) => field.heading.all.has("explaining") || field.heading.last.has("standing")) ||
    reading.mentions.some(({ first, kind }) => kind === "state" && isReason(first)) ||
    (isAsked && reasons.some(({ token }) => token.isValue)) ||
    reasons.filter(({ token }) => token.quantity).length > 1;
  if (!hasReason) ledger.doubt("unsupported-claim", word, () => "The evidence does not give this as a reason.");
}
