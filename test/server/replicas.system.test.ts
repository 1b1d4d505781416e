import { randomBytes } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { postgresSite } from "../audit/site.js";
import { EVIDENCE, type Served, serve, TRUE_DRAFT } from "./serve.js";

test("two replicas on one PostgreSQL share keys and keep one chain while one is killed", async () => {
  const { databaseUrl } = await postgresSite();
  const options = { config: { store: databaseUrl }, env: { FACTLATCH_MASTER_KEY: randomBytes(32).toString("hex") } };
  const [doomed, survivor] = await Promise.all([serve(options), serve(options)]);
  onTestFinished(doomed.stop);
  onTestFinished(survivor.stop);
  const key = doomed.cli("keys", "create", "ann");
  const receipts = new Map<Served, { id: string; seq: number }[]>([
    [doomed, []],
    [survivor, []],
  ]);
  const answered = (replica: Served) => receipts.get(replica) ?? [];
  let running = true;
  async function call(replica: Served) {
    while (running) {
      const { status, json } = await replica.send("/v1/check", { evidence: EVIDENCE, draft: TRUE_DRAFT }, { key });
      expect(status).toBe(200);
      answered(replica).push(json.receipt);
    }
  }
  const cutOff = Promise.allSettled(Array.from({ length: 8 }, () => call(doomed)));
  const unbroken = Promise.all(Array.from({ length: 8 }, () => call(survivor)));
  const reach = (replica: Served, count: number) =>
    vi.waitFor(() => expect(answered(replica).length).toBeGreaterThan(count), 60_000);

  await reach(doomed, 100);
  doomed.child.kill("SIGKILL");
  await cutOff;
  await reach(survivor, answered(survivor).length + 100);
  running = false;
  await unbroken;

  expect((await survivor.send("/v1/audit/verify", {})).json.ok).toBe(true);
  const chain = (await survivor.send("/v1/audit/export")).text;
  const all = [...receipts.values()].flat();
  expect(new Set(all.map(({ seq }) => seq)).size).toBe(all.length);
  expect(all.filter(({ id }) => !chain.includes(id))).toEqual([]);
  const fromTheDead = await survivor.send(`/v1/answers/${answered(doomed).at(-1)?.id}`, undefined, { key });
  expect(fromTheDead.json.content.text).toBe(TRUE_DRAFT);
});

test("while PostgreSQL is away a replica is alive, unready and gives no answer, and then it recovers", async () => {
  const { databaseUrl } = await postgresSite();
  const env = { FACTLATCH_MASTER_KEY: randomBytes(32).toString("hex") };
  const { send, stop } = await serve({ config: { store: databaseUrl }, env });
  onTestFinished(stop);
  const admin = new pg.Client(process.env.FACTLATCH_TEST_POSTGRES);
  await admin.connect();
  onTestFinished(() => admin.end());
  const name = new URL(databaseUrl as string).pathname.slice(1);
  const check = { evidence: EVIDENCE, draft: TRUE_DRAFT };
  const large = { ...check, question: "?".repeat(100_000) };
  const statuses = async () => {
    const sent = [send("/healthz"), send("/readyz"), send("/v1/check", check), send("/v1/check", large)];
    return (await Promise.all(sent)).map(({ status }) => status);
  };

  await admin.query(`alter database ${name} allow_connections false`);
  await admin.query("select pg_terminate_backend(pid, 30000) from pg_stat_activity where datname = $1", [name]);
  expect(await statuses()).toEqual([200, 503, 503, 503]);
  await admin.query(`alter database ${name} allow_connections true`);
  expect(await statuses()).toEqual([200, 200, 200, 200]);
});
