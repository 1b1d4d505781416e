import { onceEach } from "../lists.js";
import { withLetter } from "../rulebook/spelling.js";
import { isAlphanumeric } from "../values/characters.js";
import { dateOf } from "../values/compare.js";
import { amountsLike } from "../values/conversions.js";
import { shift } from "../values/decimal.js";
import type { CalendarDate, Token } from "../values/token.js";
import type { Field } from "./relation.js";

/** A word in more cells than this cannot stand for one of them. */
const CROWD = 16;
/** With more dates than this in the draft, reading a cell is quicker than comparing it with each. */
const MOST_MOMENTS = 64;
const MINOR_PLACES = [0, 2, 3];
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const ISO_DATE_LENGTH = "2000-01-01".length;
const FORMATTED_NUMBER = /^[-(]?\p{Sc}?-?\d{1,3}(?:,\d{3})*(?:\.\d+)?[%)]?$/u;
const FIRST_ACCENTED_LETTER = "À".charCodeAt(0);
const ZERO = "0".charCodeAt(0);

/** Coarse enough to hide a double's noise. A cell that it finds is then compared exactly. */
export const magnitudeOf = (amount: string | number): number => Math.fround(Math.abs(Number(amount)));

const isWordCode = (code: number): boolean => isAlphanumeric(code) || code >= FIRST_ACCENTED_LETTER;

function digitsAt(text: string, from: number, to: number): number {
  let value = 0;
  for (let at = from; at < to; at++) value = value * 10 + text.charCodeAt(at) - ZERO;
  return value;
}

/** Calls back with a case-blind hash of each run of letters or digits. */
function eachWordHash(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isWordCode(code)) hash = withLetter(hash, code);
    else if (hash !== 0) {
      visit(hash);
      hash = 0;
    }
  }
  if (hash !== 0) visit(hash);
}

/** Tells from a cell's raw text, without reading it, whether a draft can have mentioned it. */
export class TouchedCells {
  private readonly numbers: readonly Token[];
  private readonly byScale = new Map<number, ReadonlySet<number>>();
  /** Undefined for a time of day. */
  private readonly moments: readonly (CalendarDate | undefined)[];
  /** For each of the draft's words, how many cells that have it were let through. */
  private readonly counts = new Map<number, number>();

  constructor(
    private readonly mentioned: readonly Token[],
    private readonly decimalComma: boolean,
  ) {
    this.numbers = mentioned.filter((token) => token.quantity);
    const moments = mentioned.filter((token) => token.time ?? dateOf(token));
    this.moments = onceEach(moments, ({ key }) => key).map(dateOf);
  }

  /** The draft's numbers as a column could store them, sign aside: scaled, in cents, or a percentage as a fraction. */
  magnitudes({ scale, isMinorUnits }: Field): ReadonlySet<number> {
    const key = isMinorUnits ? Number.NaN : scale;
    const known = this.byScale.get(key);
    if (known) return known;
    const magnitudes = new Set<number>();
    for (const { key: amount, quantity } of this.numbers) {
      const shifts = isMinorUnits ? MINOR_PLACES : quantity?.unit === "%" ? [0, -2] : [-scale];
      for (const places of shifts) magnitudes.add(magnitudeOf(shift(amount, places)));
      for (const other of quantity ? amountsLike(quantity) : []) magnitudes.add(magnitudeOf(other));
    }
    this.byScale.set(key, magnitudes);
    return magnitudes;
  }

  /** False for a date or a number, written as text, that the draft surely does not state. */
  mayStateValue(text: string, { kind }: Field, magnitudes: ReadonlySet<number>): boolean {
    if (kind === "date" || kind === "time") return this.mayStateMoment(text);
    if (kind !== "number" || this.decimalComma) return true;
    const plain = Number(text);
    const isPaddedCode = text[0] === "0" && text[1] !== ".";
    if (!Number.isNaN(plain)) return isPaddedCode || magnitudes.has(magnitudeOf(plain));
    return !FORMATTED_NUMBER.test(text) || magnitudes.has(magnitudeOf(text.replace(/[^\d.]/g, "")));
  }

  /** Lets a text through if the draft has all its words, or one that is not yet crowded. */
  admitText(text: string): boolean {
    const { counts } = this;
    if (counts.size === 0) for (const token of this.mentioned) eachWordHash(token.text, (hash) => counts.set(hash, 0));
    let hasAll = true;
    let hasRare = false;
    eachWordHash(text, (hash) => {
      const count = counts.get(hash);
      if (count === undefined) hasAll = false;
      else if (count <= CROWD) {
        hasRare = true;
        counts.set(hash, count + 1);
      }
    });
    return hasAll || hasRare;
  }

  isCrowded({ text }: Token): boolean {
    if (this.counts.size === 0) return false;
    let isCrowded = false;
    eachWordHash(text, (hash) => {
      isCrowded ||= (this.counts.get(hash) ?? 0) > CROWD;
    });
    return isCrowded;
  }

  private mayStateMoment(text: string): boolean {
    if (this.moments.length === 0) return false;
    if (this.moments.length > MOST_MOMENTS || !ISO_DATE.test(text)) return true;
    const year = digitsAt(text, 0, 4);
    const month = digitsAt(text, 5, 7);
    const day = digitsAt(text, 8, 10);
    return this.moments.some((date) => {
      if (!date) return text.length > ISO_DATE_LENGTH;
      return (date.year ?? year) === year && (date.month ?? month) === month && (date.day ?? day) === day;
    });
  }
}
