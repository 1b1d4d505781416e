import type { Cell } from "../contract.js";
import { append } from "../lists.js";
import { dateOf } from "../values/compare.js";
import { shift } from "../values/decimal.js";
import type { Token } from "../values/token.js";
import type { CellReading } from "./cell.js";
import type { Field, Relation } from "./relation.js";

/** One distinct value of a column, and the rows that hold it. */
export interface Entry {
  readonly field: Field;
  readonly raw: Cell;
  readonly rows: number[];
  readonly cell: CellReading;
  /** For text, the tokens that a draft must repeat to name it. */
  readonly words: readonly Token[];
}

/** A column with no more distinct values than this is read whole; past that, only cells that the draft touches are. */
const READ_WHOLE = 64;
/** A word in more cells than this cannot stand for one of them. */
const CROWD = 16;
const SHORTEST_PROSE = 5;
/** The template of a calculator's result, whose labels say exactly what was computed and so cannot be shortened. */
export const CALCULATION = "calculate";
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const FORMATTED_NUMBER = /^[-(]?\p{Sc}?-?\d{1,3}(?:,\d{3})*(?:\.\d+)?[%)]?$/u;

export const isMatchable = (token: Token): boolean => token.kind !== "mark" && token.role !== "article";

export const isCalculation = ({ relation }: Field): boolean => relation.item.template === CALCULATION;

/** The rows of these entries of one column, in order. */
export function rowsHolding(entries: readonly Entry[]): readonly number[] {
  const [only] = entries;
  return only && entries.length === 1 ? only.rows : entries.flatMap((entry) => entry.rows).sort((a, b) => a - b);
}

/** Calls back with a case-blind hash of each run of letters or digits. */
function eachWordHash(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    if ((code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122) || code > 191) {
      hash = (Math.imul(hash, 31) + (code | 32)) & 0x3fffffff;
    } else if (hash !== 0) {
      visit(hash);
      hash = 0;
    }
  }
}

const magnitudeOf = (amount: string | number): number => Math.abs(Number(amount));

/** Finds the cells that a draft mentions, without reading the rest of a large table. */
export class CellIndex {
  /** Text cells by their first term, or their first two. */
  readonly byOpening = new Map<string, Entry[]>();
  readonly byTerm = new Map<string, Entry[]>();
  /** By each word's root, and by what is left of "unpaid" without its prefix. */
  readonly byRoot = new Map<string, Entry[]>();
  /** Cells with a word in capitals, which may be a longer one cut short, by its first letter. */
  readonly coded = new Map<string, Entry[]>();
  /** Text cells with a date in them. */
  readonly dated: Entry[] = [];
  readonly moments: Entry[] = [];
  /** Cells long enough to be restated in other words, which are also read as passages. */
  readonly prose: Entry[] = [];
  private readonly byMagnitude = new Map<number, Entry[]>();
  private readonly wanted = new Set<number>();
  /** For each of the draft's words, how many cells that it only partly names were kept. */
  private readonly partial = new Map<number, number>();
  private readonly wantedMoments: readonly Token[];

  constructor(
    relations: readonly Relation[],
    private readonly mentioned: readonly Token[],
    private readonly decimalComma: boolean,
  ) {
    for (const token of mentioned) if (token.quantity) this.wanted.add(magnitudeOf(token.key));
    const moments = mentioned.filter((token) => token.time ?? dateOf(token));
    this.wantedMoments = [...new Map(moments.map((token) => [token.key, token])).values()];
    for (const relation of relations) for (const field of relation.fields) this.addField(field);
  }

  /** Cells whose number is this one, sign and unit aside. */
  withMagnitude(token: Token): readonly Entry[] {
    return this.byMagnitude.get(magnitudeOf(token.key)) ?? [];
  }

  /** So many cells hold this word that not all were read, so it cannot stand for one of them. */
  isCrowded(token: Token): boolean {
    let crowded = false;
    if (this.partial.size > 0)
      eachWordHash(token.text, (hash) => {
        crowded ||= (this.partial.get(hash) ?? 0) > CROWD;
      });
    return crowded;
  }

