import { wordSet } from "../rulebook/grammar.js";
import { scan } from "../values/scan.js";
import type { Reader } from "../values/token.js";
import { unitNamed } from "../values/units.js";
import type { Field, Relation } from "./relation.js";

/** Columns with these words are not money, whatever the table's title or its `currency` column says. */
export const COUNTS = wordSet("count quantity number id days score age year rating rank percent units nights months");
const NAMES_A_UNIT = wordSet("currency unit units");
const CURRENCY = wordSet("currency");
const OPENS_WITH_SCALE = /^(?:[kKM]|thousand|million|billion)s?\b/;
const CLOSING_BRACKETS = /\(([^()]{1,20})\)$/;
const LONGEST_UNIT = 40;

export function unitWritten(text: string, reader: Reader): string | undefined {
  const named = unitNamed(text, reader.lexicon);
  if (named || text.length > LONGEST_UNIT || OPENS_WITH_SCALE.test(text)) return named;
  return scan(`1 ${text}`, reader)[0]?.quantity?.unit;
}

function givesUnitOf(candidate: Field, field: Field): boolean {
  if (candidate.kind !== "text") return false;
  return candidate.has(CURRENCY) ? !field.has(COUNTS) : NAMES_A_UNIT.has(candidate.ownTerms.at(-1)?.word.key ?? "");
}

/** A `currency` or `unit` column beside the field, or above it in a JSON object. Of several, the one named most like it. */
export function unitColumnOf(field: Field): Field | undefined {
  const kinship = ({ terms }: Field): number =>
    terms.filter(({ word }) => field.terms.some((own) => own.word === word)).length;
  for (let relation: Relation | undefined = field.relation; relation; relation = relation.parent?.relation) {
    const [nearest] = relation.fields
      .filter((other) => givesUnitOf(other, field))
      .sort((a, b) => kinship(b) - kinship(a));
    if (nearest) return nearest;
  }
  return undefined;
}

/** The unit in a row's name, as in "Cash (USD)". */
export function unitInRowName({ rows }: Relation, row: number, reader: Reader): string | undefined {
  for (const cell of rows[row] ?? []) {
    if (typeof cell !== "string" || !cell.endsWith(")")) continue;
    const bracketed = CLOSING_BRACKETS.exec(cell)?.[1];
    if (bracketed) return unitNamed(bracketed, reader.lexicon);
  }
  return undefined;
}
