const SENTENCE_END = /(?<=[.!?;]["')\]]?\s|\n)/;

interface Piece {
  readonly text: string;
  readonly size: number;
}

function pieces(text: string, limit: number, sizeOf: (text: string) => number): Piece[] {
  const size = sizeOf(text);
  if (size <= limit || text.length < 2) return [{ text, size }];
  const middle = text.length >> 1;
  const cut = text.lastIndexOf(" ", middle) + 1 || middle;
  return [text.slice(0, cut), text.slice(cut)].flatMap((half) => pieces(half, limit, sizeOf));
}

/**
 * Covers all of a text with windows of at most `limit` tokens. Each starts with the last sentences of the one
 * before, up to a quarter of its size, so that neighbours are always read together somewhere.
 */
export function windowsOf(text: string, limit: number, sizeOf: (text: string) => number): string[] {
  if (sizeOf(text) <= limit) return [text];
  const windows: Piece[][] = [[]];
  const total = (window: readonly Piece[]): number => window.reduce((sum, { size }) => sum + size, 0);
  for (const piece of text.split(SENTENCE_END).flatMap((sentence) => pieces(sentence, limit >> 1, sizeOf))) {
    const window = windows.at(-1) as Piece[];
    if (total(window) + piece.size <= limit) {
      window.push(piece);
      continue;
    }
    const overlap = window.filter((_, at) => at === window.length - 1 || total(window.slice(at)) <= limit >> 2);
    windows.push([...overlap, piece]);
  }
  return windows.map((window) => window.map((piece) => piece.text).join(""));
}
