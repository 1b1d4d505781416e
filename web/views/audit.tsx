import type { ChainStatus, Verification } from "../../src/audit/contract.js";
import { api, type Me, orUnloaded } from "../lib/api.js";
import { counted, moment, whole } from "../lib/format.js";
import { useAction, useLoad } from "../lib/hooks.js";
import { Action, FileButton } from "../ui/controls.js";
import { DownloadButton } from "../ui/download-button.js";
import { Card, Details, Loaded, Notice, PageHead, Problem } from "../ui/layout.js";

type Verified = Verification & { readonly againstCheckpoint: boolean };

const LARGEST_CHECKPOINT_BYTES = 10_000;
const LOOKED_AT_BYTES = 200;

async function checkpointIn(file: File): Promise<unknown> {
  const { decodeText } = await orUnloaded(import("../../src/sources/files/text.js"));
  const isSmall = file.size <= LARGEST_CHECKPOINT_BYTES;
  try {
    const read = JSON.parse(isSmall ? decodeText(new Uint8Array(await file.arrayBuffer()), file.name) : "");
    if (read.format.startsWith("factlatch-checkpoint/")) return read;
  } catch {
    // What the file is instead is said below.
  }
  throw new Error(
    (await file.slice(0, LOOKED_AT_BYTES).text()).includes("factlatch-receipt/")
      ? `${file.name} is one answer's receipt, not a checkpoint. Verify it with: factlatch audit verify FILE`
      : `${file.name} is not a checkpoint. Choose the file that “Download a checkpoint” or “factlatch audit checkpoint” gave.`,
  );
}

async function verify(signal: AbortSignal, file?: File): Promise<Verified> {
  const checkpoint = file && (await checkpointIn(file));
  return { ...(await api<Verification>("audit/verify", { body: { checkpoint }, signal })), againstCheckpoint: !!file };
}

function Result({ verified }: { verified: Verified }) {
  if (!verified.ok) {
    const title = verified.againstCheckpoint ? "Not verified against this checkpoint." : "The chain does not verify.";
    return (
      <Notice tone="bad" icon="withheld" title={title}>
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
                <DownloadButton path="audit/checkpoint" name="factlatch-checkpoint.json">
                  Download a checkpoint
                </DownloadButton>
                <DownloadButton path="audit/export" name="factlatch-chain.jsonl">
                  Export the chain
                </DownloadButton>
              </div>
            </div>
          </Card>
        )}
      </div>
    </>
  );
}
