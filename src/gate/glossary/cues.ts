/** The words that a deployment's drafts put beside a field's value tell it from the fields round it. */
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { isAsserted } from "../evaluate/licence.js";
import type { Field } from "../evidence/relation.js";
import { LABEL, nearnessTo } from "../places/nearness.js";
import type { Token } from "../values/token.js";
import { keysOf } from "./wording.js";

/** The words straight beside a value, and the preposition that leads to it. */
export function labelsOf({ first, last }: Mention, { tokens }: Reading): Token[] {
  const nearness = nearnessTo(first, last, tokens);
  return tokens.filter(
    (word) => word === first.lead || (word.word && !word.role && (nearness[word.at] as number) <= LABEL),
  );
}

/** "Was issued on May 4" leads to its value. "The $40 transfer is banked" says something more, which no value bears out. */
export const mayGoWith = (word: Token, value: Token, reading: Reading): boolean =>
  value.clause === word.clause &&
  !word.negator &&
  (!isAsserted(word, reading) || (value.at > word.at && (value.isValue || value.lead?.key === "by")));

export const isCueOf = (word: Token, { name, relation, reader }: Field, reading: Reading): boolean =>
  !!reader.terms?.meaningsOf(keysOf(word, reading), relation.item).some(({ cueOf }) => cueOf.includes(name));

export const isCued = (mention: Mention, field: Field, reading: Reading): boolean =>
  !!field.reader.terms?.hasCues(field.relation.item, field.name) &&
  labelsOf(mention, reading).some((word) => isCueOf(word, field, reading));
