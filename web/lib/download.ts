import { orUnloaded } from "./api.js";
import type { CsvRow } from "./csv.js";

const KEEP_FILE_MS = 60_000;

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

export async function downloadCsv(name: string, rows: readonly CsvRow[]): Promise<void> {
  const { toCsv } = await orUnloaded(import("./csv.js"));
  download(name, new Blob([toCsv(rows)], { type: "text/csv" }));
}
