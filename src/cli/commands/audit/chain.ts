import { pipeline } from "node:stream/promises";
import { asPem } from "../../../audit/files.js";
import type { SharedOptions } from "../../run.js";
import { print } from "../../terminal.js";
import { operator, reading, readingChain, withAudit } from "./session.js";

export function exportChain(options: SharedOptions): Promise<void> {
  // Not through `print`, whose escapes would change the bytes that were hashed.
  return readingChain(options, (audit) => pipeline(audit.export(), process.stdout, { end: false }));
}

export function checkpoint(options: SharedOptions): Promise<void> {
  return reading(options, async (audit) => print(JSON.stringify(await audit.checkpoint())));
}

export function publicKeys(options: SharedOptions): Promise<void> {
  return readingChain(options, async (audit) => print((await audit.status()).publicKeys.map(asPem).join("\n")));
}

export function rotate(options: SharedOptions): Promise<void> {
  return withAudit(options, async (audit) => print(asPem(await audit.rotateKeys(operator()))));
}
