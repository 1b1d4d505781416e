import type { Cell } from "../../gate/contract.js";
import type { Statement } from "./statement.js";

export type ParameterType = "string" | "integer" | "decimal" | "boolean" | "date";

export interface Query {
  readonly pieces: Statement["pieces"];
  /** One for each gap between the pieces. Numbers are exact text. */
  readonly values: readonly { readonly type: ParameterType; readonly value: string | boolean | null }[];
  readonly maxRows: number;
  readonly timeoutSeconds: number;
}

export interface Rows {
  readonly columns: readonly string[];
  /** For each column, the query's column that it is a field of. Without it, each is its own. */
  readonly origins?: readonly string[];
  /** For each column, the unit that its file gave it. */
  readonly units?: readonly (string | null | undefined)[];
  /** At most `maxRows`. */
  readonly rows: Cell[][];
  /** Counted to the query's end. */
  readonly total: number;
}

/** Read-only. An error's message may reach a log, so it holds no cell. */
export interface Database {
  query(query: Query): Promise<Rows>;
  close(): Promise<void>;
}

export const BINARY_COLUMN = "a column holds binary data, which cannot be evidence";
export const timedOut = ({ timeoutSeconds }: Query): Error => new Error(`it ran for over ${timeoutSeconds} seconds`);

export function fillGaps({ pieces, values }: Query, placeholder: (type: ParameterType, at: number) => string): string {
  return pieces.map((piece, at) => piece + (values[at] ? placeholder(values[at].type, at) : "")).join("");
}

export function integerCell(digits: string | bigint): Cell {
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : String(digits);
}

/** A double holds 15 decimal digits. Places after those are the noise of binary arithmetic, unless they are cents. */
export function floatCell(value: number): Cell {
  if (!Number.isFinite(value)) return String(value);
  return /^-?\d+(\.\d{1,3})?$/.test(String(value)) ? value : Number(value.toPrecision(15));
}
