import { useMemo } from "preact/hooks";
import { EvidenceCard } from "../answer/evidence.js";
import { LightingProvider } from "../answer/lighting.js";
import { factMarks, type Mark, spotsOf } from "../answer/marks.js";
import { Prose } from "../answer/prose.js";
import { Sources } from "../answer/sources.js";
import { VerdictNotice } from "../answer/verdict.js";
import { Card, Empty, Problem } from "../ui/layout.js";
import type { Result } from "./contract.js";

type Judged = NonNullable<Result["judged"]>;

/** Bindings count in the text that is shown, so only a draft that passed whole has them. */
function draftMarks(draft: string, { verdict, explanation }: Judged, sources: Sources): Mark[] {
  const findings = explanation.findings.map((finding): Mark => ({ ...finding, kind: "finding" }));
  if (verdict.outcome === "pass") return [...factMarks(verdict.text, verdict.bindings, sources), ...findings];
  const support = explanation.claims
    .filter(({ failed }) => !failed)
    .map(
      ({ start, end, places }): Mark => ({
        kind: "support",
        start,
        end,
        spots: places.flatMap((at) => sources.spotsAt(at, { ...at, text: draft })),
      }),
    );
  return [...support, ...findings];
}

export function Judgement({ result: { draft, reading, judged, error } }: { result: Result }) {
  const sources = useMemo(() => new Sources(reading?.evidence ?? []), [reading]);
  const marks = useMemo(() => (judged ? draftMarks(draft, judged, sources) : []), [draft, judged, sources]);
  const spots = useMemo(() => spotsOf(marks), [marks]);
  const verdict = judged?.verdict;
  return (
    <LightingProvider>
      <Problem error={error} />
      {verdict && <VerdictNotice {...verdict} />}
      <div class="columns">
        <div class="stack">
          <Card title="The draft, as checked">
            {judged ? (
              <Prose text={draft} marks={marks} sources={sources} />
            ) : (
              <Empty icon="text" title="No verdict yet">
                Write a draft above.
              </Empty>
            )}
          </Card>
          {verdict && verdict.outcome !== "pass" && (
            <Card title="What the reader gets">
              <Prose
                text={verdict.text}
                marks={factMarks(verdict.text, verdict.bindings, sources)}
                sources={sources}
                rendered
              />
            </Card>
          )}
        </div>
        <EvidenceCard title="The evidence, as read" sources={sources} spots={spots} />
      </div>
    </LightingProvider>
  );
}
