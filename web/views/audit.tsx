import type { ChainStatus, Verification } from "../../src/audit/contract.js";
import { api, type Me, send } from "../lib/api.js";
import { download } from "../lib/download.js";
import { counted, moment, whole } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { Action, FileButton } from "../ui/controls.js";
import { Card, Details, Loaded, Notice, PageHead, Problem } from "../ui/layout.js";

type Verified = Verification & { readonly againstCheckpoint: boolean };

async function verify(signal: AbortSignal, file?: File): Promise<Verified> {
  const checkpoint = await file
    ?.text()
    .then((text) => JSON.parse(text))
    .catch(() => Promise.reject(new Error(`${file.name} is not a checkpoint: it is not JSON.`)));
  return { ...(await api<Verification>("audit/verify", { body: { checkpoint }, signal })), againstCheckpoint: !!file };
}

function Result({ verified }: { verified: Verified }) {
  if (!verified.ok) {
    return (
      <Notice tone="bad" icon="withheld" title="The chain does not verify.">
        {verified.problem}
      </Notice>
    );
  }
  return (
    <Notice tone="good" title="The chain is intact.">
      {counted(verified.size, "record")} verified
      {verified.againstCheckpoint ? ", and the chain agrees with the checkpoint." : "."}
    </Notice>
  );
}

function Status({ status: { size, time, hash, publicKeys, reviewLog, retentionDays } }: { status: ChainStatus }) {
  const earlierKeys = publicKeys.slice(0, -1).map((key) => <code key={key}>{key} </code>);
  return (
    <Details
      items={[
        ["Records", whole(size)],
        ["Last written", time ? `${moment(time)} UTC` : "Never"],
        ["Content is kept", retentionDays ? `For ${counted(retentionDays, "day")}` : "Until it is erased"],
        ["Review log", reviewLog ? "On" : "Off"],
        ["Last hash", <code>{hash}</code>],
        ["Signing key", <code>{publicKeys.at(-1)}</code>],
        ["Earlier keys", earlierKeys.length > 0 ? earlierKeys : undefined],
      ]}
    />
  );
}

function Download({ path, name, children }: { path: string; name: string; children: string }) {
  const { run, busy, error } = useAction<void>();
  const save = async (signal: AbortSignal) => download(name, await (await send(path, { signal })).blob());
  return (
    <>
      <Action icon="download" busy={busy} onClick={() => run(save)}>
        {children}
      </Action>
      <Problem error={error} />
    </>
  );
}

export function Audit({ me }: { me: Me }) {
  const verification = useAction<Verified>();
  const status = useLoad((signal) => api<ChainStatus>("audit/status", { signal }), [verification.value]);
  return (
    <>
      <PageHead title="Audit" about="Each answer has a record in a signed hash chain. The chain holds no text." />
      <Card title="The chain">
        <Loaded task={status}>{(found) => <Status status={found} />}</Loaded>
      </Card>
      <div class="columns">
        <Card title="Verify">
          <div class="card-body stack">
            <p>
              The server reads every record and checks each link. To show that no records were cut from the end, verify
              against a checkpoint that you kept elsewhere.
            </p>
            <div class="actions">
              <Action primary icon="check" busy={verification.busy} onClick={() => verification.run(verify)}>
                Verify the chain
              </Action>
              <FileButton onFiles={([file]) => file && verification.run((signal) => verify(signal, file))}>
                Verify against a checkpoint
              </FileButton>
            </div>
            <Problem error={verification.error} />
            {verification.value && !verification.busy && <Result verified={verification.value} />}
          </div>
        </Card>
        {me.may.includes("audit") && (
          <Card title="For an examiner">
            <div class="card-body stack">
              <p>
                A checkpoint is the chain's size and last hash, signed. With it and the export,{" "}
                <code>factlatch audit verify</code> checks the chain without trusting this server.
              </p>
              <div class="actions">
                <Download path="audit/checkpoint" name="factlatch-checkpoint.json">
                  Download a checkpoint
                </Download>
                <Download path="audit/export" name="factlatch-chain.jsonl">
                  Export the chain
                </Download>
              </div>
            </div>
          </Card>
        )}
      </div>
    </>
  );
}
