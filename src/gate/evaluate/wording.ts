/** Words beside a bound figure that change what it is, though each alone could be traced. */
import { isShortFor } from "../claims/labels.js";
import { hasRow } from "../claims/mention.js";
import type { Entry } from "../evidence/cell-index.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

/** The word of a bound column's name, or of a cell in its row, that a draft's word is the opposite of. */
export function opposedBy(token: Token, { reading, cells }: Ledger): string | undefined {
  const own = cells.filter((cell) => cell.token.phrase === token.phrase);
  if (token.negator || !token.word || token.role || own.length === 0) return undefined;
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

/** The "month" of "$12 a month" is part of the figure. Where the evidence gives a rate, it must be that one. */
export function checkRate(token: Token, ledger: Ledger): void {
  const { tokens, links, facts } = ledger.reading;
  const [figure, link] = [tokens[token.at - 2], tokens[token.at - 1]];
  const isRate =
    link?.key === "per" || (figure?.quantity && (link?.key === "a" || link?.key === "an" || link?.key === "/"));
  if (!token.word || !isRate) return;
  const field = ledger.cells.findLast(
    ({ token: value }) => value.quantity && value.phrase === token.phrase && value.at < token.at,
  )?.field;
  const source = links.findLast((one) => one && one.said.at < token.at)?.sentence.tokens ?? [];
  const words: readonly (Term & Partial<Token>)[] = field?.heading.terms ?? source;
  const unit = facts.unitNamed(token.key);
  const isSaid = (word: (typeof words)[number]): boolean =>
    termAffinity(token, word) >= AFFINITY.synonym ||
    isShortFor(word.key, token.key) ||
    (unit !== undefined && unit === (word.quantity?.unit ?? facts.unitNamed(word.key)));
  const givesRate =
    words.some(({ key, word }) => key === "per" || word?.classes.has("periodic")) || field?.unit?.includes("/");
  if (givesRate && !words.some(isSaid))
    ledger.doubt("unit-mismatch", token, () => `The evidence does not give this per ${token.text}.`);
}
