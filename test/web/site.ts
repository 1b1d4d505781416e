/** A real server with a scripted model, and a real browser. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { pdf } from "../documents/pdf.mjs";
import { serve } from "../server/serve.js";
import { scriptedUpstream } from "../server/upstream.js";

const example = (name: string) => readFileSync(new URL(`../../examples/collections/${name}`, import.meta.url), "utf8");

export const PAYMENT_CLAUSE = "The Customer must pay each invoice within 30 days of receipt.";
/** In points from the top left of page 2, set in 10-point Courier. */
export const PAYMENT_AT = { x: 72, y: 400 };

const AGREEMENT = pdf([
  [
    [72, 100, "Services Agreement", 16],
    [72, 140, "1. Services"],
    [72, 160, "The Supplier provides freight forwarding to the Customer."],
  ],
  [
    [72, 100, "2. Liability"],
    [72, 120, "The Supplier's liability is capped at $250,000."],
    [72, 380, "3. Payment"],
    [PAYMENT_AT.x, PAYMENT_AT.y, PAYMENT_CLAUSE],
  ],
]);

export const ACCOUNTS = {
  kind: "table",
  id: "overdue",
  title: "Overdue accounts",
  template: "overdue_accounts",
  version: "1",
  columns: ["name", "account_id", { name: "balance", unit: "USD" }, "days_late"],
  rows: [
    ["Tern Freight", "A-1002", "18940.25", 94],
    ["Kelby Foods", "A-1001", "12500.50", 75],
    ["Osprey Marine", "A-1006", "32525.10", 67],
    ["Marlow Print", "A-1005", "1315.75", 48],
    ["Alder Clinic", "A-1003", "2150.00", 22],
  ],
};

export const TERMS = [
  {
    kind: "text",
    id: "amendment_2",
    title: "Amendment 2, section 1",
    text: "This amendment replaces section 7. The Supplier may suspend deliveries after 60 days of non-payment. All other terms stay in force.",
    effectiveDate: "2026-07-01",
    authorityRank: 3,
  },
  {
    kind: "text",
    id: "agreement_7",
    title: "Supply Agreement, section 7",
    text: "The Supplier may suspend deliveries after 90 days of non-payment.",
    effectiveDate: "2024-01-15",
    authorityRank: 1,
    supersededBy: "amendment_2",
  },
];

export const TRACED = {
  question: "How late are Tern Freight and Kelby Foods, and when can we suspend deliveries?",
  evidence: [ACCOUNTS, ...TERMS],
  draft:
    "Tern Freight has a balance of $18,940.25 and is 94 days late. Kelby Foods has a balance of $12,500.50 and is 75 days late. " +
    "The Supplier may suspend deliveries after 60 days of non-payment [amendment_2].",
};

/** The collections example and one PDF. Sentences that fail are dropped, and kept for reviewers. */
export async function openSite() {
  const model = await scriptedUpstream();
  const server = await serve({
    files: { "accounts.csv": example("accounts.csv"), "invoices.csv": example("invoices.csv") },
    config: {
      ...parse(example("factlatch.yaml")),
      model: { name: "scripted-1", url: model.url },
      models: { embedder: "off", reranker: "off", entailment: "off" },
      policy: { onFailure: "drop" },
      audit: { reviewLog: true },
    },
  });
  writeFileSync(join(server.cwd, "agreement.pdf"), AGREEMENT);
  server.cli("ingest", "agreement.pdf");
  return {
    ...server,
    model,
    async stop() {
      model.close();
      await server.stop();
    },
  };
}
