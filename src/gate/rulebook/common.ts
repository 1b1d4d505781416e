/** Reads rulebooks/common: the English that every rulebook shares, and that no deployment's list can switch off. */

import { CLASS_FILES, COMMON } from "../embedded.js";
import { interned } from "../interned.js";
import { append } from "../lists.js";
import type { Role, WordClass } from "./grammar.js";
import { linesOf } from "./rulebook.js";
import { lemma } from "./stem.js";

/** A family of words such as "estimated", by the line that lists it. */
export type Qualifier = number;

/** Finds the heads that a word is listed under, as it is written or, with a "+", in any regular form. */
class Listing<Head> {
  private readonly heads = new Map<string, Head[]>();

  add(head: Head, words: string): void {
    for (const word of words.trim().split(/\s+/))
      append(this.heads, word.endsWith("+") ? `${lemma(word.slice(0, -1))}+` : word, head);
  }

  headsOf(key: string): Head[] {
    return [...(this.heads.get(key) ?? []), ...(this.heads.get(`${lemma(key)}+`) ?? [])];
  }
}

function* headedLines(...files: string[]): Generator<[head: string, words: string]> {
  for (const line of files.flatMap((file) => linesOf(COMMON, file))) {
    const colon = line.indexOf(":");
    yield [interned(line.slice(0, colon)), line.slice(colon + 1)];
  }
}

export const ROLES: ReadonlyMap<string, Role> = new Map(
  [...headedLines("roles.txt")].flatMap(([role, words]) =>
    words
      .trim()
      .split(" ")
      .map((word) => [word, role as Role] as const),
  ),
);

export const CLASSES = new Listing<WordClass>();
for (const [name, words] of headedLines(...CLASS_FILES)) CLASSES.add(name as WordClass, words);

/** The words that are a qualifier, and all that say one. */
export const QUALIFIERS = { being: new Listing<Qualifier>(), saying: new Listing<Qualifier>() };
for (const [family, [members, standIns]] of [...headedLines("qualifiers.txt")].entries()) {
  QUALIFIERS.being.add(family, members);
  QUALIFIERS.saying.add(family, `${members} ${standIns}`);
}
