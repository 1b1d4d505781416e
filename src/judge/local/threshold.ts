/** Chooses `maxDoubt` from labelled cases. */

/** A case's greatest doubt. It is infinite if the gate withholds the case whatever the judge thinks. */
export interface Heard {
  readonly isTrue: boolean;
  readonly doubt: number;
}

/** A share of `count` cases, with the ends of its 95% Wilson interval. */
export interface Share {
  readonly count: number;
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

export interface Threshold {
  readonly maxDoubt: number;
  readonly stopped: Share;
  readonly delivered: Share;
}

const Z = 1.96;
/** Doubts are rounded to this. */
const STEP = 1e-4;

export function shareOf(part: number, count: number): Share {
  const [share, pull] = [part / count, Z ** 2 / count];
  const [middle, reach] = [share + pull / 2, Math.sqrt(pull * (share * (1 - share) + pull / 4))];
  return {
    count,
    share,
    low: Math.max(0, middle - reach) / (1 + pull),
    high: Math.min(1, (middle + reach) / (1 + pull)),
  };
}

export function ratesAt(cases: readonly Heard[], maxDoubt: number): Threshold {
  const [truths, slips] = [cases.filter(({ isTrue }) => isTrue), cases.filter(({ isTrue }) => !isTrue)];
  return {
    maxDoubt,
    stopped: shareOf(slips.filter(({ doubt }) => doubt > maxDoubt).length, slips.length),
    delivered: shareOf(truths.filter(({ doubt }) => doubt <= maxDoubt).length, truths.length),
  };
}

/** The highest that stops this share of the slips, and so delivers the most true answers. */
export function thresholdFor(cases: readonly Heard[], share: number): Threshold {
  const doubts = cases.flatMap(({ isTrue, doubt }) => (isTrue ? [] : doubt)).sort((a, b) => b - a || 0);
  const last = doubts[Math.ceil(share * doubts.length - 1e-9) - 1] ?? 1;
  return ratesAt(cases, Number(Math.min(1, Math.max(0, last - STEP)).toFixed(4)));
}
