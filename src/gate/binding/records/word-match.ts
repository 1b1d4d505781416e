import type { Entry } from "../../evidence/cell-index.js";
import type { Lexicon, Word } from "../../rulebook/lexicon.js";
import { dateAgrees } from "../../values/compare.js";
import type { Token } from "../../values/token.js";
import { sameUnit } from "../../values/units.js";
import { isShortFor } from "./label-index.js";
import type { Parse } from "./mention.js";

/** Endings of nouns such as "manager" and "analyst", which take a plural even in a capitalised title. */
const JOB_ENDING = /(?:er|or|st|nt|te|an)$/;
const SHORTEST_ROOT = 4;
const SHORTEST_CODE = 3;

const isInCapitals = ({ text }: Token): boolean => text === text.toUpperCase();

function sameValue(stated: Token, cell: Token): boolean {
  if (stated.date && cell.date) return dateAgrees(stated.date, cell.date);
  if (stated.key !== cell.key || stated.bound !== cell.bound) return false;
  return stated.quantity?.unit ? sameUnit(stated.quantity.unit, cell.quantity?.unit) : cell.quantity?.unit !== "%";
}

function looksLikeName(stated: Token, cell: Token): boolean {
  return stated.capital && cell.capital && !isInCapitals(cell) && !cell.word?.list;
}

/** A name must be spelled as it is, so that Vargas is not Varga; and "closing" is not the status Closed. */
function mayChangeEnding(stated: Token, cell: Token, { words }: Entry): boolean {
  const isPlural = stated.key === `${cell.key}s`;
  if (words.length === 1) {
    if (looksLikeName(stated, cell) && !isPlural) return false;
    return !(stated.key.endsWith("ing") && cell.key.endsWith("ed"));
  }
  if (isPlural && cell === words.at(-1) && JOB_ENDING.test(cell.key)) return true;
  return !looksLikeName(stated, cell) || words.some((word) => word.isContent && !word.capital);
}

/** Whether a token of the draft repeats one of a cell. */
export function sameWord(stated: Token, cell: Token, entry: Entry): boolean {
  if (!stated.word || !cell.word) return stated.kind === cell.kind && sameValue(stated, cell);
  return stated.key === cell.key || (stated.term === cell.term && mayChangeEnding(stated, cell, entry));
}

function areRelated(stated: Word, cell: Word): boolean {
  if (stated.synonyms.includes(cell.stem)) return true;
  if (stated.root === cell.root && stated.root.length >= SHORTEST_ROOT) return true;
  return cell.negates?.stem === stated.stem || stated.negates?.stem === cell.stem;
}

/** "Quantity" for QTY. */
function spellsOut(stated: Word, cell: Token, lexicon: Lexicon): boolean {
  const expansions = lexicon.abbreviations.get(cell.key);
  if (!expansions) return cell.key.length >= SHORTEST_CODE && isInCapitals(cell) && isShortFor(cell.key, stated.key);
  return expansions.some((long) => {
    const { stem } = lexicon.word(long);
    return stem === stated.stem || stated.synonyms.includes(stem);
  });
}

/** Whether a token of the draft repeats one of a cell, or is its synonym, its opposite or its long form. */
export function likeWord(parse: Parse, stated: Token, cell: Token, entry: Entry): boolean {
  if (sameWord(stated, cell, entry)) return true;
  if (!stated.word || !cell.word) return false;
  const isName = stated.capital && stated !== parse.tokens[0] && !isInCapitals(cell);
  return !isName && (areRelated(stated.word, cell.word) || spellsOut(stated.word, cell, parse.records.reader.lexicon));
}
