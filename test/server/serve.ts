import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN } from "../cli/run.js";

export const KEY = "test-operator-key";
export const CANARY = "Zqxcanary";
export const TRUE_DRAFT = "Kelby has 2 late shipments.";
export const FALSE_DRAFT = `Kelby has 77 late shipments at ${CANARY}.`;
export const ROWS = [
  { name: "Kelby", late_shipments: 2 },
  { name: "Tern", late_shipments: 5 },
];
export const EVIDENCE = [
  { kind: "table", id: "shipments", columns: ["name", "late_shipments"], rows: ROWS.map(Object.values) },
] as const;

/** A deployment with one template, over the same rows. */
export const SHIPPING = {
  files: { "shipments.csv": "name,late_shipments,owner\nKelby,2,ann\nTern,5,bob\n" },
  config: {
    databases: { main: { files: ["shipments.csv"] } },
    templates: {
      shipments: { version: 1, description: "Late shipments", sql: "SELECT name, late_shipments FROM shipments" },
      mine: {
        version: 1,
        description: "My own",
        roles: ["dispatcher"],
        parameters: { owner: { from: "principal" } },
        sql: "SELECT name, late_shipments FROM shipments WHERE owner = :owner",
      },
    },
    outbound: { send_email: { gated: ["body"] } },
  },
};

interface Options {
  config?: object;
  files?: Record<string, string>;
  args?: string[];
  env?: Record<string, string>;
  nodeArgs?: string[];
}

export function deploymentFolder({ config = {}, files = {} }: Options) {
  const cwd = mkdtempSync(join(tmpdir(), "factlatch-"));
  const all = { ...files, "factlatch.yaml": JSON.stringify(config) };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(cwd, name), text);
  return cwd;
}

/** Runs the built `factlatch serve` on a free port, in a new folder. */
export async function serve(options: Options = {}) {
  const { args = [], nodeArgs = [] } = options;
  const cwd = deploymentFolder(options);
  const env = { ...process.env, FACTLATCH_API_KEY: KEY, ...options.env };
  const child = spawn(process.execPath, [...nodeArgs, BIN, "serve", "--port", "0", ...args], { cwd, env });
  const exited = once(child, "close").then(([code]) => code);
  const output = { stdout: "", stderr: "" };
  child.stderr.on("data", (chunk) => (output.stderr += chunk));
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (chunk) => {
      output.stdout += chunk;
      const [, found] = /Listening on (\S+)/.exec(output.stdout) ?? [];
      if (found) resolve(found);
    });
    void exited.then(() => reject(new Error(output.stderr)));
  });

  /** Posts if there is a body, and gets if not. */
  async function send(path: string, body?: unknown, { key = KEY, ...init }: RequestInit & { key?: string } = {}) {
    const response = await fetch(url + path, {
      method: body === undefined ? "GET" : "POST",
      body: typeof body === "object" ? JSON.stringify(body) : (body as string),
      ...init,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...init.headers },
    });
    const { status, headers } = response;
    const text = await response.text();
    return { status, headers, text, json: headers.get("content-type") === "application/json" && JSON.parse(text) };
  }

  return {
    url,
    cwd,
    child,
    exited,
    output,
    send,
    cli: (...command: string[]) =>
      execFileSync(process.execPath, [BIN, ...command], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim(),
    async stop() {
      child.kill();
      await exited;
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

export type Served = Awaited<ReturnType<typeof serve>>;