  private touches(text: string): boolean {
    if (this.partial.size === 0)
      for (const token of this.mentioned) eachWordHash(token.text, (hash) => this.partial.set(hash, 0));
    let [whole, fresh] = [true, false];
    eachWordHash(text, (hash) => {
      const count = this.partial.get(hash);
      if (count === undefined) whole = false;
      else {
        fresh ||= count <= CROWD;
        if (count <= CROWD) this.partial.set(hash, count + 1);
      }
    });
    return whole || fresh;
  }

  private addField(field: Field): void {
    const { rows } = field.relation;
    const { index, scale } = field;
    const unscaled = this.mentioned.flatMap((token) =>
      scale !== 0 && token.quantity ? magnitudeOf(shift(token.key, -scale)) : [],
    );
    const wanted = scale === 0 ? this.wanted : new Set(unscaled);
    const entries = new Map<Cell, Entry>();
    const isLarge = rows.length > READ_WHOLE;
    // A column of statuses is read whole, since a draft may put one in other words. A column of names is not.
    const isVaried =
      isLarge &&
      field.kind === "text" &&
      new Set(rows.slice(0, READ_WHOLE).map((row) => row[index])).size > READ_WHOLE / 2;
    for (let row = 0; row < rows.length; row++) {
      const raw = (rows[row] as readonly (Cell | undefined)[])[index];
      if (raw == null || typeof raw === "boolean") continue;
      if (typeof raw === "number" ? !wanted.has(Math.abs(raw)) : isLarge && this.isUnwantedValue(raw, field, wanted))
        continue;
      const known = entries.size > 0 ? entries.get(raw) : undefined;
      if (known) known.rows.push(row);
      else if ((entries.size < READ_WHOLE && !isVaried) || field.kind !== "text" || this.touches(String(raw))) {
        const cell = field.read(row);
        const words = cell.kind === "text" ? cell.tokens.filter(isMatchable) : [];
        const entry = { field, raw, rows: [row], cell, words };
        entries.set(raw, entry);
        this.addEntry(entry);
      }
    }
  }

  /** Rules out a plain ISO date without reading it. */
  private isUnwantedMoment(text: string): boolean {
    if (this.wantedMoments.length === 0) return true;
    if (this.wantedMoments.length > READ_WHOLE || !ISO_DATE.test(text)) return false;
    const year = Number(text.slice(0, 4));
    const month = Number(text.slice(5, 7));
    const day = Number(text.slice(8, 10));
    return !this.wantedMoments.some((token) => {
      const date = dateOf(token);
      return date
        ? (date.year ?? year) === year && (date.month ?? month) === month && (date.day ?? day) === day
        : text.length > 10;
    });
  }

  private isUnwantedValue(text: string, field: Field, wanted: ReadonlySet<number>): boolean {
    if (field.kind === "date" || field.kind === "time") return this.isUnwantedMoment(text);
    if (field.kind !== "number" || this.decimalComma) return false;
    const plain = Number(text);
    if (!Number.isNaN(plain)) return !wanted.has(Math.abs(plain)) && (text[0] !== "0" || text[1] === ".");
    return FORMATTED_NUMBER.test(text) && !wanted.has(Number(text.replace(/[^\d.]/g, "")));
  }

  private addEntry(entry: Entry): void {
    const [first, second] = entry.words;
    if (first && /[\p{L}\d]/u.test(String(entry.raw))) {
      if (
        entry.words.length >= SHORTEST_PROSE &&
        !entry.field.echoes &&
        entry.field.relation.item.template !== CALCULATION &&
        entry.words.some((token) => token.word && !token.capital)
      )
        this.prose.push(entry);
      append(this.byOpening, second ? `${first.term} ${second.term}` : first.term, entry);
      for (const token of entry.words) {
        if (!token.isContent || this.byTerm.get(token.term)?.at(-1) === entry) continue;
        append(this.byTerm, token.term, entry);
        if (token.date) this.dated.push(entry);
        if (token.word) append(this.byRoot, token.word.negates?.stem ?? token.word.root, entry);
        if (token.word && token.capital && token.text.charCodeAt(1) <= 90)
          append(this.coded, token.key[0] ?? "", entry);
      }
    } else if (entry.cell.kind === "value") {
      const quantity = entry.field.quantity(entry.rows[0] ?? 0);
      if (quantity) append(this.byMagnitude, magnitudeOf(quantity.amount), entry);
      else this.moments.push(entry);
    }
  }
}
