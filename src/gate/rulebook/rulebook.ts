import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";
import type { RulebookFiles } from "../contract.js";

export const RULEBOOK_FILES = [
  "abbreviations.txt",
  "antonyms.txt",
  "core.txt",
  "cues.txt",
  "extended.txt",
  "familiar.txt",
  "forms.txt",
  "framing.txt",
  "numbers.txt",
  "synonyms.txt",
  "units.txt",
] as const;
export type RulebookFile = (typeof RULEBOOK_FILES)[number];

export function linesOf(files: RulebookFiles, file: string): string[] {
  return (files[file] ?? "")
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
}

export function wordsOf(files: RulebookFiles, file: RulebookFile): string[] {
  return linesOf(files, file).flatMap((line) => line.split(/\s+/));
}

/** Lines of the form `head: entry, entry`. */
export function entriesOf(files: RulebookFiles, file: string): [head: string, entries: string[]][] {
  return linesOf(files, file).map((line) => {
    const colon = line.indexOf(":");
    return [
      line.slice(0, colon).trim(),
      line
        .slice(colon + 1)
        .split(",")
        .map((entry) => entry.trim()),
    ];
  });
}

/** Line endings aside, since a checkout on Windows is the same rulebook. */
export function rulebookId(name: string, files: RulebookFiles): string {
  // The id of `minimal` never changes, and it has no familiar words.
  const hashed = RULEBOOK_FILES.filter((file) => file !== "familiar.txt" || file in files);
  const contents = hashed.map((file) => [file, (files[file] ?? "").replaceAll("\r\n", "\n")]);
  return `${name}-${bytesToHex(sha256(utf8ToBytes(JSON.stringify(contents)))).slice(0, 32)}`;
}
