/** The cells and words of the evidence that one sentence rests on. */

import { groupBy } from "../../src/gate/lists.js";
import { useFirst } from "../ui/controls.js";
import { Icon } from "../ui/icon.js";
import { isLit, useLighting } from "./lighting.js";
import { boundSpans, Excerpt, quotedSpans, Superseded } from "./passage.js";
import { PdfButton } from "./pdf-button.js";
import { quotesAround } from "./sentences.js";
import { cellText, type Grid, passageOf, type Source, type Spot } from "./sources.js";

const QUOTES_AT_FIRST = 4;
const CELLS_OF_A_CITED_ROW = 8;
const OPENING_CHARACTERS = 280;

/** Spots in one passage, or in one row of a table. */
interface Quote {
  readonly source: Source;
  readonly row: number | undefined;
  readonly spots: readonly Spot[];
}

function quotesOf(spots: readonly Spot[]): Quote[] {
  return [...groupBy(spots, ({ source }) => source)].flatMap(([source, own]): Quote[] => {
    const inRows = own.filter(({ row }) => row !== undefined);
    if (source.item.kind !== "table" || inRows.length === 0) return [{ source, row: undefined, spots: own }];
    return [...groupBy(inRows, ({ row }) => row)].map(([row, spots]) => ({ source, row, spots }));
  });
}

function Cells({ source, grid, row, spots }: Quote & { grid: Grid }) {
  const { lit } = useLighting();
  const bound = spots.filter((spot) => spot.row !== undefined && spot.column !== undefined);
  // A row's first cell usually says whose it is, which a sentence may leave to the one before.
  const context = row === undefined ? [] : grid.columns.slice(0, bound.length > 0 ? 1 : CELLS_OF_A_CITED_ROW);
  const cells = new Map(
    [...context.map((_, column) => ({ source, row, column })), ...bound].map((spot) => [
      `${spot.row} ${spot.column}`,
      spot,
    ]),
  );
  if (cells.size === 0) return null;
  return (
    <dl>
      {[...cells].map(([key, spot]) => {
        const [values = [], column] = [grid.rows[spot.row ?? -1], grid.columns[spot.column ?? -1]];
        return (
          <div key={key}>
            <dt>{source.rowOfPath ? cellText(values[0]) : column?.name}</dt>
            <dd class={isLit(lit, spot) ? "lit" : ""}>
              {cellText(values[spot.column ?? -1]) || <em>empty</em>}
              {column?.unit && <span class="unit"> {column.unit}</span>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function Words({ source, spots }: Quote) {
  const text = passageOf(source);
  const [quoted, bound] = [quotedSpans(spots), boundSpans(spots)];
  const shown = quoted.length > 0 ? quoted.map((span) => ({ ...span, isCut: false })) : quotesAround(text, bound);
  const opening = { start: 0, end: Math.min(text.length, OPENING_CHARACTERS), isCut: true };
  return (
    <>
      {(shown.length > 0 ? shown : [opening]).map((quote) => (
        <blockquote key={quote.start}>
          {quote.isCut && quote.start > 0 && "… "}
          <Excerpt source={source} span={quote} bound={bound} />
          {quote.isCut && quote.end < text.length && " …"}
        </blockquote>
      ))}
    </>
  );
}

export function Cited({ spots }: { spots: readonly Spot[] }) {
  const [quotes, more] = useFirst(quotesOf(spots), QUOTES_AT_FIRST);
  return (
    <>
      {quotes.map((quote, at) => {
        const { source, row } = quote;
        return (
          <div key={at} class="cited">
            <div class="origin">
              <Icon name={source.item.kind} />
              <span>
                {source.name}
                {row !== undefined && `, row ${row + 1}`}
                {source.grid && quote.spots.every((spot) => spot.row === undefined) && ", as a whole"}
              </span>
              <Superseded source={source} />
              <PdfButton source={source} spots={quote.spots} />
            </div>
            {source.grid ? <Cells {...quote} grid={source.grid} /> : <Words {...quote} />}
          </div>
        );
      })}
      {more}
    </>
  );
}
