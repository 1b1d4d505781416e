import type { Facts } from "../evidence/facts.js";
import { flatMap } from "../lists.js";
import { isRounding } from "../values/bounds.js";
import type { Quantity, Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import type { Ledger } from "./ledger.js";

export const isSpelledCount = (token: Token): boolean =>
  token.quantity !== undefined && (token.quantity.ordinal === true || !/\d/.test(token.text)) && !token.quantity.scale;

/** A bare number may be in cents, thousands or millions, and a measure in a smaller or a larger unit. */
const FACTORS = { bare: [100, 1e3, 1e6, 0.01], measure: [100, 1e3, 60, 24, 12, 7] } as const;
/** Accounts are often kept in thousands, and told in millions. */
const THOUSAND = 1e3;
/** In a larger result, some number would always be near enough. */
const MOST_LOOKED_AT = 100;
/** "W-2", "Q1" and "2FA" are words as much as they are identifiers. */
export const SERIAL = /\d{3}|\d\D+\d|[/@.]\p{L}/u;

/** "23.6p" is a figure and its unit. */
const SUFFIXED_FIGURE = /^[\d.]+\p{Ll}$/u;

/** "3:21" does not say which half of the day it is in. */
export const mayBeAfternoon = ({ time, text }: Token): boolean =>
  time !== undefined && /^(?:[1-9]|1[0-2]):\d\d$/.test(text);

/** The evidence's first figures, with the digits of its words such as "45F" and "p95". */
function* quantitiesIn({ fields, passages }: Facts): Generator<Quantity> {
  const inWords = (terms: readonly Pick<Token, "key" | "word" | "date">[]): Quantity[] =>
    flatMap(terms, ({ key, word, date }) =>
      word || date ? [] : (key.match(/\d+(?:\.\d+)?/g) ?? []).map((amount) => ({ amount, unit: "" })),
    );
  for (const field of fields) {
    yield* inWords(field.heading.terms);
    for (const row of field.relation.allRows.slice(0, MOST_LOOKED_AT))
      yield* field.kind === "text" ? inWords(field.read(row).tokens) : [field.quantity(row) ?? []].flat();
  }
  for (const { sentences } of passages)
    for (const { tokens } of sentences)
      for (const token of tokens) yield* token.quantity ? [token.quantity] : inWords([token]);
}

function isRespelling({ amount, unit, scale = 0 }: Quantity, source: Quantity): boolean {
  const [stated, size] = [Math.abs(Number(amount)), Math.abs(Number(source.amount))];
  const isNear = (factor: number): boolean => Math.abs(size / factor - stated) <= stated * Number.EPSILON * 4;
  if (source.unit === "") return isNear(1);
  if (scale > 0 && !source.scale && (isNear(10 ** -scale) || isNear(1 / THOUSAND))) return true;
  if (isCurrency(unit) && isCurrency(source.unit))
    return Number.isInteger(size) && !source.written && source.unit !== "$" && isNear(100);
  if (!unit || source.unit === unit) return false;
  return source.unit
    ? FACTORS.measure.some((factor) => isNear(factor) || isNear(1 / factor))
    : FACTORS.bare.some(isNear);
}

/** Whether it could be one of the evidence's figures, rounded or in a unit that the gate does not convert. */
function mayRespell(token: Token, stated: Quantity, facts: Facts): boolean {
  const hedged: Token = Object.assign(token.copy(), { bound: "about" });
  let looked = 0;
  for (const source of quantitiesIn(facts)) {
    if (isRespelling(stated, source) || (source.unit !== "" && isRounding(hedged, source.amount))) return true;
    if (++looked > MOST_LOOKED_AT) break;
  }
  return false;
}

function isSurelyMissing(token: Token, facts: Facts): boolean {
  if (token.kind === "id") return SERIAL.test(token.text) && !SUFFIXED_FIGURE.test(token.text);
  if (mayBeAfternoon(token)) return false;
  if (token.date)
    return (
      token.date.day !== undefined ||
      token.date.year !== undefined ||
      (token.isName && token.date.month !== undefined && token.lead !== undefined)
    );
  if (!token.quantity) return /\d/.test(token.text) || token.kind === "link";
  return !isSpelledCount(token) && !token.bound && !mayRespell(token, token.quantity, facts);
}

/** `more` may add what the evidence has in its place. */
export function reportMissing(token: Token, ledger: Ledger, more = (): string => ""): void {
  const isId = token.kind === "id" || token.kind === "link";
  const reason = () => (isId ? `${token.text} was not fetched.` : `"${token.text}" is not in the evidence.${more()}`);
  ledger.report(
    isSurelyMissing(token, ledger.reading.facts),
    isId ? "unfetched-identifier" : "unsupported-value",
    token,
    reason,
  );
}
