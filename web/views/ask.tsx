import { useState } from "preact/hooks";
import type { QuotedAnswer } from "../../src/server/api/record-schemas.js";
import type { Answer, Progress } from "../../src/turn/contract.js";
import { AnswerView } from "../answer/answer.js";
import { answerPath, api, eventsOf, type Me, send } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { useKept } from "../lib/kept.js";
import { linkTo } from "../lib/route.js";
import { Field, Select, Tick } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Notice, PageHead, Problem } from "../ui/layout.js";

interface Asked {
  readonly answer: QuotedAnswer;
  /** Why the turn had no draft to judge. */
  readonly problem: string | undefined;
  /** The receipts of this answer and of those that it follows. */
  readonly thread: readonly string[];
}

interface Question {
  readonly question: string;
  readonly source: string | undefined;
  readonly asOf: string | undefined;
  readonly history: readonly string[];
}

const STEPS = {
  model: "Asking the model",
  fetch: "Reading",
  send: "Checking and sending",
  refused: "Refused the call to",
  check: "Checking the draft",
  rescue: "Draft withheld; trying once more",
  record: "Recording",
};

async function ask(question: Question, signal: AbortSignal, onStep: (step: Progress) => void): Promise<Asked> {
  for await (const { name, data } of eventsOf(await send("ask", { body: { ...question, stream: true }, signal }))) {
    if (name === "progress") onStep(data as Progress);
    if (name === "error") throw new Error((data as { error: Error }).error.message);
    if (name === "answer") {
      const { receipt, error } = data as Answer;
      const answer = await api<QuotedAnswer>(answerPath(receipt.id), { signal });
      return { answer, problem: error, thread: [...question.history, receipt.id] };
    }
  }
  throw new Error("The connection ended before the answer came.");
}

/** A step has no event for its end, so whether it failed is seen from what came next. */
function hasFailed(steps: readonly Progress[], at: number, ended: Asked | undefined): boolean {
  const next = steps[at + 1]?.step;
  if (steps[at]?.step === "refused" || next === "refused") return true;
  if (next === "record") return ended?.problem !== undefined || ended?.answer.outcome === "withheld";
  return next === "rescue" || (next === undefined && !ended);
}

/** `ended` is absent while the turn runs, and if it was stopped or broke off. */
function Steps({ steps, busy, ended }: { steps: readonly Progress[]; busy: boolean; ended: Asked | undefined }) {
  return (
    <ol class="steps" aria-label="Progress" aria-live="polite">
      {steps.map((progress, at) => {
        const isCurrent = busy && at === steps.length - 1;
        const failed = !isCurrent && hasFailed(steps, at, ended);
        return (
          <li key={at} class={failed ? "failed" : ""} aria-current={isCurrent ? "step" : undefined}>
            <Icon name={isCurrent ? "busy" : failed ? "close" : "check"} />
            {STEPS[progress.step]} {"source" in progress && progress.source}
            {failed && <span class="unseen"> (failed)</span>}
          </li>
        );
      })}
    </ol>
  );
}

export function Ask({ me }: { me: Me }) {
  const principal = me.principal.id;
  const [question, setQuestion] = useKept("question", principal, "");
  const [source, setSource] = useKept("source", principal, me.sources[0]);
  const [asOf, setAsOf] = useKept("asOf", principal, "");
  const [follows, setFollows] = useKept("follows", principal, false);
  // A turn that is stopped or fails leaves the last answer standing, to be followed up.
  const [asked, setAsked] = useKept<Asked | undefined>("asked", principal, undefined);
  const [steps, setSteps] = useState<readonly Progress[]>([]);
  const { run, busy, error, value: ended } = useAction<Asked>();

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (busy) return;
    setSteps([]);
    const history = (follows && asked?.thread) || [];
    const request = { question, source, history, asOf: (source === "documents" && asOf) || undefined };
    run(async (signal) => {
      const answered = await ask(request, signal, (step) => setSteps((earlier) => [...earlier, step]));
      setAsked(answered);
      return answered;
    });
  };
  const submitOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
  };

  return (
    <>
      <PageHead
        title="Ask"
        about={`A model (${me.model}) drafts the answer. You see it once it has been checked and recorded.`}
      />
      <form class="card card-body stack" onSubmit={submit}>
        <Field label="Question">
          <textarea
            rows={2}
            required
            value={question}
            onInput={({ currentTarget }) => setQuestion(currentTarget.value)}
            onKeyDown={submitOnEnter}
          />
        </Field>
        <div class="ask-options">
          {me.sources.length > 1 && (
            <Select
              label="Answer from"
              value={source}
              options={me.sources.map((name) => [name, name])}
              onChange={setSource}
            />
          )}
          {source === "documents" && (
            <Field label="In force on (today, if empty)">
              <input type="date" value={asOf} onInput={({ currentTarget }) => setAsOf(currentTarget.value)} />
            </Field>
          )}
          {asked && <Tick label="Follow up on the last answer" checked={follows} onChange={setFollows} />}
          {busy && (
            <button type="button" class="quiet" onClick={() => run(() => Promise.reject(new Error("Stopped.")))}>
              Stop
            </button>
          )}
          <button type="submit" class="primary" aria-disabled={busy}>
            Ask
          </button>
        </div>
      </form>
      <div class="progress">
        <Steps steps={steps} busy={busy} ended={busy ? undefined : ended} />
        {ended && !busy && <a href={linkTo(answerPath(ended.answer.id))}>Open the record</a>}
      </div>
      <Problem error={error} />
      {asked && !busy && !ended && (
        <p class="muted">
          The last answer was to: <a href={linkTo(answerPath(asked.answer.id))}>{asked.answer.content?.question}</a>
        </p>
      )}
      {asked?.problem && !busy && (
        <Notice tone="caution" title="The turn ended early.">
          {asked.problem}
        </Notice>
      )}
      {asked && !busy && <AnswerView answer={asked.answer} />}
    </>
  );
}
