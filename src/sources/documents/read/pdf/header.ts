/** Works out which columns each phrase of an unruled table's header stands over. */

import {
  type Extent,
  isLevel,
  joined,
  type Line,
  lineOf,
  middleOf,
  overlapOf,
  type Phrase,
  type Rectangle,
  runsOf,
  widthOf,
} from "./geometry.js";
import { columnsUnder, nearestColumn, splitByColumn } from "./placing.js";

/** The columns from `first` to `last`. */
interface Heading {
  readonly cell: Phrase[];
  readonly first: number;
  readonly last: number;
}

/** Each column's headings, from the lowest. */
type Stacks = readonly Heading[][];

const headingOver = (phrase: Phrase, first: number, last = first): Heading => ({ cell: [phrase], first, last });
const namesOf = (stacks: Stacks): string[] =>
  stacks.map((stack) => stack.flatMap(({ cell }) => cell.toReversed().map(({ text }) => text)).join(" "));

/** The columns that a rule just under the phrase, and under no other, gathers. */
function ruledUnder(phrase: Phrase, all: readonly Phrase[], columns: readonly Extent[], rules: readonly Rectangle[]) {
  const isBelow = (y: number): boolean => y > phrase.baseline && y < phrase.baseline + phrase.size * 1.3;
  const rule = rules.find((one) => isLevel(one) && isBelow(one.top) && overlapOf(one, phrase) > widthOf(phrase) * 0.8);
  const isShared = (other: Phrase): boolean =>
    !!rule &&
    other !== phrase &&
    other.baseline > phrase.top &&
    other.baseline < rule.top &&
    overlapOf(other, rule) > 1;
  if (!rule || all.some(isShared)) return [];
  const under = columns.flatMap((column, at) => (overlapOf(column, rule) > widthOf(column) / 2 ? at : []));
  return under.length < columns.length ? under : [];
}

/** The widest run of columns, around these, that the phrase is centred over and no neighbour is in. */
function centredOver(phrase: Phrase, under: readonly number[], line: Line, columns: readonly Extent[]): Heading {
  const taken = new Set(line.phrases.flatMap((other) => (other === phrase ? [] : columnsUnder(columns, other))));
  const isFree = (at: number): boolean => under.includes(at) || (at > 0 && at < columns.length && !taken.has(at));
  let best = headingOver(phrase, under[0] as number, under.at(-1));
  const { first, last } = best;
  for (let start = first; isFree(start); start--) {
    for (let end = last; isFree(end); end++) {
      const run = { left: (columns[start] as Extent).left, right: (columns[end] as Extent).right };
      const isCentred = Math.abs(middleOf(run) - middleOf(phrase)) < widthOf(run) / (end - start + 1) / 4;
      if (isCentred && end - start > best.last - best.first) best = headingOver(phrase, start, end);
    }
  }
  return best;
}

function headingsOf(phrase: Phrase, line: Line, columns: readonly Extent[], stacks: Stacks): Heading[] {
  const at = nearestColumn(columns, phrase);
  const lower = stacks[at]?.at(-1);
  const below = lower?.cell[0];
  // The upper line of a heading that wraps.
  if (
    lower &&
    below &&
    Math.abs(middleOf(below) - middleOf(phrase)) < 2 &&
    (lower.first < lower.last || columnsUnder(columns, phrase).length < 2)
  ) {
    return [headingOver(phrase, lower.first, lower.last)];
  }
  const under = columnsUnder(columns, phrase);
  if (under.length > 1) {
    // Over other headings, one that is centred on its columns is more likely to gather them.
    const run = {
      left: (columns[under[0] as number] as Extent).left,
      right: (columns[under.at(-1) as number] as Extent).right,
    };
    const gathers =
      below &&
      /^\P{Ll}/u.test(below.text) &&
      Math.abs(middleOf(run) - middleOf(phrase)) < phrase.size &&
      under.length === 2;
    const parts = gathers ? undefined : splitByColumn(phrase, columns);
    return (
      parts?.map((part) => headingOver(part, nearestColumn(columns, part))) ?? [
        centredOver(phrase, under, line, columns),
      ]
    );
  }
  const left = columns.findLastIndex((column) => middleOf(column) < middleOf(phrase));
  const [before, after] = [columns[left], columns[left + 1]];
  const isOwn = !below || [below.left - phrase.left, below.right - phrase.right].some((by) => Math.abs(by) < 2);
  if (isOwn || left < 1 || !before || !after) return [headingOver(phrase, at)];
  const isBetween =
    Math.abs((middleOf(before) + middleOf(after)) / 2 - middleOf(phrase)) < (middleOf(after) - middleOf(before)) / 4;
  return [isBetween ? centredOver(phrase, [left, left + 1], line, columns) : headingOver(phrase, at)];
}

