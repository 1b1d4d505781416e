import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { printTable } from "../lib/markdown.mjs";
import { cacheScores, cuad, percent, withSite } from "./site.mjs";

const SETUPS = [
  ["BM25 alone", []],
  ["BM25 and vectors", ["embedder"]],
  ["BM25, vectors and reranker", ["embedder", "reranker"]],
];
const FALSE_ABSTENTION = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75];
/** Chosen on the tuning half, where it makes the default threshold refuse just under 2% of answerable questions. */
const ANSWERABLE_SHARE = 0.95;

/** A hit counts if it covers over half of a gold passage, or over half of it is gold. */
const isGold = (hit, gold) =>
  gold.some(
    ({ start, end }) =>
      Math.min(end, hit.end) - Math.max(start, hit.start) > Math.min(end - start, hit.end - hit.start) / 2,
  );

/** Model-written. The held-out half has its own wording, which the thesaurus and the weights were not fitted to. */
const WRITTEN = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));

const inEverydayWords = (questions, half) =>
  questions.map((one) => ({ ...one, question: WRITTEN[half][one.category] }));

function recall(results) {
  const answerable = results.filter(({ gold }) => gold);
  const within = (count) =>
    answerable.filter(({ hits, gold }) => hits.slice(0, count).some((hit) => isGold(hit, gold)));
  return [1, 3, 5].map((count) => percent(within(count).length, answerable.length));
}

/** SQLite's own BM25, with stemming, over windows of 1,000 characters. */
function plainWindows(files, questions) {
  const db = new Sqlite(":memory:");
  return [...files].flatMap(([name, file]) => {
    db.exec("drop table if exists windows; create virtual table windows using fts5 (text, tokenize = porter)");
    const text = readFileSync(file, "utf8");
    const insert = db.prepare("insert into windows (rowid, text) values (?, ?)");
    for (let start = 0; start < text.length; start += 1000) insert.run(BigInt(start), text.slice(start, start + 1000));
    const best = db.prepare("select rowid as start, rowid + 1000 as end from windows(?) order by rank limit 5");
    return questions
      .filter(({ doc }) => doc === name)
      .map(({ question, gold }) => ({ gold, hits: best.all(`"${question.match(/\w+/g).join('" OR "')}"`) }));
  });
}

/** The results for each list of questions. */
function searchAll(options, roles, files, lists) {
  return withSite(options, roles, async ({ documents, models }) => {
    await cacheScores(models, options);
    await documents.ingest([...files.values()]);
    const results = lists.map(() => []);
    for (const [at, questions] of lists.entries()) {
      for (const { question, doc, gold } of questions) {
        const { hits, relevant, retrieval } = await documents.search(question, { documents: [doc] });
        results[at].push({ gold, hits, relevant, raw: retrieval.score });
      }
    }
    return results;
  });
}

const shareOf = (some, test) => percent(some.filter(test).length, some.length);
const refused = (some) => shareOf(some, ({ relevant }) => !relevant);
const byKind = (results) => [results.filter(({ gold }) => gold), results.filter(({ gold }) => !gold)];

/** The threshold for each rate of false abstention is set on these same questions, so this is their ROC curve. */
function curveOf(results) {
  const [answerable, unanswerable] = byKind(results);
  const scores = answerable.map(({ raw }) => raw).sort((one, other) => one - other);
  const beaten = scores.reduce((sum, score) => sum + unanswerable.filter(({ raw }) => raw < score).length, 0);
  return [
    ...FALSE_ABSTENTION.map((rate) =>
      shareOf(unanswerable, ({ raw }) => raw < scores[Math.floor(rate * scores.length)]),
    ),
    (beaten / answerable.length / unanswerable.length).toFixed(2),
  ];
}

