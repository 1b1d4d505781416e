import type { Column } from "../../gate/contract.js";
import { LIMITS } from "../../gate/request.js";
import { tooLarge } from "../../gate/tables/sheet.js";

export { badFile, tooLarge } from "../../gate/tables/sheet.js";

export interface FileOptions {
  /** The gate's locale, if the deployment sets one. It settles `1.234` and `03/04/2026` where the file cannot. */
  readonly locale?: string | undefined;
  /** Units, descriptions and synonyms, by column name. */
  readonly columns?: Readonly<Record<string, Omit<Column, "name">>> | undefined;
  /** For a file with no byte-order mark. The default is UTF-8. */
  readonly encoding?: string | undefined;
}

/** Counts the marks that each begin a value, because parsing too many would take gigabytes before it could refuse. */
export function limitMarks(text: string, marks: string, place: string, what: string): void {
  if (text.length <= LIMITS.evidenceValues) return;
  let count = 0;
  for (const mark of marks) {
    for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
      if (++count > LIMITS.evidenceValues) throw tooLarge(place, `${LIMITS.evidenceValues} ${what}`);
    }
  }
}
