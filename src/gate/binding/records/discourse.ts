import type { Statement } from "../../draft/statements.js";
import type { Field, Relation } from "../../evidence/relation.js";
import { conflictsWithAny } from "./conflict.js";
import type { Frame } from "./frames.js";
import { Inheritance, isRelated } from "./inheritance.js";
import { hasUniqueColumn, isUniqueName, type Mention, type Parse } from "./mention.js";
import type { Ranking } from "./ordering.js";
import type { Records } from "./records.js";

export { isConstraint } from "./conflict.js";

export interface RowSet {
  readonly relation: Relation;
  readonly rows: readonly number[];
}

interface SpokenRow {
  readonly relation: Relation;
  readonly row: number;
  readonly paragraph: number;
}

/** What earlier statements left in view: the subject, the rows already spoken of, and each heading's scope. */
export class Discourse {
  /** What the last frame said of its record, in the order said. */
  focus: readonly Mention[] = [];
  /** What "they" or "both" would mean. */
  plural: RowSet | undefined;
  /** Single rows in the order that they were spoken of, with the paragraph of each. */
  readonly spoken: SpokenRow[] = [];
  /** The columns of the last values quoted, in order, and their row. */
  pattern: { readonly row: number; readonly fields: readonly Field[] } = { row: -1, fields: [] };
  /** The rows that "their" stands for, in the order that they were spoken of. */
  inTurn: readonly number[] | undefined;
  ranking: Ranking | undefined;
  private readonly scopes = new Map<Statement, readonly Mention[]>();
  private question: readonly Mention[] | undefined;

  constructor(private readonly readQuestion: () => readonly Mention[]) {}

  /** What the question names. It can only narrow a draft's subject, never ground a value. */
  get asked(): readonly Mention[] {
    this.question ??= this.readQuestion();
    return this.question;
  }

  /** Returns a function that undoes whatever is noted from now on. */
  checkpoint(): () => void {
    const { focus, plural, pattern, ranking } = this;
    const { length } = this.spoken;
    return () => {
      Object.assign(this, { focus, plural, pattern, ranking });
      this.spoken.length = length;
    };
  }

  lastSpokenAt(row: number): number {
    return this.spoken.findLastIndex((entry) => entry.row === row);
  }

  setScope(statement: Statement, mentions: readonly Mention[]): void {
    this.scopes.set(statement, mentions);
  }

  /** What a heading, lead-in or salutation says of everything under it, unless the frame gives that column itself. */
  scopeFor({ parent, block }: Statement, own: readonly Mention[], records: Records): Mention[] {
    if (!parent) return [];
    const isUnderLeadIn = block.kind !== "line" && parent.block.kind === "line" && !parent.framing;
    // Under "These are open:", an item that says "closed" contradicts its lead-in and does not replace it.
    const isBinding = (mention: Mention): boolean =>
      isUnderLeadIn && mention.kind !== "value" && !hasUniqueColumn(mention);
    return (this.scopes.get(parent) ?? []).filter(
      (mention) => isRelated(mention, own, records) && (isBinding(mention) || !conflictsWithAny(mention, own)),
    );
  }

  /** What a frame takes over from the one before it or, at the start of a draft, from the question. */
  inherit(parse: Parse, frame: Frame, statement: Statement, isFirst: boolean, scope: readonly Mention[]): Mention[] {
    const inheritance = new Inheritance(parse, frame, statement, isFirst, scope);
    const answersQuestion = this.focus.length === 0 && inheritance.lacksSubject;
    return inheritance.from(answersQuestion ? this.asked.filter(isUniqueName) : this.focus);
  }

  noteRows({ relation, rows }: RowSet, paragraph: number, isCounted: boolean): void {
    const [row] = rows;
    if (row === undefined || relation.rows.length === 1) return;
    if (rows.length > 1 && (isCounted || rows.length < relation.rows.length)) this.plural = { relation, rows };
    else if (rows.length === 1) this.spoken.push({ relation, row, paragraph });
  }

  /** The last `count` different rows spoken of, or all those of the latest paragraph. */
  recent(count: number | undefined): RowSet | undefined {
    const last = this.spoken.at(-1);
    const rows = new Set<number>();
    for (let at = this.spoken.length - 1; last && at >= 0 && rows.size !== count; at--) {
      const { relation, row, paragraph } = this.spoken[at] as SpokenRow;
      if (count === undefined && paragraph !== last.paragraph && rows.size > 1) break;
      if (relation === last.relation) rows.add(row);
    }
    return last && rows.size > 1 ? { relation: last.relation, rows: [...rows] } : undefined;
  }

  /** What "the others" may mean: the rows never spoken of, or else all but the last few. */
  others(relation: Relation): number[][] {
    const spoken = this.spoken.flatMap((entry) => (entry.relation === relation ? [entry.row] : []));
    const group =
      this.plural?.relation === relation && this.plural.rows.length < relation.rows.length ? this.plural.rows : [];
    const latest = [...new Set(spoken.toReversed())];
    const lastFew = [group, latest.slice(0, 2), latest.slice(0, 1)].filter((rows) => rows.length > 0);
    return [[...spoken, ...group], ...lastFew].map((rows) => allBut(relation, rows)).filter((rows) => rows.length > 0);
  }
}

function allBut({ allRows }: Relation, rows: readonly number[]): number[] {
  const excluded = new Set(rows);
  return allRows.filter((row) => !excluded.has(row));
}
