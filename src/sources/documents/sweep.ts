import { overlaps, type Span } from "./read/contract.js";

/**
 * Returns a function that gives the spans which overlap a piece. Both the spans and the pieces asked about must come in
 * order of their starts, which lets a long document be covered in one pass.
 */
export function sweep<Item extends Span>(spans: readonly Item[]): (piece: Span) => Item[] {
  let next = 0;
  let open: Item[] = [];
  return (piece) => {
    open = open.filter(({ end }) => end > piece.start);
    while (next < spans.length && (spans[next] as Item).start < piece.end) open.push(spans[next++] as Item);
    return open.filter((span) => overlaps(span, piece));
  };
}

export const pointAt = (start: number): Span => ({ start, end: start + 1 });
