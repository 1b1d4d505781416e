/** UTF-16 offsets in a document's text; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Heading extends Span {
  /** From 1. A PDF marks no headings, so those guessed from its type have none. */
  readonly level?: number;
}

/** A merged cell is one object, in each place that it covers. */
export interface GridCell {
  readonly text: string;
  readonly box?: Box | undefined;
  /** How far it is set in, in any unit of which less than 1 is no indent. */
  readonly indent?: number | undefined;
}

export interface GridRow extends Span {
  readonly cells: readonly (GridCell | null)[];
}

/** A table as it is printed. */
export interface Grid extends Span {
  readonly caption?: string | undefined;
  readonly rows: readonly GridRow[];
  /** Where the file marks its header, or the layout shows it. */
  readonly headerRows?: number | undefined;
  /** The header is marked, and not only likely. */
  readonly isMarked?: boolean;
}

/** A rectangle on a page, as fractions of its width and height from the top left corner as it is shown. */
export interface Box {
  /** From 1. */
  readonly page: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A line, or one cell of a line, and where it is printed. */
export interface Run extends Span, Box {}

export interface Extracted {
  readonly text: string;
  readonly headings: readonly Heading[];
  readonly grids: readonly Grid[];
  readonly runs: readonly Run[];
  readonly pages?: number;
  /** Pages that show a picture, such as a scan, and next to no text. */
  readonly unreadPages?: readonly number[];
}

export const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;
export const contains = (span: Span, offset: number): boolean => span.start <= offset && offset < span.end;
