import { useLayoutEffect, useState } from "preact/hooks";
import type { Label, StoredAnswer } from "../../src/audit/contract.js";
import type { Queued, QueuePage } from "../../src/server/api/review-schemas.js";
import { answerPath, api } from "../lib/api.js";
import { moment } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { goTo, linkTo, type Query, queryString } from "../lib/route.js";
import { Select } from "../ui/controls.js";
import { DownloadButton } from "../ui/download-button.js";
import { Empty, Loaded, PageHead, Problem } from "../ui/layout.js";
import { OutcomeBadge, WOULD_HAVE } from "../ui/outcome.js";
import { DraftBesideEvidence } from "./draft.js";
import { ProfileChoice, type ReviewProps, ReviewViews } from "./head.js";

const KINDS = [
  ["", "All"],
  ["withheld", "Observed, would be withheld"],
  ["pass", "Observed, would be let through"],
] as const;

interface Move {
  readonly key: string;
  readonly name: string;
  readonly act: (() => void) | false;
}

/** A button for each move, which its key presses too, except while someone types. */
function Moves({ moves }: { moves: readonly Move[] }) {
  useLayoutEffect(() => {
    const hear = ({ key, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void => {
      if (repeat || ctrlKey || metaKey || altKey || (target as Element).closest("input, select, textarea")) return;
      const act = moves.find((move) => move.key === key.toUpperCase())?.act;
      if (act) act();
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  }, [moves]);
  return (
    <div class="actions">
      {moves.map(({ key, name, act }) => (
        <button key={key} type="button" aria-keyshortcuts={key} aria-disabled={!act} onClick={act || undefined}>
          {name} <kbd>{key}</kbd>
        </button>
      ))}
    </div>
  );
}

function About({ answer: { id, time, outcome, wouldBe }, label }: { answer: Queued; label: Label | undefined }) {
  return (
    <p role="status">
      <OutcomeBadge outcome={outcome} /> {wouldBe && `Enforcement would have ${WOULD_HAVE[wouldBe]}. `}
      <a href={linkTo(answerPath(id))}>{moment(time)} UTC</a>
      {label && <strong> Labelled {label}.</strong>}
    </p>
  );
}

function Working({ first, query }: { first: QueuePage; query: Query }) {
  const [{ answers, next }, setQueue] = useState(first);
  const [at, setAt] = useState(0);
  const [labels, setLabels] = useState<Readonly<Record<string, Label>>>({});
  const work = useAction<void>();
  const answer = answers[at];
  const opened = useLoad(
    async (signal) => answer && api<StoredAnswer>(answerPath(answer.id), { signal }),
    [answer?.id],
  );
  // The last answer's evidence stays until this one's has come, and nobody may label what they have not seen.
  const content = answer && opened.value?.id === answer.id ? opened.value.content : undefined;

  async function advance(signal: AbortSignal): Promise<void> {
    if (at + 1 === answers.length && next !== undefined) {
      const more = await api<QueuePage>("review/queue", { query: { ...query, before: next }, signal });
      setQueue({ ...more, answers: [...answers, ...more.answers] });
    }
    setAt(at + 1);
  }

  const give = (label: Label): Move["act"] =>
    answer !== undefined &&
    content !== undefined &&
    !work.busy &&
    (() =>
      work.run(async (signal) => {
        await api(`${answerPath(answer.id)}/label`, { body: { label }, signal });
        setLabels({ ...labels, [answer.id]: label });
        await advance(signal);
      }));
  const moves: Move[] = [
    { key: "R", name: "Right", act: give("right") },
    { key: "W", name: "Wrong", act: give("wrong") },
    { key: "N", name: "Next", act: answer !== undefined && !work.busy && (() => work.run(advance)) },
    { key: "B", name: "Back", act: at > 0 && !work.busy && (() => setAt(at - 1)) },
  ];

  return (
    <>
      <div class="queue-bar">
        {answer ? <About answer={answer} label={labels[answer.id]} /> : <p />}
        <Moves moves={moves} />
      </div>
      <Problem error={work.error ?? opened.error} />
      {answer && content && <DraftBesideEvidence key={answer.id} entry={answer.entry} content={content} />}
      {!answer && (
        <div class="card">
          <Empty icon="check" title={at > 0 ? "The end of the queue" : "Nothing to review"}>
            Observed and withheld answers wait here until they have a label.
          </Empty>
        </div>
      )}
    </>
  );
}

export function Queue({ me, route }: ReviewProps) {
  const { profile, source, wouldBe = "" } = route.query;
  const query = { profile, source, wouldBe };
  const search = queryString(query);
  const task = useLoad(
    async (signal) => ({ search, page: await api<QueuePage>("review/queue", { query, signal }) }),
    [search],
  );
  return (
    <>
      <PageHead
        title="Review"
        about={`Is the draft true to its evidence?${source ? ` Only those that used ${source}.` : ""}`}
      >
        <ProfileChoice me={me} route={route} all="All" />
        <Select<string>
          label="Show"
          value={wouldBe}
          options={KINDS}
          onChange={(kind) => goTo("review", { ...query, wouldBe: kind })}
        />
        <DownloadButton path={`review/cases${queryString({ profile })}`} name="reviewed-cases.jsonl">
          Export cases
        </DownloadButton>
        <ReviewViews route={route} />
      </PageHead>
      <Loaded task={task}>{(found) => <Working key={found.search} first={found.page} query={query} />}</Loaded>
    </>
  );
}
