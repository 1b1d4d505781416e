import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { whole } from "../lib/format.js";
import { Pager, Segments } from "../ui/controls.js";
import { Table } from "../ui/layout.js";
import { FIGURE, finder } from "./figures.js";
import { isLit, useLighting } from "./lighting.js";
import { cellText, type Grid, type Source, type Spot } from "./sources.js";

const PAGE_ROWS = 50;
const LONG_CELL = 32;

interface Props {
  readonly source: Source;
  readonly grid: Grid;
  /** What the answer binds or cites in it. */
  readonly spots: readonly Spot[];
}

function layoutOf(cells: readonly string[]): string {
  if (cells.some((cell) => cell.length > LONG_CELL)) return "long";
  return cells.every((cell) => cell === "" || FIGURE.test(cell)) ? "figure" : "";
}

function Rows({ source, grid, spots, rows }: Props & { rows: readonly number[] }) {
  const { lit } = useLighting();
  const bound = new Set(spots.map(({ row, column }) => `${row} ${column}`));
  const layouts = grid.columns.map((_, at) => layoutOf(rows.map((row) => cellText(grid.rows[row]?.[at]))));
  // The first column of words says whose a row is, so it stays in sight when the table is scrolled sideways.
  const named = Math.max(0, layouts.indexOf(""));
  layouts[named] += " row-name";
  const numbered = source.item.kind === "table";
  return (
    <Table label={source.name}>
      <thead>
        <tr>
          {numbered && <th class="row-number">Row</th>}
          {grid.columns.map(({ name, unit }, at) => (
            <th key={at} class={layouts[at]}>
              {name || <span class="unseen">Unnamed</span>}
              {unit && <span class="unit"> {unit}</span>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row}>
            {numbered && (
              <th scope="row" class="row-number">
                {row + 1}
              </th>
            )}
            {grid.rows[row]?.map((cell, column) => {
              const text = cell === null ? <em class="muted">empty</em> : cellText(cell);
              return (
                <td key={column} class={`${layouts[column]} ${isLit(lit, { source, row, column }) ? "lit" : ""}`}>
                  {bound.has(`${row} ${column}`) ? <mark class="bound">{text}</mark> : text}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** A page of rows at a time. A long table opens on the rows that the answer uses, and turns to whichever is lit. */
export function GridView(props: Props) {
  const { source, grid, spots } = props;
  const { lit } = useLighting();
  const [wantsAll, setWantsAll] = useState(false);
  const [search, setSearch] = useState("");
  const [wantedPage, setPage] = useState(0);

  const used = useMemo(() => [...new Set(spots.flatMap(({ row }) => row ?? []))].sort((a, b) => a - b), [spots]);
  const isLong = grid.rows.length > PAGE_ROWS;
  const showsAll = wantsAll || !isLong || used.length === 0 || search !== "";
  const found = useMemo(() => {
    const matches = finder(search);
    const candidates = showsAll ? [...grid.rows.keys()] : used;
    return search ? candidates.filter((row) => grid.rows[row]?.some((cell) => matches(cellText(cell)))) : candidates;
  }, [grid, used, showsAll, search]);

  const litRow = lit.find((spot) => spot.source === source)?.row;
  const litAt = litRow === undefined ? -1 : found.indexOf(litRow);
  const litPage = litAt < 0 ? undefined : Math.floor(litAt / PAGE_ROWS);
  useLayoutEffect(() => setPage((page) => litPage ?? page), [litPage]);
  // A lit row that the search leaves out is shown above its matches, for as long as it is lit.
  const visiting = litRow !== undefined && litAt < 0 ? [litRow] : [];

  const first = wantedPage * PAGE_ROWS < found.length ? wantedPage * PAGE_ROWS : 0;
  const last = Math.min(found.length, first + PAGE_ROWS);
  const choose = (all: boolean, words: string): void => {
    setWantsAll(all);
    setSearch(words);
    setPage(0);
  };
  if (grid.rows.length === 0) return <p class="passage muted">No rows.</p>;
  return (
    <>
      {isLong && (
        <div class="grid-tools">
          {used.length > 0 && (
            <Segments
              label="Rows to show"
              value={showsAll}
              options={[
                [false, `Used (${whole(used.length)})`],
                [true, "All"],
              ]}
              onChange={(all) => choose(all, "")}
            />
          )}
          <input
            type="search"
            aria-label={`Find in ${source.name}`}
            placeholder="Find a row"
            value={search}
            onInput={({ currentTarget }) => choose(wantsAll, currentTarget.value)}
          />
          <Pager
            previous={first > 0 && (() => setPage(first / PAGE_ROWS - 1))}
            next={last < found.length && (() => setPage(first / PAGE_ROWS + 1))}
          >
            {found.length === 0 ? "No match" : `${whole(first + 1)}–${whole(last)} of ${whole(found.length)}`}
          </Pager>
        </div>
      )}
      <Rows {...props} rows={[...visiting, ...found.slice(first, last)]} />
    </>
  );
}
