import { wordSet } from "../rulebook/grammar.js";
import {
  codeAt,
  isAscii,
  isAsciiLetter,
  isBlank,
  isCapital,
  isDigit,
  isSmallLetter,
  matchEnd,
  matches,
  SPACE,
} from "./characters.js";
import { mayBeDateOrTime, readDigitDate, readLastDay } from "./dates.js";
import { codeGoesOn, readDigitCode, readIdentifier, readKnownCode, readLink } from "./identifiers.js";
import { readFractionSign, readNumeral, readSigned } from "./numerals.js";
import { refine } from "./refine.js";
import { readStopwatch, readTime } from "./times.js";
import { markToken, type Reader, type Token, unreadableToken, wordToken } from "./token.js";
import { fold, isPlainWord, LETTERS, readLetters } from "./words.js";

const SYMBOL_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    and: "&",
    yes: "✓✔✅👍",
    not: "✗✘❌✖🚫≠👎☐",
    up: "↑▲⬆📈",
    down: "↓▼⬇📉",
    to: "→",
    above: ">",
    below: "<",
  }).flatMap(([word, symbols]) => [...symbols].map((symbol) => [symbol, word] as const)),
);
/** Straight after a word or a value, these are a hyphen, a range or a full stop. */
const SIGNS = "-−–+.";
const DAY_RANGE_LINKS = wordSet("- – to and through");
/** Tokenised text sets it apart: "the opponent 's name". */
const POSSESSIVE = /['’]s(?![\p{L}\d'’])/uy;
const ANY_NUMERAL = /\p{N}/u;

/** A longer run of punctuation says no more, and is not kept. */
const MOST_MARKS = 32;

class Scanner {
  private readonly tokens: Token[] = [];
  private last: Token | undefined = undefined;
  private at = 0;
  private marksInRow = 0;

  constructor(
    private readonly text: string,
    private readonly reader: Reader,
  ) {}

  run(): Token[] {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (isBlank(code)) this.at++;
      else if (isAsciiLetter(code) || (!isAscii(code) && matches(LETTERS, text, this.at))) this.addLetters();
      else this.add(isDigit(code) ? this.readDigits() : this.readSymbol());
    }
    return this.tokens;
  }

  private add(token: Token): void {
    this.marksInRow = token.kind === "mark" ? this.marksInRow + 1 : 0;
    if (this.marksInRow <= MOST_MARKS) this.tokens.push(token);
    this.last = token;
    this.at = token.end;
  }

  private addLetters(): void {
    const { text, at: start, reader } = this;
    let asciiEnd = start;
    let hasCapitals = false;
    for (let code = codeAt(text, start); isSmallLetter(code) || isCapital(code); code = codeAt(text, ++asciiEnd)) {
      hasCapitals ||= isCapital(code);
    }
    const end = isAscii(codeAt(text, asciiEnd)) ? asciiEnd : (matchEnd(LETTERS, text, start) ?? asciiEnd);
    const isFolded = end > asciiEnd;
    const word = isFolded ? reader.lexicon.word(fold(text.slice(start, end))) : reader.lexicon.wordAt(text, start, end);
    const written = isFolded || hasCapitals ? text.slice(start, end) : word.key;
    if (isPlainWord(text, start, end, word)) this.add(wordToken(start, end, written, word));
    else for (const token of readLetters({ text, start, end, word, previous: this.last, reader })) this.add(token);
  }

  private readDateOrTime(): Token | undefined {
    const { text, at, last } = this;
    const dated = mayBeDateOrTime(text, at) ? (readDigitDate(text, at, this.reader) ?? readTime(text, at)) : undefined;
    const opening = last && DAY_RANGE_LINKS.has(last.key) ? this.tokens.at(-2)?.date : undefined;
    return dated ?? (opening && readLastDay(text, at, opening));
  }

  private readDigits(): Token {
    const { text, at, reader } = this;
    let end = at;
    while (isDigit(codeAt(text, end))) end++;
    const isJoined = codeAt(text, end) !== SPACE;
    return (
      (isJoined ? (readKnownCode(text, at) ?? readStopwatch(text, at)) : undefined) ??
      this.readDateOrTime() ??
      (isJoined || text[at] === "0" ? readDigitCode(text, at, reader.locale) : undefined) ??
      (isJoined ? readLink(text, at) : undefined) ??
      (isJoined && codeGoesOn(text, end) ? undefined : readNumeral(text, at, { start: at }, reader)) ??
      readIdentifier(text, at)
    );
  }

  private mayOpenAmount(symbol: string): boolean {
    if (!SIGNS.includes(symbol)) return symbol === "$" || !isAscii(symbol.charCodeAt(0));
    const { last } = this;
    const isJoined = last?.end === this.at && (last.kind !== "mark" || last.key === "%" || last.key === ")");
    return !isJoined;
  }

  private readSymbol(): Token {
    const { text, at, reader } = this;
    const symbol = String.fromCodePoint(text.codePointAt(at) as number);
    const end = at + symbol.length;
    if (symbol === "," || (symbol === "." && end === text.length)) return markToken(at, end, symbol);
    const amount = this.mayOpenAmount(symbol) ? readSigned(text, at, reader) : undefined;
    if (amount) return amount;
    if (this.last && matches(POSSESSIVE, text, at)) return markToken(at, at + 2, "'s");
    const word = SYMBOL_WORDS.get(symbol);
    if (word) return wordToken(at, end, symbol, reader.lexicon.word(word));
    if (isAscii(symbol.charCodeAt(0)) || !ANY_NUMERAL.test(symbol)) return markToken(at, end, symbol);
    return readFractionSign(text, at, reader) ?? unreadableToken(text, at, end);
  }
}

/** The one reader for drafts and evidence: text to words, marks and typed values. */
export function scan(text: string, reader: Reader): Token[] {
  return refine(text, new Scanner(text, reader).run(), reader);
}
