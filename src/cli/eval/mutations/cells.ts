/** Puts another text cell, such as a name or a status, in place of a bound one. */
import { type Leaf, leafAt, type Written } from "./leaves.js";
import { type Edit, fold, tokens } from "./tokens.js";

const LONGEST_LABEL_WORDS = 8;

/** Figures, dates and sentences are changed value by value instead, and a yes or no by its polarity. */
export function isLabel(leaf: Leaf | undefined): leaf is Leaf & { value: string } {
  if (!leaf || leaf.isPassage || typeof leaf.value !== "string") return false;
  const { value } = leaf;
  return (
    /^\p{L}/u.test(value) &&
    !/^(?:yes|no|true|false|y|n)$/i.test(value) &&
    value.split(" ").length <= LONGEST_LABEL_WORDS &&
    tokens(value)[0]?.type !== "date"
  );
}

/** A code is no rival to a name, nor a name to a status: such a mutant would be nonsense, and flatter the score. */
function shapeOf(label: string): string {
  if (/[\d@:]/.test(label)) return label.replace(/\d+/g, "0").replace(/[\p{L} .]+/gu, "a");
  if (/^\p{Lu}\S* (?:.* )?\p{Lu}\S*$/u.test(label)) return "name";
  return (/^\p{Lu}/u.test(label) ? "capitalised " : "") + (label.includes(" ") ? "phrase" : "word");
}

/** In JSON, a patient's name says as much about each of her prescriptions as their own fields do. */
const isNested = (one: string, other: string): boolean =>
  `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);

const isEqual = (one: Leaf["value"], other: Leaf["value"]): boolean =>
  one === other || Number(String(one)) === Number(String(other));

/** What the draft says of the record: in this sentence, or else, as under a heading, in those that follow. */
function factsOf(leaves: readonly Leaf[], own: Leaf, { start, end, bindings }: Written): Leaf[] {
  const within = (to: number): Leaf[] =>
    bindings
      .filter((binding) => binding.start >= start && binding.start < to)
      .flatMap((binding) => leafAt(leaves, binding) ?? [])
      .filter(({ record, field }) => record === own.record && field !== own.field);
  const here = within(end);
  return here.length > 0 ? here : within(Number.POSITIVE_INFINITY);
}

function rivalsOf(leaves: readonly Leaf[], own: Leaf & { value: string }, written: Written, said: string): string[] {
  const facts = factsOf(leaves, own, written);
  const recordsWith = (test: (leaf: Leaf) => boolean): Set<string> =>
    new Set(leaves.filter(test).map(({ record }) => record));
  const agreeing = facts.map((fact) =>
    recordsWith(({ field, value }) => field === fact.field && isEqual(value, fact.value)),
  );
  const isAsTrue = (record: string): boolean =>
    isNested(record, own.record) || (facts.length > 0 && agreeing.every((records) => records.has(record)));

  // The record's other labels, here or in a joined table, may be other names for the same thing.
  const labels = new Set(
    leaves.filter((leaf) => leaf.record === own.record && isLabel(leaf)).map(({ value }) => value),
  );
  const joined = recordsWith(({ place, value }) => place.source !== own.place.source && labels.has(value));
  // They are rivals all the same when the sentence says which column it means: "the approver is Ada".
  const sentence = ` ${fold(written.text.slice(written.start, written.end))} `;
  const namesColumn = sentence.includes(` ${fold(own.field.slice(own.field.lastIndexOf("/")))} `);

  const candidates = leaves
    .filter(isLabel)
    .filter(({ field, value }) => field === own.field || shapeOf(value) === shapeOf(said));
  const equivalent = candidates.filter(({ record, field }) =>
    field === own.field ? isAsTrue(record) : !namesColumn && (isAsTrue(record) || joined.has(record)),
  );
  const skipped = new Set(equivalent.map(({ value }) => fold(value)));
  return candidates.map(({ value }) => value).filter((value) => !skipped.has(fold(value)));
}

export function cellEdits(leaves: readonly Leaf[], written: Written): Edit[] {
  // Many other pairs of rows may compare the same way.
  if (/\bthan \W*\p{Lu}/u.test(written.text.slice(written.start, written.end))) return [];
  return written.bindings
    .filter(({ start }) => start >= written.start && start < written.end)
    .flatMap((binding) => {
      const { start, end } = binding;
      const own = leafAt(leaves, binding);
      if (!isLabel(own)) return [];
      const said = written.text.slice(start, end);
      return rivalsOf(leaves, own, written, said)
        .filter((rival) => fold(rival) !== fold(said))
        .map((text) => ({ start, end, text }));
    });
}
