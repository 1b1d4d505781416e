import type { Verdict } from "../../gate/index.js";
import { type Unread, unreadNote } from "../../sources/documents/unread.js";
import type { Turn } from "../turn.js";

/** Makes the turn's answer name the pages that could not be read, of the documents that it rests on. */
export function noteUnread(turn: Turn, found: readonly Unread[]): void {
  const known = [...((turn.notes.unread as Unread[] | undefined) ?? []), ...found];
  const unread = [...new Map(known.map((one) => [one.document, one])).values()];
  if (unread.length === 0) return;
  turn.notes.unread = unread;
  turn.remark = ({ bindings }: Verdict) => {
    const sources = new Set(bindings.map(({ source }) => source));
    const used = new Set(turn.evidence.filter(({ id }) => sources.has(id)).map(({ location }) => location?.document));
    return unreadNote(unread.filter(({ document }) => used.size === 0 || used.has(document)));
  };
}
