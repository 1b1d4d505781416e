import type { Statement } from "../../draft/statements.js";
import type { Field, Relation } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";
import { conflict, type Frame, isPeriod, isSubject } from "./frames.js";
import type { Mention, Parse } from "./mention.js";
import type { Ranking } from "./ordering.js";
import type { Records } from "./records.js";

export interface RowSet {
  readonly relation: Relation;
  readonly rows: readonly number[];
}

export const isConstraint = ({ kind }: Mention): boolean =>
  kind !== "tally" && kind !== "extreme" && kind !== "quantifier";

function isRelated(mention: Mention, own: readonly Mention[], records: Records): boolean {
  const stated = own.filter((other) => other.options.length > 0);
  return (
    stated.length === 0 ||
    mention.options.some(({ relation }) =>
      stated.some((other) =>
        other.options.some(
          (option) => option.relation === relation || records.joins.between(option.relation, relation),
        ),
      ),
    )
  );
}

/** What earlier statements left in view: the subject, the rows already spoken of, and each heading's scope. */
export class Discourse {
  /** What the last frame said of its record, in the order said. */
  focus: readonly Mention[] = [];
  /** What "they" or "both" would mean. */
  plural: RowSet | undefined;
  /** Single rows in the order that they were spoken of, with the paragraph of each. */
  readonly spoken: { relation: Relation; row: number; paragraph: number }[] = [];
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
  scopeFor(statement: Statement, own: readonly Mention[], records: Records): Mention[] {
    const scope = statement.parent ? (this.scopes.get(statement.parent) ?? []) : [];
    const isListed =
      statement.block.kind !== "line" && statement.parent?.block.kind === "line" && !statement.parent.framing;
    return scope.filter(
      (mention) =>
        isRelated(mention, own, records) &&
        (isListed && !mention.options.some(({ field }) => field?.isUnique) && mention.kind !== "value"
          ? true
          : !own.some((other) => conflict(mention, other))),
    );
  }

  /** The earlier mentions that still hold: those said before the first column that this frame gives anew. */
  inherit(parse: Parse, frame: Frame, statement: Statement, isFirst: boolean, scope: readonly Mention[]): Mention[] {
    const own = [...frame.own, ...frame.shared];
    const opening = parse.tokens.slice(frame.from, Math.max(frame.from, frame.own[0]?.first ?? parse.tokens.length));
    const pronoun = (
      isFirst ? parse.tokens.slice(0, Math.max(parse.verbs.get(0) ?? 0, opening.length) + 1) : opening
    ).find((token) => token.role === "pronoun" || token.role === "possessive" || token.key === "this");
    const refersBack =
      pronoun !== undefined &&
      !frame.own.some((mention) => mention.first < parse.tokens.indexOf(pronoun) && isSubject(parse, mention));
    const isListEntry =
      isFirst &&
      statement.block.kind !== "line" &&
      statement.start === statement.block.start &&
      own.some(
        (mention) => mention.names && mention.options.some(({ field }) => field?.isUnique && field.kind === "text"),
      );
    const isAboutSet =
      own.some((mention) => !isConstraint(mention)) && (isFirst || opening.some((token) => token.gap >= 4));
    const isIndefinite =
      isFirst && /^(?:another|an?)$/.test(opening[0]?.key ?? "") && own.some((mention) => mention.kind === "text");
    const hasSubject = frame.own.some(
      (mention) =>
        isSubject(parse, mention) &&
        (isFirst ||
          (parse.verbs.has(mention.token.clause) && (parse.verbs.get(mention.token.clause) ?? 0) >= frame.from)),
    );
    const isFresh = !refersBack && (hasSubject || isListEntry || isAboutSet || isIndefinite);
    const focus =
      this.focus.length === 0 && isFirst && !isAboutSet && !isFresh && own.length > 0
        ? this.asked.filter(
            (mention) => mention.kind === "text" && mention.options.some(({ field }) => field?.isUnique),
          )
        : this.focus;
    const isOverridden = (mention: Mention): boolean =>
      own.some((other) => conflict(mention, other)) || scope.some((other) => conflict(mention, other));
    const cut = focus.findIndex(isOverridden);
    const isNewRow = focus.some((mention) => mention.names && isOverridden(mention));
    const isSameRowName = (mention: Mention): boolean =>
      isUniqueName(mention) &&
      own.some(
        (other) =>
          isUniqueName(other) &&
          conflict(focus[cut] ?? other, other) &&
          other.options[0]?.relation === mention.options[0]?.relation,
      );
    const hasName = focus.some((mention) => isUniqueName(mention) && !isOverridden(mention));
    const kept = focus.filter((mention, at) => {
      if (scope.includes(mention) || (mention.kind === "presence" && !mention.negated)) return false;
      const isPrefix = cut < 0 || at < cut;
      if (
        !isFirst &&
        isPeriod(mention) &&
        !isOverridden(mention) &&
        !isAboutSet &&
        opening.some(({ key }) => /^(?:followed|ahead|than)$/.test(key) || key === "by")
      )
        return true;
      if (isFresh)
        return (
          isPrefix &&
          !isAboutSet &&
          ((isPeriod(mention) && (cut >= 0 || !isFirst)) ||
            (!isFirst && isFronted(parse.tokens, mention)) ||
            (cut > 0 && this.isSharedSubject(mention, own)))
        );
      if (isNewRow)
        return (
          isPrefix &&
          !isSameRowName(mention) &&
          (mention.names || !isFirst) &&
          (at === 0 || !isFirst || isPeriod(mention) || (mention.kind === "text" && mention.token.capital))
        );
      if (hasName && mention.kind !== "text" && !mention.names) return false;
      return isPrefix || (pronoun?.key.startsWith("it") === true && isUniqueName(mention) && !isOverridden(mention));
    });
    return refersBack ? kept : kept.filter((mention) => isRelated(mention, own, parse.records));
  }

  /** After "Pellam had 5 in Q1", the subject of "In Q2, revenue was 6" is still Pellam. */
  private isSharedSubject(mention: Mention, own: readonly Mention[]): boolean {
    return mention.kind === "text" && !own.some((other) => other.kind === "text" && !isPeriod(other));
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
      const { relation, row, paragraph } = this.spoken[at] as (typeof this.spoken)[number];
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
    const excluded = [[...spoken, ...group], group, latest.slice(0, 2), latest.slice(0, 1)].filter(
      (rows, at) => at === 0 || rows.length > 0,
    );
    return excluded
      .map((rows) => new Set(rows))
      .map((rows) => relation.allRows.filter((row) => !rows.has(row)))
      .filter((rows) => rows.length > 0);
  }
}

function isUniqueName(mention: Mention): boolean {
  return mention.kind === "text" && mention.options.some(({ field }) => field?.isUnique);
}

/** "In the Velotrex arm, …" holds for the whole sentence. */
function isFronted(tokens: readonly Token[], mention: Mention): boolean {
  return tokens[mention.first] === mention.token && mention.token.phrase === 0 && tokens[0]?.role === "preposition";
}
