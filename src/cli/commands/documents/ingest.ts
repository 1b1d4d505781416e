import type { IngestResult, LinkReport } from "../../../sources/documents/contract.js";
import { MANIFEST_FILE } from "../../../sources/documents/manifest-files.js";
import { loadConfig } from "../../../turn/config/load.js";
import { EXIT, type SharedOptions } from "../../run.js";
import { plain, print } from "../../terminal.js";
import { using } from "../turn/answer.js";
import { counted, describeReaders } from "./describe.js";

interface IngestOptions extends SharedOptions {
  readonly manifest?: string;
  readonly encoding?: string;
  readonly json?: boolean;
}

const tell = (line: string): boolean => process.stderr.write(`${plain(line)}\n`);

function progress(
  { path, status, chunks = 0, pages, error, warnings, readers }: IngestResult,
  done: number,
  total: number,
): void {
  const size = [pages && counted(pages, "page"), counted(chunks, "chunk")].filter(Boolean).join(", ");
  tell(
    `[${done}/${total}] ${path}: ${status}${error ? `: ${error}` : ` (${size}; read by ${describeReaders(readers)})`}`,
  );
  for (const warning of warnings) tell(`  ${warning}`);
}

function describeLink({ amendment, document, section, excerpts = [], problem }: LinkReport): string {
  const link = `${amendment} replaces ${section === undefined ? "all" : `section ${section}`} of ${document}`;
  return problem ? `${link}, but ${problem}.` : [link, ...excerpts.map((text) => `  “${text}”`)].join("\n");
}

function describeProposals({ path, proposals }: IngestResult): string {
  const links = proposals.map(({ section, by, wording }) => {
    const link = `{ document: NAME, section: ${JSON.stringify(section)}${by ? `, by: ${JSON.stringify(by)}` : ""} }`;
    return `    - ${link}  # ${wording}`;
  });
  return `\n${path} reads like an amendment. It supersedes nothing until its entry in ${MANIFEST_FILE} confirms:\n  amends:\n${links.join("\n")}`;
}

export async function ingest(options: IngestOptions, paths: string[]): Promise<number> {
  const { manifest, encoding, json } = options;
  const report = await using(await loadConfig(options), ({ documents }) =>
    documents.ingest(paths, { manifest, encoding, onFile: progress }),
  );
  const { files, links, gone } = report;
  const count = (status: IngestResult["status"]): number => files.filter((file) => file.status === status).length;
  const totals = (["added", "updated", "unchanged", "failed"] as const).map((status) => `${count(status)} ${status}`);
  const proposals = files.filter((file) => file.proposals.length > 0).map(describeProposals);
  const stale = gone.map(
    (name) => `${name} is still indexed, but its file is gone. See \`factlatch documents remove\`.`,
  );
  const audiences = new Map<string, number>();
  for (const who of files.flatMap(({ readers }) => (readers ? describeReaders(readers) : []))) {
    audiences.set(who, (audiences.get(who) ?? 0) + 1);
  }
  const access = Array.from(audiences, ([who, number]) => `${counted(number, "document")} can be read by ${who}.`);
  const lines = [`${totals.join(", ")}.`, ...access, ...stale, ...links.map(describeLink), ...proposals];
  await print(json ? JSON.stringify(report) : lines.join("\n"));
  if (count("failed") === files.length) return EXIT.badInput;
  return count("failed") > 0 || links.some(({ problem }) => problem) ? EXIT.notPassed : EXIT.passed;
}

export async function remove(options: SharedOptions, names: string[]): Promise<void> {
  await using(await loadConfig(options), ({ documents }) => documents.remove(names));
  await print(`Removed ${counted(new Set(names).size, "document")}.`);
}
