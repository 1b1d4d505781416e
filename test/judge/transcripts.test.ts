import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readReplies, writePrompts } from "../../bench/judge/handout.mjs";
import { requestOf, score } from "../../bench/judge/score.mjs";
import { credulousJudge } from "../../bench/judge/scripted.mjs";
import { replayingJudge, savedTranscripts } from "../../bench/judge/transcripts.mjs";
import { readCases } from "../../bench/lib/cases.mjs";
import { review } from "../../src/judge/index.js";
import { gate } from "../gate/support.js";

const transcripts = savedTranscripts("unguided.jsonl");
/** Every seventh request, with its three drafts. `bench/judge.mjs` scores them all. */
const cases = readCases(new URL("../../cases/unguided.jsonl", import.meta.url))
  .filter(({ id }) => transcripts.some((line) => line.id === id))
  .filter((_, at) => Math.floor(at / 3) % 7 === 0);

test("a model's own places get most true drafts delivered, and its strikes stop the false ones", async () => {
  const groups = await score(gate, [replayingJudge(transcripts)], cases);
  const delivered = ({ pass, vouched }) => pass + vouched;
  expect(delivered(groups.true) / (cases.length / 3)).toBeGreaterThan(0.8);
  expect([delivered(groups.hard), delivered(groups.soft)]).toEqual([0, 0]);
});

test("law 6, no setting can admit a fact: with any judge, `pass` is the gate's own", async () => {
  const outcomes = new Set();
  for (const request of cases.map(requestOf)) {
    const alone = gate.check(request);
    const { verdict, pointers } = await review(gate, [credulousJudge(gate)], request);
    const isRefuted = alone.findings.some(({ certainty, enforced }) => enforced && certainty === "refuted");
    expect(verdict.outcome === "pass").toBe(alone.outcome === "pass");
    expect(isRefuted && verdict.outcome !== "withheld").toBe(false);
    expect(gate.check(request, [], pointers)).toEqual(verdict);
    outcomes.add(verdict.outcome);
  }
  expect(outcomes).toEqual(new Set(["pass", "vouched", "withheld"]));
});

describe("prompts that are handed out", () => {
  async function handOut(saved) {
    const folder = join(mkdtempSync(join(tmpdir(), "factlatch-")), "prompts");
    await writePrompts(folder, gate, cases, saved);
    return { folder, files: readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")) };
  }

  test("tell no label, and no file has two drafts of one request", async () => {
    const { files } = await handOut([]);
    expect(files).toHaveLength(3);
    for (const file of files) {
      const requests = file.match(/^EVIDENCE$.*?^DRAFT$/gms);
      expect(new Set(requests).size).toBe(requests.length);
      expect(cases.filter(({ id }) => file.includes(id))).toEqual([]);
    }
  });

  test("are not handed out again once they have a reply, and a malformed one withholds", async () => {
    const { folder, files } = await handOut([]);
    const keys = files.join("").match(/(?<=^===== MESSAGE )\w+/gm);
    writeFileSync(join(folder, "replies-1.txt"), keys.map((key) => `${key} It is fine.\n`).join(""));
    const saved = readReplies(folder, "scripted");
    expect((await handOut(saved)).files).toEqual([]);
    expect((await score(gate, [replayingJudge(saved)], cases)).true).toMatchObject({ pass: 0, vouched: 0 });
  });
});
