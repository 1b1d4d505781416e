import type { ReceiptBundle } from "../contract.js";
import { Html, unicodeEscape } from "./html.js";

/** All that a report is drawn from. Every later release must be able to take it out again. */
export interface Enclosed {
  /** Of the program that drew the page. */
  readonly release: string;
  readonly sql: readonly string[];
  readonly receipt: ReceiptBundle;
}

const OPENING = '<script type="application/json" id="factlatch-report">';

export function enclose(enclosed: Enclosed): Html {
  return new Html(`${OPENING}${JSON.stringify(enclosed).replace(/[^ -~]|</g, unicodeEscape)}</script>`);
}

export function enclosedJson(page: string): string {
  const start = page.indexOf(OPENING);
  return start < 0 ? "" : page.slice(start + OPENING.length, page.indexOf("</script>", start));
}

export const tidyLines = (lines: readonly string[]): string[] => lines.map((line) => line.trim()).filter(Boolean);
