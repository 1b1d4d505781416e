import type { Extracted, Grid, GridRow, Heading, Run } from "../contract.js";
import { isLayoutOnly } from "../figures.js";
import { blocksOf, isTable, type PrintedLine, type PrintedTable } from "./blocks.js";
import { widthOf } from "./geometry.js";
import { hyphenMender, typesetHyphens } from "./hyphens.js";
import { readPages } from "./pages.js";
import { withoutRunningHeads } from "./running-heads.js";

const LIST_MARK = /^(\d+(\.\d+)*\.?\s+\p{Lu}|\(?\w{1,4}[.)]\s|[•▪◦*–-]\s)/u;
const CHECK_BOX = /^[☐☑☒]/;

function commonest<Value>(
  lines: readonly PrintedLine[],
  of: (line: PrintedLine, at: number) => Value,
): Value | undefined {
  const weights = new Map<Value, number>();
  for (const [at, line] of lines.entries()) {
    const value = of(line, at);
    weights.set(value, (weights.get(value) ?? 0) + widthOf(line));
  }
  return [...weights].sort((one, other) => other[1] - one[1])[0]?.[0];
}

/** What stands between two lines of prose: a space if the second only continues the first. */
function breakBetween(line: PrintedLine, next: PrintedLine, pitch: number): string {
  const [text, following] = [line.text, next.text];
  const drop = (next.baseline - line.baseline) / line.size;
  const sameColumn = next.sheet === line.sheet && drop > 0;
  if (Math.abs(next.size - line.size) > 0.6 || (sameColumn && drop > pitch * 1.4)) return "\n\n";
  const ended = /[.:;!?]["”’)]*$|\b(and|or)$/.test(text);
  const isSpread = line.phrases.some(({ left }, at) => left - (line.phrases[at - 1]?.right ?? left) > line.size * 2);
  if ((ended && LIST_MARK.test(following)) || CHECK_BOX.test(following) || (isSpread && line.phrases.length > 2))
    return "\n";
  const full = widthOf(line) > Math.max(widthOf(next) * 0.8, line.size * 10);
  const indented = sameColumn && next.left > line.left + line.size * 0.7;
  const otherFont = line.font !== undefined && next.font !== undefined && line.font !== next.font;
  const continues = /^\p{Ll}/u.test(following) || (full && !otherFont && !(ended && indented));
  return continues ? (/[\p{L}\d][-–/]$|:\/\/$/u.test(text) ? "" : " ") : "\n";
}

/** The document's text as it is written out, and where each part of it is printed. */
class Writer {
  text = "";
  readonly runs: Run[] = [];
  readonly grids: Grid[] = [];

  write(words: string, box?: Omit<Run, "start" | "end">): void {
    if (box) this.runs.push({ start: this.text.length, end: this.text.length + words.length, ...box });
    this.text += words;
  }

  table({ rows, headerRows }: PrintedTable): void {
    const start = this.text.length;
    const isProse = isLayoutOnly(rows);
    const written = rows.map((cells): GridRow => {
      const start = this.text.length;
      for (const [at, cell] of cells.entries()) {
        const isRepeat = cell === cells[at - 1];
        this.write(at === 0 ? "" : isProse ? " " : " | ");
        if (cell && !isRepeat) this.write(cell.text, cell.box);
      }
      this.write("\n");
      return { start, end: this.text.length - 1, cells };
    });
    if (!isProse) this.grids.push({ start, end: this.text.length, rows: written, headerRows });
    this.write("\n");
  }
}

export async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const pages = await readPages(bytes);
  const sheets = pages.flatMap((page) => page.sheets);
  const blocks = blocksOf(withoutRunningHeads(sheets, pages.length));
  const lines = blocks.filter((block): block is PrintedLine => !isTable(block));
  const typeset = typesetHyphens(blocks.map((block) => (isTable(block) ? "" : block.text)));
  const mended = hyphenMender(lines.map(({ text }) => text));
  for (const cell of blocks.filter(isTable).flatMap(({ rows }) => rows.flat())) {
    if (cell) Object.assign(cell, { text: mended(cell.text) });
  }
  const bodySize = commonest(lines, (line) => line.size) ?? 0;
  const bodyFont = commonest(
    lines.filter((line) => line.font),
    (line) => line.font,
  );
  const dropAfter = (line: PrintedLine, at: number) => ((lines[at + 1]?.baseline ?? 0) - line.baseline) / line.size;
  const pitch = Math.max(1.1, commonest(lines, (line, at) => Math.round(dropAfter(line, at) * 10) / 10) ?? 0);

  const writer = new Writer();
  const headings: Heading[] = [];
  let paragraph = { start: 0, prominent: true };
  for (const [at, line] of blocks.entries()) {
    if (isTable(line)) {
      writer.table(line);
      paragraph = { start: writer.text.length, prominent: true };
      continue;
    }
    const next = blocks[at + 1];
    const gap = !next ? "\n" : isTable(next) ? "\n\n" : breakBetween(line, next, pitch);
    for (const [index, phrase] of line.phrases.entries()) {
      const isBroken = gap === "" && typeset.has(at) && phrase === line.phrases.at(-1);
      writer.write(index > 0 ? " " : "");
      writer.write(isBroken ? phrase.text.slice(0, -1) : phrase.text, line.sheet.boxOf(phrase));
    }
    const end = writer.text.length;
    const setApart = line.size > bodySize * 1.15 || (line.size >= bodySize && !!line.font && line.font !== bodyFont);
    paragraph.prominent &&= setApart && /^[\p{L}\d(].*\p{L}{3}.*[^.,;]$/u.test(line.text);
    if (gap.includes("\n")) {
      if (paragraph.prominent && end - paragraph.start < 120) headings.push({ start: paragraph.start, end });
      paragraph = { start: end + gap.length, prominent: true };
    }
    writer.write(gap);
  }
  const { text, runs, grids } = writer;
  const unreadPages = pages.flatMap(({ isUnread }, at) => (isUnread ? at + 1 : []));
  return { text, headings, runs, grids, pages: pages.length, unreadPages };
}
