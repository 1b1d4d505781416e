import type { Facts, FieldTerm } from "../evidence/facts.js";
import { type Hit, NO_HITS } from "../evidence/word-index.js";
import { AFFINITY, type Affinity } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";

type Hits = readonly Hit<FieldTerm>[];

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

/** Beside a column `followers`, that word is only akin to a column `following`. */
function closest({ key, word }: Token, hits: Hits): Hits {
  if (hits.length < 2 || !word || !hits.some(({ owner }) => owner.key === key)) return hits;
  const isOtherForm = ({ owner, affinity }: Hits[number]): boolean =>
    affinity >= AFFINITY.kin && !owner.key.startsWith(key) && !key.startsWith(owner.key);
  return hits.map((hit) => (isOtherForm(hit) ? { owner: hit.owner, affinity: AFFINITY.synonym } : hit));
}

/** For each token, the words of columns' names that it answers to. */
export function findLabels(tokens: readonly Token[], facts: Facts): Hits[] {
  const { labels, clipped } = facts;
  if (facts.fields.length === 0) return tokens.map(() => NO_HITS);
  const found = tokens.map((token) =>
    token.kind === "mark" || token.role === "article" ? NO_HITS : closest(token, labels.find(token)),
  );
  const add = (at: number, owner: FieldTerm, affinity: Affinity = AFFINITY.kin): void => {
    found[at] = [...(found[at] ?? []), { owner, affinity }];
  };
  for (const { word, key, at, isContent } of tokens) {
    // To its reader, "you" are the patient of `patient_paid`.
    if (key === "you" || key === "your") for (const owner of facts.addressees) add(at, owner, AFFINITY.cue);
    if (!word || !isContent) continue;
    for (const owner of clipped.get(key.charCodeAt(0)) ?? []) {
      if (isShortFor(owner.key, key)) add(at, owner);
      else for (let end = endOfSpelling(owner.key, tokens, at) ?? -1; end >= at; end--) add(end, owner);
    }
  }
  return found;
}
