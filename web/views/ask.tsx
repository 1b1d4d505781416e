import { useState } from "preact/hooks";
import type { StoredAnswer } from "../../src/audit/contract.js";
import type { Answer, Progress } from "../../src/turn/contract.js";
import { AnswerView } from "../answer/answer.js";
import { answerPath, api, eventsOf, type Me, send } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { linkTo } from "../lib/route.js";
import { Field, Select } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Notice, PageHead, Problem } from "../ui/layout.js";

interface Asked {
  readonly answer: StoredAnswer;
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
      const answer = await api<StoredAnswer>(answerPath(receipt.id), { signal });
      return { answer, problem: error, thread: [...question.history, receipt.id] };
    }
  }
  throw new Error("The connection ended before the answer came.");
}

function Steps({ steps, busy, failed }: { steps: readonly Progress[]; busy: boolean; failed: boolean }) {
  const lastIcon = busy ? "busy" : failed ? "close" : "check";
  return (
    <ol class="steps" aria-label="Progress" aria-live="polite">
      {steps.map((progress, at) => (
        <li key={at} aria-current={busy && at === steps.length - 1 ? "step" : undefined}>
          <Icon name={at === steps.length - 1 ? lastIcon : "check"} />
          {STEPS[progress.step]} {"source" in progress && progress.source}
        </li>
      ))}
    </ol>
  );
}

export function Ask({ me }: { me: Me }) {
  const [question, setQuestion] = useState("");
  const [source, setSource] = useState(me.sources[0]);
  const [asOf, setAsOf] = useState("");
  const [follows, setFollows] = useState(false);
  const [steps, setSteps] = useState<readonly Progress[]>([]);
  const { run, busy, error, value: asked } = useAction<Asked>();

  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (busy) return;
    setSteps([]);
    const history = (follows && asked?.thread) || [];
    const request = { question, source, history, asOf: (source === "documents" && asOf) || undefined };
    run((signal) => ask(request, signal, (step) => setSteps((earlier) => [...earlier, step])));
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
          {asked && (
            <label class="tick">
              <input type="checkbox" checked={follows} onChange={() => setFollows(!follows)} />
              Follow up on the last answer
            </label>
          )}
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
        <Steps steps={steps} busy={busy} failed={error !== undefined} />
        {asked && !busy && <a href={linkTo(answerPath(asked.answer.id))}>Open the record</a>}
      </div>
      <Problem error={error} />
      {asked?.problem && !busy && (
        <Notice tone="caution" title="The turn ended early.">
          {asked.problem}
        </Notice>
      )}
      {asked && !busy && <AnswerView answer={asked.answer} />}
    </>
  );
}
