import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { areListed } from "../affinity.js";
import { conflict } from "./conflict.js";
import type { Frame } from "./frames.js";
import { byPosition, type Mention, optionIn, type Parse } from "./mention.js";

const OPENS_FIGURES = wordSet(": ( ,");
/** Two names and two values. */
const FEWEST_MENTIONS = 4;
const MOST_MENTIONS = 100;
/** How far apart two items of a list may be. */
const LIST_REACH = 5;

const isJoiner = ({ key, role }: Token): boolean => key === "," || role === "and";

function areAlike(a: Mention, b: Mention): boolean {
  if (a.kind !== b.kind) return false;
  return a.kind === "value" ? a.token.kind === b.token.kind : a.options.some(({ field }) => optionIn(b, field));
}

/** With "respectively", other words may stand around the one "and" or comma: "12 days and 91 days". */
function continuesList(parse: Parse, last: Mention, next: Mention, isRespective: boolean): boolean {
  if (next.first - last.last > LIST_REACH || !areAlike(last, next)) return false;
  const between = parse.tokens.slice(last.last + 1, next.first);
  const joiner = between.findIndex(isJoiner);
  if (joiner < 0) return false;
  return areListed(parse.tokens, last, next) || (isRespective && between.findLastIndex(isJoiner) - joiner <= 1);
}

function listsIn(parse: Parse, mentions: readonly Mention[], isRespective: boolean): Mention[][] {
  const lists: Mention[][] = [];
  for (const [at, mention] of mentions.entries()) {
    const last = mentions[at - 1];
    if (last && continuesList(parse, last, mention, isRespective)) lists.at(-1)?.push(mention);
    else lists.push([mention]);
  }
  return lists;
}

/** "A and B are 12 and 91 days overdue" pairs its lists off in order. */
function pairOff(parse: Parse, mentions: readonly Mention[]): Frame[] | undefined {
  const isRespective = parse.hasWord("respectively");
  const lists = listsIn(parse, mentions, isRespective);
  const long = lists.filter((list) => list.length > 1);
  const [first] = long;
  if (!first || long.length < 2 || long.some((list) => list.length !== first.length)) return undefined;
  if (!isRespective && long.every((list) => list[0]?.kind === "text")) return undefined;
  const shared = lists.filter((list) => list.length === 1).flat();
  return first.map((mention, at) => {
    const own = long.map((list) => list[at] as Mention);
    if (at === 0) return { own: [...shared, ...own].sort(byPosition), shared: [], from: 0 };
    return { own, shared, from: mention.first };
  });
}

/** All the values come after the name, set off from it: "than B (5 versus 3)". */
function trail(parse: Parse, values: readonly Mention[], name: Mention): boolean {
  if (values.some(({ first }) => first <= name.last)) return false;
  return parse.tokens.slice(name.last, values[0]?.first).some(({ key }) => OPENS_FIGURES.has(key));
}

/** The second value of each column, the fourth, and so on. */
function everySecond(values: readonly Mention[]): Mention[] {
  return values.filter(
    (value, at) => values.slice(0, at).filter((earlier) => conflict(earlier, value)).length % 2 === 1,
  );
}

/** "A is higher than B (5 versus 3)" gives its values in the order of its names, after both. */
function pairAfterThan(parse: Parse, mentions: readonly Mention[]): Frame[] | undefined {
  const than = parse.tokens.findIndex(({ role }) => role === "than");
  if (than < 0) return undefined;
  const right = mentions.find(({ first, names }) => first > than && names);
  const left = right && mentions.find((mention) => mention.first < than && conflict(mention, right));
  if (!left || !right) return undefined;
  const values = mentions.filter(({ kind, names }) => kind === "value" && !names);
  const rightValues = trail(parse, values, right) ? everySecond(values) : [];
  if (rightValues.length === 0) return undefined;
  const others = mentions.filter((mention) => mention !== right && !rightValues.includes(mention));
  const shared = others.filter(({ names, first }) => names && first < left.first);
  return [
    { own: others, shared: [], from: 0 },
    { own: [right, ...rightValues], shared, from: than },
  ];
}

/** The frames of a statement that gives its names first and their values after, if it is one. */
export function pairUp(parse: Parse, mentions: readonly Mention[]): Frame[] | undefined {
  if (mentions.length < FEWEST_MENTIONS || mentions.length > MOST_MENTIONS) return undefined;
  return pairAfterThan(parse, mentions) ?? pairOff(parse, mentions);
}
