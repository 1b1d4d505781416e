import { sql } from "kysely";
import type { Migration } from "../contract.js";

const BATCH = 2000;
const STOPPED = ["partial", "withheld", "abstained"] as const;

/** As release 0.1.0 wrote it. */
interface Verdict {
  readonly findings: readonly { readonly class: string; readonly enforced: boolean }[];
  readonly provenance: { readonly sources: readonly { readonly id: string; readonly template?: string }[] };
}

/** A record that has been altered must not keep the store from opening, or `audit verify` could not report it. */
function advisoryKeys(time: number, line: string): string[] {
  try {
    const { findings, provenance } = JSON.parse(line).verdict as Verdict;
    const day = new Date(time).toISOString().slice(0, 10);
    const sources = new Set(["", ...provenance.sources.map(({ template, id }) => String(template || id))]);
    return findings.flatMap((finding) =>
      finding.enforced ? [] : [...sources].map((source) => JSON.stringify([day, source, finding.class])),
    );
  } catch {
    return [];
  }
}

/** Release 0.1.0 counted an advisory class under each answer that was stopped for some other reason. */
export const causes: Migration = {
  name: "tallies-count-causes",
  async up(db) {
    for (const outcome of STOPPED) {
      const surplus = new Map<string, number>();
      for (let after: number | undefined = 0; after !== undefined; ) {
        const { rows }: { rows: { seq: number; time: number; line: string }[] } = await sql<never>`
          select seq, time, line from audit_answers join audit_records using (seq)
          where seq > ${after} and outcome = ${outcome} order by seq limit ${BATCH}`.execute(db);
        for (const key of rows.flatMap(({ time, line }) => advisoryKeys(time, line))) {
          surplus.set(key, (surplus.get(key) ?? 0) + 1);
        }
        after = rows.at(-1)?.seq;
      }
      for (const [key, count] of surplus) {
        const [day, source, name] = JSON.parse(key);
        await sql`update audit_tallies set ${sql.ref(outcome)} = ${sql.ref(outcome)} - ${count}
          where day = ${day} and source = ${source} and class = ${name}`.execute(db);
      }
    }
    await sql`delete from audit_tallies where pass + partial + withheld + abstained + rescued = 0`.execute(db);
  },
};
