import { useState } from "preact/hooks";
import { textField } from "../../src/gate/evidence/sources.js";
import { counted } from "../lib/format.js";
import { Icon } from "../ui/icon.js";
import { isLit, useLighting } from "./lighting.js";
import { passageOf, type Source, type Spot } from "./sources.js";
import { cutAt, merged, type Span } from "./spans.js";

/** Of a longer passage, only the stretches around its facts are drawn until the rest is asked for. */
const LONG_PASSAGE = 4000;
const AROUND_A_FACT = 400;
/** Where a table was, in the prose around it. */
const BLANKED = /\s{4,}/g;

const spansOf = (spots: readonly Spot[]): Span[] =>
  spots.flatMap(({ from, to }) => (from === undefined || to === undefined ? [] : [{ start: from, end: to }]));

export const boundSpans = (spots: readonly Spot[]): Span[] => spansOf(spots.filter(({ isQuote }) => !isQuote));

export const quotedSpans = (spots: readonly Spot[]): Span[] => merged(spansOf(spots.filter(({ isQuote }) => isQuote)));

export function Superseded({ source }: { source: Source }) {
  if (!textField(source.item, "supersededBy")) return null;
  return (
    <span class="badge caution">
      <Icon name="warning" />
      Superseded
    </span>
  );
}

export function Excerpt({ source, span, bound }: { source: Source; span: Span; bound: readonly Span[] }) {
  const { lit } = useLighting();
  const slice = (start: number, end: number): string => {
    const text = passageOf(source).slice(start, end);
    return source.whole ? text.replace(BLANKED, "\n") : text;
  };
  return (
    <>
      {cutAt(span, bound).map(({ start, end, marks }) =>
        marks.length === 0 ? (
          slice(start, end)
        ) : (
          <mark key={start} class={isLit(lit, { source, from: start, to: end }) ? "bound lit" : "bound"}>
            {slice(start, end)}
          </mark>
        ),
      )}
    </>
  );
}

export function Passage({ source, spots }: { source: Source; spots: readonly Spot[] }) {
  const { length } = passageOf(source);
  const [expanded, setExpanded] = useState(false);
  const [used, bound] = [spansOf(spots), boundSpans(spots)];
  const near = (used.length > 0 ? used : [{ start: 0, end: AROUND_A_FACT }]).map(({ start, end }) => ({
    start: Math.max(0, start - AROUND_A_FACT),
    end: Math.min(length, end + AROUND_A_FACT),
  }));
  const isWhole = expanded || length <= LONG_PASSAGE;
  return (
    <>
      {(isWhole ? [{ start: 0, end: length }] : merged(near)).map((span) => (
        <p key={span.start} class="passage">
          {span.start > 0 && "… "}
          <Excerpt source={source} span={span} bound={bound} />
          {span.end < length && " …"}
        </p>
      ))}
      {!isWhole && (
        <button type="button" class="quiet more" onClick={() => setExpanded(true)}>
          Show all {counted(length, "character")}
        </button>
      )}
    </>
  );
}
