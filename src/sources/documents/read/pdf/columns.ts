/** Cuts a page into its columns of prose, in reading order. The gaps between a table's columns are not cut. */

import { isFigure, isMarker } from "../figures.js";
import {
  around,
  covered,
  type Extent,
  type Layout,
  linesOf,
  overlapOf,
  type Phrase,
  type Rectangle,
  widthOf,
} from "./geometry.js";

export type Item = Phrase | Layout;

/** Items that no level line can pass between. */
interface Strip extends Rectangle {
  readonly items: readonly Item[];
  readonly gaps: readonly Extent[];
}

/** White space that runs down through the strips from `from` and before `to`. */
interface Gutter extends Extent {
  readonly from: number;
  readonly to: number;
}

// In points.
const NARROWEST_GUTTER = 6;
const INDENT = 20;
/** Columns start again below a space as tall as a picture. */
const FIGURE_HEIGHT = 60;
const MOST_CUTS = 12;

export const isPhrase = (item: Item): item is Phrase => "text" in item;

function stripsOf(items: readonly Item[]): Strip[] {
  const runs: Item[][] = [];
  let floor = -Infinity;
  for (const item of items.toSorted((one, other) => one.top - other.top)) {
    if (item.top >= floor) runs.push([]);
    runs.at(-1)?.push(item);
    // Lines that are set close overlap a little.
    floor = Math.max(floor, item.bottom - (isPhrase(item) ? item.size * 0.3 : 0));
  }
  return runs.map((run) => {
    const taken = covered(run, NARROWEST_GUTTER);
    const gaps = [...taken, { left: Infinity }].map(({ left }, at) => ({
      left: taken[at - 1]?.right ?? -Infinity,
      right: left,
    }));
    return { ...around(run), items: run, gaps };
  });
}

function guttersOf(strips: readonly Strip[]): Gutter[] {
  const gutters: Gutter[] = [];
  let open: Gutter[] = [];
  const isNearAbove = (at: number): boolean => (strips[at]?.top ?? 0) - (strips[at - 1]?.bottom ?? 0) < FIGURE_HEIGHT;
  for (const [at, { gaps }] of strips.entries()) {
    open = open.filter(({ to }) => to > at);
    for (const gap of gaps.slice(1, -1)) {
      if (open.some((gutter) => overlapOf(gutter, gap) > 0)) continue;
      let clear = gap;
      const passes = (strip: Strip | undefined): boolean => {
        const next = strip?.gaps.findLast((other) => overlapOf(other, clear) >= NARROWEST_GUTTER);
        if (next) clear = { left: Math.max(clear.left, next.left), right: Math.min(clear.right, next.right) };
        return next !== undefined;
      };
      let [from, to] = [at, at + 1];
      while (isNearAbove(to) && passes(strips[to])) to++;
      while (isNearAbove(from) && passes(strips[from - 1])) from--;
      open.push({ ...clear, from, to });
      gutters.push({ ...clear, from, to });
    }
  }
  return gutters;
}

const isWordy = ({ text }: Phrase): boolean => /(?:\S+ ){3}|[\p{sc=Han}\p{sc=Hiragana}]{8}/u.test(text);
const isJustBelow = (upper: Phrase, lower: Phrase): boolean =>
  lower.baseline - upper.baseline > upper.size * 0.7 && lower.baseline - upper.baseline < upper.size * 2.5;

/** The phrases along one side of a gutter, and how far they read as running prose. */
function sideOf(beside: readonly Phrase[]) {
  const phrases = beside.filter(({ text }) => !isMarker(text)).sort((one, other) => one.baseline - other.baseline);
  const wraps = (at: number): boolean => {
    const [upper, lower] = [phrases[at - 1], phrases[at] as Phrase];
    return !!upper && isWordy(upper) && isJustBelow(upper, lower) && !/[.:;!?]$/.test(upper.text);
  };
  const isShouted = (phrase: Phrase): boolean => /(?:\p{Lu}{2,}\W+){5}/u.test(phrase.text);
  const flows = phrases.filter((one, at) => wraps(at) && (/^[\p{Ll}\p{Lo}]/u.test(one.text) || isShouted(one))).length;
  return {
    flows,
    width: phrases.reduce((most, phrase) => Math.max(most, widthOf(phrase)), 0),
    isProse: flows > 0 && flows >= phrases.length * 0.25,
    isFigures: phrases.filter(({ text }) => isFigure(text)).length * 2 > phrases.length,
    starts: phrases
      .filter((one, at) => !wraps(at) && !/^\p{Ll}/u.test(one.text))
      .map((one) => Math.round(one.baseline)),
  };
}

