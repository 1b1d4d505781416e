/** Finds the words that count, rank or compare rows. */
import { flatMap, itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import type { AtomicClaim, TallyClaim } from "./claim.js";
import type { Reading } from "./reading.js";

export const COMPARES = roleSet("higher", "lower", "rise", "fall", "same");
const RANKS = roleSet("highest", "lowest");

/** It says how one thing has changed, and not how two compare. */
export const isMove = (word: Token): boolean =>
  word.role === "rise" || word.role === "fall" || word.is("changing") || word.is("trending");

function quantityOf(word: Token, reading: Reading): TallyClaim["quantity"] | undefined {
  const { role, key, at, clause } = word;
  const { tokens, accounted, statement } = reading;
  const next = tokens[at + 1];
  if (role === "universal") return key === "always" ? undefined : "all";
  const hasFigure = (): boolean => tokens.some((other) => other.quantity && other.clause === clause);
  const { finite } = statement.clauses[clause] ?? {};
  if (role === "other" && tokens[at - 1]?.key === "the" && finite?.is("plural-verb") && at < finite.at)
    return hasFigure() ? undefined : "all";
  if (key === "most" && (at === 0 || next?.key === "of") && !hasFigure()) return "most";
  const limitsFigure = !next || next.absorbed || next.kind === "mark" || (next.quantity && /\d/.test(next.text));
  if (role === "only") return limitsFigure ? undefined : "only";
  if (role !== "negator" || accounted[at]) return undefined;
  return tokens.some(
    (other) =>
      other.negator === word &&
      compares(other, reading) &&
      !(isMove(other) && other.is("loose-order") && word.key === "no"),
  )
    ? undefined
    : "none";
}

/** "Over budget", "met the target" and "is low" compare with a column, where "over 36 months" does not. */
function setsAgainst(word: Token, reading: Reading): boolean {
  const { tokens, labels, facts } = reading;
  if (word.is("level"))
    return (
      word === reading.clauseOf(word).predicate && facts.fields.some(({ heading }) => heading.own.has("range-top"))
    );
  const isMark = (token: Token): boolean =>
    labels[token.at]?.some(({ owner }) => owner.field.heading.all.has("benchmark")) === true;
  const isObject = ({ lead, group, at }: Token): boolean =>
    lead === word ||
    (word.verb
      ? group === word.group + 1 && !lead
      : lead
        ? lead.key === "of" && lead.at === word.at + 1
        : group === word.group && at > word.at);
  // "Within the 12 kg limit" gives its own mark.
  const rest = tokens.slice(word.at + 2, word.at + 6).filter(({ phrase }) => phrase === word.phrase);
  const givesMark =
    tokens[word.at + 1]?.word?.role === "article" &&
    rest.some(({ quantity }) => quantity) &&
    rest.some((other) => other.is("benchmark"));
  return (
    word.is("comparing") &&
    !reading.clauseOf(word).modal &&
    (givesMark || (!word.absorbed && tokens.some((other) => other !== word && isObject(other) && isMark(other))))
  );
}

function ranks(word: Token, { tokens }: Reading): boolean {
  const [previous, next, third] = [itemAt(tokens, word.at - 1), tokens[word.at + 1], tokens[word.at + 2]];
  if (word.quantity?.ordinal) return !RANKS.has(next?.role) && !RANKS.has(third?.role) && previous?.key !== "per";
  if (word.is("leading")) return word.verb !== undefined && next?.key !== "by" && next?.key !== "to";
  return RANKS.has(word.role) && !(previous?.key === "at" && (word.key === "most" || word.key === "least"));
}

export function compares(word: Token, reading: Reading): boolean {
  const counts = word.is("leftover") && reading.tokens[word.at - 1]?.quantity !== undefined;
  if (word.is("changing") && !word.role) return !!word.negator && !reading.clauseOf(word).modal;
  return COMPARES.has(word.role) ? !counts : (word.is("trending") && !!word.verb) || setsAgainst(word, reading);
}

function claimOf(word: Token, reading: Reading): AtomicClaim | undefined {
  const quantity = quantityOf(word, reading);
  if (quantity) return { kind: "tally", word, quantity };
  const least = word.is("time-word") ? AFFINITY.synonym : AFFINITY.kin;
  if (reading.labels[word.at]?.some(({ affinity }) => affinity >= least) && !word.is("level")) return undefined;
  if (ranks(word, reading)) return { kind: "extreme", word };
  return compares(word, reading) ? { kind: "comparison", word } : undefined;
}

export function findOperators(reading: Reading, isFree: (token: Token) => boolean): AtomicClaim[] {
  return flatMap(reading.tokens, (token) =>
    (token.word || token.quantity?.ordinal) && (!token.absorbed || token.is("comparing")) && isFree(token)
      ? (claimOf(token, reading) ?? [])
      : [],
  );
}
