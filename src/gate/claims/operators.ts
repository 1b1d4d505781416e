/** Finds the words that count, rank or compare rows. */
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import type { AtomicClaim, TallyClaim } from "./claim.js";
import type { Reading } from "./reading.js";

export const COMPARES = roleSet("higher", "lower", "rise", "fall", "same");

function quantityOf(token: Token, reading: Reading): TallyClaim["quantity"] | undefined {
  const { role, key, at } = token;
  const next = reading.tokens[at + 1];
  if (role === "universal") return key === "always" ? undefined : "all";
  if (
    key === "most" &&
    (at === 0 || next?.key === "of") &&
    !reading.tokens.some((other) => other.quantity && other.clause === token.clause)
  )
    return "most";
  if (role === "only")
    return next?.absorbed || !next || next.kind === "mark" || (next?.quantity && /\d/.test(next.text))
      ? undefined
      : "only";
  return role === "negator" && !reading.accounted[at] ? "none" : undefined;
}

/** "Over budget" compares, where "over 36 months" and "under the plan" do not. */
function setsAgainst(token: Token, { tokens, labels }: Reading): boolean {
  if (!token.is("comparing")) return false;
  return tokens.some(
    (other) => other.lead === token && labels[other.at]?.some(({ owner }) => owner.field.heading.all.has("benchmark")),
  );
}

function claimOf(word: Token, reading: Reading): AtomicClaim | undefined {
  const quantity = quantityOf(word, reading);
  if (quantity) return { kind: "tally", word, quantity };
  const isLabel = reading.labels[word.at]?.some(
    ({ affinity }) => affinity >= (word.is("time-word") ? AFFINITY.synonym : AFFINITY.kin),
  );
  const next = reading.tokens[word.at + 1];
  const isPlace =
    word.quantity?.ordinal === true &&
    next?.role !== "highest" &&
    next?.role !== "lowest" &&
    reading.tokens[word.at + 2]?.role !== "highest";
  const isRanked =
    word.role === "highest" ||
    word.role === "lowest" ||
    isPlace ||
    (word.is("leading") && word.verb !== undefined && next?.key !== "by");
  if (isRanked) return isLabel ? undefined : { kind: "extreme", word };
  const counts = word.is("leftover") && reading.tokens[word.at - 1]?.quantity !== undefined;
  return (COMPARES.has(word.role) && !isLabel && !counts) || setsAgainst(word, reading)
    ? { kind: "comparison", word }
    : undefined;
}

export function findOperators(reading: Reading, isFree: (token: Token) => boolean): AtomicClaim[] {
  return reading.tokens.flatMap((token) =>
    (token.word || token.quantity?.ordinal) && !token.absorbed && isFree(token) ? (claimOf(token, reading) ?? []) : [],
  );
}
