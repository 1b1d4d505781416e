import type { Sentence } from "../../evidence/passages.js";
import { textField } from "../../evidence/sources.js";
import { best } from "../../lists.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { contextOf, type Library } from "./library.js";
import { likeness } from "./match.js";
import { negationsOf } from "./negation.js";

const MOST_PLACES = 12;

/** A sentence that a statement may restate, and where each of the statement's tokens occurs in it. */
export class Candidate {
  readonly positions: (number[] | undefined)[];
  readonly likeness: number[];
  private context: Token[] | undefined;
  private readonly found = new Map<Token, Token | undefined>();

  constructor(
    readonly sentence: Sentence,
    tokens: readonly Token[],
  ) {
    this.positions = new Array(tokens.length).fill(undefined);
    this.likeness = new Array(tokens.length).fill(0);
    const sources = sentence.tokens;
    const content = [...sources.keys()].filter((at) => sources[at]?.isContent);
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (!token.isContent) continue;
      for (const position of content) {
        const like = likeness(token, sources[position] as Token);
        if (like === 0) continue;
        const places = this.positions[at];
        if (!places) this.positions[at] = [position];
        else if (places.length < MOST_PLACES) places.push(position);
        this.likeness[at] = Math.max(like, this.likeness[at] ?? 0);
      }
    }
  }

  get contextTokens(): readonly Token[] {
    this.context ??= contextOf(this.sentence);
    return this.context;
  }

  inContext(token: Token): Token | undefined {
    if (!this.found.has(token))
      this.found.set(
        token,
        this.contextTokens.find((source) => likeness(token, source) > 0),
      );
    return this.found.get(token);
  }
}

/** A run of a statement's tokens, from `first` up to `end`, that restates one sentence. */
export interface Segment {
  readonly first: number;
  readonly end: number;
  readonly home: Candidate;
}

export interface Alignment {
  readonly tokens: readonly Token[];
  readonly candidates: readonly Candidate[];
  readonly segments: readonly Segment[];
  /** For each token, its position in its segment's sentence, or -1. */
  readonly position: readonly number[];
  readonly weights: readonly number[];
}

/** What it costs to move to another sentence, by the strength of the break in the draft. */
const SWITCH_COST: Readonly<Record<number, number>> = {
  [GAP.preposition]: 1.15,
  [GAP.comma]: 0.65,
  [GAP.and]: 0.65,
  [GAP.clause]: 0.25,
};
const OTHER_PASSAGE_COST = 0.2;
const IN_CONTEXT = 0.45;

function chunksOf(tokens: readonly Token[]): { first: number; end: number; gap: number }[] {
  const chunks: { first: number; end: number; gap: number }[] = [];
  for (const [at, token] of tokens.entries()) {
    const last = chunks.at(-1);
    const opensAmount =
      token.gap === GAP.none && token.quantity?.unit !== undefined && tokens[at - 1]?.isContent === true;
    const gap = token.key === ":" ? GAP.comma : opensAmount ? GAP.preposition : token.gap;
    if (last && (gap === GAP.none || (token.key === "of" && !tokens[at + 1]?.isValue))) last.end = at + 1;
    else chunks.push({ first: at, end: at + 1, gap });
  }
  return chunks;
}

function gain(
  candidate: Candidate,
  tokens: readonly Token[],
  weights: readonly number[],
  first: number,
  end: number,
): number {
  let sum = 0;
  for (let at = first; at < end; at++) {
    const weight = weights[at] ?? 0;
    if (tokens[at]?.role === "negator" && negationsOf(candidate.sentence.tokens).some(({ strong }) => strong))
      sum += 0.45;
    if (weight === 0) continue;
    const token = tokens[at] as Token;
    const like = candidate.likeness[at] ?? 0;
    const runsOn =
      like > 0 &&
      candidate.positions[at]?.some(
        (position) => candidate.sentence.tokens[position - 1]?.term === tokens[at - 1]?.term,
      );
    sum +=
      like > 0
        ? weight * like + (runsOn ? 0.1 : 0)
        : !token.quantity?.unit && candidate.inContext(token)
          ? weight * IN_CONTEXT
          : 0;
  }
  return sum;
}

