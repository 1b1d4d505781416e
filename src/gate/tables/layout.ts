/** Finds the tables in a sheet, and tells their rows from the titles, units and notes around them. */
import type { Column } from "../contract.js";
import { groupBy } from "../lists.js";
import { badFile, isFigure, isPlaceholder, isWord, type Row, type SavedCell, type Sheet, tooLarge } from "./sheet.js";
import { panesOf } from "./side-by-side.js";

export interface Layout {
  /** Text above and below the table. It may hold a scale, such as "in thousands". */
  readonly notes: readonly string[];
  readonly columns: readonly Column[];
  /** Where each column is in the sheet, since empty ones are dropped. */
  readonly columnIndexes: readonly number[];
  /** Each as long as `columns`. */
  readonly rows: readonly Row[];
}

const MAX_COLUMNS = 16_384;
const MAX_TABLES = 100;
const MAX_LEVELS = 3;
const HEADER_SEARCH_ROWS = 30;
const PERIOD = /^(?:(?:19|20)\d\d(?:[-/]\d\d?){0,2}|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d+ ?- ?\d+|\d\d?:\d\d)$/;
const UNIT = /^(?:[([].{1,20}[)\]]|[^\d\s]{1,8})$/;

const filled = (row: Row): string[] => row.cells.filter((cell) => cell !== null);
const isLabels = (row: Row): boolean => !filled(row).some((cell) => isFigure(cell) && !/^\d{4}$/.test(cell));
const isComment = (row: Row): boolean => /^#\s+\S/.test(row.cells[0] ?? "") && filled(row).length === 1;

/** Headings are written alike. "Ada, waived, exempt" is a row whose figures have given way to words. */
function isHeadings(row: Row): boolean {
  const [first = "", ...others] = filled(row);
  return isLabels(row) && !(/^\p{Lu}/u.test(first) && others.some((cell) => /^[\p{Ll} ]{4,}$/u.test(cell)));
}

/** A header often leaves its corner empty, above the rows' names. */
function breadth(row: Row): number {
  return filled(row).length + (row.cells[0] === null ? 1 : 0);
}

/** Different words over every column of figures. One word alone may be a row that is "pending". */
function isSecondHeader([row, ...below]: readonly Row[]): boolean {
  if (!row || row.afterGap || !isHeadings(row) || isUnitsRow(row, below)) return false;
  const figures = figureColumns(below, row.cells.length);
  const headings = row.cells.filter((_, at) => figures[at]);
  return headings.every(isWord) && new Set(headings).size > 1;
}

function findHeader(rows: readonly Row[]): number {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...top.map(breadth));
  const wide = top.findIndex((row) => 3 * breadth(row) > 2 * widest);
  const row = top[wide] as Row;
  if (isLabels(row) && !row.cells[0]?.endsWith(":")) return isSecondHeader(top.slice(wide + 1)) ? wide + 1 : wide;
  // Details such as "Exported, 3 March" are as wide as a narrow table, and a gap sets them off from it.
  const belowGap = top.findIndex((later, at) => at > wide && later.afterGap);
  const next = top[belowGap];
  const above = top.findLastIndex((earlier, at) => at < wide && breadth(earlier) > 1 && isLabels(earlier));
  if (above >= 0 && !top.slice(above + 1, wide + 1).some(({ afterGap }) => afterGap)) return above;
  return next && isLabels(next) && breadth(next) >= breadth(row) && breadth(row) <= 2 ? belowGap : wide;
}

/** Years, dates and a run such as 1, 2, 3 can head columns. Any other figure means that the header is missing. */
function holdsData(header: Row): boolean {
  const figures = filled(header).filter((cell) => isFigure(cell) && !PERIOD.test(cell));
  const isRun = figures.length > 2 && figures.every((cell, at) => at === 0 || +cell > Number(figures[at - 1]));
  return figures.length > 0 && !isRun;
}

/** Which columns hold figures and no words, going by the first few of these rows. */
function figureColumns(rows: readonly Row[], width: number): boolean[] {
  const sample = rows.slice(0, HEADER_SEARCH_ROWS);
  return Array.from({ length: width }, (_, at) => {
    const cells = sample.map(({ cells }) => cells[at]);
    return cells.some((cell) => isFigure(cell)) && !cells.some(isWord);
  });
}

/** Where another table starts: after a gap and perhaps a title, a row with words where this table has figures. */
function findNextTable(body: readonly Row[], width: number): number {
  const firstGap = body.findIndex(({ afterGap }, at) => at > 0 && afterGap);
  if (firstGap < 0) return -1;
  const figures = figureColumns(body.slice(0, firstGap), width);
  let title = -1;
  for (let at = firstGap; at < body.length - 1; at++) {
    const row = body[at] as Row;
    if (row.afterGap && title < 0) title = at;
    if (title < 0 || filled(row).length === 1) continue;
    const headsFigures = row.cells.some((cell, column) => figures[column] && isWord(cell));
    if (headsFigures && isHeadings(row) && !isLabels(body[at + 1] as Row)) return title;
    title = -1;
  }
  return -1;
}

