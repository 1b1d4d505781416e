import type { Extracted, Heading, Run, Span, Table } from "./contract.js";
import { typesetHyphens } from "./hyphens.js";
import { type Cell, type Line, readPages } from "./pdf-lines.js";

const MARGIN = 0.08;
const HEADER_LINES = 20;
const LIST_MARK = /^(\d+(\.\d+)*\.?\s+\p{Lu}|\(?\w{1,4}[.)]\s|[•▪◦*–-]\s)/u;
const CAPTION = /^table\s+\w+/i;

const textOf = (line: Line): string => line.cells.map((cell) => cell.text).join(" ");
const widthOf = (line: Line): number => line.right - line.left;

/** Drops all but the first copy of a running header or footer, which would cut a sentence at each page's end. */
function withoutRunningHeads(pages: readonly Line[][]): Line[] {
  const keysOf = (line: Line): string[] => {
    const { y } = line.cells[0]?.box ?? { y: 0.5 };
    if (y > MARGIN && y < 1 - MARGIN) return [];
    const text = textOf(line);
    // The same words, or the same but for a number that goes up with the page.
    const paged = Array.from(text.matchAll(/\d+/g), ({ 0: digits, index }) =>
      [text.slice(0, index), Number(digits) - line.page, text.slice(index + digits.length)].join("\n"),
    );
    return [text, ...paged].map((key) => `${Math.round(y * 50)} ${key}`);
  };
  const copies = new Map<string, Line[]>();
  for (const line of pages.flat())
    for (const key of keysOf(line)) {
      if (!copies.has(key)) copies.set(key, []);
      copies.get(key)?.push(line);
    }
  const running = [...copies.values()].filter((lines) => lines.length >= Math.max(3, pages.length / 3));
  const dropped = new Set(running.flatMap((lines) => lines.slice(1)));
  return pages.flat().filter((line) => !dropped.has(line));
}

function commonest<Value>(lines: readonly Line[], of: (line: Line, at: number) => Value): Value | undefined {
  const weights = new Map<Value, number>();
  for (const [at, line] of lines.entries()) {
    const value = of(line, at);
    weights.set(value, (weights.get(value) ?? 0) + widthOf(line));
  }
  return [...weights].sort((one, other) => other[1] - one[1])[0]?.[0];
}

const isFigure = (cell: Cell | undefined): boolean => /^[^\p{L}]*\d[^\p{L}]*\p{L}{0,7}$/u.test(cell?.text ?? "");

function isRow({ cells }: Line): boolean {
  const figures = cells.slice(1).filter(isFigure).length;
  return figures > 0 && figures * 2 >= cells.length;
}

/** Years and bands in a header are figures too. */
const isData = ({ cells }: Line): boolean =>
  isFigure(cells[1]) && !cells.slice(1).every(({ text }) => /^(19|20)\d\d$/.test(text));

/** As line numbers. A table is three or more rows of figures with at most three other lines between neighbours. */
function findTables(lines: readonly Line[]): Table[] {
  const groups: number[][] = [];
  for (const [at, line] of lines.entries()) {
    if (!isRow(line)) continue;
    const group = groups.at(-1);
    if (group && at - (group.at(-1) as number) <= 4) group.push(at);
    else groups.push([at]);
  }
  let floor = 0;
  return groups
    .filter((rows) => rows.length >= 3)
    .map((rows) => {
      const first = rows.find((at) => isData(lines[at] as Line)) ?? (rows[0] as number);
      const from = Math.max(floor, first - HEADER_LINES);
      const above = lines.slice(from, first);
      const caption = above.findIndex((line) => CAPTION.test(textOf(line)));
      const lastHeader = above.findLastIndex((line) => line.cells.length > 1);
      const body = lastHeader >= 0 && lastHeader >= above.length - 3 ? from + lastHeader + 1 : first;
      floor = (rows.at(-1) as number) + 1;
      const prose = lines.slice(from, body).findLastIndex((line) => line.cells.length === 1);
      return { start: from + (caption >= 0 ? caption : prose + 1), body, end: floor };
    });
}

/** What stands between two lines of prose: a space if the second only continues the first. */
function breakBetween(line: Line, next: Line, pitch: number): string {
  const [text, following] = [textOf(line), textOf(next)];
  const drop = (next.baseline - line.baseline) / line.size;
  const sameColumn = next.page === line.page && drop > 0;
  if (Math.abs(next.size - line.size) > 0.6 || (sameColumn && drop > pitch * 1.4)) return "\n\n";
  const ended = /[.:;!?]["”’)]*$|\b(and|or)$/.test(text);
  if ((ended && LIST_MARK.test(following)) || line.cells.length > 2) return "\n";
  const full = widthOf(line) > Math.max(widthOf(next) * 0.8, line.size * 12);
  const indented = sameColumn && next.left > line.left + line.size * 0.7;
  const otherFont = line.font !== undefined && next.font !== undefined && line.font !== next.font;
  const continues = /^\p{Ll}/u.test(following) || (full && !otherFont && !(ended && indented));
  return continues ? (/[\p{L}\d][-–/]$|:\/\/$/u.test(text) ? "" : " ") : "\n";
}

export async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const pages = await readPages(bytes);
  const lines = withoutRunningHeads(pages);
  const typeset = typesetHyphens(lines.map(textOf));
  const bodySize = commonest(lines, (line) => line.size) ?? 0;
  const bodyFont = commonest(
    lines.filter((line) => line.font),
    (line) => line.font,
  );
  const dropAfter = (line: Line, at: number) => ((lines[at + 1]?.baseline ?? 0) - line.baseline) / line.size;
  const pitch = Math.max(1.1, commonest(lines, (line, at) => Math.round(dropAfter(line, at) * 10) / 10) ?? 0);
  const tables = findTables(lines);
  const inTable = new Set(
    tables.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at)),
  );

  let text = "";
  const runs: Run[] = [];
  const spans: Span[] = [];
  const headings: Heading[] = [];
  let paragraph = { start: 0, prominent: true };
  for (const [at, line] of lines.entries()) {
    const start = text.length;
    const next = lines[at + 1];
    const gap = !next ? "\n" : inTable.has(at) || inTable.has(at + 1) ? "\n" : breakBetween(line, next, pitch);
    for (const [index, cell] of line.cells.entries()) {
      if (index > 0) text += inTable.has(at) ? " | " : " ";
      const isBroken = gap === "" && typeset.has(at) && cell === line.cells.at(-1);
      const words = isBroken ? cell.text.slice(0, -1) : cell.text;
      runs.push({ start: text.length, end: text.length + words.length, ...cell.box });
      text += words;
    }
    spans.push({ start, end: text.length });
    const setApart = line.size > bodySize * 1.15 || (line.size >= bodySize && !!line.font && line.font !== bodyFont);
    paragraph.prominent &&= setApart && !inTable.has(at) && /^[\p{L}\d(].*\p{L}{3}.*[^.,;]$/u.test(textOf(line));
    if (gap.includes("\n")) {
      if (paragraph.prominent && text.length - paragraph.start < 120)
        headings.push({ start: paragraph.start, end: text.length });
      paragraph = { start: text.length + gap.length, prominent: true };
    }
    text += gap;
  }
  const startOf = (line: number): number => spans[line]?.start ?? text.length;
  return {
    text,
    headings,
    runs,
    tables: tables.map(({ start, body, end }) => ({ start: startOf(start), body: startOf(body), end: startOf(end) })),
    pages: pages.length,
    blankPages: pages.flatMap((page, at) => (page.length === 0 ? [at + 1] : [])),
  };
}
