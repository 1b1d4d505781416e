export const DAY_MS = 86_400_000;

const WHOLE = new Intl.NumberFormat("en-US");
const PERCENT = new Intl.NumberFormat("en-US", { style: "percent", minimumFractionDigits: 1 });
const DAY = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", timeZone: "UTC" });

export const whole = (number: number): string => WHOLE.format(number);

export const counted = (number: number, noun: string): string => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;

/** One withheld answer in 10,000 must not read as none, nor the rest as all. */
export function percent(part: number, total: number): string {
  if (total === 0) return "–";
  const share = part / total;
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : PERCENT.format(share);
}

/** In UTC, as the records and the date filters are. */
export const moment = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 19)}`;

export const shortDay = (day: string): string => DAY.format(new Date(day));
