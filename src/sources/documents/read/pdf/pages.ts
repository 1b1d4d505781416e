import { getDocumentProxy } from "unpdf";
import type { PDFPageProxy } from "unpdf/pdfjs";
import { type Drawing, drawingOf, type Point } from "./drawing.js";
import { covered, linesOf, type Phrase, type Rectangle, runsOf, type Sheet } from "./geometry.js";
import { phrasesOf } from "./phrases.js";

export interface Page {
  /** The direction with the most text comes first. */
  readonly sheets: readonly Sheet[];
  readonly isUnread: boolean;
}

// As shares of the type's size.
const ASCENT = 0.85;
const DESCENT = 0.25;
/** In points. Word draws a table's rules as filled slivers, a cell at a time. */
const RULE = { thickness: 3, gap: 1.6, length: 4 } as const;
/** Beside a picture of this share of the page, so few characters may be only a stamp, a running head or a caption. */
const UNREAD = [
  { pictured: 0, characters: 1 },
  { pictured: 0.2, characters: 1000 },
  { pictured: 0.9, characters: 300 },
] as const;
/** Type that was turned into outlines has thousands of curves. */
const OUTLINED_CURVES = 1000;
/** Lines of a scan lean by a degree or two. */
const DIRECTION_STEP = Math.PI / 12;

/** Joins the strokes that lie end to end. */
function levelRules(strokes: readonly Rectangle[]): Rectangle[] {
  const level = strokes
    .filter(({ left, right, top, bottom }) => bottom - top <= Math.min(RULE.thickness, right - left))
    .map((stroke) => ({ ...stroke, y: (stroke.top + stroke.bottom) / 2 }))
    .sort((one, other) => one.y - other.y);
  return runsOf(level, ({ y }, [first]) => y - (first?.y ?? y) < RULE.gap).flatMap((run) =>
    covered(run, RULE.gap)
      .filter(({ left, right }) => right - left > RULE.length)
      .map((extent) => ({ ...extent, top: run[0]?.y ?? 0, bottom: run[0]?.y ?? 0 })),
  );
}

const turned = ({ left, right, top, bottom }: Rectangle): Rectangle => ({
  left: top,
  right: bottom,
  top: left,
  bottom: right,
});

function between([x0, y0]: Point, [x1, y1]: Point): Rectangle {
  return { left: Math.min(x0, x1), right: Math.max(x0, x1), top: Math.min(y0, y1), bottom: Math.max(y0, y1) };
}

/** From the page's own coordinates to a sheet's, and back: it is a reflection. */
function frameOf(direction: number): (point: Point) => Point {
  const [cos, sin] = [Math.cos(direction * DIRECTION_STEP), Math.sin(direction * DIRECTION_STEP)];
  return ([x, y]) => [x * cos + y * sin, x * sin - y * cos];
}

async function phrasesByDirection(page: PDFPageProxy): Promise<[direction: number, phrases: Phrase[]][]> {
  const scraps = new Map<number, Phrase[]>();
  const items = (await page.getTextContent()).items.filter((item) => "str" in item);
  for (const [at, item] of items.entries()) {
    if (item.str.trim() === "") continue;
    const text = items[at - 1]?.str.endsWith(" ") ? ` ${item.str}` : item.str;
    const [a, b, c, d, x, y] = item.transform;
    const direction = (Math.round(Math.atan2(b, a) / DIRECTION_STEP) + 24) % 24;
    const [left, baseline] = frameOf(direction)([x, y]);
    const size = Math.hypot(c, d);
    if (!(size > 0)) continue;
    const place = { left, right: left + item.width, top: baseline - size * ASCENT, bottom: baseline + size * DESCENT };
    if (!scraps.has(direction)) scraps.set(direction, []);
    scraps.get(direction)?.push({ ...place, text, baseline, size, font: item.fontName });
  }
  return Array.from(scraps, ([direction, some]): [number, Phrase[]] => [direction, phrasesOf(some)]).sort(
    (one, other) => charactersIn(other[1]) - charactersIn(one[1]),
  );
}

const charactersIn = (phrases: readonly Phrase[]): number => phrases.reduce((sum, { text }) => sum + text.length, 0);

function sheetOf(page: PDFPageProxy, direction: number, phrases: readonly Phrase[], drawing?: Drawing): Sheet {
  const viewport = page.getViewport({ scale: 1 });
  const frame = frameOf(direction);
  const strokes = drawing?.strokes.map(([from, to]) => between(frame(from), frame(to))) ?? [];
  const shown = (point: Point) => viewport.convertToViewportPoint(...frame(point)) as unknown as Point;
  const number = page.pageNumber;
  return {
    page: number,
    phrases,
    rules: [...levelRules(strokes), ...levelRules(strokes.map(turned)).map(turned)],
    boxOf(own) {
      const { left, right, top, bottom } = between(shown([own.left, own.top]), shown([own.right, own.bottom]));
      const { width, height } = viewport;
      return {
        page: number,
        x: left / width,
        y: top / height,
        width: (right - left) / width,
        height: (bottom - top) / height,
      };
    },
  };
}

function isUnread({ pictured, curves, hasOcr }: Drawing, characters: number): boolean {
  const share = curves > OUTLINED_CURVES ? 1 : pictured;
  return !hasOcr && characters < (UNREAD.findLast((limit) => share > limit.pictured)?.characters ?? 0);
}

async function readPage(page: PDFPageProxy): Promise<Page> {
  const directions = await phrasesByDirection(page);
  const characters = charactersIn(directions.flatMap(([, phrases]) => phrases));
  const isSparse = UNREAD.some((limit) => characters < limit.characters);
  const mayHaveTable = directions.some(([, phrases]) => linesOf(phrases).length < phrases.length - 1);
  // Reading the drawing decodes every image, so a page of plain prose is spared it.
  const drawing = isSparse || mayHaveTable ? await drawingOf(page) : undefined;
  page.cleanup();
  return {
    sheets: directions.map(([direction, phrases]) => sheetOf(page, direction, phrases, drawing)),
    isUnread: !!drawing && isUnread(drawing, characters),
  };
}

export async function readPages(bytes: Uint8Array): Promise<Page[]> {
  // A copy, because the library takes the buffer away from its owner.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw new Error(
      error.name === "PasswordException" ? "it is locked by a password" : "it is not a PDF, or it is damaged",
    );
  });
  try {
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(await pdf.getPage(number)));
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}
