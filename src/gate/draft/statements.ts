import type { Span } from "../findings.js";
import { scan } from "../values/scan.js";
import { markBreaks, splitSentences } from "../values/sentences.js";
import type { Reader, Token } from "../values/token.js";
import { type Block, readBlocks } from "./blocks.js";
import { type Framing, framingOf, signpostOf } from "./framing.js";
import { rowTokens } from "./table-row.js";
import { type CitationTest, type Mark, readVisible, sourceOffset, type Visible } from "./visible.js";

/** A sentence, heading or table row: what is judged, and dropped, as a whole. Offsets are the draft's. */
export interface Statement extends Span {
  readonly tokens: readonly Token[];
  readonly text: string;
  readonly block: Block;
  /** It introduces what follows, so it need state no fact itself. */
  readonly leads: boolean;
  readonly framing: Framing | undefined;
  /** The heading, lead-in, list item or salutation that it stands under. */
  readonly parent: Statement | undefined;
  /** A "Yes" or "No" that opens it. It is not among the tokens. */
  readonly answer: Answer | undefined;
  readonly citations: readonly Mark[];
  readonly links: readonly Mark[];
  readonly hazards: readonly Mark[];
}

export interface Answer extends Span {
  readonly isYes: boolean;
  /** How many tokens it takes, with the mark after it. */
  readonly tokens: number;
}

type Sentence = Omit<Statement, "block" | "answer" | "leads" | "framing" | "parent">;

const LEVEL = { salutation: 0, boldLine: 7, leadIn: 8, item: 9 } as const;

function relocate(tokens: readonly Token[], visible: Visible): void {
  for (const token of tokens) {
    token.start = sourceOffset(visible, token.start);
    token.end = sourceOffset(visible, token.end - 1) + 1;
  }
}

class DraftReader {
  private readonly headers = new Map<readonly Span[], { visible: Visible; tokens: Token[] }[]>();

  constructor(
    private readonly draft: string,
    private readonly reader: Reader,
    private readonly isKnownCitation: CitationTest,
  ) {}

  private see({ start, end }: Span): Visible {
    return readVisible(this.draft.slice(start, end), start, this.isKnownCitation);
  }

  private cell(span: Span): { visible: Visible; tokens: Token[] } {
    const written = this.draft.slice(span.start, span.end);
    const start = span.start + written.length - written.trimStart().length;
    const visible = this.see({ start, end: start + written.trim().length });
    const tokens = scan(visible.text, this.reader).filter((token) => token.key !== ".");
    markBreaks(tokens);
    relocate(tokens, visible);
    return { visible, tokens };
  }

  row(block: Block): Sentence {
    const headers = this.headers.get(block.headers ?? []) ?? block.headers?.map((span) => this.cell(span)) ?? [];
    this.headers.set(block.headers ?? [], headers);
    const cells = block.cells?.map((span) => this.cell(span)) ?? [];
    const marks = (kind: "citations" | "links" | "hazards"): Mark[] =>
      [...headers, ...cells].flatMap(({ visible }) => visible[kind]);
    // A column that holds only citations says nothing else.
    const spoken = <Cell>(all: Cell[]): Cell[] =>
      all.filter(
        (_, at) =>
          cells[at]?.tokens.length !== 0 ||
          cells[at].visible.citations.length === 0 ||
          headers[at]?.tokens.length !== 1 ||
          !/^(?:sourc|ref|cit|row)/.test(headers[at].tokens[0]?.key ?? ""),
      );
    return {
      start: block.start,
      end: block.end,
      tokens: rowTokens(
        spoken(headers).map(({ tokens }) => tokens),
        spoken(cells).map(({ tokens }) => tokens),
        block.end,
        this.reader,
      ),
      text: cells.map(({ visible }, at) => `${headers[at]?.visible.text ?? ""}: ${visible.text}`).join(", "),
      citations: marks("citations"),
      links: marks("links"),
      hazards: marks("hazards"),
    };
  }

  sentences(block: Block): Sentence[] {
    const visible = this.see(block);
    const split = splitSentences(scan(visible.text, this.reader));
    const sentences = split.length > 0 ? split : [[]];
    const taken = { citations: 0, links: 0, hazards: 0 };
    let start = block.start;
    return sentences.map((tokens, at) => {
      const next = sentences[at + 1]?.[0];
      const text = visible.text.slice(tokens[0]?.start, tokens.at(-1)?.end).replace(/ +(?=[.,;:]| )/g, "");
      // A citation after the full stop still belongs to the sentence before it.
      const marks = (kind: keyof typeof taken): Mark[] => {
        const from = taken[kind];
        while ((visible[kind][taken[kind]]?.at ?? Number.NaN) < (next?.start ?? Number.POSITIVE_INFINITY))
          taken[kind]++;
        return visible[kind].slice(from, taken[kind]);
      };
      const [citations, links, hazards] = [marks("citations"), marks("links"), marks("hazards")];
      markBreaks(tokens);
      relocate(tokens, visible);
      const lastSeen = Math.max(tokens.at(-1)?.end ?? start, citations.at(-1)?.end ?? 0);
      const gap = this.draft.slice(lastSeen, next ? sourceOffset(visible, next.start) : block.end);
      const end = next ? lastSeen + Math.max(0, gap.search(/\s/)) : block.end;
      const sentence = { start, end, tokens, text, citations, links, hazards };
      start = end + gap.slice(end - lastSeen).length - gap.slice(end - lastSeen).trimStart().length;
      return sentence;
    });
  }
}

