import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createKey } from "../../src/server/access/keys.js";
import * as records from "../../src/server/api/record-schemas.js";
import * as schemas from "../../src/server/api/schemas.js";
import { openStore } from "../../src/store/index.js";
import { CANARY, EVIDENCE, FALSE_DRAFT, type Served, SHIPPING, serve, TRUE_DRAFT } from "./serve.js";
import { scriptedUpstream, type Upstream } from "./upstream.js";

let server: Served;
let model: Upstream;
const keys = { ann: "", bob: "", auditor: "", admin: "", reviewer: "" };

const DOCUMENTS = {
  "policy.md": "# Retention\n\nAudit logs are kept for 300 days.",
  "factlatch.manifest.yaml": "documents: { policy.md: { roles: [dispatcher] } }",
};

const check = (draft: string, key?: string, extra = {}) =>
  server.send("/v1/check", { evidence: EVIDENCE, draft, ...extra }, { key });

beforeAll(async () => {
  model = await scriptedUpstream();
  const config = { ...SHIPPING.config, audit: { reviewLog: true }, model: { name: "scripted", url: model.url } };
  server = await serve({ config, files: { ...SHIPPING.files, ...DOCUMENTS } });
  const store = await openStore({ dataDir: join(server.cwd, ".factlatch") });
  const roles = { ann: ["caller", "dispatcher"], bob: ["caller"] } as Record<string, string[]>;
  for (const id of Object.keys(keys) as (keyof typeof keys)[]) {
    keys[id] = (await createKey(store, { id, roles: roles[id] ?? [id] })).key;
  }
  await store.close();
});

afterAll(async () => {
  await server.stop();
  model.close();
});

describe("check", () => {
  test("a true draft passes, with its receipt in the headers and the body", async () => {
    const { status, headers, json } = await check(TRUE_DRAFT, keys.bob, { id: "mine-1" });
    expect(status).toBe(200);
    expect(schemas.answer.parse(json)).toMatchObject({ id: "mine-1", outcome: "pass", text: TRUE_DRAFT });
    expect(json.provenance.evidenceFrom).toBe("caller");
    expect(headers.get("x-factlatch-outcome")).toBe("pass");
    expect(headers.get("x-factlatch-receipt")).toBe(json.receipt.id);
  });

  test("a false draft is withheld and is not sent back", async () => {
    const { json, text } = await check(FALSE_DRAFT);
    expect(json.outcome).toBe("withheld");
    expect(text).not.toContain(CANARY);
  });

  test("a long draft is checked to its end, on another thread, into the same chain", async () => {
    const long = `${TRUE_DRAFT}\n\n`.repeat(2500);
    const [good, bad] = await Promise.all([check(long), check(long + FALSE_DRAFT)]);
    expect([good.json.outcome, bad.json.outcome]).toEqual(["pass", "withheld"]);
    expect(bad.text).not.toContain(CANARY);
    expect((await server.send(`/v1/answers/${bad.json.receipt.id}`)).json.outcome).toBe("withheld");
    expect((await server.send("/v1/audit/verify", {})).json.ok).toBe(true);
  });

  test("a large answer is read back whole on another thread, for its owner alone", async () => {
    const evidence = [...EVIDENCE, { kind: "text", id: "notes", text: "Nothing is new. ".repeat(70_000) }];
    const { id } = (await check(FALSE_DRAFT, keys.ann, { evidence })).json.receipt;
    const read = (key: string) => server.send(`/v1/answers/${id}`, undefined, { key });
    expect((await read(keys.ann)).json.content.evidence).toEqual(evidence);
    expect((await read(keys.bob)).status).toBe(404);
  });

  test("an integer past 2^53 keeps its digits", async () => {
    const body = (id: string) =>
      `{"evidence":[{"kind":"json","id":"a","value":{"name":"Kelby","account_id":9007199254740993}}],"draft":"Kelby has account id ${id}."}`;
    expect((await server.send("/v1/check", body("9007199254740993"))).json.outcome).toBe("pass");
    expect((await server.send("/v1/check", body("9007199254740992"))).json.outcome).toBe("withheld");
  });

  test.each([
    ["policy in the body", "/v1/check", { evidence: [], draft: "x", strictness: "off" }, 400, /Policy belongs/],
    ["policy in the query", "/v1/check?strictness=off", { evidence: [], draft: "x" }, 400, /Policy belongs/],
    ["policy in a question", "/v1/ask", { question: "Who?", policy: {} }, 400, /Policy belongs/],
    ["another principal's name", "/v1/read", { template: "mine", principal: "ann" }, 400, /principal/],
    ["broken JSON", "/v1/check", `{"draft": ${CANARY}`, 400, /not valid JSON/],
    ["no evidence field", "/v1/check", { draft: CANARY }, 400, /evidence/],
    ["a draft past the limit", "/v1/check", { evidence: [], draft: "a ".repeat(100_001) }, 413, /limit/],
    ["a bad filter", "/v1/answers?outcome=good", undefined, 400, /outcome/],
    ["an unknown template", "/v1/read", { template: "nothing" }, 404, /template/],
    ["a proxy route with no upstream", "/v1/chat/completions", {}, 404, /--upstream/],
  ])("%s is refused with its reason", async (_name, path, body, status, reason) => {
    const response = await server.send(path, body);
    expect(response.status).toBe(status);
    expect(schemas.error.parse(response.json).error.message).toMatch(reason);
    expect(response.text).not.toContain(CANARY);
    if (status === 400) expect(response.json.error.code).toMatch(/^INVALID_REQUEST$/);
  });
});

