/** Works out which spans of a document are superseded on a given day, and by what. */

import { sql } from "kysely";
import { type Days, inForce } from "../index/scope.js";
import { type DocumentRow, type LinkRow, tablesOf } from "../index/tables.js";
import type { Index } from "../index/write.js";
import { findSections, type Section, sectionKey } from "../outline.js";
import { overlaps, type Span } from "../read/contract.js";

export interface Standing {
  readonly authority: number;
  readonly effective: string;
}

export type Amendment = LinkRow & Standing;

export interface Supersession extends Span {
  readonly by: Amendment;
}

const WHOLE: Span = { start: 0, end: Number.POSITIVE_INFINITY };

/** Rising authority, then date: what controls comes last. */
export function byStanding(one: Standing, other: Standing): number {
  return (
    one.authority - other.authority || Number(one.effective > other.effective) - Number(one.effective < other.effective)
  );
}

export async function outlineNamed({ store, cipher }: Index, name: string): Promise<Section[] | undefined> {
  const row = await tablesOf(store.db)
    .selectFrom("documents")
    .innerJoin("document_contents", "document", "id")
    .select(["id", "outline"])
    .where("name", "=", name)
    .executeTakeFirst();
  return row && cipher.open<Section[]>("outline", row.id, row.outline);
}

export function sectionOfLink({ cipher }: Index, link: { document: number; section: Buffer }): string | null {
  return cipher.open("link", link.document, link.section);
}

/** A section that cannot be found takes the whole document with it, since any part may be the one replaced. */
function spansOf(outline: readonly Section[], section: string | null): readonly Span[] {
  const found = section === null ? [] : findSections(outline, section);
  return found.length > 0 ? found : [WHOLE];
}

/** Whether two links replace any of the same text. Without the document that they amend, their numbers decide. */
function collide(one: Amendment, other: Amendment, outline: readonly Section[] | undefined): boolean {
  if (outline || one.section === null || other.section === null) {
    const spans = spansOf(outline ?? [], one.section);
    return spansOf(outline ?? [], other.section).some((span) => spans.some((own) => overlaps(span, own)));
  }
  const [shorter, longer] = [one.section, other.section]
    .map((name) => `${sectionKey(name).replace(/\W+/g, " ").trim()} `)
    .sort() as [string, string];
  return longer.startsWith(shorter);
}

/** In rising order of standing. An amendment counts whether or not the principal may read it. */
export async function supersessionsIn(
  index: Index,
  { id, name }: Pick<DocumentRow, "id" | "name">,
  days: Days,
): Promise<Supersession[]> {
  const { rows } = await sql<Omit<Amendment, "section"> & { section: Buffer }>`
    select document_links.*, effective, authority from document_links join documents on id = document
    where (target = ${name} or target in (select target from document_links where document = ${id}))
    and ${inForce(days)}`.execute(index.store.db);
  const links = rows.map((link) => ({ ...link, section: sectionOfLink(index, link) }));
  const found: Supersession[] = [];
  for (const target of new Set(links.map((link) => link.target))) {
    const outline = await outlineNamed(index, target);
    const rivals = links.filter((link) => link.target === target);
    if (target === name) {
      found.push(
        ...rivals.flatMap((by) => spansOf(outline ?? [], by.section).map(({ start, end }) => ({ start, end, by }))),
      );
    }
    for (const own of rivals.filter((link) => link.document === id)) {
      const later = rivals.filter((link) => byStanding(link, own) > 0 && collide(link, own, outline));
      found.push(...later.map((by) => ({ start: own.start, end: own.stop, by })));
    }
  }
  return found.sort((one, other) => byStanding(one.by, other.by));
}
