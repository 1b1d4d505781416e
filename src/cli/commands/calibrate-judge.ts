import { readFile, writeFile } from "node:fs/promises";
import { parseDocument } from "yaml";
import { createGate, FactlatchError } from "../../gate/index.js";
import { localJudge } from "../../judge/index.js";
import { type Heard, ratesAt, type Share, type Threshold, thresholdFor } from "../../judge/local/threshold.js";
import { openModels } from "../../models/index.js";
import { badFile } from "../../sources/files/sheet.js";
import { loadConfig, policyOf } from "../../turn/config/load.js";
import { findConfig } from "../../turn/config/locate.js";
import type { Config } from "../../turn/config/schema.js";
import type { Answer } from "../../turn/contract.js";
import { localModel } from "../../turn/judge.js";
import { checkCase, readCases } from "../eval/cases.js";
import { judgeCases } from "../eval/judged.js";
import type { SharedOptions } from "../run.js";
import { print } from "../terminal.js";

interface Options extends SharedOptions {
  readonly stop?: number;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

/** A judge that strikes nothing shows what each threshold would do. */
async function hearCases(config: Config, file: string): Promise<Heard[]> {
  const gate = createGate(await policyOf(config));
  const cases = (await readCases(file)).filter(({ expect }) => expect).map((one) => checkCase(gate, one));
  if (new Set(cases.map(({ expect }) => expect)).size < 2)
    throw badFile(file, "it needs true and false drafts.", 'Add "label": {"expect": "pass"} or "withhold".');
  const models = openModels(config);
  const judge = localJudge(localModel(models), { strike: true, vouch: true }, { maxDoubt: 1 });
  const judged = await judgeCases(gate, judge, cases).finally(() => models.close());
  return judged.map(({ expect, passed, verdict }) => {
    const doubts = (verdict as Answer).provenance.judge?.doubts ?? [];
    return {
      isTrue: expect === "pass",
      doubt: passed ? Math.max(0, ...doubts.map(({ doubt }) => doubt)) : Number.POSITIVE_INFINITY,
    };
  });
}

function describe(name: string, { maxDoubt, stopped, delivered }: Threshold): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const line = (what: string, { count, share, low, high }: Share): string =>
    `  ${percent(share)} of ${count} ${what} (95% interval: ${percent(low)} to ${percent(high)})`;
  return [`${name}, ${maxDoubt}:`, line("slips stopped", stopped), line("true drafts delivered", delivered)].join("\n");
}

/** A threshold is policy, so it goes where the rest of that is reviewed. Comments in the file are kept. */
async function store(path: string, maxDoubt: number): Promise<void> {
  const document = parseDocument(await readFile(path, "utf8"));
  document.setIn(["models", "maxDoubt"], maxDoubt);
  await writeFile(path, document.toString({ lineWidth: 0 }));
}

export async function calibrateJudge(options: Options, file: string): Promise<void> {
  const { stop = 0.9, dryRun, json } = options;
  if (!(stop > 0 && stop <= 1))
    throw new FactlatchError({
      code: "INVALID_REQUEST",
      message: "--stop is a share above 0 and up to 1, such as 0.9.",
    });
  const config = await loadConfig(options);
  const cases = await hearCases(config, file);
  const [current, chosen] = [ratesAt(cases, config.models.maxDoubt), thresholdFor(cases, stop)];
  if (chosen.stopped.share < stop) throw badFile(file, "no threshold stops that share of its slips.", "Lower --stop.");
  const path = dryRun ? undefined : findConfig(options);
  if (path) await store(path, chosen.maxDoubt);
  const outcome = path
    ? `models.maxDoubt is now set in ${path}.`
    : `Nothing was changed. To use it, put "models: { maxDoubt: ${chosen.maxDoubt} }" in the configuration.`;
  const lines = [describe("At the present threshold", current), describe("At the new one", chosen), outcome];
  await print(json ? JSON.stringify({ ...chosen, current, written: path }) : lines.join("\n\n"));
}
