/** Cuts a label, or a draft, into the words and values that can tell one row or column from another. */

import { RANGE_LINKS } from "../values/ranges.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import { isCurrency } from "../values/units.js";

export interface Keyword {
  /** Equal for two spellings of one thing. */
  readonly key: string;
  readonly tokens: readonly Token[];
  /** The draft has another word for it. */
  readonly isLoose?: boolean;
  /** Of the run of words that it is in, if a label has them: "CI" for each word of "confidence interval". */
  readonly initials?: string | undefined;
}

/** The keys that a draft is read against. Those of initials, such as "CI", are in capitals. */
export type Vocabulary = Pick<ReadonlySet<string>, "has">;

export const [PERCENT, NUMBER, DENIED] = ["%", "#", "non"];
const TELLING_GRAMMAR = roleSet("universal", "other", "only", "answer", "negator");
const PERCENT_WORD = /^percent(?:age)?s?$/;
const INITIALS = /^\p{L}\p{Lu}{1,3}$/u;
/** In tokens, as "out-of-network" is. */
const LONGEST_COMPOUND = 5;

export const isAmong = ({ key, initials = "" }: Keyword, keys: Vocabulary): boolean =>
  keys.has(key) || keys.has(initials);

const isHyphen = (token: Token | undefined, before: Token | undefined): boolean =>
  token?.key === "-" && token.start === before?.end;

/** The other end of "1–5 kg", "1 to 5 kg" or "between 1 and 5 kg". */
export function rangeEnd(at: number, tokens: readonly Token[]): Token | undefined {
  const [link, end] = [tokens[at + 1]?.key ?? "", tokens[at + 2]];
  const isLinked = RANGE_LINKS.has(link) || (link === "and" && tokens[at - 1]?.key === "between");
  return isLinked && end?.quantity ? end : undefined;
}

/** A label often leaves its currency to a heading above it. */
function quantityAt(at: number, tokens: readonly Token[], known: Vocabulary | undefined): Keyword {
  const first = tokens[at] as Token;
  const spellings = [rangeEnd(at, tokens) ?? [], first].flat().flatMap((last) => {
    const bare = `${first.bound ?? ""}${first.key}${last === first ? "" : `–${last.key}`}`;
    const unit = last.quantity?.unit ?? first.quantity?.unit ?? "";
    const own = tokens.slice(at, last === first ? at + 1 : at + 3);
    return (isCurrency(unit) ? [bare + unit, bare] : [bare + unit]).map((key) => ({ key, tokens: own }));
  });
  return spellings.find(({ key }) => !known || known.has(key)) ?? { key: "", tokens: [first] };
}

/** "Off-peak", "in-network" and "did not borrow" are not "peak", "network" and "borrow". */
function compoundAt(at: number, tokens: readonly Token[]): Keyword | undefined {
  const first = tokens[at] as Token;
  const isNegator = first.word?.role === "negator";
  const isPrefix = !first.isContent && ((first.is("denying") && !first.role) || isHyphen(tokens[at + 1], first));
  if (!isNegator && !isPrefix) return undefined;
  const rest = tokens.slice(at, at + LONGEST_COMPOUND);
  const own = rest.slice(
    0,
    rest.findIndex((one) => one !== first && (one.isContent || !(one.word || one.key === "-"))) + 1,
  );
  const last = own.at(-1);
  if (!last?.word) return undefined;
  const opening = own.slice(0, -1).map(({ word }) => word?.key ?? "");
  return { key: (isNegator ? DENIED : opening.join("")) + last.term, tokens: own };
}

/** Several words of a draft that a label runs together, as "in network" is "in-network". */
function joinedAt(at: number, tokens: readonly Token[], known: Vocabulary): Keyword | undefined {
  let joined = "";
  for (let end = at; end < at + LONGEST_COMPOUND; end++) {
    const token = tokens[end];
    if (isHyphen(token, tokens[end - 1])) continue;
    if (!token?.word) return undefined;
    const key = joined + token.term;
    if (end > at && known.has(key)) return { key, tokens: tokens.slice(at, end + 1) };
    joined += token.key;
  }
  return undefined;
}

function withInitials(keywords: Keyword[], known: Vocabulary): Keyword[] {
  for (let from = 0; from < keywords.length; from++) {
    let initials = "";
    const run = keywords.slice(from, from + LONGEST_COMPOUND);
    for (const [count, { tokens }] of run.entries()) {
      const [token, second] = tokens as [Token, Token?];
      if (!token.word || second || token.at !== (run[0]?.tokens[0]?.at ?? 0) + count) break;
      initials += token.key.charAt(0).toUpperCase();
      if (count > 0 && known.has(initials))
        keywords.splice(from, count + 1, ...run.slice(0, count + 1).map((one) => ({ ...one, initials })));
    }
  }
  return keywords;
}

function keysOf(at: number, tokens: readonly Token[], known: Vocabulary | undefined): string[] {
  const token = tokens[at] as Token;
  const { date, key, text } = token;
  if (date) return Object.entries(date).flatMap(([part, nth]) => (nth ? `${part === "year" ? "" : part}${nth}` : []));
  if (key === PERCENT || PERCENT_WORD.test(key)) return [PERCENT];
  const isNumber = key === "no" && (known ? !known.has(key) : tokens[at + 1]?.key === ".");
  if (key === NUMBER || key === "number" || isNumber) return [NUMBER];
  const capitals = token.word ? text.toUpperCase() : "";
  const isShort = INITIALS.test(text);
  if (known ? known.has(capitals) && (isShort || (token.isContent && !known.has(token.term))) : capitals && isShort)
    return [capitals];
  return token.isContent || TELLING_GRAMMAR.has(token.role) ? [token.term] : [];
}

/** A label's keywords or, given the labels' vocabulary, a draft's. */
export function keywordsOf(tokens: readonly Token[], known?: Vocabulary): Keyword[] {
  const keywords: Keyword[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const whole = token.quantity
      ? quantityAt(at, tokens, known)
      : token.word && (compoundAt(at, tokens) ?? (known && joinedAt(at, tokens, known)));
    if (whole) keywords.push(whole);
    else for (const key of keysOf(at, tokens, known)) keywords.push({ key, tokens: [token] });
    at += (whole?.tokens.length ?? 1) - 1;
  }
  return known ? withInitials(keywords, known) : keywords;
}
