import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import pg from "pg";
import { onTestFinished } from "vitest";
import { openAudit } from "../../src/audit/index.js";
import { createGate } from "../../src/gate/index.js";
import { openStore } from "../../src/store/index.js";
import { folder } from "../cli/run.js";

/** Makes an empty place to record in, removed when the test ends. */
export type NewSite = () => Promise<{ dataDir: string; databaseUrl?: string }>;

export const sqliteSite: NewSite = async () => ({ dataDir: join(folder(), "data") });

export async function onServer(url: string, statement: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export const postgresSite: NewSite = async () => {
  const server = process.env.FACTLATCH_TEST_POSTGRES;
  if (!server) throw new Error("Set FACTLATCH_TEST_POSTGRES to a superuser's URL.");
  const name = `audit_${randomUUID().replaceAll("-", "")}`;
  await onServer(server, `create database ${name}`);
  onTestFinished(() => onServer(server, `drop database ${name} with (force)`));
  const url = new URL(server);
  url.pathname = name;
  return { ...(await sqliteSite()), databaseUrl: url.href };
};

export const evidence = [
  {
    kind: "table",
    id: "carriers",
    template: "late_shipments",
    version: "2",
    columns: ["carrier", "late_shipments"],
    rows: [
      ["Kelby", 2],
      ["Norvik", 7],
    ],
  },
];
export const TRUE_DRAFT = "Kelby has 2 late shipments.";
export const FALSE_DRAFT = "Kelby has 90417 late shipments.";

/** Opens the store and the audit, without recording anything. */
export async function connect(site, settings = {}) {
  const store = await openStore(site);
  const audit = openAudit(store, settings);
  let closing: Promise<void>;
  const close = () => {
    closing ??= audit.close().then(store.close);
    return closing;
  };
  onTestFinished(close);
  const lines = async () => {
    let text = "";
    for await (const piece of audit.export()) text += piece;
    return text.split("\n").slice(0, -1);
  };
  return {
    site,
    store,
    audit,
    close,
    query: async (text: string) => (await sql.raw(text).execute(store.db)).rows,
    lines,
    records: async () => (await lines()).map((line) => JSON.parse(line)),
  };
}

/** As a deployment opens it. `check` records the gate's real verdict, changed by `verdict` if that is given. */
export async function deploy(site, { policy = {}, ...settings } = {}) {
  const opened = await connect(site, settings);
  const gate = createGate(policy);
  const recorder = await opened.audit.recordPolicy(gate);
  const check = ({ principal = "ann", verdict = {}, vetoes, rescues, failed, channel, ...given } = {}) => {
    const request = { evidence, ...(!given.assertions && { draft: TRUE_DRAFT }), ...given };
    const judged = { ...gate.check(request, vetoes), ...verdict };
    return recorder.record({ principal, request, verdict: judged, vetoes, rescues, failed, channel });
  };
  return { ...opened, gate, recorder, check };
}

export function times<T>(count: number, make: (at: number) => Promise<T>) {
  return Promise.all(Array.from({ length: count }, (_, at) => make(at)));
}

export function bytesIn(path: string) {
  const files = readdirSync(path, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Buffer.concat(files.map((file) => readFileSync(join(file.parentPath, file.name))));
}

/** Every cell of every table, and every byte of the data folder. */
export async function everythingKept({ site, store, query }) {
  const cells = [];
  for (const { name } of await store.db.introspection.getTables()) {
    cells.push(...(await query(`select * from ${name}`)).flatMap(Object.values));
  }
  return Buffer.concat([
    bytesIn(site.dataDir),
    ...cells.map((cell) => Buffer.from(Buffer.isBuffer(cell) ? cell : `${cell}`)),
  ]);
}
