import type { Reading } from "../claims/reading.js";
import type { FieldTerm } from "../evidence/facts.js";
import type { Field } from "../evidence/relation.js";
import type { Hit } from "../evidence/word-index.js";
import { interned, namer } from "../interned.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { AFTER, CLAUSE, LABEL, NEARNESS, nearnessTo, TAKEN } from "./nearness.js";

const STANDINGS = [...NEARNESS, "above", "earlier", "question"] as const;
const [ABOVE, EARLIER, QUESTION] = [NEARNESS.length, NEARNESS.length + 1, NEARNESS.length + 2];
const PARTS = ["name", "synonym", "cue", "generic", "path", "gloss", "opposite"] as const;
/** "label name": a word of the column's name stands as the value's label. */
const SIGNALS = STANDINGS.map((standing) => PARTS.map((part) => interned(`${standing} ${part}`)));
/** Kinds of column that a draft seldom means without saying so, or often does. */
const KINDS = ["earlier", "benchmark", "total", "change", "opening", "closing"] as const;

const unsaid = namer((kind: string) => `${kind}, unsaid`);

/** What the words round one value say for a column. */
export class Naming {
  readonly signals: string[] = [];
  /** The telling words of its name that are said in the value's phrase, in its clause, and anywhere. */
  phraseBits = 0;
  clauseBits = 0;
  bits = 0;
  /** Those that stand straight beside the value as they are, and not as a synonym or a cue. */
  tightBits = 0;
  /** A word for it stands in the value's phrase, and straight beside the value. */
  isNear = false;
  isBeside = false;
  /** The key above it is said. */
  hasPath = false;
  private readonly slots: number[] = [];

  constructor(private readonly field: Field) {}

  /** Whether the value's own phrase says all that tells the column from others. */
  get isWhole(): boolean {
    const { field } = this;
    return this.isNear && (this.phraseBits === field.heading.bits || (this.hasPath && field.hasNamesake));
  }

  /** How well it is labelled, from 0 to 4. */
  get fit(): number {
    return Number(this.isNear) + Number(this.isBeside) + Number(this.isWhole) + Number(this.isTight);
  }

  get isTight(): boolean {
    return this.tightBits > 0 && this.tightBits === this.field.heading.bits;
  }

  /** Only the nearest use of each word counts, so the nearest must come first. */
  add(hit: Hit<FieldTerm>, standing: number): void {
    const { term } = hit.owner;
    const slot = term.slot * PARTS.length + PARTS.indexOf(term.part);
    if (this.slots.includes(slot)) return;
    if (hit.affinity >= AFFINITY.synonym) this.slots.push(slot);
    const part = partOf(hit);
    const signal = SIGNALS[standing]?.[PARTS.indexOf(part)] as string;
    if (part === "name" || !this.signals.includes(signal)) this.signals.push(signal);
    if (part === "opposite" || standing === TAKEN) return;
    this.isNear ||= standing <= AFTER && term.part !== "gloss" && (!term.isGeneric || term.word?.role !== undefined);
    this.hasPath ||= term.part === "path";
    this.bits |= term.bits;
    if (standing <= CLAUSE) this.clauseBits |= term.bits;
    if (standing <= AFTER) this.phraseBits |= term.bits;
    this.isBeside ||= standing <= LABEL && this.isNear;
    if (standing <= LABEL && hit.affinity === AFFINITY.same) this.tightBits |= term.bits;
  }
}

function partOf({ owner: { field, term }, affinity }: Hit<FieldTerm>): (typeof PARTS)[number] {
  if (affinity === AFFINITY.opposite) return "opposite";
  if (affinity === AFFINITY.cue) return "cue";
  // Only the key above tells `family.deductible` from `individual.deductible`.
  const part = term.part === "path" && field.hasNamesake ? "name" : term.part;
  return part === "name" && affinity === AFFINITY.synonym ? "synonym" : part;
}

