import type { Evidence } from "../contract.js";
import { append } from "../lists.js";

/** A whole item, or one row of a table. */
export interface Cited {
  readonly item: Evidence;
  readonly row?: number;
}

const NUMBER_OR_RANGE = /^(\d{1,9})(?:[-–](\d{1,9}))?$/;
const LONGEST_RANGE = 200;

/** A table's own citations, if it has one for each row. */
function rowLabels(item: Evidence): readonly string[] {
  if (item.kind !== "table" || !Array.isArray(item.citations)) return [];
  return item.citations.length === item.rows.length ? item.citations : [];
}

/** Resolves `[ans_31]`, a row's own citation, and `[2]`, which counts each row and each other item in order. */
export class Citations {
  private readonly resolved = new Map<string, Cited[]>();
  private labels: Map<string, Cited[]> | undefined;
  /** Each item's first number. A malformed item keeps its place, so that later numbers do not shift. */
  readonly numbered: { first: number; item: Evidence }[] = [];

  constructor(
    given: readonly unknown[],
    private readonly items: readonly Evidence[],
  ) {
    let [first, sound] = [1, 0];
    for (const entry of given) {
      const item = items[sound] === entry ? items[sound++] : undefined;
      if (item) this.numbered.push({ first, item });
      first += item?.kind === "table" ? item.rows.length : 1;
    }
  }

  named(label: string): Cited[] {
    this.labels ??= this.byName();
    return this.labels.get(label) ?? [];
  }

  resolve(label: string): Cited[] {
    const cited = this.resolved.get(label) ?? this.lookUp(label);
    this.resolved.set(label, cited);
    return cited;
  }

  private lookUp(label: string): Cited[] {
    const named = this.named(label);
    if (named.length > 0) return named;
    const [, from, to = from] = NUMBER_OR_RANGE.exec(label) ?? [];
    if (from === undefined) return [];
    const length = Number(to) - Number(from) + 1;
    if (length > LONGEST_RANGE) return [];
    const cited = Array.from({ length }, (_, at) => this.byNumber(Number(from) + at));
    return cited.every((one) => one !== undefined) ? cited : [];
  }

  private byNumber(number: number): Cited | undefined {
    const entry = this.numbered.findLast(({ first }) => first <= number);
    if (!entry) return undefined;
    const { item } = entry;
    const row = number - entry.first;
    if (item.kind === "table") return row < item.rows.length ? { item, row } : undefined;
    return row === 0 ? { item } : undefined;
  }

  private byName(): Map<string, Cited[]> {
    const named = new Map<string, Cited[]>();
    for (const item of this.items) {
      append(named, item.id, { item });
      for (const [row, label] of rowLabels(item).entries()) append(named, label, { item, row });
    }
    return named;
  }
}
