/** Turns a draft and its evidence into the model's pages. The trainer gets its input from here too. */
import type { Binding } from "../../gate/contract.js";
import { readStatements, type Statement } from "../../gate/draft/statements.js";
import { Facts } from "../../gate/evidence/facts.js";
import { openItems } from "../../gate/evidence/opened.js";
import type { Inquiry } from "../../gate/inquiry.js";
import { groupBy } from "../../gate/lists.js";
import { scan } from "../../gate/values/scan.js";
import { Addresses } from "../../gate/vouch/addresses.js";
import type { LinkedDraft } from "../../models/contract.js";
import { Bearing } from "./bearing.js";
import { type Slot, slotsOf } from "./context.js";
import { cut, fits } from "./cut.js";
import { type DraftWord, linkedDraft } from "./links.js";
import { Matcher } from "./matches.js";
import { type Part, partsOf } from "./parts.js";
import { wordsOf } from "./words.js";

const LONGEST_QUESTION = 240;
/** In words and marks. Fewer share a page when the evidence must be cut, so that each keeps what it needs. */
const DRAFT_ROOM = { whole: 200, cut: 90 } as const;
const LEAST_SENTENCE = 10;

/** A draft, or one assertion's claim. */
export class Draft {
  readonly statements: readonly Statement[];
  readonly words: readonly DraftWord[];

  constructor(text: string, { reader, citations }: Inquiry) {
    this.statements = readStatements(text, reader, (label) => citations.resolve(label).length > 0);
    this.words = this.statements.flatMap((statement, at, all) => {
      const { tokens, aside, end } = statement;
      const from = all[at - 1]?.end ?? 0;
      return wordsOf(text, [...tokens, ...aside], from, end).map((word) => ({ ...word, statement }));
    });
  }
}

export class Reading {
  readonly parts: readonly Part[];
  readonly bearing: Bearing;
  private readonly question: Part;
  private readonly matcher: Matcher;

  constructor(
    readonly draft: Draft,
    { items, reader, opened, question }: Inquiry,
    /** An assertion rests on one source. */
    source?: string,
  ) {
    const asked = question.slice(-LONGEST_QUESTION);
    const words = wordsOf(asked, scan(asked, reader));
    this.question = { kind: "question", entry: { source: "", parent: undefined }, label: [], words };
    const mentioned = [...draft.statements.flatMap(({ tokens }) => tokens), ...this.askedTokens];
    const { parts, passages } = openItems(items, opened, reader, undefined);
    const facts = new Facts(parts, passages, mentioned, reader);
    const addresses = new Addresses(facts);
    const read = items.filter(({ id }) => id === (source ?? id));
    this.parts = partsOf(read, facts, mentioned, (relation, row) => addresses.addressOf(relation, row));
    this.matcher = new Matcher([this.question, ...this.parts]);
    this.bearing = new Bearing(this.matcher, draft.statements, this.askedTokens);
  }

  private get askedTokens() {
    return [...new Set(this.question.words.flatMap(({ token }) => token ?? []))];
  }

  /** The draft's words, in runs of whole sentences where they fit. Every word is in one run. */
  runs(): DraftWord[][] {
    const room = fits(this.parts) ? DRAFT_ROOM.whole : DRAFT_ROOM.cut;
    // Each sentence may bring a long part with it, however short it is itself.
    const sizeOf = (run: readonly DraftWord[]): number =>
      Math.max(
        run.length,
        room === DRAFT_ROOM.cut ? new Set(run.map(({ statement }) => statement)).size * LEAST_SENTENCE : 0,
      );
    const runs: DraftWord[][] = [];
    for (const words of groupBy(this.draft.words, ({ statement }) => statement).values()) {
      for (let from = 0; from < words.length; from += DRAFT_ROOM.whole) {
        const [some, last] = [words.slice(from, from + DRAFT_ROOM.whole), runs.at(-1)];
        if (last && sizeOf([...last, ...some]) <= room) last.push(...some);
        else runs.push(some);
      }
    }
    return runs;
  }

  /** Training leaves parts out, to show the model a fluent claim that has lost its support. */
  slotsFor(run: readonly DraftWord[], parts = this.parts): Slot[] {
    const statements = [...new Set(run.map(({ statement }) => statement))];
    return slotsOf(parts, cut(parts, statements, this.bearing), this.question);
  }

  /** Training links each false twin, as `draft`, to the slots of the true one. */
  link(
    slots: readonly Slot[],
    run: readonly DraftWord[],
    bindings: readonly Binding[],
    draft = this.draft,
  ): LinkedDraft {
    const bearing = draft === this.draft ? this.bearing : new Bearing(this.matcher, draft.statements, this.askedTokens);
    return linkedDraft(slots, run, bearing, bindings);
  }
}
