/** Loaded when a page is first opened: the PDF reader is larger than all the rest. */

import { getDocument } from "unpdf/pdfjs";

/** Enough for the screen. With many more, small type would be shrunk into fragments; a phone allows no more than 4,096. */
const longSidePixels = (zoom: number): number =>
  Math.min(4096, zoom * Math.min(2600, 2.4 * innerWidth * devicePixelRatio));

export interface OpenPdf {
  readonly pages: number;
  draw(page: number, zoom: number): Promise<HTMLCanvasElement>;
}

/** Only pixels come out, so a PDF's links, forms and scripts do nothing. `signal` closes the file. */
export async function openPdf(data: ArrayBuffer, signal: AbortSignal): Promise<OpenPdf> {
  const loading = getDocument({ data, useSystemFonts: true, disableFontFace: false, useWasm: false });
  signal.addEventListener("abort", () => void loading.destroy());
  const pdf = await loading.promise;
  return {
    pages: pdf.numPages,
    async draw(number, zoom) {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: longSidePixels(zoom) / Math.max(width, height) });
      const canvas = Object.assign(document.createElement("canvas"), {
        width: viewport.width,
        height: viewport.height,
      });
      await page.render({ canvas, viewport }).promise;
      return canvas;
    },
  };
}
