import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { type Finding, type FindingClass, finding } from "../../findings.js";
import type { Token } from "../../values/token.js";
import type { Alignment, Segment } from "./align.js";
import type { Library } from "./library.js";

/** A draft's token and the token of the evidence that it repeats, as indexes. */
export interface Pair {
  readonly stated: number;
  readonly source: number;
}

export interface Setting {
  /** What the statement takes for granted: its headings, and the subject that a pronoun stands for. */
  readonly topic: readonly Token[];
  /** The words of the statements before and after it. */
  readonly neighbours: readonly Token[];
  readonly question: readonly Token[];
}

/** One segment of a statement beside the sentence that it restates. This is all that a rule on passages sees. */
export class Restatement {
  readonly tokens: readonly Token[];
  readonly source: readonly Token[];
  readonly sentence: Sentence;
  readonly pairs: Pair[] = [];
  /** Words that the sentence lacks but says in another way. */
  readonly accounted = new Set<number>();

  constructor(
    readonly statement: Statement,
    readonly alignment: Alignment,
    readonly segment: Segment,
    readonly library: Library,
    private readonly setting: Setting,
    private readonly findings: Finding[],
  ) {
    this.tokens = alignment.tokens;
    this.sentence = segment.home.sentence;
    this.source = this.sentence.tokens;
    for (let stated = segment.first; stated < segment.end; stated++) {
      const source = alignment.position[stated] ?? -1;
      if (source >= 0) this.pairs.push({ stated, source });
    }
  }

  get topic(): readonly Token[] {
    return this.setting.topic;
  }

  get neighbours(): readonly Token[] {
    return this.setting.neighbours;
  }

  get question(): readonly Token[] {
    return this.setting.question;
  }

  isAsked({ term }: Token): boolean {
    return this.setting.question.some((asked) => asked.term === term);
  }

  /** Whether any token of the statement repeats the source's token at `position`. */
  repeats(position: number): boolean {
    return this.segment.home.positions.some((places) => places?.includes(position));
  }

  *indexes(): Generator<number> {
    for (let at = this.segment.first; at < this.segment.end; at++) yield at;
  }

  report(findingClass: FindingClass, at: number, why: string, sentence = this.sentence): void {
    this.findings.push(finding(findingClass, this.tokens[at] as Token, () => `${why} ${quote(sentence)}`));
  }
}

function quote({ passage, start, end }: Sentence): string {
  const text = passage.text.slice(start, end).replace(/\s+/g, " ");
  return `${passage.item.id} says: "${text.length > 300 ? `${text.slice(0, 300)}…` : text}"`;
}
