/** A value that the gate did not find is refuted only if no judge could point to it either. */
import type { Reading } from "../claims/reading.js";
import { isScopeUnit } from "../evidence/arguments.js";
import type { Facts } from "../evidence/facts.js";
import type { Token } from "../values/token.js";
import { isSerial } from "../vouch/codes.js";
import type { Said } from "../vouch/contract.js";
import { cellHolds, labelHolds, quoteHolds } from "../vouch/holding.js";
import type { Ledger } from "./ledger.js";

export const isSpelledCount = (token: Token): boolean =>
  token.quantity !== undefined && (token.quantity.ordinal === true || !/\d/.test(token.text)) && !token.quantity.scale;

/** The words of titles and arguments that say a value, in its unit. */
export const scopeHits = (token: Token, { scope, reader }: Facts) =>
  scope.find(token).filter(({ owner }) => !token.quantity || isScopeUnit(token.quantity, owner.relation.item, reader));

/** Of each source. In more than this, some number would always be near enough. */
const LOOKED_AT = { cells: 200, characters: 4_000, sources: 12 } as const;

/** Whether a cell, a label or a passage has it in any spelling that the judge's verifier takes. */
export function mayBeSpelledOtherwise(token: Token, { facts, tokens }: Pick<Reading, "facts" | "tokens">): boolean {
  const { relations, passages, reader } = facts;
  const said: Said = { kind: "value", tokens: [token], context: tokens, end: token.end };
  const inRows = relations.slice(0, LOOKED_AT.sources).some((relation) => {
    const fields = relation.fields.slice(0, LOOKED_AT.cells);
    const rows = relation.allRows.slice(0, LOOKED_AT.cells / fields.length);
    return (
      labelHolds(said, relation, fields, reader) ||
      rows.some((row) => fields.some((field) => cellHolds(said, field, row)))
    );
  });
  return (
    inRows ||
    passages.slice(0, LOOKED_AT.sources).some((passage) => quoteHolds(said, passage, 0, LOOKED_AT.characters, reader))
  );
}

/** A rounding that is not marked as one is withheld, but it is not false. */
function mayBeRounded(token: Token, reading: Reading): boolean {
  const hedged: Token = Object.assign(token.copy(), { bound: "about" });
  const tokens = reading.tokens.map((one) => (one === token ? hedged : one));
  return mayBeSpelledOtherwise(hedged, { facts: reading.facts, tokens });
}

/** A weekday is surely wrong only among other weekdays, and where no date could fall on it. */
function isSureOfDate({ date, isName, lead }: Token, { fields, passages }: Facts): boolean {
  if (date?.day !== undefined || date?.year !== undefined) return true;
  if (date?.weekday === undefined) return isName && lead !== undefined;
  const sentences = passages.slice(0, LOOKED_AT.sources).flatMap((passage) => passage.sentences);
  const cells = fields.slice(0, LOOKED_AT.cells).map((field) => field.read(0));
  const dates = [...sentences, ...cells].flatMap(({ tokens }) => tokens.flatMap((token) => token.date ?? []));
  return dates.length > 0 && dates.every(({ weekday }) => weekday !== undefined);
}

/** Whether it is of a sort that the evidence would have to give, and not a count, a limit or a word with a digit in it. */
function needsPlace(token: Token, { facts }: Reading): boolean {
  if (token.kind === "id") return isSerial(token.text);
  if (token.date) return isSureOfDate(token, facts);
  if (!token.quantity) return /\d/.test(token.text) || token.kind === "link";
  const { unit, amount } = token.quantity;
  if (token.bound && facts.relations.length > 0) return false;
  if (!isSpelledCount(token)) return true;
  // "Three days" may count rows.
  return (
    unit !== undefined &&
    unit !== "times" &&
    amount !== "1" &&
    facts.relations.every(({ rows }) => rows.length < Number(amount))
  );
}

export function isSurelyMissing(token: Token, reading: Reading): boolean {
  if (!needsPlace(token, reading) || mayBeSpelledOtherwise(token, reading)) return false;
  return !token.quantity || token.bound !== undefined || !mayBeRounded(token, reading);
}

/** `more` may add what the evidence has in its place. */
export function reportMissing(token: Token, ledger: Ledger, more = (): string => ""): void {
  const isId = token.kind === "id" || token.kind === "link";
  const reason = () => (isId ? `${token.text} was not fetched.` : `"${token.text}" is not in the evidence.${more()}`);
  ledger.report(
    isSurelyMissing(token, ledger.reading),
    isId ? "unfetched-identifier" : "unsupported-value",
    token,
    reason,
  );
}
