/** Which rows a sentence names, going by the names, codes and dates in it and not by its wording. */
import type { Statement } from "../draft/statements.js";
import { isMoment } from "../evaluate/measure.js";
import type { Entry } from "../evidence/cell-index.js";
import type { Facts } from "../evidence/facts.js";
import type { Field, Relation } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { best, groupBy } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { dateAgrees, dateOf } from "../values/compare.js";
import type { Token } from "../values/token.js";
import { cellHolds } from "./holding.js";
import { type OpenPoint, overlaps } from "./points.js";

/** Words of a draft that say a cell, and each cell that they may be. */
interface Naming {
  readonly first: Token;
  readonly last: Token;
  readonly entries: readonly Entry[];
}

/** The same, as the rows that it allows of one relation. */
interface Selection {
  readonly first: Token;
  readonly field: Field;
  readonly rows: ReadonlySet<number>;
}

/** A statement that opens with "it", or goes on after a colon, is about what the last one named. */
const pointsBack = (token: Token | undefined): boolean =>
  token?.role === "pronoun" || token?.role === "possessive" || (token?.word !== undefined && !token.capital);

const isSame = (token: Token, word: Token): boolean => termAffinity(token, word) === AFFINITY.same;

/** The first column of text says which row it is. A later one may be a status, whose words any sentence can have. */
const identifiesRows = (field: Field): boolean => field === field.relation.fields.find(({ kind }) => kind === "text");

const isInTime = ({ fields: [key] }: Relation): boolean => key !== undefined && isMoment(key);

function textNaming(tokens: readonly Token[], at: number, { cells }: Facts): Naming | undefined {
  const first = tokens[at] as Token;
  const runs = cells.words.find(first).flatMap(({ owner: { entry }, affinity }) => {
    if (affinity !== AFFINITY.same || entry.isProse) return [];
    let length = 1;
    const goesOn = (next: Token | undefined): boolean => entry.words.some((word) => next && isSame(next, word));
    while (length < entry.words.length && goesOn(tokens[at + length])) length++;
    const isWhole = length === entry.words.length;
    const isProper = first.kind === "id" || (first.capital && first.isContent && (first.at > 0 || !first.word?.list));
    const isFigure = first.quantity !== undefined && length === 1;
    return !isFigure && (isProper || (isWhole && identifiesRows(entry.field))) ? { entry, length, isWhole } : [];
  });
  const longest = best(runs, ({ length, isWhole }) => length * 2 + Number(isWhole));
  const last = tokens[at + (longest[0]?.length ?? 1) - 1] as Token;
  return longest.length > 0 ? { first, last, entries: longest.map(({ entry }) => entry) } : undefined;
}

/** A date or a code names a row where it is the first column. */
function keyNaming(token: Token, before: Token | undefined, { cells }: Facts): Naming | undefined {
  const date = dateOf(token);
  const isDated = ({ cell }: Entry): boolean =>
    cell.tokens.some((own) => date && own.date && dateAgrees(date, own.date));
  const isCoded = ({ field, cell }: Entry): boolean =>
    field.isCode &&
    cell.tokens[0]?.key === token.key &&
    (token.key.length > 2 || field.heading.terms.some((term) => before && termAffinity(before, term) > 0));
  const coded = token.quantity && !token.quantity.unit ? cells.withMagnitude(token.key).filter(isCoded) : [];
  const entries = [...(date ? cells.moments.filter(isDated) : []), ...coded].filter(({ field }) => field.index === 0);
  return entries.length > 0 ? { first: token, last: token, entries } : undefined;
}

function namingsIn(sentence: readonly Token[], facts: Facts): Naming[] {
  const tokens = sentence.filter(({ isContent, capital }) => isContent || capital);
  const namings: Naming[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const naming = textNaming(tokens, at, facts) ?? keyNaming(tokens[at] as Token, tokens[at - 1], facts);
    if (!naming) continue;
    namings.push(naming);
    at = tokens.indexOf(naming.last, at);
  }
  return namings;
}

