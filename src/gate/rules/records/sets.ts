import { namesOneRow, type RecordClaim } from "../../binding/records/claim.js";
import type { Discourse, RowSet } from "../../binding/records/discourse.js";
import type { Hit } from "../../binding/records/label-index.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { restatesScope } from "../../binding/records/scope-values.js";
import type { Relation } from "../../evidence/relation.js";
import type { Span } from "../../findings.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";
import { hitsAt, isOfRows, isTelling } from "./wording.js";

const LIMITS_TO_SHOWN = wordSet(
  "shown showing show shows listed displayed returned retrieved here below above these those first top sample",
);
const POINTS_BACK = wordSet("they them their these those which whose");
const POINTER_REACH = 3;
/** What makes a relation likelier to be the one that is counted. */
const FIT = { list: 1, title: 4, rows: 3, column: 1, condition: 1.5, allConditions: 2, inView: 0.5 } as const;

export const isTally = ({ kind }: Mention): boolean => kind === "tally";
export const hasManyRows = ({ options }: Mention): boolean => options.some(({ relation }) => relation.rows.length > 1);
/** To say that a cell is filled rules out no row worth speaking of. */
export const narrows = ({ kind, negated }: Mention): boolean => kind !== "presence" || negated;

/** A set's rows, if they are of this relation. */
export function rowsIn(set: RowSet | undefined, relation: Relation): readonly number[] | undefined {
  return set?.relation === relation ? set.rows : undefined;
}

/** The row that another is set against when none is named: the other of two, or the last one spoken of. */
export function otherRow({ spoken }: Discourse, relation: Relation, row: number): number | undefined {
  if (relation.rows.length === 2) return 1 - row;
  return spoken.findLast((entry) => entry.relation === relation && entry.row !== row)?.row;
}

export function says(parse: Parse, at: number, words: ReadonlySet<string>, unit: "phrase" | "clause"): boolean {
  return parse.around(at, unit).some((index) => words.has(parse.key(index)) && !parse.tokens[index]?.absorbed);
}

/** Whether the draft speaks only of the rows that came back. */
export const isAboutShownRows = (parse: Parse, at: number): boolean => says(parse, at, LIMITS_TO_SHOWN, "clause");

const isPointer = (parse: Parse, at: number): boolean =>
  POINTS_BACK.has(parse.key(at)) && !parse.tokens[at + 1]?.quantity;

/** "They are all", "all those", "two of them": the rows meant are some that were spoken of before. */
export function pointsBack(parse: Parse, at: number): boolean {
  for (let index = at - POINTER_REACH; index < at; index++) if (isPointer(parse, index)) return true;
  return isPointer(parse, parse.key(at + 1) === "of" ? at + 2 : at + 1);
}

function fitOfNoun(relation: Relation, hits: readonly Hit[]): number {
  const own = hits.filter((hit) => hit.relation === relation && isTelling(hit.term));
  if (own.some((hit) => isOfRows(hit) && relation.names[0]?.terms.includes(hit.term))) return FIT.title;
  if (own.some(({ field }) => !field || field.index === 0)) return FIT.rows;
  return own.length > 0 ? FIT.column : 0;
}

function fitOfConditions(relation: Relation, conditions: readonly Mention[]): number {
  const own = conditions.filter(({ options }) => options.some((option) => option.relation === relation));
  return Math.min(FIT.allConditions, own.length * FIT.condition);
}

/** The relations whose rows a tally or a quantifier may be about: those that its noun and its conditions fit best. */
export function countedRelations(
  { parse, stated, scope, discourse }: RecordClaim,
  nouns: readonly number[],
): Relation[] {
  const hits = nouns.flatMap((at) => hitsAt(parse, at));
  const conditions = stated.concat(scope).filter((mention) => !namesOneRow(mention));
  const inView = nouns.length === 0 ? discourse.plural?.relation : undefined;
  return best(parse.records.relations, (relation) => {
    if (relation.item.kind === "json" && !relation.parent) return 0;
    const fit = FIT.list + fitOfNoun(relation, hits) + fitOfConditions(relation, conditions);
    return relation === inView ? fit + FIT.inView : fit;
  });
}

/** The conditions that the query's title or arguments do not already vouch for in the rows that were cut off. */
export function beyondScope(parse: Parse, mentions: readonly Mention[], relation: Relation): Mention[] {
  const isScope = (mention: Mention): boolean =>
    mention.options.some((option) => option.relation === relation && relation.allRows.every(option.test)) &&
    (mention.restatesScope ?? (parse.tokens[mention.first] === mention.token && restatesScope(parse, mention.first)));
  return mentions.filter((mention) => narrows(mention) && !isScope(mention));
}

export function reportIncomplete(parse: Parse, span: Span, { item }: Relation): void {
  parse.report("incomplete-result", span, () => `${item.id} is cut off, so nothing can be said about all of its rows.`);
}
