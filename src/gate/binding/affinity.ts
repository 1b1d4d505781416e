import { VERBAL_ROLES } from "../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../values/sentences.js";
import type { Token } from "../values/token.js";

/** A value's place in its sentence, as token indexes. */
export interface Extent {
  readonly first: number;
  readonly last: number;
}

const isRange = (tokens: readonly Token[], a: Extent, b: Extent): boolean =>
  tokens[a.last]?.isValue === true && tokens[a.last]?.kind === tokens[b.first]?.kind;

/** Whether two values are neighbours in a list or a range: "12 and 91", "17, 40", "10–20". */
export function areListed(tokens: readonly Token[], a: Extent, b: Extent): boolean {
  if (b.first - a.last > 4 || b.first === a.last + 1) return false;
  for (let at = a.last + 1; at < b.first; at++) {
    const token = tokens[at] as Token;
    if (/^(?:to|through|-|–)$/.test(token.key) && b.first - a.last === 2 && isRange(tokens, a, b)) return true;
    if (token.key !== "," && token.role !== "and" && token.role !== "article" && token.key !== "nor") return false;
    if (token.key === "," && token.gap === GAP.and) return false;
  }
  return true;
}

/** The words straight after a number that say what it counts: "open invoices", "of downtime", "in principal". */
function trailingEnd(tokens: readonly Token[], value: Extent, limit: number): number {
  let at = value.last + 1;
  if (!tokens[value.last]?.quantity) return at;
  if (/^(?:of|in|per)$/.test(tokens[at]?.key ?? "") && tokens[at + 1]?.word && !tokens[at + 1]?.capital) at++;
  for (; at < limit; at++) {
    const token = tokens[at] as Token;
    if (token.key === "-" || token.absorbed) continue;
    if (token.gap > GAP.none && token.key !== "per") break;
    if (token.kind === "mark" || VERBAL_ROLES.has(token.role) || (looksLikeVerb(tokens, at) && at + 1 === limit)) break;
  }
  // In "3 invoices Balance: $5" the last word belongs to what follows.
  return tokens[at]?.key === ":" && at + 1 === limit ? at - 1 : at;
}

const FAINT = { samePhrase: 0.3, earlier: 0.2, later: 0.1 } as const;

/**
 * How strongly each word of a sentence describes each of its values of one kind. A word belongs to the value in its
 * own phrase; it still faintly describes the others, as "revenue" does in "revenue was 5 in May and 6 in June".
 */
export class Affinity {
  private readonly owner: number[];
  private readonly strength: number[];
  private readonly list: number[] = [];

  constructor(
    private readonly tokens: readonly Token[],
    private readonly values: readonly Extent[],
  ) {
    this.owner = new Array<number>(tokens.length).fill(-1);
    this.strength = new Array<number>(tokens.length).fill(0);
    for (const [at, value] of values.entries()) {
      const previous = values[at - 1];
      this.list.push(
        previous && areListed(tokens, previous, value) && !this.isLabelled(at) ? (this.list[at - 1] ?? at) : at,
      );
      this.assignBetween(at - 1, at);
    }
    this.assignBetween(values.length - 1, values.length);
  }

  /** In "score 92, 3 alerts" the two numbers are no list, because each has words of its own. */
  private isLabelled(at: number): boolean {
    const [previous, value] = [this.values[at - 1] as Extent, this.values[at] as Extent];
    const [a, b] = [this.tokens[previous.first]?.quantity, this.tokens[value.first]?.quantity];
    if (a?.unit !== b?.unit) return true;
    const isEnded = this.tokens.slice(previous.last + 1, value.first).some((token) => token.key !== ",");
    const next = this.values[at + 1];
    return !isEnded && !(next && areListed(this.tokens, value, next));
  }

  private assignBetween(left: number, right: number): void {
    const { tokens } = this;
    const [before, after] = [this.values[left], this.values[right]];
    const limit = after?.first ?? tokens.length;
    const trailing = before ? trailingEnd(tokens, before, limit) : 0;
    const [leftToken, rightToken] = [before && tokens[before.last], after && tokens[after.first]];
    const opensBracket = tokens[limit - 1]?.key === "(";
    for (let at = before ? before.last + 1 : 0; at < limit; at++) {
      const { phrase, clause } = tokens[at] as Token;
      const [toLeft, toRight] = [at - (before?.last ?? 0), limit - at];
      let [owner, strength] = [left, 0.4];
      if (at < trailing) strength = 1.2;
      else if (phrase === rightToken?.phrase || (opensBracket && phrase + 1 === rightToken?.phrase))
        [owner, strength] = [right, 1];
      else if (phrase === leftToken?.phrase) strength = 0.9;
      else if (clause === rightToken?.clause || !before)
        [owner, strength] = [right, clause === rightToken?.clause ? 0.5 : 0.3];
      else if (clause !== leftToken?.clause) strength = 0.15;
      this.owner[at] = owner;
      this.strength[at] = strength * (1 - Math.min(0.4, 0.03 * ((owner === left ? toLeft : toRight) - 1)));
    }
  }

  /** The weight of the token at `at` for the value at `value`, an index into the constructor's list. */
  weight(value: number, at: number): number {
    const owner = this.owner[at] ?? -1;
    if (owner >= 0 && this.list[owner] === this.list[value]) return this.strength[at] ?? 0;
    const { first } = this.values[value] as Extent;
    if (this.tokens[at]?.phrase === this.tokens[first]?.phrase) return FAINT.samePhrase;
    return at < first ? FAINT.earlier + Math.max(0, 0.04 - 0.002 * (first - at)) : FAINT.later;
  }

  owns(value: number, at: number): boolean {
    const owner = this.owner[at] ?? -1;
    return owner >= 0 && this.list[owner] === this.list[value];
  }
}