function isUnitsRow(row: Row | undefined, below: readonly Row[]): boolean {
  if (!row || below.length === 0) return false;
  const figures = figureColumns(below, row.cells.length);
  const isUnit = (cell: string, at: number): boolean => UNIT.test(cell) && (figures[at] || /^[([]/.test(cell));
  return (
    row.cells.some((cell, at) => figures[at] && (isWord(cell) || /^-+$/.test(cell ?? ""))) &&
    row.cells.every((cell, at) => cell === null || isPlaceholder(cell) || /^units?$/i.test(cell) || isUnit(cell, at))
  );
}

/** Names over groups of columns. "By, Finance" above a header that needs no help is a detail of the export. */
function isGroupRow(row: Row | undefined, header: Row): boolean {
  if (!row || header.afterGap || !isLabels(row) || !row.cells.slice(1).some(Boolean) || isTitle(row)) return false;
  const isPair = filled(row).length === 2 && row.cells[0] !== null && row.cells[1] !== null;
  const names = filled(header);
  return !isPair || header.cells[0] === null || new Set(names).size < names.length;
}

/** What stands over each column. A name reaches right until the next one on its level or on a level above. */
function groupsOver(levels: readonly Row[], width: number): string[] {
  const reaching: SavedCell[] = [];
  return Array.from({ length: width }, (_, at) => {
    let isCut = false;
    levels.forEach(({ cells }, level) => {
      const name = cells[at] ?? (isCut ? null : (reaching[level] ?? null));
      isCut ||= name !== reaching[level];
      reaching[level] = name;
    });
    return [...new Set(reaching)].filter(Boolean).join(" ").replace(/\s+/g, " ");
  });
}

function nameColumns(header: Row, levels: readonly Row[], units: Row | undefined, width: number): Column[] {
  const alike = groupBy(header.cells, (cell) => cell);
  return groupsOver(levels, width).map((group, at) => {
    const cell = header.cells[at] ?? null;
    const own = cell?.replace(/\s+/g, " ");
    const needsGroup = own && group && !group.endsWith(own) && (PERIOD.test(own) || alike.get(cell)?.length !== 1);
    const name = needsGroup ? `${group} ${own}` : (own ?? (levels.some(({ cells }) => cells[at]) ? group : ""));
    const unit = units?.cells[at];
    return {
      name,
      ...(isWord(unit) && !/^units?$/i.test(unit ?? "") && { unit: unit?.replace(/^[([]|[)\]]$/g, "") }),
      ...(group && !name.startsWith(group) && { description: group }),
    };
  });
}

/** A separator too many or too few moves every later value under the wrong heading. */
function requireLengths(sheet: Sheet, rows: readonly Row[], header: Row): void {
  const named = header.cells.findLastIndex((cell) => cell !== null) + 1;
  const whole = rows.filter(({ cells }) => cells.length >= named);
  const lastFigures = figureColumns(whole, named).lastIndexOf(true);
  // Empty notes at the end are often left off. Nothing has moved if the last column of figures still has its figure.
  const lacksOnlyNotes = ({ cells }: Row): boolean => cells.length === lastFigures + 1 && isFigure(cells.at(-1));
  const overflows = ({ cells }: Row): boolean => cells.findLastIndex((cell) => cell !== null) >= header.cells.length;
  const row = rows.find((row) => overflows(row) || (row.cells.length < named && !lacksOnlyNotes(row)));
  if (!row) return;
  throw badFile(
    `${sheet.place}, line ${row.line}`,
    `this row has ${row.cells.length} cells, and the header on line ${header.line} has ${header.cells.length}.`,
    overflows(row) ? "Put quotes around a cell that holds the separator." : "Keep the separator of each empty cell.",
  );
}

/** The rows before a table's body. A table with no header has one with no cells. */
interface Head {
  readonly titles: readonly Row[];
  readonly levels: readonly Row[];
  readonly header: Row;
  readonly length: number;
}

const NO_HEAD: Head = { titles: [], levels: [], header: { line: 0, afterGap: false, cells: [] }, length: 0 };

/** One text, in the first cell or across the whole row. */
const isTitle = (row: Row): boolean => row.cells[0] !== null && new Set(filled(row)).size === 1;

/** Years or other names that tell apart the columns which the row above gives one name, or none. */
function isLowerLevel(upper: Row, [row, ...below]: readonly Row[]): boolean {
  if (!row || row.afterGap || below.length === 0 || holdsData(row) || isUnitsRow(row, below)) return false;
  const [names, figures] = [upper.cells.slice(1), figureColumns(below, row.cells.length)];
  const isSpanned = names.some((name, at) => at > 0 && figures[at + 1] && (name ?? names[at - 1]) === names[at - 1]);
  const sharesCorner = row.cells[0] === null || upper.cells[0] === null || row.cells[0] === upper.cells[0];
  return isSpanned && sharesCorner && row.cells.every((cell, at) => at === 0 || !figures[at] || cell !== null);
}

function lowestLevel(rows: readonly Row[], top: number): number {
  let at = top;
  while (at - top < MAX_LEVELS && isLowerLevel(rows[at] as Row, rows.slice(at + 1, at + HEADER_SEARCH_ROWS))) at++;
  return at;
}

/** Markdown can mark only one row, so a header's lower levels are among the rows. */
function markedHead(rows: readonly Row[], marked: number): Head {
  if (marked === 0) return NO_HEAD;
  const at = lowestLevel(rows, marked - 1);
  const above = rows.slice(0, at);
  return {
    titles: above.filter(isTitle),
    levels: above.filter((row) => !isTitle(row)),
    header: rows[at] as Row,
    length: at + 1,
  };
}

function foundHead(sheet: Sheet, rows: readonly Row[]): Head {
  let at = findHeader(rows);
  if (holdsData(rows[at] as Row)) {
    if (sheet.mayLackHeader) return NO_HEAD;
    const place = `${sheet.place}, line ${rows[at]?.line}`;
    throw badFile(place, "the first row holds figures, so the columns have no names.", "Add a header row above it.");
  }
  let top = at;
  at = lowestLevel(rows, top);
  while (at - top < MAX_LEVELS && isGroupRow(rows[top - 1], rows[top] as Row)) top--;
  return { titles: rows.slice(0, top), levels: rows.slice(top, at), header: rows[at] as Row, length: at + 1 };
}

function layOut(sheet: Sheet, all: readonly Row[], head: Head): { layout: Layout; rest: readonly Row[] } {
  const { titles, levels, header } = head;
  const below = all.slice(head.length);
  const end = findNextTable(below, header.cells.length);
  const body = below.slice(0, end < 0 ? undefined : end);
  const units = head.length > 0 && isUnitsRow(body[0], body.slice(1)) ? body.shift() : undefined;
  const footnotes = body.splice(findFootnotes(body, header));

  // Exports that were joined end to end repeat their header.
  const differs = ({ cells }: Row, from: Row): boolean => cells.some((cell, at) => cell !== (from.cells[at] ?? null));
  const rows = body.filter((row) => differs(row, header) && levels.every((level) => differs(row, level)));
  if (sheet.separator) requireLengths(sheet, rows, header);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length);
  const columns = nameColumns(header, levels, units, width);
  const used = [...columns.keys()].filter((at) => header.cells[at] || rows.some(({ cells }) => cells[at]));
  const trim = (row: Row): Row =>
    used.length === width && row.cells.length === width
      ? row
      : { ...row, cells: used.map((at) => row.cells[at] ?? null) };
  return {
    layout: {
      notes: [...titles, ...footnotes].map((row) => [...new Set(filled(row))].join(" ")),
      columns: used.map((at) => columns[at] as Column),
      columnIndexes: used,
      rows: rows.map(trim),
    },
    rest: end < 0 ? [] : below.slice(end),
  };
}

/** Lone cells at the end are notes if a gap sets them off or they have no separators; otherwise they are rows. */
function findFootnotes(body: readonly Row[], header: Row): number {
  if (filled(header).length === 1) return body.length;
  const lone = body.findLastIndex((row) => filled(row).length > 1) + 1;
  const first = body.findIndex((row, at) => lone > 0 && at >= lone && (row.afterGap || row.cells.length === 1));
  return first < 0 ? body.length : first;
}

export function findTables(whole: Sheet): Layout[] {
  const tables: Layout[] = [];
  if (whole.rows.some(({ cells }) => cells.length > MAX_COLUMNS)) throw tooLarge(whole.place, `${MAX_COLUMNS} columns`);
  const uncommented = { ...whole, rows: whole.rows.filter((row) => !isComment(row)) };
  for (const { sheet, offset } of panesOf(uncommented)) {
    // A title at the left is over the tables beside it too, unless they have their own.
    const shared = offset > 0 ? tables[0]?.notes : undefined;
    for (let { rows, headerRows } = sheet; rows.length > 0; headerRows = undefined) {
      if (tables.length === MAX_TABLES) throw tooLarge(sheet.place, `${MAX_TABLES} tables`);
      const head = headerRows === undefined ? foundHead(sheet, rows) : markedHead(rows, headerRows);
      const { layout, rest } = layOut(sheet, rows, head);
      const notes = layout.notes.length > 0 ? layout.notes : (shared ?? []);
      tables.push({ ...layout, notes, columnIndexes: layout.columnIndexes.map((at) => at + offset) });
      rows = rest;
    }
  }
  return tables;
}
