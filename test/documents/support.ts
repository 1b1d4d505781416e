import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { open } from "../../src/turn/index.js";
import { sqliteSite } from "../audit/site.js";
import { folder } from "../cli/run.js";

export const AGREEMENT = `MASTER SERVICES AGREEMENT

1. Services. The Supplier hosts the Customer's ledger and answers support calls on working days.

2. Fees. Invoices are payable within 45 days of receipt, by bank transfer to the account on the invoice.

3. Liability.

3.1 Cap. The Supplier's total liability is limited to $500,000.

3.2 Exclusions. Nothing limits liability for fraud.

4. Governing Law. This Agreement is governed by the laws of Oregon, and disputes are heard in Portland.
`;

const amendment = (number, cap) => `AMENDMENT ${number}

1. Section 3.1 of the Agreement is deleted and replaced with: The Supplier's total liability is limited to ${cap}.

2. Addendum ${number} covers the Supplier's new office in Salem, which opens to visitors on working days.
`;

export const CONTRACTS = {
  "msa.txt": AGREEMENT,
  "amendment-1.txt": amendment(1, "$1,000,000"),
  "amendment-2.txt": amendment(2, "$2,500,000"),
  "factlatch.manifest.yaml": `documents:
  msa.txt: { type: agreement, effective: 2021-01-01 }
  amendment-1.txt: { effective: 2022-01-01, amends: [{ document: msa, section: 3.1 }] }
  amendment-2.txt: { effective: 2023-01-01, known: 2023-06-01, amends: [{ document: msa, section: 3.1 }] }
`,
};

/** A deployment that has ingested these files. */
export async function indexed(files, settings = {}, newSite = sqliteSite) {
  const { dataDir, databaseUrl } = await newSite();
  const root = folder(files);
  const deployment = await open({ data: dataDir, store: databaseUrl, ...settings });
  onTestFinished(() => deployment.close());
  const report = await deployment.documents.ingest([root]);
  return { deployment, documents: deployment.documents, report, root, path: (name) => join(root, name) };
}

export const current = ({ hits }) =>
  hits
    .filter((hit) => !hit.supersededBy)
    .map((hit) => hit.text)
    .join("\n");

const TOPICS = [/payable|settle|bill/i, /oregon|whose rules/i, /liability/i, /support/i];

/** An OpenAI-compatible embeddings endpoint, whose vectors say which of a few topics a text is on. */
export async function embeddingServer() {
  const state = { status: 200, requests: [], url: "" };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    state.requests.push({ path: request.url, authorization: request.headers.authorization, ...body });
    const data = body.input.map((text) => ({
      embedding: [
        ...TOPICS.map((topic) => (topic.test(text) ? 3 : -0.1)),
        1,
        ...[...hash("sha256", text, "buffer").subarray(0, 3)].map((byte) => byte / 500),
      ],
    }));
    response.writeHead(state.status, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  state.url = `http://127.0.0.1:${server.address().port}/v1`;
  return state;
}
