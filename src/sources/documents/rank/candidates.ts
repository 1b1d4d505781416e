/** Narrows the chunks in scope to those worth scoring. */

import { type RawBuilder, sql } from "kysely";
import type { Filter } from "../index/engine.js";
import { CHUNK_IDS, type ChunkTerms, tablesOf } from "../index/tables.js";
import type { Index } from "../index/write.js";
import { type Collection, rarity } from "./bm25.js";
import type { Sought } from "./query.js";
import { STOP_TERMS } from "./terms.js";

/** A scope this small is scored whole, and by its own statistics. */
const SMALL_SCOPE = 400;
const BY_TERMS = 150;
const BY_VECTOR = 60;
/** The database's time goes with how many chunks have the terms, so the commonest are left to the scoring. */
const POSTINGS = 8000;

export interface Candidate extends ChunkTerms {
  readonly id: number;
  /** Absent if its document has no vectors from the embedder in use. */
  readonly cosine?: number | undefined;
}

export interface Candidates {
  readonly chunks: readonly Candidate[];
  readonly collection?: Collection | undefined;
  readonly withoutVectors: number;
}

export interface QuestionVector {
  readonly embedder: string;
  readonly vector: Promise<Float32Array>;
}

type Census = Record<"documents" | "chunks" | "inScope" | "chunksInScope" | "embedded", number>;

async function censusOf({ store }: Index, scope: RawBuilder<boolean>, embedder: string): Promise<Census> {
  const { rows } = await sql<Census>`select count(*) as documents, coalesce(sum(chunks), 0) as chunks,
      count(*) filter (where wanted) as "inScope", coalesce(sum(chunks) filter (where wanted), 0) as "chunksInScope",
      count(*) filter (where wanted and embedder = ${embedder}) as embedded
    from (select chunks, embedder, ${scope} as wanted from documents) as counted`.execute(store.db);
  return rows[0] as Census;
}

async function byTerms({ store, engine, cipher }: Index, sought: Sought, chunks: number, filter: Filter) {
  const weights = new Map<string, number>();
  for (const [phrase, weight] of sought) {
    const terms = phrase.split(" ").filter((term) => !STOP_TERMS.has(term));
    for (const term of terms) weights.set(term, (weights.get(term) ?? 0) + weight / terms.length);
  }
  const named = new Map(Array.from(weights.keys(), (term) => [cipher.blind(term), term]));
  const stored = await tablesOf(store.db)
    .selectFrom("document_terms")
    .selectAll()
    .where("term", "in", ["", ...named.keys()])
    .where("term", "!=", "")
    .execute();
  const counted = stored.map((row) => ({ ...row, term: named.get(row.term) as string }));
  const ranked = counted
    .map((row) => ({ ...row, worth: (weights.get(row.term) as number) * rarity(row.chunks, chunks) }))
    .sort((one, other) => other.worth - one.worth || one.term.localeCompare(other.term));
  let postings = 0;
  const affordable = ranked.filter((row, at) => {
    if (at > 0 && postings + row.chunks > POSTINGS) return false;
    postings += row.chunks;
    return true;
  });
  const matching = async (rows: typeof ranked): Promise<number[]> =>
    rows.length === 0
      ? []
      : engine.matching(new Map(rows.map(({ term, worth }) => [cipher.blind(term), worth])), filter, BY_TERMS);
  const found = await matching(affordable);
  // The rare terms may all be in documents that are out of scope.
  const ids = found.length < BY_TERMS && affordable.length < ranked.length ? await matching(ranked) : found;
  return {
    ids: [...found, ...ids],
    collection: { chunks, chunksWith: new Map(counted.map((row) => [row.term, row.chunks])) },
  };
}

export async function candidatesFor(
  index: Index,
  scope: RawBuilder<boolean>,
  sought: Sought,
  question?: QuestionVector,
): Promise<Candidates> {
  const { store, engine, cipher } = index;
  const census = await censusOf(index, scope, question?.embedder ?? "");
  const vectors = census.embedded > 0 ? question : undefined;
  const rotated = async ({ vector }: QuestionVector) => cipher.rotate(await vector);
  const step = sql.lit(CHUNK_IDS);
  let collection: Collection | undefined;
  let source = sql`documents cross join document_wordings as chunk
    where chunk.id between documents.id * ${step} and documents.id * ${step} + chunks`;
  if (census.chunksInScope > SMALL_SCOPE) {
    const lexical = await byTerms(index, sought, census.chunks, census.inScope < census.documents ? scope : undefined);
    const filter =
      census.embedded < census.documents ? sql<boolean>`${scope} and embedder = ${vectors?.embedder}` : undefined;
    const near = vectors ? await engine.nearest(await rotated(vectors), filter, BY_VECTOR, census.chunksInScope) : [];
    collection = lexical.collection;
    source = sql`document_wordings as chunk cross join documents
      where documents.id = chunk.id / ${step} and chunk.id in (${sql.raw([0, ...lexical.ids, ...near].join())})`;
  }
  // The scope is applied again here, as a document may have changed since the census.
  const { rows } = await sql<{ id: number; wording: Buffer; embedder: string }>`
    select chunk.id, wording, embedder from ${source} and ${scope} order by name, chunk.id`.execute(store.db);
  const embedded = rows.filter(({ embedder }) => embedder === vectors?.embedder).map(({ id }) => id);
  const cosines = vectors && (await engine.similarities(await rotated(vectors), embedded));
  return {
    chunks: rows.map(({ id, wording }) => ({
      ...cipher.open<ChunkTerms>("wording", id, wording),
      id,
      cosine: cosines?.get(id),
    })),
    collection,
    withoutVectors: question ? census.inScope - census.embedded : 0,
  };
}
