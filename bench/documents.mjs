// node bench/documents.mjs [PART…] [--shared FOLDER] [--models FOLDER] [--cache FOLDER] [--store URL]
//
//   ingest, search, verify   speed (the default); on made-up contracts unless --shared is given
//   readers                  each format, with tables, at a usual size and ten times that
//   retrieval                recall and abstention on CUAD [--half tune]
//   calibration              fits the curve that ships for the default reranker
//   veto                     the entailment model on summedits and RAGTruth [--sample 100]
//   copied                   the same, on sentences copied from CUAD contracts
//   netgear                  the controlling text on three dates
//   cells --pdfs FOLDER      sampled cells of real tables, and their neighbours [--misses]
//   printed                  the same for made-up tables, as text and as documents [--misses]
//
// --shared holds data/retrieval, data/documents and cases/public. --models is a folder that `factlatch models pull`
// filled. --cache keeps models' scores between runs. --store is an empty PostgreSQL database, for `search`.
import { parseArgs } from "node:util";
import { readers } from "./documents/readers.mjs";
import { calibration, netgear, retrieval } from "./documents/retrieval.mjs";
import { ingest, search, verify } from "./documents/speed.mjs";
import { cells, printed } from "./documents/tables.mjs";
import { copied, veto } from "./documents/veto.mjs";
import { printMachine } from "./lib/markdown.mjs";

const text = (fallback) => ({ type: "string", ...(fallback && { default: fallback }) });
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    shared: text(),
    models: text(),
    cache: text(),
    store: text(),
    pdfs: text(),
    misses: { type: "boolean" },
    threads: text("1"),
    half: text("report"),
    sample: text("100"),
    chunks: text("10000,100000"),
  },
});
const parts = { ingest, search, verify, retrieval, calibration, veto, copied, netgear, cells, printed, readers };
for (const name of positionals.length > 0 ? positionals : ["ingest", "search", "verify"]) await parts[name](options);
printMachine();
