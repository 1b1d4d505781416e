import { rmSync, writeFileSync } from "node:fs";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { open } from "../../src/turn/index.js";
import { connect, everythingKept } from "../audit/site.js";
import { page, pdf } from "./pdf.mjs";
import { AGREEMENT, CONTRACTS, current, embeddingServer, indexed } from "./support.js";

const CAP = "What is the liability cap?";
const counsel = { id: "ana", roles: ["legal"] };
const withManifest = (manifest, files = CONTRACTS) => ({ ...files, "factlatch.manifest.yaml": manifest });

/** Enough chunks that the database, and not a scan, has to find the candidates. */
const filler = (count, extra = "") =>
  Array.from(
    { length: count },
    (_, at) => `# Note ${at}\n\nCrate w${at} ${extra} went to the depot and was weighed there.\n`,
  ).join("\n");

export function indexSuite(newSite) {
  const site = (files, settings = {}) => indexed(files, settings, newSite);

  test("a hit is the file's own text at its offsets", async () => {
    const text = AGREEMENT.replaceAll("\n", "\r\n").replace("MASTER", "📄 MASTER");
    const { documents } = await site({ "msa.txt": text });
    const { hits, retrieval } = await documents.search("Which state's law applies?");
    expect(hits[0]).toMatchObject({ doc: "msa", section: "4 Governing Law" });
    for (const hit of hits) expect(text.slice(hit.start, hit.end)).toBe(hit.text);
    expect(retrieval).toMatchObject({ method: "bm25", calibration: "lexical-rule" });
  });

  test.each([
    [{ asOf: "2021-06-01" }, "$500,000"],
    [{ asOf: "2022-01-01" }, "$1,000,000"],
    [{ asOf: "2023-03-01" }, "$1,000,000"],
    [{ asOf: "2023-03-01", knownAt: "2024-01-01" }, "$2,500,000"],
    [{}, "$2,500,000"],
    [{ documents: ["msa"], limit: 1 }, "$2,500,000"],
    [{ documents: ["amendment-1"], limit: 1 }, "$2,500,000"],
  ])("with %j the only current cap is %s", async (scope, cap) => {
    const { documents } = await site(CONTRACTS);
    expect(current(await documents.search(CAP, scope)).match(/\$[\d,]+\d/g)).toEqual([cap]);
  });

  test("an amendment supersedes only its section, and the controlling text comes last", async () => {
    const { documents } = await site(CONTRACTS);
    const { evidence } = await documents.search("liability for fraud");
    const state = evidence.map(({ template, location, supersededBy }) => [template, location.section, supersededBy]);
    const controlling = evidence.at(-1).id;
    expect(state).toEqual(
      expect.arrayContaining([
        ["msa", "3 Liability > 3.1 Cap", controlling],
        ["msa", "3 Liability > 3.2 Exclusions", undefined],
        ["amendment-1", "1", controlling],
      ]),
    );
    expect(evidence.at(-1)).toMatchObject({ template: "amendment-2", authorityRank: 3, effectiveDate: "2023-01-01" });
    expect(current(await documents.search("new office in Salem"))).toContain("Addendum 1");
  });

  test("an amendment to an amendment is followed", async () => {
    const { documents } = await site(
      withManifest(`documents:
  amendment-1.txt: { effective: 2022-01-01, amends: [{ document: msa, section: Cap, by: 1 }] }
  amendment-2.txt: { effective: 2023-01-01, amends: [{ document: amendment-1, section: 1, by: 1 }] }`),
    );
    expect(current(await documents.search(CAP, { documents: ["msa"] })).match(/\$[\d,]+\d/g)).toEqual(["$2,500,000"]);
  });

  test("a link to a section that is not there is reported, and supersedes the whole document", async () => {
    const { documents, report } = await site(
      withManifest(
        "documents: { amendment-1.txt: { effective: 2022-01-01, amends: [{ document: msa, section: 8 }] } }",
      ),
    );
    expect(report.links).toMatchObject([
      { amendment: "amendment-1", problem: expect.stringContaining("no such section") },
    ]);
    expect(current(await documents.search(CAP))).not.toContain("$500,000");
  });

  test.each(["status: draft", "expires: 2022-12-31"])("an amendment with %s changes nothing", async (setting) => {
    const { documents } = await site(
      withManifest(
        `documents: { amendment-1.txt: { effective: 2022-01-01, ${setting}, amends: [{ document: msa, section: 3.1 }] } }`,
        { "msa.txt": AGREEMENT, "amendment-1.txt": CONTRACTS["amendment-1.txt"] },
      ),
    );
    expect(current(await documents.search(CAP)).match(/\$[\d,]+\d/g)).toEqual(["$500,000"]);
  });

  test("an amendment that the principal may not read is not shown, but still supersedes", async () => {
    const { documents } = await site(
      withManifest(CONTRACTS["factlatch.manifest.yaml"].replace("known: 2023-06-01", "roles: [legal]")),
    );
    const found = await documents.search(CAP, { principal: { id: "legal" } });
    expect(JSON.stringify(found)).not.toMatch(/2,500,000|amendment-2/);
    expect(current(found)).not.toContain("$");
    expect(found.hits.map((hit) => hit.supersededBy)).toContain("restricted");
    expect(current(await documents.search(CAP, { principal: counsel }))).toContain("$2,500,000");
  });

  test("a restricted document is in no search, list, file or list of missing words", async () => {
    const bytes = pdf([page("The Zyxquorth settlement is $90,000.")]);
    const { documents, path } = await site(
      withManifest("defaults: { roles: [legal] }\ndocuments: { deal.pdf: { users: [raj] } }", { "deal.pdf": bytes }),
    );
    const raj = { id: "raj" };
    const [{ location }] = (await documents.search("Zyxquorth", { principal: raj })).evidence;
    expect(await documents.pdf(location, raj)).toEqual(bytes);
    await expect(documents.pdf({ ...location, sha256: "0" }, raj)).rejects.toMatchObject({ code: "NOT_FOUND" });

    // Forgetting the manifest must not open it.
    rmSync(path("factlatch.manifest.yaml"));
    writeFileSync(path("deal.pdf"), Buffer.concat([bytes, Buffer.from("\n")]));
    expect((await documents.ingest([path("deal.pdf")])).files[0].status).toBe("updated");
    const [{ sha256 }] = await documents.list();
    for (const principal of [undefined, counsel, { id: "x", roles: ["raj"] }]) {
      expect((await documents.search("Zyxquorth", { principal })).hits).toEqual([]);
      expect(await documents.list({ principal })).toEqual([]);
      expect(await documents.missingFrom("the Zyxquorth settlement", { principal })).toEqual(["Zyxquorth settlement"]);
      await expect(documents.pdf({ document: "deal", sha256 }, principal)).rejects.toMatchObject({ code: "NOT_FOUND" });
      await expect(documents.search("x", { principal, documents: ["deal"] })).rejects.toMatchObject({
        code: "NOT_FOUND",
      });
    }
  });

  test("a changed file replaces its old text, and a removed one leaves nothing", async () => {
    const { documents, deployment, root, path } = await site({ "msa.txt": AGREEMENT, "notes.md": filler(450) });
    const statuses = async () => (await documents.ingest([root])).files.map((file) => file.status);
    expect(await statuses()).toEqual(["unchanged", "unchanged"]);
    writeFileSync(path("msa.txt"), AGREEMENT.replace("Oregon", "Vermont"));
    expect(await statuses()).toEqual(["updated", "unchanged"]);
    expect((await documents.search("Oregon")).hits).toEqual([]);
    expect((await documents.search("Vermont")).hits).toHaveLength(1);

    await expect(documents.remove(["msa", "nothing"])).rejects.toMatchObject({ code: "NOT_FOUND" });
    await documents.remove(["msa", "notes"]);
    for (const table of [
      "documents",
      "document_chunks",
      "document_wordings",
      "document_postings",
      "document_terms",
      "document_contents",
    ]) {
      expect((await sql`select * from ${sql.id(table)}`.execute(deployment.store.db)).rows).toEqual([]);
    }
    expect(await documents.missingFrom("Vermont")).toEqual(["Vermont"]);
  });

  test("no word of a document is stored in clear, and it is still found after the keys change", async () => {
    const { documents, deployment, root } = await site(
      withManifest("documents: { deal.pdf: { title: Quillfeather } }", {
        "deal.pdf": pdf([page("1. Zyxquorth Terms. The Zyxquorth settlement is payable in Oregon.")]),
        "notes.md": filler(450),
      }),
    );
    const kept = await everythingKept(
      await connect({ dataDir: deployment.config.data, databaseUrl: deployment.config.store }),
    );
    expect(kept.toString("latin1")).not.toMatch(/zyxquorth|quillfeath|oregon|depot|%PDF/i);
    expect(kept.includes(root)).toBe(false);
    await deployment.audit.rotateKeys("officer");
    const reopened = await open(deployment.config);
    onTestFinished(() => reopened.close());
    for (const each of [documents, reopened.documents]) {
      expect((await each.search("Zyxquorth")).evidence).toMatchObject([
        { title: expect.stringContaining("Quillfeather") },
      ]);
    }
  });

  test("a document whose file has left the folder is reported and kept", async () => {
    const { documents, root, path } = await site({ "msa.txt": AGREEMENT, "old.txt": "An old note." });
    rmSync(path("old.txt"));
    expect((await documents.ingest([root])).gone).toEqual(["old"]);
    expect(await documents.list()).toHaveLength(2);
  });

  test("two ingests at once leave one copy", async () => {
    const { documents, root, path } = await site({ "msa.txt": "Nothing yet." });
    writeFileSync(path("msa.txt"), AGREEMENT);
    await Promise.all([documents.ingest([root]), documents.ingest([root])]);
    expect((await documents.search("Oregon")).hits).toHaveLength(1);
  });

  test("in a large index, many restricted matches do not crowd out a readable one", async () => {
    const { documents } = await site(
      withManifest("documents: { secret.md: { roles: [legal] } }", {
        "msa.txt": AGREEMENT,
        "notes.md": filler(450),
        "secret.md": filler(300, "Oregon Oregon"),
      }),
    );
    expect((await documents.search("Oregon")).hits.map((hit) => hit.doc)).toEqual(["msa"]);
  });

  test.each(['" OR NEAR(a b) * -x ^ : {y}', "'); drop table documents; --", "the of and", "\0 %_\\", "constructor"])(
    "the question %j is only text",
    async (question) => {
      const { documents } = await site({ "notes.md": filler(450), "nul.txt": "One\0two file." });
      expect((await documents.search(question, { principal: { id: question } })).hits).toEqual([]);
    },
  );

  test.each([0, 450])("vectors find a passage that shares no word with the question, among %i notes", async (notes) => {
    const server = await embeddingServer();
    const { documents } = await site(
      withManifest("documents: { secret.md: { roles: [legal] } }", {
        "msa.txt": AGREEMENT,
        "notes.md": filler(notes + 1),
        "secret.md": filler(100, "payable"),
      }),
      { models: { embedder: { url: server.url, name: "text-embedding-3-small" } } },
    );
    const { hits, retrieval } = await documents.search("settle bills");
    expect(hits[0]).toMatchObject({ doc: "msa", section: "2 Fees" });
    expect(hits.map((hit) => hit.doc)).not.toContain("secret");
    expect(retrieval).toMatchObject({ method: "bm25+vectors", embedder: { name: "text-embedding-3-small" } });
  });

  test("a calibration is kept, and then decides", async () => {
    const { documents } = await site({ "msa.txt": AGREEMENT });
    const weak = "Does the Supplier sell insurance, furniture or travel?";
    const questions = Array.from({ length: 10 }).flatMap(() => [
      { question: "Where are disputes heard?", answerable: true },
      { question: weak, answerable: false, doc: "msa" },
    ]);
    await documents.calibrate(
      questions.map((one) => ({ ...one, answerable: !one.answerable })),
      { dryRun: true },
    );
    expect((await documents.search(weak)).retrieval.calibration).toBe("lexical-rule");
    const { tradeOff } = await documents.calibrate(questions);
    expect(tradeOff[0]).toEqual({ relevance: 0, answerable: 0, unanswerable: 1 });
    expect(await documents.search(weak)).toMatchObject({ relevant: false, retrieval: { relevance: 0 } });
    expect(await documents.search("Where are disputes heard?")).toMatchObject({
      relevant: true,
      retrieval: { relevance: 1 },
    });
  });
}
