/** What a page draws besides its text: the rules of tables, and pictures. */

import { getResolvedPDFJS } from "unpdf";
import type { PDFPageProxy } from "unpdf/pdfjs";

export type Point = readonly [x: number, y: number];
type Matrix = readonly [number, number, number, number, number, number];

export interface Drawing {
  /** The two ends of each straight stroke, and the opposite corners of each filled shape. */
  readonly strokes: readonly (readonly [Point, Point])[];
  /** The share of the page that images cover. */
  readonly pictured: number;
  readonly curves: number;
  /** OCR lays invisible text over a scan. */
  readonly hasOcr: boolean;
}

/** How many numbers follow each of pdf.js's path commands: move, line, cubic, quadratic and close. */
const OPERANDS = [2, 2, 6, 4, 0];
const [MOVE, LINE, CLOSE] = [0, 1, 4];
const INVISIBLE = 3;

// Node 20 lacks this, and without it pdf.js stops reading a page's drawing at the first font.
if (!("transferToFixedLength" in ArrayBuffer.prototype)) {
  Object.defineProperty(ArrayBuffer.prototype, "transferToFixedLength", {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length: number): ArrayBuffer {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this).subarray(0, length));
      return copy.buffer;
    },
  });
}

function shapesOf(path: ArrayLike<number>, [a, b, c, d, e, f]: Matrix): { points: Point[]; curves: number }[] {
  const shapes: { points: Point[]; curves: number }[] = [];
  for (let at = 0; at < path.length; ) {
    const command = path[at] as number;
    at += 1 + (OPERANDS[command] ?? 0);
    if (command === MOVE) shapes.push({ points: [], curves: 0 });
    const [x, y, shape] = [path[at - 2] as number, path[at - 1] as number, shapes.at(-1)];
    shape?.points.push(command === CLOSE ? (shape.points[0] as Point) : [a * x + c * y + e, b * x + d * y + f]);
    if (shape && command > LINE && command < CLOSE) shape.curves++;
  }
  return shapes;
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const { OPS, Util } = await getResolvedPDFJS();
  const { fnArray, argsArray } = await page.getOperatorList();
  const { width, height } = page.getViewport({ scale: 1 });
  const images = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
  const drawing = { strokes: [] as [Point, Point][], pictured: 0, curves: 0, hasOcr: false };
  const saved: Matrix[] = [];
  let matrix: Matrix = [1, 0, 0, 1, 0, 0];
  const apply = (other: Matrix | null): Matrix => (other ? Util.transform(matrix, other) : matrix) as Matrix;
  for (const [at, operator] of fnArray.entries()) {
    const args = argsArray[at];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push(matrix);
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) matrix = saved.pop() ?? matrix;
    else if (operator === OPS.transform) matrix = apply(args);
    else if (operator === OPS.paintFormXObjectBegin) matrix = apply(args[0]);
    else if (operator === OPS.setTextRenderingMode) drawing.hasOcr ||= args[0] === INVISIBLE;
    else if (images.includes(operator)) {
      drawing.pictured += Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) / (width * height);
    } else if (operator === OPS.constructPath && args[0] !== OPS.endPath) {
      const isFilled = args[0] === OPS.fill || args[0] === OPS.eoFill;
      for (const { points, curves } of shapesOf(args[1]?.[0] ?? [], matrix)) {
        const [first, , third] = points;
        drawing.curves += curves;
        if (curves > 0 || !first) continue;
        if (isFilled && third && points.length <= 6) drawing.strokes.push([first, third]);
        for (let end = 1; !isFilled && end < points.length; end++) {
          drawing.strokes.push([points[end - 1] as Point, points[end] as Point]);
        }
      }
    }
  }
  return drawing;
}
