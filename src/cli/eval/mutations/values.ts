/**
 * Puts each other number, date, time, code or passage's name in place of a written one. It takes every value that the
 * sentence holds, bound or not, since one that the gate overlooked is the likeliest to get through.
 */
import { isLabel } from "./cells.js";
import { type Leaf, leafAt, type Written } from "./leaves.js";
import { type Edit, isSame, type Token, tokens } from "./tokens.js";

const NO_FACT = /\[[^\]\s]+(?:, ?[^\]\s]+)*\](?!\()|^[\s>#*]*\d+[.)](?=\s)/gm;
/** "One bag" is a count. In "the next one is" it is a pronoun. */
const COUNTS_A_NOUN = /^[ -](?!(?:of|is|was|has|to|that|with|from|in|on|at|for|and)\b)\p{L}/u;
const AT_LEAST = /\b(?:(?<!no )(?:more|greater|higher|longer) than|over|above|at least|exceed\w*)\W+$/i;
const AT_MOST = /\b(?:(?:no more|(?<!no )(?:less|fewer|lower)) than|under|below|at most|up to|within)\W+$/i;

const overlaps = (one: { start: number; end: number }, start: number, end: number): boolean =>
  one.start < end && one.end > start;

const rivalsByEvidence = new WeakMap<readonly Leaf[], Token[]>();

/** "Audit logs are kept" starts with a capital and names nothing. A name has one in mid-sentence, or has two. */
function namesIn(texts: readonly string[]): Set<string> {
  const isName = (text: string, { type, start, value }: Token): boolean =>
    type === "name" && (value.includes(" ") || /[\p{L},] $/u.test(text.slice(Math.max(0, start - 2), start)));
  return new Set(texts.flatMap((text) => tokens(text).flatMap((token) => (isName(text, token) ? token.value : []))));
}

function rivalsIn(leaves: readonly Leaf[], draft: string): Token[] {
  const names = namesIn([draft, ...leaves.filter(({ isPassage }) => isPassage).map(({ value }) => String(value))]);
  const found = leaves.flatMap(({ value, isPassage }) =>
    tokens(String(value)).filter((token) => token.type !== "name" || (isPassage && names.has(token.value))),
  );
  return [...new Map(found.map((token) => [token.type + token.value, token])).values()];
}

/** A cell of 94 is "more than 60" and more than 50 too. Only a bound that the cell breaks is false. */
function breaksBound(before: string, token: Token, cells: readonly Token[]): (rival: Token) => boolean {
  const direction = AT_LEAST.test(before) ? 1 : AT_MOST.test(before) ? -1 : 0;
  if (token.type !== "number" || direction === 0) return () => true;
  const limits = [token, ...cells].map(({ value }) => direction * Number(value));
  return ({ value }) => direction * Number(value) > Math.max(...limits);
}

export function valueEdits(leaves: readonly Leaf[], written: Written): Edit[] {
  const rivals = rivalsByEvidence.get(leaves) ?? rivalsIn(leaves, written.text);
  rivalsByEvidence.set(leaves, rivals);
  const marks = [...written.text.matchAll(NO_FACT)];
  return tokens(written.text)
    .filter((token) => token.start >= written.start && token.end <= written.end)
    .filter((token) => !marks.some(({ 0: mark, index }) => overlaps(token, index, index + mark.length)))
    .flatMap((token) => {
      const { type, start, end } = token;
      const bound = written.bindings.filter((binding) => overlaps(binding, start, end));
      const places = bound.flatMap((binding) => leafAt(leaves, binding) ?? []);
      const cells = places.filter(({ isPassage }) => !isPassage);
      const ofType = rivals.filter((rival) => rival.type === type);
      if (type === "name" && !ofType.some(({ value }) => isSame(type, value, token.value))) return [];
      if ((type === "name" || type === "code") && cells.some(isLabel)) return [];
      if (type === "name" && written.text[written.end - 1] === "?") return [];
      if (/^one$/i.test(token.text) && !COUNTS_A_NOUN.test(written.text.slice(end))) return [];

      // The cell may spell it another way, as 0.05 is 5%. A cell of several values holds rivals.
      const spellings = cells.map(({ value }) => tokens(String(value)).filter((one) => one.type === type));
      const own = spellings.filter(({ length }) => length === 1).flat();
      const isFromPassage = places.length > cells.length;
      return ofType
        .filter((rival) => ![token, ...own].some(({ value }) => isSame(type, value, rival.value)))
        .filter(breaksBound(isFromPassage ? "" : written.text.slice(written.start, start), token, own))
        .map(({ text, value }) => ({ start, end, text: type === "number" && !/\d/.test(text) ? value : text }));
    });
}
