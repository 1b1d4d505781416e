/** Fewer than this many sure cases may be chance, as with "non-exclusive" beside "nonexclusive". */
const SURE_CASES = 3;

/**
 * The lines that end in a hyphen which only the typesetter put there, as in "popu-lation". The document's own words
 * decide, and in doubt the hyphen stays.
 */
export function typesetHyphens(lines: readonly string[]): Set<number> {
  const breaks = lines.flatMap((line, at) => {
    if (!line.endsWith("-")) return [];
    const head = /(?<![\p{L}\d-])(\p{L}+)-$/u.exec(line)?.[1]?.toLowerCase();
    const tail = /^\p{Ll}+(?![\p{L}\d-])/u.exec(lines[at + 1] ?? "")?.[0];
    return head && tail ? { at, head, tail } : [];
  });
  if (breaks.length < SURE_CASES) return new Set();
  const unbroken = lines
    .join("\n")
    .toLowerCase()
    .replace(/(?<!\p{L})\p{L}+-\n\p{L}+/gu, " ");
  const words = new Set(unbroken.match(/\p{L}+(?:-\p{L}+)*/gu));
  const parts = new Set(unbroken.match(/\p{L}+/gu));
  const open = breaks.filter(({ head, tail }) => !words.has(`${head}-${tail}`));
  const sure = open.filter(({ head, tail }) => words.has(head + tail));
  if (sure.length < SURE_CASES) return new Set();
  const fragments = open.filter(({ head, tail }) => !parts.has(head) && !parts.has(tail));
  return new Set([...sure, ...fragments].map(({ at }) => at));
}

/** Returns a function that makes a narrow cell's "Under-graduate" whole, if the document's prose only has it whole. */
export function hyphenMender(lines: readonly string[]): (cell: string) => string {
  const words = new Set(lines.flatMap((line) => line.toLowerCase().match(/\p{L}+(?:-\p{L}+)*/gu) ?? []));
  const isBroken = (word: string): boolean => !words.has(word) && words.has(word.replace("-", ""));
  return (cell) =>
    cell.replace(/\p{L}+(?:-\p{L}+)*/gu, (word) => (isBroken(word.toLowerCase()) ? word.replace("-", "") : word));
}
