// Installs the package as a user would. FACTLATCH_TEST_INSTALL=all adds git URLs, which take minutes to build.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { folder } from "../cli/run.js";

const root = fileURLToPath(new URL("../../", import.meta.url));
const tool = (name) => join(root, "node_modules/.bin", name);
const NODES = [process.execPath, process.env.FACTLATCH_TEST_NODE_LTS].filter(Boolean);
const KINDS = process.env.FACTLATCH_TEST_INSTALL === "all" ? ["tarball", "git"] : ["tarball"];
const INSTALLS = KINDS.flatMap((source) => NODES.map((node) => [source, node]));

const copy = mkdtempSync(join(tmpdir(), "factlatch-pack-"));
const sources = { tarball: join(copy, `factlatch-${manifest.version}.tgz`), git: `git+file://${root}` };

// Packing rebuilds dist/, which other tests are using, so it is done in a copy.
beforeAll(() => {
  const files = execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8" }).split("\0").filter(Boolean);
  for (const file of files.filter((file) => existsSync(join(root, file)))) cpSync(join(root, file), join(copy, file));
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  execFileSync("npm", ["pack", "--silent"], { cwd: copy });
});
afterAll(() => rmSync(copy, { recursive: true, force: true }));

test("publint finds nothing", () => {
  expect(execFileSync(tool("publint"), ["--strict", sources.tarball], { encoding: "utf8" })).toContain("All good");
});

const PROGRAM = `
import { type CheckedText, type CheckRequest, createGate } from "factlatch";
import { open } from "factlatch/deployment";

const request: CheckRequest = {
  evidence: [{ kind: "table", id: "depots", columns: ["depot", "late_shipments"], rows: [["Kelby", 2]] }],
  draft: "Kelby has 2 late shipments.",
};
// @ts-expect-error Only the gate makes checked text.
export const forged: CheckedText = "Kelby has 3 late shipments.";
const deployment = await open({ policy: { rulebook: "node_modules/factlatch/rulebooks/english" } });
const answer = await deployment.check(request);
await deployment.close();
const isSameRulebook = answer.provenance.rulebook.slice(-32) === createGate().rulebookId.slice(-32);
console.log(createGate().check(request).outcome, answer.outcome, isSameRulebook);
`;

test.each(INSTALLS)("from a %s, on %s, every part works", { timeout: 900_000 }, async (source, node) => {
  const cwd = folder({ "package.json": '{ "type": "module" }', "program.ts": PROGRAM });
  const env = {
    ...process.env,
    // Where SQLite has to be compiled, optimising it would be most of the test's time.
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
    PATH: [dirname(node), join(cwd, "node_modules/.bin"), process.env.PATH].join(delimiter),
  };
  const run = (command, ...args) => execFileSync(command, args, { cwd, env, encoding: "utf8" });
  run(
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--loglevel=error",
    sources[source],
    "@types/node@20",
  );

  const example = (name) => `node_modules/factlatch/examples/check/${name}`;
  expect(
    run("factlatch", "check", "--evidence", example("accounts.csv"), "--draft", example("accounts-true.md")),
  ).toMatch(/^PASSED/);

  run(
    tool("tsc"),
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--types",
    "node",
    "program.ts",
  );
  expect(run("node", "program.js")).toBe("pass pass true\n");
  run("factlatch", "audit", "verify");

  const server = spawn("factlatch", ["serve", "--port", "0"], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  onTestFinished(async () => void (server.kill() && (await once(server, "exit"))));
  const url = await new Promise((resolve, reject) => {
    server.on("exit", () => reject(new Error("serve stopped")));
    for (const input of [server.stdout, server.stderr]) {
      createInterface({ input }).on(
        "line",
        (line) => /http:\/\/[\w.]+:\d+/.test(line) && resolve(/http:\/\/[\w.]+:\d+/.exec(line)[0]),
      );
    }
  });
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
  expect((await fetch(new URL(script, url))).headers.get("content-type")).toContain("javascript");
});
