import type { RawBuilder } from "kysely";
import { CATALOGUE } from "../../../models/catalogue.js";
import type { ModelIdentity, Models } from "../../../models/index.js";
import { chunksById, type StoredChunk } from "../index/read.js";
import type { Index } from "../index/write.js";
import { bm25 } from "./bm25.js";
import { candidatesFor } from "./candidates.js";
import { textForModels } from "./indexed.js";
import { briefly, soughtBy } from "./query.js";

const VECTOR_SHARE = 0.3;
const RERANKER_SHARE = 0.4;
/** Logits spread over about this much either side of zero. */
const LOGIT_SCALE = 4;
/** How many of the reranker's logits a full BM25 score is worth, in judging whether anything is relevant. */
const LOGITS_FOR_BM25 = 20;
/** With the default embedder, a question whose best cosine is lower than this is likely to be on another subject. */
const OFF_TOPIC = { cosine: 0.3, logitsPerUnit: 30 } as const;

export interface Scored extends StoredChunk {
  readonly score: number;
}

export interface Ranking {
  readonly chunks: readonly Scored[];
  /** The best BM25 score, as a share of a full one. */
  readonly lexical: number;
  /** That together with the reranker's best score, less a penalty if the question is far from every passage. */
  readonly reranked?: number | undefined;
  readonly embedder?: ModelIdentity | undefined;
  readonly reranker?: ModelIdentity | undefined;
  readonly withoutVectors: number;
}

export interface Request {
  readonly question: string;
  readonly scope: RawBuilder<boolean>;
  readonly limit: number;
  readonly rerank: number;
}

/** Maps the range of the values that are there onto 0 to 1. */
function scaleOf(values: readonly (number | undefined)[]): (value: number) => number {
  const present = values.filter((value) => value !== undefined);
  const [least, most] = [Math.min(...present), Math.max(...present)];
  return (value) => (most > least ? (value - least) / (most - least) : 1);
}

const bestFirst = (one: { score: number }, other: { score: number }): number => other.score - one.score;

export async function rank(
  index: Index,
  models: Models,
  { question, scope, limit, rerank }: Request,
): Promise<Ranking> {
  const [embedder, reranker] = await Promise.all([models.embedder?.identity(), models.reranker?.identity()]);
  // Started now, so that the worker embeds while the database looks for terms.
  const vector = models.embedder?.embed([question]).then(([first]) => first as Float32Array);
  const sought = soughtBy(question);
  const [{ chunks, collection, withoutVectors }] = await Promise.all([
    candidatesFor(index, scope, sought, embedder && vector && { embedder: embedder.hash, vector }),
    vector,
  ]);
  const shares = bm25(sought, chunks, collection);
  const lexical = Math.max(0, ...shares);
  const scaled = scaleOf(chunks.map(({ cosine }) => cosine));
  const fused = chunks.flatMap(({ id, cosine }, at) => {
    const byTerms = (shares[at] as number) / (lexical || 1);
    if (cosine === undefined) return byTerms > 0 ? { id, score: byTerms } : [];
    return { id, score: byTerms * (1 - VECTOR_SHARE) + scaled(cosine) * VECTOR_SHARE };
  });
  const best = fused.sort(bestFirst).slice(0, reranker ? Math.max(limit, rerank) : limit);
  const scores = new Map(best.map(({ id, score }) => [id, score]));
  const found = await chunksById(index, [...scores.keys()], scope);
  const logits =
    found.length > 0 ? await models.reranker?.score(briefly(question), found.map(textForModels)) : undefined;
  const scored = found.map((chunk, at) => {
    const [score, logit] = [scores.get(chunk.id) as number, logits?.[at]];
    if (logit === undefined) return { ...chunk, score };
    return { ...chunk, score: score * (1 - RERANKER_SHARE) + RERANKER_SHARE / (1 + Math.exp(-logit / LOGIT_SCALE)) };
  });
  const closest = Math.max(...chunks.map(({ cosine }) => cosine ?? 1));
  const distance = embedder?.hash === CATALOGUE.embedder.hash ? Math.max(0, OFF_TOPIC.cosine - closest) : 0;
  return {
    chunks: scored.sort(bestFirst).slice(0, limit),
    lexical,
    reranked: logits && Math.max(...logits) + LOGITS_FOR_BM25 * lexical - OFF_TOPIC.logitsPerUnit * distance,
    embedder,
    reranker,
    withoutVectors,
  };
}
