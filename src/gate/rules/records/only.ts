import { type BoundClaim, namesOneRow, rowName, rowsOf, rowsWhere } from "../../binding/records/claim.js";
import type { Mention } from "../../binding/records/mention.js";
import { isAboutShownRows, pointsBack, reportIncomplete } from "./sets.js";

/** What must be true of no other row: all but the name that "only" singles out. */
function exclusiveConditions(claim: BoundClaim, at: number): Mention[] | undefined {
  const { parse, stated, scope, inherited } = claim;
  const isAdjective = /^(?:the|'s|its|their|his|her|your|our)$/.test(parse.key(at - 1));
  const clause = parse.tokens[at]?.clause;
  if (isAdjective) {
    const verb = parse.verbs.get(clause ?? 0) ?? -1;
    const end =
      parse
        .around(at, "clause")
        .find(
          (index) =>
            index > at &&
            parse.tokens[index]?.role === "copula" &&
            verb > at &&
            parse.tokens[index - 1]?.role !== "relative",
        ) ?? parse.tokens.length;
    const isOwner = (mention: Mention): boolean => mention.last === at - 2 && parse.key(at - 1) === "'s";
    const isInside = (mention: Mention): boolean =>
      mention.first > at &&
      mention.first < end &&
      (mention.token.phrase === parse.tokens[at]?.phrase || parse.tokens[mention.first - 1]?.role !== "preposition") &&
      !(namesOneRow(mention) && mention.token.phrase !== parse.tokens[at]?.phrase);
    return [
      ...scope,
      ...(parse.key(at - 1) === "the" ? [] : inherited.filter((mention) => mention.names)),
      ...stated.filter((mention) => isOwner(mention) || isInside(mention)),
    ];
  }
  const singled = stated.find((mention) => mention.first > at);
  if (!singled?.names || singled.first - at > 4 || singled.token.date) return undefined;
  return [
    ...scope,
    ...stated.filter(
      (mention) =>
        mention !== singled &&
        (mention.kind !== "value" || mention.token.phrase === singled.token.phrase) &&
        mention.token.clause === clause,
    ),
  ];
}

/** "Only" denies the same of every other row. */
export function checkOnly(claims: readonly BoundClaim[], at: number): void {
  const claim = claims.findLast(({ frame }) => frame.from <= at) ?? claims[0];
  const conditions = claim && exclusiveConditions(claim, at);
  if (!claim || !conditions) return;
  const { parse, discourse } = claim;
  const only = {
    ...(claim.stated[0] as Mention),
    start: parse.tokens[at]?.start ?? 0,
    end: parse.tokens[at]?.end ?? 0,
  };
  for (const relation of claim.selection.rows.keys()) {
    const isSaidOf =
      conditions.length === 0 ||
      conditions.some((mention) => claim.selection.chosen.get(mention)?.relation === relation);
    if (!isSaidOf) continue;
    const group = pointsBack(parse, at) && discourse.plural?.relation === relation ? discourse.plural.rows : undefined;
    if (!relation.envelope.complete && !isAboutShownRows(parse, at)) {
      reportIncomplete(parse, only, relation);
      return;
    }
    const named = new Set(claims.flatMap((other) => rowsOf(other, relation)));
    if (parse.tokens[at + 1]?.role === "other") for (const entry of discourse.spoken) named.add(entry.row);
    const another = rowsWhere(relation, conditions, parse).find(
      (row) => !named.has(row) && (group?.includes(row) ?? true),
    );
    if (another !== undefined)
      parse.report("false-tally", only, () => `It is true of ${rowName(relation, another)} too.`);
  }
}
