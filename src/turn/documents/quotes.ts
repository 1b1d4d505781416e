import type { TextEvidence } from "../../gate/index.js";
import { boxesFor } from "../../sources/documents/boxes.js";
import type { PassageLocation, TextBox } from "../../sources/documents/contract.js";
import { isShown } from "../contract.js";
import type { Judged } from "../turn.js";

/** What stands behind one shown claim. All of it comes from the index; the model only pointed at it. */
export interface Quote {
  /** The assertion's index. */
  readonly index: number;
  /** The evidence's id, with `from` and `to` in its text. */
  readonly source: string;
  readonly from: number;
  readonly to: number;
  readonly quote: string;
  readonly document: string;
  readonly section?: string | undefined;
  readonly page?: number | undefined;
  readonly boxes: readonly TextBox[];
}

/** The gate has accepted the quote, but forgives its spacing and quotation marks. Failing all else it is the passage. */
function spanOf(quote: string, text: string): [from: number, to: number] {
  const exact = text.indexOf(quote.trim());
  if (exact >= 0) return [exact, exact + quote.trim().length];
  const words = quote.match(/[\p{L}\p{N}]+/gu) ?? [];
  const match = new RegExp(words.join("[^\\p{L}\\p{N}]*"), "iu").exec(text);
  if (!match?.[0]) return [0, text.length];
  // With any sign or unit that touches its ends.
  const before = /\S*$/.exec(text.slice(0, match.index))?.[0] ?? "";
  const after = /^\S*/.exec(text.slice(match.index + match[0].length))?.[0] ?? "";
  return [match.index - before.length, match.index + match[0].length + after.length];
}

export function quotesOf({ request, verdict }: Judged): Quote[] {
  if (!isShown(verdict.outcome)) return [];
  const rejected = new Set(verdict.assertions?.rejected.map(({ index }) => index));
  return (request.assertions ?? []).flatMap(({ source, quote }, index) => {
    const passage = request.evidence.find(({ id }) => id === source) as TextEvidence | undefined;
    if (!passage || rejected.has(index)) return [];
    const { document, section } = passage.location as PassageLocation;
    const [from, to] = spanOf(quote, passage.text);
    const boxes = boxesFor(passage, from, to);
    return {
      index,
      source,
      from,
      to,
      quote: passage.text.slice(from, to),
      document,
      section,
      page: boxes[0]?.page,
      boxes,
    };
  });
}
