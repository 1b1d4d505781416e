/** Ties each word of a draft to the words of the context that the model should look at. */
import type { Binding, Place } from "../../gate/contract.js";
import type { Statement } from "../../gate/draft/statements.js";
import { groupBy } from "../../gate/lists.js";
import { AFFINITY } from "../../gate/rulebook/affinity.js";
import type { Token } from "../../gate/values/token.js";
import type { LinkedDraft } from "../../models/contract.js";
import type { Bearing } from "./bearing.js";
import { bitsOf, FEATURE, LINK } from "./bits.js";
import type { Slot } from "./context.js";
import type { Match } from "./matches.js";
import { type Entry, lineOf, type Part } from "./parts.js";
import { spelled, type Word } from "./words.js";

export interface DraftWord extends Word {
  readonly statement: Statement;
}

/** In words: how far a match's neighbours reach in a sentence, and how far from a value its label may be. */
const REACH = { beside: 3, label: 4 } as const;
/** A word that more entries have says nothing about which is meant. */
const MOST_ENTRIES = 3;

const isSame = ({ affinity }: Match): boolean => affinity >= AFFINITY.kin;
const plain = (text: string | undefined): string | undefined => text?.trim().toLowerCase();

function isAt(place: Place, { place: own }: Part): boolean {
  if (own?.source !== place.source) return false;
  if (own.from === undefined) return own.row === place.row && own.column === place.column && own.path === place.path;
  return (place.from ?? -1) >= own.from && (place.from ?? -1) < (own.to ?? 0);
}

class Linker {
  private readonly byPart: Map<Part | undefined, number[]>;
  private readonly byEntry: Map<Entry | undefined, number[]>;
  private readonly byText: Map<string | undefined, number[]>;
  private readonly said: Set<number>;

  constructor(
    private readonly slots: readonly Slot[],
    private readonly words: readonly DraftWord[],
    private readonly bearing: Bearing,
    private readonly bindings: readonly Binding[],
  ) {
    this.byPart = groupBy(slots.keys(), (at) => slots[at]?.part);
    this.byEntry = groupBy(slots.keys(), (at) => slots[at]?.part?.entry);
    this.byText = groupBy(slots.keys(), (at) => plain(slots[at]?.text));
    const matches = words.flatMap(({ token }) => this.matches(token).filter(({ affinity }) => affinity > 0));
    this.said = new Set(matches.flatMap((match) => this.slotsOf(match)));
  }

  /** Fills in a word's row of links, and returns its features. */
  link(at: number, row: Uint16Array): number {
    const word = this.words[at] as DraftWord;
    const { token, statement } = word;
    const mark = (slots: Iterable<number> | undefined, bit: number): void => {
      for (const slot of slots ?? []) (row[slot] as number) |= bit;
    };
    const matches = this.matches(token);
    const found = matches.filter(({ part }) => part.kind !== "question");
    const same = found.filter(isSame);
    const focus = this.bearing.focus(statement, token);
    const focused = [...focus].flatMap((entry) => this.byEntry.get(entry) ?? []);
    const named = this.namedCells(at, focus);
    const rivals = focused.filter((slot) => token !== undefined && this.isRival(slot, token, same));
    const binding = this.bindings.find(({ start, end }) => start <= word.start && word.start < end);
    const bound = binding && (token?.isValue || token?.capital) ? binding : undefined;
    const expected = this.expected(at);

    for (const match of matches) {
      const isOpposite = match.affinity === AFFINITY.opposite;
      mark(this.slotsOf(match), isOpposite ? LINK.opposite : match.affinity === AFFINITY.same ? LINK.same : LINK.alike);
    }
    for (const match of same) mark(this.beside(match), LINK.besideSame);
    for (const entry of this.entriesOf(token)) mark(this.byEntry.get(entry), LINK.entryOfSame);
    for (const [part, slots] of bound ? this.byPart : [])
      if (part && bound && isAt(bound, part)) mark(slots, LINK.bound);
    for (const part of named) mark(this.byPart.get(part), LINK.namedCell);
    mark(focused, LINK.focus);
    mark(rivals, LINK.rival);
    mark(
      focused.filter((slot) => this.slots[slot]?.token?.isContent && !this.said.has(slot)),
      LINK.unsaid,
    );
    mark(expected, LINK.expected);
    for (const [other, to] of this.words.entries()) row[this.slots.length + other] = this.within(word, to);

    return bitsOf(FEATURE, {
      draft: true,
      value: token?.isValue,
      content: token?.isContent,
      same: found.some(({ affinity }) => affinity === AFFINITY.same),
      alike: found.some(({ affinity }) => affinity > 0),
      opposite: found.some(({ affinity, part }) => affinity === AFFINITY.opposite && focus.has(part.entry)),
      asked: matches.some((match) => match.part.kind === "question" && isSame(match)),
      inFocus: found.some(({ affinity, part }) => affinity > 0 && focus.has(part.entry)),
      inNamedCell: same.some(({ part }) => named.has(part)),
      inPair: expected.some((slot) => plain(this.slots[slot]?.text) === plain(word.text)),
      bound: bound !== undefined,
      hasRival: rivals.some((slot) => !this.said.has(slot)),
    });
  }

