import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { factlatch, folder } from "../cli/run.js";
import { bytesIn, deploy, evidence, FALSE_DRAFT, TRUE_DRAFT } from "./site.js";

/** A project with a pass "r1" and a withheld answer "r2". */
async function project(settings = {}) {
  const cwd = folder({ "factlatch.yaml": JSON.stringify({ audit: settings }) });
  const { check, close } = await deploy({ dataDir: join(cwd, ".factlatch") }, settings);
  await check({ id: "r1" });
  await check({ id: "r2", draft: FALSE_DRAFT });
  // Characters that a terminal escape or a line reader might change.
  await check({ id: "r3\u202e\u2028\n", principal: "bob" });
  await close();
  const run = (command: string) => factlatch(command.split(" "), { cwd });
  return { cwd, run, output: (command: string) => run(command).stdout };
}

const says = (status: number, text: string) => ({
  status,
  [status === 2 ? "stderr" : "stdout"]: expect.stringContaining(text),
});

test("an examiner verifies an export and a receipt on another machine, with only the public key", async () => {
  const { output } = await project();
  const [chain, receipt] = [output("audit export"), output("receipt r1")];
  const cwd = folder({
    "key.pem": output("audit key"),
    "checkpoint.json": output("audit checkpoint"),
    "other.pem": output("audit rotate"),
    "chain.jsonl": chain,
    "windows.jsonl": `\uFEFF${chain.replaceAll("\n", "\r\n")}\r\n`,
    "cut.jsonl": chain.split("\n").slice(0, 3).join("\n"),
    "edited.jsonl": chain.replace('"outcome":"withheld"', '"outcome":"pass"'),
    "receipt.json": receipt,
    "withheld.json": output("receipt r2"),
    "compact.json": JSON.stringify(JSON.parse(receipt)),
    "forged.json": receipt.replace("Kelby has 2", "Kelby has 3"),
    empty: "",
  });
  const verify = (args: string) => factlatch(["audit", "verify", ...args.split(" ")], { cwd });

  expect(verify("chain.jsonl")).toMatchObject(says(0, "Only --checkpoint can show"));
  expect(verify("windows.jsonl --checkpoint checkpoint.json --key key.pem")).toMatchObject(says(0, "OK: 5 records"));
  expect(verify("cut.jsonl --checkpoint checkpoint.json")).toMatchObject(says(1, "records 4 to 5"));
  expect(verify("edited.jsonl --json")).toMatchObject(says(1, '"ok":false,"seq":4'));
  expect(verify("chain.jsonl --checkpoint empty")).toMatchObject(says(1, "The checkpoint is not"));
  expect(verify("empty")).toMatchObject(says(1, "no records"));
  expect(verify("receipt.json --key key.pem")).toMatchObject(says(0, TRUE_DRAFT));
  expect(verify("receipt.json --replay")).toMatchObject(says(0, "Replay: The verdict is the same: pass."));
  expect(verify("withheld.json --replay --json")).toMatchObject(says(1, '"result":"unavailable"'));
  expect(verify("chain.jsonl --replay")).toMatchObject(says(2, "needs a receipt"));
  expect(verify("compact.json")).toMatchObject(says(0, "Give --key"));
  expect(verify("receipt.json --key other.pem")).toMatchObject(says(1, "a key other than"));
  expect(verify("forged.json --replay")).toMatchObject(says(1, '"text" is not what was recorded'));
  expect(verify("receipt.json --key empty")).toMatchObject(says(2, "must hold Ed25519"));
  expect(verify("receipt.json --checkpoint checkpoint.json")).toMatchObject(says(2, "against an export"));
  expect(verify("chain.jsonl --key key.pem")).toMatchObject(says(2, "proves nothing without"));
  expect(verify("checkpoint.json")).toMatchObject(says(1, "a line that is no record"));
  expect(verify("--data typo")).toMatchObject(says(2, "no records in"));
  expect(readdirSync(cwd).filter((name) => name === "typo" || name === ".factlatch")).toEqual([]);
});

test("an operator lists, reports, reviews, replays and erases", async () => {
  const { run, output } = await project({ reviewLog: true });
  expect(output("audit list").trim().split("\n")).toHaveLength(4);
  expect(JSON.parse(output("audit list --as ann --outcome withheld --json")).answers).toMatchObject([
    { requestId: "r2" },
  ]);
  expect(output("audit report")).toMatch(/late_shipments +3 +66\.7% +0\.0% +33\.3%/);
  expect(run("audit review r2")).toMatchObject(says(0, FALSE_DRAFT));
  expect(run("replay r1")).toMatchObject(says(0, "The verdict is the same"));
  expect(run("replay r1 --as bob")).toMatchObject(says(2, "No answer has"));
  expect(run("audit erase r1")).toMatchObject(says(0, "Erased 1 answer."));
  expect(run("replay r1")).toMatchObject(says(1, "erased"));
  expect(run("audit verify")).toMatchObject(says(0, "OK: 6 records"));
});

test("content past the retention period is not given out, though no service has run", async () => {
  const { cwd, output } = await project();
  writeFileSync(join(cwd, "factlatch.yaml"), "audit: { retentionDays: 0.00000001 }");
  expect(JSON.parse(output("receipt r1")).disclosed).toEqual({});
  expect(output("audit expire")).toContain("Erased 0 answers");
});

test("an operator backs up and restores, with the master key or without", async () => {
  const { cwd, run } = await project();
  expect(run("backup whole")).toMatchObject(says(0, "Backed up 5 records"));
  expect(run("restore whole --data new")).toMatchObject(says(0, "verified 5 records"));
  expect(run("backup keyless --without-key")).toMatchObject(says(0, "cannot be restored without"));
  expect(readdirSync(join(cwd, "keyless"))).not.toContain("master.key");
});

test("a canary in a withheld draft is nowhere, and one in the evidence is nowhere in clear", () => {
  const cwd = folder();
  const table = { ...evidence[0], rows: [...evidence[0].rows, ["Ouagadougou", 5]] };
  const input = JSON.stringify({ id: "r1", evidence: [table], draft: "Kelby has 90417 late shipments in Zanzibar." });
  const runs = [
    ["check", "--batch", "-"],
    ["receipt", "r1"],
    ["replay", "r1"],
    ["audit", "export"],
    ["backup", "copy"],
  ].map((args) => factlatch([...args, "--data", "data"], { cwd, input }));
  expect(runs[1].stdout).toContain("Ouagadougou");
  expect(runs[2].stdout).toContain("only from the review log");
  expect(JSON.stringify(runs)).not.toContain("Zanzibar");
  expect(runs.map(({ stderr }) => stderr).join("")).not.toContain("Ouagadougou");
  for (const canary of ["Zanzibar", "Ouagadougou"]) expect(bytesIn(cwd).includes(canary)).toBe(false);
});
