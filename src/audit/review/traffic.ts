import type { Audit, Drafted, HistoryQuery, Period } from "../contract.js";

export interface TrafficQuery extends Period, Pick<HistoryQuery, "profile"> {
  /** How many of the newest answers to read. */
  readonly limit?: number | undefined;
}

const DEFAULT_ANSWERS = 1000;
/** They are held in memory, each with all of its evidence. */
const MOST_BYTES = 2 ** 27;

export async function recentTraffic(
  audit: Audit,
  { limit = DEFAULT_ANSWERS, profile, from, to }: TrafficQuery,
): Promise<Drafted[]> {
  const traffic: Drafted[] = [];
  let bytes = 0;
  for await (const one of audit.drafted({ profile, from, to })) {
    bytes += one.storedBytes;
    if (traffic.push(one) >= limit || bytes > MOST_BYTES) break;
  }
  return traffic;
}

/** Each labelled draft as one line of a file for `eval`. */
export async function* labelledCases(audit: Audit, { profile, from, to }: TrafficQuery): AsyncGenerator<string> {
  for await (const { id, request, label } of audit.drafted({ profile, from, to, label: "any" })) {
    const expect = label === "right" ? "pass" : "withhold";
    yield `${JSON.stringify({ id, ...request, label: { expect, kind: "reviewed" } })}\n`;
  }
}
