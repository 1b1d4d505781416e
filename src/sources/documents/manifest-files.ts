/** Finds a folder's manifest. One that went unnoticed would leave its documents open to everyone. */

import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { FactlatchError } from "../../gate/error.js";
import { readTextFile } from "../files/read.js";

export const MANIFEST_FILE = "factlatch.manifest.yaml";

const NAMES = [MANIFEST_FILE, "factlatch.manifest.yml"];
const DOCUMENT = /\.(pdf|docx|html?|md|markdown)$/i;
const LEFT_BY_AN_EDITOR = /(~|#|\.(sw[a-p]|bak|orig|tmp))$|^\.[_#]/i;
const LONGEST_MANIFEST = 5_000_000;
const STARTS_AS_ONE = /^(?:\s*(?:#.*|---)\n)*[\s{"]*(defaults|documents|roles|users)"?\s*:/;
const NAMES_READERS = /\b(roles|users)"?\s*:/;

/** With both words of the name, it is meant as one. With one of them misspelt, its text has to say so. */
async function isNearMiss(path: string, name: string, mayBeAnother: boolean): Promise<boolean> {
  const words = [/fact.?latch/i, /manifest/i].filter((word) => word.test(name)).length;
  if (words === 0 || DOCUMENT.test(name) || name === "factlatch.yaml") return false;
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) return false;
  if (words === 2) return true;
  if (mayBeAnother || file.size > LONGEST_MANIFEST) return false;
  const text = await readTextFile(path).catch(() => "");
  return STARTS_AS_ONE.test(text.replaceAll("\r", "")) && NAMES_READERS.test(text);
}

/** `given` is a manifest that the caller named, and beside which there may be others of its kind. */
export async function manifestIn(folder: string, given?: string): Promise<string | undefined> {
  // A folder on the way to the root may let us pass through it and not list it.
  const names = await readdir(folder).catch(() => NAMES.filter((name) => existsSync(join(folder, name))));
  const found = NAMES.find((name) => names.includes(name));
  for (const name of names) {
    const path = resolve(folder, name);
    if (name === found || path === given || (found && LEFT_BY_AN_EDITOR.test(name))) continue;
    if (!(await isNearMiss(path, name, given !== undefined))) continue;
    throw new FactlatchError({
      code: "INVALID_MANIFEST",
      message: `${path} looks like a manifest, but would not be read as one.`,
      remedy: found ? `Merge it into ${found}, or move it away.` : `Name it ${MANIFEST_FILE}, or move it away.`,
    });
  }
  return found && join(folder, found);
}
