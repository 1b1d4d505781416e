import type { Evidence } from "../contract.js";
import { Crosstabs } from "../crosstab/crosstab.js";
import { append } from "../lists.js";
import type { Part } from "../tables/index.js";
import { scan } from "../values/scan.js";
import type { Reader, Token } from "../values/token.js";
import { scopeArguments, squeeze } from "./arguments.js";
import { CellIndex } from "./cell-index.js";
import type { HeadingTerm } from "./heading.js";
import { Joins } from "./joins.js";
import { readLabel } from "./label.js";
import { cellPassage, type Passage, type Sentence } from "./passages.js";
import type { Field, Relation } from "./relation.js";
import { relationsOf } from "./relations.js";
import { outranks, textField } from "./sources.js";
import { type Term, WordIndex } from "./word-index.js";

export interface FieldTerm extends Term {
  readonly field: Field;
  readonly term: HeadingTerm;
}

export const fieldTerm = (field: Field, term: HeadingTerm): FieldTerm => ({
  word: term.word,
  key: term.key,
  date: term.date,
  field,
  term,
});

/** A word that says what rows are about: of a title, a list's key, or a query's argument. */
export interface ScopeTerm extends Term {
  readonly relation: Relation;
  readonly isArgument: boolean;
  /** It names this list, and not the whole result that the list is in. */
  readonly isKey: boolean;
}

export interface SentenceTerm extends Term {
  readonly sentence: Sentence;
  readonly token: Token;
}

/** A column named like the argument shows that the rows are about something else. */
function isContradicted(name: string, value: unknown, relations: readonly Relation[]): boolean {
  const [key, given] = [squeeze(name), squeeze(String(value))];
  const alike = relations.flatMap(({ fields }) =>
    fields.filter((field) => field.kind === "text" && key !== "" && squeeze(field.name).endsWith(key)),
  );
  const holds = (field: Field): boolean =>
    field.relation.rows.some((row) => squeeze(String(row[field.index])).includes(given));
  return alike.length > 0 && !alike.some(holds);
}

/** All of one request's evidence, indexed by the words and values that lead to each place in it. */
export class Facts {
  readonly relations: Relation[] = [];
  readonly fields: Field[] = [];
  readonly items: readonly Evidence[];
  readonly passages: Passage[];
  readonly labels = new WordIndex<FieldTerm>();
  /** Words of labels that may be short for a draft's, by their first letter. */
  readonly clipped = new Map<number, FieldTerm[]>();
  /** Words of labels that stand for the reader. */
  readonly addressees: FieldTerm[] = [];
  readonly scope = new WordIndex<ScopeTerm>();
  readonly prose = new WordIndex<SentenceTerm>();
  readonly cells: CellIndex;
  readonly crosstabs: Crosstabs;
  readonly joins = new Joins();
  private latest: string | undefined;

  /** `mentioned` has the draft's and the question's tokens. Of a large table, only what they touch is read. */
  constructor(
    parts: readonly Part[],
    texts: readonly Passage[],
    mentioned: readonly Token[],
    readonly reader: Reader,
  ) {
    for (const part of parts) this.addRelations(relationsOf(part, reader));
    this.cells = new CellIndex(this.relations, mentioned, reader.locale.decimalComma);
    this.crosstabs = new Crosstabs(this.relations);
    this.passages = [...texts];
    this.items = [...parts, ...texts].map(({ item }) => item);
    for (const { field, rows } of this.cells.prose) this.passages.push(cellPassage(field, rows, reader));
    for (const passage of this.passages) for (const sentence of passage.sentences) this.addSentence(sentence);
  }

  /** Whether a cell or a column's name is this one word, as a `tz` field is a zone's name. */
  hasText(text: string): boolean {
    return scan(text, this.reader).some(
      (token) => this.cells.words.find(token).length + this.labels.find(token).length > 0,
    );
  }

  /** The id of what replaced a sentence: as its item says, or a passage of higher authority that says the same things otherwise. */
  replacementOf({ passage: { item }, tokens }: Sentence): string | undefined {
    const restates = (other: Sentence): boolean => {
      const words = tokens.filter((token) => token.word && token.isContent);
      const shared = words.filter(({ term }) => other.tokens.some((token) => token.term === term));
      return (
        shared.length * 3 >= words.length * 2 &&
        tokens.some(
          (token) =>
            token.isContent && (token.isValue || token.isName) && !other.tokens.some(({ key }) => key === token.key),
        )
      );
    };
    const higher =
      item.authorityRank === undefined
        ? undefined
        : this.passages.find((other) => outranks(other.item, item) && other.sentences.some(restates));
    return textField(item, "supersededBy") ?? higher?.item.id;
  }

  hasLaterEdition({ item }: Passage): boolean {
    this.latest ??=
      this.passages
        .map((other) => textField(other.item, "effectiveDate") ?? "")
        .sort()
        .at(-1) ?? "";
    return (textField(item, "effectiveDate") ?? this.latest) < this.latest;
  }

  unitNamed(word: string): string | undefined {
    return this.reader.lexicon.units.get(word);
  }

  private addRelations(relations: readonly Relation[]): void {
    for (const relation of relations) {
      this.relations.push(relation);
      const own = relation.parent ? relation.names.slice(0, 1) : relation.names;
      for (const name of relation.names) this.addScope(name.terms, relation, false, own.includes(name));
      for (const field of relation.fields) this.addField(field);
    }
    const [top] = relations;
    for (const [name, value] of top ? scopeArguments(top.item, relations.at(-1)?.rows.length !== 0) : []) {
      if (!top || isContradicted(name, value, relations)) continue;
      this.addScope(readLabel(name, this.reader).terms, top, true);
      if (value !== null)
        this.addScope(scan(String(value).replace(/(?<=\p{L})_(?=\p{L}+$|\p{L}+_)/gu, " "), this.reader), top, true);
    }
  }

  private addScope(terms: readonly Term[], relation: Relation, isArgument: boolean, isKey = false): void {
    for (const { word, key, date } of terms) this.scope.add({ word, key, date, relation, isArgument, isKey });
  }

  private addField(field: Field): void {
    this.fields.push(field);
    for (const term of field.heading.terms) {
      const owner = fieldTerm(field, term);
      this.labels.add(owner);
      if (term.word?.classes.has("addressee") && field.kind === "number") this.addressees.push(owner);
      if (term.isClipped) append(this.clipped, term.key.charCodeAt(0), owner);
    }
  }

  private addSentence(sentence: Sentence): void {
    for (const token of sentence.tokens)
      if (token.isContent) this.prose.add({ word: token.word, key: token.key, date: token.date, sentence, token });
  }
}
