import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { open } from "../../src/turn/index.js";
import { bytesIn, connect, everythingKept, type NewSite, onServer } from "../audit/site.js";
import { factlatch, folder } from "../cli/run.js";
import { embeddingServer } from "./support.js";

// What release 0.1.0 made on each store of CONTRACTS and a restricted PDF, with `embeddingServer`, and what it then found.
const FIXTURE = "test/fixtures/releases/0.1.0/documents";
const IN_CLEAR = /zyxquorth|quillfeath|oregon|liabil|%PDF|\/contracts\//i;
const counsel = { id: "ana", roles: ["legal"] };

export function upgradeSuite(newSite: NewSite) {
  async function earlierSite() {
    const site = await newSite();
    mkdirSync(site.dataDir);
    for (const name of site.databaseUrl ? ["master.key"] : ["master.key", "factlatch.db"]) {
      copyFileSync(join(FIXTURE, name), join(site.dataDir, name));
    }
    if (site.databaseUrl) await onServer(site.databaseUrl, readFileSync(join(FIXTURE, "postgres.sql"), "utf8"));
    return { site, settings: { data: site.dataDir, store: site.databaseUrl } };
  }

  test("an index from 0.1.0 is encrypted whole, by replicas that start together, and finds what it did", async () => {
    const { site, settings } = await earlierSite();
    const models = { embedder: { url: (await embeddingServer()).url, name: "topics" } };
    const replicas = await Promise.all([1, 2, 3].map(() => open({ ...settings, models })));
    onTestFinished(async () => void (await Promise.all(replicas.map((replica) => replica.close()))));
    expect((await everythingKept(await connect(site))).toString("latin1")).not.toMatch(IN_CLEAR);

    const [{ documents, audit }] = replicas;
    for (const [question, expected] of Object.entries(JSON.parse(readFileSync(join(FIXTURE, "hits.json"), "utf8")))) {
      const { hits, retrieval } = await documents.search(question, { principal: counsel });
      expect(hits).toMatchObject(expected);
      expect([retrieval.method, retrieval.withoutVectors]).toEqual(["bm25+vectors", undefined]);
    }
    expect((await documents.list({})).map(({ name }) => name)).toEqual(["amendment-1", "amendment-2", "msa"]);
    const deal = (await documents.list()).find(({ name }) => name === "deal");
    expect(deal).toMatchObject({ title: "Quillfeather", roles: ["legal"], pages: 1 });
    expect(String(await documents.pdf({ document: "deal", sha256: deal.sha256 }, counsel))).toContain("Zyxquorth");
    expect((await audit.answer("passed")).content.text).toBe("Kelby has 30 vans.");
    expect(await audit.verify()).toMatchObject({ ok: true });
  });

  test("verifying upgrades nothing, and a backup made before any other use holds no text", async () => {
    const { site, settings } = await earlierSite();
    const cwd = folder({ "factlatch.yaml": JSON.stringify(settings) });
    const before = bytesIn(site.dataDir);
    expect(factlatch(["audit", "verify"], { cwd }).stdout).toContain("OK: 3 records");
    expect(bytesIn(site.dataDir).equals(before)).toBe(true);
    expect(factlatch(["backup", "copy", "--without-key"], { cwd }).status).toBe(0);
    const kept = Buffer.concat([bytesIn(join(cwd, "copy")), await everythingKept(await connect(site))]);
    expect(kept.toString("latin1")).not.toMatch(IN_CLEAR);
  });
}
