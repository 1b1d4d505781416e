import type { Verdict } from "../../../gate/contract.js";
import type { Readers } from "../../../sources/documents/contract.js";
import type { Quote } from "../../../turn/documents/quotes.js";

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const oneLine = (text: string): string => text.replace(/\s+/g, " ");

export function describeReaders({ roles, users }: Readers = {}): string {
  if (!roles && !users) return "everyone";
  const named = [...(roles ?? []).map((role) => `role ${role}`), ...(users ?? []).map((user) => `user ${user}`)];
  return named.join(", ") || "nobody";
}

export function describePlace(document: string, { section, page }: Pick<Quote, "section" | "page">): string {
  return [document, section, page && `page ${page}`].filter(Boolean).join(", ");
}

export function describeQuote(quote: Quote): string {
  const boxes = quote.boxes.filter(({ page }) => page === quote.page);
  const percent = (edges: number[], pick: typeof Math.min): number => Math.round(100 * pick(...edges));
  const across = boxes.flatMap(({ x, width }) => [x, x + width]);
  const down = boxes.flatMap(({ y, height }) => [y, y + height]);
  const range = (edges: number[]): string => `${percent(edges, Math.min)}–${percent(edges, Math.max)}%`;
  const box = boxes.length > 0 ? ` (${range(across)} across, ${range(down)} down)` : "";
  return `[${quote.source}] ${describePlace(quote.document, quote)}${box}\n  “${oneLine(quote.quote)}”`;
}

export function describeAssertions({ assertions }: Verdict): string | undefined {
  if (!assertions) return undefined;
  const rejections = assertions.rejected.map(({ index, classes }) => `; assertion ${index}: ${classes.join(", ")}`);
  return `${assertions.verified} of ${counted(assertions.total, "assertion")} verified${rejections.join("")}`;
}
