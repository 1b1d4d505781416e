import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { BEFORE, CLAUSE, NEARNESS, nearnessTo } from "./nearness.js";

const STANDINGS = [...NEARNESS, "above", "earlier", "question"] as const;
const [ABOVE, EARLIER, QUESTION] = [NEARNESS.length, NEARNESS.length + 1, NEARNESS.length + 2];
const PARTS = ["name", "synonym", "cue", "generic", "path", "gloss", "opposite"] as const;
/** "label name": a word of the column's name stands as the value's label. */
const SIGNALS = STANDINGS.map((standing) => Object.fromEntries(PARTS.map((part) => [part, `${standing} ${part}`])));

/** What the words round one value say for a column. */
export interface Naming {
  readonly signals: string[];
  /** The telling words of its name that are said in the value's clause, and anywhere. */
  nearBits: number;
  bits: number;
  /** A word of its name stands beside the value. */
  isNear: boolean;
  readonly slots: number[];
}

/** For each column that any word answers to, the signals of the nearest use of each word of its name. */
export function namingsAround(first: Token, last: Token, reading: Reading): Map<Field, Naming> {
  const namings = new Map<Field, Naming>();
  const note = (hits: Reading["labels"][number] | undefined, standing: number): void => {
    for (const {
      owner: { field, term },
      affinity,
    } of hits ?? []) {
      const naming = namings.get(field) ?? { signals: [], nearBits: 0, bits: 0, isNear: false, slots: [] };
      namings.set(field, naming);
      const slot = term.slot * PARTS.length + PARTS.indexOf(term.part);
      if (naming.slots.includes(slot)) continue;
      if (affinity >= AFFINITY.synonym) naming.slots.push(slot);
      const part =
        affinity === AFFINITY.opposite
          ? "opposite"
          : affinity === AFFINITY.cue
            ? "cue"
            : term.part === "name" && affinity === AFFINITY.synonym
              ? "synonym"
              : term.part;
      const signal = SIGNALS[standing]?.[part] as string;
      if (part === "name" || !naming.signals.includes(signal)) naming.signals.push(signal);
      if (affinity === AFFINITY.opposite) continue;
      naming.isNear ||=
        standing <= BEFORE &&
        (part === "name" || part === "synonym" || part === "path" || term.word?.role === "preposition");
      naming.bits |= term.bits;
      if (standing <= CLAUSE) naming.nearBits |= term.bits;
    }
  };
  const nearness = nearnessTo(first, last, reading.tokens);
  const labelled = reading.tokens.filter(
    ({ at }) =>
      reading.labels[at]?.length && (at < first.at || at > last.at || (!first.isValue && first.role !== undefined)),
  );
  for (const { at } of labelled.sort((a, b) => (nearness[a.at] as number) - (nearness[b.at] as number)))
    note(reading.labels[at], nearness[at] as number);
  const { parent, previous, question } = reading.context;
  for (const [other, standing] of [
    [parent, ABOVE],
    [previous, EARLIER],
    [question, QUESTION],
  ] as const)
    for (const hits of other?.labels ?? []) if (hits.length > 0) note(hits, standing);
  return namings;
}

/** Whether all, or none, of what tells a column from the others is said. */
export function nameSignals(field: Field, naming: Naming | undefined, reading: Reading): string[] {
  const { bits, qualifiers } = field.heading;
  const signals = naming ? [...naming.signals] : [];
  if (bits === 0) signals.push("name tells nothing");
  else if (naming?.nearBits === bits) signals.push("name said whole");
  else if (naming?.bits === bits) signals.push("name said in context");
  else if (naming?.bits) signals.push("name said in part");
  if (qualifiers.some((qualifier) => !reading.says(qualifier))) signals.push("qualifier unsaid");
  return signals;
}
