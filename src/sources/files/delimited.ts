import Papa from "papaparse";
import { cleanCell, type Row, type SavedCell, type Sheet } from "../../gate/tables/sheet.js";
import { badFile, limitMarks } from "./sheet.js";

// Commas come after these two, because they are also found inside numbers.
const SEPARATORS = ["\t", ";", ",", "|"];
const EXCEL_SEPARATOR_LINE = /^"?sep=(.)"?$/im;
const EXCEL_TEXT_FORMULA = /^="(.*)"$/;
const DATABASE_NULL = /^(?:NULL|\\N)$/;
/** With a decimal comma, a spreadsheet saves a single column with no quotes and no semicolon. */
const ONE_COLUMN_OF_FIGURES = /^(?=[^,]*,)[^\t;,|\n]+(?:\n-?[\d.]+(?:,\d*)?)+\n*$/;
const SAMPLE_CHARACTERS = 64_000;

/** The separator that gives the most lines one length. Papa's own guess is misled by titles and decimal commas. */
function findSeparator(text: string): string {
  if (ONE_COLUMN_OF_FIGURES.test(text.slice(0, SAMPLE_CHARACTERS))) return ";";
  const agreement = SEPARATORS.map((delimiter) => {
    const sample = tightenQuotes(text.slice(0, SAMPLE_CHARACTERS), delimiter);
    const lines = new Map<number, number>();
    for (const { length } of Papa.parse<string[]>(sample, { delimiter, newline: "\n", preview: 100 }).data) {
      if (length > 1) lines.set(length, (lines.get(length) ?? 0) + 1);
    }
    return Math.max(0, ...lines.values());
  });
  return SEPARATORS[agreement.indexOf(Math.max(...agreement))] as string;
}

/** In `a, "b, c"` the space would make the quotes part of the text. */
function tightenQuotes(text: string, separator: string): string {
  if (!SEPARATORS.includes(separator) || !text.includes(`${separator} "`)) return text;
  return text.replace(new RegExp(`(^|[${separator}]) *("[^"]*(?:""[^"]*)*")`, "gm"), "$1$2");
}

/** Many programs write TSV with no quoting at all, so a cell may begin with a quotation of its own. */
function hasBareQuotes(text: string): boolean {
  return /(?:^|\t)"[^"\t\n]*"[^"\t\n]*[^"\s]/m.test(text);
}

function readCell(saved: string): SavedCell {
  const cell = cleanCell(saved[0] === "=" ? saved.replace(EXCEL_TEXT_FORMULA, "$1") : saved);
  return cell !== null && DATABASE_NULL.test(cell) ? null : cell;
}

/** Reads CSV or TSV whose lines end in \n. */
export function readDelimited(saved: string, place: string): Sheet {
  const declared = EXCEL_SEPARATOR_LINE.exec(saved.slice(0, 9));
  const text = declared ? saved.replace(declared[0], "") : saved;
  const separator = declared?.[1] ?? findSeparator(text);
  limitMarks(text, `${separator}\n`, place, "cells");
  const rows: Row[] = [];
  let line = 1;
  let afterGap = false;
  Papa.parse<string[]>(tightenQuotes(text, separator), {
    delimiter: separator,
    newline: "\n",
    ...(separator === "\t" && hasBareQuotes(text) && { fastMode: true }),
    step({ data, errors }) {
      if (errors.length > 0) {
        throw badFile(`${place}, line ${line}`, "a quoted cell is not closed.", 'Write a quote inside a cell as "".');
      }
      const cells = data.map(readCell);
      const isEmpty = cells.every((cell) => cell === null);
      if (!isEmpty) rows.push({ line, afterGap, cells });
      afterGap = isEmpty;
      line += 1;
      for (const cell of data) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    },
  });
  return { place, rows, separator };
}
