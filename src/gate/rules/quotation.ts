import type { Evidence } from "../contract.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, finding } from "../findings.js";

const QUOTED =
  /["“„«]([^"“”„«»]+)["”“»]|(?<![\p{L}\d])[‘']((?:[^‘’']|(?<=\p{L})['’](?=\p{L})){2,400})[’'](?![\p{L}\d])/gu;
const SHORTEST_QUOTE = 12;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Finds a quotation with spacing, case and the shape of its quotation marks and dashes aside. */
export function quotePattern(quote: string): RegExp {
  const source = escaped(quote.trim())
    .replace(/\s+/g, "\\s+")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]')
    .replace(/[-‐‑–—]/g, "[-‐‑–—]")
    .replaceAll("_", "[_ ]");
  const [before, after] = [
    /^[\p{L}\d]/u.test(quote.trim()) ? "(?<![\\p{L}\\d])" : "",
    /[\p{L}\d]$/u.test(quote.trim()) ? "(?![\\p{L}\\d]|[.,]\\d)" : "",
  ];
  return new RegExp(before + source + after, "iu");
}

export const isLongEnough = (quote: string): boolean => quote.trim().replace(/\s+/g, " ").length >= SHORTEST_QUOTE;

export function occursIn(pattern: RegExp, value: unknown): boolean {
  if (typeof value === "string")
    return pattern.test(value) || (value.includes("_") && pattern.test(value.replaceAll("_", " ")));
  if (typeof value === "number" || typeof value === "boolean") return pattern.test(String(value));
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value)
    ? value.some((inner) => occursIn(pattern, inner))
    : Object.entries(value).some(([key, inner]) => occursIn(pattern, key) || occursIn(pattern, inner));
}

/** A quotation is verbatim in its source. `text` may be several sentences, as a quotation may be. */
export function checkQuotations(statement: Statement, text: string, sources: readonly Evidence[]): Finding[] {
  if (!/["“„«‘']/.test(text)) return [];
  return [...text.matchAll(QUOTED)].flatMap(([, double, single]) => {
    const pieces = (double ?? single ?? "")
      .split(/…|\.\.\./)
      .map((piece) => piece.trim().replace(/[.,;:!?]+$/, ""))
      .filter(Boolean);
    const altered = pieces.find((piece) => !occursIn(quotePattern(piece), sources));
    return altered === undefined
      ? []
      : finding("altered-quotation", statement, () => `"${altered}" is not in the source word for word.`);
  });
}

/** The text of a statement, with the following ones for as long as a quotation that it opens stays open. */
export function quotingText(statements: readonly Statement[], at: number, isInside: boolean): string {
  let text = `${isInside ? '"' : ""}${statements[at]?.text ?? ""}`;
  if (isInside) return text.replace(/^"[^"“”]*(?:["”]|$)/, "");
  for (let next = at + 1; opensQuotation(text) && next < Math.min(statements.length, at + 20); next++)
    text += ` ${statements[next]?.text}`;
  return text;
}

export const opensQuotation = (text: string): boolean =>
  (text.match(/(?<!\d)"|"(?=[.,]?$)|[“”]/g)?.length ?? 0) % 2 === 1;
