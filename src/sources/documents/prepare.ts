import { changesIn, repeatedChanges, replacementFor } from "./amendments/wording.js";
import { chunksOf } from "./chunk.js";
import type { IngestResult, Metadata } from "./contract.js";
import type { Prepared } from "./index/write.js";
import { outlineOf, sectionKey } from "./outline.js";
import { overlaps, type Span } from "./read/contract.js";
import { extract } from "./read/index.js";
import { pageList } from "./unread.js";

const MAX_CHARACTERS = 10_000_000;

type Content = Pick<Prepared, "outline" | "chunks" | "links" | "pdf" | "pages" | "unreadPages"> &
  Pick<IngestResult, "warnings" | "proposals">;

/** The part of a file that is the document, for a file that holds several. */
function rangeOf(text: string, { from, until }: Metadata): Span {
  const find = (words: string, after: number): number => {
    const pattern = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
    const at = text.slice(after).search(new RegExp(pattern));
    if (at < 0) throw new Error(`the manifest's words "${words}" are not in it`);
    return after + at;
  };
  const start = from === undefined ? 0 : find(from, 0);
  return { start, end: until === undefined ? text.length : find(until, start + 1) };
}

/** From a file's bytes to what is indexed. Throws an error whose message says what is wrong with the file. */
export async function prepare(
  path: string,
  bytes: Buffer,
  name: string,
  metadata: Metadata,
  encoding?: string,
): Promise<Content> {
  const whole = await extract(path, bytes, encoding);
  const { pages = null, unreadPages = [] } = whole;
  if (whole.text.length > MAX_CHARACTERS) throw new Error("it has over 10 million characters. Split it");
  const range = rangeOf(whole.text, metadata);
  // What lies outside is blanked, so that another document's numbering is not taken for this one's.
  const text = "\n".repeat(range.start) + whole.text.slice(range.start, range.end);
  const headings = whole.headings.filter(({ start, end }) => start >= range.start && end <= range.end);
  const grids = whole.grids
    .filter((grid) => overlaps(grid, range))
    .map((grid) => ({ ...grid, rows: grid.rows.filter(({ start }) => start < range.end) }));
  const extracted = { ...whole, text, headings, grids };
  const outline = outlineOf(extracted);
  const changes = changesIn(text, outline, range);
  const { amends = [] } = metadata;
  if (amends.some(({ document }) => document === name)) throw new Error("the manifest says that it amends itself");
  const isLinked = (name: string) => amends.some(({ section }) => !section || sectionKey(section) === sectionKey(name));
  return {
    outline,
    pages,
    unreadPages,
    pdf: pages === null ? null : bytes,
    chunks: chunksOf(extracted, outline, range),
    links: amends.map((link) => {
      const { start, end } = replacementFor(link, changes, outline, range);
      return { target: link.document, section: link.section ?? null, start, stop: end };
    }),
    warnings: [
      ...(unreadPages.length > 0 ? [`Page ${pageList(unreadPages)} could not be read. A scan needs OCR.`] : []),
      ...repeatedChanges(changes).map(
        (section) =>
          `It changes section ${section} more than once. If it holds several documents, give "from" and "until" in the manifest.`,
      ),
    ],
    proposals: changes.filter(({ section }) => !isLinked(section)).map(({ span: _span, ...proposal }) => proposal),
  };
}
