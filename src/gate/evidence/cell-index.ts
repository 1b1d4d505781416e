import type { Cell } from "../contract.js";
import { append } from "../lists.js";
import type { Token } from "../values/token.js";
import type { CellReading } from "./cell.js";
import type { Field, Relation } from "./relation.js";
import { magnitudeOf, TouchedCells } from "./touched-cells.js";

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
const SHORTEST_PROSE = 5;
/** The template of a calculator's result, whose labels say exactly what was computed and so cannot be shortened. */
export const CALCULATION = "calculate";
const LETTER_OR_DIGIT = /[\p{L}\d]/u;
const LAST_CAPITAL = "Z".charCodeAt(0);

export const isMatchable = (token: Token): boolean => token.kind !== "mark" && token.role !== "article";

export const isCalculation = ({ relation }: Field): boolean => relation.item.template === CALCULATION;

/** The rows of these entries of one column, in order. */
export function rowsHolding(entries: readonly Entry[]): readonly number[] {
  const [only] = entries;
  return only && entries.length === 1 ? only.rows : entries.flatMap((entry) => entry.rows).sort((a, b) => a - b);
}

/** A column of statuses is read whole, since a draft may put one in other words. A column of names is not. */
function isVaried({ relation: { rows }, index }: Field): boolean {
  if (rows.length <= READ_WHOLE) return false;
  return new Set(rows.slice(0, READ_WHOLE).map((row) => row[index])).size > READ_WHOLE / 2;
}

function isProse({ field, words }: Entry): boolean {
  if (words.length < SHORTEST_PROSE || field.echoes || isCalculation(field)) return false;
  return words.some((token) => token.word && !token.capital);
}

const opensInCapitals = ({ capital, text }: Token): boolean => capital && text.charCodeAt(1) <= LAST_CAPITAL;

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
  private readonly touched: TouchedCells;

  constructor(relations: readonly Relation[], mentioned: readonly Token[], decimalComma: boolean) {
    this.touched = new TouchedCells(mentioned, decimalComma);
    for (const relation of relations) for (const field of relation.fields) this.addField(field);
  }

  /** Cells whose number is this one, sign and unit aside. */
  withMagnitude(token: Token): readonly Entry[] {
    return this.byMagnitude.get(magnitudeOf(token.key)) ?? [];
  }

  /** So many cells hold this word that not all were read, so it cannot stand for one of them. */
  isCrowded(token: Token): boolean {
    return this.touched.isCrowded(token);
  }

  private addField(field: Field): void {
    const { touched } = this;
    const { rows } = field.relation;
    const magnitudes = touched.magnitudes(field.scale);
    const isLarge = rows.length > READ_WHOLE;
    const isText = field.kind === "text";
    const readUntouched = isText && isVaried(field) ? 0 : READ_WHOLE;
    const entries = new Map<Cell, Entry>();
    for (let row = 0; row < rows.length; row++) {
      const raw = rows[row]?.[field.index];
      if (raw == null || typeof raw === "boolean") continue;
      if (typeof raw === "number" && !magnitudes.has(Math.abs(raw))) continue;
      if (typeof raw === "string" && isLarge && !touched.mayStateValue(raw, field, magnitudes)) continue;
      const known = entries.size > 0 ? entries.get(raw) : undefined;
      if (known) known.rows.push(row);
      else if (!isText || entries.size < readUntouched || touched.admitText(String(raw)))
        entries.set(raw, this.addEntry(field, raw, row));
    }
  }

  private addEntry(field: Field, raw: Cell, row: number): Entry {
    const cell = field.read(row);
    const words = cell.kind === "text" ? cell.tokens.filter(isMatchable) : [];
    const entry = { field, raw, rows: [row], cell, words };
    if (cell.kind === "value") this.addValue(entry, row);
    else this.addText(entry);
    return entry;
  }

  private addValue(entry: Entry, row: number): void {
    const quantity = entry.field.quantity(row);
    if (quantity) append(this.byMagnitude, magnitudeOf(quantity.amount), entry);
    else this.moments.push(entry);
  }

  private addText(entry: Entry): void {
    const [first, second] = entry.words;
    if (!first || !LETTER_OR_DIGIT.test(String(entry.raw))) return;
    if (isProse(entry)) this.prose.push(entry);
    append(this.byOpening, second ? `${first.term} ${second.term}` : first.term, entry);
    for (const token of entry.words) if (token.isContent) this.addWord(entry, token);
  }

  private addWord(entry: Entry, token: Token): void {
    const { term, word, date } = token;
    if (this.byTerm.get(term)?.at(-1) === entry) return;
    append(this.byTerm, term, entry);
    if (date) this.dated.push(entry);
    if (!word) return;
    append(this.byRoot, word.negates?.stem ?? word.root, entry);
    if (opensInCapitals(token)) append(this.coded, token.key[0] ?? "", entry);
  }
}
