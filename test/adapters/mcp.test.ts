import { rmSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BIN, factlatch } from "../cli/run.js";
import { CANARY, deploymentFolder, EVIDENCE, FALSE_DRAFT, SHIPPING, TRUE_DRAFT } from "../server/serve.js";

const RETENTION = "Audit logs are kept for 300 days.";
const cwd = deploymentFolder({ ...SHIPPING, files: { ...SHIPPING.files, "policy.md": `# Retention\n\n${RETENTION}` } });
const client = new Client({ name: "test", version: "1" });

beforeAll(() =>
  client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", "--as", "bob"], cwd })),
);

afterAll(async () => {
  await client.close();
  rmSync(cwd, { recursive: true });
});

async function call(name: string, input: Record<string, unknown> = {}) {
  const result = await client.callTool({ name, arguments: input });
  expect(JSON.stringify(result)).not.toContain(CANARY);
  return { failed: result.isError, ...(result.structuredContent as { result?: string; outcome?: string }) };
}

test("it offers the templates that its principal may run, and the check", async () => {
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["shipments", "search", "check"]);
  await expect(call("mine")).rejects.toThrow(/no such tool/);
});

test("a draft is checked against the results that it names", async () => {
  const results = [(await call("shipments")).result];
  expect(await call("check", { draft: TRUE_DRAFT, results })).toMatchObject({ outcome: "pass", text: TRUE_DRAFT });
  expect((await call("check", { draft: FALSE_DRAFT, results })).outcome).toBe("withheld");
  expect((await call("check", { draft: `${TRUE_DRAFT}\n\n`.repeat(300) + FALSE_DRAFT, results })).outcome).toBe(
    "withheld",
  );
  expect((await call("check", { draft: TRUE_DRAFT })).outcome).toBe("withheld");
  expect((await call("check", { draft: TRUE_DRAFT, evidence: EVIDENCE })).outcome).toBe("pass");
});

test("a passage that search found can ground a draft", async () => {
  expect(factlatch(["ingest", "policy.md"], { cwd }).status).toBe(0);
  const results = [(await call("search", { query: "How long are audit logs kept?" })).result];
  expect((await call("check", { draft: RETENTION, results })).outcome).toBe("pass");
  expect((await call("check", { draft: RETENTION.replace("300", "30"), results })).outcome).toBe("withheld");
});

test("another session's result, and a policy, are refused", async () => {
  const { receipt } = JSON.parse(factlatch(["read", "shipments", "--as", "ann", "--json"], { cwd }).stdout);
  expect((await call("check", { draft: TRUE_DRAFT, results: [receipt.id] })).failed).toBe(true);
  expect((await call("check", { draft: FALSE_DRAFT, strictness: "off" })).failed).toBe(true);
});

test("it answers what it was sent before its input closed, and exits", () => {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "shipments" } };
  const { status, stdout } = factlatch(["mcp"], { cwd, input: `${JSON.stringify(request)}\n` });
  expect([status, JSON.parse(stdout).result.structuredContent.evidence[0].rows]).toEqual([0, EVIDENCE[0].rows]);
});
