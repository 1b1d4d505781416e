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
  readonly isStatus: boolean;
}

/** By field, how many results have each of its codes. */
export type Enumerations = ReadonlyMap<string, ReadonlyMap<string, number>>;

const CODE = /^(?:[A-Z][A-Z_]{0,39}|[a-z][a-z_]{0,39})$/;
/** Too short to be anybody's name or id. */
const SHORT_CODE = /^[A-Z][A-Z\d]{0,2}$/;
const CLIPPED_CODE = /^[A-Z]{4}$/;
const STATUS = /^[\p{L}\d][\p{Ll}\d]{0,20}(?:[ -]\p{Ll}{1,20}){0,2}$/u;
const MOST_CODES = 24;
const ROWS_READ = 50;

const mayBeCoded = (field: Field): boolean =>
  !field.echoes &&
  !field.heading.all.has("party") &&
  (field.kind === "text" || (field.kind === "number" && isStatus(field)));

export function codesIn({ fields }: Facts): CodeSighting[] {
  return fields.filter(mayBeCoded).flatMap((field) => {
    const cells = new Set(field.relation.allRows.slice(0, ROWS_READ).map((row) => String(field.raw(row) ?? "")));
    cells.delete("");
    return [...cells].map((cell) => {
      const isCode = CODE.test(cell) || SHORT_CODE.test(cell) || (isStatus(field) && STATUS.test(cell));
      const tool = toolOf(field.relation.item);
      return { tool, field: field.name, code: isCode ? cell : "", isStatus: isStatus(field) };
    });
  });
}

/** A field of logins or of drugs repeats itself too, but in words that the rulebook lacks. */
function isPlainCode(code: string, { lexicon }: Reader): boolean {
  const words = spokenCode(code)
    .split(" ")
    .map((key) => lexicon.word(key));
  return (
    SHORT_CODE.test(code) ||
    CLIPPED_CODE.test(code) ||
    words.some(({ list, form, related }) => list || form || related.size > 0)
  );
}

export function enumerationsIn(sightings: readonly CodeSighting[], reader: Reader): Enumerations {
  const fields = [...groupBy(sightings, ({ field }) => field)].flatMap(([field, uses]) => {
    const counts = new Map([...groupBy(uses, ({ code }) => code)].map(([code, own]) => [code, own.length]));
    const isFew = counts.size > 1 && counts.size <= MOST_CODES && counts.size * 3 <= uses.length * 2;
    const plain = [...counts.keys()].filter((code) => uses[0]?.isStatus || isPlainCode(code, reader));
    return isFew && !counts.has("") && plain.length * 2 > counts.size ? [[field, counts] as const] : [];
  });
  return new Map(fields);
}
