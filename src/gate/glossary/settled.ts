/** A glossary answers for words that the gate left untraced. It never touches a value, nor what is refuted. */
import type { Reading } from "../claims/reading.js";
import type { Ledger } from "../evaluate/ledger.js";
import { isAsserted } from "../evaluate/licence.js";
import type { Cell } from "../evaluate/status.js";
import { readLabel } from "../evidence/label.js";
import type { Field } from "../evidence/relation.js";
import type { Finding, FindingClass } from "../findings.js";
import { flatMap } from "../lists.js";
import type { Token } from "../values/token.js";
import { cellWithCode, checkCodes, codeIn, rowsAbout } from "./codes.js";
import { isCueOf, mayGoWith } from "./cues.js";
import { isPast, keyOfRun, keysOf } from "./wording.js";

/** An `unknown` word has no source. An `unproved` one makes a claim that the gate finds nothing to bear out. */
export type Fault = "unknown" | "unproved";

export const FAULTS: Partial<Record<FindingClass, Fault>> = {
  "fact-adjacent": "unknown",
  "unsupported-claim": "unknown",
  "invented-name": "unknown",
  "vocab-extended": "unknown",
  "vocab-ungrounded": "unknown",
  "polarity-mismatch": "unproved",
  "modal-mismatch": "unproved",
};

/** The words that a finding is about. If the gate could only guess what is denied, they are all that its phrase denies. */
export function wordsAt({ start, end, class: findingClass }: Finding, reading: Reading): readonly Token[] {
  const tokens = reading.tokens.filter((token) => token.start >= start && token.end <= end);
  const [first] = tokens;
  if (!first || tokens.some(({ isValue }) => isValue)) return [];
  const negator = first.role === "negator" ? first : first.negator;
  const isField = reading.mentions.some((one) => one.tokens.includes(first) && one.kind === "state");
  if (!negator || isField || findingClass !== "polarity-mismatch") return tokens;
  return reading.tokens.filter(
    (one) => one.negator === negator && one.phrase === first.phrase && one.word && one.isContent,
  );
}

/** "Draws $5" only links a subject to its value, where "is normal" and "was waived" are claims. */
export const mayBeNeutral = (word: Token, { reading, factual }: Ledger): boolean =>
  !isAsserted(word, reading) || (word.verb !== undefined && !isPast(word) && factual.has(word.clause));

const isNeutral = (keys: readonly string[], { facts: { items, reader } }: Reading): boolean =>
  items.some((item) => reader.terms?.meaningsOf(keys, item).some(({ isNeutral }) => isNeutral));

const isNameOf = ({ term }: Token, { synonyms, reader }: Field): boolean =>
  synonyms.some((name) => readLabel(name, reader).terms.some(({ word }) => word?.stem === term));

const goesWithValue = (word: Token, { cells, reading }: Ledger): boolean =>
  cells.some(
    ({ token, field }) =>
      (token.phrase === word.phrase && isNameOf(word, field)) ||
      (mayGoWith(word, token, reading) && isCueOf(word, field, reading)),
  );

/** The cell whose code allows this wording, in every row that it could be about. */
function cellAllowing(word: Token, reading: Reading): Cell | undefined {
  const { relations, reader } = reading.facts;
  const keys = keysOf(word, reading, word.negator !== undefined);
  for (const { item, fields } of relations) {
    const states = flatMap(reader.terms?.meaningsOf(keys, item) ?? [], ({ allowedBy }) => allowedBy);
    for (const field of states.length > 0 ? fields : []) {
      const codes = flatMap(states, (state) => (state.field === field.name ? state.code : []));
      const rows = codes.length > 0 ? rowsAbout(word, field, reading) : [];
      if (rows[0] !== undefined && rows.every((row) => codes.includes(codeIn(field, row))))
        return { field, row: rows[0] };
    }
  }
  return undefined;
}

const cellBehind = (word: Token, reading: Reading): Cell | undefined =>
  cellWithCode(word, reading) ?? (word.isName ? undefined : cellAllowing(word, reading));

const isHarmless = (word: Token, ledger: Ledger): boolean =>
  goesWithValue(word, ledger) ||
  (mayBeNeutral(word, ledger) && isNeutral(keysOf(word, ledger.reading), ledger.reading));

const hasGlossary = ({ facts }: Reading): boolean => !!facts.reader.terms || !facts.cells.meanings.isEmpty;

export const isInGlossary = (word: Token, ledger: Ledger): boolean =>
  hasGlossary(ledger.reading) && (!!cellBehind(word, ledger.reading) || isHarmless(word, ledger));

/** Whether a code of the row bears the word out, which then rests on that cell. */
function ground(word: Token, ledger: Ledger): boolean {
  const { reading, factual, traces } = ledger;
  if (!word.word || !word.isContent) return false;
  const cell = cellBehind(word, reading);
  if (cell) factual.add(word.clause);
  if (cell && !traces.some(({ start, end }) => start <= word.start && end >= word.end))
    ledger.trace(word, cell.field.relation.place(cell.row, cell.field), true);
  return cell !== undefined;
}

function settles(finding: Finding, ledger: Ledger): boolean {
  const { reading } = ledger;
  const fault = FAULTS[finding.class];
  const words = fault && finding.certainty === "untraced" ? wordsAt(finding, reading) : [];
  if (words.some((word) => ground(word, ledger))) return true;
  const [word, other] = words;
  if (fault !== "unknown" || !word || other || (word.isName && finding.class === "invented-name")) return false;
  return isHarmless(word, ledger);
}

/** A sentence with no value, and nothing of the evidence's, could be one that closes any answer. */
export const mayBeStock = ({ tokens, mentions, links }: Reading): boolean =>
  !tokens.some(({ isValue }) => isValue) && mentions.every(({ isLoose }) => isLoose) && !links.some(Boolean);

export function applyGlossary(ledger: Ledger): void {
  const { findings, reading } = ledger;
  if (!hasGlossary(reading)) return;
  checkCodes(ledger);
  const isStock = mayBeStock(reading) && isNeutral([keyOfRun(reading.tokens)], reading);
  const standing = findings.filter((one) => one.certainty === "refuted" || !(isStock || settles(one, ledger)));
  findings.splice(0, findings.length, ...standing);
}
