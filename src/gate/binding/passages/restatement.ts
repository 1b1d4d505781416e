import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { type Finding, type FindingClass, finding } from "../../findings.js";
import type { Token } from "../../values/token.js";
import type { Extent } from "../affinity.js";
import type { Alignment, Segment } from "./align.js";
import type { Candidate } from "./candidate.js";
import type { Library } from "./library.js";
import type { Setting } from "./setting.js";
import { mentionsIn } from "./slots.js";

/** A draft's token and the token of the evidence that it repeats, as indexes. */
export interface Pair {
  readonly stated: number;
  readonly source: number;
}

/** In tokens, on each side of the segment. */
const MENTION_REACH = 60;
const LONGEST_QUOTE = 300;

function quote({ passage, start, end }: Sentence): string {
  const text = passage.text.slice(start, end).replace(/\s+/g, " ");
  return `${passage.item.id} says: "${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;
}

/**
 * One segment of a statement beside the sentence that it restates. This is all that a rule on passages sees.
 * By custom `at` is an index into `tokens`, and `position` one into `source`.
 */
export class Restatement implements Setting {
  /** The whole statement, of which `indexes` are this segment's. */
  readonly tokens: readonly Token[];
  readonly indexes: number[] = [];
  readonly home: Candidate;
  readonly sentence: Sentence;
  readonly source: readonly Token[];
  readonly pairs: Pair[] = [];
  /** The names and values in and near the segment. */
  readonly mentions: readonly Extent[];
  readonly topic: readonly Token[];
  readonly neighbours: readonly Token[];
  readonly question: readonly Token[];
  /** Words that the sentence lacks but says in another way. */
  readonly accounted = new Set<number>();
  readonly findings: Finding[] = [];

  constructor(
    readonly statement: Statement,
    readonly alignment: Alignment,
    readonly segment: Segment,
    readonly library: Library,
    setting: Setting,
  ) {
    const { first, end, home } = segment;
    this.tokens = alignment.tokens;
    this.home = home;
    this.sentence = home.sentence;
    this.source = home.sentence.tokens;
    this.mentions = mentionsIn(this.tokens, first - MENTION_REACH, end + MENTION_REACH);
    this.topic = setting.topic;
    this.neighbours = setting.neighbours;
    this.question = setting.question;
    for (let at = first; at < end; at++) {
      this.indexes.push(at);
      if (this.isMatched(at)) this.pairs.push({ stated: at, source: this.positionOf(at) });
    }
  }

  contains(at: number): boolean {
    return this.segment.first <= at && at < this.segment.end;
  }

  /** Where a token stands in the sentence that its own segment restates, or -1. */
  positionOf(at: number): number {
    return this.alignment.position[at] ?? -1;
  }

  isMatched(at: number): boolean {
    return this.positionOf(at) >= 0;
  }

  /** Whether any token of the statement repeats the source's token at `position`. */
  repeats(position: number): boolean {
    return this.home.isRepeated(position);
  }

  report(findingClass: FindingClass, at: number, why: string, sentence = this.sentence): void {
    this.findings.push(finding(findingClass, this.tokens[at] as Token, () => `${why} ${quote(sentence)}`));
  }
}
