import type { FindingClass } from "../../findings.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { indexesWhere } from "../../values/token-queries.js";
import type { Extent } from "../affinity.js";
import type { Candidate } from "./candidate.js";
import { matches } from "./match.js";
import type { Restatement } from "./restatement.js";
import { isInside, type Slots, slotsOf, sortOf } from "./slots.js";

/** A name or a value in a sentence of the evidence. */
interface Place {
  readonly candidate: Candidate;
  readonly slots: Slots;
  readonly slot: number;
  readonly extent: Extent;
}

export interface Contender extends Place {
  /** It is what the draft has. */
  readonly isSame: boolean;
  readonly score: number;
}

/** A word of the headings or the question, and where a candidate's sentence has it. */
interface SettingWord {
  readonly weight: number;
  readonly positions: readonly number[];
}

const WEIGHT = { sameLink: 0.35, sameBound: 0.15, inContext: 0.3, topic: 0.4, asked: 0.2, heaviestWord: 1.3 } as const;
const RANGE_LINKS = wordSet("from to by until through between and before after - –");
/** In tokens, on each side of the draft's slot. */
const REACH = 40;
const MOST_PER_SENTENCE = 40;
const NEARLY_EQUAL = 0.15;

const settings = new WeakMap<Candidate, SettingWord[]>();

function settingIn({ topic, question, tokens, library }: Restatement, candidate: Candidate): SettingWord[] {
  const known = settings.get(candidate);
  if (known) return known;
  const unsaid = question.filter(
    (asked) => asked.isContent && !asked.isValue && !tokens.some(({ term }) => term === asked.term),
  );
  const words = [...topic, ...unsaid].flatMap((token) => {
    const positions = indexesWhere(candidate.sentence.tokens, (source) => matches(token, source));
    const weight = (topic.includes(token) ? WEIGHT.topic : WEIGHT.asked) * library.weightOf(token);
    return positions.length > 0 || candidate.inContext(token) ? { weight, positions } : [];
  });
  settings.set(candidate, words);
  return words;
}

/** How strongly the best of some words of its sentence describes a place. */
function strongest({ slots, slot, extent }: Place, positions: readonly number[]): number {
  let top = 0;
  for (const position of positions) if (!isInside(extent, position)) top = Math.max(top, slots.weight(slot, position));
  return top;
}

function strengthOf(token: Token, at: number, place: Place): number {
  const { candidate } = place;
  const positions = candidate.positions[at];
  if (positions) return strongest(place, positions) * (candidate.likeness[at] ?? 0);
  return candidate.inContext(token) ? WEIGHT.inContext : 0;
}

/** Whether the draft's token at `at` is the one at a place. */
export function fills(at: number, { candidate, extent }: Place): boolean {
  return candidate.positions[at]?.some((position) => isInside(extent, position)) ?? false;
}

/** Chooses among the evidence's names, or values of one sort, by the words around the draft's and not by its text. */
export class Contest {
  readonly extent: Extent;
  readonly indexes: readonly number[];
  readonly contenders: readonly Contender[];
  /** The contender that fits best, of those that are what the draft has. */
  readonly own: Contender | undefined;

  constructor(
    readonly restatement: Restatement,
    private readonly slots: Slots,
    private readonly slot: number,
    sort: string,
    candidates: readonly Candidate[],
  ) {
    const { first, last } = slots.extents[slot] as Extent;
    this.extent = { first, last };
    this.indexes = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    const holders = candidates.filter(({ sentence }) => sentence.tokens.some((token) => sortOf(token) === sort));
    this.contenders = this.isUnopposed(holders, sort)
      ? []
      : holders.flatMap((holder) => this.contendersIn(holder, sort));
    for (const contender of this.contenders)
      if (contender.isSame && contender.score > (this.own?.score ?? -1)) this.own = contender;
  }

  private isUnopposed([only, second]: readonly Candidate[], sort: string): boolean {
    if (!only || second || !this.indexes.every((at) => only.positions[at])) return false;
    return only.sentence.tokens.filter((token) => sortOf(token) === sort).length <= this.indexes.length;
  }

  private contendersIn(candidate: Candidate, sort: string): Contender[] {
    const slots = slotsOf(candidate.sentence.tokens, sort);
    return slots.extents.slice(0, MOST_PER_SENTENCE).map((extent, slot) => {
      const place = { candidate, slots, slot, extent };
      const isSame = this.indexes.some((at) => fills(at, place));
      return { candidate, slots, slot, extent, isSame, score: this.fitness(this.slot, place) };
    });
  }

  /** How well the words around one of the draft's slots describe a place, with the two's own text aside. */
  fitness(slot: number, place: Place): number {
    const { tokens, weights } = this.restatement.alignment;
    const own = this.slots.extents[slot] as Extent;
    const source = place.slots.tokens;
    const link = tokens[own.first - 1]?.key ?? "";
    const bound = tokens[own.first]?.bound;
    let sum = link === source[place.extent.first - 1]?.key && RANGE_LINKS.has(link) ? WEIGHT.sameLink : 0;
    if (bound && bound === source[place.extent.first]?.bound) sum += WEIGHT.sameBound;
    for (let at = Math.max(0, own.first - REACH); at < Math.min(tokens.length, own.last + REACH); at++) {
      const weight = weights[at] ?? 0;
      if (weight === 0 || isInside(own, at)) continue;
      const token = tokens[at] as Token;
      const strength = strengthOf(token, at, place);
      if (strength === 0 || (token.isValue && this.slots.indexOf(at) >= 0)) continue;
      sum += this.slots.weight(slot, at) * strength * Math.min(weight, WEIGHT.heaviestWord);
    }
    for (const { weight, positions } of settingIn(this.restatement, place.candidate))
      sum += weight * (positions.length > 0 ? strongest(place, positions) : WEIGHT.inContext);
    return sum;
  }

  /** Whether the draft has the rival too, in another slot that passes the test. */
  isUsedElsewhere(rival: Contender, test: (slot: number, extent: Extent) => boolean): boolean {
    return this.slots.extents.some(
      (extent, slot) =>
        slot !== this.slot && (fills(extent.first, rival) || fills(extent.last, rival)) && test(slot, extent),
    );
  }

  /** The draft has the rival in another slot, which has about as good a claim to it. */
  isTaken(rival: Contender): boolean {
    const { own } = this;
    return this.isUsedElsewhere(rival, (slot, { first }) => {
      if (!own) return this.restatement.contains(first);
      return this.fitness(slot, rival) - this.fitness(slot, own) > rival.score - own.score - NEARLY_EQUAL;
    });
  }

  report(findingClass: FindingClass, { candidate: { sentence }, extent }: Contender): void {
    const text = sentence.passage.text.slice(sentence.tokens[extent.first]?.start, sentence.tokens[extent.last]?.end);
    this.restatement.report(findingClass, this.extent.first, `What is said here belongs to ${text}.`, sentence);
  }
}

/** The contest for the name or value that starts at `at`, if one does. */
export function contestAt(
  restatement: Restatement,
  at: number,
  sort: string,
  candidates: readonly Candidate[],
): Contest | undefined {
  const slots = slotsOf(restatement.tokens, sort);
  const slot = slots.indexOf(at);
  return slots.extents[slot]?.first === at ? new Contest(restatement, slots, slot, sort, candidates) : undefined;
}
