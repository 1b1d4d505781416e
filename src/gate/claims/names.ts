/** Finds the text cells that a statement says, whole or in part. */

import { type CellTerm, type Entry, mayBeCutShort, openingOf } from "../evidence/cell-index.js";
import { termAffinity } from "../evidence/word-index.js";
import { appendAll, itemAt } from "../lists.js";
import { AFFINITY, type Affinity } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { isShortFor } from "./labels.js";
import { Mention } from "./mention.js";
import type { Reading } from "./reading.js";

interface Match {
  readonly entry: Entry;
  readonly tokens: readonly Token[];
  readonly said: readonly Token[];
  readonly isWhole: boolean;
  /** Of its first word. */
  readonly affinity: Affinity;
}

type IsFree = (token: Token) => boolean;

const isNeeded = (word: Token): boolean => !word.is("legal-form") && !word.is("honorific");

const isProper = ({ capital, text }: Token): boolean => capital && text !== text.toUpperCase();

/** A name is matched letter for letter, and a quantity with its unit. */
function answers(token: Token, word: Token): Affinity {
  const affinity = termAffinity(token, word);
  const unit = token.quantity?.unit;
  if (unit && unit !== (word.quantity?.unit ?? word.laterUnit ?? unit)) return AFFINITY.none;
  const isPlainWord = word.at === 0 && affinity >= AFFINITY.kin && (word.word?.list || word.word?.related.size);
  if (token.isName && isProper(token) && isProper(word) && token.key !== word.key && !isPlainWord) return AFFINITY.none;
  if (affinity >= AFFINITY.kin) return affinity;
  const isCutShort = affinity !== AFFINITY.opposite && mayBeCutShort(word) && isShortFor(word.key, token.key);
  return isCutShort ? AFFINITY.synonym : affinity;
}

/** Runs on from one matched word for as long as the draft says more of the cell. */
function extend({ entry, token: word }: CellTerm, first: Token, tokens: readonly Token[], isFree: IsFree): Match {
  const [matched, said] = [[first], [word]];
  for (let at = first.at + 1; at < tokens.length && said.length < entry.words.length; at++) {
    const token = tokens[at] as Token;
    const opensPhrase = token.phrase !== tokens[at - 1]?.phrase;
    if (opensPhrase && !entry.cell.tokens.some(({ key }) => key === token.key) && token.key !== "(") break;
    if (token.key === ":") break;
    if (!token.isContent && token.key !== "a.") continue;
    const next = isFree(token)
      ? entry.words.find((other) => !said.includes(other) && answers(token, other) >= AFFINITY.synonym)
      : undefined;
    if (!next) break;
    matched.push(token);
    said.push(next);
  }
  const isWhole = entry.words.every((other) => said.includes(other) || !isNeeded(other));
  return { entry, tokens: matched, said, isWhole, affinity: answers(first, word) };
}

/** Longer beats shorter, then the same word beats another, then whole beats part. */
const merit = ({ tokens, isWhole, affinity }: Match): number =>
  tokens.length * 100 + Math.min(affinity, AFFINITY.kin) * 10 + (isWhole ? 5 : 0) + Number(affinity === AFFINITY.same);

function matchesAt(token: Token, { facts, tokens }: Reading, isFree: (token: Token) => boolean): Match[] {
  let best: Match[] = [];
  const { words, codes } = facts.cells;
  const owners = words.find(token).map((hit) => hit.owner);
  if (codes.size > 0) appendAll(owners, codes.get(openingOf(token)) ?? []);
  for (const owner of owners) {
    if (answers(token, owner.token) === AFFINITY.none) continue;
    const match = extend(owner, token, tokens, isFree);
    const difference = best[0] ? merit(match) - merit(best[0]) : 1;
    if (difference > 0) best = [match];
    else if (difference === 0 && best.at(-1)?.entry !== match.entry) best.push(match);
  }
  const copied = best.length > 1 ? best.filter((match) => isCopied(match, tokens)) : [];
  return copied.length > 0 && best.every(({ entry }) => entry.field === best[0]?.entry.field) ? copied : best;
}

