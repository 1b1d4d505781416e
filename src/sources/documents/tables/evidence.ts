import type { TableEvidence } from "../../../gate/contract.js";
import type { TableLocation } from "../contract.js";
import { isScaleNote } from "../read/figures.js";
import type { TablePart, TableRow } from "./contract.js";

type Common = Pick<TableEvidence, "id" | "title" | "template" | "version" | "authorityRank" | "effectiveDate">;

const PARTS = ["rows", "totals", "unscaled"] as const;

function withoutScale(title: string): string {
  const rest = title.replace(/ ?\([^()]*\)/g, (aside) => (isScaleNote(aside) ? "" : aside));
  return isScaleNote(rest) ? "" : rest;
}

/** The rows that were fetched, as up to three items. One that lacks some of its rows says how many it has in all. */
export function tableEvidence(
  { titles, columns, counts, rows: fetched }: TablePart,
  common: Common,
  place: Pick<TableLocation, "document" | "sha256" | "type" | "section">,
): TableEvidence[] {
  const parts = PARTS.map((part) => ({ part, rows: fetched.filter((row) => row.part === part) }));
  return parts
    .filter(({ rows }) => rows.length > 0)
    .map(({ part, rows }, at) => {
      const all = [common.title ?? "", ...titles.filter((title) => !common.title?.includes(title))];
      const page = rows[0]?.boxes?.findLast(Boolean)?.page;
      const location: TableLocation = {
        ...place,
        start: (rows[0] as TableRow).start,
        end: (rows.at(-1) as TableRow).end,
        ...(page && { page, cells: rows.map(({ boxes = [] }) => boxes) }),
      };
      return {
        kind: "table",
        ...common,
        id: at === 0 ? common.id : `${common.id}_${part}`,
        title: (part === "unscaled" ? all.map(withoutScale) : all).filter(Boolean).join("; "),
        columns,
        rows: rows.map(({ cells }) => cells),
        ...(rows.length < (counts[part] ?? 0) && { totalRows: counts[part] }),
        location,
      };
    });
}
