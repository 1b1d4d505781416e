import { wordSet } from "../rulebook/grammar.js";
import { markBounds } from "./bounds.js";
import { yearOf } from "./compare.js";
import { amountIn, isDuration } from "./conversions.js";
import { dateToken, weekdayOf } from "./dates.js";
import { fraction, isNegative, negate, shift } from "./decimal.js";
import { shareEndings } from "./ranges.js";
import { numberToken, type Quantity, type Reader, Token, unreadableToken, wordToken } from "./token.js";
import { isCurrency, readUnit } from "./units.js";

const ONE_AS_PRONOUN = wordSet("the this that any each which either other latter former every");
/** After these a bracketed amount is the value itself, as accountants write a negative one, and not an aside. */
const BEFORE_ACCOUNTING_NEGATIVE = wordSet("is are was were of to at from be been : | = versus");
const TAKES_ROMAN_NUMERAL = wordSet(
  "phase grade stage class type tier level part schedule article section chapter title annex category appendix",
);
const ROMAN_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split(" ");
const LAST_DAY = 31;
const HUNDREDTHS = wordSet("cent penny");
const WHOLE_NUMBER = /^-?[1-9]\d*$/;
const IN_DIGITS = /^\D?\d/;

const isBareCount = (token: Token | undefined): token is Token =>
  token?.quantity !== undefined && !token.quantity.unit && !token.quantity.ordinal && WHOLE_NUMBER.test(token.key);

/** Each reading looks back at `done`. One that starts before its token replaces the tokens that it covers. */
class Refiner {
  readonly done: Token[] = [];

  constructor(
    private readonly text: string,
    private readonly reader: Reader,
  ) {}

  add(token: Token, next: Token | undefined): void {
    const { done } = this;
    const last = this.back(1);
    const isAlreadyRead = last !== undefined && token.start > last.start && token.start < last.end;
    if (isAlreadyRead) return;
    const read = this.reread(token, next);
    if (read && read.start < token.start) while ((this.back(1)?.start ?? -1) >= read.start) done.pop();
    done.push(read ?? token);
  }

  private back(steps: number): Token | undefined {
    return steps <= this.done.length ? this.done[this.done.length - steps] : undefined;
  }

  /** The token before, or the one before that if the first is `link`. */
  private backOver(link: string): Token | undefined {
    return this.back(this.back(1)?.key === link ? 2 : 1);
  }

  private reread(token: Token, next: Token | undefined): Token | undefined {
    const { quantity } = token;
    if (token.word)
      return token.capital
        ? (this.romanNumeral(token) ?? this.letter(token) ?? this.quarter(token))
        : (this.quarter(token) ?? this.onePeriod(token));
    if (token.date) return this.withWeekday(token);
    if (!quantity) return undefined;
    if (quantity.ordinal) return this.dayOfMonth(token, next);
    return (
      this.pronoun(token) ??
      this.spelledNegative(token, quantity) ??
      this.accountingNegative(token, quantity, next) ??
      this.withCents(token, quantity, next) ??
      this.withSmallerUnit(token, quantity) ??
      this.spokenFraction(token, next) ??
      this.afterHundreds(token, quantity) ??
      this.dashOrMinus(token, quantity)
    );
  }

  private asWord({ start, end, text }: Token, key: string): Token {
    return wordToken(start, end, text, this.reader.lexicon.word(key));
  }

  /** "The one that failed". */
  private pronoun(token: Token): Token | undefined {
    const isPronoun =
      token.key === "1" && token.text.toLowerCase() === "one" && ONE_AS_PRONOUN.has(this.back(1)?.key ?? "");
    return isPronoun ? this.asWord(token, "ones") : undefined;
  }

  /** "Minus 5", but not "9 minus 5". */
  private spelledNegative(token: Token, quantity: Quantity): Token | undefined {
    const sign = this.back(1);
    const isSign = sign?.key === "negative" || (sign?.key === "minus" && !this.back(2)?.quantity);
    if (!isSign) return undefined;
    return numberToken(this.text, sign.start, token.end, { ...quantity, amount: negate(quantity.amount) });
  }

