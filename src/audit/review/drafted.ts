/** Recorded answers as requests to the gate again, and the labels that reviewers give them. */

import type { Db } from "../../store/index.js";
import type { Chain } from "../chain.js";
import type { Drafted, HistoryQuery, Label } from "../contract.js";
import { invalid } from "../errors.js";
import { history } from "../history.js";
import { checkedName } from "../labels.js";
import { requestFor } from "../replay.js";
import type { Stored } from "../stored.js";
import { tables } from "../tables.js";
import { ownAttempt } from "../vault.js";

const PAGE = 200;

function asDrafted({ summary, opened, bytes }: Stored): Drafted | undefined {
  if (!opened) return undefined;
  const asked = { question: opened.question.value ?? undefined, evidence: opened.evidence.value };
  const own = ownAttempt(opened);
  const earlier = opened.internal.value.review.filter((entry) => entry !== own);
  return {
    ...summary,
    request: own && requestFor(asked, own),
    earlier: earlier.map((entry) => requestFor(asked, entry)),
    storedBytes: bytes,
  };
}

export async function* drafted(
  db: Db,
  load: (id: string) => Promise<Stored>,
  query: HistoryQuery,
): AsyncGenerator<Drafted> {
  let { before } = query;
  do {
    const page = await history(db, { ...query, before, limit: PAGE });
    for (const { id, erased } of page.answers) {
      const one = erased ? undefined : asDrafted(await load(id));
      if (one) yield one;
    }
    before = page.next;
  } while (before !== undefined);
}

export async function recordLabel(chain: Chain, { record, opened }: Stored, label: Label, by: string): Promise<void> {
  if (label !== "right" && label !== "wrong") throw invalid('A label is "right" or "wrong".');
  if (!opened || !ownAttempt(opened)) {
    throw invalid("That answer has no draft to label: it had none, or the draft was erased or never kept.");
  }
  const { id, requestId } = record;
  const principal = checkedName("A principal", by);
  await chain.extend(async (tail) => {
    const { seq } = tail.append({ kind: "label", id, requestId, principal, label });
    await tables(tail.db).updateTable("audit_answers").set({ label_seq: seq }).where("seq", "=", record.seq).execute();
  });
}
