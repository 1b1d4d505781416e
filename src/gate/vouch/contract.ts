/** What the gate shows a judge, and what it takes back. */
import type { Cell, Column } from "../contract.js";
import type { Token } from "../values/token.js";

/** Words of a draft that need a place before it can be vouched for. Offsets are as in `Claim`. */
export interface Point {
  /** An index into `Explanation.claims`. */
  readonly claim: number;
  /**
   * The gate verifies a `value` or a `name` at its place. For a sentence's `wording`, the place need only exist. A `sum`
   * is a figure that is in no cell: its place must be a result that the calculator has since added to the evidence.
   */
  readonly kind: "value" | "name" | "wording" | "sum";
  readonly start: number;
  readonly end: number;
}

/** A value or a name as the gate has read it. */
export interface Said extends Pick<Point, "kind" | "end"> {
  readonly tokens: readonly Token[];
  /** Its sentence's tokens, with the values of another language read. */
  readonly context: readonly Token[];
}

/** Where a judge says that a point is stated: addresses, or quotes. */
export interface Pointer extends Point {
  readonly places: readonly string[];
}

/** A list in a JSON value is a table of its own, and its cell says which. */
export type ShownCell = Cell | readonly string[] | undefined;

/** A table, a JSON object or a JSON list. A cell's address is its row's, a full stop and its column's `name`. */
export interface AddressedRows {
  readonly address: string;
  /** Where it is in a JSON value. */
  readonly path?: string;
  readonly title?: string;
  readonly columns: readonly Column[];
  readonly rows: readonly {
    readonly address: string;
    /** The row that holds it in a JSON value. */
    readonly within?: string;
    readonly cells: readonly ShownCell[];
  }[];
}

export interface AddressedSource {
  /** Its id, title, arguments and the like: all but its content. */
  readonly about: Readonly<Record<string, unknown>>;
  readonly tables: readonly AddressedRows[];
  readonly passages: readonly string[];
}

/** Quotes the draft, so it goes to a judge and nowhere else. */
export interface Docket {
  readonly sources: readonly AddressedSource[];
  /** For each claim, all that was written since the one before: list marks and a table's header too. */
  readonly sentences: readonly string[];
  /** Absent if there is nothing to vouch for, or a finding that no judge may clear. */
  readonly points?: readonly (Point & { readonly text: string })[];
}
