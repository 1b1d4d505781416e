import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { loadPolicy } from "../../src/turn/config/locate.js";
import { loadConfig } from "../../src/turn/index.js";
import { BIN, factlatch, folder } from "../cli/run.js";
import { calls, modelServer, says } from "./support.js";

function started(...example) {
  const cwd = folder();
  expect(factlatch(["init", ...example], { cwd }).status).toBe(0);
  return cwd;
}

// Not spawnSync, because the model's server is in this process.
const ask = (cwd, { url }, ...args) =>
  promisify(execFile)(process.execPath, [BIN, "ask", ...args, "--model", "m", "--model-url", url], { cwd });

test("init makes a deployment that reads with no model, and overwrites nothing", () => {
  const cwd = started();
  const { status, stdout } = factlatch(["read", "overdue_accounts", "over_days=60"], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Tern Freight.*18940\.25/);
  expect(stdout).toContain("ledger/accounts/A-1002");
  expect(stdout).not.toContain("Marlow");
  expect(factlatch(["ask", "Who is late?"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--model-url"),
  });
  expect(factlatch(["init"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Nothing was written"),
  });
});

test("the collections example answers, and emails each customer their own balance", async () => {
  const cwd = started();
  const email = (to, name, balance) =>
    calls(
      "send_email",
      JSON.stringify({
        to,
        subject: `Reminder: ${name}`,
        body: `Dear ${name},\n\nYour overdue balance is $${balance}.\n\nThank you.`,
      }),
    );
  const server = await modelServer(
    calls("overdue_accounts", '{"over_days": 70}'),
    email("accounts@tern.example", "Tern Freight", "18,940.25"),
    email("billing@kelby.example", "Kelby Foods", "18,940.25"),
    email("billing@kelby.example", "Kelby Foods", "12,500.50"),
    says("Tern Freight is 94 days late [1]."),
  );
  const { stdout } = await ask(
    cwd,
    server,
    "Remind accounts over 70 days late",
    "--as",
    "north",
    "--role",
    "collector",
  );
  expect(stdout).toBe("Tern Freight is 94 days late [1].\n\n[1] ledger/accounts/A-1002\n");
  const outbox = readFileSync(join(cwd, "outbox.jsonl"), "utf8").trim().split("\n");
  expect(outbox).toEqual([expect.stringMatching(/tern.*18,940\.25/), expect.stringMatching(/kelby.*12,500\.50/)]);
});

test("an answer that rests on an empty result names the query", async () => {
  const server = await modelServer(
    calls("account_invoices", '{"account": "x1"}'),
    says("No matching records were found."),
  );
  const { stdout } = await ask(started(), server, "Who is late?");
  expect(stdout).toBe("No matching records were found.\n\nNo rows came from account_invoices.\n");
});

test("the vendor-review example answers under a schema", async () => {
  const server = await modelServer(says('{"fields": [{"key": "ans_05", "value": false}], "prose": ""}'));
  const { stdout } = await ask(started("vendor-review"), server, "Do they have ISO 27001?");
  expect(stdout).toMatch(/^Are you certified to ISO 27001\? No \[ans_05\]\.\n$/);
  const { schema } = server.requests[0].body.response_format.json_schema;
  expect(schema.properties.fields.items.properties.key.enum).toEqual(["ans_05"]);
});

test.each([
  ["policy: { strictnes: strict }", 'policy: Unrecognized key: "strictnes"'],
  ["policy: { strictness: lax }", "policy.strictness"],
  ["store: postgres://u:secret@host/db\n  oops: [", /^(?!.*secret).*line \d/s],
  [`store: $${"{NO_SUCH_VARIABLE}"}`, "NO_SUCH_VARIABLE is not set"],
  ["templates: { my-query: {} }", "letters, digits and underscores"],
  ["policy: { rulebook: missing }", "not a folder of .txt lists"],
])("a wrong configuration says where: %s", async (text, message) => {
  await expect(loadPolicy({ config: join(folder({ "f.yaml": text }), "f.yaml") })).rejects.toThrow(message);
});

test("paths are relative to the file, and a variable stays one value", async () => {
  vi.stubEnv("TEST_STORE", "a\nturn: {rescue: false}");
  const path = folder({
    "etc/f.yaml": `store: $${"{TEST_STORE}"}\npolicy: { rulebook: own }`,
    "etc/own/core.txt": "the\r\n",
  });
  const config = join(path, "etc/f.yaml");
  expect(await loadConfig({ config })).toMatchObject({ data: join(path, "etc/.factlatch"), turn: { rescue: true } });
  expect((await loadPolicy({ config })).policy.rulebook).toEqual({ "core.txt": "the\n" });
});
