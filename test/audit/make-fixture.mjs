// node test/audit/make-fixture.mjs: writes this release's data folder, which every later release must open.
// Its master key guards only the made-up answers below.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { open } from "factlatch/deployment";

const folder = `test/fixtures/releases/${JSON.parse(readFileSync("package.json", "utf8")).version}`;
if (existsSync(folder)) throw new Error(`${folder} is there already, and a released fixture never changes.`);

const deployment = await open({ data: `${folder}/data`, audit: { reviewLog: true } });
const { audit } = deployment;
const [sound, unsound] = ["Kelby has 2 late shipments.", "Kelby has 90417 late shipments."];
const evidence = [{ kind: "table", id: "carriers", columns: ["carrier", "late_shipments"], rows: [["Kelby", 2]] }];
const check = (id, draft, options) => deployment.check({ id, question: "Who is late?", evidence, draft }, options);

await check("passed", sound);
await check("withheld", unsound);
await check("rescued", unsound, { rescue: async () => sound });
await check("erased", sound);
await audit.erase("erased", "officer");
await audit.rotateKeys("officer");
await check("after-rotation", sound);

await writeFile(`${folder}/export.jsonl`, audit.export());
await writeFile(`${folder}/checkpoint.json`, `${JSON.stringify(await audit.checkpoint())}\n`);
await writeFile(`${folder}/receipt.json`, `${JSON.stringify(await audit.receipt("passed"), null, 2)}\n`);
await deployment.close();

const run = (...args) => execFileSync(process.execPath, ["bin/factlatch.js", ...args, "--data", `${folder}/data`]);
run("keys", "create", "ann", "--role", "reviewer");
// The index keeps a document's full path, which should not be that of anyone's clone.
const scratch = await mkdtemp(join(tmpdir(), "factlatch-"));
await copyFile("examples/check/contract.txt", join(scratch, "contract.txt"));
run("ingest", scratch);
await rm(scratch, { recursive: true });
await rm(`${folder}/data/.gitignore`);
