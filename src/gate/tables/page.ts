/** What the JSON around a table says of the rows that it leaves out. */
import { isObject } from "../request.js";
import type { PrintedGrid } from "./block.js";

export interface Extent extends Pick<PrintedGrid, "truncated" | "totalRows"> {
  readonly atLeast?: number;
}

const MORE =
  /^(?:hasmore\w*|hasnext\w*|more|(?:is)?truncated|next(?:page)?(?:token|cursor|link|url|uri|offset)?|(?:continuation|page)token|odatanextlink)$/;
const TOTAL =
  /^(?:total(?:rows?|rowcount|count|records|results|items|size|hits)|(?:row|record)count|num(?:rows|found)|count|total)$/;
const ABOUT_PAGES = /^(?:meta(?:data)?|pag(?:e|ing|ination|einfo)|links|responsemetadata)$/;

export function extentOf(holder: Readonly<Record<string, unknown>>, outer: Extent): Extent {
  let extent = outer;
  for (const [name, value] of Object.entries(holder)) {
    const key = name.toLowerCase().replace(/[^a-z]/g, "");
    if (MORE.test(key) && value) extent = { ...extent, truncated: true };
    else if (ABOUT_PAGES.test(key) && isObject(value)) extent = extentOf(value, extent);
    else if (TOTAL.test(key) && Number.isSafeInteger(value)) {
      // A bare `total` may be a sum of money, so it can show that rows are missing but not how many.
      const known =
        key === "total"
          ? { atLeast: value as number }
          : { totalRows: Math.max(value as number, extent.totalRows ?? 0) };
      extent = { ...extent, ...known };
    }
  }
  return extent;
}

/** A table's own fields, for one that shows this many rows. */
export function envelopeFor({ truncated, totalRows, atLeast = 0 }: Extent, shown: number): Extent {
  const isCut = truncated || Math.max(totalRows ?? 0, atLeast) > shown;
  return { ...(isCut && { truncated: true }), ...(totalRows !== undefined && totalRows > shown && { totalRows }) };
}
