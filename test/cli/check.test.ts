import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { describe, expect, test } from "vitest";
import { BIN, factlatch, folder } from "./run.js";

const FILES = {
  "depots.csv": "Depot,Late shipments\nKelby,2\nMarsh End,5\n",
  "true.md": "Kelby has 2 late shipments.",
  "false.md": "Kelby has 5 late shipments.",
};
const check = (args, files = {}, input?) =>
  factlatch(["check", ...args], { cwd: folder({ ...FILES, ...files }), input });
const on = (draft, ...more) => ["--evidence", "depots.csv", "--draft", draft, ...more];
const parseLines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("one draft", () => {
  test("a true draft exits 0 and shows each fact's source", () => {
    const { status, stdout } = check(on("-"), {}, FILES["true.md"]);
    expect(stdout).toMatch(/^PASSED\n {2}Kelby has 2 late shipments\./);
    expect(stdout).toMatch(/"2.*← +depots, row 1, Late shipments: "2"/);
    expect(status).toBe(0);
  });

  test.each([[[]], [["--json"]]])("a false draft exits 1 and is not printed (%j)", (format) => {
    const { status, stdout, stderr } = check(on("false.md", ...format));
    expect(stdout).toMatch(/withheld/i);
    expect(stdout + stderr).not.toContain("has 5");
    expect(status).toBe(1);
  });

  test("--explain gives the reason for each refusal", () => {
    const { explanation } = JSON.parse(check(on("false.md", "--explain", "--json")).stdout);
    const { stdout } = check(on("false.md", "--explain"));
    expect(explanation.findings.length).toBeGreaterThan(0);
    for (const { reason } of explanation.findings) expect(stdout).toContain(reason);
  });

  test("what would drive a terminal is printed as text", () => {
    const hostile = "\x1b]0;title\x07\x9b2J\u202E";
    const files = { "depots.csv": `Depot,Late shipments\nKelby${hostile},2\n`, "false.md": `Kelby${hostile} has 7.` };
    const runs = [
      on("false.md"),
      on("false.md", "--explain"),
      on("false.md", "--explain", "--json"),
      on(`no${hostile}`),
    ];
    for (const { stdout, stderr } of runs.map((args) => check(args, files))) {
      expect(stdout + stderr).toMatch(/^[^\p{Cc}\p{Cf}]+(?:\n[^\p{Cc}\p{Cf}]*)+$/u);
    }
  });

  test.each([
    [["--evidence", "depots.csv"], "Give --evidence and --draft"],
    [on("missing.md"), "missing.md: there is no such file."],
    [on("."), ".: it is a folder"],
    [on("true.md", "--batch", "-"), "With --batch"],
    [on("true.md", "--config", "none.yaml"), "none.yaml"],
    [on("true.md", "--locale", "not a locale"), "locale"],
    [on("true.md", "--strictness", "lax"), "unknown option"],
    [on("long.md"), "over the limit"],
  ])("%j exits 2 with one line", (args, message) => {
    const { status, stdout, stderr } = check(args, { "long.md": "word ".repeat(50_000) });
    expect(stderr).toContain(message);
    expect([status, stdout, stderr.split("\n").length]).toEqual([2, "", 2]);
  });

  test("two files of one name get different ids", () => {
    const args = ["--evidence", "depots.csv", "old/depots.csv", "--draft", "true.md", "--json"];
    const { provenance } = JSON.parse(check(args, { "old/depots.csv": "Van,Age\nAlpha,9" }).stdout);
    expect(provenance.sources.map(({ id }) => id)).toEqual(["depots", "depots_2"]);
  });

  test("it records only with a deployment or --data", () => {
    const cwd = folder(FILES);
    factlatch(["check", ...on("true.md")], { cwd });
    expect(readdirSync(cwd).sort()).toEqual(Object.keys(FILES).sort());
    const { receipt } = JSON.parse(
      factlatch(["check", ...on("true.md", "--json", "--data", "records")], { cwd }).stdout,
    );
    expect(factlatch(["audit", "export", "--data", "records"], { cwd }).stdout).toContain(receipt.id);
  });

  test("a deployment gives its policy and its columns' units", () => {
    const files = {
      "factlatch.yaml": "policy: { strictness: strict }\ncolumns: { dose: { unit: mg } }",
      "depots.csv": "Patient,Dose\nKelby,5\n",
    };
    const verdictOn = (draft) => JSON.parse(check(on("-", "--json"), files, draft).stdout);
    expect(verdictOn("Kelby has a dose of 5 mg.")).toMatchObject({
      outcome: "pass",
      provenance: { strictness: "strict" },
    });
    expect(verdictOn("Kelby has a dose of 5 mcg.").outcome).toBe("withheld");
  });
});

describe("--batch", () => {
  const evidence = [{ kind: "table", id: "depots", columns: ["depot", "late_shipments"], rows: [["Kelby", 2]] }];
  const line = (id, count = 2) => JSON.stringify({ id, evidence, draft: `Kelby has ${count} late shipments.` });

  test.each([[[]], [["--data", "records"]]])(
    "each line gets a verdict, in order, whatever the others hold (%j)",
    (data) => {
      const lines = [
        `\uFEFF${line("a")}`,
        '{"draft": secret',
        "",
        line("b", 3),
        '{"id": "c", "draft": "secret"}',
        "null",
        line("d"),
      ];
      const { status, stdout } = check(["--batch", "-", ...data], {}, lines.join("\r\n"));
      expect(parseLines(stdout).map(({ id, outcome, error }) => [id, outcome, error?.match(/line \d/)[0]])).toEqual([
        ["a", "pass", undefined],
        [undefined, "withheld", "line 2"],
        ["b", "withheld", undefined],
        ["c", "withheld", "line 5"],
        [undefined, "withheld", "line 6"],
        ["d", "pass", undefined],
      ]);
      expect(stdout).not.toContain("secret");
      expect(status).toBe(0);
    },
  );

  test("a big integer is not rounded into its neighbour", () => {
    const lines = ["9007199254740993", "9007199254740992"].map((count) =>
      line("a", count).replace(",2]", ",9007199254740993]"),
    );
    expect(parseLines(check(["--batch", "-"], {}, lines.join("\n")).stdout).map(({ outcome }) => outcome)).toEqual([
      "pass",
      "withheld",
    ]);
  });

  test("a line past the limit is refused, and the next is checked", () => {
    const [long, next] = parseLines(check(["--batch", "-"], {}, `${"x".repeat(65 * 2 ** 20)}\n${line("next")}`).stdout);
    expect([long.error, next.outcome]).toEqual([expect.stringContaining("64 MB"), "pass"]);
  });

  test("a verdict comes before the next line is sent", async () => {
    const child = spawn(process.execPath, [BIN, "check", "--batch", "-"], { cwd: folder() });
    const verdicts = createInterface({ input: child.stdout });
    for (const id of ["first", "second"]) {
      child.stdin.write(`${line(id)}\n`);
      expect(JSON.parse((await once(verdicts, "line"))[0]).id).toBe(id);
    }
    child.stdin.end();
    expect((await once(child, "exit"))[0]).toBe(0);
  });
});
