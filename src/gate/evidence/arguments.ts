/** A query's arguments are the model's own words. They may say what the rows are about, and are never a value. */

import type { Cell, Evidence } from "../contract.js";
import { flatMap } from "../lists.js";
import { isObject } from "../request.js";
import { isDuration } from "../values/conversions.js";
import type { Quantity, Reader } from "../values/token.js";
import { sameUnit } from "../values/units.js";
import { readLabel } from "./label.js";
import { isCell, textField } from "./sources.js";

/** Fewer words than this may be a name that a real cell repeats. */
const SHORTEST_SENTENCE = 4;
const RUNNING_TEXT = /\p{Ll} \p{Ll}/u;
/** What was searched for need not be what was found. */
const SEARCH = /search|query|^q$|keyword|like$|contains$|prefix$|fuzzy/i;
const SQL = /^\s*(?:select|with)\s/i;
/** The tables that a query reads, and each column that it compares with a value that the rows must have. */
const SQL_SCOPE =
  /\b(?:from|join)\s+([\w.]+)|(?<!\bnot\s+\(?)\b(\w+)\s*(?:(?<![!<>])=|\si?like|\sin\s*\(|>=?|<=?(?!>)|\sbetween)\s*((?:'[^']*'|[\d.]+)(?:\s*(?:,|and)\s*(?:'[^']*'|[\d.]+))*)/gi;

export const squeeze = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

function isSentence(value: unknown): value is string {
  if (typeof value !== "string") return false;
  return value.split(" ", SHORTEST_SENTENCE).length === SHORTEST_SENTENCE && RUNNING_TEXT.test(value);
}

function leavesOf(value: unknown, name: string): [name: string, value: Cell][] {
  if (isCell(value)) return [[name, value]];
  if (Array.isArray(value)) return flatMap(value, (inner) => leavesOf(inner, name));
  return isObject(value) ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, key)) : [];
}

const argumentsOf = (item: Evidence): [name: string, value: Cell][] =>
  item.kind !== "text" && isObject(item.args) ? leavesOf(item.args, "") : [];

/** The arguments that can name a subject or a scope. */
export function scopeArguments(item: Evidence, hasRows: boolean): [name: string, value: Cell][] {
  return argumentsOf(item).flatMap(([name, value]): [string, Cell][] => {
    if (typeof value !== "string" || !SQL.test(value))
      return isSentence(value) || (hasRows && SEARCH.test(name) && /\p{Lu}/u.test(String(value)))
        ? []
        : [[name, value]];
    return [...value.matchAll(SQL_SCOPE)].map(([, table, column, values]) => [
      table ?? column ?? "",
      values?.replace(/['%]/g, "") ?? null,
    ]);
  });
}

/** The figures of a query's arguments: `days: 14` is 14 days. */
export function measuresAsked(item: Evidence, reader: Reader): Quantity[] {
  return flatMap(scopeArguments(item, true), ([name, value]) =>
    readLabel(String(value), reader).measures.map(({ amount, unit }) => ({
      amount,
      unit: unit ?? readLabel(name, reader).unit,
    })),
  );
}

/** Whether an argument or a title that has a figure's number also has its unit. A length of time must be spelled out there. */
export function isScopeUnit({ amount, unit }: Quantity, item: Evidence, reader: Reader): boolean {
  if (!unit) return true;
  const titles = [item.id, textField(item, "title"), textField(item, "template")];
  const alike = [
    ...measuresAsked(item, reader),
    ...flatMap(titles, (title) => readLabel(title ?? "", reader).measures),
  ].filter((one) => one.amount === amount);
  const given = alike.filter((one) => one.unit);
  return given.length > 0 ? given.some((one) => sameUnit(one.unit, unit)) : !isDuration(unit);
}

/** A column echoes the caller if it has an argument's name and value, or hands back a sentence that was sent. */
export function echoTest(item: Evidence, isConfirmed: boolean): (name: string, sample: unknown) => boolean {
  const given = argumentsOf(item);
  return (name, sample) =>
    given.some(([key, value]) => {
      if (isSentence(value))
        return typeof sample === "string" && sample.includes(value) && (!isConfirmed || sample !== value);
      const isSame = Number(value) === Number(sample) || (value === sample && SEARCH.test(key));
      return !isConfirmed && isSame && squeeze(key) === squeeze(name);
    });
}
