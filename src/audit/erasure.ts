import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Provenance } from "../gate/index.js";
import type { Chain } from "./chain.js";
import type { Scope } from "./contract.js";
import { answersIn, answersNamed } from "./history.js";
import { checkedName } from "./labels.js";
import { DAY_MS } from "./period.js";
import type { AnswerBody } from "./record.js";
import { tables } from "./tables.js";
import { SECRET_BYTES } from "./vault.js";

const STEP = 500;

const PART_NOTES = ["proseReceipt", "outboundReceipts"] as const;
type PartNotes = Provenance & { readonly [Note in (typeof PART_NOTES)[number]]?: string | readonly string[] };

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

/** The records that a turn wrote on its way to its answer. Each holds that turn's evidence too. */
async function partsOf(answers: ReturnType<typeof answersIn>): Promise<string[]> {
  const rows = await answers
    .innerJoin("audit_records", "audit_records.seq", "audit_answers.seq")
    .select("line")
    .where((where) => where.or(PART_NOTES.map((note) => where("line", "like", `%"${note}":%`))))
    .execute();
  return rows.flatMap(({ line }) => {
    const { provenance } = (JSON.parse(line) as AnswerBody).verdict;
    return PART_NOTES.flatMap((note) => (provenance as PartNotes)[note] ?? []);
  });
}

export async function erase(chain: Chain, id: string, by: string, scope: Scope): Promise<string[]> {
  const why: Why = { reason: "request", principal: checkedName("A principal", by) };
  const named = await answersNamed(chain.store.db, id, scope);
  const parts = (await partsOf(named)).map((part) => answersIn(chain.store.db, scope).where("id", "=", part));
  const erased: string[] = [];
  for (const answers of [named, ...parts]) {
    for await (const ids of eraseInSteps(chain, nextStep(answers), why)) erased.push(...ids);
  }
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
