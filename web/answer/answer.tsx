import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { AnswerContent } from "../../src/audit/contract.js";
import type { Outcome } from "../../src/gate/contract.js";
import { isObject } from "../../src/gate/request.js";
import type { QuotedAnswer } from "../../src/server/api/record-schemas.js";
import { Card, Empty, Notice } from "../ui/layout.js";
import { EvidenceCard } from "./evidence.js";
import { FindingCounts } from "./findings.js";
import { LightingProvider } from "./lighting.js";
import { factMarks, quoteMarks, spotsOf } from "./marks.js";
import { Prose } from "./prose.js";
import { Sources } from "./sources.js";
import { VerdictNotice } from "./verdict.js";

/** Of the card for the reader's text, and of the one for the findings. */
const TITLES: Readonly<Record<Outcome, readonly [text: string, findings: string]>> = {
  pass: ["Answer", "Notes"],
  partial: ["What remains of the answer", "Why sentences were dropped"],
  withheld: ["Fallback", "Why it was withheld"],
  abstained: ["Reply", "Findings"],
  vouched: ["Answer", "What the gate could not trace"],
  observed: ["Unchecked reply", "What the gate found afterwards"],
};

/** A table with no bindings is a direct read: the evidence itself. */
const TABLE_RULE = /^\| ---/m;

interface Props {
  readonly answer: QuotedAnswer;
  /** More cards, under the answer's own. */
  readonly children?: ComponentChildren;
}

function Findings({ answer: { findings, outcome } }: Props) {
  if (findings.length === 0) return null;
  return (
    <Card title={TITLES[outcome][1]}>
      <div class="card-body">
        <FindingCounts findings={findings} />
      </div>
    </Card>
  );
}

function SideBySide({ answer, content, children }: Props & { content: AnswerContent }) {
  const { text, evidence, bindings } = content;
  const sources = useMemo(() => new Sources(evidence), [evidence]);
  const marks = useMemo(
    () => [...quoteMarks(answer.quotes ?? [], sources), ...factMarks(text, bindings, sources)],
    [answer.quotes, text, bindings, sources],
  );
  const spots = useMemo(() => spotsOf(marks), [marks]);
  const isDraft =
    ["observed", "vouched"].includes(answer.outcome) || (answer.outcome === "pass" && !TABLE_RULE.test(text));
  const isRendered = bindings.length === 0 && !isDraft;
  const isWithheld = answer.outcome === "withheld";
  return (
    <LightingProvider>
      <div class="columns">
        <div class="stack">
          {isWithheld && <Findings answer={answer} />}
          <Card
            title={TITLES[answer.outcome][0]}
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

/** Documents are searched as they stand on the day of the question, unless it names another. */
function OtherDay({ answer: { time, provenance } }: Props) {
  const { retrieval } = provenance as { retrieval?: unknown };
  if (!isObject(retrieval)) return null;
  const today = time.slice(0, 10);
  const { asOf = today, knownAt = asOf } = retrieval;
  if (asOf === today && knownAt === today) return null;
  return (
    <Notice tone="caution" icon="info" title={`As of ${asOf}.`}>
      This answer uses the documents that were in force on that day
      {knownAt !== asOf && `, as they were known on ${knownAt}`}. It was given on {today}, when they may have differed.
    </Notice>
  );
}

/** A recorded answer beside its evidence. */
export function AnswerView({ answer, children }: Props) {
  const { content } = answer;
  return (
    <>
      <VerdictNotice {...answer} bindings={content?.bindings} />
      <OtherDay answer={answer} />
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
