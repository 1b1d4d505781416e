import { HONORIFICS, wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { isCurrency } from "../../values/units.js";
import { Affinity, areListed, type Extent } from "../affinity.js";

const DURATIONS = new Set(["second", "minute", "hour", "day", "business day", "week", "month", "year"]);
/** Capitalised, but they name a part of a document and no party to it. */
const DOCUMENT_WORDS = wordSet(
  "section agreement article schedule clause exhibit appendix annex amendment policy paragraph term part table",
);

/** Tokens of one sort can be mistaken for each other. */
export function sortOf(token: Token): string | undefined {
  if (token.word)
    return token.isName && !DOCUMENT_WORDS.has(token.key) && !HONORIFICS.has(token.key) ? "name" : undefined;
  if (token.date || yearOf(token)) return "date";
  const unit = token.quantity?.unit;
  if (unit) return isCurrency(unit) ? "money" : DURATIONS.has(unit) ? "duration" : unit;
  return token.isValue ? token.kind : undefined;
}

const SHARED = 0.9;

/**
 * A sentence says common words once. In "Members reach Silver at 20 and Gold at 55 points a year", "Gold" stands
 * against "Silver" alone, so the words before "Silver" and after "55" describe both numbers.
 */
function sharedWords(
  tokens: readonly Token[],
  extents: readonly Extent[],
  affinity: Affinity,
): Map<number, Set<number>> {
  const shared = new Map<number, Set<number>>();
  if (extents.length < 2 || extents.length > 30) return shared;
  const words = tokens.flatMap((token, at) => (token.isContent ? at : []));
  const own = extents.map(({ first, last }, slot) => {
    const mine = words.filter(
      (at) => affinity.owns(slot, at) && !extents.some((extent) => extent.first <= at && at <= extent.last),
    );
    return { before: mine.filter((at) => at < first), after: mine.filter((at) => at > last) };
  });
  for (const [slot, { before, after }] of own.entries()) {
    const mine = new Set<number>();
    const previous = own[slot - 1];
    if (previous) {
      const start = (extents[slot - 1]?.last ?? 0) + 1;
      const verb = tokens.findIndex(
        (_, at) => at >= start && at < (extents[slot]?.first ?? 0) && looksLikeVerb(tokens, at),
      );
      const earlier = [...(shared.get(slot - 1) ?? []), ...previous.before]
        .filter((at) => at < start)
        .sort((a, b) => a - b);
      const firstVerb = tokens.findIndex((_, at) => looksLikeVerb(tokens, at));
      const isSubject =
        looksLikeVerb(tokens, (extents[slot]?.last ?? 0) + 1) &&
        tokens[(extents[slot]?.last ?? 0) + 1]?.role !== undefined;
      const hasSubject = isSubject || (verb >= 0 && before.some((at) => at < verb));
      const common = hasSubject
        ? []
        : verb >= 0
          ? earlier.filter((at) => at < firstVerb)
          : earlier.slice(0, Math.max(0, earlier.length - Math.min(before.length, previous.before.length)));
      for (const at of common) mine.add(at);
      const left = [...(shared.get(slot - 1) ?? []), ...previous.after].filter(
        (at) => at > (extents[0]?.last ?? 0) && !common.includes(at) && !previous.before.includes(at),
      );
      if (!isSubject && (verb < 0 || after.length === 0))
        for (const at of left.sort((a, b) => a - b).slice(0, Math.max(0, left.length - after.length))) mine.add(at);
    }
    const next = own[slot + 1];
    const isOneClause = tokens[extents[slot]?.first ?? 0]?.clause === tokens[extents[slot + 1]?.first ?? 0]?.clause;
    if (next && isOneClause) for (const at of own.at(-1)?.after.slice(after.length) ?? []) mine.add(at);
    shared.set(slot, mine);
  }
  return shared;
}

/** The values, or the names, of one sort in a sentence, and how strongly each word describes each. */
export class Slots {
  readonly extents: Extent[] = [];
  private readonly affinity: Affinity;
  private readonly shared: ReadonlyMap<number, ReadonlySet<number>>;
  /** Under "respectively", the phrase that each slot answers to, and the range of those phrases. */
  private readonly partners: { phrases: number[]; from: number; to: number } | undefined;

  constructor(
    readonly tokens: readonly Token[],
    sort: string,
  ) {
    for (const [at, token] of tokens.entries()) {
      if (sortOf(token) !== sort) continue;
      const last = this.extents.at(-1);
      if (sort === "name" && last?.last === at - 1)
        this.extents[this.extents.length - 1] = { first: last.first, last: at };
      else this.extents.push({ first: at, last: at });
    }
    this.affinity = new Affinity(tokens, this.extents);
    this.shared = sharedWords(tokens, this.extents, this.affinity);
    this.partners = tokens.some(({ key }) => key === "respectively") ? this.pairOff() : undefined;
  }

  private pairOff(): Slots["partners"] {
    const { tokens, extents } = this;
    const listed = extents.filter((extent, at) =>
      [extents[at - 1], extents[at + 1]].some(
        (other) =>
          other && (other.first < extent.first ? areListed(tokens, other, extent) : areListed(tokens, extent, other)),
      ),
    );
    const [first, last] = [listed[0]?.first ?? 0, listed.at(-1)?.last ?? 0];
    const isOtherAnd = (token: Token, at: number): boolean => token.key === "and" && (at < first || at > last);
    const before = tokens.findLastIndex((token, at) => at < first && isOtherAnd(token, at));
    const and = before >= 0 ? before : tokens.findIndex(isOtherAnd);
    if (listed.length < 2 || and < 0) return undefined;
    const phrases = [
      ...new Set(
        tokens
          .filter((token, at) => token.isContent && token.phrase <= (tokens[and]?.phrase ?? 0) && at < and + 8)
          .map(({ phrase }) => phrase),
      ),
    ].slice(-listed.length);
    return {
      phrases: extents.map((extent) => phrases[listed.indexOf(extent)] ?? -1),
      from: phrases[0] ?? 0,
      to: phrases.at(-1) ?? 0,
    };
  }

  indexOf(at: number): number {
    return this.extents.findIndex(({ first, last }) => first <= at && at <= last);
  }

  weight(slot: number, at: number): number {
    const { partners } = this;
    const phrase = this.tokens[at]?.phrase ?? -1;
    if (!partners || (partners.phrases[slot] ?? -1) < 0 || phrase < partners.from || phrase > partners.to)
      return this.shared.get(slot)?.has(at) ? SHARED : this.affinity.weight(slot, at);
    return phrase === partners.phrases[slot] ? 1 : 0.15;
  }
}

const memo = new WeakMap<readonly Token[], Map<string, Slots>>();

export function slotsOf(tokens: readonly Token[], sort: string): Slots {
  const bySort = memo.get(tokens) ?? new Map<string, Slots>();
  const slots = bySort.get(sort) ?? new Slots(tokens, sort);
  memo.set(tokens, bySort.set(sort, slots));
  return slots;
}
