import type { Evidence } from "../../contract.js";
import { CellIndex } from "../../evidence/cell-index.js";
import { Joins } from "../../evidence/joins.js";
import { readLabel } from "../../evidence/label.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { argumentsOf, relationsOf } from "../../evidence/relations.js";
import { scan } from "../../values/scan.js";
import type { Reader, Token } from "../../values/token.js";
import { LabelIndex } from "./label-index.js";

/** One of a query's arguments. It can say what the rows are about, but is never a value. */
export interface Argument {
  readonly relation: Relation;
  readonly name: string;
  readonly tokens: readonly Token[];
  /** Free text that was searched for, which the rows need not be about. */
  readonly isSearch: boolean;
}

const SEARCH = /(?:^|_)(?:search|query|q|text|keywords?|terms?|like|pattern|contains|prefix)(?:$|_|[A-Z])/;
const PAGING = /^(?:order_?by|formula|sort|limit|offset|page)/i;

/** The tables and JSON of one request, indexed for one draft. */
export class Records {
  readonly relations: readonly Relation[];
  readonly fields: readonly Field[];
  readonly labels: LabelIndex;
  readonly cells: CellIndex;
  readonly joins = new Joins();
  readonly arguments: Argument[] = [];

  constructor(
    items: readonly Evidence[],
    mentioned: readonly Token[],
    readonly reader: Reader,
  ) {
    this.labels = new LabelIndex(reader.lexicon.abbreviations);
    this.relations = relationsOf(items, reader);
    this.fields = this.relations.flatMap((relation) => relation.fields);
    for (const field of this.fields) this.labels.add(field.relation, field, field.terms);
    for (const relation of this.relations) {
      for (const name of relation.names) this.labels.add(relation, undefined, name.terms);
      if (relation.parent) continue;
      for (const [name, value] of argumentsOf(relation.item)) this.addArgument(relation, name, value);
    }
    this.cells = new CellIndex(this.relations, mentioned, reader.locale.decimalComma);
  }

  private addArgument(relation: Relation, name: string, given: unknown): void {
    if (PAGING.test(name)) return;
    this.labels.add(relation, undefined, readLabel(name, this.reader).terms);
    for (const value of Array.isArray(given) ? given : [given]) {
      if (typeof value !== "string" && !Number.isFinite(value)) continue;
      const tokens = scan(String(value).replaceAll("_", " "), this.reader).filter(({ kind }) => kind !== "mark");
      this.arguments.push({ relation, name, tokens, isSearch: SEARCH.test(name) });
    }
  }
}
