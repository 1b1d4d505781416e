import type { Span } from "../findings.js";
import { scan } from "../values/scan.js";
import { splitSentences } from "../values/sentences.js";
import type { Reader, Token } from "../values/token.js";
import type { Block } from "./blocks.js";
import { rowTokens } from "./table-row.js";
import { type CitationTest, type Mark, readVisible, sourceOffset, type Visible } from "./visible.js";

/** A sentence or a table's row, before its place in the draft is known. Offsets are the draft's. */
export interface Utterance extends Span {
  readonly tokens: readonly Token[];
  readonly text: string;
  readonly citations: readonly Mark[];
  readonly links: readonly Mark[];
  readonly hazards: readonly Mark[];
}

interface TableCell {
  readonly visible: Visible;
  readonly tokens: readonly Token[];
}

type MarkKind = "citations" | "links" | "hazards";

const NO_MARKS: readonly Mark[] = [];

/** What taking out a citation leaves behind. */
const STRAY_SPACES = / +(?=[.,;:]| )/g;

/** Moves a sentence's tokens from the visible text's offsets to the draft's. */
function settle(tokens: readonly Token[], visible: Visible): void {
  for (const token of tokens) {
    token.start = sourceOffset(visible, token.start);
    token.end = sourceOffset(visible, token.end - 1) + 1;
  }
}

function holdsOnlyCitations(header: TableCell | undefined, cell: TableCell | undefined): boolean {
  if (cell?.tokens.length !== 0 || cell.visible.citations.length === 0) return false;
  return header?.tokens.length === 1 && header.tokens[0]?.is("citing") === true;
}

/** Hands out a block's marks of one kind in order: each call takes those that stand before `end`. */
function dealMarks(marks: readonly Mark[]): (end: number) => readonly Mark[] {
  let taken = 0;
  return (end) => {
    const from = taken;
    while ((marks[taken]?.at ?? end) < end) taken++;
    return from === taken ? NO_MARKS : marks.slice(from, taken);
  };
}

/** Reads the blocks of one draft as its reader will see them. */
export class BlockReader {
  private headers: Map<readonly Span[], TableCell[]> | undefined;

  constructor(
    private readonly draft: string,
    private readonly reader: Reader,
    private readonly isKnownCitation: CitationTest,
  ) {}

  read(block: Block): Utterance[] {
    return block.kind === "row" ? [this.row(block)] : this.sentences(block);
  }

  private cell({ start, end }: Span): TableCell {
    const written = this.draft.slice(start, end).trimStart();
    const visible = readVisible(written.trimEnd(), end - written.length, this.isKnownCitation);
    const tokens = scan(visible.text, this.reader).filter(({ key }) => key !== ".");
    settle(tokens, visible);
    return { visible, tokens };
  }

  private row({ start, end, headers: headerSpans = [], cells: cellSpans = [] }: Block): Utterance {
    this.headers ??= new Map();
    const headers = this.headers.get(headerSpans) ?? headerSpans.map((span) => this.cell(span));
    this.headers.set(headerSpans, headers);
    const cells = cellSpans.map((span) => this.cell(span));
    const spoken = (all: readonly TableCell[]): (readonly Token[])[] =>
      all.filter((_, at) => !holdsOnlyCitations(headers[at], cells[at])).map(({ tokens }) => tokens);
    const marks = (kind: MarkKind): Mark[] => headers.concat(cells).flatMap(({ visible }) => visible[kind]);
    const tokens = rowTokens(spoken(headers), spoken(cells), end, this.reader);
    const text = cells.map(({ visible }, at) => `${headers[at]?.visible.text ?? ""}: ${visible.text}`).join(", ");
    return {
      start,
      end,
      tokens,
      text,
      citations: marks("citations"),
      links: marks("links"),
      hazards: marks("hazards"),
    };
  }

  /** Between two sentences, the first keeps all up to the space, such as a closing "**", and the second all after it. */
  private spaceBetween(from: number, to: number): Span {
    const space = /\s+/.exec(this.draft.slice(from, to));
    const start = from + (space?.index ?? 0);
    return { start, end: start + (space?.[0].length ?? 0) };
  }

  private sentences(block: Block): Utterance[] {
    const visible = readVisible(this.draft.slice(block.start, block.end), block.start, this.isKnownCitation);
    const sentences = splitSentences(scan(visible.text, this.reader));
    if (sentences.length === 0) sentences.push([]);
    const take = {
      citations: dealMarks(visible.citations),
      links: dealMarks(visible.links),
      hazards: dealMarks(visible.hazards),
    };
    let nextStart = block.start;
    return sentences.map((tokens, at) => {
      const start = nextStart;
      const next = sentences[at + 1]?.[0];
      const text = visible.text.slice(tokens[0]?.start, tokens.at(-1)?.end).replace(STRAY_SPACES, "");
      // A citation after the full stop still belongs to the sentence before it.
      const limit = next?.start ?? Number.POSITIVE_INFINITY;
      const [citations, links, hazards] = [take.citations(limit), take.links(limit), take.hazards(limit)];
      settle(tokens, visible);
      const lastSeen = Math.max(tokens.at(-1)?.end ?? start, citations.at(-1)?.end ?? 0);
      const space = next && this.spaceBetween(lastSeen, sourceOffset(visible, next.start));
      nextStart = space?.end ?? block.end;
      return { start, end: space?.start ?? block.end, tokens, text, citations, links, hazards };
    });
  }
}