/** How far out a statement's scope reaches, if what follows stands under it. */
function levelOf(sentence: Sentence, block: Block, next: Block | undefined, draft: string): number | undefined {
  if (block.kind === "heading") return block.depth;
  if (block.kind === "item")
    return next && next.kind !== "row" && next.depth > block.depth ? LEVEL.item + block.depth : undefined;
  if (!next || block.kind === "row") return undefined;
  const ending = sentence.tokens.at(-1)?.key ?? "";
  const opensList = next.kind === "item" || next.kind === "row";
  const isWholeLine = sentence.start === block.start;
  if (isWholeLine && !".!?".includes(ending) && /^(\*\*|__)(?:(?!\1).)+\1:?$/.test(draft.slice(block.start, block.end)))
    return LEVEL.boldLine;
  return ending === ":" ||
    (opensList && !"!?".includes(ending) && (ending !== "." || /\b(?:following|below|here)\b/i.test(sentence.text)))
    ? LEVEL.leadIn
    : undefined;
}

function answerOf(tokens: readonly Token[]): Answer | undefined {
  const [first, second] = tokens;
  const isHedged =
    first?.key === "not" &&
    /^(?:yet|quite|entirely|exactly|currently|fully|always|necessarily)$/.test(second?.key ?? "");
  const isRemark =
    first?.key === "not" &&
    tokens.length <= 5 &&
    tokens.every((token) => (!token.isValue && !token.capital) || token === first) &&
    tokens.slice(1).every((token) => !token.isContent || token.word?.list || token.key.endsWith("ly"));
  if (isRemark) return { start: first.start, end: first.end, isYes: false, tokens: tokens.length };
  const isNotAll = first?.key === "not" && second?.role === "universal";
  const length = isNotAll
    ? tokens[2]?.key === "of" && tokens[3]?.key === "them"
      ? 4
      : 2
    : isHedged
      ? 2
      : /^(?:yes|no|partly|partially)$/.test(first?.key ?? "")
        ? 1
        : 0;
  const remark = first?.key === "no" && tokens[2]?.key === "not" ? answerOf(tokens.slice(2)) : undefined;
  if (first && remark) return { ...remark, start: first.start, tokens: remark.tokens + 2 };
  const [last, next] = [tokens[length - 1], tokens[length]];
  const standsAlone =
    next === undefined || /^[,.!:;—–]$/.test(next.key) || (next.key === "-" && next.start > (last?.end ?? 0));
  return first && last && standsAlone
    ? { start: first.start, end: last.end, isYes: first.key === "yes", tokens: length + 1 }
    : undefined;
}

/** Reads a draft, or with no test for citations a passage, which has none. */
export function readStatements(draft: string, reader: Reader, isKnownCitation: CitationTest): Statement[] {
  const draftReader = new DraftReader(draft, reader, isKnownCitation);
  const blocks = readBlocks(draft);
  const statements: Statement[] = [];
  const open: { level: number; statement: Statement }[] = [];
  const closeFrom = (level: number): void => {
    while ((open.at(-1)?.level ?? -1) >= level) open.pop();
  };
  for (const [at, block] of blocks.entries()) {
    const previous = blocks[at - 1];
    if (block.kind === "item" || (block.kind === "line" && block.depth > 0)) closeFrom(LEVEL.item + block.depth);
    else if (block.kind === "heading") closeFrom(block.depth);
    else if (
      block.kind === "line" &&
      previous?.paragraph !== block.paragraph &&
      open.at(-1)?.statement.block !== previous
    )
      closeFrom(LEVEL.leadIn);
    const sentences = block.kind === "row" ? [draftReader.row(block)] : draftReader.sentences(block);
    for (const sentence of sentences) {
      const framing =
        isKnownCitation &&
        (framingOf(sentence.tokens, statements.at(-1)?.framing, reader.lexicon) ?? signpostOf(sentence.tokens, block));
      const isLast = sentence === sentences.at(-1);
      const level =
        framing?.kind === "greeting"
          ? LEVEL.salutation
          : isLast || block.kind === "heading"
            ? levelOf(sentence, block, blocks[at + 1], draft)
            : undefined;
      if (level !== undefined) closeFrom(level);
      const leads =
        level !== undefined ||
        (at === 0 && /^(?:subject|re)$/.test(sentence.tokens[0]?.key ?? "") && sentence.tokens[1]?.key === ":");
      const answer = isKnownCitation && block.kind !== "row" ? answerOf(sentence.tokens) : undefined;
      const tokens = answer ? sentence.tokens.slice(answer.tokens) : sentence.tokens;
      if (answer) markBreaks(tokens);
      const statement = { ...sentence, tokens, block, leads, framing, answer, parent: open.at(-1)?.statement };
      statements.push(statement);
      if (level !== undefined) open.push({ level, statement });
    }
  }
  return statements;
}
