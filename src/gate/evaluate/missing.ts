import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

export const isSpelledCount = (token: Token): boolean =>
  token.quantity !== undefined && (token.quantity.ordinal === true || !/\d/.test(token.text)) && !token.quantity.scale;

export function reportMissing(token: Token, ledger: Ledger): void {
  if (token.kind === "id" || token.kind === "link")
    ledger.report(true, "unfetched-identifier", token, () => `${token.text} was not fetched.`);
  else
    ledger.report(
      !isSpelledCount(token) && !token.bound,
      "unsupported-value",
      token,
      () => `"${token.text}" is not in the evidence.`,
    );
}
