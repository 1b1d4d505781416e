/** Lengths are in points, along the text's own direction and down from it, so a sideways table reads the same. */

import type { Box } from "../contract.js";

export interface Extent {
  readonly left: number;
  readonly right: number;
}

export interface Rectangle extends Extent {
  readonly top: number;
  readonly bottom: number;
}

/** Words that sit together. A wide gap starts another phrase. */
export interface Phrase extends Rectangle {
  readonly text: string;
  readonly baseline: number;
  readonly size: number;
  /** The one font that it is set in, if it has only one. */
  readonly font: string | undefined;
}

/** Phrases on one baseline, from the left. */
export interface Line extends Phrase {
  readonly phrases: readonly Phrase[];
}

/** What runs in one direction on one page. */
export interface Sheet {
  readonly page: number;
  readonly phrases: readonly Phrase[];
  /** Drawn lines. A level one has no height, and an upright one no width. */
  readonly rules: readonly Rectangle[];
  boxOf(rectangle: Rectangle): Box;
}

/** A table's cells, each as its phrases in reading order. A merged cell is one array, in each place that it covers. */
export interface Layout extends Rectangle {
  readonly rows: readonly (readonly (readonly Phrase[])[])[];
  readonly columns: readonly Extent[];
  readonly headerRows?: number | undefined;
}

export const widthOf = ({ left, right }: Extent): number => right - left;
export const middleOf = ({ left, right }: Extent): number => (left + right) / 2;
export const overlapOf = (one: Extent, other: Extent): number =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left);
export const textOf = (phrases: readonly Phrase[]): string => phrases.map(({ text }) => text).join(" ");
export const isLevel = ({ top, bottom }: Rectangle): boolean => top === bottom;

/** Whether two extents share an edge or a middle, as the cells of a column do. */
export const areAligned = (one: Extent, other: Extent, slack: number): boolean =>
  [one.left - other.left, one.right - other.right, middleOf(one) - middleOf(other)].some((by) => Math.abs(by) <= slack);

export function around(parts: readonly Rectangle[]): Rectangle {
  const all = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { left, right, top, bottom } of parts) {
    all.left = Math.min(all.left, left);
    all.right = Math.max(all.right, right);
    all.top = Math.min(all.top, top);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

/** Cuts a list wherever an item does not go with the run so far. */
export function runsOf<Item>(items: readonly Item[], joins: (item: Item, run: readonly Item[]) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && joins(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** The extents that are covered, from the left. */
export function covered(extents: readonly Extent[], slack = 0): Extent[] {
  const merged: { left: number; right: number }[] = [];
  for (const { left, right } of extents.toSorted((one, other) => one.left - other.left)) {
    const last = merged.at(-1);
    if (last && left <= last.right + slack) last.right = Math.max(last.right, right);
    else merged.push({ left, right });
  }
  return merged;
}

/** Several phrases as one, in the type of the largest. */
export function joined(phrases: readonly Phrase[], text = textOf(phrases)): Phrase {
  const { baseline, size, font } = phrases.reduce((one, other) => (other.size > one.size ? other : one));
  return {
    ...around(phrases),
    text,
    baseline,
    size,
    font: phrases.every((one) => one.font === font) ? font : undefined,
  };
}

export const lineOf = (phrases: readonly Phrase[]): Line => ({ ...joined(phrases), phrases });

export function linesOf(phrases: readonly Phrase[]): Line[] {
  const downward = phrases.toSorted((one, other) => one.baseline - other.baseline);
  return runsOf(downward, ({ baseline, size }, [first]) => baseline - (first as Phrase).baseline < size * 0.4).map(
    (run) => lineOf(run.sort((one, other) => one.left - other.left)),
  );
}