/** Its small words too, which alone tell "in service" from "out of service". */
function isCopied({ entry, tokens: [first], said: [word] }: Match, tokens: readonly Token[]): boolean {
  const from = (first?.at ?? 0) - (word?.at ?? 0);
  return (word?.at ?? 0) > 0 && entry.cell.tokens.every(({ key }, at) => itemAt(tokens, from + at)?.key === key);
}

/** An ordinary word may be in a cell only by chance, if a column, a title or the rulebook has it too. */
function mayBeChance({ tokens, isWhole, affinity }: Match, { labels, facts }: Reading): boolean {
  const isExact = affinity >= AFFINITY.kin;
  if (!isWhole && tokens.length === 1 && (!isExact || tokens[0]?.role || tokens[0]?.is("earlier"))) return true;
  return tokens.every((token) => {
    if (token.isValue || (token.isName && isExact && isWhole)) return false;
    const isLabel = labels[token.at]?.some((hit) => hit.affinity >= (isExact ? AFFINITY.kin : AFFINITY.cue));
    if (isWhole && affinity === AFFINITY.same)
      return labels[token.at]?.some((hit) => hit.affinity === AFFINITY.same && hit.owner.term.part !== "gloss");
    return isLabel || token.word?.list !== undefined || facts.scope.find(token).some(({ owner }) => !owner.isArgument);
  });
}

/** A number alone is a figure, and a word such as "higher" names only a cell that has that very word. */
function isName({ tokens, entry, isWhole, affinity }: Match, { facts }: Reading): boolean {
  const [only, second] = tokens as [Token, Token?];
  const isOther =
    only.quantity ?? only.date ?? only.time ?? (only.role && only.isContent && affinity !== AFFINITY.same);
  if (!second && isOther) return false;
  return (
    entry.words.some(({ text }) => /[\p{L}\d]/u.test(text)) &&
    (isWhole || !tokens.every((part) => facts.cells.isCrowded(part)))
  );
}

/** The "withheld" of "state tax withheld" is one word of another row's cell, and gives way to the fuller name. */
function yields(match: Match, other: Match): boolean {
  const [word, second] = match.tokens as [Token, Token?];
  const isWeak = !second && !word.isName && !word.isValue && !match.isWhole;
  const isFuller = other.tokens.length > 1 || other.isWhole;
  return isWeak && isFuller && other.entry.field === match.entry.field && other.tokens[0]?.phrase === word.phrase;
}

export function findNames(reading: Reading, isFree: (token: Token) => boolean): Mention[] {
  const found: Match[][] = [];
  for (let at = 0; at < reading.tokens.length; at++) {
    const token = reading.tokens[at] as Token;
    // A plan may be called "Plus", and a person "Will".
    const opensAsName = token.capital && (token.role === "and" || token.role === "will") && token.key.length > 3;
    const isCapitalised = token.word && (token.isName || opensAsName) && token.role !== "speaker" && !token.absorbed;
    const mayName = token.isContent || isCapitalised || token.key === "none";
    const matches = mayName && isFree(token) ? matchesAt(token, reading, isFree) : [];
    const [match] = matches;
    if (!match || !isName(match, reading)) continue;
    if (match.affinity === AFFINITY.opposite) {
      // "Not open" says a cell "closed", but only where nothing else explains the word.
      if (mayBeChance(match, reading) || !token.negator || !match.isWhole) continue;
      reading.accounted[token.negator.at] = true;
    }
    found.push(matches);
    at = (match.tokens.at(-1) as Token).at;
  }
  return found.map((matches) => {
    const match = matches[0] as Match;
    const options = matches.map(({ entry, said }) => ({ field: entry.field, rows: entry.rows, entry, said }));
    const mention = new Mention("name", match.tokens, options);
    mention.isLoose = mayBeChance(match, reading) || found.some(([other]) => yields(match, other as Match));
    return mention;
  });
}
