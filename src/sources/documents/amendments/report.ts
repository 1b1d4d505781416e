import { sql } from "kysely";
import type { LinkReport } from "../contract.js";
import { chunksById, termsWithin } from "../index/read.js";
import { tablesOf } from "../index/tables.js";
import type { Index } from "../index/write.js";
import { findSections } from "../outline.js";
import type { Span } from "../read/contract.js";
import { outlineNamed, sectionOfLink } from "./chain.js";

const SHOWN_CHARACTERS = 50;

/** A span's first and last words. */
async function excerptOf(index: Index, document: number, span: Span): Promise<string> {
  const ids = (await termsWithin(index, document, span)).map(({ id }) => id);
  const chunks = await chunksById(index, [...ids.slice(0, 1), ...ids.slice(1).slice(-2)], sql`true`);
  const text = chunks
    .map(({ text, start }) => text.slice(Math.max(0, span.start - start), span.end - start))
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
  return text.length > 2 * SHOWN_CHARACTERS
    ? `${text.slice(0, SHOWN_CHARACTERS)} … ${text.slice(-SHOWN_CHARACTERS)}`
    : text;
}

/** What each link to or from these documents supersedes, so that a person can see that it is the right text. */
export async function reportLinks(index: Index, names: ReadonlySet<string>): Promise<LinkReport[]> {
  const links = await tablesOf(index.store.db)
    .selectFrom("document_links")
    .innerJoin("documents as source", "source.id", "document")
    .leftJoin("documents as amended", "amended.name", "target")
    .select(["source.name", "document", "target", "section", "amended.id"])
    .orderBy("source.name")
    .execute();
  const reports: LinkReport[] = [];
  for (const row of links.filter((link) => names.has(link.name) || names.has(link.target))) {
    const { name, target, id } = row;
    const section = sectionOfLink(index, row);
    const link = { amendment: name, document: target, ...(section !== null && { section }) };
    if (id === null) reports.push({ ...link, problem: "no indexed document has that name" });
    else if (section === null) reports.push(link);
    else {
      const spans = findSections((await outlineNamed(index, target)) ?? [], section);
      const excerpts = await Promise.all(spans.map((span) => excerptOf(index, id, span)));
      const problem = "there is no such section, so the whole document counts as superseded";
      reports.push({ ...link, ...(spans.length > 0 ? { excerpts } : { problem }) });
    }
  }
  return reports;
}
