/** An answer or a draft, a sentence at a time, each with what stands behind it. */

import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { useFirst } from "../ui/controls.js";
import { Table } from "../ui/layout.js";
import { Cited } from "./cited.js";
import { Reasons } from "./findings.js";
import { isVisible, type Line, readMarkdown, type TableBlock, type TextBlock } from "./markdown.js";
import { MarkedText } from "./marked-text.js";
import { type Mark, marksOn, spotsOf } from "./marks.js";
import { sentencesOf } from "./sentences.js";
import type { Sources } from "./sources.js";
import { overlaps } from "./spans.js";

const LINES_AT_FIRST = 80;
const SENTENCES_AT_FIRST = 50;

interface Context {
  readonly marks: readonly Mark[];
  readonly sources: Sources;
  /** Code wrote it from the evidence, so to quote the evidence beside it would say everything twice. */
  readonly rendered?: boolean;
}

function Notes({ marks }: { marks: readonly Mark[] }) {
  return (
    <>
      <Reasons findings={marks.filter((mark) => mark.kind === "finding")} />
      <Cited spots={spotsOf(marks)} />
    </>
  );
}

function Sentences({ block, marks, sources, rendered }: Context & { block: TextBlock }) {
  const { line, kind, depth, marker } = block;
  const onLine = marksOn(line, marks, sources);
  const [spans, more] = useFirst(
    rendered ? [{ start: 0, end: line.text.length }] : sentencesOf(line.text),
    SENTENCES_AT_FIRST,
  );
  return (
    <>
      {spans.map((span, at) => (
        <div key={span.start} class={`sentence ${kind}`} style={{ "--depth": depth }}>
          <p>
            {at === 0 && marker && <span class="marker">{marker}</span>}
            <MarkedText line={line} span={span} marks={onLine} />
          </p>
          {!rendered && <Notes marks={onLine.filter((mark) => overlaps(mark, span))} />}
        </div>
      ))}
      {more}
    </>
  );
}

function Row({ cells, Cell, marks, sources, rendered }: Context & { cells: readonly Line[]; Cell: "td" | "th" }) {
  const onCells = cells.map((line) => marksOn(line, marks, sources));
  const noted = rendered ? [] : onCells.flat();
  return (
    <>
      <tr>
        {cells.map((line, at) => (
          <Cell key={at}>
            <MarkedText line={line} marks={onCells[at] ?? []} />
          </Cell>
        ))}
      </tr>
      {noted.length > 0 && (
        <tr class="notes">
          <td colSpan={cells.length}>
            <Notes marks={noted} />
          </td>
        </tr>
      )}
    </>
  );
}

function Rows({ block, ...context }: Context & { block: TableBlock }) {
  const [header = [], ...body] = block.rows;
  return (
    <div class="sentence">
      <Table label="Table in the answer">
        <thead>
          <Row cells={header} Cell="th" {...context} />
        </thead>
        <tbody>
          {body.map((cells, at) => (
            <Row key={at} cells={cells} Cell="td" {...context} />
          ))}
        </tbody>
      </Table>
    </div>
  );
}

export function Prose({ text, ...context }: Context & { text: string }) {
  // Only what is drawn is parsed: a direct read is a table of thousands of lines.
  const [lines, more] = useFirst(text.trimEnd().split("\n"), LINES_AT_FIRST);
  const opening = lines.join("\n");
  const blocks = useMemo(() => readMarkdown(opening), [opening]);
  // A finding may be about the whole draft, markup that shows nothing, or a block further on. Its reason is still due.
  const unplaced = context.marks.filter((mark) => mark.kind === "finding").filter((mark) => !isVisible(blocks, mark));
  return (
    <div class={context.rendered ? "prose rendered" : "prose"}>
      {blocks.map((block, at) => (
        <Fragment key={at}>
          {block.kind === "table" ? <Rows block={block} {...context} /> : <Sentences block={block} {...context} />}
        </Fragment>
      ))}
      {more}
      {unplaced.length > 0 && (
        <div class="sentence">
          <Reasons findings={unplaced} />
        </div>
      )}
    </div>
  );
}
