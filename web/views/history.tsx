import { useLayoutEffect, useState } from "preact/hooks";
import type { AnswerSummary } from "../../src/audit/contract.js";
import { sourceNames } from "../../src/audit/source-names.js";
import { enforcedClasses } from "../../src/gate/findings.js";
import type { ListedAnswer, ListedPage } from "../../src/server/api/record-schemas.js";
import { answerPath, api, type Me } from "../lib/api.js";
import type { CsvRow } from "../lib/csv.js";
import { downloadCsv } from "../lib/download.js";
import { counted, moment, whole } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { goTo, linkTo, type Query, queryString, type Route } from "../lib/route.js";
import { ReviewViews } from "../review/head.js";
import { Action, Pager } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { Empty, Loaded, PageHead, Problem, Table } from "../ui/layout.js";
import { ClassName, OutcomeBadge } from "../ui/outcome.js";
import { Filters, filtersOf, type Values } from "./history-filters.js";
import { forgetPlace, leavePlace, placeLeft, returnToPlace } from "./history-place.js";

const CLASSES_LISTED = 2;
const EXPORT_PAGE = 1000;
const CSV_HEADER = "time request_id receipt_id principal channel outcome rescued classes sources erased".split(" ");

interface Props {
  readonly me: Me;
  readonly route: Route;
}

/** Enforced classes come first. A class may have a finding of each certainty. */
const classNames = ({ findings }: AnswerSummary): string[] => [
  ...new Set([...enforcedClasses(findings), ...findings.map((finding) => finding.class)]),
];

function csvRow(answer: AnswerSummary): CsvRow {
  const { time, requestId, id, principal, channel, outcome, provenance, erased } = answer;
  const [classes, sources] = [classNames(answer).join(" "), sourceNames(provenance).join(", ")];
  return [time, requestId, id, principal, channel, outcome, provenance.rescued, classes, sources, erased];
}

async function exportAll(search: Query, signal: AbortSignal, onCount: (answers: number) => void): Promise<void> {
  const rows: CsvRow[] = [];
  let before: number | undefined;
  do {
    onCount(rows.length);
    const page = await api<ListedPage>("answers", { query: { ...search, before, limit: EXPORT_PAGE }, signal });
    rows.push(...page.answers.map(csvRow));
    before = page.next;
  } while (before !== undefined);
  await downloadCsv("factlatch-history.csv", [CSV_HEADER, ...rows]);
}

function AnswerRow({ answer, newest }: { answer: ListedAnswer; newest: number }) {
  const { id, requestId, question, time, principal, outcome, provenance, erased } = answer;
  const classes = classNames(answer);
  return (
    <tr>
      <td class="request">
        <a
          id={id}
          href={linkTo(answerPath(id))}
          onClick={({ currentTarget }) =>
            leavePlace({ before: newest + 1, id, top: currentTarget.getBoundingClientRect().top })
          }
        >
          {question || requestId.trim() || id}
        </a>
        {question && requestId !== id && <span class="request-id muted">{requestId}</span>}
      </td>
      <td class="outcome">
        <OutcomeBadge outcome={outcome} />
        {provenance.rescued && (
          <span class="muted">
            <Icon name="rescued" /> rescued
          </span>
        )}
        {erased && <span class="muted">erased</span>}
      </td>
      <td class="classes">
        {classes.slice(0, CLASSES_LISTED).map((name) => (
          <ClassName key={name} name={name} />
        ))}
        {classes.length > CLASSES_LISTED && <span class="muted">+{classes.length - CLASSES_LISTED}</span>}
      </td>
      <td class="principal">{principal}</td>
      <td class="source-names muted">{sourceNames(provenance).join(", ")}</td>
      <td class="time muted">{moment(time)}</td>
    </tr>
  );
}

