import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { EVIDENCE, FALSE_DRAFT, type Served, serve, TRUE_DRAFT } from "./serve.js";

let server: Served;
const keys = { live: "", admin: "" };
const VAGUE_DRAFT = "Kelby has 2 zorbling late shipments.";
const check = (id: string, draft: string, key?: string) =>
  server.send("/v1/check", { id, evidence: EVIDENCE, draft }, { key });
const label = (id: string, word: string, key?: string) =>
  server.send(`/v1/answers/${id}/label`, { label: word }, { key });
const queued = async (query = "") =>
  (await server.send(`/v1/review/queue${query}`)).json.answers.map(({ requestId }) => requestId);

beforeAll(async () => {
  const profiles = { live: { shadow: false } };
  server = await serve({
    config: { shadow: true, policy: { strictness: "strict" }, audit: { reviewLog: true }, profiles },
  });
  keys.live = server.cli("keys", "create", "app", "--profile", "live");
  keys.admin = server.cli("keys", "create", "root", "--role", "admin");
  await check("true", TRUE_DRAFT);
  await check("vague", VAGUE_DRAFT);
  await check("false", FALSE_DRAFT);
  await check("passed", TRUE_DRAFT, keys.live);
  await check("withheld", FALSE_DRAFT, keys.live);
});

afterAll(() => server.stop());

test("the queue has the observed and the withheld answers, each with its draft", async () => {
  expect(await queued()).toEqual(["withheld", "false", "vague", "true"]);
  expect(await queued("?profile=default&wouldBe=withheld")).toEqual(["false", "vague"]);
  const { answers, next } = (await server.send("/v1/review/queue?limit=1")).json;
  expect(answers).toMatchObject([{ entry: { draft: FALSE_DRAFT, claims: [{ text: FALSE_DRAFT }] } }]);
  expect(await queued(`?before=${next}`)).toEqual(["false", "vague", "true"]);
});

test.each(["queue", "cases", "readiness"])("%s is for reviewers alone", async (name) => {
  expect((await server.send(`/v1/review/${name}`, undefined, { key: keys.admin })).status).toBe(403);
});

test("a label is a reviewer's, goes in the chain, takes the answer off the queue, and exports as a case", async () => {
  expect((await label("vague", "right", keys.admin)).status).toBe(403);
  expect((await label("vague", "fine")).status).toBe(400);
  expect((await label("unknown", "right")).status).toBe(404);
  await label("vague", "wrong");
  await label("vague", "right");
  await label("true", "wrong");
  server.cli("audit", "label", "withheld", "wrong");
  expect(await queued()).toEqual(["false"]);
  expect((await server.send("/v1/answers/vague")).json.label).toBe("right");
  const records = server
    .cli("audit", "export")
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(records.filter(({ kind, requestId }) => kind === "label" && requestId === "vague")).toMatchObject([
    { label: "wrong", principal: "operator" },
    { label: "right", principal: "operator" },
  ]);
  expect((await server.send("/v1/audit/verify", {})).json.ok).toBe(true);

  const { text } = await server.send("/v1/review/cases");
  expect(text.trim()).toBe(server.cli("audit", "cases"));
  expect(
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { draft: FALSE_DRAFT, evidence: EVIDENCE, label: { expect: "withhold" } },
    { draft: VAGUE_DRAFT, label: { expect: "pass" } },
    { draft: TRUE_DRAFT, label: { expect: "withhold" } },
  ]);
  writeFileSync(join(server.cwd, "cases.jsonl"), text);
  expect(JSON.parse(server.cli("eval", "cases.jsonl", "--json", "--misses")).misses).toHaveLength(2);
});

test("readiness says what each profile and tool would withhold, and which words stand in the way", async () => {
  const { json } = await server.send("/v1/review/readiness");
  const observed = { answers: 3, withheld: 2, rightButWithheld: 1, wrongButPassed: 1 };
  expect(json).toMatchObject([
    { profile: "default", shadow: true, ...observed, tools: [{ tool: "shipments", ...observed }] },
    { profile: "live", shadow: false, answers: 2, withheld: 1, words: [] },
  ]);
  expect(json[0].words).toContainEqual({ name: "zorbling", answers: 1 });
  expect(JSON.parse(server.cli("audit", "readiness", "--json"))).toEqual(json);
  expect(server.cli("audit", "readiness", "--profile", "default", "--limit", "2")).toMatch(/shipments +2 +2 /);
  expect((await server.send("/v1/review/readiness?profile=other")).status).toBe(404);
});

test("an erased answer leaves the queue and the cases, and cannot be labelled", async () => {
  for (const id of ["false", "vague"]) await server.send(`/v1/answers/${id}`, undefined, { method: "DELETE" });
  expect(await queued()).toEqual([]);
  expect((await server.send("/v1/review/cases")).text).not.toContain("zorbling");
  expect((await label("false", "wrong")).status).toBe(400);
});
