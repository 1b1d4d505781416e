import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BIN, folder } from "../cli/run.js";
import { connect, postgresSite, sqliteSite, times } from "./site.js";

const WRITER = fileURLToPath(new URL("writer.mjs", import.meta.url));
/** The full run is FACTLATCH_TEST_KILLS=200. */
const KILLS = Number(process.env.FACTLATCH_TEST_KILLS ?? 12);
/** A folder on a file system of about 150 MB that holds nothing else, since a test fills it. */
const SMALL_DISK = process.env.FACTLATCH_TEST_SMALL_DISK;
/** More answers than any test waits for. */
const UNTIL_STOPPED = 1_000_000;
const run = promisify(execFile);
const env = { ...process.env, PATH: `${process.env.PG_BIN}${delimiter}${process.env.PATH}` };
const configOf = (site) => JSON.stringify({ data: site.dataDir, store: site.databaseUrl });

function startWriter(site, count = UNTIL_STOPPED, shell = "") {
  const args = [
    "-c",
    `${shell} exec "$@"`,
    "sh",
    process.execPath,
    "--no-warnings",
    WRITER,
    configOf(site),
    `${count}`,
  ];
  const child = spawn("sh", args, { stdio: ["ignore", "pipe", "inherit"] });
  const [released, refused] = [[] as string[], [] as string[]];
  createInterface(child.stdout).on("line", (line) => (line.startsWith("refused") ? refused : released).push(line));
  const exited = once(child, "close");
  const kill = () => {
    child.kill("SIGKILL");
    return exited;
  };
  onTestFinished(kill);
  const until = (done: () => boolean) => vi.waitUntil(done, { timeout: 100_000, interval: 5 });
  const releaseMore = (more: number) => {
    const target = released.length + more;
    return until(() => released.length >= target);
  };
  return { released, refused, exited, kill, until, releaseMore };
}

/** Every answer that left is in one sound chain, with its content. */
async function expectRecorded(site, released: string[]) {
  const { audit, records, query } = await connect(site);
  expect(await audit.verify()).toMatchObject({ ok: true });
  const answers = (await records()).filter(({ kind }) => kind === "answer");
  const recorded = new Set(answers.map(({ seq, hash, id }) => `${seq} ${hash} ${id}`));
  expect(released.filter((line) => !recorded.has(line))).toEqual([]);
  expect(await query("select count(*) as count from audit_answers join audit_vault using (seq)")).toEqual([
    { count: answers.length },
  ]);
  expect((await audit.trends()).total.answers).toBe(answers.length);
  expect((await audit.answer(answers.at(-1).id)).content.evidence).toHaveLength(1);
  return answers.length;
}

describe.each([
  ["SQLite", sqliteSite],
  ["PostgreSQL", postgresSite],
])("%s", (name, newSite) => {
  test("four processes that start on nothing and write at once make one unbroken chain", async () => {
    const site = await newSite();
    const writers = [1, 2, 3, 4].map(() => startWriter(site, 300));
    for (const { exited } of writers) expect(await exited).toEqual([0, null]);
    expect(writers.flatMap(({ refused }) => refused)).toEqual([]);
    expect(
      await expectRecorded(
        site,
        writers.flatMap(({ released }) => released),
      ),
    ).toBe(1200);
    expect(await (await connect(site)).audit.status()).toMatchObject({ size: 1202 });
  });

  test(`${KILLS} kill -9s under load lose no acknowledged record`, { timeout: KILLS * 20_000 }, async () => {
    const site = await newSite();
    const writers = [];
    await times(2, async () => {
      while (writers.length < KILLS) {
        const writer = startWriter(site);
        writers.push(writer);
        await writer.releaseMore(1);
        await sleep(Math.random() * 100);
        expect(await writer.kill()).toEqual([null, "SIGKILL"]);
      }
    });
    const released = writers.flatMap((writer) => writer.released);
    const recorded = await expectRecorded(site, released);
    expect(writers.flatMap(({ refused }) => refused)).toEqual([]);
    console.log(`${name}: ${KILLS} kills, ${released.length} answers released, ${recorded} recorded`);
  });

  test("a backup under load restores, with its keys, all that was acknowledged before it", async () => {
    const [site, target, copy] = [await newSite(), await newSite(), join(folder(), "backup")];
    const factlatch = (on, ...args) =>
      run(process.execPath, [BIN, ...args], { env, cwd: folder({ "factlatch.yaml": configOf(on) }) });
    const writer = startWriter(site);
    await writer.releaseMore(200);
    const before = [...writer.released];
    await factlatch(site, "backup", copy);
    await writer.releaseMore(20);
    await writer.kill();
    expect(writer.refused).toEqual([]);

    await factlatch(target, "restore", copy);
    await expect(factlatch(target, "restore", copy)).rejects.toThrow("never overwrites");
    const next = startWriter(target, 10);
    await next.exited;
    expect(next.released).toHaveLength(10);
    await expectRecorded(target, [...before, ...next.released]);
    const { audit } = await connect(target);
    expect(await audit.replay(before[0].split(" ")[2])).toMatchObject({ result: "same" });
    expect((await audit.status()).publicKeys).toEqual((await (await connect(site)).audit.status()).publicKeys);
  });
});