export class NamedRows {
  private readonly namings = new Map<readonly Token[], Naming[]>();

  constructor(
    private readonly facts: Facts,
    private readonly statements: readonly Statement[],
    private readonly question: readonly Token[],
  ) {}

  /**
   * Whether the rows that the draft names lack a figure which their neighbours have. That a passage or another table
   * has it too is then chance.
   */
  isOfAnotherRow(point: OpenPoint): boolean {
    const verdicts = this.facts.fields.flatMap((field) => {
      const { allRows } = field.relation;
      const holders = allRows.filter((row) => cellHolds(point, field, row));
      const named = holders.length > 0 ? new Set(this.rowsFor(point, field)) : undefined;
      return named && named.size < allRows.length ? holders.some((row) => named.has(row)) : [];
    });
    return verdicts.length > 0 && !verdicts.includes(true);
  }

  /** The rows in which a column may hold a point's value or name: all of them, if the draft names none. */
  rowsFor(point: OpenPoint, field: Field): readonly number[] {
    const { relation } = field;
    const stated = point.tokens[0] as Token;
    // Several names of one column are a list, and say nothing of each other.
    const bears = (one: Selection): boolean => one.field !== field;
    const own = this.selections(point.context, relation, point).filter(bears);
    // In "$50 was paid: $30 to Alder and $20 to Birch", each name has its own figure and neither has the first.
    const isFree = ({ first, rows }: Selection): boolean =>
      first.phrase === stated.phrase ||
      !this.valuesOf(point, field, [...rows]).some((other) => other.phrase === first.phrase);
    // A name in another clause is that clause's own subject.
    const free = own.filter(point.kind === "name" ? ({ first }) => first.clause === stated.clause : isFree);
    const outer = this.outerSentences(point.statement, relation, own.length > 0).map((tokens) =>
      this.selections(tokens, relation).filter(bears),
    );
    const scopes = [
      this.pairedInOrder(point, field, own),
      own.filter(({ first }) => first.phrase === stated.phrase),
      free.filter(({ first }) => first.clause === stated.clause),
      free,
      ...outer,
    ];
    let rows = relation.allRows;
    const settled = new Set<Field>();
    for (const [column, selections] of scopes.flatMap((scope) => [...groupBy(scope, (one) => one.field)])) {
      if (settled.has(column)) continue;
      settled.add(column);
      const narrowed = rows.filter((one) => selections.some((selection) => selection.rows.has(one)));
      // A name further off that fits none of these rows is about something else.
      if (narrowed.length > 0) rows = narrowed;
    }
    if (this.isSetAgainst(point, field, rows)) return relation.allRows;
    const isNamedBeside = own.some(({ first }) => first.phrase === stated.phrase);
    return isNamedBeside || point.kind === "name" ? rows : [...rows, ...this.hintedAt(point, relation, rows, own)];
  }

  /** Rows that the words beside a figure lead to without naming them: "at neaps", "the following week", a total. */
  private hintedAt(
    point: OpenPoint,
    relation: Relation,
    named: readonly number[],
    own: readonly Selection[],
  ): readonly number[] {
    const stated = point.tokens[0] as Token;
    const phrase = stated.inBrackets ? stated.phrase - 1 : stated.phrase;
    const beside = point.context.filter(
      (token) => token !== stated && token.phrase >= phrase && token.phrase <= stated.phrase,
    );
    const isRelative = stated.lead?.key === "from" || beside.some((token) => token.is("neighbouring"));
    if (isRelative && isInTime(relation)) return relation.allRows;
    const namedRows = new Set(named);
    const isTelling = ({ field, words }: Entry): boolean =>
      identifiesRows(field) || words.every((word) => beside.some((token) => isSame(token, word)));
    const hinted = beside.flatMap((token) => {
      const hits = token.isContent && token.word && !token.word.list ? this.facts.cells.words.find(token) : [];
      const rows = hits.flatMap(({ owner: { entry }, affinity }) =>
        affinity > AFFINITY.cue && entry.field.relation === relation && isTelling(entry) ? entry.rows : [],
      );
      return rows.some((row) => namedRows.has(row)) ? [] : rows;
    });
    const key = relation.fields.find(({ kind }) => kind === "text");
    const last = relation.rows.length - 1;
    const endsInTotal = key?.read(last).tokens.some((token) => token.is("total"));
    return endsInTotal && own.every(({ first }) => first.clause !== stated.clause) ? [...hinted, last] : hinted;
  }

