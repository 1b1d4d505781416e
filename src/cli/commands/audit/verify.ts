import type { Checkpoint, ReceiptBundle, Trust, Verification } from "../../../audit/contract.js";
import { invalid } from "../../../audit/errors.js";
import { parseOrNull, parsePublicKeys, type Report, readExportOrReceipt, readText } from "../../../audit/files.js";
import type { AnswerBody, ChainRecord } from "../../../audit/record.js";
import { renderReport } from "../../../audit/report/index.js";
import { failed, verifyChain, verifyReceipt } from "../../../audit/verify.js";
import { RELEASE } from "../../../gate/embedded.js";
import { EXIT, type SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";

interface Options extends SharedOptions {
  readonly checkpoint?: string;
  readonly key?: string;
  readonly replay?: boolean;
  readonly html?: boolean;
  readonly json?: boolean;
}

async function readTrust({ checkpoint, key }: Options): Promise<Trust> {
  return {
    checkpoint: checkpoint === undefined ? undefined : (parseOrNull(await readText(checkpoint)) as Checkpoint),
    publicKeys: key === undefined ? undefined : parsePublicKeys(await readText(key), key),
  };
}

function describeChain(size: number, { checkpoint }: Trust): string[] {
  if (!checkpoint) {
    return [
      `OK: ${size} records, unbroken.`,
      "Only --checkpoint can show that none was cut off, and that they were not all rewritten.",
    ];
  }
  return [
    `OK: ${size} records, unbroken.`,
    `The first ${checkpoint.size} are those of the checkpoint signed at ${checkpoint.time} by key ${checkpoint.publicKey}.`,
  ];
}

function describeReceipt({ record, disclosed, publicKey }: ReceiptBundle, { publicKeys }: Trust): string[] {
  const { seq, hash, time, requestId, principal, verdict } = record as unknown as ChainRecord<AnswerBody>;
  // Quoted, so that a caller's text cannot pass for a line of this report.
  const quote = JSON.stringify;
  return [
    `OK: request ${quote(requestId)} for ${quote(principal)} was recorded as ${verdict.outcome} at ${time} (record ${seq}).`,
    ...(disclosed.text ? [`Text shown: ${quote(disclosed.text.value)}`] : []),
    `As recorded: ${Object.keys(disclosed).join(", ") || "the record alone; no content is disclosed"}.`,
    publicKeys
      ? `Signed by the given key ${publicKey}.`
      : `Signed by key ${publicKey}, which came with the receipt. Give --key to show that it is the deployment's.`,
    `Record hash: ${hash}.`,
  ];
}

async function report(options: Options, result: Verification, describe: (size: number) => string[]): Promise<number> {
  if (options.json) await print(JSON.stringify(result));
  else await print(result.ok ? describe(result.size).join("\n") : `FAILED: ${result.problem}`);
  return result.ok ? EXIT.passed : EXIT.notPassed;
}

/** A page can say anything, whatever the receipt inside it says. */
function checkPage(receipt: ReceiptBundle, { page, release, sql }: Report): { problem?: string; note: string } {
  const remedy = "Add --html to draw it again from the receipt.";
  if (release !== RELEASE)
    return { note: `NOT CHECKED: the page around the receipt, which another release drew. ${remedy}` };
  const note = "The page says what its receipt says.";
  return page === renderReport(receipt, sql)
    ? { note }
    : { note, problem: `The receipt is sound, but its page has been edited. ${remedy}` };
}

async function checkReceipt(options: Options, receipt: ReceiptBundle, trust: Trust, drawn?: Report): Promise<number> {
  if (options.checkpoint) throw invalid("A checkpoint is checked against an export, not against a receipt.");
  const result = verifyReceipt(receipt, trust);
  if (!result.ok) return report(options, result, () => []);
  if (options.html) return print(renderReport(receipt, drawn?.sql)).then(() => EXIT.passed);
  const page = drawn && checkPage(receipt, drawn);
  if (page?.problem) return report(options, failed(page.problem), () => []);
  const described = [...describeReceipt(receipt, trust), ...(page ? [page.note] : [])];
  const checked = { ...result, ...(drawn && { pageChecked: drawn.release === RELEASE }) };
  if (!options.replay) return report(options, checked, () => described);
  const { holds, replayReceipt } = await import("../../../audit/replay.js");
  const replay = replayReceipt(receipt);
  const lines = [...described, `Replay: ${replay.message}`];
  await print(options.json ? JSON.stringify({ ...checked, ok: holds(replay), replay }) : lines.join("\n"));
  return holds(replay) ? EXIT.passed : EXIT.notPassed;
}

export async function verify(options: Options, file: string | undefined): Promise<number> {
  const trust = await readTrust(options);
  const given = file === undefined ? undefined : await readExportOrReceipt(file);
  if (given && "receipt" in given) return checkReceipt(options, given.receipt as ReceiptBundle, trust, given.report);
  if (options.replay || options.html)
    throw invalid(`${options.html ? "--html" : "--replay"} needs a receipt, as \`factlatch receipt ID\` prints it.`);
  // A file is verified with no database module loaded, so that it works where SQLite did not compile.
  const result = given
    ? await verifyChain(given.pages, trust)
    : await (await import("./session.js")).readingChain(options, (audit) => audit.verify(trust));
  return report(options, result, (size) => describeChain(size, trust));
}
