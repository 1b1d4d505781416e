import { itemAt } from "../lists.js";
import { wordSet } from "../rulebook/grammar.js";
import { type Clause, parse, parseRow } from "../syntax/clauses.js";
import type { Reader, Token } from "../values/token.js";
import { isOneOf } from "../values/token-queries.js";
import { type Answer, answerOf } from "./answer.js";
import { BlockReader, type Utterance } from "./block-reader.js";
import { type Block, readBlocks } from "./blocks.js";
import { type Framing, framingOf, startOfAside } from "./framing.js";
import type { CitationTest } from "./visible.js";

/** A sentence, heading or table row: what is judged, and dropped, as a whole. */
export interface Statement extends Utterance {
  readonly block: Block;
  readonly clauses: readonly Clause[];
  /** An offer or a question that ends it. It is not among the tokens. */
  readonly aside: readonly Token[];
  /** It introduces what follows, so it need state no fact itself. */
  readonly leads: boolean;
  readonly framing: Framing | undefined;
  /** The heading, lead-in, list item or salutation that it stands under. */
  readonly parent: Statement | undefined;
  /** A "Yes" or "No" that opens it. It is not among the tokens. */
  readonly answer: Answer | undefined;
}

/** A scope is closed by another at its own level or a lower one. Headings take the levels 1 to 6. */
const LEVEL = { salutation: 0, boldLine: 7, leadIn: 8, item: 9 } as const;
const STOPS = wordSet(". ! ?");
const SUBJECT_LABELS = wordSet("subject re");
const ALL_BOLD = /^(\*\*|__)(?:(?!\1).)+\1:?$/;
const POINTS_AHEAD = /\b(?:following|below|here)\b/i;

/** The statements that what comes next will stand under, outermost first. */
class Outline {
  private readonly scopes: { level: number; statement: Statement }[] = [];

  get innermost(): Statement | undefined {
    return this.scopes.at(-1)?.statement;
  }

  open(level: number, statement: Statement): void {
    this.scopes.push({ level, statement });
  }

  closeFrom(level: number): void {
    while ((this.scopes.at(-1)?.level ?? -1) >= level) this.scopes.pop();
  }

  /** Closes the scopes that a block stands outside of. A lead-in lasts through the paragraph after it. */
  enter({ kind, depth, paragraph }: Block, previous: Block | undefined): void {
    if (kind === "row") return;
    if (kind === "heading") this.closeFrom(depth);
    else if (kind === "item" || depth > 0) this.closeFrom(LEVEL.item + depth);
    else if (paragraph !== previous?.paragraph && this.innermost?.block !== previous) this.closeFrom(LEVEL.leadIn);
  }
}

function levelOfLine({ tokens, start, text }: Utterance, block: Block, next: Block, draft: string): number | undefined {
  const ending = tokens.at(-1)?.key;
  if (ending === undefined) return undefined;
  const isFinished = STOPS.has(ending);
  if (!isFinished && start === block.start && ALL_BOLD.test(draft.slice(block.start, block.end))) return LEVEL.boldLine;
  const isBeforeList = next.kind === "item" || next.kind === "row";
  const introduces = !isFinished || (ending === "." && isBeforeList && POINTS_AHEAD.test(text));
  return ending === ":" || (isBeforeList && introduces) ? LEVEL.leadIn : undefined;
}

/** The level of the scope that a block's last sentence opens, if what follows stands under it. */
function levelOf(last: Utterance, block: Block, next: Block | undefined, draft: string): number | undefined {
  if (block.kind === "heading") return block.depth;
  if (!next || block.kind === "row") return undefined;
  if (block.kind === "line") return levelOfLine(last, block, next, draft);
  return next.depth > block.depth ? LEVEL.item + block.depth : undefined;
}

const isSubjectLine = ({ tokens }: Utterance): boolean => isOneOf(tokens[0], SUBJECT_LABELS) && tokens[1]?.key === ":";

/** Reads a draft, or with no test for citations a passage, which has none, nor any courtesy or answer. */
export function readStatements(draft: string, reader: Reader, isKnownCitation: CitationTest): Statement[] {
  const isDraft = isKnownCitation !== undefined;
  const blockReader = new BlockReader(draft, reader, isKnownCitation);
  const blocks = readBlocks(draft);
  const outline = new Outline();
  const statements: Statement[] = [];
  for (const [at, block] of blocks.entries()) {
    outline.enter(block, itemAt(blocks, at - 1));
    const sentences = blockReader.read(block);
    for (const sentence of sentences) {
      const answer = isDraft && block.kind !== "row" ? answerOf(sentence.tokens) : undefined;
      const tokens = answer ? sentence.tokens.slice(answer.tokens) : sentence.tokens;
      const clauses = block.kind === "row" ? parseRow(tokens) : parse(tokens);
      const framing = isDraft
        ? framingOf(tokens, clauses, block, statements.at(-1)?.framing, reader.lexicon)
        : undefined;
      const mayLead = sentence === sentences.at(-1) || block.kind === "heading";
      let level = mayLead ? levelOf(sentence, block, blocks[at + 1], draft) : undefined;
      if (framing?.kind === "greeting") level = LEVEL.salutation;
      if (level !== undefined) outline.closeFrom(level);
      const leads = level !== undefined || (at === 0 && isSubjectLine(sentence));
      const { start, end, text, citations, links, hazards } = sentence;
      const parent = outline.innermost;
      const cut = isDraft && !framing ? startOfAside(tokens, clauses) : undefined;
      const aside = cut === undefined ? [] : tokens.slice(clauses[cut]?.tokens[0]?.at);
      const statement = {
        start,
        end,
        text,
        citations,
        links,
        hazards,
        tokens: cut === undefined ? tokens : tokens.slice(0, -aside.length),
        clauses: cut === undefined ? clauses : clauses.slice(0, cut),
        aside,
        block,
        leads,
        framing,
        answer,
        parent,
      };
      statements.push(statement);
      if (level !== undefined) outline.open(level, statement);
    }
  }
  return statements;
}
