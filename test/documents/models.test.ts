import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { pullModel } from "../../src/models/pull.js";
import { windowsOf } from "../../src/models/windows.js";
import { fitCurve, valueAt } from "../../src/sources/documents/relevance.js";
import { closestSentences } from "../../src/turn/documents/closest.js";
import { entailmentJudge, open } from "../../src/turn/index.js";
import { folder } from "../cli/run.js";
import { AGREEMENT, embeddingServer, indexed } from "./support.js";

test("windows fit, leave nothing out, and keep neighbouring sentences together", () => {
  const sizeOf = (text) => text.split(" ").filter(Boolean).length;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, size: "medium" }), (lengths) => {
      const sentences = lengths.map(
        (length, at) => `${Array.from({ length }, (_, word) => `s${at}w${word}x`).join(" ")}.`,
      );
      const windows = windowsOf(sentences.join(" "), 40, sizeOf);
      expect(Math.max(...windows.map(sizeOf))).toBeLessThanOrEqual(40);
      const words = sentences.join(" ").split(" ");
      const pairs = words.map((_, at) => words.slice(at, at + 2).join(" "));
      expect(pairs.filter((pair) => !windows.some((window) => window.includes(pair)))).toEqual([]);
    }),
  );
});

test("isotonic regression pools what is out of order, and ties", () => {
  const examples = [
    [1, false],
    [2, true],
    [3, false],
    [4, true],
    [4, false],
    [4, true],
    [6, true],
  ];
  const curve = fitCurve(examples.map(([raw, answerable]) => ({ raw, answerable, weight: 1 })));
  expect([0, 1.5, 2, 3, 4, 6, 9].map((raw) => valueAt(curve, raw))).toEqual([0, 0.25, 0.5, 0.5, 2 / 3, 1, 1]);
});

test("a download with another hash is refused and not kept", async () => {
  vi.stubGlobal("fetch", async () => new Response("altered"));
  onTestFinished(() => void vi.unstubAllGlobals());
  const models = folder();
  await expect(pullModel("reranker", models, () => {})).rejects.toThrow("not the pinned one");
  expect(readdirSync(join(models, "reranker"))).toEqual([]);
});

test("a deployment does not start without a model that it names", async () => {
  await expect(open({ folder: folder(), models: { entailment: "nli" } })).rejects.toMatchObject({
    code: "MODEL_FAILED",
  });
});

test("an endpoint gets the key and the size, and documents from before it are embedded at the next ingest", async () => {
  vi.stubEnv("EMBED_KEY", "k1");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { url, requests } = await embeddingServer();
  const { deployment, root } = await indexed({ "msa.txt": AGREEMENT });
  const embedder = { url, name: "text-embedding-3-small", apiKeyEnv: "EMBED_KEY", dimensions: 8 };
  const { documents, close } = await open({ data: deployment.config.data, models: { embedder } });
  onTestFinished(close);
  expect(await documents.search("Oregon")).toMatchObject({ relevant: true, retrieval: { withoutVectors: 1 } });
  expect((await documents.ingest([root])).files[0].status).toBe("updated");
  expect((await documents.search("Oregon")).retrieval.withoutVectors).toBeUndefined();
  expect(requests.at(-1)).toMatchObject({
    path: "/v1/embeddings",
    authorization: "Bearer k1",
    dimensions: 8,
    input: ["Oregon"],
  });
});

const passage = (id, text, location = { document: "msa" }) => ({ kind: "text", id, text, location });
const EVIDENCE = [
  passage("sure", "0.95 0.01"),
  passage("unsure", "0.87 0.01"),
  passage("torn", "0.9 0.06"),
  passage("broken", "NaN NaN"),
  passage("loose", "0 0", {}),
  { kind: "table", id: "rows", columns: [], rows: [] },
];

test.each([
  [{ cited: ["sure"] }, "documents", []],
  [{ cited: ["unsure"] }, "documents", ["nli-not-entailed"]],
  [{ cited: ["torn"] }, "documents", ["nli-contradiction"]],
  [{ cited: ["broken"] }, "documents", ["nli-not-entailed"]],
  [{ cited: ["unsure", "sure"] }, "documents", []],
  [{ cited: ["unsure"], places: [{ source: "sure" }] }, "documents", ["nli-not-entailed"]],
  [{ places: [{ source: "unsure" }] }, "documents", ["nli-not-entailed"]],
  [{ cited: ["unsure"], framing: true }, "documents", []],
  [{ cited: ["rows"] }, "text", []],
  [{ cited: ["loose"] }, "documents", []],
  [{ cited: ["loose"] }, "text", ["nli-not-entailed"]],
])("the veto on %j, with the scope %s, is %j", async (claim, scope, classes) => {
  const model = {
    identity: async () => ({ name: "scripted" }),
    infer: async (pairs) =>
      pairs
        .map(({ premise }) => premise.split(" ").map(Number))
        .map(([entailment, contradiction]) => ({ entailment, contradiction })),
  };
  const judge = entailmentJudge(model, { scope, premise: "whole", minEntailment: 0.88, maxContradiction: 0.05 });
  const { struck: vetoes } = await judge.hear({
    request: { evidence: EVIDENCE },
    claims: [{ text: "A claim.", cited: [], places: [], ...claim }],
  });
  expect(vetoes.map((veto) => veto.class)).toEqual(classes);
});

const CLAUSE = `The Supplier hosts the ledger. Acme pays the fees. They are due in 45 days, unless
Acme disputes them. The Supplier shall not:

(a) sell the data. Notices go by post.`;

test.each([
  ["The Supplier hosts the ledger.", "The Supplier hosts the ledger."],
  ["The fees are due in 45 days.", "Acme pays the fees. They are due in 45 days, unless\nAcme disputes them."],
  ["It may sell the data.", "The Supplier shall not:\n\n(a) sell the data."],
])("the closest sentences to %j are whole", (claim, sentences) => {
  expect(closestSentences(claim, [CLAUSE])).toBe(sentences);
});

test("the whole passage is read before a claim is struck", async () => {
  const read = [];
  const infer = async (pairs) => {
    read.push(...pairs.map(({ premise }) => premise));
    return pairs.map(({ premise }) => ({ entailment: premise === CLAUSE ? 0.9 : 0.2, contradiction: 0 }));
  };
  const settings = { scope: "documents", premise: "closest", minEntailment: 0.88, maxContradiction: 0.05 };
  const judge = entailmentJudge({ identity: async () => ({}), infer }, settings);
  const claim = { text: "Notices go by post.", cited: ["a"], places: [] };
  const { struck: vetoes, notes } = await judge.hear({
    request: { evidence: [passage("a", CLAUSE)] },
    claims: [claim],
  });
  expect([vetoes, read]).toEqual([[], ["Notices go by post.", CLAUSE]]);
  expect(notes.entailment.scores).toMatchObject([{ premise: "whole", entailment: 0.9 }]);
});
