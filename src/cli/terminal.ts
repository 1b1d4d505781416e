import { once } from "node:events";

// Control characters drive a terminal, and direction marks reorder what it shows.
const ACTIVE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu;

/** Users' text, safe to print: what a terminal would act on is shown as a JSON-style escape. */
export function plain(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prints a line, and waits if the reader is slow. JSON text keeps its meaning. */
export async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${plain(line)}\n`)) await once(process.stdout, "drain");
}
