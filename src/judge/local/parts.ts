/** Lays evidence out as the model reads it: titles, labelled cells and sentences, each in its record. */
import type { Evidence, Place } from "../../gate/contract.js";
import type { Facts } from "../../gate/evidence/facts.js";
import { cellPassage, type Passage } from "../../gate/evidence/passages.js";
import type { Field, Relation } from "../../gate/evidence/relation.js";
import { textField } from "../../gate/evidence/sources.js";
import { groupBy } from "../../gate/lists.js";
import { compareValues } from "../../gate/values/compare.js";
import { MONTHS } from "../../gate/values/dates.js";
import { scan } from "../../gate/values/scan.js";
import type { Reader, Token } from "../../gate/values/token.js";
import { type Word, wordsOf } from "./words.js";

/** A source, a row, a JSON object or a sentence. */
export interface Entry {
  readonly source: string;
  readonly parent: Entry | undefined;
  /** How a judge points to it: an address or a quote. */
  readonly address?: string | undefined;
  readonly row?: { readonly relation: Relation; readonly index: number };
}

/** What is kept or cut as a whole. */
export interface Part {
  readonly kind: "title" | "cell" | "sentence" | "question";
  readonly entry: Entry;
  readonly label: readonly Word[];
  readonly words: readonly Word[];
  readonly field?: Field;
  readonly place?: Place;
  /** 1 if no other row has more in this column, -1 if none has less. */
  readonly extreme?: number;
  /** It is the title of rows that are not all laid out. */
  readonly omitsRows?: boolean;
}

/** Of a longer table, the first rows and those that the draft touches are laid out. */
const ROWS = { whole: 60, first: 12, forEachMention: 6 } as const;
/** In characters. A longer cell is read sentence by sentence. */
const LONGEST = { cell: 160, title: 300, quote: 900 } as const;
/** A longer sentence is several parts. */
const MOST_WORDS = 150;
const MONTH_NAMES = [...MONTHS.keys()].filter((name, at, all) => MONTHS.get(name) !== MONTHS.get(all[at - 1] ?? ""));

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const spoken = (name: string): string => name.replace(/(?<=\p{Ll})(?=\p{Lu})|[_.]/gu, " ").toLowerCase();

function momentText({ date, time, text }: Token): string {
  if (time) return `${Math.floor(time.minutes / 60)}:${String(time.minutes % 60).padStart(2, "0")} ${time.zone ?? ""}`;
  if (!date?.month) return text;
  return [capitalised(MONTH_NAMES[date.month - 1] ?? ""), date.day, date.year].filter(Boolean).join(" ");
}

/** Cents, timestamps and codes are put as a person would, which is shorter and nearer to a draft. */
function cellText(field: Field, row: number): string {
  const raw = field.raw(row);
  const { kind, tokens, truth } = field.read(row);
  if (kind === "null") return "null";
  if (kind === "boolean") return truth ? "yes" : "no";
  if (kind === "text") {
    const text = String(raw);
    const meanings = field.codes && Object.hasOwn(field.codes, text) ? field.codes[text] : undefined;
    return [/^[A-Z_]{5,}$/.test(text) ? text.toLowerCase() : text, ...(meanings ?? [])].join(", ").replaceAll("_", " ");
  }
  const quantity = field.quantity(row);
  if (!quantity) return tokens.map(momentText).join(" ");
  const isRespelled = quantity.amount !== tokens[0]?.quantity?.amount;
  return isRespelled ? `${quantity.amount} ${quantity.unit ?? ""}` : String(raw);
}

function labelText({ relation: { item }, path, index }: Field): string {
  const column = item.kind === "table" ? item.columns[index] : undefined;
  const more = typeof column === "object" ? [column.unit, column.description] : [];
  return [spoken(path.slice(-2).join(" ")), ...more].filter(Boolean).join(" ");
}

function titleText(item: Evidence): string {
  const given = item.kind === "text" ? [] : Object.entries(item.args ?? {});
  const [date, replacement] = [textField(item, "effectiveDate"), textField(item, "supersededBy")];
  return [
    textField(item, "title") ?? (item.kind === "text" ? "" : spoken(textField(item, "template") ?? item.id)),
    ...given.map(([name, value]) => `${spoken(name)} = ${typeof value === "object" ? JSON.stringify(value) : value}`),
    date && `effective ${date}`,
    replacement && "superseded",
  ]
    .filter(Boolean)
    .join(", ");
}

function extremeOf(field: Field, row: number, rows: readonly number[]): number {
  const own = rows.length > 1 && !field.isCode ? field.value(row) : undefined;
  const orders = new Set(own ? rows.map((other) => compareValues(field.value(other), own)) : []);
  return Number(orders.has(-1)) - Number(orders.has(1));
}

function touchedRows({ cells }: Facts, mentioned: readonly Token[]): Map<Relation, { row: number }[]> {
  const touched = mentioned.flatMap((token) => {
    if (!token.isContent) return [];
    const dated = token.date ? cells.moments.filter(({ cell }) => cell.tokens[0]?.key === token.key) : [];
    const worded = cells.words.find(token).map(({ owner }) => owner.entry);
    const entries = [...(token.quantity ? cells.withMagnitude(token.key) : dated), ...worded];
    const rows = entries.flatMap(({ field, rows }) => rows.slice(0, ROWS.first).map((row) => ({ field, row })));
    return rows.slice(0, ROWS.forEachMention);
  });
  return groupBy(touched, ({ field }) => field.relation);
}

