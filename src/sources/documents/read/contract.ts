/** UTF-16 offsets in a document's text; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Heading extends Span {
  /** From 1. A PDF marks no headings, so those guessed from its type have none. */
  readonly level?: number;
}

export interface Table extends Span {
  /** Where the caption and column headers end and the rows begin. */
  readonly body: number;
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
  readonly tables: readonly Table[];
  readonly runs: readonly Run[];
  readonly pages?: number;
  /** Pages with no text, which may be scans. */
  readonly blankPages?: readonly number[];
}

export const overlaps = (one: Span, other: Span): boolean => one.start < other.end && other.start < one.end;
export const contains = (span: Span, offset: number): boolean => span.start <= offset && offset < span.end;
