/** A glossary as the YAML file that a person reviews. The gate checks what is in it. */

import { readFile } from "node:fs/promises";
import { Document, isScalar, isSeq, parse } from "yaml";
import type { Glossary } from "../../gate/contract.js";
import { FactlatchError } from "../../gate/error.js";
import { glossaryOf, type Proposal } from "../../gate/index.js";
import { isObject } from "../../gate/request.js";

/** Striking out the last word under a heading leaves it null. */
const withoutEmpty = (_key: unknown, value: unknown): unknown => value ?? undefined;

export async function readYaml(path: string, what: string): Promise<unknown> {
  try {
    // A code such as 01 or TRUE is that text.
    return parse(await readFile(path, "utf8"), withoutEmpty, { stringKeys: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "there is no such file" : message.replace(/:?\n.*/s, "");
    throw new FactlatchError({ code: "INVALID_CONFIG", message: `Cannot read ${what} ${path}: ${reason}.` });
  }
}

export async function readGlossary(path: string): Promise<Glossary> {
  const parsed = (await readYaml(path, "the glossary")) ?? {};
  return (isObject(parsed) ? { tools: {}, ...parsed } : parsed) as Glossary;
}

function pathTo({ tool, field, code, usual, unit, loose }: Proposal): string[] {
  if (field === undefined) return ["tools", tool, "neutral"];
  const key = usual ? "usual" : unit ? "unit" : loose ? "cues" : "names";
  return ["tools", tool, "fields", field, ...(code === undefined ? [key] : [loose ? "allows" : "codes", code])];
}

/** `base` with the proposals added, each with its count and example beside it. */
export function writeGlossary(proposals: readonly Proposal[], base?: Glossary): string {
  const document = new Document(glossaryOf(proposals, base));
  for (const proposal of proposals) {
    const { word, count, example } = proposal;
    const node = document.getIn(pathTo(proposal), true);
    const entry = isSeq(node) ? node.items.findLast((item) => isScalar(item) && item.value === word) : node;
    const support = example.replace(/[\s\p{Cc}]+/gu, " ");
    if (isScalar(entry)) entry.comment = count > 0 ? ` ${count} × "${support}"` : ` ${support}`;
  }
  return document.toString({ lineWidth: 0 });
}