export async function retrieval(options) {
  const { files, questions } = cuad(options, options.half);
  const everyday = inEverydayWords(questions, options.half);
  const offTopic = [...files.keys()].map((doc, at) => ({ doc, question: WRITTEN.offTopic[options.half][at] }));
  const runs = [];
  for (const [name, roles] of options.models ? SETUPS : SETUPS.slice(0, 1)) {
    runs.push([name, ...(await searchAll(options, roles, files, [questions, everyday, offTopic]))]);
  }
  const plain = ["Plain BM25, fixed windows", plainWindows(files, questions), plainWindows(files, everyday)];
  const [answerable, unanswerable] = byKind(questions);
  printTable(
    `A gold passage among the hits: ${files.size} contracts, ${answerable.length} answerable questions`,
    ["Search", "Top 1", "Top 3", "Top 5", "Top 5, everyday wording"],
    [plain, ...runs].map(([name, asked, reworded]) => [name, ...recall(asked), recall(reworded)[2]]),
  );
  // Vectors alone do not change the score that decides on abstention.
  const deciding = runs.filter((_, at) => at !== 1);
  printTable(
    `Abstention on ${unanswerable.length} unanswerable questions, by false abstention`,
    ["Search", "Wording", ...FALSE_ABSTENTION.map((rate) => `${100 * rate}%`), "AUC"],
    deciding.flatMap(([name, asked, reworded]) => [
      [name, "CUAD", ...curveOf(asked)],
      [name, "Everyday", ...curveOf(reworded)],
    ]),
  );
  printTable(
    "Abstention at the default threshold",
    ["Search", "Answerable", "Unanswerable", "Answerable, everyday", "Unanswerable, everyday", "Off topic"],
    deciding.map(([name, asked, reworded, off]) => [
      name,
      ...[...byKind(asked), ...byKind(reworded), off].map(refused),
    ]),
  );
}

export function calibration(options) {
  const { files, questions } = cuad(options, "tune");
  return withSite(options, ["embedder", "reranker"], async ({ documents, models }) => {
    await cacheScores(models, options);
    await documents.ingest([...files.values()]);
    const labelled = [...questions, ...inEverydayWords(questions, "tune")].map(({ question, doc, gold }) => ({
      question,
      doc,
      answerable: gold !== null,
    }));
    const { curve, tradeOff } = await documents.calibrate(labelled, { answerableShare: ANSWERABLE_SHARE });
    console.log(JSON.stringify(curve.map((point) => point.map((value) => Number(value.toFixed(3))))));
    console.table(tradeOff);
  });
}

export function netgear(options) {
  const file = (name) => resolve(options.shared, `data/documents/netgear-${name}.pdf`);
  const amends = [{ document: "netgear-distributor-agreement", section: "2" }];
  // The files were cut from one filing, and each holds part of its neighbours.
  const manifest = {
    [file("distributor-agreement")]: { effective: "1996-03-01" },
    [file("amendment-1")]: {
      effective: "1996-10-01",
      from: "This Amendment is entered",
      until: "[INGRAM MICRO LOGO]",
      amends,
    },
    [file("amendment-2")]: { effective: "1998-07-15", from: "AMENDMENT #2 TO THE", amends },
  };
  const roles = options.models ? ["embedder", "reranker", "entailment"] : [];
  return withSite(options, roles, async ({ documents, check }, folder) => {
    writeFileSync(join(folder, "manifest.yaml"), JSON.stringify({ documents: manifest }));
    await documents.ingest(Object.keys(manifest), { manifest: join(folder, "manifest.yaml") });
    const rows = [];
    for (const asOf of ["1996-06-01", "1997-06-01", "1999-01-01"]) {
      const { evidence } = await documents.search("Which countries make up the Territory?", { asOf });
      const outcomes = { current: [], superseded: [] };
      for (const { id: source, text, location, supersededBy } of evidence) {
        const quote = /[^.\n]+Territory[^.]+United States[^.]*\./i.exec(text)?.[0].trim();
        if (!quote) continue;
        const { outcome } = await check({ evidence, assertions: [{ source, quote, claim: quote }] });
        outcomes[supersededBy ? "superseded" : "current"].push(`${location.document} (${outcome})`);
      }
      rows.push([asOf, outcomes.current.join(", "), outcomes.superseded.join(", ")]);
    }
    const title = "The NETGEAR agreement's Territory, with the outcome of quoting each text";
    printTable(title, ["As of", "Controls", "Marked as superseded"], rows);
  });
}
