import { useState } from "preact/hooks";
import type { Change, Proposed } from "../../src/audit/review/proposals.js";
import { answerPath, api } from "../lib/api.js";
import { counted, whole } from "../lib/format.js";
import { useLoad } from "../lib/hooks.js";
import { linkTo, queryString } from "../lib/route.js";
import { Tick } from "../ui/controls.js";
import { DownloadButton } from "../ui/download-button.js";
import { Card, Empty, Loaded, PageHead, Table } from "../ui/layout.js";
import { ProfileChoice, type ReviewProps, ReviewViews } from "./head.js";

function Meaning({ entry: { field, code, usual, unit, loose } }: { entry: Proposed }) {
  if (field === undefined) return <>States nothing</>;
  if (usual) return <>Is often given with no name</>;
  if (unit) return <>Is in {unit}</>;
  const [ofField, ofCode] = loose ? ["Goes with the value of ", "May be said where "] : ["Names ", "Only where "];
  return (
    <>
      {code === undefined ? ofField : ofCode}
      <code>{code === undefined ? field : `${field} = ${code}`}</code>
    </>
  );
}

function Changed({ change: { id, draft, to, label } }: { change: Change }) {
  return (
    <li>
      <a href={linkTo(answerPath(id))}>{to === "pass" ? "Would be let through" : "Would be stopped"}</a>
      {label && <strong> (labelled {label})</strong>}: <bdi>{draft}</bdi>
    </li>
  );
}

function Changes({ entry: { changed, changes } }: { entry: Proposed }) {
  if (changed === 0) return <span class="muted">None</span>;
  const admitsWrong = changes.some(({ to, label }) => to === "pass" && label === "wrong");
  return (
    <details open={admitsWrong}>
      <summary>
        {counted(changed, "verdict")} {admitsWrong && <span class="badge bad">Admits a wrong draft</span>}
      </summary>
      <ul class="changes">
        {changes.map((change) => (
          <Changed key={change.id} change={change} />
        ))}
        {changed > changes.length && <li class="muted">And {whole(changed - changes.length)} more</li>}
      </ul>
    </details>
  );
}

function Entries({ entries, profile }: { entries: readonly Proposed[]; profile: string | undefined }) {
  const [accepted, setAccepted] = useState<ReadonlySet<Proposed>>(new Set());
  const accept = (entry: Proposed, on: boolean): void =>
    setAccepted(new Set(entries.filter((one) => (one === entry ? on : accepted.has(one)))));
  const aside = (
    <>
      <Tick
        label="Accept all"
        checked={accepted.size === entries.length}
        onChange={(on) => setAccepted(new Set(on ? entries : []))}
      />
      <DownloadButton
        path={`review/glossary${queryString({ profile })}`}
        name="glossary.yaml"
        body={{ accepted: [...accepted].map(({ changes: _, ...entry }) => entry) }}
      >
        Download the accepted
      </DownloadButton>
    </>
  );
  return (
    <Card title={`${whole(accepted.size)} of ${whole(entries.length)} accepted`} aside={aside}>
      <Table label="Proposed entries">
        <thead>
          <tr>
            <th>Word or field</th>
            <th>Tool</th>
            <th>Meaning</th>
            <th class="figure">Uses</th>
            <th>Example</th>
            <th>Would change</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry, at) => (
            <tr key={at}>
              <th scope="row">
                <Tick
                  label={entry.word || (entry.field ?? "")}
                  checked={accepted.has(entry)}
                  onChange={(on) => accept(entry, on)}
                />
              </th>
              <td>{entry.tool === "*" ? "Any" : entry.tool}</td>
              <td>
                <Meaning entry={entry} />
              </td>
              <td class="figure">{whole(entry.count)}</td>
              <td>{entry.example}</td>
              <td>
                <Changes entry={entry} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function Glossary({ me, route }: ReviewProps) {
  const { profile } = route.query;
  const task = useLoad(
    async (signal) => ({ profile, entries: await api<Proposed[]>("review/glossary", { query: { profile }, signal }) }),
    [profile],
  );
  return (
    <>
      <PageHead
        title="Glossary"
        about="Accept a word only if it is always true of its field or code. Nothing changes until you deploy the file."
      >
        <ProfileChoice me={me} route={route} />
        <ReviewViews route={route} />
      </PageHead>
      <Loaded task={task}>
        {(found) =>
          found.entries.length > 0 ? (
            <Entries key={found.profile ?? ""} {...found} />
          ) : (
            <div class="card">
              <Empty icon="search" title="Nothing to propose">
                Entries appear here when recorded drafts use words that the gate cannot trace.
              </Empty>
            </div>
          )
        }
      </Loaded>
    </>
  );
}