function sidesOf(gutter: Extent, strips: readonly Strip[]) {
  const phrases = strips.flatMap(({ items }) => items.filter(isPhrase));
  return [
    sideOf(phrases.filter((one) => one.left < gutter.left && one.right + widthOf(one) >= gutter.left)),
    sideOf(phrases.filter((one) => one.left > gutter.left && one.left < gutter.right + one.size * 4)),
  ] as const;
}

/** A title, caption or footer that white space sets off from the columns is no part of them. */
function trimmed(gutter: Gutter, strips: readonly Strip[]): Gutter {
  const edges = [gutter.from];
  for (let at = gutter.from + 1; at < gutter.to; at++) {
    const { top, items } = strips[at] as Strip;
    if (top - (strips[at - 1] as Strip).bottom > (items.find(isPhrase)?.size ?? 0) * 0.5) edges.push(at);
  }
  edges.push(gutter.to);
  const phrases = strips.slice(gutter.from, gutter.to).flatMap(({ items }) => items.filter(isPhrase));
  const starts = phrases.filter(isWordy).map(({ left }) => Math.round(left));
  const margins = [...new Set(starts)].filter((x) => starts.indexOf(x) < starts.lastIndexOf(x));
  const belongs = (at: number): boolean => {
    const part = strips.slice(edges[at], edges[at + 1]);
    const items = part.flatMap((strip) => strip.items);
    return part.length > 2 || items.some(({ left }) => margins.some((x) => left > x - 1 && left < x + INDENT));
  };
  const kept = [...edges.keys()].slice(0, -1).filter(belongs);
  return { ...gutter, from: edges[kept[0] ?? 0] as number, to: edges[(kept.at(-1) ?? -1) + 1] as number };
}

function partsProse(gutter: Gutter, all: readonly Strip[], rules: readonly Rectangle[]): boolean {
  const strips = all.slice(gutter.from, gutter.to);
  const [left, right] = sidesOf(gutter, strips);
  if (!left.isProse && !right.isProse) return false;
  const whole = around(strips);
  const crosses = ({ left, right, top }: Rectangle): boolean =>
    left < gutter.left && right > gutter.right && top > whole.top && top < whole.bottom;
  // Rules between a table's rows come every few lines. Those around a masthead do not.
  const ruled = rules.filter(crosses).length;
  if (ruled > 1 && ruled * 5 > Math.min(left.flows, right.flows)) return false;
  const [before, after] = [gutter.left - whole.left, whole.right - gutter.right];
  const balance = Math.min(before, after) / Math.max(before, after);
  // In a table, a cell starts where its neighbour starts.
  const starts = new Set(left.starts);
  const shared = right.starts.filter((y) => starts.has(y) || starts.has(y - 1) || starts.has(y + 1)).length;
  const mostStarts = Math.max(left.starts.length, right.starts.length);
  if (shared >= (balance > 0.7 ? 3 : 2) && shared >= mostStarts * 0.6) return false;
  if (left.isProse && right.isProse) return true;
  // Prose beside something else has its side to itself, as a table's column of descriptions has not.
  const [prose, room] = left.isProse ? [left, before] : [right, after];
  const isRowByRow = prose.starts.length >= Math.max(3, mostStarts * 0.7);
  if (prose.flows < 2 || prose.width < room * 0.8 || (isRowByRow && prose.flows < prose.starts.length * 2))
    return false;
  if (left.isProse) return !right.isFigures && (after > before * 0.5 || shared === 0);
  // One short phrase on each line is a column of labels.
  const others = strips.flatMap(({ items }) => items.filter((item) => item.left < gutter.left));
  return (
    before > after * 0.45 &&
    (!others.every(isPhrase) || linesOf(others).length < others.length || others.length < right.flows / 2)
  );
}

/** Each part of the result is one column, to be read from top to bottom. */
export function columnsOf(items: readonly Item[], rules: readonly Rectangle[], cuts = 0): (readonly Item[])[] {
  if (items.length === 0) return [];
  const strips = stripsOf(items);
  const [gutter] = (cuts < MOST_CUTS ? guttersOf(strips) : [])
    .map((one) => trimmed(one, strips))
    .filter((one) => partsProse(one, strips, rules))
    .map((one) => ({ ...one, height: (strips[one.to - 1] as Strip).bottom - (strips[one.from] as Strip).top }))
    .sort((one, other) => other.height - one.height || one.left - other.left);
  if (!gutter) return [items];
  const within = (from: number, to?: number): Item[] => strips.slice(from, to).flatMap((strip) => strip.items);
  const cut = within(gutter.from, gutter.to);
  const sides = [cut.filter(({ left }) => left < gutter.left), cut.filter(({ left }) => left >= gutter.left)];
  return [within(0, gutter.from), ...sides, within(gutter.to)].flatMap((part) => columnsOf(part, rules, cuts + 1));
}
