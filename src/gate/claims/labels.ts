import type { Facts, FieldTerm } from "../evidence/facts.js";
import type { Hit } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";

const VOWEL_AFTER_FIRST = /.[aeiou]/;
const SHORTEST_START = 3;

/** "Cust" for "customer", or "pmt" for "payment". */
export function isShortFor(short: string, word: string): boolean {
  if (short.length >= word.length) return false;
  if (short.length >= SHORTEST_START && word.startsWith(short)) return true;
  if (VOWEL_AFTER_FIRST.test(short)) return false;
  let at = 0;
  for (const letter of word) if (letter === short[at]) at++;
  return at === short.length && short.length >= SHORTEST_START;
}

/** Where the words from `from` on end, if `short` is their initials ("ptp") or the two run together ("carryover"). */
function endOfSpelling(short: string, tokens: readonly Token[], from: number): number | undefined {
  let spelled = 0;
  for (let at = from; at < tokens.length; at++) {
    const { key, word, isContent } = tokens[at] as Token;
    if (key === "-") continue;
    if (!word) return undefined;
    if (spelled === 1 && (tokens[from] as Token).key + key === short) return at;
    if (key[0] === short[spelled]) spelled++;
    else if (isContent) return undefined;
    if (spelled === short.length) return at;
  }
  return undefined;
}

/** For each token, the words of columns' names that it answers to. */
export function findLabels(tokens: readonly Token[], { labels, clipped }: Facts): (readonly Hit<FieldTerm>[])[] {
  const found = tokens.map((token) => (token.kind === "mark" || token.role === "article" ? [] : labels.find(token)));
  const add = (at: number, owner: FieldTerm): void => {
    found[at] = [...(found[at] ?? []), { owner, affinity: AFFINITY.kin }];
  };
  for (const { word, key, at, isContent } of tokens) {
    if (!word || !isContent) continue;
    for (const owner of clipped.get(key.charCodeAt(0)) ?? []) {
      if (isShortFor(owner.key, key)) add(at, owner);
      else for (let end = endOfSpelling(owner.key, tokens, at) ?? -1; end >= at; end--) add(end, owner);
    }
  }
  return found;
}
