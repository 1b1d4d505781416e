/** What the model is told besides the words. The weights were trained with each name at its position. */

const positions = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name, at) => [name, 1 << at])) as Readonly<Record<Name, number>>;

export const FEATURE = positions(
  // Of the context.
  "question",
  "title",
  "label",
  "cell",
  "largest",
  "smallest",
  // Of either side.
  "value",
  // Of the draft.
  "draft",
  "content",
  "same",
  "alike",
  "opposite",
  "asked",
  "inFocus",
  "inNamedCell",
  "inPair",
  "bound",
  "hasRival",
);

export const LINK = positions(
  // From a draft's word to the context's.
  "same",
  "alike",
  "opposite",
  "besideSame",
  "entryOfSame",
  "bound",
  "focus",
  "rival",
  "unsaid",
  "expected",
  "namedCell",
  // To another of the draft's.
  "statement",
  "agrees",
  "conflicts",
  "repeats",
);

export function bitsOf<Name extends string>(
  bits: Readonly<Record<Name, number>>,
  holds: Partial<Record<NoInfer<Name>, boolean | undefined>>,
): number {
  let sum = 0;
  for (const name of Object.keys(holds) as Name[]) if (holds[name]) sum |= bits[name];
  return sum;
}
