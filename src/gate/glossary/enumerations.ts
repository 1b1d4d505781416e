/** Which of a tool's fields hold one of a few codes. Only those may enter a glossary: any other text may be a customer's. */
import { spokenCode } from "../evidence/cell-index.js";
import type { Facts } from "../evidence/facts.js";
import type { Field } from "../evidence/relation.js";
import { groupBy } from "../lists.js";
import type { Reader } from "../values/token.js";
import { isStatus } from "./codes.js";
import { toolOf } from "./terms.js";

/** One text cell of a draft's evidence. */
export interface CodeSighting {
  readonly tool: string;
  readonly field: string;
  /** Empty for text that is not written as a code is. */
  readonly code: string;
}

/** By field, how many results have each of its codes. */
export type Enumerations = ReadonlyMap<string, ReadonlyMap<string, number>>;

const CODE = /^(?:[A-Z][A-Z_]{0,39}|[a-z][a-z_]{0,39})$/;
const STATUS_IN_WORDS = /^\p{L}\p{Ll}{0,20}(?:[ -]\p{Ll}{1,20}){0,2}$/u;
const MOST_CODES = 24;
const ROWS_READ = 50;

const mayBeCoded = ({ kind, echoes, heading }: Field): boolean =>
  kind === "text" && !echoes && !heading.all.has("party");

export function codesIn({ fields }: Facts): CodeSighting[] {
  return fields.filter(mayBeCoded).flatMap((field) => {
    const cells = new Set(field.relation.allRows.slice(0, ROWS_READ).map((row) => field.raw(row)));
    return [...cells].flatMap((cell) => {
      if (typeof cell !== "string" || cell === "") return [];
      const isCode = CODE.test(cell) || (isStatus(field) && STATUS_IN_WORDS.test(cell));
      return { tool: toolOf(field.relation.item), field: field.name, code: isCode ? cell : "" };
    });
  });
}

/** A field of logins or of drugs repeats itself too, but in words that the rulebook lacks. */
function isInKnownWords(code: string, { lexicon }: Reader): boolean {
  const words = spokenCode(code)
    .split(" ")
    .map((key) => lexicon.word(key));
  return words.some(({ key, list, form, related }) => key.length === 1 || list || form || related.size > 0);
}

export function enumerationsIn(sightings: readonly CodeSighting[], reader: Reader): Enumerations {
  const fields = [...groupBy(sightings, ({ field }) => field)].flatMap(([field, uses]) => {
    const counts = new Map([...groupBy(uses, ({ code }) => code)].map(([code, own]) => [code, own.length]));
    const isFew = counts.size > 1 && counts.size <= MOST_CODES && counts.size * 3 <= uses.length * 2;
    const known = [...counts.keys()].filter((code) => isInKnownWords(code, reader));
    return isFew && !counts.has("") && known.length * 2 > counts.size ? [[field, counts] as const] : [];
  });
  return new Map(fields);
}
