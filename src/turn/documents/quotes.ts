import type { Binding, TableEvidence, TextEvidence } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import { columnsOf } from "../../sources/calculator/operands.js";
import { boxesFor, cellBoxesFor } from "../../sources/documents/boxes.js";
import type { Box, PassageLocation, TextBox } from "../../sources/documents/contract.js";
import { isShown } from "../contract.js";
import type { Judged } from "../turn.js";

/** What stands behind one shown claim. All of it comes from the index; the model only pointed at it. */
export interface Quote {
  /** The assertion's index. */
  readonly index: number;
  /** The evidence's id, with `from` and `to` in its text. In a table they are 0, and the verdict's bindings name the cells. */
  readonly source: string;
  readonly from: number;
  readonly to: number;
  /** A passage's words, a table's cells under their columns' names, or a calculation's formula. */
  readonly quote: string;
  readonly document: string;
  readonly section?: string | undefined;
  readonly page?: number | undefined;
  readonly boxes: readonly (TextBox | Box)[];
}

/** The gate has accepted the quote, but forgives its spacing and quotation marks. Failing all else it is the passage. */
export function spanOf(quote: string, text: string): [from: number, to: number] {
  const exact = text.indexOf(quote.trim());
  if (exact >= 0) return [exact, exact + quote.trim().length];
  const words = quote.match(/[\p{L}\p{N}]+/gu) ?? [];
  const match = new RegExp(words.join("[^\\p{L}\\p{N}]*"), "iu").exec(text);
  if (!match?.[0]) return [0, text.length];
  // With any sign or unit that touches its ends.
  const before = /\S*$/.exec(text.slice(0, match.index))?.[0] ?? "";
  const after = /^\S*/.exec(text.slice(match.index + match[0].length))?.[0] ?? "";
  return [match.index - before.length, match.index + match[0].length + after.length];
}

type Quoted = Pick<Quote, "from" | "to" | "quote" | "boxes">;

function inPassage(passage: TextEvidence, quote: string): Quoted {
  const [from, to] = spanOf(quote, passage.text);
  return { from, to, quote: passage.text.slice(from, to), boxes: boxesFor(passage, from, to) };
}

/** The model's quote of a table is never shown: the cells are those that the gate bound. */
function inTable(table: TableEvidence, bindings: readonly Binding[]): Quoted {
  const columns = columnsOf(table);
  const rows = Array.from(
    groupBy(bindings, ({ row }) => row ?? -1),
    ([row, own]) => {
      const named = columns.flatMap(({ name }, at) => {
        const cell = table.rows[row]?.[at];
        return cell != null && own.some(({ column }) => column === name) ? { name, cell } : [];
      });
      return {
        quote: named.map(({ name, cell }) => (name ? `${name}: ${cell}` : cell)).join(" | "),
        boxes: [...new Set(named.map(({ name }) => name))].flatMap((column) => cellBoxesFor(table, { row, column })),
      };
    },
  );
  const quote =
    table.args?.formula ??
    rows
      .map((row) => row.quote)
      .filter(Boolean)
      .join("\n");
  return { from: 0, to: 0, quote: String(quote), boxes: [...new Set(rows.flatMap(({ boxes }) => boxes))] };
}

export function quotesOf({ request, verdict }: Judged): Quote[] {
  if (!isShown(verdict.outcome)) return [];
  const rejected = new Set(verdict.assertions?.rejected.map(({ index }) => index));
  let end = 0;
  return (request.assertions ?? []).flatMap(({ source, quote, claim }, index) => {
    const item = request.evidence.find(({ id }) => id === source);
    if (!item || item.kind === "json" || rejected.has(index)) return [];
    const start = Math.max(end, verdict.text.indexOf(claim, end));
    end = start + claim.length;
    const isOwn = (binding: Binding): boolean =>
      binding.source === source && binding.start >= start && binding.start < end;
    const quoted = item.kind === "text" ? inPassage(item, quote) : inTable(item, verdict.bindings.filter(isOwn));
    const { document, section } = item.location as PassageLocation;
    return { index, source, ...quoted, document, section, page: quoted.boxes[0]?.page };
  });
}
