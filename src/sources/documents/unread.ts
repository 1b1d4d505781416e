import type { CheckedText } from "../../gate/contract.js";
import { joinChecked, rendered } from "../../gate/render.js";

/** A document with pages that are pictures, such as scans. */
export interface Unread {
  readonly document: string;
  readonly pages: readonly number[];
}

const NAMED_DOCUMENTS = 5;

/** "2, 5–9". */
export function pageList(pages: readonly number[]): string {
  const isInside = (page: number, at: number): boolean => pages[at - 1] === page - 1 && pages[at + 1] === page + 1;
  return pages
    .map((page, at) => (isInside(page, at) ? "" : `${at === 0 ? "" : pages[at - 1] === page - 1 ? "–" : ", "}${page}`))
    .join("");
}

export function unreadIn(
  documents: readonly { readonly name: string; readonly unreadPages?: readonly number[] }[],
): Unread[] {
  const byName = new Map(documents.map(({ name, unreadPages = [] }) => [name, unreadPages]));
  return Array.from(byName, ([document, pages]) => ({ document, pages })).filter(({ pages }) => pages.length > 0);
}

/** What the reader is told, since an unread page may change the answer. */
export function unreadNote(unread: readonly Unread[]): CheckedText {
  const named = unread.slice(0, NAMED_DOCUMENTS).map(({ document, pages }) => {
    const word = pages.length > 1 ? "Pages" : "Page";
    return rendered`${word} ${pageList(pages)} of ${document} could not be read.`;
  });
  const more = unread.length - named.length;
  return joinChecked([...named, ...(more > 0 ? [rendered`Nor could some pages of ${more} more.`] : [])], " ");
}