class Layout {
  readonly parts: Part[] = [];
  private readonly reader: Reader;
  private readonly children: Map<Relation | undefined, Relation[]>;
  private readonly touched: Map<Relation, { row: number }[]>;
  private readonly labels = new Map<Field, Word[]>();

  constructor(
    facts: Facts,
    mentioned: readonly Token[],
    private readonly addressOf: (relation: Relation, row: number) => string,
  ) {
    this.reader = facts.reader;
    this.children = groupBy(facts.relations, ({ parent }) => parent?.relation);
    this.touched = touchedRows(facts, mentioned);
    // A row that holds a touched one is needed too. Inner relations come later, so they are met first here.
    for (const relation of facts.relations.toReversed()) {
      const { parent } = relation;
      const above = (this.touched.get(relation) ?? []).map(({ row }) => ({ row: parent?.rows[row] ?? 0 }));
      if (parent) this.touched.set(parent.relation, [...(this.touched.get(parent.relation) ?? []), ...above]);
    }
  }

  addSource(item: Evidence, passages: readonly Passage[]): void {
    const tops = (this.children.get(undefined) ?? []).filter((relation) => relation.item.id === item.id);
    const entry = { source: item.id, parent: undefined };
    this.addTitle(titleText(item), entry);
    for (const passage of passages) this.addPassage(passage, entry);
    for (const relation of tops) this.addRows(relation, relation.allRows, entry);
  }

  private words(text: string): Word[] {
    return wordsOf(text, scan(text, this.reader));
  }

  private addTitle(text: string, entry: Entry, omitsRows = false): void {
    this.parts.push({
      kind: "title",
      entry,
      label: [],
      words: this.words(`${text.slice(0, LONGEST.title)} :`),
      omitsRows,
    });
  }

  private addPassage({ text, sentences, place, cell }: Passage, parent: Entry): void {
    for (const { tokens, start, end } of sentences) {
      const address = cell ? parent.address : text.slice(start, Math.min(end, start + LONGEST.quote));
      const entry = { source: parent.source, parent, address };
      const words = wordsOf(text, tokens, start, end);
      for (let from = 0; from < words.length; from += MOST_WORDS) {
        const some = words.slice(from, from + MOST_WORDS);
        this.parts.push({ kind: "sentence", entry, label: [], words: some, place: place(start, end) });
      }
    }
  }

  private addRows(relation: Relation, rows: readonly number[], parent: Entry): void {
    const { item, envelope, parent: holder } = relation;
    const touched = new Set(this.touched.get(relation)?.map(({ row }) => row));
    const isLong = relation.rows.length > ROWS.whole;
    const shown = isLong ? rows.filter((row, at) => at < ROWS.first || touched.has(row)) : rows;
    if (holder || item.kind === "table") {
      const key = holder && relation.names[0]?.terms.map((term) => term.key).join(" ");
      const rest = envelope.complete ? "" : ` of ${envelope.total ?? "more"}`;
      this.addTitle(`${key ?? ""} (${rows.length}${rest})`, parent, shown.length < rows.length);
    }
    const rivals = isLong ? [] : rows;
    for (const index of shown) {
      const entry = { source: item.id, parent, address: this.addressOf(relation, index), row: { relation, index } };
      for (const field of relation.fields) if (field.raw(index) !== undefined) this.addCell(field, entry, rivals);
      for (const child of this.children.get(relation) ?? []) {
        if (this.parts.length > ROWS.whole ** 2 && !touched.has(index)) continue;
        const own = child.allRows.filter((row) => child.parent?.rows[row] === index);
        this.addRows(child, own, entry);
      }
    }
  }

  private addCell(field: Field, entry: Entry & Required<Pick<Entry, "row">>, rivals: readonly number[]): void {
    const { index: row } = entry.row;
    // Cents are shown as dollars, so their label must not say "cents".
    const label =
      this.labels.get(field) ??
      this.words(labelText(field).slice(0, LONGEST.title)).filter(({ token }) => !token?.is("minor-unit"));
    this.labels.set(field, label);
    const text = cellText(field, row);
    const isLong = text.length > LONGEST.cell;
    const [place, extreme] = [field.relation.place(row, field), extremeOf(field, row, rivals)];
    this.parts.push({ kind: "cell", entry, label, words: isLong ? [] : this.words(text), field, place, extreme });
    if (isLong) this.addPassage(cellPassage(field, [row], this.reader), entry);
  }
}

export function partsOf(
  items: readonly Evidence[],
  facts: Facts,
  mentioned: readonly Token[],
  addressOf: (relation: Relation, row: number) => string,
): Part[] {
  const layout = new Layout(facts, mentioned, addressOf);
  const passages = groupBy(
    facts.passages.filter(({ cell }) => !cell),
    ({ item }) => item.id,
  );
  for (const [id, [item]] of groupBy(items, (one) => one.id))
    layout.addSource(item as Evidence, passages.get(id) ?? []);
  return layout.parts;
}

/** An entry and those that hold it. */
export const lineOf = (entry: Entry | undefined): Entry[] => (entry ? [entry, ...lineOf(entry.parent)] : []);