  /** "Growth was (3.8%)", but not "on average ($73,900)" or "was (3)". */
  private accountingNegative(token: Token, quantity: Quantity, closing: Token | undefined): Token | undefined {
    const { text } = this;
    const [opening, before] = [this.back(1), this.back(2)];
    if (opening?.key !== "(" || closing?.key !== ")" || !IN_DIGITS.test(token.text)) return undefined;
    const isWholeText = !before && closing.end === text.length;
    const isBareFigure = before ? /[,.]/.test(token.text) : isWholeText;
    const isFigure = quantity.unit ? quantity.unit === "%" || isCurrency(quantity.unit) : isBareFigure;
    const isInValuePlace = !before || BEFORE_ACCOUNTING_NEGATIVE.has(before.key);
    if (text[closing.end] !== "%" && !(isFigure && isInValuePlace)) return undefined;
    const after = quantity.unit ? undefined : readUnit(text, closing.end, this.reader.lexicon);
    const negative = { ...quantity, amount: negate(quantity.amount), unit: after?.unit ?? quantity.unit };
    return numberToken(text, opening.start, after?.end ?? closing.end, negative);
  }

  /** "Five dollars and twenty cents", and "five dollars twenty" where the phrase ends there. */
  private withCents(token: Token, { unit, amount }: Quantity, next: Token | undefined): Token | undefined {
    const main = this.backOver("and");
    if (!main?.quantity || !/^\d\d?$/.test(amount) || !/^\d+$/.test(main.key)) return undefined;
    const isMoney = isCurrency(main.quantity.unit) || main.quantity.unit === "pound";
    const isSpoken = unit === undefined && !next?.word && /[a-z]$/.test(main.text) && !IN_DIGITS.test(token.text);
    if (!isMoney || !(isSpoken || HUNDREDTHS.has(unit ?? ""))) return undefined;
    const sum = shift(main.key + amount.padStart(2, "0"), -2);
    return numberToken(this.text, main.start, token.end, { ...main.quantity, amount: sum });
  }

  /** "2 hours and 15 minutes" is 135 minutes. */
  private withSmallerUnit(token: Token, { unit, amount }: Quantity): Token | undefined {
    const main = unit === "minute" || unit === "month" || unit === "second" ? this.backOver("and") : undefined;
    const whole = main?.quantity && amountIn(unit, main.quantity);
    const isPart = whole && /^\d+$/.test(amount) && Number(amount) < Number(whole) / Number(main.key);
    return isPart
      ? numberToken(this.text, main.start, token.end, { amount: String(Number(whole) + Number(amount)), unit })
      : undefined;
  }

  /** "One over three", but not "120 over 80" or "5 over 2024". */
  private spokenFraction(token: Token, next: Token | undefined): Token | undefined {
    const top = this.back(1)?.key === "over" && !next?.word ? this.back(2) : undefined;
    if (!isBareCount(top) || !isBareCount(token) || yearOf(token) || isNegative(token.key)) return undefined;
    const numerator = BigInt(top.key.replace("-", ""));
    if (numerator >= BigInt(token.key)) return undefined;
    const size = fraction(numerator, BigInt(token.key));
    return numberToken(this.text, top.start, token.end, { amount: isNegative(top.key) ? negate(size) : size });
  }

  /** "3 hundred and 21". */
  private afterHundreds(token: Token, quantity: Quantity): Token | undefined {
    const hundreds = this.backOver("and");
    const isSplit = isBareCount(hundreds) && hundreds.quantity?.scale === 2 && /^[1-9]\d?$/.test(token.key);
    if (!isSplit) return undefined;
    const amount = hundreds.key.slice(0, -2) + token.key.padStart(2, "0");
    return numberToken(this.text, hundreds.start, token.end, { ...quantity, amount });
  }

  /** "75 -300 mm" may be a range or a negative length. */
  private dashOrMinus(token: Token, { amount, unit }: Quantity): Token | undefined {
    const first = this.back(1);
    const isMeasure = unit !== undefined && unit !== "%" && !isCurrency(unit);
    const mayBeRange = isNegative(amount) && isMeasure && isBareCount(first) && Number(first.key) < -Number(amount);
    return mayBeRange && !yearOf(first) ? unreadableToken(this.text, token.start, token.end) : undefined;
  }

