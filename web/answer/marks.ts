import type { Binding } from "../../src/gate/contract.js";
import { type Line, visibleSpan } from "./markdown.js";
import type { Sources, Spot } from "./sources.js";
import type { Span } from "./spans.js";

/** Something to draw on a stretch of an answer or a draft. */
export type Mark = Span &
  (
    | { readonly kind: "fact" | "judged" | "citation"; readonly spots: readonly Spot[] }
    /** Draws nothing, but puts these beside the sentence. */
    | { readonly kind: "support"; readonly spots: readonly Spot[] }
    | { readonly kind: "finding"; readonly class: string; readonly enforced: boolean; readonly reason: string }
  );

export const spotsOf = (marks: readonly Mark[]): Spot[] => marks.flatMap((mark) => ("spots" in mark ? mark.spots : []));

function citationsIn({ text }: Line, sources: Sources): Mark[] {
  return [...text.matchAll(/\[([^[\]]{1,200})\]/g)].flatMap(({ index, 0: written, 1: inside = "" }) => {
    const labels = sources.cited(inside).length > 0 ? [inside] : inside.split(/[,;]/);
    const spots = labels.flatMap((label) => sources.cited(label.trim()));
    return spots.length > 0 ? [{ kind: "citation", start: index, end: index + written.length, spots } as const] : [];
  });
}

/** The marks that fall on a line, counted in its visible text, and the line's own citations. */
export function marksOn(line: Line, marks: readonly Mark[], sources: Sources): Mark[] {
  const [first = 0, last = -1] = [line.offsets[0], line.offsets.at(-1)];
  const moved = marks
    .filter(({ start, end }) => start <= last && first < end)
    .map((mark) => ({ ...mark, ...visibleSpan(line, mark) }))
    .filter(({ start, end }) => start < end);
  return [...moved, ...citationsIn(line, sources)];
}

/** `text` is what the bindings count in. */
export const factMarks = (text: string, bindings: readonly Binding[], sources: Sources): Mark[] =>
  bindings.map(({ start, end, vouched, ...place }) => ({
    kind: vouched ? "judged" : "fact",
    start,
    end,
    spots: sources.spotsAt(place, { text, start, end }),
  }));

export const quoteMarks = (quotes: readonly Binding[], sources: Sources): Mark[] =>
  quotes.map(({ start, end, ...place }) => ({
    kind: "support",
    start,
    end,
    spots: sources.spotsAt(place).map((spot) => ({ ...spot, isQuote: true })),
  }));
