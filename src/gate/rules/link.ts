import type { Evidence } from "../contract.js";
import type { Statement } from "../draft/statements.js";
import { type Finding, refuted } from "../findings.js";
import { linkKey } from "../values/identifiers.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";

function holdsLink(value: unknown, target: string, reader: Reader): boolean {
  if (typeof value === "object" && value !== null)
    return Object.values(value).some((inner) => holdsLink(inner, target, reader));
  if (typeof value !== "string" || !value.toLowerCase().includes(target.toLowerCase())) return false;
  return (
    linkKey(value.trim()) === target || scan(value, reader).some(({ kind, key }) => kind === "link" && key === target)
  );
}

function contentOf(item: Evidence): unknown {
  if (item.kind === "text") return [item.text, item.title];
  return item.kind === "json" ? item.value : [item.rows, item.citations];
}

/** A link's target is out of the reader's sight, so it must have been fetched whole. */
export function checkLinks({ links }: Statement, sources: readonly Evidence[], reader: Reader): Finding[] {
  return links
    .filter(({ text }) => !holdsLink(sources.map(contentOf), linkKey(text), reader))
    .map((link) => refuted("unfetched-identifier", link, () => `${link.text} was not fetched.`));
}
