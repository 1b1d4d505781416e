import { z } from "zod";
import { FactlatchError } from "../../../gate/error.js";
import type { Calibration, LabelledQuestion } from "../../../sources/documents/calibrate.js";
import { readTextFile } from "../../../sources/files/read.js";
import { badFile } from "../../../sources/files/sheet.js";
import { loadConfig } from "../../../turn/config/load.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { type PrincipalOptions, principalOf, using } from "../turn/answer.js";

interface CalibrateOptions extends SharedOptions, PrincipalOptions {
  readonly judge?: "local";
  readonly stop?: number;
  readonly answerableShare?: number;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

const PROGRESS_EVERY = 50;

const asked = z.object({ question: z.string(), doc: z.string().optional() });
const lineSchema = z.union([
  asked.extend({ answerable: z.boolean() }),
  asked
    .extend({ gold: z.array(z.unknown()).nullable() })
    .transform(({ gold, ...rest }) => ({ ...rest, answerable: Boolean(gold?.length) })),
]);

async function readQuestions(file: string): Promise<LabelledQuestion[]> {
  return (await readTextFile(file)).split("\n").flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : lineSchema.parse(JSON.parse(line));
    } catch {
      throw badFile(`${file}, line ${at + 1}`, 'it is not JSON such as {"question": "…", "answerable": true}.');
    }
  });
}

function describe({ tradeOff }: Calibration, threshold: number): string[] {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const current = tradeOff.findLast(({ relevance }) => relevance < threshold);
  const rows = tradeOff.map((row) => {
    const cells = [
      row.relevance.toFixed(3).padStart(15),
      percent(row.answerable).padStart(20),
      percent(row.unanswerable).padStart(22),
    ];
    return cells.join("") + (row === current ? `  <- the threshold, ${threshold}` : "");
  });
  return [
    "Threshold above  Answerable refused  Unanswerable refused",
    ...rows,
    ...(current ? [] : [`At the threshold, ${threshold}, none of these questions is refused.`]),
  ];
}

export async function calibrate(options: CalibrateOptions, file: string): Promise<void> {
  if (options.judge) return (await import("../calibrate-judge.js")).calibrateJudge(options, file);
  if (options.stop !== undefined)
    throw new FactlatchError({ code: "INVALID_REQUEST", message: "--stop needs --judge local." });
  const { answerableShare, dryRun, json } = options;
  const [config, questions] = await Promise.all([loadConfig(options), readQuestions(file)]);
  const onQuestion = (done: number): void => {
    if (done % PROGRESS_EVERY === 0) process.stderr.write(`${done}/${questions.length} questions\n`);
  };
  const calibration = await using(config, ({ documents }) =>
    documents.calibrate(questions, { principal: principalOf(options), answerableShare, dryRun, onQuestion }),
  );
  const outcome = dryRun
    ? "Nothing was changed."
    : "The deployment now uses this calibration. Set the threshold in documents.threshold.";
  await print(
    json ? JSON.stringify(calibration) : [...describe(calibration, config.documents.threshold), "", outcome].join("\n"),
  );
}
