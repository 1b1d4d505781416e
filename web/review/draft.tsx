import { useEffect, useMemo } from "preact/hooks";
import type { AnswerContent, ReviewEntry } from "../../src/audit/contract.js";
import { EvidenceCard } from "../answer/evidence.js";
import { Reasons } from "../answer/findings.js";
import { LightingProvider, useLighting } from "../answer/lighting.js";
import { factMarks, spotsOf } from "../answer/marks.js";
import { Prose } from "../answer/prose.js";
import { Sources } from "../answer/sources.js";
import { Card } from "../ui/layout.js";

interface Props {
  readonly entry: ReviewEntry;
  readonly content: AnswerContent;
}

function Beside({ entry: { draft, assertions, claims, places = [] }, content: { question, evidence } }: Props) {
  const text = draft ?? assertions?.map(({ claim }) => claim).join("\n\n") ?? "";
  const sources = useMemo(() => new Sources(evidence), [evidence]);
  const marks = useMemo(() => factMarks(text, places, sources), [sources]);
  const spots = useMemo(() => spotsOf(marks), [marks]);
  const { focus } = useLighting();
  // The whole row, since the cell that a failing sentence gets wrong is the one that it is not bound to.
  useEffect(() => {
    const failing = spotsOf(factMarks(text, claims[0]?.places ?? [], sources));
    focus(failing.map((spot) => (spot.row === undefined ? spot : { source: spot.source, row: spot.row })));
  }, [sources]);
  return (
    <div class="columns">
      <div class="stack">
        {claims.length > 0 && (
          <Card title="What the gate stops at">
            <div class="prose">
              {claims.map((claim, at) => (
                <div key={at} class="sentence">
                  <p>{claim.text}</p>
                  <Reasons findings={claim.findings} />
                </div>
              ))}
            </div>
          </Card>
        )}
        <Card title="The whole draft">
          {question && <p class="asked muted">Asked: {question}</p>}
          {/* An assertion's places count in its own claim, and not in the text that joins them. */}
          <Prose text={text} marks={draft === undefined ? [] : marks} sources={sources} />
        </Card>
      </div>
      <EvidenceCard title="Evidence" sources={sources} spots={spots} />
    </div>
  );
}

/** A draft's failing sentences and their reasons, beside the rows that they speak of. */
export function DraftBesideEvidence(props: Props) {
  return (
    <LightingProvider>
      <Beside {...props} />
    </LightingProvider>
  );
}
