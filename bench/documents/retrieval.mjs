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
const ANSWERABLE_SHARE = 0.9;

/** A hit counts if it covers over half of a gold passage, or over half of it is gold. */
const isGold = (hit, gold) =>
  gold.some(
    ({ start, end }) =>
      Math.min(end, hit.end) - Math.max(start, hit.start) > Math.min(end - start, hit.end - hit.start) / 2,
  );

function recall(results, key = "hits") {
  const answerable = results.filter(({ gold }) => gold);
  const within = (count) => answerable.filter((one) => one[key].slice(0, count).some((hit) => isGold(hit, one.gold)));
  return [1, 3, 5].map((count) => percent(within(count).length, answerable.length));
}

/** SQLite's own BM25, with stemming, over windows of 1,000 characters. */
function plainWindows({ files, questions }) {
  const db = new Sqlite(":memory:");
  return [...files].flatMap(([name, file]) => {
    db.exec("drop table if exists windows; create virtual table windows using fts5 (text, tokenize = porter)");
    const text = readFileSync(file, "utf8");
    const insert = db.prepare("insert into windows (rowid, text) values (?, ?)");
    for (let start = 0; start < text.length; start += 1000) insert.run(BigInt(start), text.slice(start, start + 1000));
    const best = db.prepare("select rowid as start, rowid + 1000 as end from windows(?) order by rank limit 5");
    const search = (words) => best.all(`"${words.match(/\w+/g).join('" OR "')}"`);
    return questions
      .filter(({ doc }) => doc === name)
      .map(({ question, category, gold }) => ({ gold, hits: search(question), short: search(category) }));
  });
}

function searchAll(options, roles, { files, questions }) {
  return withSite(options, roles, async ({ documents, models }) => {
    await cacheScores(models, options);
    await documents.ingest([...files.values()]);
    const results = [];
    for (const { question, category, doc, gold } of questions) {
      const { hits, relevant, retrieval } = await documents.search(question, { documents: [doc] });
      const short = gold ? (await documents.search(category, { documents: [doc] })).hits : [];
      results.push({ gold, hits, short, relevant, raw: retrieval.score });
    }
    return results;
  });
}

/** The threshold for each rate of false abstention is set on these same questions, so this is their ROC curve. */
function abstention(results) {
  const answerable = results.filter(({ gold }) => gold).sort((one, other) => one.raw - other.raw);
  const unanswerable = results.filter(({ gold }) => !gold);
  const refused = (some, test) => percent(some.filter(test).length, some.length);
  const beaten = answerable.reduce((sum, { raw }) => sum + unanswerable.filter((other) => other.raw < raw).length, 0);
  return [
    `${refused(unanswerable, ({ relevant }) => !relevant)} at ${refused(answerable, ({ relevant }) => !relevant)}`,
    ...FALSE_ABSTENTION.map((rate) => {
      const threshold = answerable[Math.floor(rate * answerable.length)].raw;
      return refused(unanswerable, ({ raw }) => raw < threshold);
    }),
    (beaten / answerable.length / unanswerable.length).toFixed(2),
  ];
}

export async function retrieval(options) {
  const set = cuad(options, options.half);
  const runs = [];
  for (const [name, roles] of options.models ? SETUPS : SETUPS.slice(0, 1)) {
    runs.push([name, await searchAll(options, roles, set)]);
  }
  const answerable = set.questions.filter(({ gold }) => gold).length;
  printTable(
    `A gold passage among the hits: ${set.files.size} contracts, ${answerable} answerable questions`,
    ["Search", "Top 1", "Top 3", "Top 5", "Top 5, asked by the category's name"],
    [["Plain BM25, fixed windows", plainWindows(set)], ...runs].map(([name, results]) => [
      name,
      ...recall(results),
      recall(results, "short")[2],
    ]),
  );
  printTable(
    `Abstention on ${set.questions.length - answerable} unanswerable questions, by false abstention`,
    ["Search", "Default threshold", ...FALSE_ABSTENTION.map((rate) => `${100 * rate}%`), "AUC"],
    runs.filter((_, at) => at !== 1).map(([name, results]) => [name, ...abstention(results)]),
  );
}

export function calibration(options) {
  const { files, questions } = cuad(options, "tune");
  return withSite(options, ["embedder", "reranker"], async ({ documents, models }) => {
    await cacheScores(models, options);
    await documents.ingest([...files.values()]);
    const labelled = questions.map(({ question, doc, gold }) => ({ question, doc, answerable: gold !== null }));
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
  return withSite(options, options.models ? ["embedder", "reranker"] : [], async ({ documents }, folder) => {
    writeFileSync(join(folder, "manifest.yaml"), JSON.stringify({ documents: manifest }));
    await documents.ingest(Object.keys(manifest), { manifest: join(folder, "manifest.yaml") });
    const rows = [];
    for (const asOf of ["1996-06-01", "1997-06-01", "1999-01-01"]) {
      const { hits } = await documents.search("Which countries make up the Territory?", { asOf });
      const stating = hits.filter(({ text }) => /Territory[^.]+United States/i.test(text));
      const names = (some) => some.map(({ doc, section }) => `${doc}, ${section}`).join("; ");
      rows.push([
        asOf,
        names(stating.filter((hit) => !hit.supersededBy)),
        names(stating.filter((hit) => hit.supersededBy)),
      ]);
    }
    printTable("The NETGEAR agreement's Territory", ["As of", "Controls", "Marked as superseded"], rows);
  });
}
