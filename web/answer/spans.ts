export interface Span {
  readonly start: number;
  readonly end: number;
}

export const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;

/** Cuts a span at the edge of every mark, and gives each piece the marks that cover it. */
export function cutAt<Mark extends Span>(span: Span, marks: readonly Mark[]): (Span & { marks: Mark[] })[] {
  const inside = marks.filter((mark) => overlaps(mark, span));
  const edges = [...new Set([span.start, span.end, ...inside.flatMap(({ start, end }) => [start, end])])]
    .filter((edge) => edge >= span.start && edge <= span.end)
    .sort((one, other) => one - other);
  return edges.slice(1).map((end, at) => {
    const piece = { start: edges[at] as number, end };
    return { ...piece, marks: inside.filter((mark) => overlaps(mark, piece)) };
  });
}

/** In order, with those that are at most `gap` apart made one. */
export function merged(spans: readonly Span[], gap = 0): Span[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end + gap) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}
