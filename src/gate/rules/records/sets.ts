import { namesOneRow, type RecordClaim } from "../../binding/records/claim.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { restatesScope } from "../../binding/records/scope-values.js";
import type { Relation } from "../../evidence/relation.js";
import { best } from "../../lists.js";
import { wordSet } from "../../rulebook/grammar.js";

const LIMITS_TO_SHOWN = wordSet(
  "shown showing show shows listed displayed returned retrieved here below above these those first top sample",
);
const POINTS_BACK = wordSet("they them their these those which whose");

export function says(
  parse: Parse,
  at: number,
  words: ReadonlySet<string>,
  unit: "phrase" | "clause" = "clause",
): boolean {
  return parse.around(at, unit).some((index) => words.has(parse.key(index)) && !parse.tokens[index]?.absorbed);
}

/** Whether the draft speaks only of the rows that came back. */
export const isAboutShownRows = (parse: Parse, at: number): boolean => says(parse, at, LIMITS_TO_SHOWN);

export function pointsBack(parse: Parse, at: number): boolean {
  return [at - 3, at - 2, at - 1, at + 1, at + 2].some(
    (index) =>
      POINTS_BACK.has(parse.key(index)) &&
      (index < at || parse.key(at + 1) === "of" || index === at + 1) &&
      !parse.tokens[index + 1]?.quantity,
  );
}

/** The relations whose rows a tally or a quantifier may be about: those that its noun and its conditions fit best. */
export function countedRelations(
  { parse, stated, scope, discourse }: RecordClaim,
  nouns: readonly number[],
): Relation[] {
  const hits = nouns.flatMap((at) => parse.hits[at] ?? []).filter((hit) => hit.term.weight > 0.5);
  return best(parse.records.relations, (relation) => {
    if (relation.item.kind === "json" && !relation.parent) return 0;
    const own = hits.filter((hit) => hit.relation === relation);
    const isNamed = own.some((hit) => !hit.field && relation.names[0]?.terms.includes(hit.term));
    const described = [...stated, ...scope].filter((mention) =>
      mention.options.some((option) => option.relation === relation),
    );
    const naming = isNamed ? 4 : own.some((hit) => !hit.field || hit.field.index === 0) ? 3 : own.length > 0 ? 1 : 0;
    const isInView = discourse.plural?.relation === relation && nouns.length === 0;
    return (
      1 + naming + Math.min(2, described.filter((mention) => !namesOneRow(mention)).length * 1.5) + (isInView ? 0.5 : 0)
    );
  });
}

/** What the query's title or arguments already say holds of the rows that were cut off too. */
export function beyondScope(parse: Parse, mentions: readonly Mention[], relation: Relation): Mention[] {
  const isScope = (mention: Mention): boolean =>
    mention.options.some((option) => option.relation === relation && relation.allRows.every(option.test)) &&
    (mention.restatesScope ?? restatesScope(parse, mention.first));
  return mentions.filter((mention) => !isScope(mention) && !(mention.kind === "presence" && !mention.negated));
}

export function reportIncomplete(parse: Parse, mention: Mention, { item }: Relation): undefined {
  parse.report(
    "incomplete-result",
    mention,
    () => `${item.id} is cut off, so nothing can be said about all of its rows.`,
  );
}