function Results({ page, route: { view, query } }: { page: ListedPage; route: Route }) {
  // The API pages only backwards in time, so the address keeps the way back.
  const trail = query.pages?.split(".") ?? [];
  const turnTo = (pages: readonly unknown[]) => () => {
    goTo(view, { ...filtersOf(query), pages: pages.join(".") });
    scrollTo(0, 0);
  };
  useLayoutEffect(returnToPlace, [page]);
  return (
    <div class="card answers">
      <Table label="Answers, newest first">
        <thead>
          <tr>
            <th>Question or request</th>
            <th>Outcome</th>
            <th>Classes</th>
            <th>Principal</th>
            <th>Sources</th>
            <th>Time (UTC)</th>
          </tr>
        </thead>
        <tbody>
          {page.answers.map((answer) => (
            <AnswerRow key={answer.id} answer={answer} newest={page.answers[0]?.seq ?? 0} />
          ))}
        </tbody>
      </Table>
      <Pager
        previous={trail.length > 0 && turnTo(trail.slice(0, -1))}
        next={page.next !== undefined && turnTo([...trail, page.next])}
      >
        Page {trail.length + 1} · {counted(page.answers.length, "answer")}
      </Pager>
    </div>
  );
}

function NothingFound({ isFiltered, reviewable }: { isFiltered: boolean; reviewable: boolean }) {
  if (isFiltered) {
    return (
      <Empty icon="search" title="No answer matches">
        Ids, principals, classes and sources must match exactly.
      </Empty>
    );
  }
  if (reviewable) {
    return (
      <Empty icon="pass" title="Nothing to review">
        Drafts that are withheld, and sentences that are dropped, will be listed here.
      </Empty>
    );
  }
  return (
    <Empty icon="text" title="No answers yet">
      Every answer that this deployment checks will be listed here. Meanwhile, see how the gate works in the{" "}
      <a href={linkTo("playground")}>playground</a>.
    </Empty>
  );
}

function Search({
  me,
  route,
  title,
  about,
  reviewable,
}: Props & { title: string; about: string; reviewable: boolean }) {
  const filters = filtersOf(route.query);
  const [typed, setTyped] = useState(filters);
  const [searches, setSearches] = useState(0);
  useLayoutEffect(() => setTyped(filters), [route.query]);
  const page = useLoad(
    (signal) => {
      const before = placeLeft()?.before ?? route.query.pages?.split(".").at(-1);
      return api<ListedPage>("answers", { query: { ...filters, reviewable, before, questions: true }, signal });
    },
    [route.query, searches],
  );
  // A search is its address, so it can be bookmarked, shared and gone back to.
  const search = (values: Values): void => {
    if (linkTo(route.view, filtersOf(values)) === location.hash) {
      forgetPlace();
      setSearches(searches + 1);
    } else goTo(route.view, filtersOf(values));
  };

  const exporting = useAction<void>();
  const [exported, setExported] = useState(0);
  const exportTyped = (): void => {
    const wanted = filtersOf(typed);
    if (queryString(wanted) !== queryString(filters)) search(wanted);
    exporting.run((signal) => exportAll({ ...wanted, reviewable }, signal, setExported));
  };
  return (
    <>
      <PageHead title={title} about={about}>
        <Action icon="download" busy={exporting.busy} onClick={exportTyped}>
          {exporting.busy ? `Exporting ${whole(exported)}…` : "Export CSV"}
        </Action>
        {reviewable && <ReviewViews route={route} />}
      </PageHead>
      <Filters
        view={route.view}
        typed={typed}
        onType={setTyped}
        onSearch={search}
        seesOthers={me.may.includes("readAll")}
      />
      <Problem error={exporting.error} />
      <Loaded task={page}>
        {(found) =>
          found.answers.length > 0 ? (
            <Results page={found} route={route} />
          ) : (
            <div class="card">
              <NothingFound isFiltered={queryString(filters) !== ""} reviewable={reviewable} />
            </div>
          )
        }
      </Loaded>
    </>
  );
}

export function History(props: Props) {
  const about = props.me.may.includes("readAll")
    ? "Every recorded answer, newest first."
    : "Your answers, newest first.";
  return <Search {...props} title="History" about={about} reviewable={false} />;
}

export function ReviewLog(props: Props) {
  const about = "Answers whose refused drafts were kept. Only reviewers can read those drafts.";
  return <Search {...props} title="Review log" about={about} reviewable />;
}
