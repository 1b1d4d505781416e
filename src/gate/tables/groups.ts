/** Finds the sections that a table's rows stand in, which tell "Hispanic" under "Male" from "Hispanic" under "Female". */

import { groupBy } from "../lists.js";

/** The first column of a document's table whose rows stand in sections, and the second if those have sections too. */
export const GROUP_COLUMNS: readonly string[] = ["Group", "Subgroup"];

interface Stub {
  readonly text: string;
  /** How far it is set in, in any unit of which less than 1 is no indent. */
  readonly indent?: number | undefined;
}

interface Labelled<Label = Stub> {
  readonly label: Label | null;
  /** It has nothing but its label. */
  readonly isLone: boolean;
  /** Its label is merged across the table. */
  readonly isBanner: boolean;
  readonly followsGap?: boolean;
}

interface Open {
  readonly row: Labelled;
  /** Its rows are not set in, so it lasts until the next section or a total. */
  readonly isFlat: boolean;
}

const indentOf = (row: Labelled | undefined): number => row?.label?.indent ?? 0;
const nameOf = (row: Labelled): string => row.label?.text.toLowerCase().replace(/:$/, "") ?? "";

/** For each row, the labels that it stands under, the outer first; or nothing, if it only names a section. */
export function groupsOf<Label extends Stub>(rows: readonly Labelled<Label>[]): (Label[] | undefined)[] {
  const alike = groupBy(rows, nameOf);
  const isRepeated = (row: Labelled | undefined): boolean => !!row?.label && (alike.get(nameOf(row))?.length ?? 0) > 1;
  let open: Open[] = [];
  return rows.map((row, at) => {
    const next = rows[at + 1];
    const isIndented = indentOf(next) - indentOf(row) >= 1;
    // With no other sign, a row that has only a label may be an item whose cells are empty.
    const isNamed =
      row.isBanner || row.label?.text.endsWith(":") || alike.has(`total ${nameOf(row)}`) || isRepeated(next);
    const isSection = row.isLone && !!next && (isIndented || !!isNamed);
    const isAbove = ({ row: outer, isFlat }: Open): boolean =>
      indentOf(row) - indentOf(outer) >= 1 || (isFlat && !row.followsGap && (!row.isLone || outer === rows[at - 1]));
    open = row.label ? open.filter(isAbove) : open;
    // A row with figures is a section only for those below it that need it to be told apart.
    const groups = open.filter((outer) => outer.row.isLone || isRepeated(row)).map((outer) => outer.row.label as Label);
    if (/^total\b/.test(nameOf(row)) || !row.label) open = open.filter(({ isFlat }) => !isFlat);
    if (row.label && (isSection || isIndented)) open.push({ row, isFlat: !isIndented });
    return isSection ? undefined : groups;
  });
}
