/** A glossary as the YAML file that a person reviews. The gate checks what is in it. */

import { readFile } from "node:fs/promises";
import { Document, isScalar, isSeq, parse } from "yaml";
import type { Glossary } from "../../gate/contract.js";
import { FactlatchError } from "../../gate/error.js";
import { glossaryOf, type Proposal } from "../../gate/index.js";

/** Striking out the last word under a heading leaves it null. */
const withoutEmpty = (_key: unknown, value: unknown): unknown => value ?? undefined;

export async function readGlossary(path: string): Promise<Glossary> {
  try {
    // A code such as 01 or TRUE is that text.
    const parsed = parse(await readFile(path, "utf8"), withoutEmpty, { stringKeys: true }) ?? {};
    return typeof parsed === "object" && !Array.isArray(parsed) ? { tools: {}, ...parsed } : parsed;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "there is no such file" : message.replace(/:?\n.*/s, "");
    throw new FactlatchError({ code: "INVALID_CONFIG", message: `Cannot read the glossary ${path}: ${reason}.` });
  }
}

function pathTo({ tool, field, code }: Proposal): string[] {
  if (field === undefined) return ["tools", tool, "neutral"];
  return ["tools", tool, "fields", field, ...(code === undefined ? ["names"] : ["codes", code])];
}

/** `base` with the proposals added, each with its count and example beside it. */
export function writeGlossary(proposals: readonly Proposal[], base?: Glossary): string {
  const document = new Document(glossaryOf(proposals, base));
  for (const proposal of proposals) {
    const { word, count, example } = proposal;
    const words = document.getIn(pathTo(proposal));
    const entry = isSeq(words) && words.items.findLast((item) => isScalar(item) && item.value === word);
    if (isScalar(entry)) entry.comment = ` ${count} × "${example.replace(/[\s\p{Cc}]+/gu, " ")}"`;
  }
  return document.toString({ lineWidth: 0 });
}
