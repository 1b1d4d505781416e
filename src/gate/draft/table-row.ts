import { wordSet } from "../rulebook/grammar.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import { GAP } from "../values/sentences.js";
import { type Reader, Token, wordToken } from "../values/token.js";
import { unitNamed } from "../values/units.js";

const SAYS_NOTHING = wordSet("field value values detail details item metric attribute property");
const BLANK = /^(?:[-–—]*|n\/a)$/i;

function copy(token: Token): Token {
  return Object.assign(new Token(token.kind, token.start, token.end, token.text, token.key), token);
}

function separator(key: string, at: number): Token {
  return new Token("mark", at, at, key, key);
}

/** A unit or scale in a header's brackets, as in "Revenue ($ millions)", belongs to each number under it. */
function moveUnit(header: Token[], cell: readonly Token[], reader: Reader): void {
  const opening = header.findIndex((token) => token.key === "(");
  if (opening < 0) return;
  for (const token of header.slice(opening)) {
    const exponent = exponentOf(token.key.replace(/s$/, "")) ?? 0;
    const unit = exponent ? undefined : unitNamed(token.text, reader.lexicon);
    for (const value of unit || exponent ? cell : []) {
      if (!value.quantity || (unit && value.quantity.unit)) continue;
      value.quantity = {
        ...value.quantity,
        amount: shift(value.quantity.amount, exponent),
        unit: value.quantity.unit ?? unit,
      };
      value.key = value.quantity.amount;
      token.absorbed = true;
    }
  }
}

/** Reads a table's row as the sentence "Header: cell, Header: cell", one phrase to a cell. */
export function rowTokens(
  headers: readonly Token[][],
  cells: readonly Token[][],
  end: number,
  reader: Reader,
): Token[] {
  const isKeyAndValue = cells.length === 2 && headers[1]?.every((token) => SAYS_NOTHING.has(token.key));
  const pairs = isKeyAndValue
    ? [[cells[0] ?? [], cells[1] ?? []]]
    : Array.from({ length: Math.max(headers.length, cells.length) }, (_, at) => [headers[at] ?? [], cells[at] ?? []]);
  const tokens: Token[] = [];
  let phrase = 0;
  for (const [at, [label = [], cell = []]] of pairs.entries()) {
    // A first column that only counts the rows is a list marker.
    if (
      at === 0 &&
      label.length === 1 &&
      label[0]?.key === "#" &&
      cell.length === 1 &&
      /^\d\d?$/.test(cell[0]?.text ?? "")
    )
      continue;
    const header = label.map(copy);
    moveUnit(header, cell, reader);
    const start = cell[0]?.start ?? end;
    const isBlank = label.length > 0 && BLANK.test(cell.map((token) => token.text).join(""));
    const blank = ["not", "recorded"].map((key) =>
      wordToken(start, cell.at(-1)?.end ?? start, "", reader.lexicon.word(key)),
    );
    const opening = separator(",", start);
    opening.gap = GAP.and;
    for (const token of header) token.gap = GAP.none;
    for (const token of [opening, ...header, separator(":", start), ...(isBlank ? blank : cell)]) {
      token.gap = token === opening ? GAP.and : Math.min(token.gap, GAP.comma);
      if (token.gap >= GAP.comma) phrase++;
      token.phrase = phrase;
      token.clause = 0;
      tokens.push(token);
    }
  }
  return tokens.slice(1);
}
