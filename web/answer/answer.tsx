import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { AnswerContent, StoredAnswer } from "../../src/audit/contract.js";
import { Card, Empty } from "../ui/layout.js";
import { EvidenceCard } from "./evidence.js";
import { FindingCounts } from "./findings.js";
import { LightingProvider } from "./lighting.js";
import { factMarks, spotsOf } from "./marks.js";
import { Prose } from "./prose.js";
import { Sources } from "./sources.js";
import { VerdictNotice } from "./verdict.js";

const TITLES = { pass: "Answer", partial: "What remains of the answer", withheld: "Fallback", abstained: "Reply" };

/** A table with no bindings is a direct read: the evidence itself. */
const TABLE_RULE = /^\| ---/m;

interface Props {
  readonly answer: StoredAnswer;
  /** More cards, under the answer's own. */
  readonly children?: ComponentChildren;
}

function Findings({ answer: { findings, outcome } }: Props) {
  if (findings.length === 0) return null;
  const titles = { pass: "Notes", partial: "Why sentences were dropped", withheld: "Why it was withheld" };
  return (
    <Card title={outcome === "abstained" ? "Findings" : titles[outcome]}>
      <div class="card-body">
        <FindingCounts findings={findings} />
      </div>
    </Card>
  );
}

function SideBySide({ answer, content, children }: Props & { content: AnswerContent }) {
  const { text, evidence, bindings } = content;
  const sources = useMemo(() => new Sources(evidence), [evidence]);
  const marks = useMemo(() => factMarks(bindings, sources), [bindings, sources]);
  const spots = useMemo(() => spotsOf(marks), [marks]);
  const isRendered = bindings.length === 0 && (answer.outcome !== "pass" || TABLE_RULE.test(text));
  const isWithheld = answer.outcome === "withheld";
  return (
    <LightingProvider>
      <div class="columns">
        <div class="stack">
          {isWithheld && <Findings answer={answer} />}
          <Card
            title={TITLES[answer.outcome]}
            aside={
              marks.length > 0 ? (
                <span class="hint">Point at a fact to light its source</span>
              ) : (
                "As shown to the reader"
              )
            }
          >
            <Prose text={text} marks={marks} sources={sources} rendered={isRendered} />
          </Card>
          {!isWithheld && <Findings answer={answer} />}
          {children}
        </div>
        <EvidenceCard title="Evidence" sources={sources} spots={spots} />
      </div>
    </LightingProvider>
  );
}

/** A recorded answer beside its evidence. */
export function AnswerView({ answer, children }: Props) {
  const { content } = answer;
  return (
    <>
      <VerdictNotice {...answer} bindings={content?.bindings} />
      {content ? (
        <SideBySide answer={answer} content={content}>
          {children}
        </SideBySide>
      ) : (
        <>
          <div class="card">
            <Empty icon="lock" title="Erased">
              The question, the answer and the evidence were erased, on request or by age. The record stays in the
              chain.
            </Empty>
          </div>
          <Findings answer={answer} />
        </>
      )}
    </>
  );
}
