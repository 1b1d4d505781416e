import { FactlatchError } from "../../../gate/error.js";
import type { DocumentSummary, Hit } from "../../../sources/documents/contract.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { type ScopeOptions, scopeOf, using } from "../turn/answer.js";
import { counted, describePlace, oneLine } from "./describe.js";

interface SearchOptions extends SharedOptions, ScopeOptions {
  readonly limit?: number;
  readonly json?: boolean;
}

const NOTHING_INDEXED = "No documents are indexed.";

function describeHit(hit: Hit): string {
  const status = hit.supersededBy ? ` SUPERSEDED by [${hit.supersededBy}]` : "";
  return `[${hit.id}] ${describePlace(hit.doc, hit)} (score ${hit.score.toFixed(2)})${status}\n  ${oneLine(hit.text)}`;
}

export async function search(options: SearchOptions, words: string[]): Promise<void> {
  const { hits, retrieval, relevant } = await using(await loadConfig(options), async ({ documents }) => {
    if (await documents.isEmpty()) {
      throw new FactlatchError({
        code: "NOT_FOUND",
        message: NOTHING_INDEXED,
        remedy: "Run `factlatch ingest` first.",
      });
    }
    return documents.search(words.join(" "), { ...scopeOf(options), limit: options.limit });
  });
  if (options.json) return print(JSON.stringify(hits));
  await print(hits.map(describeHit).join("\n\n") || "No passage fits.");
  const { method, relevance, threshold, withoutVectors } = retrieval;
  const verdict = relevant ? "" : `, under the threshold of ${threshold}, so ask would abstain`;
  const unembedded = withoutVectors ? ` Ingest again to embed ${counted(withoutVectors, "document")}.` : "";
  process.stderr.write(`\n${method}; relevance ${relevance.toFixed(2)}${verdict}.${unembedded}\n`);
}

function describeDocument(document: DocumentSummary): string {
  const { name, type, status, effective, expires, amends = [], roles, users, pages, chunks, embedded } = document;
  const facts = [
    type,
    status !== "active" && status,
    effective && `effective ${effective}`,
    expires && `expires ${expires}`,
    ...amends.map((link) => `amends ${link.document}${link.section ? ` ${link.section}` : ""}`),
    (roles ?? users) && `for ${[...(roles ?? []), ...(users ?? [])].join(" and ") || "no one"}`,
    pages && counted(pages, "page"),
    counted(chunks, "chunk"),
    embedded && "embedded",
  ];
  return `${name}: ${facts.filter(Boolean).join(", ")}`;
}

export async function list(options: SearchOptions): Promise<void> {
  const listed = await using(await loadConfig(options), ({ documents }) => documents.list());
  await print(options.json ? JSON.stringify(listed) : listed.map(describeDocument).join("\n") || NOTHING_INDEXED);
}
