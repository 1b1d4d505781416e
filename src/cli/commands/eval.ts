import { basename, extname, resolve } from "node:path";
import { createGate, type Gate } from "../../gate/index.js";
import { badFile } from "../../sources/files/sheet.js";
import { loadConfig, onTrial, policyOf } from "../../turn/config/load.js";
import { judgeOf } from "../../turn/judge.js";
import { checkCase, readCases } from "../eval/cases.js";
import { judgeCases, judgeFigures } from "../eval/judged.js";
import { mutate } from "../eval/mutations/index.js";
import { type Evaluation, report } from "../eval/report.js";
import { changes, misses, paired, score, scoreByEvidence, scoreByKind } from "../eval/score.js";
import { type JudgeOptions, judgedBy } from "../judge.js";
import type { SharedOptions } from "../run.js";
import { print } from "../terminal.js";

interface EvalOptions extends SharedOptions, JudgeOptions {
  readonly kinds?: boolean;
  readonly misses?: boolean;
  readonly mutations?: boolean;
  readonly rulebook?: string;
  readonly against?: string;
  readonly json?: boolean;
}

/** The deployment's policy, perhaps with another rulebook or glossary. Nothing is recorded, since no answer leaves. */
async function gateWith(options: SharedOptions, rulebook: string | undefined): Promise<Gate> {
  const config = onTrial(await loadConfig(options), options);
  const isFolder = rulebook !== undefined && rulebook !== "english" && rulebook !== "minimal";
  const trial = rulebook === undefined ? {} : { rulebook: isFolder ? resolve(rulebook) : rulebook, pin: {} };
  return createGate(await policyOf({ ...config, policy: { ...config.policy, ...trial } }));
}

export async function evaluate(options: EvalOptions, paths: readonly string[]): Promise<void> {
  const gate = await gateWith(options, options.rulebook);
  const other = options.against === undefined ? undefined : await gateWith(options, options.against);
  const judge = judgeOf(await judgedBy(await loadConfig(options), options));
  const evaluations: Evaluation[] = [];
  for (const path of paths) {
    const checked = (await readCases(path)).map((one) => checkCase(gate, one));
    const results = paired(judge ? await judgeCases(gate, judge, checked) : checked);
    if (!other && results.every(({ expect }) => !expect)) {
      throw badFile(path, "no case has a label.", 'Add "label": {"expect": "pass"} or "withhold", or use --against.');
    }
    evaluations.push({
      name: basename(path, extname(path)),
      ...score(results),
      ...(judge && { judge: judgeFigures(results) }),
      byEvidence: scoreByEvidence(results),
      ...(options.kinds && { byKind: scoreByKind(results) }),
      ...(options.misses && { misses: misses(gate, results) }),
      ...(other && { changes: changes(gate, other, checked) }),
      ...(options.mutations && { mutations: mutate(gate, checked) }),
    });
  }
  await print(options.json ? evaluations.map((one) => JSON.stringify(one)).join("\n") : report(evaluations));
}
