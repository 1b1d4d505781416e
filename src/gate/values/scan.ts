import { CONTRACTIONS, NEGATED_STEMS, wordSet } from "../rulebook/grammar.js";
import type { Word } from "../rulebook/lexicon.js";
import {
  dateToken,
  MONTHS,
  readDigitDate,
  readMonthDate,
  readOrdinalDate,
  readTime,
  timeToken,
  WEEKDAYS,
} from "./dates.js";
import { readNumeral, readSpelledNumeral } from "./numerals.js";
import { refine } from "./refine.js";
import { matchAt, numberToken, type Reader, Token, unreadableToken, wordToken } from "./token.js";
import { currencyOf } from "./units.js";

const LETTERS = /\p{L}[\p{L}\p{M}]*/uy;
const LINK =
  /(?:[a-z][a-z\d+.-]{0,20}:\/\/|(?:urn|mailto|tel|doi|data|javascript|did|arn):(?=\S)|www\.)[^\s<>"“”|]+|[\p{L}\d][\p{L}\d._%+'-]{0,63}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63})+|(?:[a-z\d-]{1,63}\.){1,6}(?:com|org|net|io|gov|edu|example|co\.uk|info|app|dev|ai|eu)(?![\p{L}\d])(?:\/[^\s<>"“”|]*)?/iuy;
const IDENTIFIER = /[\p{L}\d]+(?:(?:[-_./]|:(?=\p{L}*\d))[\p{L}\d]+){0,24}/uy;
/** Digit groups that no quantity has: a leading zero, or three or more parts. */
const DIGIT_CODE =
  /(?:0\d+(?:[-/]\d+)*|\d+-0\d+(?:-\d+)*|\d+(?:[-/]\d+){2,}|\d+(?:\.\d+){2,})(?![\p{L}\d]|[-.,/][\p{L}\d])/uy;
const CODE_GOES_ON = /[-_](?:\d+[-_]?\p{Lu}|\p{Lu}+(?![\p{L}])|\p{L}+\d)/uy;
const SIGNED_CURRENCY =
  /([-−–+] ?)?((?:[A-Za-z.]{1,4})?\p{Sc}|(?:us|hk|nz|u\.s|US|HK|NZ|c|C) \$|[A-Z]{3}(?: \p{Sc})?) ?([-−(]?)(?=\.?\d)/uy;
const APOSTROPHE_ENDING = /['’](s|t|re|ve|ll|d|m)(?![\p{L}\d])/iuy;
const INITIALS = /(?:[A-Za-z]\.){2,}(?![\p{L}\d])/uy;
const VULGAR_FRACTIONS: Readonly<Record<string, string>> = { "½": "0.5", "¼": "0.25", "¾": "0.75" };
const SYMBOL_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    and: "&",
    yes: "✓✔✅☑👍",
    not: "✗✘❌✖🚫≠👎",
    up: "↑▲⬆📈",
    down: "↓▼⬇📉",
    to: "→",
    above: ">",
    below: "<",
  }).flatMap(([word, symbols]) => [...symbols].map((symbol) => [symbol, word] as const)),
);
const BEFORE_MONTH = wordSet("in of since until by from for during through to on last early late mid");
const PREFIXES = wordSet("non pre re co un");
const AFTER_NUMBER_SIGN = /\. ?[A-Z-]{0,5}\d/y;
const SLASHED_LETTERS = /[A-Z]\/[A-Z](?![\p{L}\d/])/uy;
const DOSES_A_DAY: ReadonlyMap<string, string> = new Map(Object.entries({ qd: "1", bid: "2", tid: "3", qid: "4" }));
const ONCE_IN_A_PERIOD =
  /[ -](?:(?:an?|per|every|each) (?:\w+ )?(?:hour|day|night|week|month|quarter|year)|(?:hour|dai|night|week|month|quarter|year|annual)ly)|[.,]/y;
const TAKES_IS = wordSet("it that there here he she what who");

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isAsciiLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const isAlphanumeric = (code: number): boolean => isDigit(code) || isAsciiLetter(code);

