import { wordSet } from "../rulebook/grammar.js";
import { markBounds } from "./bounds.js";
import { dateToken, weekdayOf } from "./dates.js";
import { negate, shift } from "./decimal.js";
import { numberToken, type Reader, Token, unreadableToken, wordToken } from "./token.js";
import { isCurrency, readUnit, sameUnit } from "./units.js";

const ONE_AS_PRONOUN = wordSet("the this that any each which either other latter former every");
/** After these a bracketed amount is the value itself, as accountants write a negative one, and not an aside. */
const BEFORE_ACCOUNTING_NEGATIVE = wordSet("is are was were of to at from be been : | = versus");
const TAKES_ROMAN_NUMERAL = wordSet(
  "phase grade stage class type tier level part schedule article section chapter title annex category appendix",
);
const ROMAN_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split(" ");
const BEFORE_DAY = wordSet("on by until from to since before after and");
const RANGE_LINKS = wordSet("- – to and or through");

/** Joins a value with the tokens just before it, which it takes off `done`. */
function extendLeft(text: string, token: Token, done: Token[], next: Token | undefined, reader: Reader): Token {
  const previous = done.at(-1);
  const { quantity, date } = token;
  if (quantity && /^one$/i.test(token.text) && ONE_AS_PRONOUN.has(previous?.key ?? "")) {
    return wordToken(token.start, token.end, token.text, reader.lexicon.word("ones"));
  }
  if (!previous) return token;
  if (
    quantity &&
    (previous.key === "negative" || previous.key === "minus") &&
    (previous.key === "negative" || !done.at(-2)?.quantity)
  ) {
    done.pop();
    return numberToken(text, previous.start, token.end, { ...quantity, amount: negate(quantity.amount) });
  }
  if (quantity && previous.key === "(" && next?.key === ")" && !quantity.ordinal) {
    const before = done.at(-2);
    const isAccounting = !before || BEFORE_ACCOUNTING_NEGATIVE.has(before.key) || text[next.end] === "%";
    const isFigure = quantity.unit
      ? quantity.unit === "%" || isCurrency(quantity.unit)
      : !before
        ? next.end === text.length
        : /[,.]/.test(token.text);
    if (isAccounting && (isFigure || text[next.end] === "%") && /^\D?\d/.test(token.text)) {
      const unit = quantity.unit ? undefined : readUnit(text, next.end, reader.lexicon);
      done.pop();
      return numberToken(text, previous.start, unit?.end ?? next.end, {
        ...quantity,
        amount: negate(quantity.amount),
        unit: unit?.unit ?? quantity.unit,
      });
    }
  }
  if (quantity?.unit === "cent" && /^\d\d?$/.test(quantity.amount)) {
    const dollars = previous.key === "and" ? done.at(-2) : previous;
    if (dollars?.quantity && isCurrency(dollars.quantity.unit) && /^\d+$/.test(dollars.key)) {
      done.length = done.lastIndexOf(dollars);
      return numberToken(text, dollars.start, token.end, {
        ...dollars.quantity,
        amount: shift(dollars.key + quantity.amount.padStart(2, "0"), -2),
      });
    }
  }
  const isDayOfMonth =
    quantity?.ordinal && previous.key === "the" && BEFORE_DAY.has(done.at(-2)?.key ?? "") && /^\d/.test(token.text);
  if (isDayOfMonth && !next?.isContent && next?.key !== "of" && next?.key !== "-")
    return dateToken(text, token.start, token.end, { day: Number(token.key) });
  const weekday = previous.key === "," ? done.at(-2) : previous;
  if (date?.day !== undefined && weekday?.date?.weekday !== undefined && weekday.date.day === undefined) {
    done.length = done.lastIndexOf(weekday);
    const isWrongDay = (weekdayOf(date) ?? weekday.date.weekday) !== weekday.date.weekday;
    if (isWrongDay) return unreadableToken(text, weekday.start, token.end);
    return dateToken(
      text,
      weekday.start,
      token.end,
      date.year === undefined ? { ...date, weekday: weekday.date.weekday } : date,
    );
  }
  return token;
}

