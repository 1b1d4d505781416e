import type { Entry } from "../../evidence/cell-index.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import type { Mention, Parse } from "./mention.js";
import { isSound, LONGEST_PHRASE, type Overlap, omittedWords, overlapOf } from "./overlap.js";
import { optionsOf } from "./whole-cells.js";
import { likeWord } from "./word-match.js";

/** These pick one thing out of several, and do not change what it is. */
const SELECTORS = wordSet("remaining next last final latest recent new current separate single");
const MOST_RELATED = 64;
const MOST_CANDIDATES = 200;
/** How many words of a cell its "not" reaches. */
const NEGATOR_REACH = 3;
/** Tie-breaks between cells of which as many words are repeated. */
const BONUS = { exactWord: 0.1, wholeCell: 0.05 } as const;
const NO_ENTRIES: readonly Entry[] = [];

function relatedEntries(parse: Parse, { word, date }: Token): (readonly Entry[] | undefined)[] {
  const { byTerm, byRoot, coded, dated } = parse.records.cells;
  if (!word) return [date && dated];
  const related = [
    byRoot.get(word.root),
    byRoot.get(word.stem),
    word.negates && byTerm.get(word.negates.stem),
    coded.get(word.key[0] ?? ""),
  ];
  for (const synonym of word.synonyms) related.push(byTerm.get(synonym));
  return related;
}

/** The cells that have this word, another form of it, a synonym, or a code that is short for it. */
function entriesLike(parse: Parse, token: Token): readonly Entry[] {
  const exact = parse.records.cells.byTerm.get(token.term) ?? NO_ENTRIES;
  if (exact.length > 0 && (!token.word || token.capital)) return exact;
  const related = relatedEntries(parse, token);
  if (!related.some(Boolean)) return exact;
  const isLike = (entry: Entry): boolean =>
    entry.words.length <= LONGEST_PHRASE &&
    entry.words.some((cell) => cell.isContent && likeWord(parse, token, cell, entry));
  return [
    ...new Set([...exact, ...related.flatMap((entries) => entries?.slice(0, MOST_RELATED).filter(isLike) ?? [])]),
  ];
}

const isWhole = (overlap: Overlap): boolean => omittedWords(overlap).length === 0;
const isNegator = ({ role }: Token): boolean => role === "negator";

function closeness(parse: Parse, overlap: Overlap): number {
  const { indexes, words } = overlap;
  const exact = indexes.filter((at, word) => parse.token(at).term === words[word]?.term);
  return indexes.length + exact.length * BONUS.exactWord + (isWhole(overlap) ? BONUS.wholeCell : 0);
}

/** Whether the cell denies the words that were matched, while the draft's own wording does not. */
function isDenied(parse: Parse, { entry, indexes, words }: Overlap): boolean {
  const negator = entry.words.findIndex(isNegator);
  const denied = negator < 0 ? [] : entry.words.slice(negator + 1, negator + 1 + NEGATOR_REACH);
  const prefixed = indexes.filter((at, word) => !parse.token(at).word?.negates !== !words[word]?.word?.negates);
  return words.some((word) => denied.includes(word)) !== (prefixed.length % 2 === 1);
}

/** Meaningful small words of a cell, such as the "before" of "Take before meals", go with the words around them. */
function takeSmallWords(parse: Parse, { first, last }: Mention, { words }: Entry): void {
  for (let at = first; at <= last; at++)
    parse.used[at] ||= words.some((word) => word.role && !isNegator(word) && word.key === parse.key(at));
}

/** A describing word that the draft has added, and that neither the column nor the table accounts for. */
function isOwnModifier(parse: Parse, at: number, { field }: Entry): boolean {
  if (at <= 0 || parse.used[at]) return false;
  const { word, isContent, role, capital, key } = parse.token(at);
  if (!word || !isContent || role || capital || SELECTORS.has(key)) return false;
  const isLabel = parse.pointsTo(at, field, MATCH.related) || parse.pointsToRows(at, MATCH.related);
  return !isLabel && !looksLikeVerb(parse.tokens, at);
}

/** A word of the draft's own in the place of one that it left out: "price mismatch" for QTY_MISMATCH. */
function isAltered(parse: Parse, { entry, indexes, words }: Overlap): boolean {
  const first = indexes[0] as number;
  const before = entry.words[entry.words.indexOf(words[0] as Token) - 1];
  if (parse.token(first).capital || !before?.word || !before.isContent) return false;
  return isOwnModifier(parse, first - 1, entry) && !parse.tokens.some((token) => likeWord(parse, token, before, entry));
}

function addOverlaps(parse: Parse, overlaps: readonly Overlap[]): void {
  const [lead] = overlaps;
  if (!lead) return;
  const { entry, indexes } = lead;
  const negated = isDenied(parse, lead);
  const alike = overlaps.filter((overlap) => isDenied(parse, overlap) === negated);
  const options = optionsOf(alike.map((overlap) => overlap.entry));
  const mention = parse.add("text", indexes[0] as number, indexes.at(-1) as number, options, true);
  mention.partial = !isWhole(lead) || entry.words.some(isNegator);
  mention.negated = negated;
  for (const at of indexes) parse.used[at] = true;
  takeSmallWords(parse, mention, entry);
  if (alike.every((overlap) => isAltered(parse, overlap)))
    parse.report("misattributed-value", mention, () => `The cell says "${entry.raw}".`);
}

/** Cells that the draft shortens or rewords: "Dr. Arden", "the untested backups". */
export function findPartialCells(parse: Parse): void {
  for (let seed = 0; seed < parse.tokens.length; seed++) {
    if (parse.used[seed] || !parse.isContent(seed)) continue;
    const candidates = entriesLike(parse, parse.token(seed));
    if (candidates.length === 0 || candidates.length > MOST_CANDIDATES) continue;
    const sound = candidates
      .map((entry) => overlapOf(parse, seed, entry))
      .filter((overlap) => isSound(parse, seed, overlap));
    const closest = best(sound, (overlap) => closeness(parse, overlap));
    addOverlaps(parse, closest);
  }
}