/** "2024" and "2025" over Q1, Q2, Q1, Q2: where the names below repeat, each heading takes one round of them. */
function overRepeats(headings: readonly Heading[], names: readonly string[]): readonly Heading[] {
  const own = headings.filter(({ last }) => last > 0);
  for (let start = 1; own.length > 1 && start < names.length; start++) {
    const width = names.indexOf(names[start] as string, start + 1) - start;
    const spread = own.map(({ cell }, at) => ({ cell, first: start + at * width, last: start + (at + 1) * width - 1 }));
    const holds = ({ first, last }: Heading, at: number): boolean => {
      const middle = ((own[at] as Heading).first + (own[at] as Heading).last) / 2;
      return names[first] === names[start] && last < names.length && first <= middle && middle <= last;
    };
    if (width > 1 && spread.every(holds)) return [...headings.filter(({ last }) => last === 0), ...spread];
  }
  return headings;
}

/** A heading over several columns may wrap, and its last word then stands over only one. */
function withWrapsJoined(lines: readonly Line[]): Line[] {
  const wraps = (line: Line, [upper]: readonly Line[]): boolean =>
    line.phrases.length + (upper?.phrases.length ?? 0) === 2 &&
    widthOf(line) < widthOf(upper as Line) &&
    Math.abs(middleOf(line) - middleOf(upper as Line)) < 2;
  return runsOf(lines, wraps).map((run) =>
    run.length > 1 ? lineOf([{ ...joined(run), baseline: (run.at(-1) as Line).baseline }]) : (run[0] as Line),
  );
}

function stacksOf(
  lines: readonly Line[],
  columns: readonly Extent[],
  rules: readonly Rectangle[],
  spreads: boolean,
): Stacks {
  const stacks: Stacks = columns.map(() => []);
  const all = lines.flatMap(({ phrases }) => phrases);
  for (const line of lines.toReversed()) {
    const headings = line.phrases.flatMap((phrase) => {
      const ruled = ruledUnder(phrase, all, columns, rules);
      return ruled.length > 1
        ? headingOver(phrase, ruled[0] as number, ruled.at(-1))
        : headingsOf(phrase, line, columns, stacks);
    });
    for (const heading of (spreads ? overRepeats(headings, namesOf(stacks)) : headings).toReversed()) {
      const { cell, first, last } = heading;
      const lower = stacks[first]?.at(-1);
      if (lower?.first === first && lower.last === last) lower.cell.unshift(...cell);
      else for (const stack of stacks.slice(first, last + 1)) stack.push(heading);
    }
  }
  return stacks;
}

/** The header as rows of cells, or nothing if two columns are left with one name. */
export function headerOf(
  lines: readonly Line[],
  columns: readonly Extent[],
  rules: readonly Rectangle[],
): Phrase[][][] | undefined {
  const isTelling = (stacks: Stacks): boolean => {
    const named = namesOf(stacks).filter(Boolean);
    return new Set(named).size === named.length;
  };
  // "Severe" beside "Placebo, Severe" has lost its own upper heading.
  const isWhole = (stacks: Stacks): boolean =>
    namesOf(stacks).every((name, _, names) => !name || !names.some((other) => other.startsWith(`${name} `)));
  const readings = [false, true]
    .map((spreads) => stacksOf(withWrapsJoined(lines), columns, rules, spreads))
    .filter(isTelling);
  const stacks = readings.find(isWhole) ?? readings[0];
  if (!stacks) return undefined;
  const depth = Math.max(...stacks.map(({ length }) => length));
  // A column with fewer headings has its lowest in the rows that are left, as a merged cell would be.
  return Array.from({ length: depth }, (_, row) =>
    stacks.map((stack) => stack[Math.max(0, stack.length - 1 - row)]?.cell ?? []),
  );
}
