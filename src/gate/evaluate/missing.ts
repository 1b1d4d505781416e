import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

export const isSpelledCount = (token: Token): boolean =>
  token.quantity !== undefined && (token.quantity.ordinal === true || !/\d/.test(token.text)) && !token.quantity.scale;

/** `more` may add what the evidence has in its place. */
export function reportMissing(token: Token, ledger: Ledger, more = (): string => ""): void {
  const isId = token.kind === "id" || token.kind === "link";
  const reason = () => (isId ? `${token.text} was not fetched.` : `"${token.text}" is not in the evidence.${more()}`);
  ledger.report(
    !isSpelledCount(token) && !token.bound,
    isId ? "unfetched-identifier" : "unsupported-value",
    token,
    reason,
  );
}
