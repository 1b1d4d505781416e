import { apiFile } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useAction } from "../lib/hooks.js";
import { Action } from "./controls.js";
import { Problem } from "./layout.js";

interface Props {
  readonly path: string;
  readonly name: string;
  /** With one, the request is a POST. */
  readonly body?: unknown;
  readonly children: string;
}

export function DownloadButton({ path, name, body, children }: Props) {
  const { run, busy, error } = useAction<void>();
  const save = async (signal: AbortSignal) => download(name, await apiFile(path, { body, signal }));
  return (
    <>
      <Action icon="download" busy={busy} onClick={() => run(save)}>
        {children}
      </Action>
      <Problem error={error} />
    </>
  );
}
