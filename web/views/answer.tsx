import type { Replay, ReviewEntry } from "../../src/audit/contract.js";
import type { QuotedAnswer } from "../../src/server/api/record-schemas.js";
import { AnswerView } from "../answer/answer.js";
import { Reasons } from "../answer/findings.js";
import { answerPath, api, type Me } from "../lib/api.js";
import { moment } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { Action } from "../ui/controls.js";
import { DownloadButton } from "../ui/download-button.js";
import { Icon } from "../ui/icon.js";
import { Card, Loaded, Notice, PageHead, Problem } from "../ui/layout.js";
import { OutcomeBadge } from "../ui/outcome.js";
import { Provenance } from "./provenance.js";

const REPLAYS = {
  same: { tone: "good", title: "Replay agrees." },
  remainder: { tone: "good", title: "Replay agrees with what was shown." },
  different: { tone: "bad", title: "Replay disagrees." },
  unavailable: { tone: "neutral", title: "This answer cannot be replayed." },
} as const;

const LONGEST_TITLE = 200;

function FailedDraft({ name, entry, isObserved }: { name: string; entry: ReviewEntry; isObserved: boolean }) {
  const { outcome, claims, draft, assertions } = entry;
  return (
    <div class="prose">
      <h3 class="draft-name">
        {name} <OutcomeBadge outcome={isObserved ? "observed" : outcome} />
      </h3>
      {claims.map(({ text, findings }, at) => (
        <div key={at} class="sentence">
          <p>{text}</p>
          <Reasons findings={findings} />
        </div>
      ))}
      <details class="sentence">
        <summary>The whole draft</summary>
        <pre>{draft ?? JSON.stringify(assertions, null, 2)}</pre>
      </details>
    </div>
  );
}

/** The log has a turn's failed drafts in order. A rescue that passed whole is the answer, and has no entry. */
function draftName(at: number, entries: number, rescued: boolean): string {
  if (at > 0) return "Second draft (the rescue)";
  return rescued || entries > 1 ? "First draft" : "The draft";
}

function ReviewCard({ answer: { id, outcome, provenance } }: { answer: QuotedAnswer }) {
  const entries = useLoad((signal) => api<ReviewEntry[]>(`${answerPath(id)}/review`, { signal }), [id]);
  return (
    <Card
      title="Review log"
      aside={
        <>
          <Icon name="lock" /> {outcome === "observed" ? "Findings" : "Refused text"}, for reviewers only
        </>
      }
    >
      <Loaded task={entries}>
        {(all) =>
          all.map((entry, at) => (
            <FailedDraft
              key={at}
              name={draftName(at, all.length, provenance.rescued)}
              entry={entry}
              isObserved={outcome === "observed"}
            />
          ))
        }
      </Loaded>
    </Card>
  );
}

function Recorded({ me, answer }: { me: Me; answer: QuotedAnswer }) {
  const { id, time, principal, requestId, content } = answer;
  const replay = useAction<Replay>();
  const question = content?.question?.trim() || undefined;
  const isLong = question !== undefined && question.length > LONGEST_TITLE;

  const replayIt = (signal: AbortSignal) => api<Replay>(`${answerPath(id)}/replay`, { body: {}, signal });

  return (
    <>
      <PageHead
        title={isLong ? `${question.slice(0, LONGEST_TITLE)}…` : (question ?? "Recorded answer")}
        tab="Answer"
        about={
          <>
            {moment(time)} UTC · <bdi>{principal}</bdi> · request <bdi>{requestId}</bdi>
          </>
        }
      >
        <Action icon="rescued" busy={replay.busy} onClick={() => replay.run(replayIt)}>
          Replay
        </Action>
        <DownloadButton path={`receipts/${id}/report`} name={`report-${id}.html`}>
          Download report
        </DownloadButton>
        <DownloadButton path={`receipts/${id}`} name={`receipt-${id}.json`}>
          Download receipt
        </DownloadButton>
      </PageHead>
      {isLong && (
        <details>
          <summary>The whole question</summary>
          <pre>{question}</pre>
        </details>
      )}
      <Problem error={replay.error} />
      {replay.value && <Notice {...REPLAYS[replay.value.result]}>{replay.value.message}</Notice>}
      <AnswerView answer={answer}>
        {answer.reviewable && me.may.includes("review") && <ReviewCard answer={answer} />}
      </AnswerView>
      <Provenance answer={answer} />
    </>
  );
}

export function AnswerPage({ me, id }: { me: Me; id: string }) {
  const answer = useLoad((signal) => api<QuotedAnswer>(answerPath(id), { signal }), [id]);
  return (
    <>
      {answer.error && <PageHead title="Answer" />}
      <Loaded task={answer}>{(found) => <Recorded me={me} answer={found} />}</Loaded>
    </>
  );
}
