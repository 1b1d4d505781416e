import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Chain } from "./chain.js";
import type { Scope } from "./contract.js";
import { answersIn, answersNamed } from "./history.js";
import { checkedName } from "./labels.js";
import { DAY_MS } from "./period.js";
import { tables } from "./tables.js";
import { SECRET_BYTES } from "./vault.js";

const STEP = 500;

type Why = { readonly reason: "request" | "retention"; readonly principal?: string };

/** The next few of `answers` that are still in the vault. */
function nextStep(answers: ReturnType<typeof answersIn>) {
  return answers
    .innerJoin("audit_vault", "audit_vault.seq", "audit_answers.seq")
    .select(["audit_vault.seq", "id"])
    .orderBy("written")
    .orderBy("audit_vault.seq")
    .limit(STEP);
}

/** Yields ids as they are erased, in short transactions so that writers get their turn. */
async function* eraseInSteps(chain: Chain, step: ReturnType<typeof nextStep>, why: Why): AsyncGenerator<string[]> {
  while (await step.executeTakeFirst()) {
    yield chain.extend(async (tail) => {
      // Read again under the lock, as another replica may be erasing the same ones.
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
    await yieldToOthers();
  }
}

export async function erase(chain: Chain, id: string, by: string, scope: Scope): Promise<string[]> {
  const why: Why = { reason: "request", principal: checkedName("A principal", by) };
  const step = nextStep(await answersNamed(chain.store.db, id, scope));
  const erased: string[] = [];
  for await (const ids of eraseInSteps(chain, step, why)) erased.push(...ids);
  // Even if nothing was left to erase: an earlier try may have stopped short of this.
  await chain.store.purgeDeleted();
  return erased;
}

export async function expire(chain: Chain, retentionDays: number): Promise<number> {
  const cutoff = Math.max(0, Math.round(Date.now() - retentionDays * DAY_MS));
  const step = nextStep(answersIn(chain.store.db, {})).where("written", "<", cutoff);
  let count = 0;
  for await (const ids of eraseInSteps(chain, step, { reason: "retention" })) count += ids.length;
  if (count > 0) await chain.store.purgeDeleted();
  return count;
}
