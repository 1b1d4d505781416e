import type { Sentence } from "../../evidence/passages.js";
import { best } from "../../lists.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { successorOf } from "./authority.js";
import { Candidate } from "./candidate.js";
import type { Library } from "./library.js";
import { differInPrefix, likeness } from "./match.js";
import { hasDenial } from "./negation.js";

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

/** A run of tokens that is never split between two sentences, and the break before it. */
interface Chunk {
  readonly first: number;
  end: number;
  readonly gap: number;
}

/** The best way to arrive at a candidate: its score, and the candidate of the chunk before. */
interface Step {
  readonly origin: number;
  readonly score: number;
}

/** What it costs to move to another sentence, by the strength of the break in the draft. */
const SWITCH_COST: Readonly<Record<number, number>> = {
  [GAP.preposition]: 1.15,
  [GAP.comma]: 0.65,
  [GAP.and]: 0.65,
  [GAP.clause]: 0.25,
};
const OTHER_PASSAGE_COST = 0.2;
const GAIN = { sharedDenial: 0.45, sameWordBefore: 0.1, inContext: 0.45 } as const;
const PRIOR = { topicWord: 0.2, wholeTopic: 0.6, superseded: 0.7, tokensPerPoint: 2000 } as const;
const SUPPORT = { sameWordBefore: 0.3, samePhrase: 2, otherPhrase: 0.7 } as const;
/** In tokens: how far a word's neighbours reach, and the distances at which their support is halved. */
const DISTANCE = { neighbours: 8, otherClause: 4, halvesInDraft: 4, halvesInSource: 2 } as const;

function breakBefore(tokens: readonly Token[], at: number): number {
  const token = tokens[at] as Token;
  if (token.key === ":") return GAP.comma;
  if (token.key === "of" && !tokens[at + 1]?.isValue) return GAP.none;
  const opensAmount = token.gap === GAP.none && token.quantity?.unit !== undefined && tokens[at - 1]?.isContent;
  return opensAmount ? GAP.preposition : token.gap;
}

function chunksOf(tokens: readonly Token[]): Chunk[] {
  const chunks: Chunk[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const last = chunks.at(-1);
    const gap = breakBefore(tokens, at);
    if (last && gap === GAP.none) last.end = at + 1;
    else chunks.push({ first: at, end: at + 1, gap });
  }
  return chunks;
}

function tokenGain(candidate: Candidate, tokens: readonly Token[], at: number, weight: number): number {
  const token = tokens[at] as Token;
  const places = candidate.positions[at];
  if (!places) return !token.quantity?.unit && candidate.inContext(token) ? weight * GAIN.inContext : 0;
  const runsOn = places.some((position) => candidate.sentence.tokens[position - 1]?.term === tokens[at - 1]?.term);
  return weight * (candidate.likeness[at] ?? 0) + (runsOn ? GAIN.sameWordBefore : 0);
}

function chunkGain(candidate: Candidate, tokens: readonly Token[], weights: readonly number[], chunk: Chunk): number {
  let sum = 0;
  for (let at = chunk.first; at < chunk.end; at++) {
    const weight = weights[at] ?? 0;
    if (tokens[at]?.role === "negator" && hasDenial(candidate.sentence.tokens)) sum += GAIN.sharedDenial;
    if (weight > 0) sum += tokenGain(candidate, tokens, at, weight);
  }
  return sum;
}

/** A sentence's standing before any of the statement's words is counted. Of two that tie, the shorter wins. */
function priorOf(candidate: Candidate, topic: readonly Token[], library: Library): number {
  const { passage, tokens } = candidate.sentence;
  let shared = 0;
  for (const token of topic) if (candidate.speaksOf(token)) shared += PRIOR.topicWord * library.weightOf(token);
  const penalty = successorOf(passage.item) === undefined ? 0 : PRIOR.superseded;
  return Math.min(PRIOR.wholeTopic, shared) - penalty - tokens.length / PRIOR.tokensPerPoint;
}

/** Stays with candidate `to`, or comes from one whose lead is worth the switch. */
function bestStep(
  candidates: readonly Candidate[],
  scores: readonly number[],
  to: number,
  prior: number,
  gap: number,
): Step {
  const passage = candidates[to]?.sentence.passage;
  let origin = to;
  let score = scores[to] ?? 0;
  for (let from = 0; from < candidates.length; from++) {
    const passageCost = candidates[from]?.sentence.passage === passage ? 0 : OTHER_PASSAGE_COST;
    const switched = (scores[from] ?? 0) - ((SWITCH_COST[gap] ?? 0) + passageCost - Math.min(0, prior));
    if (switched <= score) continue;
    origin = from;
    score = switched;
  }
  return { origin, score };
}

