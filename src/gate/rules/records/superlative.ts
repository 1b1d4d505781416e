import {
  type BoundClaim,
  cellText,
  fieldOf,
  namesOneRow,
  rowName,
  rowsOf,
  rowsWhere,
} from "../../binding/records/claim.js";
import { scoresAround } from "../../binding/records/flag-mentions.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { directionOf, measuredColumn, type Ranking, ranksOf, sortOf } from "../../binding/records/ordering.js";
import type { Field } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import { beyondScope, isAboutShownRows, pointsBack, reportIncomplete, rowsIn } from "./sets.js";
import { roleAt } from "./wording.js";

const THOSE = wordSet("these those them");
/** How far into a sentence "of these" may stand. */
const OPENING = 3;
const OWNER_REACH = 3;

/** Where the superlative's noun phrase gives way to a verb. */
function endOfNoun(parse: Parse, { first }: Mention): number {
  const verb = parse
    .around(first, "phrase")
    .find((at) => at > first + 1 && looksLikeVerb(parse.tokens, at) && roleAt(parse, at));
  return verb ?? parse.tokens.length;
}

function restricts(parse: Parse, mention: Mention, extreme: Mention, end: number): boolean {
  const { kind, first, last, token } = mention;
  if (kind === "value" && !mention.names) return false;
  // "Pellam's best quarter"
  if (parse.key(last + 1) === "'s" && extreme.first - last <= OWNER_REACH) return true;
  // "In the north, the largest"
  if (token.phrase < extreme.token.phrase)
    return token.phrase === 0 && roleAt(parse, 0) === "preposition" && !namesOneRow(mention);
  // "Pellam was highest in March"
  if (first < extreme.first) return kind !== "value" && roleAt(parse, extreme.first - 1) === "copula";
  // "The largest disputed balance"
  return token.phrase === extreme.token.phrase && first < end && !namesOneRow(mention);
}

/** The mentions that say among which rows the superlative holds. */
function restrictorsOf({ parse, scope, inherited, stated }: BoundClaim, extreme: Mention): Mention[] {
  const end = endOfNoun(parse, extreme);
  const isOwned = roleAt(parse, extreme.first - 1) === "possessive";
  return [
    ...scope.filter((mention) => !namesOneRow(mention) || stated.length > 0),
    ...inherited.filter((mention) => !namesOneRow(mention) && (isOwned || mention.kind === "value")),
    ...stated.filter((mention) => restricts(parse, mention, extreme, end)),
  ];
}

const isNext = (parse: Parse, { first }: Mention): boolean => parse.key(first - 1) === "next";

/** The place, from 0, that "second-largest" or "next largest" gives. */
function placeStated({ parse, discourse }: BoundClaim, extreme: Mention): number | undefined {
  const { first } = extreme;
  const before = parse.tokens[parse.key(first - 1) === "-" ? first - 2 : first - 1];
  if (before?.quantity?.ordinal) return Number(before.key) - 1;
  return isNext(parse, extreme) ? (discourse.ranking?.place ?? 0) + 1 : undefined;
}

function rankedColumn(claim: BoundClaim, extreme: Mention): Field | undefined {
  const { parse, discourse, selection, stated } = claim;
  const quoted = stated.filter(({ kind }) => kind === "value").map((mention) => fieldOf(claim, mention));
  const lists = [...selection.rows.keys()].filter(({ item, parent }) => item.kind === "table" || parent);
  const named = measuredColumn(parse, extreme.first, scoresAround(parse, extreme.first), lists, quoted);
  return named ?? (isNext(parse, extreme) ? discourse.ranking?.field : undefined);
}

/** "The largest of them", "Of these, the largest". */
function isAmongEarlierRows(parse: Parse, { first }: Mention): boolean {
  return pointsBack(parse, first) || parse.tokens.slice(0, OPENING).some(({ key }) => THOSE.has(key));
}

/** Whether no row that was cut off could take the place: there is none, or the query's order puts it behind. */
function hasAllContenders(field: Field, direction: number): boolean {
  if (field.relation.envelope.complete) return true;
  const sort = sortOf(field.relation);
  return sort?.field === field && sort.direction === direction;
}

/** One of a claim's rows must rank from `first` to `last`, and the claim is then about that row. */
export function checkPlace(claim: BoundClaim, at: Mention, ranking: Ranking, first: number, last: number): void {
  const { field, rows, ranks } = ranking;
  ranking.place = last;
  const winner = rowsOf(claim, field.relation).find((row) => {
    const rank = ranks.get(row) ?? -1;
    return rank >= Math.min(first, last) && rank <= last;
  });
  if (winner !== undefined) {
    claim.selection.rows.set(field.relation, [winner]);
    return;
  }
  claim.parse.report("false-comparison", at, () => {
    const holder = rows.find((row) => ranks.get(row) === last);
    if (holder === undefined) return `The rows cannot be put in order of ${field.name}.`;
    return `By ${field.name} that is ${rowName(field.relation, holder)}, with ${cellText(field, holder)}.`;
  });
}

/** `winners` is how many rows the draft names as the top ones together. */
export function checkSuperlative(claim: BoundClaim, extreme: Mention, winners: number): Ranking | undefined {
  const { parse, discourse } = claim;
  const { first, token } = extreme;
  const field = rankedColumn(claim, extreme);
  if (!field) {
    parse.report("false-comparison", extreme, () => `The draft does not say by which column this is "${token.text}".`);
    return undefined;
  }
  const { relation } = field;
  const direction = directionOf(parse, first, field);
  const restrictors = restrictorsOf(claim, extreme);
  const earlier = isAmongEarlierRows(parse, extreme) ? rowsIn(discourse.plural, relation) : undefined;
  const isOpen = !hasAllContenders(field, direction) && !isAboutShownRows(parse, first);
  if (isOpen && (!earlier || beyondScope(parse, restrictors, relation).length > 0)) {
    reportIncomplete(parse, extreme, relation);
    return undefined;
  }
  const rows = earlier ?? rowsWhere(relation, restrictors, parse);
  const ranking = { field, direction, rows, ranks: ranksOf(field, rows, direction), place: 0 };
  const place = placeStated(claim, extreme);
  checkPlace(claim, extreme, ranking, place ?? 0, place ?? winners - 1);
  return ranking;
}
