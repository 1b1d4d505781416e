/** Writes what the trainer reads: for each request, a few lessons, each one context with several drafts. */
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { Tokenizer } from "@huggingface/tokenizers";
import type { Statement } from "../../src/gate/draft/statements.js";
import { createGate } from "../../src/gate/index.js";
import { inquiryOf } from "../../src/gate/inquiry.js";
import { resolvePolicy } from "../../src/gate/policy.js";
import { contextOf, type Slot } from "../../src/judge/local/context.js";
import type { DraftWord } from "../../src/judge/local/links.js";
import { Draft, Reading } from "../../src/judge/local/reading.js";
import { piecesOf } from "../../src/models/pieces.js";
import { type Edit, edited, type Request, readRequests } from "./requests.js";
import { furtherSlips } from "./slips.js";

const LESSONS = 3;
/** The shares of lessons that are taught without the gate's bindings, and without one sentence's support. */
const SHARE = { unbound: 0.25, unsupported: 0.3 } as const;
/** A word's label: right, not known, or the number of the slip that it is in. */
const LABEL = { right: 0, unknown: -1 } as const;

const [base, folder, ...files] = process.argv.slice(2) as [string, string, ...string[]];
const json = (name: string) => JSON.parse(readFileSync(join(base, name), "utf8"));
const tokenizer = new Tokenizer(json("tokenizer.json"), json("tokenizer_config.json"));
const gate = createGate();
const { policy, reader } = resolvePolicy({});

let seed = 1;
function random(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(random() * items.length)];
const areApart = (a: Edit, b: Edit): boolean => a.end + 12 < b.start || b.end + 12 < a.start;

/** Some word of each slip is wrong. The rest of its sentence may be too, so only other sentences are known to be right. */
function labelsOf(words: readonly DraftWord[], edits: readonly Edit[]): number[] {
  const labels: number[] = words.map(() => LABEL.right);
  let shift = 0;
  for (const [number, edit] of edits.toSorted((a, b) => a.start - b.start).entries()) {
    const [from, to] = [edit.start + shift, edit.start + shift + edit.text.length];
    shift += edit.text.length - (edit.end - edit.start);
    const isDropped = edit.text.length * 2 + 8 < edit.end - edit.start || edit.text === "";
    const inside = words.filter(({ start, end }) => end > from - Number(isDropped) * 2 && start < to);
    for (const [at, word] of words.entries()) {
      if (!inside.some(({ statement }) => statement === word.statement) || (labels[at] as number) > 0) continue;
      labels[at] = isDropped || inside.includes(word) ? number + 1 : LABEL.unknown;
    }
  }
  return labels;
}

class Teacher {
  private readonly inquiry;
  private readonly reading: Reading;
  private readonly further: Edit[][];

  constructor(private readonly request: Request) {
    this.inquiry = inquiryOf(request, policy, reader, undefined).inquiry;
    this.reading = new Reading(new Draft(request.draft, this.inquiry), this.inquiry);
    this.further = furtherSlips(request.draft, this.reading, this.bindingsOf(request.draft));
  }

  /** Each twin alone, as it would be scored. */
  test() {
    const slots = this.reading.slotsFor(this.reading.draft.words);
    const drafts = [[], ...this.request.slips.map((slip) => [slip])].map((edits) => ({
      ...this.draft(slots, edits, true),
      hard: edits[0]?.hard,
    }));
    return this.lesson(slots, drafts);
  }

  teach() {
    const slots = this.reading.slotsFor(this.reading.draft.words);
    const isBound = random() > SHARE.unbound;
    const drafts = [[], ...this.twins()].map((edits) => this.draft(slots, edits, isBound));
    return this.lesson(slots, drafts);
  }

