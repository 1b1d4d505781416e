import { type CheckRequest, type Evidence, FactlatchError } from "../../gate/index.js";
import type { FileOptions } from "../../sources/files/index.js";
import { readEvidenceFile, readTextFile } from "../../sources/files/read.js";
import { checkBatch } from "../check/batch.js";
import { openChecker } from "../check/checker.js";
import { doubted, report } from "../check/report.js";
import type { JudgeOptions } from "../judge.js";
import { exitFor, type SharedOptions } from "../run.js";
import { print } from "../terminal.js";

interface CheckOptions extends SharedOptions, JudgeOptions {
  readonly evidence?: readonly string[];
  readonly draft?: string;
  readonly question?: string;
  readonly batch?: string;
  readonly locale?: string;
  readonly encoding?: string;
  readonly explain?: boolean;
  readonly json?: boolean;
}

const usage = (message: string): FactlatchError =>
  new FactlatchError({ code: "INVALID_REQUEST", message, remedy: "See factlatch check --help." });

/** Two files may share a name, as q1/sales.csv and q2/sales.csv do, but a citation must mean one of them. */
function withDistinctIds(evidence: readonly Evidence[]): Evidence[] {
  const taken = new Set<string>();
  return evidence.map((item) => {
    let { id } = item;
    for (let copy = 2; taken.has(id); copy++) id = `${item.id}_${copy}`;
    taken.add(id);
    return { ...item, id };
  });
}

async function readRequest(options: CheckOptions, files: FileOptions): Promise<CheckRequest> {
  const { evidence: paths = [], draft = "-", question, encoding } = options;
  const evidence: Evidence[] = [];
  for (const path of new Set(paths)) evidence.push(...(await readEvidenceFile(path, { ...files, encoding })));
  return {
    ...(question !== undefined && { question }),
    evidence: withDistinctIds(evidence),
    // The encoding is the evidence's: a model's draft is UTF-8.
    draft: await readTextFile(draft),
  };
}

export async function check(options: CheckOptions): Promise<number> {
  const { batch, evidence, draft, question } = options;
  if (batch === undefined && (!evidence || !draft)) throw usage("Give --evidence and --draft, or --batch.");
  if (batch !== undefined && (evidence ?? draft ?? question) !== undefined) {
    throw usage("With --batch, each line holds its own evidence, draft and question.");
  }
  if (draft === "-" && evidence?.includes("-")) throw usage("Only one of the files can be standard input.");

  const checker = await openChecker(options);
  try {
    if (batch !== undefined) return await checkBatch(checker, batch, options.explain ?? false);
    const request = await readRequest(options, checker.files);
    const verdict = await checker.check(request);
    const explanation = options.explain ? checker.gate.explain(request, doubted(verdict)) : undefined;
    await print(
      options.json ? JSON.stringify({ ...verdict, explanation }) : report(verdict, request.evidence, explanation),
    );
    return exitFor(verdict.outcome);
  } finally {
    await checker.close?.();
  }
}