function readWordAsValue(text: string, token: Token, done: Token[], reader: Reader): Token {
  const previous = done.at(-1);
  if (token.key === "quarter" && token.word) {
    const ordinal = previous?.key === "-" ? done.at(-2) : previous;
    if (!ordinal?.quantity?.ordinal || Number(ordinal.key) > 4) return token;
    done.length = done.lastIndexOf(ordinal);
    return new Token("id", ordinal.start, token.end, text.slice(ordinal.start, token.end), `q${ordinal.key}`);
  }
  const roman = token.capital && TAKES_ROMAN_NUMERAL.has(previous?.key ?? "") ? ROMAN_NUMERALS.indexOf(token.text) : -1;
  // The letter of "Class A" is a name, and neither the article nor the pronoun.
  const isLetter =
    token.text === "A"
      ? previous
        ? previous.word !== undefined && text[token.end] !== ":"
        : text.length <= 2
      : token.text === "I" && previous?.capital && previous.isContent && previous.word?.list === undefined;
  if (isLetter && roman < 0) return wordToken(token.start, token.end, token.text, reader.lexicon.word(`${token.key}.`));
  return roman < 0 ? token : numberToken(text, token.start, token.end, { amount: String(roman + 1) });
}

/** In "10 to 20 mg" and "$5 to $10 million", what follows the last number covers the first too. */
function shareUnits(text: string, tokens: Token[]): void {
  for (let at = tokens.length - 3; at >= 0; at--) {
    const first = tokens[at] as Token;
    if (!first.quantity && !first.date) continue;
    const link = tokens[at + 1] as Token;
    const second = link.key === "," && tokens[at + 2]?.key === "and" ? tokens[at + 3] : tokens[at + 2];
    if (!second || !(RANGE_LINKS.has(link.key) || link.key === ",")) continue;
    if (first.date?.day !== undefined && first.date.year === undefined && second.date?.year !== undefined) {
      const sameYear = (first.date.month ?? 0) <= (second.date.month ?? 0) && link.key !== ",";
      if (sameYear) tokens[at] = dateToken(text, first.start, first.end, { ...first.date, year: second.date.year });
    }
    if (!first.quantity || !second.quantity || first.quantity.ordinal || /^(?:19|20)\d\d$/.test(first.text)) continue;
    const { unit, scale = 0, amount } = second.quantity;
    const before = tokens[at - 1];
    const isRange = /^(?:[-–]|to)$/.test(link.key) || before?.key === "between";
    // "Tier 2, 30 days" is no list of durations.
    if (!isRange && before?.isContent && !before.isValue && !before.key.endsWith("ed")) continue;
    const takesUnit = first.quantity.unit === undefined && !/^[\p{Sc}A-Z]/u.test(second.text);
    const scaled = shift(first.quantity.amount, scale);
    const takesScale =
      isRange &&
      !first.quantity.scale &&
      (takesUnit || sameUnit(first.quantity.unit, unit)) &&
      Number(scaled) < Number(amount);
    if (takesUnit || takesScale) {
      tokens[at] = numberToken(text, first.start, first.end, {
        amount: takesScale ? scaled : first.quantity.amount,
        unit: first.quantity.unit ?? unit,
        scale: takesScale ? scale : (first.quantity.scale ?? 0),
      });
    }
  }
}

/** Second pass over tokens: readings that depend on a value's neighbours. */
export function refine(text: string, scanned: readonly Token[], reader: Reader): Token[] {
  const done: Token[] = [];
  let hasValues = false;
  for (let at = 0; at < scanned.length; at++) {
    const token = scanned[at] as Token;
    if (token.start < (done.at(-1)?.end ?? 0)) continue;
    const read = token.word
      ? readWordAsValue(text, token, done, reader)
      : token.isValue
        ? extendLeft(text, token, done, scanned[at + 1], reader)
        : token;
    hasValues ||= read.isValue;
    done.push(read);
  }
  if (hasValues && done.length > 1) {
    for (const [at, token] of done.entries()) {
      const isSplit = token.quantity && !token.quantity.unit && done[at + 1]?.word && done[at + 1]?.isContent;
      if (isSplit)
        token.laterUnit = reader.lexicon.units.get(done[done[at + 2]?.key === "-" ? at + 3 : at + 2]?.key ?? "");
    }
    shareUnits(text, done);
    markBounds(done);
  }
  return done;
}