/** The cheapest way through the candidates, a chunk at a time. */
function chooseHomes(
  tokens: readonly Token[],
  candidates: readonly Candidate[],
  weights: readonly number[],
  priors: readonly number[],
): Segment[] {
  const chunks = chunksOf(tokens);
  let scores = [...priors];
  const steps = chunks.map(({ first, end, gap }, index) => {
    const from = candidates.map((candidate, to) => {
      let [origin, top] = [to, scores[to] ?? 0];
      for (const [other, { sentence }] of index === 0 ? [] : candidates.entries()) {
        const cost =
          (SWITCH_COST[gap] ?? 0) +
          (sentence.passage === candidate.sentence.passage ? 0 : OTHER_PASSAGE_COST) -
          Math.min(0, priors[to] ?? 0);
        if ((scores[other] ?? 0) - cost > top) [origin, top] = [other, (scores[other] ?? 0) - cost];
      }
      return { origin, score: top + gain(candidate, tokens, weights, first, end) };
    });
    scores = from.map(({ score }) => score);
    return from;
  });
  const segments: Segment[] = [];
  let state = scores.indexOf(Math.max(...scores));
  for (let index = chunks.length - 1; index >= 0; index--) {
    const { first, end } = chunks[index] as (typeof chunks)[number];
    const [home, next] = [candidates[state] as Candidate, segments.at(-1)];
    if (next?.home === home) segments[segments.length - 1] = { first, end: next.end, home };
    else segments.push({ first, end, home });
    state = steps[index]?.[state]?.origin ?? state;
  }
  return segments.reverse();
}

/** Of a word's several places in a sentence, the one nearest to where its neighbours are. */
function choosePosition(tokens: readonly Token[], { first, end, home }: Segment, at: number): number {
  const places = home.positions[at] ?? [];
  const unturned = places.filter(
    (place) => Boolean(home.sentence.tokens[place]?.word?.negates) === Boolean(tokens[at]?.word?.negates),
  );
  const options = unturned.length > 0 ? unturned : places;
  if (options.length <= 1) return options[0] ?? -1;
  const source = home.sentence.tokens;
  const support = (position: number): number => {
    let sum =
      likeness(tokens[at] as Token, source[position] as Token) +
      (source[position - 1]?.key === tokens[at - 1]?.key ? 0.3 : 0);
    for (let other = Math.max(first, at - 8); other < Math.min(end, at + 9); other++) {
      const places = other === at ? [] : (home.positions[other] ?? []).filter((place) => place !== position);
      const offBy = Math.min(
        ...places.map(
          (place) =>
            Math.abs(place - position - (other - at)) + (source[place]?.clause === source[position]?.clause ? 0 : 4),
        ),
      );
      sum +=
        (tokens[other]?.phrase === tokens[at]?.phrase ? 2 : 0.7) /
        ((1 + offBy / 2) * places.length || 1) /
        (1 + Math.abs(other - at) / 4);
    }
    return sum;
  };
  return best(options, (position) => 1 + support(position))[0] ?? -1;
}

/** `topic` is what the statement takes for granted; it only tips the choice between sentences. */
export function align(
  tokens: readonly Token[],
  topic: readonly Token[],
  sentences: readonly Sentence[],
  library: Library,
): Alignment {
  const weights = tokens.map((token) => (token.isContent ? library.weightOf(token) : 0));
  const candidates = sentences.map((sentence) => new Candidate(sentence, tokens));
  const priors = candidates.map((candidate) => {
    const { passage, tokens: source } = candidate.sentence;
    const shared = topic.filter(
      (token) => source.some((other) => likeness(token, other) > 0) || candidate.inContext(token),
    );
    const isSuperseded = textField(passage.item, "supersededBy") !== undefined;
    return (
      Math.min(
        0.6,
        shared.reduce((sum, token) => sum + 0.2 * library.weightOf(token), 0),
      ) -
      (isSuperseded ? 0.7 : 0) -
      source.length / 2000
    );
  });
  const segments = candidates.length > 0 ? chooseHomes(tokens, candidates, weights, priors) : [];
  const position = new Array<number>(tokens.length).fill(-1);
  for (const segment of segments)
    for (let at = segment.first; at < segment.end; at++) position[at] = choosePosition(tokens, segment, at);
  return { tokens, candidates, segments, position, weights };
}
