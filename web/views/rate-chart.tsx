import { useState } from "preact/hooks";
import { DAY_MS, percent, shortDay, whole } from "../lib/format.js";

export interface DayRate {
  readonly day: string;
  readonly part: number;
  readonly total: number;
}

const CEILINGS = [0.02, 0.04, 0.1, 0.2, 0.5, 1];

const shareOf = ({ part, total }: DayRate): number => (total === 0 ? 0 : part / total);

interface Props {
  readonly name: string;
  /** Days with no answers are absent, and leave a gap. */
  readonly rates: readonly DayRate[];
  readonly from: string;
  readonly to: string;
}

/** A bar for each day, from zero. The table under the charts gives the same figures to a keyboard or screen reader. */
export function RateChart({ name, rates, from, to }: Props) {
  const [pointed, setPointed] = useState<DayRate>();
  const slotOf = (day: string): number => (Date.parse(day) - Date.parse(from)) / DAY_MS;
  const slots = slotOf(to) + 1;
  const highest = Math.max(0, ...rates.map(shareOf));
  const ceiling = CEILINGS.find((one) => one >= highest) ?? 1;
  const label = `${name} rate by day, from ${shortDay(from)} to ${shortDay(to)}. The highest is ${percent(highest, 1)}.`;
  return (
    <div class="chart" role="img" aria-label={label}>
      <div class="scale">
        {[ceiling, ceiling / 2, 0].map((tick) => (
          <span key={tick}>{Math.round(tick * 100)}%</span>
        ))}
      </div>
      <svg
        viewBox={`0 0 ${slots} 1`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerLeave={() => setPointed(undefined)}
      >
        <path class="rules" d={`M0 0H${slots}M0 0.5H${slots}M0 1H${slots}`} />
        {rates.map((rate) => {
          const [x, height] = [slotOf(rate.day), shareOf(rate) / ceiling];
          return (
            <g key={rate.day} onPointerEnter={() => setPointed(rate)}>
              <rect class="slot" x={x} width={1} height={1} />
              <rect class="bar" x={x + 0.15} y={1 - height} width={0.7} height={height} />
            </g>
          );
        })}
      </svg>
      <div class="days">
        {pointed ? (
          <strong>
            {shortDay(pointed.day)}: {percent(pointed.part, pointed.total)} ({whole(pointed.part)} of{" "}
            {whole(pointed.total)})
          </strong>
        ) : (
          [from, to].map((day, at) => <span key={at}>{shortDay(day)}</span>)
        )}
      </div>
    </div>
  );
}
