import {
  type BoundClaim,
  cellText,
  fieldOf,
  namesOneRow,
  rowName,
  rowsOf,
  rowsWhere,
} from "../../binding/records/claim.js";
import type { RowSet } from "../../binding/records/discourse.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import type { Mention } from "../../binding/records/mention.js";
import { directionOf, measuredColumn, type Ranking, ranksOf, sortOf } from "../../binding/records/ordering.js";
import { looksLikeVerb } from "../../values/sentences.js";
import { beyondScope, isAboutShownRows, pointsBack, reportIncomplete } from "./sets.js";

/** The mentions that say among which rows: "the largest disputed balance", "Pellam's best quarter". */
function restrictorsOf(claim: BoundClaim, extreme: Mention): Mention[] {
  const { parse } = claim;
  const nextVerb = parse
    .around(extreme.first, "phrase")
    .find((at) => at > extreme.first + 1 && looksLikeVerb(parse.tokens, at) && parse.tokens[at]?.role);
  const restricts = (mention: Mention): boolean => {
    if (mention.kind === "value" && !mention.names) return false;
    if (parse.key(mention.last + 1) === "'s" && extreme.first - mention.last <= 3) return true;
    if (mention.token.phrase < extreme.token.phrase)
      return parse.tokens[0]?.role === "preposition" && mention.token.phrase === 0 && !namesOneRow(mention);
    if (mention.first < extreme.first)
      return (
        mention.kind !== "value" &&
        parse.key(extreme.first - 1) !== "the" &&
        parse.tokens[extreme.first - 1]?.role === "copula"
      );
    return (
      mention.token.phrase === extreme.token.phrase &&
      mention.first < (nextVerb ?? parse.tokens.length) &&
      !namesOneRow(mention)
    );
  };
  const isOwned = parse.tokens[extreme.first - 1]?.role === "possessive";
  return [
    ...claim.scope.filter((mention) => !namesOneRow(mention) || claim.stated.length > 0),
    ...claim.inherited.filter((mention) => !namesOneRow(mention) && (isOwned || mention.kind === "value")),
    ...claim.stated.filter(restricts),
  ];
}

function placeStated({ parse }: BoundClaim, { first }: Mention): number | undefined {
  const before = parse.tokens[parse.key(first - 1) === "-" ? first - 2 : first - 1];
  return before?.quantity?.ordinal ? Number(before.key) - 1 : undefined;
}

export function checkPlace(claim: BoundClaim, at: Mention, ranking: Ranking, first: number, last: number): void {
  const { field, rows, ranks } = ranking;
  const isPlaced = (row: number): boolean =>
    (ranks.get(row) ?? -1) >= Math.min(first, last) && (ranks.get(row) ?? -1) <= last;
  const winner = rowsOf(claim, field.relation).find(isPlaced);
  ranking.place = last;
  if (winner !== undefined) claim.selection.rows.set(field.relation, [winner]);
  else {
    claim.parse.report("false-comparison", at, () => {
      const holder = rows.find((row) => ranks.get(row) === last);
      if (holder === undefined) return `The rows cannot be put in order of ${field.name}.`;
      return `By ${field.name} that is ${rowName(field.relation, holder)}, with ${cellText(field, holder)}.`;
    });
  }
}

/** `winners` is how many rows the draft names as the top ones together. */
export function checkSuperlative(claim: BoundClaim, extreme: Mention, winners: number): Ranking | undefined {
  const { parse, discourse, selection } = claim;
  const quoted = claim.stated.filter((mention) => mention.kind === "value").map((mention) => fieldOf(claim, mention));
  const lists = [...selection.rows.keys()].filter((relation) => relation.item.kind === "table" || relation.parent);
  const scores = scoresAround(parse, extreme.first);
  const field =
    measuredColumn(parse, extreme.first, scores, lists, quoted) ??
    (parse.key(extreme.first - 1) === "next" ? discourse.ranking?.field : undefined);
  if (!field) {
    parse.report(
      "false-comparison",
      extreme,
      () => `The draft does not say by which column this is "${extreme.token.text}".`,
    );
    return undefined;
  }
  const { relation } = field;
  const direction = directionOf(parse, extreme.first, field);
  const restrictors = restrictorsOf(claim, extreme);
  const group: RowSet | undefined =
    pointsBack(parse, extreme.first) ||
    parse.tokens.slice(0, 3).some((token) => /^(?:these|those|them)$/.test(token.key))
      ? discourse.plural
      : undefined;
  const rows = group?.relation === relation ? group.rows : rowsWhere(relation, restrictors, parse);
  const sort = sortOf(relation);
  const isProved = sort?.field === field && sort.direction === direction;
  if (
    !relation.envelope.complete &&
    !isProved &&
    !isAboutShownRows(parse, extreme.first) &&
    group?.relation !== relation
  )
    return reportIncomplete(parse, extreme, relation);
  if (
    !relation.envelope.complete &&
    beyondScope(parse, restrictors, relation).length > 0 &&
    !isProved &&
    !isAboutShownRows(parse, extreme.first)
  )
    return reportIncomplete(parse, extreme, relation);
  const ranking = { field, direction, rows, ranks: ranksOf(field, rows, direction), place: 0 };
  const place =
    placeStated(claim, extreme) ??
    (parse.key(extreme.first - 1) === "next" ? (discourse.ranking?.place ?? 0) + 1 : undefined);
  checkPlace(claim, extreme, ranking, place ?? 0, place ?? winners - 1);
  return ranking;
}

/** The top few, as in "the three largest balances". */
export function topRows({ rows, ranks }: Ranking, count: number): number[] {
  return rows.filter((row) => (ranks.get(row) ?? count) < count);
}
