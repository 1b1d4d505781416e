/** Whether a place holds a value or a name. It reads no wording, so it is the same in any language. */

import { measuresAsked } from "../evidence/arguments.js";
import { readLabel } from "../evidence/label.js";
import type { Passage } from "../evidence/passages.js";
import type { Field, Relation } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { isDuration } from "../values/conversions.js";
import { shift } from "../values/decimal.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";
import { isElliptical, isQuantity, isShare, shareOf } from "./amounts.js";
import { labelOf, namesUnit, numberInCell, rulesOut, wordsBeside } from "./cell-numbers.js";
import { isPartOfCode } from "./codes.js";
import type { Said } from "./contract.js";
import { isMoment } from "./moments.js";
import { isNameAmong, isNameIn } from "./names.js";
import { sayingsIn } from "./sayings.js";

const LETTER_BESIDE_DIGIT = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu;
/** The powers of ten that a speaker may leave out. */
const UNSPOKEN_SCALES = [3, 6];
/** "465" may be $465,000 beside $489,000, which is within this many times of it. */
const LIKE_SIZE = 5;

/** What a value is read in. */
interface Setting {
  readonly reader: Reader;
  readonly sentence: readonly Token[];
  /** With the sentences round it. */
  readonly wider?: () => readonly Token[];
  readonly year?: number | undefined;
}

/** "30 in" is "30 inches", "48 monthly rentals" take 48 months, and "three consecutive working days" are three working days. */
function spellsUnit({ text }: Token, source: Token, around: readonly Token[]): boolean {
  const words = (text.toLowerCase().match(/\p{L}+/gu) ?? [])
    .slice(/\d/.test(text) ? 0 : 1)
    .map((word) => word.replace(/s$/, ""));
  const after = around.filter(({ start, group }) => start >= source.end && group <= source.group + 1);
  const [next] = after;
  const isClipped = words.length === 1 && next !== undefined && words[0]?.startsWith(next.key) === true;
  return isClipped || (words.length > 0 && words.every((word) => after.some(({ key }) => key.startsWith(word))));
}

function isFigure(said: Said, source: Token, { reader, sentence, wider = () => sentence }: Setting): boolean {
  const [stated, { quantity, laterUnit }] = [said.tokens[0] as Token, source];
  if (!quantity) return false;
  const isOpen = (): boolean => isElliptical(source, sentence);
  const isAge = (unit: string): boolean =>
    unit === "year" && said.context.some((one) => one.start >= said.end && one.key === "old");
  const mayTake = (unit: string): boolean =>
    (!laterUnit && namesUnit(sentence, unit, reader)) ||
    spellsUnit(stated, source, sentence) ||
    (isOpen() && (isAge(unit) || (!rulesOut(sentence, unit, reader) && !rulesOut(wider(), unit, reader))));
  const holds = (amount: string, unit = quantity.unit): boolean => isQuantity(said, { amount, unit }, mayTake);
  if (holds(quantity.amount) || (laterUnit && holds(quantity.amount, laterUnit))) return true;
  // The "M" of "67M" may be no million.
  if (quantity.scale && !quantity.unit && source.text === `${stated.text}M`) return true;
  if (isShare(said, shareOf(source, sentence))) return true;
  const isLike = ({ key }: Token): boolean =>
    Math.abs(Math.log(Number(key) / Number(stated.key))) < Math.log(LIKE_SIZE);
  return UNSPOKEN_SCALES.some((scale) => holds(shift(quantity.amount, scale))) && isOpen() && wider().some(isLike);
}

function valueAmong(said: Said, sources: readonly Token[], setting: Setting): boolean {
  const stated = said.tokens[0] as Token;
  return sources.some((source) => {
    if (!source.isValue && !stated.date) return false;
    if (isMoment(said, source, setting.sentence, setting.year)) return true;
    return stated.quantity
      ? isFigure(said, source, setting)
      : !stated.time && !source.quantity && source.key === stated.key;
  });
}

