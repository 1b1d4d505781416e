import { getDocumentProxy } from "unpdf";
import type { Box } from "./contract.js";

/** Words that sit together. A wide gap starts another cell. */
export interface Cell {
  text: string;
  box: Box;
}

/** Lengths are in points, along the text's own direction and down from it, so a sideways table reads the same. */
export interface Line {
  readonly page: number;
  readonly cells: Cell[];
  readonly left: number;
  right: number;
  baseline: number;
  size: number;
  /** The one font that it is set in, if it has only one. */
  font: string | undefined;
}

interface Item {
  readonly str: string;
  readonly transform: number[];
  readonly width: number;
  readonly fontName: string;
}

interface Viewport {
  readonly width: number;
  readonly height: number;
  convertToViewportPoint(x: number, y: number): number[];
}

// As shares of the type's size.
const ASCENT = 0.85;
const DESCENT = 0.25;
const WORD_GAP = 0.15;
const CELL_GAP = 0.75;

function place({ transform, width }: Item, page: number, viewport: Viewport) {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
  const [cos, sin] = [a / Math.hypot(a, b), b / Math.hypot(a, b)];
  const size = Math.hypot(c, d);
  const corner = (along: number, up: number) =>
    viewport.convertToViewportPoint(x + along * cos - up * sin, y + along * sin + up * cos) as [number, number];
  const [x0, y0] = corner(0, size * ASCENT);
  const [x1, y1] = corner(width, -size * DESCENT);
  const box = {
    page,
    x: Math.min(x0, x1) / viewport.width,
    y: Math.min(y0, y1) / viewport.height,
    width: Math.abs(x1 - x0) / viewport.width,
    height: Math.abs(y1 - y0) / viewport.height,
  };
  return { box, size, left: x * cos + y * sin, baseline: x * sin - y * cos };
}

function union(one: Box, other: Box): Box {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const width = Math.max(one.x + one.width, other.x + other.width) - x;
  return { page: one.page, x, y, width, height: Math.max(one.y + one.height, other.y + other.height) - y };
}

/** In the file's own order, which is reading order in nearly every PDF, columns included. */
function linesOf(items: readonly Item[], page: number, viewport: Viewport): Line[] {
  const lines: Line[] = [];
  for (const item of items) {
    const text = item.str.trim();
    if (text === "") continue;
    const { box, size, left, baseline } = place(item, page, viewport);
    const line = lines.at(-1);
    const cell = line?.cells.at(-1);
    const larger = Math.max(size, line?.size ?? 0);
    if (!line || !cell || Math.abs(baseline - line.baseline) > larger * 0.6 || left < line.right - larger) {
      lines.push({ page, cells: [{ text, box }], left, right: left + item.width, baseline, size, font: item.fontName });
      continue;
    }
    const gap = (left - line.right) / larger;
    if (gap > CELL_GAP) line.cells.push({ text, box });
    else {
      // A note's mark after 10 does not make it 103.
      const raised = size < line.size * 0.8 && baseline < line.baseline && /\d$/.test(cell.text) && /^\d/.test(text);
      cell.text += (raised ? "^" : gap > WORD_GAP || /^\s/.test(item.str) ? " " : "") + text;
      cell.box = union(cell.box, box);
    }
    if (size > line.size) Object.assign(line, { size, baseline });
    line.right = left + item.width;
    if (item.fontName !== line.font) line.font = undefined;
  }
  return lines;
}

export async function readPages(bytes: Uint8Array): Promise<Line[][]> {
  // A copy, because the library takes the buffer away from its owner.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw new Error(
      error.name === "PasswordException" ? "it is locked by a password" : "it is not a PDF, or it is damaged",
    );
  });
  try {
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const items = (await page.getTextContent()).items.filter((item) => "str" in item);
      pages.push(linesOf(items, number, page.getViewport({ scale: 1 })));
    }
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
