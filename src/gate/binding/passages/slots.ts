import { HONORIFICS, wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { findVerb, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { hasKey, indexesWhere, isContent } from "../../values/token-queries.js";
import { isCurrency } from "../../values/units.js";
import { Affinity, areListed, type Extent } from "../affinity.js";

/** A slot, and the words on each side of it that are nearer to it than to any other. */
interface Described extends Extent {
  readonly before: readonly number[];
  readonly after: readonly number[];
}

/** Under "respectively", the phrase that each slot answers to, and the range of those phrases. */
interface Partners {
  readonly phrases: readonly (number | undefined)[];
  readonly from: number;
  readonly to: number;
}

const DURATIONS = new Set(["second", "minute", "hour", "day", "business day", "week", "month", "year"]);
/** Capitalised, but they name a part of a document and no party to it. */
const DOCUMENT_WORDS = wordSet(
  "section agreement article schedule clause exhibit appendix annex amendment policy paragraph term part table",
);
const WEIGHT = { shared: 0.9, partner: 1, othersPartner: 0.15 } as const;
const MOST_SHARING = 30;
const LONGEST_PARTNER = 8;

/** Tokens of one sort can be mistaken for each other. */
export function sortOf(token: Token): string | undefined {
  if (token.word)
    return token.isName && !DOCUMENT_WORDS.has(token.key) && !HONORIFICS.has(token.key) ? "name" : undefined;
  if (token.date || yearOf(token)) return "date";
  const unit = token.quantity?.unit;
  if (!unit) return token.isValue ? token.kind : undefined;
  if (isCurrency(unit)) return "money";
  return DURATIONS.has(unit) ? "duration" : unit;
}

export const isInside = ({ first, last }: Extent, at: number): boolean => first <= at && at <= last;

/** Each value, and each run of capitalised words. */
export function mentionsIn(tokens: readonly Token[], from = 0, end = tokens.length): Extent[] {
  const extents: { first: number; last: number }[] = [];
  for (let at = Math.max(0, from); at < Math.min(tokens.length, end); at++) {
    const token = tokens[at] as Token;
    const previous = extents.at(-1);
    if (token.isName && previous?.last === at - 1 && tokens[at - 1]?.isName) previous.last = at;
    else if (token.isName || token.isValue) extents.push({ first: at, last: at });
  }
  return extents;
}

function extentsOf(tokens: readonly Token[], sort: string): Extent[] {
  const extents: { first: number; last: number }[] = [];
  for (let at = 0; at < tokens.length; at++) {
    if (sortOf(tokens[at] as Token) !== sort) continue;
    const previous = extents.at(-1);
    if (sort === "name" && previous?.last === at - 1) previous.last = at;
    else extents.push({ first: at, last: at });
  }
  return extents;
}

const inOrder = (indexes: number[]): number[] => indexes.sort((a, b) => a - b);
const allButLast = (indexes: readonly number[], count: number): number[] =>
  indexes.slice(0, Math.max(0, indexes.length - count));

/** What a slot takes over from the one before it: all the words that it has none of its own to put against. */
function inheritedWords(
  tokens: readonly Token[],
  slot: Described,
  previous: Described,
  passedOn: ReadonlySet<number>,
  opening: Extent,
): number[] {
  const isSubject = looksLikeVerb(tokens, slot.last + 1) && tokens[slot.last + 1]?.role !== undefined;
  if (isSubject) return [];
  const verb = findVerb(tokens, previous.last + 1, slot.first);
  const earlier = inOrder([...passedOn, ...previous.before].filter((at) => at <= previous.last));
  let leading: number[] = [];
  if (verb < 0) leading = allButLast(earlier, Math.min(slot.before.length, previous.before.length));
  else if (!slot.before.some((at) => at < verb)) {
    // A verb with no subject of its own has the sentence's.
    const firstVerb = findVerb(tokens);
    leading = earlier.filter((at) => at < firstVerb);
  }
  if (verb >= 0 && slot.after.length > 0) return leading;
  const trailing = [...passedOn, ...previous.after].filter(
    (at) => at > opening.last && !leading.includes(at) && !previous.before.includes(at),
  );
  return [...leading, ...allButLast(inOrder(trailing), slot.after.length)];
}

/**
 * A sentence says common words once. In "Members reach Silver at 20 and Gold at 55 points a year", "Gold" stands
 * against "Silver" alone, so the words before "Silver" and after "55" describe both numbers.
 */
function sharedWords(tokens: readonly Token[], extents: readonly Extent[], affinity: Affinity): Set<number>[] {
  if (extents.length < 2 || extents.length > MOST_SHARING) return [];
  const words = indexesWhere(tokens, isContent).filter((at) => !extents.some((extent) => isInside(extent, at)));
  const slots = extents.map(({ first, last }, index): Described => {
    const own = words.filter((at) => affinity.owns(index, at));
    return { first, last, before: own.filter((at) => at < first), after: own.filter((at) => at > last) };
  });
  const closingWords = slots.at(-1)?.after ?? [];
  let shared = new Set<number>();
  return slots.map((slot, index) => {
    const [previous, next] = [slots[index - 1], slots[index + 1]];
    shared = new Set(previous && inheritedWords(tokens, slot, previous, shared, slots[0] as Extent));
    const isOneClause = next !== undefined && tokens[slot.first]?.clause === tokens[next.first]?.clause;
    if (isOneClause) for (const at of closingWords.slice(slot.after.length)) shared.add(at);
    return shared;
  });
}

/** "Silver and Gold take 20 and 55 points respectively" pairs the items of two lists. */
function pairOff(tokens: readonly Token[], extents: readonly Extent[]): Partners | undefined {
  const listed = extents.filter((extent, index) => {
    const [previous, next] = [extents[index - 1], extents[index + 1]];
    return (previous && areListed(tokens, previous, extent)) || (next && areListed(tokens, extent, next));
  });
  const [first, last] = [listed[0]?.first ?? 0, listed.at(-1)?.last ?? 0];
  const ands = indexesWhere(tokens, ({ key }) => key === "and");
  const and = ands.findLast((at) => at < first) ?? ands.find((at) => at > last);
  if (listed.length < 2 || and === undefined) return undefined;
  const lastPhrase = tokens[and]?.phrase ?? 0;
  const words = tokens.slice(0, and + LONGEST_PARTNER).filter((token) => token.isContent && token.phrase <= lastPhrase);
  const phrases = [...new Set(words.map(({ phrase }) => phrase))].slice(-listed.length);
  return {
    phrases: extents.map((extent) => phrases[listed.indexOf(extent)]),
    from: phrases[0] ?? 0,
    to: phrases.at(-1) ?? 0,
  };
}

/** The values, or the names, of one sort in a sentence, and how strongly each word describes each. */
export class Slots {
  readonly extents: readonly Extent[];
  private readonly affinity: Affinity;
  private readonly shared: readonly ReadonlySet<number>[];
  private readonly partners: Partners | undefined;

  constructor(
    readonly tokens: readonly Token[],
    sort: string,
  ) {
    this.extents = extentsOf(tokens, sort);
    this.affinity = new Affinity(tokens, this.extents);
    this.shared = sharedWords(tokens, this.extents, this.affinity);
    this.partners = hasKey(tokens, "respectively") ? pairOff(tokens, this.extents) : undefined;
  }

  indexOf(at: number): number {
    return this.extents.findIndex((extent) => isInside(extent, at));
  }

  weight(slot: number, at: number): number {
    const { partners } = this;
    const { phrase } = this.tokens[at] as Token;
    if (partners?.phrases[slot] !== undefined && partners.from <= phrase && phrase <= partners.to)
      return phrase === partners.phrases[slot] ? WEIGHT.partner : WEIGHT.othersPartner;
    return this.shared[slot]?.has(at) ? WEIGHT.shared : this.affinity.weight(slot, at);
  }
}

const memo = new WeakMap<readonly Token[], Map<string, Slots>>();

export function slotsOf(tokens: readonly Token[], sort: string): Slots {
  const bySort = memo.get(tokens) ?? new Map<string, Slots>();
  const slots = bySort.get(sort) ?? new Slots(tokens, sort);
  memo.set(tokens, bySort.set(sort, slots));
  return slots;
}