/** In a text's sayings, such as "a fortnight", or run into a code, as the 12 hours of "q12h" are. */
function valueBehind(said: Said, text: string, reader: Reader): boolean {
  const unit = said.tokens[0]?.quantity?.unit;
  // The 1 of "1 week" is not just any 1, nor the 6 of "Q6" any length of time.
  const isAlike = ({ quantity }: Token): boolean => !quantity || !quantity.unit === !unit || quantity.unit === "%";
  const holds = (spelling: string, isFit: typeof isAlike): boolean => {
    const sentence = scan(spelling, reader);
    return valueAmong(said, sentence.filter(isFit), { reader, sentence });
  };
  const apart = unit ? text.replace(LETTER_BESIDE_DIGIT, " ") : text;
  const hasUnit = ({ quantity }: Token): boolean => quantity?.unit !== undefined;
  return sayingsIn(text).some(({ meaning }) => holds(meaning, isAlike)) || (apart !== text && holds(apart, hasUnit));
}

export function cellHolds(said: Said, field: Field, row: number): boolean {
  if (field.echoes) return false;
  const [{ kind, tokens }, { reader }, stated] = [field.read(row), field, said.tokens[0] as Token];
  const text = String(field.raw(row));
  if (said.kind === "name") return isNameIn(said.tokens, tokens, text);
  if (kind === "value" && tokens[0]?.quantity)
    return stated.date?.month === undefined && stated.date?.day !== undefined
      ? String(stated.date.day) === text
      : numberInCell(said, field, row);
  if (valueAmong(said, tokens, { reader, sentence: tokens })) return true;
  if (kind !== "text") return false;
  // A limit such as "<7.0" is text, and takes its unit as a number does.
  const limit = tokens.at(-1);
  if (limit?.quantity && limit.bound && tokens.every((token) => token === limit || token.absorbed)) {
    const quantity = { ...limit.quantity, unit: limit.quantity.unit ?? field.unit };
    if (isQuantity(said, quantity, (unit) => namesUnit(wordsBeside(field, row), unit, reader))) return true;
  }
  return isPartOfCode(said, text) || valueBehind(said, text, reader);
}

/** A column's name or a title may have a year, a code, a measure or a name in it. */
export function labelHolds(said: Said, relation: Relation, fields: readonly Field[], reader: Reader): boolean {
  const labels = [...relation.names, ...fields.map(({ heading }) => heading)];
  const stated = said.tokens[0] as Token;
  if (said.kind === "name")
    return (
      labels.some(({ terms }) => isNameAmong(said.tokens, terms)) ||
      fields.some(({ name }) => isNameIn(said.tokens, [], name))
    );
  if (fields.some((field) => isPartOfCode(said, labelOf(field)))) return true;
  const unit = stated.quantity?.unit;
  const named = [...relation.names, ...fields.map((field) => readLabel(labelOf(field), reader))];
  // The 30 of `late_30` is a length of time, if it is anything.
  if (named.some(({ measures }) => measures.some((measure) => isQuantity(said, measure, isDuration)))) return true;
  // Of a query's arguments, only the period that it covered is more than what the caller sent.
  const asked = isDuration(unit) ? measuresAsked(relation.item, reader) : [];
  if (asked.some((measure) => isQuantity(said, measure, () => false))) return true;
  if (stated.quantity && unit) return false;
  return labels.some(({ terms }) => terms.some((term) => termAffinity(stated, term) === AFFINITY.same));
}

/** In the words between two offsets, or in the title or heading that they stand under. */
export function quoteHolds(said: Said, passage: Passage, from: number, to: number, reader: Reader): boolean {
  const isQuoted = ({ start, end }: { start: number; end: number }): boolean => end > from && start < to;
  const sentences = passage.sentences.filter(isQuoted);
  const headings = [passage.heading, ...new Set(sentences.map(({ above }) => above))];
  const text = passage.text.slice(from, to);
  if (said.kind === "name") {
    const quoted = sentences.flatMap(({ tokens }) => tokens.filter(isQuoted));
    const titles = [...headings, readLabel(passage.item.id, reader).terms];
    return isNameIn(said.tokens, quoted, text) || titles.some((terms) => isNameAmong(said.tokens, terms));
  }
  const { year } = passage;
  const wider = (): Token[] => passage.sentences.flatMap(({ tokens }) => tokens);
  return (
    sentences.some(({ tokens }) =>
      valueAmong(said, tokens.filter(isQuoted), { reader, sentence: tokens, wider, year }),
    ) ||
    headings.some((sentence) => valueAmong(said, sentence, { reader, sentence, year })) ||
    valueBehind(said, text, reader)
  );
}