/** Accents are dropped, so that "Lisiere" is "Lisière". Look-alike letters of other scripts stay different. */
function fold(written: string, ascii: boolean): string {
  const lower = written.toLowerCase();
  return ascii ? lower : lower.normalize("NFKD").replace(/(?<=[a-z])[\u0300-\u036f]+/g, "");
}

class Scanner {
  readonly tokens: Token[] = [];
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly reader: Reader,
  ) {}

  run(): Token[] {
    const { text } = this;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === 32 || code === 9 || code === 13 || code === 160) this.at++;
      else if (isDigit(code)) this.add(this.readDigits());
      else if (isAsciiLetter(code) || (code > 127 && matchAt(LETTERS, text, this.at))) this.readLetters();
      else this.add(this.readSigned(code) ?? this.readMark(code));
    }
    return this.tokens;
  }

  private add(token: Token): void {
    this.tokens.push(token);
    this.at = token.end;
  }

  private addWord(start: number, end: number, word: Word): void {
    this.add(wordToken(start, end, this.text.slice(start, end), word));
  }

  private readMark(code: number): Token {
    const { text, at } = this;
    const mark = code < 128 ? (text[at] as string) : String.fromCodePoint(text.codePointAt(at) ?? code);
    const isPossessive = this.tokens.at(-1)?.end === at && matchAt(APOSTROPHE_ENDING, text, at)?.[1] === "s";
    if (isPossessive) return new Token("mark", at, at + 2, "'s", "'s");
    const amount = VULGAR_FRACTIONS[mark];
    if (amount) return numberToken(text, at, at + 1, { amount });
    const word = SYMBOL_WORDS.get(mark);
    if (word) return wordToken(at, at + mark.length, mark, this.reader.lexicon.word(word));
    if (code > 127 && /\p{N}/u.test(mark)) return unreadableToken(text, at, at + mark.length);
    return new Token("mark", at, at + mark.length, mark, mark);
  }

  /** An amount that opens with a sign, a currency or a decimal point. */
  private readSigned(code: number): Token | undefined {
    const { text, at, reader } = this;
    if (code < 128 && code !== 36 && code !== 45 && code !== 43 && code !== 46) return undefined;
    const previous = this.tokens.at(-1);
    const joined = previous?.end === at && (previous.kind !== "mark" || /[%)]/.test(previous.key));
    const isMinus = code === 45 || code === 0x2212 || code === 0x2013;
    if ((isMinus || code === 43 || code === 46) && joined) return undefined;
    if (code === 46) return isDigit(text.charCodeAt(at + 1)) ? readNumeral(text, at, { start: at }, reader) : undefined;
    if ((isMinus || code === 43) && isDigit(text.charCodeAt(at + 1))) {
      return readNumeral(text, at + 1, { start: at, negative: isMinus }, reader);
    }
    return this.readMoney();
  }

  private readMoney(): Token | undefined {
    const { text, at } = this;
    const [written = "", sign = "", symbol = "", inner] = matchAt(SIGNED_CURRENCY, text, at) ?? [];
    const currency = written && sign.length < 2 ? currencyOf(symbol) : undefined;
    if (!currency) return undefined;
    const negative = Boolean(inner) || (sign !== "" && sign !== "+");
    const token = readNumeral(text, at + written.length, { start: at, currency, negative }, this.reader);
    if (token && inner === "(" && text[token.end] === ")") token.end++;
    return token;
  }

  private readLink(): Token | undefined {
    const written = matchAt(LINK, this.text, this.at)?.[0];
    if (!written) return undefined;
    let end = written.length;
    while (/[.,;:!?'’*_\]]/.test(written[end - 1] ?? "") || (written[end - 1] === ")" && !written.includes("("))) end--;
    const link = written.slice(0, end);
    return new Token("link", this.at, this.at + end, link, linkKey(link));
  }

  private identifier(written: string): Token {
    // "P2s" is the plural of an identifier.
    return new Token(
      "id",
      this.at,
      this.at + written.length,
      written,
      written.replace(/(?<=^[A-Z]+\d+)s$/, "").toLowerCase(),
    );
  }

  private readDigits(): Token {
    const { text, at, reader, tokens } = this;
    let end = at;
    while (isDigit(text.charCodeAt(end))) end++;
    const last = tokens.at(-1);
    const continued = last && /^(?:[-–]|to|and|through)$/.test(last.key) ? tokens.at(-2) : undefined;
    const dated = end - at <= 4 ? (readDigitDate(text, at, reader, continued) ?? readTime(text, at)) : undefined;
    if (dated) return dated;
    const code = text[end] === " " && text[at] !== "0" ? undefined : matchAt(DIGIT_CODE, text, at)?.[0];
    const grouped = reader.locale.decimalComma && /^[1-9]\d{0,2}(?:\.\d{3})+$/.test(code ?? "");
    if (code && !grouped) return this.identifier(code);
    const link = text[end] === " " ? undefined : this.readLink();
    const numeral =
      link ?? (matchAt(CODE_GOES_ON, text, end) ? undefined : readNumeral(text, at, { start: at }, reader));
    return numeral ?? this.identifier(matchAt(IDENTIFIER, text, at)?.[0] ?? text.slice(at, end));
  }

  private readLetters(): void {
    const { text, at, reader } = this;
    let end = at;
    while (isAsciiLetter(text.charCodeAt(end))) end++;
    const ascii = !(text.charCodeAt(end) > 127 && matchAt(LETTERS, text, at) && LETTERS.lastIndex > end);
    if (!ascii) end = LETTERS.lastIndex;
    const key = fold(text.slice(at, end), ascii);
    const next = text.charCodeAt(end);
    const value =
      (MONTHS.has(key) ? readMonthDate(text, at, end, reader) : undefined) ??
      (end - at <= 3 && !isAsciiLetter(text.charCodeAt(end + 1)) ? this.readMoney() : undefined) ??
      (next !== 32 && (isDigit(next) || text.charCodeAt(end + 1) > 32) ? this.readCompound(key, end) : undefined);
    if (value) this.add(value);
    else if (end - at > 3 || !this.readShorthand(key, end)) this.readWord(reader.lexicon.word(key), end);
  }

  /** "No. 4", "P/N", "non-refundable" and a prescription's "BID". */
  private readShorthand(key: string, end: number): boolean {
    const { text, at } = this;
    const { lexicon } = this.reader;
    const doses = text[at] === key[0]?.toUpperCase() && text[end - 1] === "D" ? DOSES_A_DAY.get(key) : undefined;
    const joined = PREFIXES.has(key) && text[end] === "-" ? matchAt(LETTERS, text, end + 1)?.[0] : undefined;
    if (doses) {
      this.add(numberToken(text, at, end, { amount: doses, unit: "times" }));
      this.addWord(at, end, lexicon.word("daily"));
    } else if (joined) this.addWord(at, end + 1 + joined.length, lexicon.word(key + fold(joined, false)));
    else if (
      key === "no" &&
      matchAt(AFTER_NUMBER_SIGN, text, end) &&
      this.tokens.at(-1)?.key !== ":" &&
      (at > 0 || (text[end + 2] !== undefined && text.length < 12))
    )
      this.addWord(at, end + 1, lexicon.word("number"));
    else if (key.length === 1 && matchAt(SLASHED_LETTERS, text, at))
      this.addWord(at, at + 3, lexicon.word(key + text[at + 2]?.toLowerCase()));
    else return false;
    return true;
  }

  /** Letters that run on into a link, an identifier or initials. */
  private readCompound(key: string, end: number): Token | undefined {
    const { text, at } = this;
    if (key === "t" && this.tokens.at(-1)?.kind === "date" && this.tokens.at(-1)?.end === at)
      return readTime(text, end);
    const link = this.readLink();
    if (link) return link;
    const initials = end - at === 1 ? matchAt(INITIALS, text, at)?.[0] : undefined;
    if (initials)
      return wordToken(
        at,
        at + initials.length,
        initials,
        this.reader.lexicon.word(initials.replaceAll(".", "").toLowerCase()),
      );
    const written = (matchAt(IDENTIFIER, text, at)?.[0] ?? "").replace(/(?<=\d)(?:-[a-z]{3,})+$/, "");
    const isPeriod = key === "fy" || key === "mid" || /^[a-z]+-(?:of|to|for|by|in)-/.test(written);
    return /\d/.test(written) && !isPeriod ? this.identifier(written) : undefined;
  }

  private readWord(word: Word, end: number): void {
    const { text, at, reader } = this;
    const { lexicon } = reader;
    const ending =
      text.charCodeAt(end) === 39 || text.charCodeAt(end) === 0x2019 ? matchAt(APOSTROPHE_ENDING, text, end) : null;
    if (ending) return this.readContraction(word, end, (ending[1] ?? "").toLowerCase());
    const phrase = word.phrases.length > 0 ? this.readPhrase(word, end) : undefined;
    const value = phrase ?? this.readNamedValue(word, end);
    if (value) return this.add(value);
    if (word.key !== "cannot") return this.addWord(at, end, word);
    this.addWord(at, at + 3, lexicon.word("can"));
    this.addWord(at + 3, end, lexicon.word("not"));
  }

  private readContraction(word: Word, end: number, ending: string): void {
    const { at } = this;
    const { lexicon } = this.reader;
    const last = end + 1 + ending.length;
    if (ending === "t") {
      const verb = word.key.slice(0, -1);
      this.addWord(
        at,
        Math.max(at + 1, end - 1),
        lexicon.word(Object.hasOwn(NEGATED_STEMS, verb) ? (NEGATED_STEMS[verb] ?? verb) : verb),
      );
      this.addWord(this.at, last, lexicon.word("not"));
      return;
    }
    const named = this.readNamedValue(word, end);
    if (named) this.add(named);
    else this.addWord(at, end, word);
    const expansion = ending === "s" && TAKES_IS.has(word.key) ? "is" : CONTRACTIONS[ending];
    if (expansion) this.addWord(end, last, lexicon.word(expansion));
    else this.add(new Token("mark", end, last, "'s", "'s"));
  }

  private readPhrase(word: Word, end: number): Token | undefined {
    const { text, at } = this;
    for (const { rest, reading } of word.phrases) {
      let last = end;
      const matches = rest.every((part) => {
        const from = last + 1;
        last = from + part.length;
        return (text[from - 1] === " " || text[from - 1] === "-") && text.slice(from, last).toLowerCase() === part;
      });
      if (matches && !isAlphanumeric(text.charCodeAt(last)))
        return wordToken(at, last, text.slice(at, last), this.reader.lexicon.word(reading));
    }
    return undefined;
  }

  /** A word that is a value by itself: a numeral, a month, a weekday or a time of day. */
  private readNamedValue(word: Word, end: number): Token | undefined {
    const { text, at, reader } = this;
    const { key } = word;
    if (word.number || (key === "a" && /^ (?:hundred|thousand|[mb]illion|dozen)\b/.test(text.slice(end, end + 10)))) {
      const numeral = readSpelledNumeral(text, at, reader);
      return numeral?.quantity?.ordinal ? (readOrdinalDate(text, numeral) ?? numeral) : numeral;
    }
    const previous = this.tokens.at(-1)?.key ?? "";
    const month = MONTHS.get(key);
    if (month && (BEFORE_MONTH.has(previous) || (key.length > 3 && (key !== "march" || text[at] === "M")))) {
      return key === "may" && text[at] === "m" && previous !== "in" ? undefined : dateToken(text, at, end, { month });
    }
    if (key.endsWith("day") && WEEKDAYS.includes(key))
      return dateToken(text, at, end, { weekday: WEEKDAYS.indexOf(key) });
    if (key === "noon" || key === "midnight") return timeToken(text, at, end, key === "noon" ? 720 : 0);
    const isFrequency = key === "twice" || (key === "once" && matchAt(ONCE_IN_A_PERIOD, text, end) !== null);
    return isFrequency ? numberToken(text, at, end, { amount: key === "once" ? "1" : "2", unit: "times" }) : undefined;
  }
}

/** Hosts and mail addresses ignore case; a path does not. */
export function linkKey(link: string): string {
  return link
    .replace(/^(?:mailto:|https:\/\/)/i, "")
    .replace(/^(?:\w+:\/\/)?[^/]*/, (host) => host.toLowerCase())
    .replace(/\/$/, "");
}

/** The one reader for drafts and evidence: text to words, marks and typed values. */
export function scan(text: string, reader: Reader): Token[] {
  return refine(text, new Scanner(text, reader).run(), reader);
}
