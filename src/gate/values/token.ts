import type { Terms } from "../glossary/terms.js";
import { MEANINGFUL_ROLES, type Role, type WordClass } from "../rulebook/grammar.js";
import type { Lexicon, Word } from "../rulebook/lexicon.js";
import { isAscii, isCapital } from "./characters.js";
import type { Decimal } from "./decimal.js";
import type { Locale } from "./locale.js";

/** What it takes to read text. Drafts and evidence are read with the same one. */
export interface Reader {
  readonly lexicon: Lexicon;
  readonly locale: Locale;
  /** The deployment's glossary, if it has one. */
  readonly terms?: Terms | undefined;
}

export interface Quantity {
  readonly amount: Decimal;
  readonly unit?: string | undefined;
  readonly ordinal?: boolean;
  /** The power of ten that a word or suffix gave it: 6 for "$5M". */
  readonly scale?: number;
  /** The figure as written, where "in thousands" elsewhere in the text has scaled it. */
  readonly written?: string;
}

/** Any part may be unstated, as in "March 17" or "October 2026". */
export interface CalendarDate {
  readonly year?: number | undefined;
  readonly month?: number | undefined;
  readonly day?: number | undefined;
  readonly weekday?: number | undefined;
}

export interface ClockTime {
  readonly minutes: number;
  readonly seconds?: number | undefined;
  readonly zone?: string | undefined;
}

/** `within` is a deadline, which prose often states without the word. */
export type Bound = "over" | "atLeast" | "under" | "atMost" | "within" | "about" | "nearly" | "justOver";

export type TokenKind = "word" | "number" | "date" | "time" | "id" | "link" | "mark" | "unreadable";

export class Token {
  readonly isValue: boolean;
  word: Word | undefined = undefined;
  readonly role: Role | undefined = undefined;
  /** A value, or a word that is more than grammar. */
  readonly isContent: boolean;
  quantity: Quantity | undefined = undefined;
  date: CalendarDate | undefined = undefined;
  time: ClockTime | undefined = undefined;
  bound: Bound | undefined = undefined;
  capital = false;
  /** A unit that comes a word later, as in "50 flight hours". */
  laterUnit: string | undefined = undefined;
  /** Already read as part of a neighbour, like "at least" before a number. */
  readonly absorbed: boolean = false;
  /** The words round it name one cell of a printed table. */
  isCaptioned = false;
  /** What follows is set by the one pass over its sentence's syntax. */
  at = 0;
  /** Which group (the words between two prepositions, verbs or marks), phrase and clause it is in. */
  group = 0;
  phrase = 0;
  clause = 0;
  /** The preposition that opens its group. */
  lead: Token | undefined = undefined;
  /** A participle or an infinitive is `bare`. */
  verb: "finite" | "bare" | undefined = undefined;
  /** The "not" or "no" in whose scope it stands. */
  negator: Token | undefined = undefined;
  inBrackets = false;

  constructor(
    readonly kind: TokenKind,
    public start: number,
    public end: number,
    public text: string,
    /** Equal for two spellings of one thing. */
    public key: string,
  ) {
    this.isValue = kind !== "word" && kind !== "mark";
    this.isContent = kind !== "mark";
  }

  /** What two tokens are matched on. */
  get term(): string {
    return this.word ? this.word.stem : this.key;
  }

  copy(): Token {
    return Object.assign(new Token(this.kind, this.start, this.end, this.text, this.key), this);
  }

  is(wordClass: WordClass): boolean {
    return this.word?.classes.has(wordClass) === true;
  }

  /** Capitalised, and not just for opening its sentence. */
  get isName(): boolean {
    return this.capital && this.at > 0;
  }

  /** The one way to change its role, or to absorb it, since `isContent` depends on both. */
  recast(role: Role | undefined, absorbed = this.absorbed): void {
    const own = this as { role: Role | undefined; absorbed: boolean; isContent: boolean };
    own.role = role;
    own.absorbed = absorbed;
    if (absorbed || !this.word) own.isContent = !absorbed && this.kind !== "mark";
    else own.isContent = role ? MEANINGFUL_ROLES.has(role) : !this.word.isCore;
  }

  absorb(): void {
    this.recast(undefined, true);
  }
}

export function wordToken(start: number, end: number, text: string, word: Word): Token {
  const token = new Token("word", start, end, text, word.key);
  const first = text.charCodeAt(0);
  token.word = word;
  token.recast(word.role);
  token.capital = isAscii(first) ? isCapital(first) : text[0] !== text[0]?.toLowerCase();
  return token;
}

export function numberToken(text: string, start: number, end: number, quantity: Quantity): Token {
  const token = new Token("number", start, end, text.slice(start, end), quantity.amount);
  token.quantity = quantity;
  return token;
}

export function markToken(start: number, end: number, mark: string): Token {
  return new Token("mark", start, end, mark, mark);
}

export function unreadableToken(text: string, start: number, end: number): Token {
  const written = text.slice(start, end);
  return new Token("unreadable", start, end, written, written.toLowerCase());
}
