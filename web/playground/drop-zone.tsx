import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

/** A browser opens a file that misses its target, in place of the page and the work on it. */
export function useNoStrayDrops(): void {
  useEffect(() => {
    const leaving = new AbortController();
    for (const name of ["dragover", "drop"] as const) {
      addEventListener(name, (event) => hasFiles(event) && event.preventDefault(), { signal: leaving.signal });
    }
    return () => leaving.abort();
  }, []);
}

export function DropZone({ onFiles, children }: { onFiles(files: File[]): void; children: ComponentChildren }) {
  const [isOver, setOver] = useState(false);
  const handle = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    setOver(event.type === "dragover");
    if (event.type === "drop") onFiles([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the file button inside does the same
    <div class={isOver ? "drop-zone over" : "drop-zone"} onDragOver={handle} onDragLeave={handle} onDrop={handle}>
      {children}
    </div>
  );
}
