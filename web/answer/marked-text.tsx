import { type ComponentChildren, h } from "preact";
import { useLighting } from "./lighting.js";
import type { Line } from "./markdown.js";
import { type Mark, spotsOf } from "./marks.js";
import { goToLit } from "./reveal.js";
import { describeSpot, type Spot } from "./sources.js";
import { cutAt, type Span } from "./spans.js";

const SPOTS_DESCRIBED = 3;

/** A span and not a button, because a button's text cannot wrap with its sentence. */
function Pointer({ kind, spots, children }: { kind: string; spots: Spot[]; children: ComponentChildren }) {
  const { point, focus } = useLighting();
  return (
    // biome-ignore lint/a11y/useSemanticElements: see above
    <span
      class={kind}
      role="button"
      tabIndex={0}
      title={spots.slice(0, SPOTS_DESCRIBED).map(describeSpot).join("\n")}
      onMouseEnter={() => point(spots)}
      onMouseLeave={() => point([])}
      onFocus={() => focus(spots)}
      onBlur={() => focus([])}
      onClick={goToLit}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        goToLit();
      }}
    >
      {children}
    </span>
  );
}

function styled({ text, styles }: Line, span: Span): ComponentChildren {
  return cutAt(span, styles).map(({ start, end, marks }) =>
    marks.reduce<ComponentChildren>((inner, { style }) => h(style, {}, inner), text.slice(start, end)),
  );
}

function drawn(marks: readonly Mark[], text: ComponentChildren): ComponentChildren {
  const findings = marks.filter((mark) => mark.kind === "finding");
  if (findings.length > 0)
    return <mark class={findings.some((one) => one.enforced) ? "refused" : "noted"}>{text}</mark>;
  if (marks.length === 0) return text;
  // A name inside a traced sentence lights its own place, and not the sentence's.
  const shortest = Math.min(...marks.map(({ start, end }) => end - start));
  const innermost = marks.filter(({ start, end }) => end - start === shortest);
  const has = (kind: Mark["kind"]): boolean => innermost.some((mark) => mark.kind === kind);
  return (
    <Pointer kind={has("citation") ? "citation" : has("judged") ? "fact judged" : "fact"} spots={spotsOf(innermost)}>
      {text}
    </Pointer>
  );
}

export function MarkedText({ line, span, marks }: { line: Line; span?: Span; marks: readonly Mark[] }) {
  const visible = marks.filter(({ kind }) => kind !== "support");
  const pieces = cutAt(span ?? { start: 0, end: line.text.length }, visible);
  return <>{pieces.map((piece) => drawn(piece.marks, styled(line, piece)))}</>;
}
