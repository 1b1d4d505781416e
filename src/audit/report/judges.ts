/** Who or what wrote and judged an answer, from its signed record and its policy. */

import type { RecordedPolicy } from "../policy.js";
import { type AnswerBody, sha256 } from "../record.js";
import { type Content, details, type Html, html, table } from "./html.js";

export interface Query {
  readonly template: string;
  readonly sha256: string;
}

type Provenance = AnswerBody["verdict"]["provenance"] & {
  readonly model?: string;
  readonly remarked?: boolean;
  readonly evidenceFrom?: string;
  readonly queries?: readonly Query[];
};

const EVIDENCE_FROM = new Map([
  ["deployment", "The deployment fetched it."],
  ["caller", "The caller supplied it. The deployment cannot vouch for it."],
]);

const NOTE_NAMES = new Map([
  ["entailment", "Entailment model"],
  ["judge", "Judge"],
  ["glossary", "Glossary"],
  ["profile", "Profile"],
  ["parent", "Follows the answer"],
  ["retrieval", "Search"],
  ["proseReceipt", "Receipt of its prose"],
  ["outboundReceipts", "Receipts of its messages"],
]);

export const queriesOf = ({ verdict }: AnswerBody): readonly Query[] =>
  (verdict.provenance as Provenance).queries ?? [];

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  const fields = Object.entries(value).map(([name, inner]) =>
    typeof inner === "object" && inner !== null ? `${name} (${inWords(inner)})` : `${name}: ${inner}`,
  );
  return fields.join("; ");
}

function queryOf({ template, sha256: digest }: Query, sql: readonly string[]): Html {
  const text = sql.find((each) => sha256(each) === digest);
  return html`<p>The template <b>${template}</b> ran SQL whose SHA-256 is <code>${digest}</code>${text ? ":" : "."}</p>
${text && html`<pre>${text}</pre>`}`;
}

export function judgesOf(
  record: AnswerBody,
  policy: RecordedPolicy,
  isDraft: boolean | undefined,
  sql: readonly string[],
): Html {
  const { outcome, wouldBe, findings, provenance } = record.verdict;
  const {
    rulebook,
    engine,
    strictness,
    rescued,
    fallback,
    model,
    evidenceFrom = "",
    ...rest
  } = provenance as Provenance;
  const { sources: _sources, queries: _queries, remarked: _remarked, ...notes } = rest;
  const byCode = isDraft === false && !fallback && outcome !== "observed" && !("proseReceipt" in notes);
  const terms: [string, Content][] = [
    ["Model", model ?? (byCode ? "None" : "Not named in the record")],
    ["Written", byCode ? "By code, from the evidence" : rescued && "At the second try: the first draft was withheld"],
    ["Judged by", `The gate of factlatch ${policy.release}: fixed rules, with no model in them`],
    ["If it had been enforced", wouldBe && `The outcome would have been ${wouldBe}`],
    ["Engine", html`<code>${engine}</code>`],
    ["Rulebook", html`<code>${rulebook}</code>`],
    ["Policy", `${strictness} strictness; citations ${policy.gate.citations}; on a failure, ${policy.gate.onFailure}`],
    ["Evidence", EVIDENCE_FROM.get(evidenceFrom)],
    ...Object.entries(notes).map(([name, value]): [string, Content] => [NOTE_NAMES.get(name) ?? name, inWords(value)]),
  ];
  const found = findings.map((one) => [
    one.certainty ? `${one.class} (${one.certainty})` : one.class,
    one.count,
    one.enforced ? (wouldBe ? "Not enforced: shadow mode" : "Enforced") : "Noted only",
  ]);
  return html`${details(terms)}
${found.length > 0 && table(["Finding", "Times", "Effect"], found)}
${queriesOf(record).map((query) => queryOf(query, sql))}`;
}
