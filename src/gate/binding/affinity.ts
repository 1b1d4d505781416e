import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../values/sentences.js";
import type { Token } from "../values/token.js";

/** A value's place in its sentence, as token indexes. */
export interface Extent {
  readonly first: number;
  readonly last: number;
}

const RANGE_MARKS = wordSet("to through - –");
const BEFORE_MEASURED = wordSet("of in per");
/** As in "A, and the B". */
const LONGEST_JOINER = 3;

/** How strongly a word describes the value that it belongs to, by where it stands. */
const STRENGTH = {
  trailing: 1.2,
  phraseAhead: 1,
  phraseBehind: 0.9,
  clauseAhead: 0.5,
  clauseBehind: 0.4,
  opening: 0.3,
  stray: 0.15,
} as const;
/** The share of its strength that a word loses with distance. */
const FADE = { perToken: 0.03, most: 0.4 } as const;
/** How strongly a word describes the other values. Of two earlier words, the nearer wins by a hair. */
const FAINT = { samePhrase: 0.3, earlier: 0.2, later: 0.1, nearness: 0.04, perToken: 0.002 } as const;

type Placement = keyof typeof STRENGTH;

const AHEAD: ReadonlySet<Placement> = new Set(["phraseAhead", "clauseAhead", "opening"]);

function isRange(tokens: readonly Token[], a: Extent, b: Extent): boolean {
  if (b.first - a.last !== 2 || !RANGE_MARKS.has(tokens[a.last + 1]?.key ?? "")) return false;
  return tokens[a.last]?.isValue === true && tokens[a.last]?.kind === tokens[b.first]?.kind;
}

function joinsList({ key, role, gap }: Token): boolean {
  return key === "," ? gap !== GAP.and : role === "and" || role === "article" || key === "nor";
}

/** Whether two values are neighbours in a list or a range: "12 and 91", "17, 40", "10–20". */
export function areListed(tokens: readonly Token[], a: Extent, b: Extent): boolean {
  const between = b.first - a.last - 1;
  if (between === 0 || between > LONGEST_JOINER) return false;
  if (isRange(tokens, a, b)) return true;
  for (let at = a.last + 1; at < b.first; at++) if (!joinsList(tokens[at] as Token)) return false;
  return true;
}

function endsNounPhrase(tokens: readonly Token[], at: number, limit: number): boolean {
  const { key, absorbed, gap, kind, role } = tokens[at] as Token;
  if (key === "-" || absorbed) return false;
  if ((gap > GAP.none && key !== "per") || kind === "mark" || VERBAL_ROLES.has(role)) return true;
  return at + 1 === limit && looksLikeVerb(tokens, at);
}

/** The words straight after a number that say what it counts: "open invoices", "of downtime", "in principal". */
function trailingEnd(tokens: readonly Token[], value: Extent, limit: number): number {
  let at = value.last + 1;
  if (!tokens[value.last]?.quantity) return at;
  if (BEFORE_MEASURED.has(tokens[at]?.key ?? "") && tokens[at + 1]?.word && !tokens[at + 1]?.capital) at++;
  while (at < limit && !endsNounPhrase(tokens, at, limit)) at++;
  // In "3 invoices Balance: $5" the last word belongs to what follows.
  return tokens[at]?.key === ":" && at + 1 === limit ? at - 1 : at;
}

/** Where a word stands between the value behind it and the one ahead, which may be in brackets. */
function placementOf(
  word: Token,
  behind: Token | undefined,
  ahead: Token | undefined,
  isBracketed: boolean,
): Placement {
  if (word.phrase === ahead?.phrase || (isBracketed && word.phrase + 1 === ahead?.phrase)) return "phraseAhead";
  if (word.phrase === behind?.phrase) return "phraseBehind";
  if (word.clause === ahead?.clause) return "clauseAhead";
  if (!behind) return "opening";
  return word.clause === behind.clause ? "clauseBehind" : "stray";
}

/**
 * How strongly each word of a sentence describes each of its values of one kind. A word belongs to the value in its
 * own phrase; it still faintly describes the others, as "revenue" does in "revenue was 5 in May and 6 in June".
 */
export class Affinity {
  /** For each token, the value that it belongs to. */
  private readonly owner: number[];
  private readonly strength: number[];
  /** For each value, the first value of the list that it is in. */
  private readonly list: number[] = [];

  constructor(
    private readonly tokens: readonly Token[],
    private readonly values: readonly Extent[],
  ) {
    this.owner = new Array<number>(tokens.length).fill(-1);
    this.strength = new Array<number>(tokens.length).fill(0);
    for (let at = 0; at < values.length; at++)
      this.list.push(this.continuesList(at) ? (this.list[at - 1] as number) : at);
    for (let at = 0; at <= values.length; at++) this.assignBefore(at);
  }

  /** The weight of the token at `at` for the value at `value`, an index into the constructor's list. */
  weight(value: number, at: number): number {
    if (this.owns(value, at)) return this.strength[at] ?? 0;
    const { first } = this.values[value] as Extent;
    if (this.tokens[at]?.phrase === this.tokens[first]?.phrase) return FAINT.samePhrase;
    return at < first ? FAINT.earlier + Math.max(0, FAINT.nearness - FAINT.perToken * (first - at)) : FAINT.later;
  }

  owns(value: number, at: number): boolean {
    const owner = this.owner[at] ?? -1;
    return owner >= 0 && this.list[owner] === this.list[value];
  }

  /** In "score 92, 3 alerts" the two numbers are no list: a bare comma needs a third value after it. */
  private continuesList(at: number): boolean {
    const { tokens, values } = this;
    const [previous, value, next] = [values[at - 1], values[at] as Extent, values[at + 1]];
    if (!previous || !areListed(tokens, previous, value)) return false;
    if (tokens[previous.first]?.quantity?.unit !== tokens[value.first]?.quantity?.unit) return false;
    const endsList = tokens.slice(previous.last + 1, value.first).some(({ key }) => key !== ",");
    return endsList || (next !== undefined && areListed(tokens, value, next));
  }

  /** Shares out the words between the value at `nth` and the one before it. Either may be missing. */
  private assignBefore(nth: number): void {
    const { tokens } = this;
    const before = this.values[nth - 1];
    const start = before ? before.last + 1 : 0;
    const limit = this.values[nth]?.first ?? tokens.length;
    const trailing = before ? trailingEnd(tokens, before, limit) : 0;
    const behind = before && tokens[before.last];
    const isBracketed = tokens[limit - 1]?.key === "(";
    for (let at = start; at < limit; at++) {
      const placement =
        at < trailing ? "trailing" : placementOf(tokens[at] as Token, behind, tokens[limit], isBracketed);
      const isAhead = AHEAD.has(placement);
      const distance = isAhead ? limit - 1 - at : at - start;
      this.owner[at] = isAhead ? nth : nth - 1;
      this.strength[at] = STRENGTH[placement] * (1 - Math.min(FADE.most, FADE.perToken * distance));
    }
  }
}
