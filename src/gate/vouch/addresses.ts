/** Gives each table, row and cell an address, and finds what an address or a quote points to. */
import type { Cell, Column, Evidence, Place } from "../contract.js";
import { squeeze } from "../evidence/arguments.js";
import type { Facts } from "../evidence/facts.js";
import type { Passage } from "../evidence/passages.js";
import type { Field, Relation } from "../evidence/relation.js";
import { textField } from "../evidence/sources.js";
import { groupBy } from "../lists.js";
import { quotePattern } from "../rules/quotation.js";
import type { AddressedRows, AddressedSource, ShownCell } from "./contract.js";

export interface RowSite {
  readonly kind: "row";
  readonly relation: Relation;
  readonly row: number;
  /** The one cell that was pointed to, or all of the row's. */
  readonly fields: readonly Field[];
}

export interface QuoteSite {
  readonly kind: "quote";
  readonly passage: Passage;
  readonly from: number;
  readonly to: number;
}

/** A table as a whole stands for its title, its columns' names and its number of rows. */
export type Site = RowSite | QuoteSite | { readonly kind: "table"; readonly relation: Relation };

const ADDRESS = /^(?:t(\d+)|r(\d+))(?:\.(.*))?$/s;
const LONGEST_QUOTE = 1000;

/** Columns that share a name are told apart by their positions. */
function columnNames({ fields }: Relation): string[] {
  const namesakes = groupBy(fields, ({ name }) => name);
  return fields.map(({ name, index }) => (name && namesakes.get(name)?.length === 1 ? name : `${name}#${index + 1}`));
}

function describedColumns(relation: Relation): Column[] {
  const { item, fields } = relation;
  return columnNames(relation).map((name, at) => {
    const declared = item.kind === "table" ? item.columns[at] : undefined;
    const column = typeof declared === "object" ? declared : { name: fields[at]?.name ?? name };
    const { unit, description, codes } = fields[at]?.reader.terms?.describe(item, column) ?? column;
    return { name, ...(unit && { unit }), ...(description && { description }), ...(codes && { codes }) };
  });
}

function aboutOf(item: Evidence): Record<string, unknown> {
  const { kind, text, value, columns, rows, citations, location, ...about } = item as Evidence &
    Record<string, unknown>;
  return about;
}

export function placeOf(site: Site): Place {
  if (site.kind === "quote")
    return site.to > 0 ? site.passage.place(site.from, site.to) : { source: site.passage.item.id };
  if (site.kind === "table") return { source: site.relation.item.id };
  return site.relation.place(site.row, site.fields.length === 1 ? site.fields[0] : undefined);
}

export class Addresses {
  /** Rows are numbered through all the evidence, so each relation's start where those before it end. */
  private readonly firstRows = new Map<Relation, number>();
  private readonly passages: readonly Passage[];

  constructor(private readonly facts: Facts) {
    let next = 1;
    for (const relation of facts.relations) {
      this.firstRows.set(relation, next);
      next += relation.rows.length;
    }
    this.passages = facts.passages.filter(({ cell }) => !cell);
  }

  show(items: readonly Evidence[]): AddressedSource[] {
    const numbered = this.facts.relations.map((relation, at) => ({ relation, address: `t${at + 1}` }));
    const tables = groupBy(numbered, ({ relation }) => relation.item.id);
    const passages = groupBy(this.passages, ({ item }) => item.id);
    return [...groupBy(items, ({ id }) => id)].map(([id, [item]]) => ({
      about: aboutOf(item as Evidence),
      tables: (tables.get(id) ?? []).map(({ relation, address }) => this.showRows(relation, address, item?.title)),
      passages: (passages.get(id) ?? []).map(({ text }) => text),
    }));
  }

  /** None if there is no such place. A quote gives one for each passage or cell that has it. */
  resolve(given: string): Site[] {
    const match = ADDRESS.exec(given.trim());
    if (!match) return this.quoted(given.trim());
    const [, table, row, column] = match;
    if (row) return this.rowAt(Number(row), column);
    const relation = this.facts.relations[Number(table) - 1];
    return relation && (column === undefined || columnNames(relation).includes(column))
      ? [{ kind: "table", relation }]
      : [];
  }

