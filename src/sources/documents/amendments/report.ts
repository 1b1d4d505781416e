import { sql } from "kysely";
import type { Db } from "../../../store/index.js";
import type { LinkReport } from "../contract.js";
import { chunksById, termsWithin } from "../index/read.js";
import { tablesOf } from "../index/tables.js";
import { findSections } from "../outline.js";
import type { Span } from "../read/contract.js";
import { outlineNamed } from "./chain.js";

const SHOWN_CHARACTERS = 50;

/** A span's first and last words. */
async function excerptOf(db: Db, document: number, span: Span): Promise<string> {
  const ids = (await termsWithin(db, document, span)).map(({ id }) => id);
  const chunks = await chunksById(db, [...ids.slice(0, 1), ...ids.slice(1).slice(-2)], sql`true`);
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
export async function reportLinks(db: Db, names: ReadonlySet<string>): Promise<LinkReport[]> {
  const links = await tablesOf(db)
    .selectFrom("document_links")
    .innerJoin("documents as source", "source.id", "document")
    .leftJoin("documents as amended", "amended.name", "target")
    .select(["source.name", "target", "section", "amended.id"])
    .orderBy("source.name")
    .execute();
  const reports: LinkReport[] = [];
  for (const { name, target, section, id } of links.filter((link) => names.has(link.name) || names.has(link.target))) {
    const link = { amendment: name, document: target, ...(section !== null && { section }) };
    if (id === null) reports.push({ ...link, problem: "no indexed document has that name" });
    else if (section === null) reports.push(link);
    else {
      const spans = findSections((await outlineNamed(db, target)) ?? [], section);
      const excerpts = await Promise.all(spans.map((span) => excerptOf(db, id, span)));
      const problem = "there is no such section, so the whole document counts as superseded";
      reports.push({ ...link, ...(spans.length > 0 ? { excerpts } : { problem }) });
    }
  }
  return reports;
}
