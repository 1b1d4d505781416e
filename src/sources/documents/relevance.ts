/** Turns a search's raw score into the chance that the documents answer the question. */

import { createHash } from "node:crypto";
import { CATALOGUE } from "../../models/catalogue.js";
import type { Db } from "../../store/index.js";
import type { Retrieval } from "./contract.js";
import { tablesOf } from "./index/tables.js";
import type { Ranking } from "./rank/rank.js";
import { SHIPPED_CURVE } from "./shipped-curve.js";

/** Rising [raw score, relevance] points, joined by straight lines. */
export type Curve = readonly (readonly [number, number])[];

/** Not fitted: it reaches the default threshold as soon as a passage has a twentieth of a full BM25 score. */
const LEXICAL_RULE: Curve = [
  [0, 0],
  [0.05, 0.72],
  [0.5, 1],
];

export function valueAt(curve: Curve, raw: number): number {
  const above = curve.findIndex(([x]) => x >= raw);
  const [x1, y1] = curve.at(above) as [number, number];
  if (above <= 0 || x1 === raw) return y1;
  const [x0, y0] = curve[above - 1] as [number, number];
  return y0 + ((y1 - y0) * (raw - x0)) / (x1 - x0);
}

export interface Example {
  readonly raw: number;
  readonly answerable: boolean;
  readonly weight: number;
}

/** Isotonic regression, by pooling adjacent violators. */
export function fitCurve(examples: readonly Example[]): Curve {
  const pools: { first: number; last: number; weight: number; mean: number }[] = [];
  for (const { raw, answerable, weight } of [...examples].sort(
    (one, other) => one.raw - other.raw || Number(other.answerable) - Number(one.answerable),
  )) {
    let pool = { first: raw, last: raw, weight, mean: Number(answerable) };
    for (
      let before = pools.at(-1);
      before && (before.mean >= pool.mean || before.last === pool.first);
      before = pools.at(-1)
    ) {
      const total = before.weight + pool.weight;
      pool = {
        first: before.first,
        last: raw,
        weight: total,
        mean: (before.mean * before.weight + pool.mean * pool.weight) / total,
      };
      pools.pop();
    }
    pools.push(pool);
  }
  return pools.flatMap(({ first, last, mean }) => [...new Set([first, last])].map((raw) => [raw, mean] as const));
}

/** The score that a calibration is fitted to, and the name under which that is kept. */
export function rawScore({ reranker, reranked, lexical }: Ranking): { scorer: string; raw: number } {
  return reranker && reranked !== undefined
    ? { scorer: reranker.hash, raw: reranked }
    : { scorer: "bm25", raw: lexical };
}

export async function saveCurve(db: Db, scorer: string, fitted: Curve): Promise<void> {
  const curve = JSON.stringify(fitted);
  await tablesOf(db)
    .insertInto("document_calibrations")
    .values({ scorer, curve })
    .onConflict((conflict) => conflict.column("scorer").doUpdateSet({ curve }))
    .execute();
}

export async function relevanceOf(
  db: Db,
  ranking: Ranking,
): Promise<Pick<Retrieval, "calibration" | "score" | "relevance">> {
  const { scorer, raw } = rawScore(ranking);
  const own = await tablesOf(db)
    .selectFrom("document_calibrations")
    .select("curve")
    .where("scorer", "=", scorer)
    .executeTakeFirst();
  const using = (calibration: string, curve: Curve, score: number) => ({
    calibration,
    score,
    relevance: ranking.chunks.length === 0 ? 0 : valueAt(curve, score),
  });
  if (own) return using(createHash("sha256").update(own.curve).digest("hex").slice(0, 16), JSON.parse(own.curve), raw);
  // Another reranker's scores mean nothing until it is calibrated.
  if (scorer === CATALOGUE.reranker.hash) return using("shipped", SHIPPED_CURVE, raw);
  return using("lexical-rule", LEXICAL_RULE, ranking.lexical);
}
