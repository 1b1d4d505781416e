import { fieldOf } from "../../../binding/records/claim.js";
import type { Parse } from "../../../binding/records/mention.js";
import { MONEY, unitFits } from "../../../binding/records/value-match.js";
import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { yearOf } from "../../../values/compare.js";
import { looksLikeVerb } from "../../../values/sentences.js";
import type { Token } from "../../../values/token.js";
import { isCurrency } from "../../../values/units.js";
import { LABELLED, type Placed, parentOf, scoreOf } from "../placed.js";
import { hitsAt, isClose, isTelling, positionOf } from "../wording.js";

/** A column with one of these in its name is not what is meant unless the draft says so. */
const SPECIAL = wordSet(
  "min minimum max maximum low high mid previous prior original was average median target budget goal quota plan " +
    "planned reference capacity spec limit threshold next list baseline expiring reorder required estimate estimated " +
    "forecast created updated last ytd",
);
const TOTAL = wordSet("total");
const UNTELLING = wordSet("pct percent usd total");
const LABEL_LINKS = wordSet("of at is was : # number");
const NAMED_LIKE_DATE = /ed|date|_at|_on/;
const LONG_DIGITS = /^\d{5,}$/;
const LABEL_REACH = 4;
const CLEARLY_NAMED = 0.7;

function isNamedBetween(parse: Parse, first: number, last: number, field: Field): boolean {
  for (let at = first; at <= last; at++)
    for (const hit of hitsAt(parse, at)) if (hit.field === field && isClose(hit) && isTelling(hit.term)) return true;
  return false;
}

/** "Run 5", "ending in 4471", "a score of 7": the word before a bare number says which column it is from. */
function isNamedBefore({ claim: { parse }, mention: { first, token }, field }: Placed, rival: Field): boolean {
  if (token.quantity?.unit) return false;
  const before = parse.key(first - 1);
  const isLinked = LABEL_LINKS.has(before) || (before === "in" && !yearOf(token));
  const from = isLinked ? first - LABEL_REACH : first - 1;
  const to = isLinked ? first - 2 : first - 1;
  if (!isNamedBetween(parse, from, to, rival) || isNamedBetween(parse, from, to, field)) return false;
  return isLinked || rival.values.length > 0 || (rival.isCode && !looksLikeVerb(parse.tokens, first - 1));
}

/** An empty column has only its name to show what it would hold. */
function couldHoldByName(placed: Placed, rival: Field): boolean {
  const { field } = placed;
  if (rival.ownTerms.some((term) => field.ownTerms.some((own) => own.word === term.word))) return true;
  const isPreferred = scoreOf(placed, rival) > CLEARLY_NAMED && scoreOf(placed) < LABELLED;
  return isPreferred && (field.kind === "date") === NAMED_LIKE_DATE.test(rival.name);
}

function looksLikeCode(token: Token): boolean {
  return yearOf(token) !== undefined || token.quantity?.ordinal === true || LONG_DIGITS.test(token.text);
}

function couldHoldNumber(placed: Placed, rival: Field, row: number): boolean {
  const { claim, mention, field } = placed;
  const stated = mention.token.quantity;
  const held = rival.quantity(row);
  if (!stated || !held) return false;
  const mixesCodeAndMeasure = rival.isCode ? !field.isCode : field.isCode && looksLikeCode(mention.token);
  if (mixesCodeAndMeasure && !isNamedBefore(placed, rival)) return false;
  const isMoneyByDefault = isCurrency(held.unit) && !rival.unit && !rival.has(MONEY) && field.has(MONEY);
  return !isMoneyByDefault && unitFits(stated, held, rival, claim.parse);
}

/** Whether the rival column holds the kind of thing that was stated, so that it could have been meant. */
export function couldHold(placed: Placed, rival: Field, row: number): boolean {
  const { token } = placed.mention;
  const filled = rival.raw(row) == null ? rival.relation.allRows.find((other) => rival.raw(other) != null) : row;
  if (filled === undefined) return couldHoldByName(placed, rival);
  if (token.time) return rival.read(filled).tokens.some((cell) => cell.time);
  const isDate = placed.field.kind === "date" && !(token.quantity && isNamedBefore(placed, rival));
  return isDate ? rival.kind === "date" : couldHoldNumber(placed, rival, filled);
}

function tellingWords({ ownTerms, unit }: Field): number {
  const telling = ownTerms.filter(
    (term) => isTelling(term) && term.word.key !== unit?.toLowerCase() && !UNTELLING.has(term.word.key),
  );
  return new Set(telling.map(positionOf)).size;
}

/** `price` is meant before `list_price`, `total` before a part, and a key before one nested deeper. */
function isPlainer(field: Field, rival: Field): boolean {
  if (rival.path.length > field.path.length) return true;
  if (field.has(TOTAL) && !rival.has(TOTAL)) return true;
  if (field.has(SPECIAL)) return false;
  return rival.has(SPECIAL) || (field.kind === "number" && tellingWords(rival) > tellingWords(field));
}

/** The value's phrase also quotes text from its own JSON object, which the rival is not in. */
function isBesideSibling({ claim, mention, field }: Placed, rival: Field): boolean {
  const parent = parentOf(field);
  if (parent === "" || parent === parentOf(rival)) return false;
  return claim.stated.some((other) => {
    const sibling = other.kind === "text" && other.token.phrase === mention.token.phrase && fieldOf(claim, other);
    return sibling && parentOf(sibling) === parent;
  });
}

/** With no word to choose, the plain column is meant before a special one, and a bare number is no amount. */
export function isEquallyLikely(placed: Placed, rival: Field): boolean {
  const { field, row } = placed;
  const { token } = placed.mention;
  if (field.isCode) return false;
  if (rival.relation !== field.relation) return !rival.has(SPECIAL);
  if (rival.raw(row) == null || rival.echoes) return false;
  if (isPlainer(field, rival) || isBesideSibling(placed, rival)) return false;
  if (!token.quantity || field.kind === "date") return token.date?.day !== undefined || token.time !== undefined;
  return rival.quantity(row)?.unit === undefined || field.quantity(row)?.unit !== undefined;
}