describe("ask and read", () => {
  const fetchThen = (...drafts: string[]) =>
    model.script({ calls: [{ name: "shipments", input: {} }] }, ...drafts.map((text) => ({ text })));

  test("ask runs the turn and gives the evidence", async () => {
    fetchThen(TRUE_DRAFT);
    const { json } = await server.send("/v1/ask", { question: "How late is Kelby?" });
    expect(schemas.answer.parse(json)).toMatchObject({ outcome: "pass", evidence: [{ id: "shipments" }] });
  });

  test("a streamed ask sends its steps, then one answer, and no draft", async () => {
    fetchThen(FALSE_DRAFT, `${TRUE_DRAFT}\n\n`.repeat(300) + FALSE_DRAFT);
    const { text } = await server.send("/v1/ask", { question: "How late is Kelby?", stream: true });
    expect(text).toMatch(/event: progress\ndata: {"step":"fetch".*"step":"rescue".*event: answer\n.*"withheld"/s);
    expect(text).not.toContain(CANARY);
  });

  test("a template is bound to the key's principal and roles", async () => {
    const read = (key: string) => server.send("/v1/read", { template: "mine" }, { key });
    expect((await read(keys.ann)).json.evidence[0].rows).toEqual([["Kelby", 2]]);
    expect([403, 404]).toContain((await read(keys.bob)).status);
    const offered = schemas.templates.parse((await server.send("/v1/templates", undefined, { key: keys.bob })).json);
    expect(offered.map(({ name }) => name)).toEqual(["shipments"]);
  });
});

test("search and the list of documents show each principal only what it may read", async () => {
  server.cli("ingest", "policy.md");
  const search = (key: string) => server.send("/v1/search", { query: "How long are audit logs kept?" }, { key });
  const list = async (key: string) => (await server.send("/v1/documents", undefined, { key })).json;
  expect((await search(keys.ann)).json.hits).toMatchObject([{ doc: "policy", text: expect.stringContaining("300") }]);
  expect((await search(keys.bob)).json).toMatchObject({ hits: [], evidence: [], relevant: false });
  expect(await list(keys.bob)).toEqual([]);
  const [listed] = await list(keys.ann);
  expect(listed.name).toBe("policy");
  expect(JSON.stringify(listed)).not.toMatch(/dispatcher|policy\.md/);
});

describe("access", () => {
  test("every route in the OpenAPI document needs a key", async () => {
    const { paths, components } = (await server.send("/openapi.json", undefined, { key: "" })).json;
    const routes = Object.entries<object>(paths).flatMap(([path, all]) =>
      Object.keys(all).map((method) => ({ path, method })),
    );
    expect(routes.length).toBeGreaterThan(15);
    for (const { path, method } of [...routes, { path: "/metrics", method: "get" }]) {
      for (const key of ["", `${keys.bob.slice(0, -4)}AAAA`]) {
        expect((await server.send(path, undefined, { method, key })).status, path).toBe(401);
      }
    }
    for (const [, name] of JSON.stringify({ paths, components }).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
      expect(components.schemas).toHaveProperty(name as string);
    }
  });

  test("one caller cannot read another's answer", async () => {
    const { id } = (await check(TRUE_DRAFT, keys.ann, { id: "anns" })).json.receipt;
    for (const name of [id, "anns"]) {
      for (const [path, body] of [
        [`/v1/answers/${name}`],
        [`/v1/receipts/${name}`],
        [`/v1/answers/${name}/replay`, {}],
      ]) {
        expect((await server.send(path as string, body, { key: keys.ann })).status).toBe(200);
        expect((await server.send(path as string, body, { key: keys.bob })).status).toBe(404);
      }
    }
    expect((await server.send("/v1/answers", undefined, { key: keys.bob })).text).not.toContain(id);
    expect((await server.send("/v1/answers?principal=ann", undefined, { key: keys.bob })).status).toBe(403);
    expect((await server.send("/v1/answers?principal=ann", undefined, { key: keys.auditor })).text).toContain(id);
  });

  test.each([
    ["get", "/v1/answers/ID", records.storedAnswer, "bob auditor admin reviewer"],
    ["get", "/v1/answers?limit=5&outcome=withheld", records.historyPage, "bob auditor admin reviewer"],
    ["get", "/v1/receipts/ID", records.receiptBundle, "bob auditor admin reviewer"],
    ["post", "/v1/answers/ID/replay", records.replay, "bob auditor admin reviewer"],
    ["get", "/v1/answers/ID/review", records.reviewEntries, "reviewer"],
    ["get", "/v1/trends", records.trends, "auditor admin reviewer"],
    ["get", "/v1/audit/status", records.chainStatus, "auditor admin reviewer"],
    ["post", "/v1/audit/verify", records.verification, "auditor admin reviewer"],
    ["get", "/v1/audit/checkpoint", records.checkpoint, "auditor admin"],
    ["get", "/v1/audit/export", undefined, "auditor admin"],
    ["get", "/v1/templates", schemas.templates, "bob admin"],
    ["delete", "/v1/answers/ID", undefined, "admin"],
  ])("%s %s has its documented shape, for the right roles alone", async (method, path, schema, allowed) => {
    const { id } = (await check(FALSE_DRAFT, keys.bob)).json.receipt;
    for (const who of ["bob", "auditor", "admin", "reviewer"] as const) {
      const { status, json, text } = await server.send(path.replace("ID", id), undefined, { method, key: keys[who] });
      expect(status, who).toBe(allowed.includes(who) ? 200 : 403);
      if (status === 200) schema?.parse(json);
      expect(text.includes(CANARY)).toBe(status === 200 && path.endsWith("/review"));
    }
  });

  test("a key is listed without its secret, and stops working when revoked", async () => {
    const key = server.cli("keys", "create", "carol", "--attribute", "region=north");
    const me = () => server.send("/v1/me", undefined, { key });
    expect((await me()).json).toMatchObject({
      principal: { attributes: { region: "north" } },
      may: ["answer", "readOwn"],
    });
    const listed = server.cli("keys", "list");
    expect(listed).not.toContain(key.slice(-20));
    server.cli("keys", "revoke", /(\w+) +active .* carol/.exec(listed)?.[1] as string);
    await vi.waitFor(async () => expect((await me()).status).toBe(401), 30_000);
  });
});

test("the log and the metrics count answers, and hold no text or key", async () => {
  await server.send(`/${CANARY}?q=${CANARY}`);
  const { id } = (await check(FALSE_DRAFT, keys.bob, { id: CANARY, question: CANARY })).json.receipt;
  await vi.waitFor(() => expect(server.output.stderr).toContain(id), 30_000);
  const lines = server.output.stderr
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  expect(lines.findLast(({ answers }) => answers)).toMatchObject({ route: "/v1/check", status: 200, principal: "bob" });
  const metrics = (await server.send("/metrics")).text;
  expect(metrics).toMatch(/^factlatch_answers_total{route="\/v1\/check",outcome="withheld"} [1-9]/m);
  expect(metrics).toMatch(/^factlatch_requests_in_flight 0$/m);
  for (const secret of [CANARY, "Kelby", keys.bob]) expect(server.output.stderr + metrics).not.toContain(secret);
});