  addressOf(relation: Relation, row: number): string {
    return `r${(this.firstRows.get(relation) as number) + row}`;
  }

  /** The table that a JSON key's list became. */
  private listIn({ relation, path }: Field): Relation | undefined {
    return this.facts.relations.find(({ parent }) => parent?.relation === relation && parent.key === path.join(" "));
  }

  /** A cell that is a list stands for the list's rows. */
  private rowsListed(field: Field, holder: number): Site[] {
    const relation = this.listIn(field);
    if (!relation) return [];
    const rows = relation.allRows.filter((row) => relation.parent?.rows[row] === holder);
    return rows.map((row) => ({ kind: "row", relation, row, fields: relation.fields }));
  }

  private showRows(relation: Relation, address: string, sourceTitle: string | undefined): AddressedRows {
    const { parent, item, rows } = relation;
    const lists = relation.fields.map((field) => this.listIn(field));
    // To the gate a list is also a yes or a no, which a judge would take for the value of a flag.
    const showCell = (cell: Cell | undefined, at: number): ShownCell => {
      const list = lists[at];
      if (list === undefined || typeof cell !== "boolean") return cell;
      return cell ? [`see t${this.facts.relations.indexOf(list) + 1}`] : [];
    };
    const path = parent && rows.length > 0 ? relation.place(0).path?.replace(/\/[^/]*$/, "") : undefined;
    return {
      address,
      ...(path && { path }),
      ...(item.title !== sourceTitle && { title: item.title }),
      columns: describedColumns(relation),
      rows: rows.map((cells, row) => ({
        address: this.addressOf(relation, row),
        ...(parent &&
          parent.relation.rows.length > 1 && { within: this.addressOf(parent.relation, parent.rows[row] ?? 0) }),
        cells: cells.map(showCell),
      })),
    };
  }

  private rowAt(number: number, column: string | undefined): Site[] {
    for (const [relation, first] of this.firstRows) {
      const row = number - first;
      if (row < 0 || row >= relation.rows.length) continue;
      if (column === undefined) return [{ kind: "row", relation, row, fields: relation.fields }];
      const names = columnNames(relation);
      const at = names.includes(column) ? names.indexOf(column) : names.map(squeeze).indexOf(squeeze(column));
      const field = relation.fields[at];
      const listed = field ? this.rowsListed(field, row) : [];
      return field && listed.length === 0 ? [{ kind: "row", relation, row, fields: [field] }] : listed;
    }
    return [];
  }

  private quoted(quote: string): Site[] {
    if (quote.length > LONGEST_QUOTE || !/[\p{L}\d]/u.test(quote)) return [];
    const pattern = quotePattern(quote);
    const inPassages = this.passages.flatMap((passage): Site[] => {
      const match = pattern.exec(passage.text);
      return match ? [{ kind: "quote", passage, from: match.index, to: match.index + match[0].length }] : [];
    });
    const inTitles = this.titled((item) => item.id === quote || pattern.test(textField(item, "title") ?? ""));
    if (inPassages.length > 0) return [...inPassages, ...inTitles];
    const inCells = this.facts.fields.flatMap((field) => {
      const { relation } = field;
      const rows = field.kind === "text" ? relation.allRows.filter((row) => pattern.test(`${field.raw(row)}`)) : [];
      return rows.map((row): Site => ({ kind: "row", relation, row, fields: [field] }));
    });
    return [...inCells, ...inTitles];
  }

  /** A source's id or title stands for its heading, and for none of its rows or sentences. */
  private titled(isMeant: (item: Evidence) => boolean): Site[] {
    const tables = this.facts.relations.filter(({ item }) => isMeant(item));
    const passages = this.passages.filter(({ item }) => isMeant(item));
    return [
      ...tables.map((relation): Site => ({ kind: "table", relation })),
      ...passages.map((passage): Site => ({ kind: "quote", passage, from: 0, to: 0 })),
    ];
  }
}
