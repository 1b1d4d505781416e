import type { Label } from "../../evidence/label.js";
import type { Relation } from "../../evidence/relation.js";
import { dateAgrees, dateOf } from "../../values/compare.js";
import type { Token } from "../../values/token.js";
import type { Parse } from "./mention.js";
import type { Argument } from "./records.js";

const LIMITS = /min|max|threshold|limit|above|below|over|under|days|since|within|least|most|amount|amt/i;

function repeats(stated: Token, given: Token): boolean {
  const [a, b] = [dateOf(stated), dateOf(given)];
  if (a && b) return dateAgrees(a, b);
  return (
    stated.term === given.term &&
    (!stated.quantity?.unit || !given.quantity?.unit || stated.quantity.unit === given.quantity.unit)
  );
}

const besideAny = (parse: Parse, at: number, fits: (index: number) => boolean): boolean =>
  [at - 1, at + 1, at - 2].some((index) => parse.tokens[index]?.isContent && fits(index));

/** The rows have ids of this very form, and none of them is this one. */
function isAnotherId({ key }: Token, relation: Relation): boolean {
  const formOf = (id: string): string => id.replace(/\d/g, "0");
  const ids = relation.fields
    .filter((field) => field.kind === "text" && !field.echoes)
    .flatMap((field) => relation.allRows.slice(0, 50).map((row) => String(field.raw(row)).toLowerCase()));
  return ids.some((id) => formOf(id) === formOf(key)) && !ids.includes(key);
}

function isArgumentValue(parse: Parse, at: number, { name, tokens, relation, isSearch }: Argument): boolean {
  const token = parse.tokens[at] as Token;
  if (isSearch || !tokens.some((given) => repeats(token, given))) return false;
  const isOneEnd = /after|before|since|from|to$|until|start|end|min|max/i.test(name) && token.date?.day !== undefined;
  if (isOneEnd)
    return (
      /^(?:after|before|since|from|to|until|through|between|and|by|-|–|ending|starting)$/.test(parse.key(at - 1)) ||
      parse.tokens[at + 2]?.date !== undefined
    );
  if (token.kind === "id") return !isAnotherId(token, relation);
  if (!token.quantity || dateOf(token)) return true;
  // A number inside a longer argument is a part of that name, so it needs its neighbour.
  if (tokens.length > 1)
    return tokens.some(
      (given, index) =>
        repeats(token, given) &&
        [-1, 1].some(
          (step) => tokens[index + step]?.word && tokens[index + step]?.term === parse.tokens[at + step]?.term,
        ),
    );
  const isPeriod = /^(?:next|last|past|previous|coming)$/.test(parse.key(at - 1));
  if (!LIMITS.test(name))
    return (
      !token.quantity.unit &&
      parse.tokens[at - 1]?.isContent === true &&
      (parse.hits[at - 1] ?? []).some((hit) => hit.relation === relation)
    );
  if (isPeriod || token.bound === "within") return true;
  return /min|above|over|least/i.test(name)
    ? token.bound === "atLeast"
    : /max|below|under|most/i.test(name) && token.bound === "atMost";
}

/** A value that is part of a column's name, a title or a query's scope: the 9001 of "ISO 9001", or "site 204". */
export function isScopeValue(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  const { relations, fields } = parse.records;
  const isIn = (label: Pick<Label, "values">): boolean => label.values.some((given) => repeats(token, given));
  const isBare = token.quantity !== undefined && !dateOf(token);
  return (
    fields.some(
      (field) =>
        isIn(field) &&
        (!isBare ||
          field.values.some(
            (given) =>
              given.key === token.key &&
              given.quantity?.unit !== undefined &&
              given.quantity.unit === token.quantity?.unit,
          ) ||
          besideAny(parse, at, (index) =>
            (parse.hits[index] ?? []).some(
              (hit) =>
                hit.field === field &&
                hit.match >= 0.9 &&
                (index < at || token.quantity?.unit !== undefined || field.values.length > 1),
            ),
          )),
    ) ||
    relations.some(
      (relation) =>
        relation.names.some(isIn) &&
        (!isBare ||
          token.bound !== undefined ||
          besideAny(parse, at, (index) => index < at && (parse.hits[index] ?? []).some((hit) => !hit.field))),
    ) ||
    parse.records.arguments.some((argument) => isArgumentValue(parse, at, argument))
  );
}

/** A fetched cell that starts like the argument but differs from it says that the query found something else. */
function isContradicted({ tokens, relation }: Argument): boolean {
  const [first] = tokens;
  if (!first?.capital || first.key.length < 4) return false;
  const whole = tokens.map((token) => token.key).join(" ");
  const openings = relation.fields
    .filter((field) => field.kind === "text" && !field.echoes)
    .flatMap((field) => relation.allRows.slice(0, 50).map((row) => field.read(row).tokens));
  const spelled = openings
    .filter(([word]) => word?.key.startsWith(first.key))
    .map((cell) => cell.map((token) => token.key).join(" "));
  return spelled.length > 0 && !spelled.some((cell) => cell.includes(whole));
}

/** Whether a word or id names what the query asked for, and so what its rows are about. */
export function isScopeWord(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  return parse.records.arguments.some((argument) => {
    const place = argument.tokens.findIndex(
      (given) => given.term === token.term || token.word?.synonyms.includes(given.term),
    );
    if (place < 0 || (argument.isSearch && token.capital)) return false;
    if (token.kind === "id") return !isAnotherId(token, argument.relation);
    return !token.capital || !isContradicted(argument);
  });
}

/** Whether a mention only repeats a title or an argument, and so is true of the rows that were not returned too. */
export function restatesScope(parse: Parse, at: number): boolean {
  return (
    isScopeWord(parse, at) ||
    (parse.tokens[at]?.isValue ? isScopeValue(parse, at) : (parse.hits[at] ?? []).some((hit) => !hit.field))
  );
}

export function isUnsafeEcho(parse: Parse, at: number): boolean {
  return parse.records.arguments.some(
    (argument) =>
      argument.tokens.some((given) => given.term === parse.tokens[at]?.term) &&
      (argument.isSearch || isContradicted(argument)),
  );
}
