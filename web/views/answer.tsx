import type { Replay, ReviewEntry, StoredAnswer } from "../../src/audit/contract.js";
import { AnswerView } from "../answer/answer.js";
import { Reasons } from "../answer/findings.js";
import { answerPath, api, type Me, send } from "../lib/api.js";
import { download } from "../lib/download.js";
import { moment } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { Action } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Card, Loaded, Notice, PageHead, Problem } from "../ui/layout.js";
import { Provenance } from "./provenance.js";

const REPLAYS = {
  same: { tone: "good", title: "Replay agrees." },
  remainder: { tone: "good", title: "Replay agrees with what was shown." },
  different: { tone: "bad", title: "Replay disagrees." },
  unavailable: { tone: "neutral", title: "This answer cannot be replayed." },
} as const;

const LONGEST_TITLE = 200;

function FailedDraft({ entry: { claims, draft, assertions } }: { entry: ReviewEntry }) {
  return (
    <div class="prose">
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

function ReviewCard({ id }: { id: string }) {
  const entries = useLoad((signal) => api<ReviewEntry[]>(`${answerPath(id)}/review`, { signal }), [id]);
  return (
    <Card
      title="Review log"
      aside={
        <>
          <Icon name="lock" /> Refused text, for reviewers only
        </>
      }
    >
      <Loaded task={entries}>{(all) => all.map((entry, at) => <FailedDraft key={at} entry={entry} />)}</Loaded>
    </Card>
  );
}

function Recorded({ me, answer }: { me: Me; answer: StoredAnswer }) {
  const { id, time, principal, requestId, content } = answer;
  const replay = useAction<Replay>();
  const receipt = useAction<void>();
  const question = content?.question?.trim() || undefined;
  const isLong = question !== undefined && question.length > LONGEST_TITLE;

  const replayIt = (signal: AbortSignal) => api<Replay>(`${answerPath(id)}/replay`, { body: {}, signal });
  const saveReceipt = async (signal: AbortSignal) =>
    download(`receipt-${id}.json`, await (await send(`receipts/${id}`, { signal })).blob());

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
        <Action icon="download" busy={receipt.busy} onClick={() => receipt.run(saveReceipt)}>
          Download receipt
        </Action>
      </PageHead>
      {isLong && (
        <details>
          <summary>The whole question</summary>
          <pre>{question}</pre>
        </details>
      )}
      <Problem error={replay.error ?? receipt.error} />
      {replay.value && <Notice {...REPLAYS[replay.value.result]}>{replay.value.message}</Notice>}
      <AnswerView answer={answer}>
        {answer.reviewable && me.may.includes("review") && <ReviewCard id={id} />}
      </AnswerView>
      <Provenance answer={answer} />
    </>
  );
}

/** `id` is as it stands in the address, so it is encoded already. */
export function AnswerPage({ me, id }: { me: Me; id: string }) {
  const answer = useLoad(async (signal) => api<StoredAnswer>(answerPath(decodeURIComponent(id)), { signal }), [id]);
  return (
    <>
      {answer.error && <PageHead title="Answer" />}
      <Loaded task={answer}>{(found) => <Recorded me={me} answer={found} />}</Loaded>
    </>
  );
}
