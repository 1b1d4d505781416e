/** Words beside a bound figure that change what it is, though each alone could be traced. */

import { isShortFor } from "../claims/labels.js";
import { hasRow } from "../claims/mention.js";
import type { Entry } from "../evidence/cell-index.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import { itemAt } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { WordClass } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

/** The word of a bound column's name, or of a cell in its row, that a draft's word is the opposite of. */
export function opposedBy(token: Token, { reading, cells }: Ledger): string | undefined {
  if (reading.isRespective || token.negator || !token.word || token.role) return undefined;
  const own = cells.filter((cell) => cell.token.phrase === token.phrase);
  if (own.length === 0) return undefined;
  const hits = reading.labels[token.at] ?? [];
  const bound = hits.filter(({ owner }) => own.some(({ field }) => field === owner.field));
  if (bound.some(({ affinity }) => affinity > AFFINITY.cue)) return undefined;
  const label = bound.find(({ owner, affinity }) => affinity === AFFINITY.opposite && owner.term.part === "name");
  if (label || hits.some(({ affinity }) => affinity > AFFINITY.cue)) return label?.owner.key;
  const isInRow = ({ field, rows, words }: Entry): boolean =>
    words.length <= 2 &&
    own.some((cell) => cell.field.relation === field.relation && cell.rows.every((row) => hasRow(rows, row)));
  return reading.facts.cells.words
    .find(token)
    .find(({ owner, affinity }) => affinity === AFFINITY.opposite && isInRow(owner.entry))?.owner.key;
}

/** The word says how often, or for what, a figure holds: "per box", "a month", "weekly". */
export function isRate(token: Token, tokens: readonly Token[]): boolean {
  const [figure, link] = [tokens[token.at - 2], tokens[token.at - 1]?.key];
  if (link === "per" || token.is("periodic")) return true;
  const isEvery = link === "a" || link === "an" || link === "/" || link === "each" || link === "every";
  return isEvery && (figure?.quantity !== undefined || token.is("period"));
}

/** The words that the evidence has for the last figure up to a word: its column's name, or the rest of its phrase. */
function wordsOfFigure({ at, phrase }: Token, { cells, reading }: Ledger): readonly (Term & Partial<Token>)[] {
  const cell = cells.findLast(({ token }) => token.quantity && token.phrase === phrase && token.at <= at);
  if (cell?.field.kind === "text") return cell.field.read(cell.rows[0] as number).tokens;
  return (
    cell?.field.heading.terms ?? reading.links.findLast((link) => link && link.said.at <= at)?.sentence.tokens ?? []
  );
}

const givesRate = ({ key, word }: Term): boolean => key === "per" || word?.classes.has("periodic") === true;

/** The "month" of "$12 a month" is part of the figure. Where the evidence gives a rate, it must be that one. */
export function checkRate(token: Token, ledger: Ledger): void {
  const { tokens, facts } = ledger.reading;
  const followsFigure = itemAt(tokens, token.at - 1)?.key === "per" || itemAt(tokens, token.at - 2)?.quantity;
  if (!token.word || !followsFigure || !isRate(token, tokens)) return;
  const words = wordsOfFigure(token, ledger);
  const unit = facts.unitNamed(token.key);
  const isSaid = (word: (typeof words)[number]): boolean =>
    termAffinity(token, word) >= AFFINITY.synonym ||
    isShortFor(word.key, token.key) ||
    (unit !== undefined && unit === (word.quantity?.unit ?? facts.unitNamed(word.key)));
  const hasRate =
    words.some(givesRate) ||
    ledger.cells.some(({ token: { at }, field }) => at === token.at - 2 && field.unit?.includes("/"));
  // "Per batch" makes a rate of any figure.
  const isMade = tokens[token.at - 1]?.key === "per" && words.some(({ word }) => word?.classes.has("summing"));
  if ((hasRate || isMade) && !words.some(isSaid))
    ledger.doubt("unit-mismatch", token, () => `The evidence does not give this per ${token.text}.`);
}

/** "$40 each" needs a price or several rows, and "$40 in total" cannot rest on a rate. */
export function checkEach(figure: Token, ledger: Ledger): void {
  const { tokens } = ledger.reading;
  const [next, after] = tokens.slice(figure.at + 1, figure.at + 3);
  const word = next?.key === "in" ? after : next;
  const isEach = word?.is("each") && !after?.word && !figure.bound;
  if (!word || !(isEach || (word.key === "total" && !tokens[word.at + 1]?.isContent))) return;
  const cells = ledger.cells.filter(({ token }) => token === figure);
  const source = ledger.reading.links[figure.at];
  const words = source
    ? source.sentence.tokens.filter(({ phrase }) => phrase === source.source.phrase)
    : wordsOfFigure(figure, ledger);
  const has = (kind: WordClass): boolean => words.some((term) => term.word?.classes.has(kind));
  const isShared =
    cells.length !== 1 || cells[0]?.rows.length !== 1 || tokens.some((token) => token.is("plural") && token !== word);
  const isWrong = isEach
    ? !isShared &&
      !words.some(
        ({ word, isInitial }: Term & { isInitial?: boolean }) => !isInitial && word?.classes.has("unit-price"),
      )
    : (has("each") || words.some(givesRate)) && !has("whole");
  if (isWrong) ledger.doubt("unit-mismatch", word, () => `The evidence does not say "${word.text}" of this figure.`);
}
