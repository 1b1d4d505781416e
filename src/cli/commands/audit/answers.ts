import type { HistoryQuery, ReviewEntry } from "../../../audit/index.js";
import { holds } from "../../../audit/replay.js";
import { renderReport } from "../../../audit/report/index.js";
import { columns } from "../../columns.js";
import { EXIT, type SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { operator, reading, withAudit, withUnexpired } from "./session.js";

interface Options extends SharedOptions {
  readonly as?: string;
  readonly json?: boolean;
}

function answerCount(count: number): string {
  return `${count} ${count === 1 ? "answer" : "answers"}`;
}

export function receipt(options: Options & { readonly html?: boolean }, id: string): Promise<void> {
  return withUnexpired(options, async (audit, _store, { templates }) => {
    const bundle = await audit.receipt(id, { principal: options.as });
    const sql = Object.values(templates).map((template) => template.sql);
    await print(options.html ? renderReport(bundle, sql) : JSON.stringify(bundle, null, 2));
  });
}

export function replay(options: Options, id: string): Promise<number> {
  return withUnexpired(options, async (audit) => {
    const replayed = await audit.replay(id, { principal: options.as });
    await print(options.json ? JSON.stringify(replayed) : `${replayed.id}: ${replayed.message}`);
    return holds(replayed) ? EXIT.passed : EXIT.notPassed;
  });
}

function describeEntry({ outcome, draft, assertions, claims }: ReviewEntry): string {
  return [
    `${outcome}: ${JSON.stringify(draft ?? assertions)}`,
    ...claims.flatMap(({ text, cited, findings }) => [
      `  ${JSON.stringify(text)} (cites ${cited.join(", ") || "nothing"})`,
      ...findings.map((finding) => `    ${finding.class}: ${finding.reason}`),
    ]),
  ].join("\n");
}

export function review(options: Options, id: string): Promise<void> {
  return withUnexpired(options, async (audit) => {
    const entries = await audit.review(id, { principal: options.as });
    const none = "The review log has nothing for it: no draft failed, the log was off, or the answer has been erased.";
    await print(options.json ? JSON.stringify(entries) : entries.map(describeEntry).join("\n\n") || none);
  });
}

export function erase(options: Options, id: string): Promise<void> {
  return withAudit(options, async (audit) => {
    const erased = await audit.erase(id, operator(), { principal: options.as });
    await print(erased.length > 0 ? `Erased ${answerCount(erased.length)}.` : "It was already erased.");
  });
}

export function expire(options: Options): Promise<void> {
  return withAudit(options, async (audit) => {
    const { retentionDays } = await audit.status();
    if (retentionDays === undefined) await print("Nothing expires: audit.retentionDays is not set.");
    else await print(`Erased ${answerCount(await audit.expire())} past the ${retentionDays}-day retention period.`);
  });
}

export function list(options: Options & HistoryQuery & { readonly id?: string }): Promise<void> {
  return reading(options, async (audit) => {
    const page = await audit.history({ ...options, principal: options.as, requestId: options.id });
    if (options.json) return print(JSON.stringify(page));
    const rows = page.answers.map(({ time, id, requestId, principal, outcome, wouldBe, erased, findings }) => [
      time,
      id,
      requestId === id ? "" : requestId,
      principal,
      [outcome, wouldBe && `(would be ${wouldBe})`, erased && "(erased)"].filter(Boolean).join(" "),
      [...new Set(findings.map((finding) => finding.class))].join(", "),
    ]);
    await print(columns([["time", "receipt", "request", "principal", "outcome", "classes"], ...rows], "left"));
    if (page.next !== undefined) await print(`For older ones, add --before ${page.next}.`);
  });
}
