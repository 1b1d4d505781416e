import type { Token } from "../../values/token.js";
import { indexesWhere } from "../../values/token-queries.js";
import { areOpposites } from "./match.js";
import type { Pair, Restatement } from "./restatement.js";

/** In tokens. "Before" and "after" are placed by their nearest neighbours alone. */
const REACH = { neighbours: 6, sequence: 2, opposite: 8 } as const;
const OTHER_PHRASE = 4;
const CLEARLY_NEARER = 0.3;

function anchorsOf({ tokens, pairs }: Restatement, at: number): Pair[] {
  const { phrase, role } = tokens[at] as Token;
  const reach = role === "sequence" ? REACH.sequence : REACH.neighbours;
  return pairs.filter(
    ({ stated }) => stated !== at && tokens[stated]?.phrase === phrase && Math.abs(stated - at) <= reach,
  );
}

function distanceFrom(anchors: readonly Pair[], source: readonly Token[], at: number, position: number): number {
  let sum = 0;
  for (const anchor of anchors) {
    const phraseCost = source[anchor.source]?.phrase === source[position]?.phrase ? 0 : OTHER_PHRASE;
    sum += (Math.abs(anchor.source - position) + phraseCost) / (1 + Math.abs(anchor.stated - at));
  }
  return sum / anchors.length;
}

/** Where the source has a word's opposite, at the place that the word's neighbours point to. */
function oppositeOf(restatement: Restatement, at: number): number | undefined {
  const { tokens, source } = restatement;
  const token = tokens[at] as Token;
  if (!token.isContent || !token.word?.antonyms.length) return undefined;
  const isMatched = restatement.isMatched(at);
  const anchors = anchorsOf(restatement, at);
  const saysBoth = isMatched && !token.role && tokens.some((other) => areOpposites(token, other));
  if (anchors.length === 0 || saysBoth) return undefined;
  const distance = (position: number): number => distanceFrom(anchors, source, at, position);
  const [nearest] = indexesWhere(source, (other) => other.isContent && areOpposites(token, other))
    .filter((position) => isMatched || token.role !== undefined || !restatement.repeats(position))
    .sort((a, b) => distance(a) - distance(b));
  if (nearest === undefined) return undefined;
  const isMeant = isMatched
    ? distance(nearest) < distance(restatement.positionOf(at)) - CLEARLY_NEARER
    : anchors.some((anchor) => Math.abs(anchor.source - nearest) <= REACH.opposite);
  return isMeant ? nearest : undefined;
}

/** The draft's words that stand where the source has their opposites. */
export function oppositesIn(restatement: Restatement): Pair[] {
  const opposites: Pair[] = [];
  for (const stated of restatement.indexes) {
    const source = oppositeOf(restatement, stated);
    if (source !== undefined) opposites.push({ stated, source });
  }
  return opposites;
}
