import { sql } from "kysely";
import { FactlatchError } from "../gate/error.js";
import type { Db } from "../store/index.js";
import type { AnswerSummary, HistoryPage, HistoryQuery, Scope } from "./contract.js";
import { altered, invalid } from "./errors.js";
import { checkedName } from "./labels.js";
import { bounds } from "./period.js";
import { type AnswerBody, type ChainRecord, readLine } from "./record.js";
import { tables } from "./tables.js";

const DEFAULT_PAGE = 50;
const MAX_PAGE = 1000;

export function answersIn(db: Db, { principal }: Scope) {
  const answers = tables(db).selectFrom("audit_answers");
  return principal === undefined ? answers : answers.where("principal", "=", checkedName("A principal", principal));
}

/**
 * The answers that `id` names. A receipt id wins, so that nobody can shadow another's answer by sending its
 * receipt id as a request id; and a request id that several principals have used names nobody's.
 */
export async function answersNamed(db: Db, id: string, scope: Scope) {
  for (const column of ["id", "request_id"] as const) {
    const named = answersIn(db, scope).where(column, "=", checkedName("An id", id));
    const owners = await named.select("principal").distinct().limit(2).execute();
    if (owners[1]) {
      throw new FactlatchError({
        code: "AMBIGUOUS_ID",
        message: "More than one principal has used that request id.",
        remedy: "Give the receipt id, or name the principal.",
      });
    }
    if (owners[0]) return named.where("principal", "=", owners[0].principal);
  }
  throw new FactlatchError({ code: "NOT_FOUND", message: "No answer has that receipt id or request id." });
}

/** The index is only a way to find a record. What is reported comes from the record. */
export function recordOf(row: { seq: number; id: string; principal: string; line: string | null }) {
  const record = readLine(row.line ?? "");
  if (record?.kind === "answer" && record.id === row.id && record.principal === row.principal) return record;
  throw altered(`Record ${row.seq}`);
}

export function summarise(record: ChainRecord<AnswerBody>, erased: boolean, reviewable: number): AnswerSummary {
  const { id, requestId, seq, time, principal, via, verdict } = record;
  return { id, requestId, seq, time, principal, channel: via, ...verdict, erased, reviewable: reviewable === 1 };
}

export async function history(db: Db, query: HistoryQuery): Promise<HistoryPage> {
  const { requestId, outcome, before, limit = DEFAULT_PAGE } = query;
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
    throw invalid(`"limit" must be a whole number from 1 to ${MAX_PAGE}.`);
  }
  if (before !== undefined && !Number.isSafeInteger(before)) throw invalid('"before" must be a whole number.');
  const { from, to } = bounds(query);

  let found = answersIn(db, query);
  if (requestId) {
    checkedName("An id", requestId);
    // A subquery, or SQLite would sooner walk all of a principal's answers than use these two indexes.
    const named = answersIn(db, {})
      .select("seq")
      .where((where) => where.or([where("request_id", "=", requestId), where("id", "=", requestId)]));
    found = found.where("seq", "in", named);
  }
  if (query.class) {
    // Not LIKE, which has wildcards and, on SQLite alone, ignores case.
    const listed = `,${checkedName("A class", query.class)},`;
    found = found.where(sql<boolean>`replace(classes, ${listed}, '') != classes`);
  }
  if (outcome) found = found.where("outcome", "=", outcome);
  if (query.reviewable) found = found.where("reviewable", "=", 1);
  if (from !== undefined) found = found.where("time", ">=", from);
  if (to !== undefined) found = found.where("time", "<=", to);
  if (before !== undefined) found = found.where("seq", "<", before);

  const page = found
    .select(["seq", "id", "principal", "reviewable"])
    .orderBy("seq", "desc")
    .limit(limit + 1);
  const rows = await tables(db)
    .selectFrom(page.as("page"))
    .leftJoin("audit_records", "audit_records.seq", "page.seq")
    .leftJoin("audit_vault", "audit_vault.seq", "page.seq")
    .selectAll("page")
    .select(["line", "audit_vault.seq as held"])
    .orderBy("page.seq", "desc")
    .execute();
  return {
    answers: rows.slice(0, limit).map((row) => summarise(recordOf(row), row.held === null, row.reviewable)),
    next: rows.length > limit ? rows[limit - 1]?.seq : undefined,
  };
}
