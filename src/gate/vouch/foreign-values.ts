/** Reads the dates, counts and units that a sentence gives in another language's words. */
import { dateToken } from "../values/dates.js";
import { type Reader, Token } from "../values/token.js";
import { type Language, positionIn, spellingOf } from "./languages.js";

const DAY = /^(?:[12]?\d|3[01])(?:er|º)?$/;
const YEAR = /^(?:19|20)\d\d$/;
const BETWEEN = /^del?$/;
const FIRST_COUNT = 2;

function spanning(kind: Token["kind"], first: Token, last: Token, written: string): Token {
  const text = written.slice(first.start, last.end);
  const { at, phrase, clause, group } = first;
  return Object.assign(new Token(kind, first.start, last.end, text, text), { at, phrase, clause, group });
}

/** The day before a month or the year after it, with or without a "de" between. */
function beside(tokens: readonly Token[], at: number, step: number, shape: RegExp): Token | undefined {
  const next = tokens[at + step];
  const token = next && BETWEEN.test(next.text) ? tokens[at + 2 * step] : next;
  return token && shape.test(token.text) ? token : undefined;
}

function readWord(tokens: readonly Token[], at: number, languages: readonly Language[], written: string): Token {
  const token = tokens[at] as Token;
  const spelling = spellingOf(token);
  const position = (list: "months" | "weekdays" | "counts"): number =>
    Math.max(-1, ...languages.map((language) => positionIn(language[list], spelling)));
  const dated = (first: Token, last: Token, date: NonNullable<Token["date"]>): Token => {
    const read = spanning("date", first, last, written);
    return Object.assign(read, { date, key: dateToken(read.text, 0, read.text.length, date).key });
  };
  if (position("months") >= 0) {
    const [day, year] = [beside(tokens, at, -1, DAY), beside(tokens, at, 1, YEAR)];
    const parts = { day: day && Number.parseInt(day.text, 10), year: year && Number(year.text) };
    return dated(day ?? token, year ?? token, { ...parts, month: position("months") + 1 });
  }
  if (position("weekdays") >= 0) return dated(token, token, { weekday: position("weekdays") });
  if (position("counts") >= 0) {
    const amount = String(position("counts") + FIRST_COUNT);
    return Object.assign(spanning("number", token, token, written), { key: amount, quantity: { amount } });
  }
  return languages.some(({ numerals }) => numerals.test(spelling))
    ? spanning("unreadable", token, token, written)
    : token;
}

function withUnit(token: Token, next: Token | undefined, languages: readonly Language[], { lexicon }: Reader): Token {
  if (!token.quantity || token.quantity.unit || !next) return token;
  const [english] = languages.flatMap(({ units }) => units.get(spellingOf(next)) ?? []);
  const unit = english && lexicon.units.get(english);
  return unit ? Object.assign(token.copy(), { quantity: { ...token.quantity, unit } }) : token;
}

/** `isForeign` picks the words that were not read as English. A number in words that is too long to read is unreadable. */
export function withForeignValues(
  tokens: readonly Token[],
  isForeign: (token: Token) => boolean,
  languages: readonly Language[],
  written: string,
  reader: Reader,
): Token[] {
  const read = tokens.map((token, at) =>
    token.word && isForeign(token) ? readWord(tokens, at, languages, written) : token,
  );
  const dates = read.filter((token, at) => token !== tokens[at] && token.date);
  return read
    .filter((token) => !dates.some((date) => date !== token && date.start <= token.start && token.end <= date.end))
    .map((token, at, kept) => withUnit(token, kept[at + 1], languages, reader));
}
