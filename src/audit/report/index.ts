/** A receipt as one page that a person can read and print. It runs no script and fetches nothing. */

import { RELEASE } from "../../gate/embedded.js";
import { wellFormed } from "../../gate/evidence/sources.js";
import type { ReceiptBundle } from "../contract.js";
import { invalid } from "../errors.js";
import type { RecordedPolicy } from "../policy.js";
import { type AnswerBody, type ChainRecord, DISCLOSED_PARTS, sha256 } from "../record.js";
import type { Opened } from "../vault.js";
import { verifyReceipt } from "../verify.js";
import { type Enclosed, enclose, tidyLines } from "./enclosed.js";
import { evidenceOf, factsOf } from "./facts.js";
import { type Content, details, Html, html } from "./html.js";
import { judgesOf, queriesOf } from "./judges.js";

const OUTCOMES = new Map([
  ["pass", "Passed. Each fact was traced to the evidence before the answer was shown."],
  ["partial", "Partly passed. The sentences that failed were dropped, and the rest were traced to the evidence."],
  ["vouched", "Vouched for. The gate could not trace all of it, and it was shown on the word of a judge model."],
  ["observed", "Not enforced. It was shown in shadow mode, whatever the gate found."],
  ["withheld", "Withheld. The reader got the text below in place of an answer."],
  ["abstained", "No answer. The reader was told that the sources hold none."],
]);

const STYLE =
  new Html(`body{font:11pt/1.45 system-ui,sans-serif;color:#111;background:#fff;max-width:56rem;margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}
h1{font-size:1.5rem;margin-bottom:.3rem}h2{font-size:1.15rem;margin-top:1.8rem;border-bottom:1px solid #999}h3{font-size:1rem;margin-bottom:.3rem}h2,h3{break-after:avoid}
table{border-collapse:collapse;width:100%;margin:.6rem 0;font-size:.92em}th,td{border:1px solid #bbb;padding:.25rem .45rem;text-align:left;vertical-align:top;overflow-wrap:anywhere}
td:first-child,th:first-child{white-space:nowrap;width:1%}th{background:#eee}tr{break-inside:avoid}
dl{display:grid;grid-template-columns:max-content minmax(0,1fr);gap:.15rem 1rem}dt{font-weight:600}dd{margin:0}
blockquote,pre{white-space:pre-wrap;margin:.6rem 0;padding:.4rem .8rem;border-left:3px solid #999;background:#f6f6f6}
code,pre{font:.88em ui-monospace,monospace;overflow-wrap:anywhere}mark{background:#ffe98a;color:inherit;font-weight:700}.quiet{color:#555}
@page{margin:18mm}@media print{body{margin:0;max-width:none;font-size:10pt}mark{text-decoration:underline}}`);

const section = (title: string, body: Content): Content => body && html`<h2>${title}</h2>\n${body}\n`;

function howToVerify({ publicKey, signature }: ReceiptBundle, { seq, hash }: ChainRecord, canReplay: boolean): Html {
  return html`<p>This file holds the signed receipt that the page was drawn from. With the deployment's public key, which
should reach you by a route that you trust, run this on the file. It needs no network or database.</p>
<pre>factlatch audit verify report.html --key key.pem${canReplay && " --replay"}</pre>
<p>That checks the signature, that the text and evidence are those recorded, and that this page has not been edited.
${canReplay && "It also judges the answer again."} A printout proves nothing by itself: compare its record hash with the file's.</p>
${details([
  ["Record", `Number ${seq} in the chain`],
  ["Record hash", html`<code>${hash}</code>`],
  ["Public key", html`<code>${publicKey}</code>`],
  ["Signature", html`<code>${signature}</code>`],
])}
<p class="quiet">A record shows what was checked and what was decided. It does not show that the evidence was true or complete.</p>`;
}

function pageOf({ receipt, sql }: Enclosed): Html {
  const record = receipt.record as unknown as ChainRecord<AnswerBody>;
  const { text, question, evidence, bindings, passed } = receipt.disclosed as Partial<Opened>;
  const missing = DISCLOSED_PARTS.filter((part) => !receipt.disclosed[part]);
  const items = wellFormed(evidence?.value ?? []);
  const bound = bindings?.value ?? [];
  const { outcome } = record.verdict;
  return html`<h1>Record of an answer</h1>
<p><b>${OUTCOMES.get(outcome) ?? outcome}</b></p>
${details([
  ["Recorded", record.time.replace(/T(.{8}).*/, " $1 UTC")],
  ["For", record.principal],
  ["Receipt", record.id],
  ["Request", record.requestId !== record.id && record.requestId],
  ["Through", record.via],
])}
${missing.length > 0 && html`<p>Erased, or left out of this receipt: ${missing.join(", ")}.</p>`}
${section("Question", question?.value && html`<blockquote>${question.value}</blockquote>`)}
${section("What the reader was shown", text && html`<blockquote>${text.value}</blockquote>`)}
${section("Each fact and its source", text && bound.length > 0 && factsOf(text.value, bound, items))}
${section("What wrote and judged it", judgesOf(record, receipt.policy as unknown as RecordedPolicy, passed && passed.value !== null, sql))}
${section("Evidence", items.length > 0 && evidenceOf(items, bound))}
${section("How to verify this", howToVerify(receipt, record, missing.length === 0 && Boolean(passed?.value)))}`;
}

/** Of `sql`, the page prints only what the record commits to. Throws unless the receipt verifies. */
export function renderReport(receipt: ReceiptBundle, sql: readonly string[] = []): string {
  const verified = verifyReceipt(receipt);
  if (!verified.ok) throw invalid(verified.problem);
  const record = receipt.record as unknown as AnswerBody;
  const committed = new Set(queriesOf(record).map((query) => query.sha256));
  const enclosed = { release: RELEASE, sql: sql.filter((text) => committed.has(sha256(text))), receipt };
  const { markup } = html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Record of answer ${record.id}</title>
<style>${STYLE}</style></head>
<body><main>
${pageOf(enclosed)}
</main>
${enclose(enclosed)}
</body></html>`;
  // As the verifier will read it back.
  return tidyLines(markup.split("\n")).join("\n");
}
