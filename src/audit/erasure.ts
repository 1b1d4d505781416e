import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Db, Store } from "../store/index.js";
import { extendChain } from "./chain.js";
import type { Scope } from "./contract.js";
import { answersIn, answersNamed } from "./history.js";
import { checkedName } from "./labels.js";
import { DAY_MS } from "./period.js";
import { tables } from "./tables.js";
import { SECRET_BYTES } from "./vault.js";

const STEP = 500;

type Answers = ReturnType<typeof answersIn>;

/** In short transactions, so that writers get their turn. `erased` hears of each step once it is durable. */
async function eraseAll(
  store: Store,
  answers: Answers,
  why: { reason: "request" | "retention"; principal?: string },
  erased: (ids: readonly string[]) => void,
): Promise<void> {
  const step = answers
    .innerJoin("audit_vault", "audit_vault.seq", "audit_answers.seq")
    .select(["audit_vault.seq", "id"])
    .orderBy("audit_vault.seq")
    .limit(STEP);
  for (let full = true; full; await yieldToOthers()) {
    const ids = await extendChain(store, async (tail) => {
      const { rows } = await tail.db.executeQuery(step.compile());
      if (rows.length === 0) return [];
      const seqs = rows.map(({ seq }) => seq);
      await tables(tail.db).deleteFrom("audit_vault").where("seq", "in", seqs).execute();
      // Of the same length, so that SQLite overwrites the secret where it lies.
      await tables(tail.db)
        .updateTable("audit_answers")
        .set({ secret: Buffer.alloc(SECRET_BYTES), reviewable: 0 })
        .where("seq", "in", seqs)
        .execute();
      const ids = rows.map(({ id }) => id);
      tail.append({ kind: "erasure", ids, ...why });
      return ids;
    });
    erased(ids);
    full = ids.length === STEP;
  }
}

export async function erase(store: Store, id: string, by: string, scope: Scope): Promise<string[]> {
  const why = { reason: "request", principal: checkedName("A principal", by) } as const;
  const all: string[] = [];
  await eraseAll(store, await answersNamed(store.db, id, scope), why, (ids) => all.push(...ids));
  // Even if nothing was left to erase: an earlier try may have stopped short of this.
  await store.purgeDeleted();
  return all;
}

/** Those older than `cutoff`, bounded by sequence so that finding none takes no scan. */
async function olderThan(db: Db, cutoff: number): Promise<Answers | undefined> {
  const oldest = await tables(db).selectFrom("audit_vault").select("seq").orderBy("seq").limit(1).executeTakeFirst();
  const old = answersIn(db, {}).where("time", "<", cutoff);
  const newest = await old.select("seq").orderBy("time", "desc").orderBy("seq", "desc").limit(1).executeTakeFirst();
  if (!oldest || !newest || newest.seq < oldest.seq) return undefined;
  return old.where("audit_answers.seq", ">=", oldest.seq).where("audit_answers.seq", "<=", newest.seq);
}

export async function expire(store: Store, retentionDays: number): Promise<number> {
  const expired = await olderThan(store.db, Math.max(0, Math.round(Date.now() - retentionDays * DAY_MS)));
  if (!expired) return 0;
  let count = 0;
  await eraseAll(store, expired, { reason: "retention" }, (ids) => {
    count += ids.length;
  });
  await store.purgeDeleted();
  return count;
}
