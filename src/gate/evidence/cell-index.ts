import type { Cell } from "../contract.js";
import { append } from "../lists.js";
import { parse } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { type CellReading, readCell } from "./cell.js";
import type { Field, Relation } from "./relation.js";
import { magnitudeOf, TouchedCells } from "./touched-cells.js";
import { type Term, WordIndex } from "./word-index.js";

/** One distinct value of a column, and the rows that hold it. */
export interface Entry {
  readonly field: Field;
  readonly rows: number[];
  readonly cell: CellReading;
  /** For text, its words and values that are more than grammar. */
  readonly words: readonly Token[];
  readonly isProse: boolean;
}

export interface CellTerm extends Term {
  readonly token: Token;
  readonly entry: Entry;
}

/** A column with no more distinct values than this is read whole; past that, only cells that the draft touches are. */
const READ_WHOLE = 64;
const SHORTEST_PROSE = 5;

const CUT_SHORT = /^[A-Z]{3,5}$/;

/** `ON_HOLD` as a draft says it. */
export const spokenCode = (code: string): string => code.toLowerCase().replace(/[ _]+/g, " ");

export const mayBeCutShort = ({ text, word }: Token): boolean => CUT_SHORT.test(text) && !word?.list && !word?.form;
export const openingOf = ({ key }: Token): string => key.slice(0, "abc".length);

/** A column of statuses is read whole, since a draft may put one in other words. A column of names is not. */
function isVaried({ relation: { rows }, index }: Field): boolean {
  if (rows.length <= READ_WHOLE) return false;
  return new Set(rows.slice(0, READ_WHOLE).map((row) => row[index])).size > READ_WHOLE / 2;
}

function wordsOf({ tokens }: CellReading): Token[] {
  if (tokens.length > 1) parse(tokens);
  const content = tokens.filter((token) => token.isContent || token.key === "a.");
  // A cell such as "None" or "IT" is named by the little that it has.
  return content.length > 0 ? content : tokens.filter(({ word }) => word);
}

/** Finds the cells that a draft mentions, without reading the rest of a large table. */
export class CellIndex {
  readonly words = new WordIndex<CellTerm>();
  /** Words in capitals that may be longer ones cut short, as COLL is, by their first letters. */
  readonly codes = new Map<string, CellTerm[]>();
  /** The words of each code's other names, even if no row here has the code. */
  readonly meanings = new WordIndex<CellTerm>();
  readonly moments: Entry[] = [];
  /** Cells long enough to be restated in other words, which are also read as passages. */
  readonly prose: Entry[] = [];
  private readonly byMagnitude = new Map<number, Entry[]>();
  private readonly touched: TouchedCells;

  constructor(relations: readonly Relation[], mentioned: readonly Token[], decimalComma: boolean) {
    this.touched = new TouchedCells(mentioned, decimalComma);
    for (const relation of relations) for (const field of relation.fields) this.addField(field);
  }

  /** Cells whose number may be this one, sign and unit aside. */
  withMagnitude(amount: string): readonly Entry[] {
    return this.byMagnitude.get(magnitudeOf(amount)) ?? [];
  }

  /** So many cells hold this word that not all were read, so it cannot stand for one of them. */
  isCrowded(token: Token): boolean {
    return this.touched.isCrowded(token);
  }

  private addField(field: Field): void {
    if (field.codes) this.addCodes(field, field.codes);
    const { touched } = this;
    const { rows } = field.relation;
    const isLarge = rows.length > READ_WHOLE;
    const isText = field.kind === "text";
    const magnitudes = touched.magnitudes(field);
    const readUntouched = isText && isVaried(field) ? 0 : READ_WHOLE;
    let entries: Map<Cell, Entry> | undefined;
    for (let row = 0; row < rows.length; row++) {
      const raw = rows[row]?.[field.index];
      if (raw == null || typeof raw === "boolean") continue;
      if (typeof raw === "number" && field.kind !== "date" && !magnitudes.has(magnitudeOf(raw))) continue;
      if (typeof raw === "string" && isLarge && !touched.mayStateValue(raw, field, magnitudes)) continue;
      const known = entries?.get(raw);
      if (known) known.rows.push(row);
      else if (!isText || (entries?.size ?? 0) < readUntouched || touched.admitText(String(raw))) {
        const entry = this.addEntry(field, row);
        if (row + 1 < rows.length) entries = (entries ?? new Map()).set(raw, entry);
      }
    }
  }

  /** A code's other names stand for its rows, as the code itself does. */
  private addCodes(field: Field, codes: NonNullable<Field["codes"]>): void {
    for (const [code, phrases] of Object.entries(codes)) {
      const rows = field.relation.allRows.filter((row) => String(field.raw(row)) === code);
      for (const phrase of phrases) {
        const cell = readCell(phrase, field.reader, true);
        const entry = { field, rows, cell, words: wordsOf(cell), isProse: false };
        for (const token of entry.words) {
          const term = { word: token.word, key: token.key, date: undefined, token, entry };
          this.meanings.add(term);
          if (rows.length > 0 && phrase !== spokenCode(code)) this.words.add(term);
        }
      }
    }
  }

  private addEntry(field: Field, row: number): Entry {
    const cell = field.read(row);
    const words = cell.kind === "text" ? wordsOf(cell) : [];
    const isProse =
      words.length >= SHORTEST_PROSE && !field.echoes && words.some((token) => token.word && !token.capital);
    const entry = { field, rows: [row], cell, words, isProse };
    const quantity = field.quantity(row);
    if (quantity) append(this.byMagnitude, magnitudeOf(quantity.amount), entry);
    else if (cell.kind === "value") this.moments.push(entry);
    if (quantity?.written && quantity.written !== quantity.amount)
      append(this.byMagnitude, magnitudeOf(quantity.written), entry);
    if (isProse) this.prose.push(entry);
    for (const token of field.echoes ? [] : words) {
      const term = { word: token.word, key: token.key, date: token.date, token, entry };
      this.words.add(term);
      if (mayBeCutShort(token)) append(this.codes, openingOf(token), term);
    }
    return entry;
  }
}
