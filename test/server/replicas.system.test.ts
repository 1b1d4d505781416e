import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { postgresSite } from "../audit/site.js";
import { EVIDENCE, type Served, serve, TRUE_DRAFT } from "./serve.js";

test("two replicas on one PostgreSQL share keys and keep one chain while one is killed", async () => {
  const { databaseUrl } = await postgresSite();
  const options = { config: { store: databaseUrl }, env: { FACTLATCH_MASTER_KEY: randomBytes(32).toString("base64") } };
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