/** In "it departs and arrives at 6 and 9, respectively", each value takes the label of its own rank. */
function dealLabels(value: Token, nearness: number[], { tokens, labels, isRespective }: Reading): void {
  if (!value.isValue || !isRespective) return;
  const values = tokens.filter(({ kind }) => kind === value.kind);
  const words = tokens.filter(({ at, isContent }) => isContent && at < (values[0]?.at ?? 0) && labels[at]?.length);
  const phrases = [...new Set(words.map(({ phrase }) => phrase))];
  for (const { at, phrase } of phrases.length === values.length ? words : [])
    nearness[at] = phrases.indexOf(phrase) === values.indexOf(value) ? LABEL : TAKEN;
}

/** The words of a statement that answer to a column, each with where it stands to a value, the nearest first. */
function labelsAround(first: Token, last: Token, reading: Reading): { at: number; standing: number }[] {
  const isOperator = !first.isValue && first.role !== undefined;
  // "Is low at 11" does not give the low end of the range.
  const isLevel = (token: Token): boolean => token.is("level") && reading.tokens[token.at + 1]?.key === "at";
  const words = reading.labelWords.filter(
    (token) => isOperator || ((token.at < first.at || token.at > last.at) && !isLevel(token)),
  );
  if (words.length === 0) return [];
  const nearness = nearnessTo(first, last, reading.tokens);
  dealLabels(first, nearness, reading);
  // The "overtime" of "36 hours and no overtime" labels nothing.
  const standingOf = ({ at, negator }: Token): number =>
    first.isValue && negator && !first.negator ? TAKEN : (nearness[at] as number);
  const labels = [];
  for (let standing = 0; standing < NEARNESS.length; standing++)
    for (const word of words) if (standingOf(word) === standing) labels.push({ at: word.at, standing });
  return labels;
}

/** For each column that any word answers to, the signals of the nearest use of each word of its name. */
export function namingsAround(first: Token, last: Token, reading: Reading): Map<Field, Naming> {
  const namings = new Map<Field, Naming>();
  const note = ({ labels }: Reading, at: number, standing: number): void => {
    for (const hit of labels[at] ?? []) {
      const known = namings.get(hit.owner.field);
      const naming = known ?? new Naming(hit.owner.field);
      if (!known) namings.set(hit.owner.field, naming);
      naming.add(hit, standing);
    }
  };
  const noteAll = (other: Reading | undefined, standing: number): void => {
    if (other) for (const { at } of other.labelWords) note(other, at, standing);
  };
  if (first.isCaptioned) note(reading, first.at, LABEL);
  for (const { at, standing } of labelsAround(first, last, reading)) note(reading, at, standing);
  noteAll(reading.context.parent, ABOVE);
  noteAll(reading.context.question, QUESTION);
  noteAll(reading.context.previous, EARLIER);
  return namings;
}

/** Whether all, or none, of what tells a column from the others is said. */
export function nameSignals(field: Field, naming: Naming | undefined, reading: Reading): string[] {
  const { bits, qualifiers, own } = field.heading;
  const signals = naming ? naming.signals.slice() : [];
  if (bits === 0) signals.push("name tells nothing");
  else if (naming?.isTight) signals.push("name is the label");
  else if (naming?.phraseBits === bits) signals.push("name said whole");
  else if (naming?.clauseBits === bits) signals.push("name said in the clause");
  else if (naming?.bits === bits) signals.push("name said in context");
  else if (naming?.bits) signals.push("name said in part");
  if (!field.isCode && (naming?.clauseBits !== bits || bits === 0))
    for (const kind of KINDS) if (own.has(kind)) signals.push(unsaid(kind));
  if (!naming?.hasPath && field.heading.terms.some(({ part }) => part === "path")) signals.push("key above unsaid");
  if (field.isUsual && !naming?.clauseBits) signals.push("usual, by the glossary");
  if (qualifiers.some((qualifier) => !reading.says(qualifier))) signals.push("qualifier unsaid");
  return signals;
}