  /**
   * In "Kelby leads, 30 to 20", the named row has just had its figure, so the next of that column is another's. That
   * other must be plain: the only one, an earlier one in time, or a rival in a score.
   */
  private isSetAgainst(point: OpenPoint, field: Field, [row, second]: readonly number[]): boolean {
    const stated = point.tokens[0] as Token;
    const before = point.context.slice(0, point.context.indexOf(stated));
    const own = before.findLast(({ isValue }) => isValue);
    if (row === undefined || second !== undefined || !stated.quantity || !own?.quantity) return false;
    const links = before.slice(before.indexOf(own) + 1);
    const isLink = ({ isContent, role }: Token): boolean =>
      (!isContent && role !== "and") || role === "rise" || role === "fall";
    if (own.quantity.unit !== stated.quantity.unit || !links.some(({ word }) => word) || !links.every(isLink))
      return false;
    const { fields, rows } = field.relation;
    const holders = fields.filter((one) => cellHolds({ ...point, tokens: [own] }, one, row));
    const isPlain = rows.length === 2 || isInTime(field.relation) || !own.quantity.unit;
    return isPlain && holders.length === 1 && holders[0] === field;
  }

  /** The values of a point's sentence that one column has in these rows. */
  private valuesOf(point: OpenPoint, field: Field, rows: readonly number[]): Token[] {
    return point.context.filter(
      (token) => token.isValue && rows.some((row) => cellHolds({ ...point, tokens: [token] }, field, row)),
    );
  }

  /** As many names as values of one column go together in order, however the sentence is built. */
  private pairedInOrder(point: OpenPoint, field: Field, own: readonly Selection[]): Selection[] {
    return [...groupBy(own, (one) => one.field).values()].flatMap((names) => {
      if (names.length < 2 || point.kind !== "value") return [];
      const named = names.flatMap(({ rows }) => [...rows]);
      const values = this.valuesOf(point, field, named);
      return values.length === names.length ? (names[values.indexOf(point.tokens[0] as Token)] ?? []) : [];
    });
  }

  /** What a sentence stands under, the last one to name a row if it says "it", and the question if none has yet. */
  private outerSentences(statement: Statement, relation: Relation, namesRow: boolean): (readonly Token[])[] {
    const outer: (readonly Token[])[] = [];
    for (let above = statement.parent; above; above = above.parent) outer.push(above.tokens);
    if (namesRow) return outer;
    const earlier = this.statements
      .slice(0, this.statements.indexOf(statement))
      .findLast(({ tokens }) => this.selections(tokens, relation).length > 0);
    if (!earlier) outer.push(this.question);
    // "It" is never a date.
    else if (pointsBack(statement.tokens[0]) && !isInTime(relation)) outer.push(earlier.tokens);
    return outer;
  }

  private selections(tokens: readonly Token[], relation: Relation, except?: OpenPoint): Selection[] {
    const namings = this.namings.get(tokens) ?? namingsIn(tokens, this.facts);
    this.namings.set(tokens, namings);
    return namings.flatMap(({ first, last, entries }) => {
      if (except && overlaps(except, { start: first.start, end: last.end })) return [];
      const direct = entries.filter(({ field }) => field.relation === relation);
      const reached = (direct.length > 0 ? direct : entries).flatMap(({ field, rows }) => {
        const joined = field.relation === relation ? rows : this.facts.joins.between(field.relation, relation)?.(rows);
        return joined ? { field, joined } : [];
      });
      const rows = new Set(reached.flatMap(({ joined }) => joined));
      return reached[0] ? { first, field: reached[0].field, rows } : [];
    });
  }
}