  /** "On the 17th", but not "on the 17th floor" or "is the 17th". */
  private dayOfMonth(token: Token, next: Token | undefined): Token | undefined {
    const mayBeDay = this.back(1)?.key === "the" && this.back(2)?.role !== "copula" && Number(token.key) <= LAST_DAY;
    const goesOn = next !== undefined && (next.isContent || next.key === "of" || next.key === "-");
    if (!mayBeDay || goesOn || !IN_DIGITS.test(token.text)) return undefined;
    return dateToken(this.text, token.start, token.end, { day: Number(token.key) });
  }

  /** "Tuesday, March 17". A weekday that the calendar contradicts makes the date unreadable. */
  private withWeekday({ date, end }: Token): Token | undefined {
    const named = this.backOver(",");
    const weekday = named?.date?.day === undefined ? named?.date?.weekday : undefined;
    if (!named || weekday === undefined || date?.day === undefined) return undefined;
    if ((weekdayOf(date) ?? weekday) !== weekday) return unreadableToken(this.text, named.start, end);
    return dateToken(this.text, named.start, end, date.year === undefined ? { ...date, weekday } : date);
  }

  /** "Third quarter" is "Q3". */
  private quarter(token: Token): Token | undefined {
    const ordinal = token.key === "quarter" ? this.backOver("-") : undefined;
    if (!ordinal?.quantity?.ordinal || Number(ordinal.key) > 4) return undefined;
    return new Token("id", ordinal.start, token.end, this.text.slice(ordinal.start, token.end), `q${ordinal.key}`);
  }

  /** "Within a year", "lasts a week" and "half an hour", but not "$5 a year". */
  private onePeriod({ key, end }: Token): Token | undefined {
    const [article, before] = [this.back(1), this.back(2)];
    const unit = article?.role === "article" && article.key !== "the" ? this.reader.lexicon.units.get(key) : undefined;
    if (!article || !before || !unit) return undefined;
    if (before.key === "half" && unit === "hour")
      return numberToken(this.text, before.start, end, { amount: "30", unit: "minute" });
    const isSpan = before.is("spanning") || (before.is("lasting") && isDuration(unit));
    return isSpan ? numberToken(this.text, article.start, end, { amount: "1", unit }) : undefined;
  }

  private romanNumeral({ start, end, text }: Token): Token | undefined {
    const value = TAKES_ROMAN_NUMERAL.has(this.back(1)?.key ?? "") ? ROMAN_NUMERALS.indexOf(text) + 1 : 0;
    return value > 0 ? numberToken(this.text, start, end, { amount: String(value) }) : undefined;
  }

  /** The letter of "Class A" or "Annex I" is a name, and neither the article nor the pronoun. */
  private letter(token: Token): Token | undefined {
    if (token.text !== "A" && token.text !== "I") return undefined;
    const previous = this.back(1);
    const isA = previous ? previous.word !== undefined && this.text[token.end] !== ":" : this.text.length <= 2;
    const isI = previous?.capital && previous.isContent && !previous.role && previous.word?.list === undefined;
    return (token.text === "A" ? isA : isI) ? this.asWord(token, `${token.key}.`) : undefined;
  }
}

/** The unit of "50 flight hours" comes a word late. */
function markLaterUnits(tokens: readonly Token[], { lexicon }: Reader): void {
  for (let at = 0; at < tokens.length - 2; at++) {
    const [token, between] = [tokens[at] as Token, tokens[at + 1] as Token];
    if (!token.quantity || token.quantity.unit || !between.word || !between.isContent) continue;
    token.laterUnit = lexicon.units.get(tokens[tokens[at + 2]?.key === "-" ? at + 3 : at + 2]?.key ?? "");
  }
}

/** Second pass over tokens: readings that depend on a value's neighbours. */
export function refine(text: string, scanned: readonly Token[], reader: Reader): Token[] {
  const refiner = new Refiner(text, reader);
  for (let at = 0; at < scanned.length; at++) refiner.add(scanned[at] as Token, scanned[at + 1]);
  const { done } = refiner;
  if (done.length > 1 && done.some(({ quantity, date }) => quantity ?? date)) {
    markLaterUnits(done, reader);
    shareEndings(text, done);
    markBounds(done);
  }
  return done;
}
