import type { Column, TableEvidence } from "../../gate/contract.js";
import { isScaleNote } from "../documents/read/figures.js";

const WORD = /\b(thousand|million|billion)s\b|[('’\p{Sc}](000)s?\b/iu;
const LETTERS = /(?:\p{Sc}|\b[A-Z]{3} )(k|K|m|M|mm|MM|bn|B)\b/u;
const NAMES: Readonly<Record<string, string>> = {
  0: "thousands",
  t: "thousands",
  k: "thousands",
  m: "millions",
  b: "billions",
};
const CURRENCY = /[A-Z]{0,2}\p{Sc}|\b(?:USD|EUR|GBP|CHF|CAD|AUD|JPY|dollars|euros|pounds)\b/u;

/** Such as "millions" or "thousands of €", from a column's heading or else its table's title. */
export function scaleOf({ name, unit, description }: Column, { title = "" }: TableEvidence): string | undefined {
  for (const note of [name, unit ?? "", description ?? "", ...title.split("; ")]) {
    const [, word, zeros] = (isScaleNote(note) && WORD.exec(note)) || LETTERS.exec(note) || [];
    const scale = NAMES[(word ?? zeros ?? " ")[0]?.toLowerCase() as string];
    if (scale) return [scale, CURRENCY.exec(note)?.[0]].filter(Boolean).join(" of ");
  }
  return undefined;
}
