import { flatMap } from "../lists.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import { markToken, type Reader, type Token, wordToken } from "../values/token.js";
import { unitNamed } from "../values/units.js";

interface Entry {
  readonly label: readonly Token[];
  readonly cell: readonly Token[];
}

const BLANK = /^(?:[-–—]*|n\/a)$/i;
const BLANK_READS_AS = ["not", "recorded"];

/** A unit or scale in a header's brackets, as in "Revenue ($ millions)", belongs to each number under it. */
function moveUnit(header: readonly Token[], cell: readonly Token[], reader: Reader): void {
  const opening = header.findIndex(({ key }) => key === "(");
  if (opening < 0) return;
  for (const token of header.slice(opening)) {
    const exponent = exponentOf(token.key.replace(/s$/, "")) ?? 0;
    const unit = exponent ? undefined : unitNamed(token.text, reader.lexicon);
    if (!exponent && !unit) continue;
    for (const value of cell) {
      const { quantity } = value;
      if (!quantity || (unit && quantity.unit)) continue;
      value.quantity = { ...quantity, amount: shift(quantity.amount, exponent), unit: quantity.unit ?? unit };
      value.key = value.quantity.amount;
      token.recast(token.role, true);
    }
  }
}

/** A first column that only counts the rows is a list marker. */
function isRowNumber({ label, cell }: Entry): boolean {
  return label.length === 1 && label[0]?.key === "#" && cell.length === 1 && /^\d\d?$/.test(cell[0]?.text ?? "");
}

/** Under headers such as "Field | Value", a row's first cell is the label of its second. */
function entriesOf(headers: readonly Entry["label"][], cells: readonly Entry["cell"][]): Entry[] {
  const isKeyAndValue = cells.length === 2 && headers[1]?.every((token) => token.is("blank-header"));
  if (isKeyAndValue) return [{ label: cells[0] ?? [], cell: cells[1] ?? [] }];
  const length = Math.max(headers.length, cells.length);
  return Array.from({ length }, (_, at) => ({ label: headers[at] ?? [], cell: cells[at] ?? [] }));
}

/** ", Header: cell". The marks take no room, and stand where the cell starts. */
function entryTokens({ label, cell }: Entry, phrase: number, rowEnd: number, reader: Reader): Token[] {
  const header = label.map((token) => token.copy());
  moveUnit(header, cell, reader);
  const start = cell[0]?.start ?? rowEnd;
  const end = cell.at(-1)?.end ?? rowEnd;
  const isBlank = label.length > 0 && BLANK.test(cell.map(({ text }) => text).join(""));
  const value = isBlank ? BLANK_READS_AS.map((key) => wordToken(start, end, "", reader.lexicon.word(key))) : cell;
  const tokens = [markToken(start, start, ","), ...header, markToken(start, start, ":"), ...value];
  for (const token of tokens) token.phrase = phrase;
  return tokens;
}

/** Reads a table's row as the one clause "Header: cell, Header: cell", with a phrase to a cell. */
export function rowTokens(
  headers: readonly Entry["label"][],
  cells: readonly Entry["cell"][],
  end: number,
  reader: Reader,
): Token[] {
  const entries = entriesOf(headers, cells).filter((entry, at) => at > 0 || !isRowNumber(entry));
  return flatMap(entries, (entry, phrase) => entryTokens(entry, phrase, end, reader)).slice(1);
}
