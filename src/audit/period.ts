import { z } from "zod";
import type { Period } from "./contract.js";
import { invalid } from "./errors.js";

export const DAY_MS = 86_400_000;

const day = z.iso.date();
const moment = z.iso.datetime({ offset: true });

function instant(name: string, text: string, intoDay: number): number {
  if (day.safeParse(text).success) return Date.parse(text) + intoDay;
  if (moment.safeParse(text).success) return Date.parse(text);
  throw invalid(`"${name}" must be a day such as 2027-01-31, or a time with its zone such as 2027-01-31T09:30:00Z.`);
}

/** In milliseconds, both ends included. */
export function bounds({ from, to }: Period): { readonly from: number | undefined; readonly to: number | undefined } {
  return {
    from: from ? instant("from", from, 0) : undefined,
    to: to ? instant("to", to, DAY_MS - 1) : undefined,
  };
}

export function dayOf(time: Date | number): string {
  return new Date(time).toISOString().slice(0, 10);
}
