import type { Evidence } from "../../contract.js";
import { CellIndex } from "../../evidence/cell-index.js";
import { Joins } from "../../evidence/joins.js";
import { readLabel } from "../../evidence/label.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { argumentsOf, relationsOf } from "../../evidence/relations.js";
import { isCell } from "../../evidence/sources.js";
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
      for (const [name, value] of relation.parent ? [] : argumentsOf(relation.item)) {
        if (PAGING.test(name)) continue;
        this.labels.add(relation, undefined, readLabel(name, reader).terms);
        for (const one of Array.isArray(value) ? value : [value]) {
          if (!isCell(one) || one === null || typeof one === "boolean") continue;
          const tokens = scan(String(one).replaceAll("_", " "), reader).filter((token) => token.kind !== "mark");
          this.arguments.push({ relation, name, tokens, isSearch: SEARCH.test(name) });
        }
      }
    }
    this.cells = new CellIndex(this.relations, mentioned, reader.locale.decimalComma);
  }
}
