import type { Sentence } from "../../evidence/passages.js";
import type { Token } from "../../values/token.js";
import { indexesWhere, isContent } from "../../values/token-queries.js";
import { isAmong, LIKENESS, likeness, matches } from "./match.js";

const MOST_PLACES = 12;
const NEARBY_SENTENCES = 2;

/** What a sentence takes for granted: its title, its headings, the passage's opening and the sentences just before. */
function contextOf({ passage, index, above }: Sentence): Token[] {
  const before = passage.sentences.slice(Math.max(0, index - NEARBY_SENTENCES), index);
  const opening = index > NEARBY_SENTENCES ? passage.sentences.slice(0, 1) : [];
  return passage.heading.concat(above, ...opening.concat(before).map(({ tokens }) => tokens)).filter(isContent);
}

/** A sentence that a statement may restate. */
export class Candidate {
  /** For each of the statement's tokens, where it occurs in the sentence, and how closely at best. */
  readonly positions: (number[] | undefined)[];
  readonly likeness: number[];
  private knownContext: Token[] | undefined;
  private readonly foundInContext = new Map<Token, Token | undefined>();

  constructor(
    readonly sentence: Sentence,
    tokens: readonly Token[],
  ) {
    this.positions = new Array(tokens.length).fill(undefined);
    this.likeness = new Array(tokens.length).fill(LIKENESS.none);
    const content = indexesWhere(sentence.tokens, isContent);
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      if (token.isContent) this.locate(token, at, content);
    }
  }

  private locate(token: Token, at: number, among: readonly number[]): void {
    for (const position of among) {
      const like = likeness(token, this.sentence.tokens[position] as Token);
      if (like === LIKENESS.none) continue;
      const places = this.positions[at];
      if (!places) this.positions[at] = [position];
      else if (places.length < MOST_PLACES) places.push(position);
      this.likeness[at] = Math.max(like, this.likeness[at] ?? 0);
    }
  }

  get context(): readonly Token[] {
    this.knownContext ??= contextOf(this.sentence);
    return this.knownContext;
  }

  inContext(token: Token): Token | undefined {
    if (this.foundInContext.has(token)) return this.foundInContext.get(token);
    const found = this.context.find((source) => matches(token, source));
    this.foundInContext.set(token, found);
    return found;
  }

  isInHeading(token: Token): boolean {
    const found = this.inContext(token);
    return found !== undefined && this.sentence.passage.heading.includes(found);
  }

  /** Whether the sentence has the token, or takes it for granted. */
  speaksOf(token: Token): boolean {
    return isAmong(token, this.sentence.tokens) || this.inContext(token) !== undefined;
  }

  /** Whether any token of the statement repeats the sentence's token at `position`. */
  isRepeated(position: number): boolean {
    for (const places of this.positions) if (places?.includes(position)) return true;
    return false;
  }
}
