import { FactlatchError } from "../../gate/error.js";
import type { Ranking } from "./rank/rank.js";
import { type Curve, fitCurve, rawScore, valueAt } from "./relevance.js";

const FEWEST_OF_EACH = 10;

export interface LabelledQuestion {
  readonly question: string;
  readonly answerable: boolean;
  /** Search only this document. */
  readonly doc?: string | undefined;
}

export interface CalibrateOptions {
  /** The share of real questions that have an answer. By default, the share among the labelled ones. */
  readonly answerableShare?: number | undefined;
  /** Fit and report, but leave the deployment's calibration as it is. */
  readonly dryRun?: boolean | undefined;
  readonly onQuestion?: (done: number) => void;
}

/** Shares of the labelled questions that would abstain, at thresholds just above `relevance`. */
export interface TradeOff {
  readonly relevance: number;
  readonly answerable: number;
  readonly unanswerable: number;
}

export interface Calibration {
  /** "bm25", or the reranker's hash. */
  readonly scorer: string;
  readonly curve: Curve;
  readonly tradeOff: readonly TradeOff[];
}

export async function fitCalibration(
  questions: readonly LabelledQuestion[],
  rank: (question: LabelledQuestion) => Promise<Ranking>,
  options: CalibrateOptions,
): Promise<Calibration> {
  const answerable = questions.filter((question) => question.answerable).length;
  const unanswerable = questions.length - answerable;
  const { answerableShare = answerable / questions.length } = options;
  const invalid = (message: string) => new FactlatchError({ code: "INVALID_REQUEST", message });
  if (Math.min(answerable, unanswerable) < FEWEST_OF_EACH) {
    throw invalid(
      `Calibration needs ${FEWEST_OF_EACH} questions of each kind; there are ${answerable} with an answer and ${unanswerable} without.`,
    );
  }
  if (!(answerableShare > 0 && answerableShare < 1)) throw invalid("The answerable share must be between 0 and 1.");

  const scored = [];
  for (const question of questions) {
    const ranking = await rank(question);
    const weight = question.answerable ? answerableShare / answerable : (1 - answerableShare) / unanswerable;
    scored.push({ ...rawScore(ranking), found: ranking.chunks.length > 0, answerable: question.answerable, weight });
    options.onQuestion?.(scored.length);
  }
  // A search that finds nothing always abstains, so it has nothing to teach.
  const examples = scored.filter(({ found }) => found);
  if (!examples[0]) throw invalid("No question found any passage. Ingest the documents first.");
  const curve = fitCurve(examples);
  const judged = scored.map((example) => ({ ...example, relevance: example.found ? valueAt(curve, example.raw) : 0 }));
  const levels = [...new Set(judged.map(({ relevance }) => relevance))].sort((one, other) => one - other);
  const abstaining = (level: number, kind: boolean): number =>
    judged.filter((example) => example.answerable === kind && example.relevance <= level).length;
  return {
    scorer: examples[0].scorer,
    curve,
    tradeOff: levels.map((relevance) => ({
      relevance,
      answerable: abstaining(relevance, true) / answerable,
      unanswerable: abstaining(relevance, false) / unanswerable,
    })),
  };
}
