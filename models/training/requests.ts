/** Reads labelled cases as requests: a true draft, and the edits that make each of its false twins. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Evidence } from "../../src/gate/contract.js";
import { groupBy } from "../../src/gate/lists.js";

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly hard?: boolean;
}

export interface Request {
  readonly id: string;
  readonly question: string | undefined;
  readonly evidence: Evidence[];
  readonly draft: string;
  readonly slips: Edit[];
  /** Kept from training, to choose the threshold on. */
  readonly isHeldOut: boolean;
}

const HELD_OUT_ONE_IN = 10;
const digest = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

export const edited = (draft: string, edits: readonly Edit[]): string =>
  edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), draft);

/** The one stretch of whole words in which two drafts differ. */
export function editBetween(draft: string, twin: string): Edit {
  const [from, to] = [draft, twin].map((text) => text.split(/(?<=\s)/)) as [string[], string[]];
  let [head, tail] = [0, 0];
  const most = Math.min(from.length, to.length);
  while (head < most && from[head] === to[head]) head++;
  while (head + tail < most && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const start = from.slice(0, head).join("").length;
  const between = (words: string[]): string => words.slice(head, words.length - tail).join("");
  return { start, end: start + between(from).length, text: between(to) };
}

// biome-ignore lint/suspicious/noExplicitAny: lines of our own case files
type Line = any;

function fromCompact({ q, e, d, hard, soft }: Line): Request {
  const slips = [hard, soft].flatMap((pairs = []) =>
    pairs.map(([from, to]: [string, string]) => ({
      ...editBetween(d, d.split(from).join(to)),
      hard: pairs === hard,
    })),
  );
  const isHeldOut = Number.parseInt(digest(e).slice(0, 6), 16) % HELD_OUT_ONE_IN === 0;
  return { id: digest([e, d]).slice(0, 12), question: q, evidence: e, draft: d, slips, isHeldOut };
}

/** A false draft is the twin of the true one, on the same evidence, that is most like it. */
function fromCases(cases: Line[]): Request[] {
  const truths = cases.filter(({ label }) => label.expect === "pass");
  const requests = truths.map(({ question, evidence, draft }) => {
    return {
      id: digest([evidence, draft]).slice(0, 12),
      question,
      evidence,
      draft,
      slips: [] as Edit[],
      isHeldOut: false,
    };
  });
  for (const { draft, label } of cases.filter((one) => one.label.expect !== "pass")) {
    const edits = requests.map((request) => ({ request, edit: editBetween(request.draft, draft) }));
    const [nearest] = edits.sort((a, b) => a.edit.text.length - b.edit.text.length);
    nearest?.request.slips.push({ ...nearest.edit, hard: label.hard });
  }
  return requests;
}

/** Only compact cases are held out, since the gate itself was corrected against the others. */
export function readRequests(path: string): Request[] {
  const lines: Line[] = readFileSync(path, "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const drafts = lines.filter(({ draft }) => draft !== undefined);
  return [
    ...lines.filter(({ d }) => d !== undefined).map(fromCompact),
    ...[...groupBy(drafts, ({ question, evidence }) => digest([question, evidence])).values()].flatMap(fromCases),
  ];
}
