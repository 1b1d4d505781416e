import { type Line, linesOf, type Phrase, type Sheet } from "./geometry.js";

const MARGIN = 0.08;
const PAGE_NUMBER = /^\W*(?:page\s+)?\d{1,4}(?:\s*(?:of|\/)\s*\d{1,4})?\W*$/i;

export function isInMargin(sheet: Sheet, phrase: Phrase): boolean {
  const { x, y, width, height } = sheet.boxOf(phrase);
  const across = height > width && phrase.text.length > 4 ? x : y;
  return across <= MARGIN || across >= 1 - MARGIN;
}

/** The same words, or the same but for a number that goes up with the page. */
function keysOf(sheet: Sheet, line: Line): string[] {
  const { text } = line;
  const paged = Array.from(text.slice(0, 300).matchAll(/\d+/g), ({ 0: digits, index }) =>
    [text.slice(0, index), Number(digits) - sheet.page, text.slice(index + digits.length)].join("\n"),
  );
  return [text, ...paged].map((key) => `${Math.round(sheet.boxOf(line).y * 50)} ${key}`);
}

/**
 * Drops page numbers, and all but the first copy of a running header or footer, which would cut a sentence or a table
 * at each page's end.
 */
export function withoutRunningHeads(sheets: readonly Sheet[], pages: number): Sheet[] {
  const copies = new Map<string, Line[]>();
  const numbers: Line[] = [];
  for (const sheet of sheets) {
    for (const line of linesOf(sheet.phrases.filter((phrase) => isInMargin(sheet, phrase)))) {
      if (
        PAGE_NUMBER.test(line.text) &&
        (/page/i.test(line.text) || Number(line.text.replace(/\D/g, "")) === sheet.page)
      ) {
        numbers.push(line);
      }
      for (const key of keysOf(sheet, line)) {
        if (!copies.has(key)) copies.set(key, []);
        copies.get(key)?.push(line);
      }
    }
  }
  const running = [...copies.values()].filter((lines) => lines.length >= Math.max(3, pages / 3));
  const dropped = new Set([...numbers, ...running.flatMap((lines) => lines.slice(1))].flatMap((line) => line.phrases));
  return sheets.map((sheet) => ({ ...sheet, phrases: sheet.phrases.filter((phrase) => !dropped.has(phrase)) }));
}