  private matches(token: Token | undefined): Match[] {
    return this.bearing.matcher.of(token).filter(({ part }) => this.byPart.has(part));
  }

  private slotsOf({ part, token }: Match): number[] {
    return (this.byPart.get(part) ?? []).filter((slot) => this.slots[slot]?.token === token);
  }

  private beside(match: Match): number[] {
    const [slots = [], own] = [this.byPart.get(match.part), this.slotsOf(match)];
    if (match.part.kind === "cell") return slots;
    return slots.filter((slot) => own.some((other) => Math.abs(other - slot) <= REACH.beside));
  }

  private entriesOf(token: Token | undefined): Entry[] {
    const votes = token && this.bearing.votesOf(token);
    return votes && votes.size <= MOST_ENTRIES ? [...votes.keys()] : [];
  }

  /** Cells in focus that the words around this one mention. */
  private namedCells(at: number, focus: ReadonlySet<Entry>): Set<Part> {
    const { token, statement } = this.words[at] as DraftWord;
    const near = statement.tokens.filter(
      (other) => token && other !== token && other.word && Math.abs(other.at - token.at) <= REACH.label,
    );
    const parts = near.flatMap((other) => this.matches(other).map(({ part }) => part));
    return new Set(parts.filter((part) => part.kind === "cell" && focus.has(part.entry)));
  }

  /** Another value of its kind, or the cell under the same column in another row. */
  private isRival(slot: number, token: Token, same: readonly Match[]): boolean {
    const { part, token: other, isLabel } = this.slots[slot] as Slot;
    if (!other || isLabel || same.some((match) => match.token === other)) return false;
    const inCells = same.filter(
      (match) => match.part.field && match.part.words.some((one) => one.token === match.token),
    );
    if (inCells.length === 0) return token.isValue && other.kind === token.kind;
    return inCells.some((match) => match.part.field === part?.field) && !inCells.some((match) => match.part === part);
  }

  /** What the evidence has between the words that the draft has around this one. */
  private expected(at: number): number[] {
    const continuing = (step: number): number[] => {
      const [near, far] = [this.words[at - step], this.words[at - 2 * step]];
      const goesOn = (slot: number): boolean => plain(this.slots[slot - step]?.text) === plain(far?.text);
      const slots = (near && this.byText.get(plain(near.text))) ?? [];
      return slots.filter((slot) => near?.token?.isContent || goesOn(slot)).map((slot) => slot + step);
    };
    return [...continuing(1), ...continuing(-1)].filter((slot) => this.slots[slot]);
  }

  private within({ token, statement }: DraftWord, other: DraftWord): number {
    const isOwn = statement === other.statement;
    const isNear = token !== other.token && (isOwn || statement.parent === other.statement);
    const [own, others] = isNear ? [this.entriesOf(token), this.entriesOf(other.token)] : [[], []];
    const agrees = own.some((one) => others.some((two) => lineOf(one).includes(two) || lineOf(two).includes(one)));
    return bitsOf(LINK, {
      statement: isOwn,
      agrees,
      conflicts: !agrees && own.length > 0 && others.length > 0,
      repeats: token?.isContent && token !== other.token && token.term === other.token?.term,
    });
  }
}

export function linkedDraft(
  slots: readonly Slot[],
  words: readonly DraftWord[],
  bearing: Bearing,
  bindings: readonly Binding[],
): LinkedDraft {
  const linker = new Linker(slots, words, bearing, bindings);
  const width = slots.length + words.length;
  const links = new Uint16Array(words.length * width);
  const features = words.map((_, at) => linker.link(at, links.subarray(at * width, (at + 1) * width)));
  return { texts: words.map(spelled), features, links };
}
