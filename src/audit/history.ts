import { type RawBuilder, sql } from "kysely";
import { FactlatchError } from "../gate/error.js";
import type { Db } from "../store/index.js";
import type { AnswerSummary, HistoryPage, HistoryQuery, Label, Scope } from "./contract.js";
import { altered, invalid } from "./errors.js";
import { checkedName } from "./labels.js";
import { DEFAULT_PROFILE } from "./outcomes.js";
import { bounds } from "./period.js";
import { type AnswerBody, type ChainRecord, readLine } from "./record.js";
import { sourceNames } from "./source-names.js";
import { tables } from "./tables.js";
import { classesBehind } from "./trends.js";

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

/** To select beside an answer: the record of its latest label. */
export const labelLine = sql<string | null>`(select line from audit_records where seq = label_seq)`.as("label_line");

interface Indexed {
  readonly reviewable: number;
  readonly label_line: string | null;
}

function labelOf({ id }: AnswerBody, line: string | null): Label | undefined {
  if (line === null) return undefined;
  const record = readLine(line);
  if (record?.kind === "label" && record.id === id) return record.label;
  throw altered(`The label of ${id}`);
}

export function summarise(record: ChainRecord<AnswerBody>, erased: boolean, row: Indexed): AnswerSummary {
  const { id, requestId, seq, time, principal, via, verdict } = record;
  return {
    id,
    requestId,
    seq,
    time,
    principal,
    channel: via,
    ...verdict,
    erased,
    reviewable: row.reviewable === 1,
    label: labelOf(record, row.label_line),
  };
}

/** Not LIKE, which has wildcards and, on SQLite alone, ignores case. */
function holds(column: "classes" | "line", text: string): RawBuilder<boolean> {
  return sql<boolean>`replace(${sql.ref(column)}, ${text}, '') != ${sql.ref(column)}`;
}

/** Every answer that `search` finds, newest first, among others that only their records can rule out. */
function candidates(db: Db, search: HistoryQuery) {
  const { requestId, outcome, source } = search;
  const { from, to } = bounds(search);
  let found = answersIn(db, search)
    .leftJoin("audit_records", "audit_records.seq", "audit_answers.seq")
    .select(["audit_answers.seq", "id", "principal", "reviewable", "classes", "line", labelLine])
    .select(sql<number | null>`(select seq from audit_vault where seq = audit_answers.seq)`.as("held"))
    .orderBy("audit_answers.seq", "desc");
  if (requestId) {
    checkedName("An id", requestId);
    // A subquery, or SQLite would sooner walk all of a principal's answers than use these two indexes.
    const named = answersIn(db, {})
      .select("seq")
      .where((where) => where.or([where("request_id", "=", requestId), where("id", "=", requestId)]));
    found = found.where("audit_answers.seq", "in", named);
  }
  if (search.class) found = found.where(holds("classes", `,${checkedName("A class", search.class)},`));
  if (outcome) found = found.where("outcome", "=", outcome);
  if (search.wouldBe) found = found.where("outcome", "=", "observed");
  if (search.reviewable) found = found.where("reviewable", "=", 1);
  if (search.label === "any") found = found.where("label_seq", "is not", null);
  if (search.label === "awaited") {
    found = found
      .where("label_seq", "is", null)
      .where("reviewable", "=", 1)
      .where("outcome", "not in", ["pass", "abstained"]);
  }
  if (from !== undefined) found = found.where("time", ">=", from);
  if (to !== undefined) found = found.where("time", "<=", to);
  if (source) found = found.where(holds("line", `:${JSON.stringify(checkedName("A source", source))}`));
  if (search.rescued) found = found.where(holds("line", '"rescued":true'));
  return found;
}

/** With an outcome or a rescue, a class is taken as its cause, so a search lists what the trends count. */
function fits(search: HistoryQuery, { verdict }: AnswerBody, indexedClasses: string): boolean {
  const { findings, provenance } = verdict;
  if (search.source && !sourceNames(provenance).includes(search.source)) return false;
  if (search.profile && search.profile !== (provenance.profile ?? DEFAULT_PROFILE)) return false;
  if (search.wouldBe && verdict.wouldBe !== search.wouldBe) return false;
  if (search.rescued && !provenance.rescued) return false;
  if (!search.class) return true;
  // The index lists the verdict's classes, and then those that called for its rescue.
  const rescuedFrom = indexedClasses.slice(`,${findings.map((finding) => finding.class)}`.length).split(",");
  if (search.rescued) return rescuedFrom.includes(search.class);
  return !search.outcome || classesBehind(verdict).includes(search.class);
}

export async function history(db: Db, search: HistoryQuery): Promise<HistoryPage> {
  const { limit = DEFAULT_PAGE } = search;
  let { before } = search;
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
    throw invalid(`"limit" must be a whole number from 1 to ${MAX_PAGE}.`);
  }
  if (before !== undefined && !Number.isSafeInteger(before)) throw invalid('"before" must be a whole number.');

  const found = candidates(db, search);
  const answers: AnswerSummary[] = [];
  for (let batch = limit + 1; ; batch = MAX_PAGE) {
    const older = before === undefined ? found : found.where("audit_answers.seq", "<", before);
    const rows = await older.limit(batch).execute();
    for (const row of rows) {
      const record = recordOf(row);
      if (!fits(search, record, row.classes)) continue;
      if (answers.length === limit) return { answers, next: answers.at(-1)?.seq };
      answers.push(summarise(record, row.held === null, row));
    }
    if (rows.length < batch) return { answers, next: undefined };
    before = rows.at(-1)?.seq;
  }
}
