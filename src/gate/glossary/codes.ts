/** A word for a code stands only where the row has that code, whatever else would license it. */

import { selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { truthOf } from "../claims/states.js";
import type { Ledger } from "../evaluate/ledger.js";
import { type Cell, cellsAbout, statusIn } from "../evaluate/status.js";
import type { Entry } from "../evidence/cell-index.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { flatMap } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { isCueOf, mayGoWith } from "./cues.js";
import { isPast, isToCome } from "./wording.js";

/** It is named as `status` or `status.code` is. */
export const isStatus = ({ heading: { last, all } }: Field): boolean =>
  last.has("standing") || (last.has("identifier") && all.has("standing"));

/** A flag's code is `true` or `false`, and an empty cell's is `null`. */
export const codeIn = (field: Field, row: number): string => String(field.raw(row) ?? null);

/** A code's phrase, and the draft's words that say it. */
interface Saying {
  readonly entry: Entry;
  readonly words: readonly Token[];
}

/** "Delivery" does not say "delivered", nor "lower" "low". */
const says = (said: Token, part: Token): boolean =>
  termAffinity(said, part) >= AFFINITY.kin && said.role === part.role && (!isPast(part) || isPast(said));

/** The phrases that have this word, and are said word for word round it. */
function sayingsOf(word: Token, { tokens, facts }: Reading): Saying[] {
  return flatMap(facts.cells.meanings.find(word), ({ owner: { entry, token } }) => {
    const phrase = entry.cell.tokens;
    const from = word.at - phrase.indexOf(token);
    const said = tokens.slice(Math.max(0, from), from + phrase.length);
    const isSaid = phrase.every((part, at) => said[at] && says(said[at], part));
    return isSaid ? { entry, words: said.filter(({ isContent }) => isContent) } : [];
  });
}

/** The rows of a column that the rest of a word's phrase could be about. */
export function rowsAbout(word: Token, { relation }: Field, { frames, open, facts }: Reading): readonly number[] {
  const own = frames[word.phrase] ?? open;
  return (own.length > 0 ? own : [{ mentions: [] }]).flatMap(({ mentions }) =>
    selectRows(
      relation,
      mentions.filter(({ tokens }) => !tokens.includes(word)),
      facts.joins,
    ),
  );
}

/** "Was submitted on May 3" reads `submitted_at`, though the status has moved on. */
function hasOtherSource(word: Token, { reading, cells }: Ledger): boolean {
  const isBound = (field: Field): boolean =>
    cells.some((cell) => cell.field === field && cell.token.clause === word.clause);
  const isFilled = (field: Field): boolean =>
    field.heading.qualifiers.length === 0 && rowsAbout(word, field, reading).some((row) => truthOf(field, row));
  // "Delivered" may pass for a cell's "shipped" only until the glossary shows that they are two codes.
  const isCellsWord = reading.mentions.some(
    ({ tokens, first, options }) =>
      tokens.includes(word) &&
      cells.some(({ token }) => token === first) &&
      options.some(({ said }) => said?.some((own) => termAffinity(word, own) >= AFFINITY.kin)),
  );
  return (
    isCellsWord ||
    reading.links[word.at] !== undefined ||
    reading.facts.scope.find(word).some(({ affinity, owner }) => affinity >= AFFINITY.kin && !owner.isArgument) ||
    cells.some(
      ({ token, field }) => token.isValue && mayGoWith(word, token, reading) && isCueOf(word, field, reading),
    ) ||
    (reading.labels[word.at] ?? []).some(({ owner: { field }, affinity }) =>
      affinity === AFFINITY.same ? isBound(field) || isFilled(field) : affinity === AFFINITY.kin && isBound(field),
    )
  );
}

/** The cell that bears out "is not ready". What is delivered was also shipped, so a status must not have moved on. */
export function cellWithOtherCode(word: Token, reading: Reading): Cell | undefined {
  const sayings = sayingsOf(word, reading);
  const cells = cellsAbout(word, reading).filter(({ field }) => sayings.some(({ entry }) => entry.field === field));
  if (cells.some(({ field, row }) => sayings.some(({ entry }) => entry.field === field && entry.rows.includes(row))))
    return undefined;
  const other = cells.find(({ field, row }) => !isStatus(field) && field.raw(row) != null);
  return other ?? statusIn(cells, "unfinished") ?? statusIn(cells, "failed");
}

/** The cell that has the code which the word says, or that cannot have had the one which it denies. */
export function cellWithCode(word: Token, reading: Reading): Cell | undefined {
  const sayings = sayingsOf(word, reading);
  if (word.negator) return sayings.length > 0 ? cellWithOtherCode(word, reading) : undefined;
  for (const { entry } of sayings) {
    const row = rowsAbout(word, entry.field, reading).find((one) => entry.rows.includes(one));
    if (row !== undefined) return { field: entry.field, row };
  }
  return undefined;
}

export function checkCodes(ledger: Ledger): void {
  const { reading } = ledger;
  if (reading.statement.framing) return;
  for (const word of reading.tokens) {
    const sayings = sayingsOf(word, reading).filter(({ words }) => words[0] === word);
    if (sayings.length === 0 || word.negator || isToCome(word, reading)) continue;
    // "Was scheduled for May 4" of what has since been missed.
    if (word.is("unfinished") && reading.clauseOf(word).finite?.is("past-auxiliary")) continue;
    const isExplained = ({ words }: Saying): boolean => words.every((one) => hasOtherSource(one, ledger));
    if (cellWithCode(word, reading) || sayings.some(isExplained)) continue;
    const [{ entry, words }] = sayings as [Saying];
    ledger.doubt(
      "polarity-mismatch",
      { start: word.start, end: (words.at(-1) as Token).end },
      () => `The glossary keeps this for a code of ${entry.field.name} that the row does not have.`,
    );
  }
}
