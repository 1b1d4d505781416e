/** Cuts long evidence to what some sentences touch, wherever in the evidence that is. */
import type { Statement } from "../../gate/draft/statements.js";
import type { Bearing } from "./bearing.js";
import { lineOf, type Part } from "./parts.js";

/** In words and marks. */
export const ROOM = 360;
/** What a part gains from its row or from the sentences beside it, and from those that hold its row. */
const SHARE = { entry: 0.5, neighbour: 0.25, holder: 0.2 } as const;

const sizeOf = ({ label, words }: Part): number => label.length + words.length + 1;

export const fits = (parts: readonly Part[]): boolean => parts.reduce((sum, part) => sum + sizeOf(part), 0) <= ROOM;

function ranked(parts: readonly Part[], statement: Statement, bearing: Bearing): Part[] {
  const [coverage, entries] = [bearing.coverage(statement), bearing.scores(statement)];
  const [best] = [...entries].sort((a, b) => b[1] - a[1]);
  const holders = new Set(lineOf(best?.[0].parent));
  const scored = parts.map((part, at) => {
    const beside = part.kind === "sentence" ? [parts[at - 1], parts[at + 1]] : [];
    const score =
      (coverage.get(part) ?? 0) +
      SHARE.entry * (entries.get(part.entry) ?? 0) +
      SHARE.neighbour * Math.max(0, ...beside.map((other) => (other && coverage.get(other)) ?? 0)) +
      SHARE.holder * Number(holders.has(part.entry));
    return { part, score };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ part }) => part);
}

/** The sentences take turns to choose, and each gets its best part however long that is. */
export function cut(parts: readonly Part[], statements: readonly Statement[], bearing: Bearing): Set<Part> {
  if (fits(parts)) return new Set(parts);
  const titles = new Map(parts.toReversed().flatMap((part) => (part.kind === "title" ? [[part.entry, part]] : [])));
  const queues = statements.map((statement) => ranked(parts, statement, bearing));
  const kept = new Set<Part>();
  const spent = queues.map(() => 0);
  const places = queues.map(() => 0);
  let room = ROOM;
  while (room > 0 && places.some((place) => place < parts.length)) {
    const turn = spent.indexOf(Math.min(...spent));
    const place = (places[turn] as number)++;
    const part = queues[turn]?.[place];
    const title = titles.get(lineOf(part?.entry).at(-1) as Part["entry"]);
    const added = [...new Set([part, title])].flatMap((one) => (one && !kept.has(one) ? one : []));
    const size = added.reduce((sum, one) => sum + sizeOf(one), 0);
    (spent[turn] as number) += part ? sizeOf(part) : Number.POSITIVE_INFINITY;
    if (size > room && place > 0) continue;
    for (const one of added) kept.add(one);
    room -= size;
  }
  for (const [best] of queues) if (best) kept.add(best);
  return kept;
}