  /** The true draft, less the one sentence or cell that alone has some of a statement's words. */
  teachUnsupported() {
    const { bearing, parts, draft } = this.reading;
    const owned = (statement: Statement, part: (typeof parts)[number]) =>
      statement.tokens.filter((token) => {
        const matches = bearing.matcher.of(token);
        return matches.length > 0 && matches.every((match) => match.part === part);
      });
    const supports = draft.statements.flatMap((statement) =>
      parts.flatMap((part) => {
        const tokens = owned(statement, part);
        const isNeeded = tokens.length >= (part.kind === "sentence" ? 3 : 2) && !statement.framing;
        return isNeeded && part.kind !== "title" ? { statement, part } : [];
      }),
    );
    const lost = pick(supports);
    if (!lost || parts.length < 4) return undefined;
    const rest = parts.filter((part) => part !== lost.part);
    const slots = this.reading.slotsFor(draft.words, rest);
    const leansOnIt = ({ tokens, answer }: Statement): boolean =>
      answer !== undefined || tokens.some((token) => bearing.matcher.of(token).some(({ part }) => part === lost.part));
    const labels = draft.words.map(({ statement }) =>
      statement === lost.statement ? 1 : leansOnIt(statement) ? LABEL.unknown : LABEL.right,
    );
    return this.lesson(slots, [{ ...this.draft(slots, [], false), labels }]);
  }

  /** The written slips, two to a draft where they are in different sentences, and some made here. */
  private twins(): Edit[][] {
    const sentenceOf = ({ start }: Edit): number => this.reading.draft.statements.findIndex(({ end }) => end > start);
    const twins: Edit[][] = [];
    const fitsIn = (twin: Edit[], edit: Edit): boolean =>
      twin.length < 3 && twin.every((other) => areApart(edit, other) && sentenceOf(other) !== sentenceOf(edit));
    const made = [0, 1].flatMap(() => pick(pick(this.further) ?? []) ?? []);
    for (const edit of [...this.request.slips.toSorted(() => random() - 0.5), ...made]) {
      const twin = twins.length < 2 ? undefined : twins.find((one) => fitsIn(one, edit));
      if (twin) twin.push(edit);
      else if (twins.length < (edit.hard === undefined ? 2 : 3)) twins.push([edit]);
    }
    return twins;
  }

  private bindingsOf(draft: string) {
    const { question, evidence } = this.request;
    return gate.explain({ question, evidence, draft }).claims.flatMap(({ places }) => places);
  }

  private draft(slots: readonly Slot[], edits: readonly Edit[], isBound: boolean) {
    const text = edited(this.request.draft, edits);
    const draft = new Draft(text, this.inquiry);
    const { texts, features, links } = this.reading.link(
      slots,
      draft.words,
      isBound ? this.bindingsOf(text) : [],
      draft,
    );
    return {
      ...piecesOf(tokenizer, texts),
      features,
      links: deflateSync(links, { level: 1 }).toString("base64"),
      labels: labelsOf(draft.words, edits),
    };
  }

  private lesson(slots: readonly Slot[], drafts: readonly { ids: number[] }[]) {
    const { texts, ...context } = contextOf(slots);
    const isProse = this.request.evidence.every(({ kind }) => kind === "text");
    return {
      isProse,
      context: { ...piecesOf(tokenizer, texts), ...context },
      drafts: drafts.filter(({ ids }) => ids.length),
    };
  }
}

// It adds only what is new, so it can be run again while the trainer reads.
mkdirSync(folder, { recursive: true });
const doneFile = join(folder, "exported.txt");
const done = new Set(existsSync(doneFile) ? readFileSync(doneFile, "utf8").split("\n") : []);
const waiting = files.flatMap(readRequests).filter(({ id }) => !done.has(id) && done.add(id));
for (const request of waiting.sort((a, b) => a.id.localeCompare(b.id))) {
  seed = Number.parseInt(request.id.slice(0, 7), 16) + 1;
  const teacher = new Teacher(request);
  const lessons = request.isHeldOut
    ? [[teacher.test()]]
    : Array.from({ length: LESSONS }, () => [
        teacher.teach(),
        ...(random() < SHARE.unsupported ? [teacher.teachUnsupported() ?? []].flat() : []),
      ]);
  const file = request.isHeldOut ? "held-out.jsonl" : "lessons.jsonl";
  appendFileSync(join(folder, file), `${JSON.stringify({ id: request.id, lessons })}\n`);
  appendFileSync(doneFile, `${request.id}\n`);
}
console.log(`Exported ${waiting.length} requests.`);