test("when no file can grow, no answer leaves unrecorded", async () => {
  const site = await sqliteSite();
  const writer = startWriter(site, UNTIL_STOPPED, "ulimit -f 4000;");
  await writer.until(() => writer.refused.length >= 40);
  await writer.kill();
  expect(new Set(writer.refused)).toEqual(new Set(["refused AUDIT_WRITE_FAILED"]));
  const next = startWriter(site, 10);
  await next.exited;
  expect(next.released).toHaveLength(10);
  await expectRecorded(site, [...writer.released, ...next.released]);
});

/** A server of this test's own, to stop as a crash would. */
async function ownPostgres(cwd = folder()) {
  chmodSync(cwd, 0o777);
  // PostgreSQL refuses to run as root.
  const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  const tool = (name, ...args) => run(join(process.env.PG_BIN, name), ["-D", "cluster", ...args], { cwd, ...user });
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  await tool("initdb", "--no-sync", "-U", "postgres", "-A", "trust");
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c synchronous_commit=off`;
  const start = () => tool("pg_ctl", "-l", "log", "-o", options, "start");
  const stop = (mode: string) => tool("pg_ctl", "-m", mode, "stop");
  await start();
  const crash = () => stop("immediate").catch(() => {});
  onTestFinished(crash);
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, start, stop, crash };
}

test("across a PostgreSQL crash and a restart, answers stop, resume, and none is lost", async () => {
  const server = await ownPostgres();
  const site = { ...(await sqliteSite()), databaseUrl: server.url };
  const writers = [startWriter(site), startWriter(site)];
  for (const mode of ["immediate", "fast"]) {
    await Promise.all(writers.map((writer) => writer.releaseMore(100)));
    const refusedBefore = writers[0].refused.length;
    await server.stop(mode);
    await writers[0].until(() => writers[0].refused.length > refusedBefore);
    await server.start();
  }
  await Promise.all(writers.map((writer) => writer.releaseMore(100)));
  for (const writer of writers) expect(await writer.kill()).toEqual([null, "SIGKILL"]);
  expect(new Set(writers.flatMap(({ refused }) => refused))).toEqual(new Set(["refused AUDIT_WRITE_FAILED"]));
  await expectRecorded(
    site,
    writers.flatMap(({ released }) => released),
  );
});

test.runIf(SMALL_DISK).each(["SQLite", "PostgreSQL"])("%s on a disk that fills loses nothing", async (name) => {
  const place = mkdtempSync(join(SMALL_DISK, "factlatch-"));
  onTestFinished(() => rmSync(place, { recursive: true }));
  const server = name === "PostgreSQL" ? await ownPostgres(place) : undefined;
  const site = { dataDir: join(place, "data"), databaseUrl: server?.url };
  const { bavail, bsize } = statfsSync(place);
  expect(bavail * bsize).toBeLessThan(500_000_000);
  writeFileSync(join(place, "ballast"), Buffer.alloc(bavail * bsize - 10_000_000));

  const writers = [startWriter(site), startWriter(site)];
  for (const writer of writers) await writer.until(() => writer.refused.length >= 200);
  rmSync(join(place, "ballast"));
  // PostgreSQL stops itself if it is the write-ahead log that cannot grow.
  await server?.crash();
  await server?.start();
  await Promise.all(writers.map((writer) => writer.releaseMore(100)));
  for (const writer of writers) await writer.kill();
  const [released, refused] = [writers.flatMap((each) => each.released), writers.flatMap((each) => each.refused)];
  expect(new Set(refused)).toEqual(new Set(["refused AUDIT_WRITE_FAILED"]));
  const recorded = await expectRecorded(site, released);
  console.log(
    `${name}: full disk, ${released.length} answers released, ${recorded} recorded, ${refused.length} refused`,
  );
});