/** The cheapest way through the candidates, a chunk at a time. */
function chooseHomes(
  tokens: readonly Token[],
  candidates: readonly Candidate[],
  weights: readonly number[],
  priors: readonly number[],
): Segment[] {
  const chunks = chunksOf(tokens);
  const origins: number[][] = [];
  let scores = priors;
  for (const chunk of chunks) {
    const steps = priors.map((prior, to) =>
      chunk.first === 0 ? { origin: to, score: prior } : bestStep(candidates, scores, to, prior, chunk.gap),
    );
    origins.push(steps.map(({ origin }) => origin));
    scores = steps.map(({ score }, to) => score + chunkGain(candidates[to] as Candidate, tokens, weights, chunk));
  }
  const segments: Segment[] = [];
  let chosen = scores.indexOf(Math.max(...scores));
  for (let index = chunks.length - 1; index >= 0; index--) {
    const { first, end } = chunks[index] as Chunk;
    const home = candidates[chosen] as Candidate;
    const next = segments.at(-1);
    if (next?.home === home) segments[segments.length - 1] = { first, end: next.end, home };
    else segments.push({ first, end, home });
    chosen = origins[index]?.[chosen] ?? chosen;
  }
  return segments.reverse();
}

/** How much less a neighbour counts for standing away from where the draft has it, and for having several places. */
function scatterOf({ positions, sentence }: Candidate, neighbour: number, position: number, offset: number): number {
  const source = sentence.tokens;
  let offBy = Number.POSITIVE_INFINITY;
  let count = 0;
  for (const place of positions[neighbour] ?? []) {
    if (place === position) continue;
    const clauseCost = source[place]?.clause === source[position]?.clause ? 0 : DISTANCE.otherClause;
    offBy = Math.min(offBy, Math.abs(place - position - offset) + clauseCost);
    count++;
  }
  return count === 0 ? 1 : (1 + offBy / DISTANCE.halvesInSource) * count;
}

/** How well the token at `at` and its neighbours agree with its standing at `position`. */
function supportFor(tokens: readonly Token[], { first, end, home }: Segment, at: number, position: number): number {
  const token = tokens[at] as Token;
  const source = home.sentence.tokens;
  let sum = likeness(token, source[position] as Token);
  if (source[position - 1]?.key === tokens[at - 1]?.key) sum += SUPPORT.sameWordBefore;
  const last = Math.min(end - 1, at + DISTANCE.neighbours);
  for (let other = Math.max(first, at - DISTANCE.neighbours); other <= last; other++) {
    if (other === at) continue;
    const weight = tokens[other]?.phrase === token.phrase ? SUPPORT.samePhrase : SUPPORT.otherPhrase;
    sum += weight / scatterOf(home, other, position, other - at) / (1 + Math.abs(other - at) / DISTANCE.halvesInDraft);
  }
  return sum;
}

/** Of a word's several places in a sentence, the one nearest to where its neighbours are. */
function choosePosition(tokens: readonly Token[], segment: Segment, at: number): number {
  const { positions, sentence } = segment.home;
  const places = positions[at];
  if (!places || places.length === 1) return places?.[0] ?? -1;
  const unturned = places.filter((place) => !differInPrefix(tokens[at] as Token, sentence.tokens[place] as Token));
  return best(unturned.length > 0 ? unturned : places, (place) => supportFor(tokens, segment, at, place))[0] ?? -1;
}

/** `topic` is what the statement takes for granted; it only tips the choice between sentences. */
export function align(
  tokens: readonly Token[],
  topic: readonly Token[],
  sentences: readonly Sentence[],
  library: Library,
): Alignment {
  const weights = tokens.map((token) => library.weightOf(token));
  const candidates = sentences.map((sentence) => new Candidate(sentence, tokens));
  const priors = candidates.map((candidate) => priorOf(candidate, topic, library));
  const segments = candidates.length > 0 ? chooseHomes(tokens, candidates, weights, priors) : [];
  const position = new Array<number>(tokens.length).fill(-1);
  for (const segment of segments)
    for (let at = segment.first; at < segment.end; at++) position[at] = choosePosition(tokens, segment, at);
  return { tokens, candidates, segments, position, weights };
}
