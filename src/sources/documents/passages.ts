/** From ranked chunks to passages: each wholly current or wholly superseded, with what replaces it beside it. */

import { groupBy } from "../../gate/lists.js";
import { type Amendment, type Supersession, supersessionsIn } from "./amendments/chain.js";
import { trimmed } from "./chunk.js";
import type { Scope } from "./contract.js";
import { chunksById, type StoredChunk, termsWithin } from "./index/read.js";
import { type Days, readableBy } from "./index/scope.js";
import { CHUNK_IDS } from "./index/tables.js";
import type { Index } from "./index/write.js";
import { bm25 } from "./rank/bm25.js";
import { soughtBy } from "./rank/query.js";
import type { Scored } from "./rank/rank.js";
import { contains, overlaps, type Span } from "./read/contract.js";
import type { TablePart } from "./tables/contract.js";

/** Of a long replacement, such as a restated agreement, only the chunks that best fit the question are fetched. */
const REPLACEMENT_CHUNKS = 4;
/** A table of up to this many chunks is fetched whole. Of a longer one, only the rows that were found. */
const TABLE_CHUNKS = 10;
export const RESTRICTED = "restricted";

export interface Passage extends Scored {
  readonly evidenceId: string;
  readonly supersededBy?: string | undefined;
}

type Piece = Scored & { readonly by: Amendment | undefined };

/** Cuts a chunk wherever what supersedes it changes. */
function piecesOf(chunk: Scored, supersessions: readonly Supersession[]): Piece[] {
  const edges = supersessions.flatMap(({ start, end }) => [start, end]).filter((edge) => contains(chunk, edge));
  const starts = [...new Set([chunk.start, ...edges])].sort((one, other) => one - other);
  return starts
    .map((start, at) => ({
      ...chunk,
      ...trimmed(chunk.text.slice(start - chunk.start, (starts[at + 1] ?? chunk.end) - chunk.start), start),
      by: supersessions.findLast((span) => contains(span, start))?.by,
    }))
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

async function replacementOf(
  index: Index,
  { document, start, stop }: Amendment,
  question: string,
  { principal }: Scope,
): Promise<StoredChunk[]> {
  const chunks = await termsWithin(index, document, { start, end: stop });
  const scores = bm25(soughtBy(question), chunks);
  const best = chunks
    .map(({ id }, at) => ({ id, score: scores[at] as number }))
    .sort((one, other) => other.score - one.score)
    .slice(0, REPLACEMENT_CHUNKS);
  return chunksById(
    index,
    best.map(({ id }) => id),
    readableBy(principal),
  );
}

/** The pieces of one table are one item of evidence, unless they are superseded. */
const keyOf = (piece: Piece): number | Piece => (piece.table && !piece.by ? piece.id - piece.table.chunk : piece);

/** Gives each of a table's pieces all the rows that were fetched and are in force. */
async function withWholeTable(
  index: Index,
  pieces: readonly Piece[],
  gone: readonly Span[],
  scope: Scope,
): Promise<Piece[]> {
  const [{ id, table, by }] = pieces as [Piece];
  if (!table || by) return [...pieces];
  const ids = Array.from({ length: table.chunks > TABLE_CHUNKS ? 0 : table.chunks }, (_, at) => id - table.chunk + at);
  const chunks = [...pieces, ...(await chunksById(index, ids, readableBy(scope.principal)))];
  const byStart = new Map(chunks.flatMap((chunk) => chunk.table?.rows ?? []).map((row) => [row.start, row]));
  const rows = [...byStart.values()]
    .filter((row) => !gone.some((span) => overlaps(span, row)))
    .sort((one, other) => one.start - other.start);
  return rows.length > 0 ? pieces.map((piece) => ({ ...piece, table: { ...(piece.table as TablePart), rows } })) : [];
}

/** Such as "master-agreement_12", which a model can cite. */
function withIds(pieces: readonly Piece[]): (Piece & { evidenceId: string })[] {
  const given = new Map<unknown, string>();
  const copies = new Map<string, number>();
  return pieces.map((piece) => {
    const name = piece.document.name
      .normalize("NFKD")
      .replace(/[^\w.-]+/g, "-")
      .replace(/^\W+|\W+$/g, "")
      .slice(0, 60);
    const key = keyOf(piece);
    const id = `${name || "document"}_${((typeof key === "number" ? key : piece.id) % CHUNK_IDS) + 1}`;
    if (!given.has(key)) {
      const copy = (copies.get(id) ?? 0) + 1;
      copies.set(id, copy);
      given.set(key, copy === 1 ? id : `${id}-${copy}`);
    }
    return { ...piece, evidenceId: given.get(key) as string };
  });
}

/** In the order of the chunks, except that a replacement comes just before what it replaces. */
export async function passagesOf(
  index: Index,
  chunks: readonly Scored[],
  question: string,
  scope: Scope,
  days: Days,
): Promise<Passage[]> {
  const supersessions = new Map<number, Supersession[]>();
  const seen = new Set<number>();
  const pieces: Piece[] = [];
  async function visit(chunk: Scored): Promise<void> {
    if (seen.has(chunk.id)) return;
    seen.add(chunk.id);
    const spans = supersessions.get(chunk.document.id) ?? (await supersessionsIn(index, chunk.document, days));
    supersessions.set(chunk.document.id, spans);
    const own = piecesOf(chunk, spans);
    for (const by of new Set(own.flatMap((piece) => piece.by ?? []))) {
      for (const found of await replacementOf(index, by, question, scope))
        await visit({ ...found, score: chunk.score });
    }
    pieces.push(...own);
  }
  for (const chunk of chunks) await visit(chunk);

  const whole: Piece[] = [];
  for (const own of groupBy(pieces, keyOf).values()) {
    const gone = supersessions.get((own[0] as Piece).document.id) ?? [];
    whole.push(...(await withWholeTable(index, own, gone, scope)));
  }
  const named = withIds(whole);
  const idOf = ({ document, start, stop }: Amendment): string => {
    const span: Span = { start, end: stop };
    return named.find((piece) => piece.document.id === document && overlaps(piece, span))?.evidenceId ?? RESTRICTED;
  };
  return named.map(({ by, ...piece }) => ({ ...piece, supersededBy: by && idOf(by) }));
}
