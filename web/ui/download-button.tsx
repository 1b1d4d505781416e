import { apiFile } from "../lib/api.js";
import { download } from "../lib/download.js";
import { useAction } from "../lib/hooks.js";
import { Action } from "./controls.js";
import { Problem } from "./layout.js";

export function DownloadButton({ path, name, children }: { path: string; name: string; children: string }) {
  const { run, busy, error } = useAction<void>();
  const save = async (signal: AbortSignal) => download(name, await apiFile(path, { signal }));
  return (
    <>
      <Action icon="download" busy={busy} onClick={() => run(save)}>
        {children}
      </Action>
      <Problem error={error} />
    </>
  );
}
