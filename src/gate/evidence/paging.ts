import type { Cell } from "../contract.js";
import type { Label } from "./label.js";
import type { Field } from "./relation.js";
import type { Envelope } from "./sources.js";

const isSet = (cell: Cell | undefined): boolean => cell === true || (typeof cell === "string" && cell !== "");

/** Only words about paging, and what is paged: `total_invoices` counts invoices, but `total_due` is a sum. */
function isAboutPaging({ heading, unit, isMinorUnits }: Field, listNames: readonly Label[]): boolean {
  if (unit || isMinorUnits) return false;
  const namesList = (stem: string | undefined): boolean =>
    listNames.some(({ terms }) => terms.some(({ word }) => word?.stem === stem));
  return heading.terms.every(
    ({ word, isGeneric }) => isGeneric || word?.classes.has("paging") || namesList(word?.stem),
  );
}

/** A JSON list is a page of something longer if the object that holds it says so. */
export function pageEnvelope(rows: number, beside: readonly Field[], listNames: readonly Label[]): Envelope {
  const paging = beside.filter((field) => field.heading.own.has("paging") && isAboutPaging(field, listNames));
  const hasMore = paging.some(
    (field) => field.heading.own.has("more-pages") && (isSet(field.raw(0)) || Number(field.raw(0)) > 0),
  );
  const numbers = paging.filter((field) => field.heading.own.has("total") && Number.isSafeInteger(field.raw(0)));
  const isPageCount = ({ heading }: Field): boolean => heading.terms.some(({ key }) => key === "pages");
  const total = Math.max(rows, ...numbers.filter((field) => !isPageCount(field)).map((field) => Number(field.raw(0))));
  const complete =
    !hasMore && total === rows && !numbers.some((field) => isPageCount(field) && Number(field.raw(0)) > 1);
  return { complete, total: complete || total > rows ? total : undefined, limit: undefined };
}
