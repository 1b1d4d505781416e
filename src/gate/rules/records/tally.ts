import { constraintsOf, type RecordClaim, rowsWhere } from "../../binding/records/claim.js";
import type { RowSet } from "../../binding/records/discourse.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import type { Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { meetsBound } from "../../values/bounds.js";
import { beyondScope, countedRelations, isAboutShownRows, pointsBack, reportIncomplete, says } from "./sets.js";

const THE_REST = wordSet("more other others remaining additional further another rest omitted hidden");
const ROW_LIMIT = wordSet("limit limited capped cap maximum");
const WHOLE = wordSet("total overall altogether");

const statedCount = ({ token }: Mention): number => (token.quantity ? Number(token.key) : 0);

function agrees(tally: Mention, count: number | undefined): boolean {
  if (count === undefined) return false;
  return tally.token.bound
    ? meetsBound(tally.token.bound, Math.sign(count - statedCount(tally)))
    : count === statedCount(tally);
}

/** "Three customers" over a table of invoices counts different customers, not rows. */
function countOf(parse: Parse, tally: Mention, { relation, rows }: RowSet): number {
  const head = countedWords(parse, tally.first).at(-1) ?? -1;
  const hits = (parse.hits[head] ?? []).filter((hit) => hit.relation === relation && hit.match >= 0.7);
  const column = hits.find(({ field }) => field && (field.kind === "text" || field.isCode))?.field;
  if (!column || (hits.some((hit) => !hit.field) && column.ownTerms.filter((term) => term.weight > 0.5).length > 1))
    return rows.length;
  const isKind = column.ownTerms.some(
    (term) =>
      /^(?:type|status|date|kind|class|category|description|desc)$/.test(term.word.key) &&
      term.word.stem !== parse.tokens[head]?.term,
  );
  return isKind ? rows.length : new Set(rows.map((row) => column.raw(row)).filter((raw) => raw != null)).size;
}

function meansTheRest(parse: Parse, { first }: Mention): boolean {
  const isBeside = [first - 1, first + 1, first + 2].some(
    (at) =>
      THE_REST.has(parse.key(at)) && !parse.tokens[at]?.absorbed && !parse.hits[at]?.some((hit) => hit.match === 1),
  );
  return (
    isBeside ||
    parse
      .around(first, "phrase")
      .some(
        (at) =>
          at > first &&
          parse.key(at) === "not" &&
          /^(?:shown|listed|displayed|returned|included)$/.test(parse.key(at + 1)),
      )
  );
}

/** A cut-off result can say how many rows there are, how many came back and how many did not. */
function fitsEnvelope(parse: Parse, tally: Mention, relation: Relation, isPart: boolean): boolean {
  const { total, limit } = relation.envelope;
  if (meansTheRest(parse, tally)) return agrees(tally, total === undefined ? undefined : total - relation.rows.length);
  if (parse.key(tally.first - 1) === "of" || parse.key(tally.first - 2) === "of" ? agrees(tally, total) : false)
    return true;
  if (says(parse, tally.first, ROW_LIMIT, "phrase") && !isPart) return agrees(tally, limit ?? relation.rows.length);
  if (parse.key(tally.first - 1) === "all") return agrees(tally, total) && !isAboutShownRows(parse, tally.first);
  const isShown = isPart || (isAboutShownRows(parse, tally.first) && !says(parse, tally.first, WHOLE, "phrase"));
  const saysAllShown =
    /^(?:show(?:n|ing)|list(?:ed|ing)|returned|displayed|first|top)$/.test(parse.key(tally.first - 1)) ||
    says(parse, tally.first, wordSet("shown displayed returned"), "phrase");
  return (isShown && agrees(tally, relation.rows.length)) || (!isPart && !saysAllShown && agrees(tally, total));
}

function countRows(
  claim: RecordClaim,
  [tally, whole]: readonly [Mention, Mention?],
  relation: Relation,
): RowSet | "incomplete" | undefined {
  const { parse, discourse } = claim;
  const conditions = constraintsOf(claim);
  const matching = rowsWhere(relation, conditions, parse);
  const within = (rows: readonly number[]): RowSet => {
    const members = new Set(rows);
    return { relation, rows: matching.filter((row) => members.has(row)) };
  };
  const all = { relation, rows: matching };
  const fits = (set: RowSet): RowSet | undefined => (agrees(tally, countOf(parse, tally, set)) ? set : undefined);
  if (!relation.envelope.complete) {
    const isPlain = beyondScope(parse, conditions, relation).length === 0;
    if (
      isPlain &&
      fitsEnvelope(parse, tally, relation, whole !== undefined) &&
      (!whole || agrees(whole, relation.envelope.total))
    )
      return all;
    const isFloor = tally.token.bound === "atLeast" || tally.token.bound === "over";
    const isOfShown =
      isAboutShownRows(parse, tally.first) ||
      pointsBack(parse, tally.first) ||
      (whole && agrees(whole, relation.rows.length));
    if (isPlain && !isFloor && !(isOfShown && meansTheRest(parse, tally))) return undefined;
    if (
      (!isFloor && !isOfShown) ||
      (whole && !agrees(whole, relation.rows.length)) ||
      (meansTheRest(parse, tally) && !isOfShown && !whole)
    )
      return "incomplete";
  }
  // Beside a row's name, "1 outage" is that row's figure and no count of rows.
  const isMeasure = countedWords(parse, tally.first).some(
    (at) =>
      parse.hits[at]?.some(
        ({ field, match }) =>
          match >= 0.9 && field?.relation === relation && field.kind === "number" && !field.isCode && !field.unit,
      ) && !parse.hits[at]?.some(({ field }) => !field),
  );
  if (isMeasure && !whole && (relation.rows.length === 1 || conditions.some(({ names }) => names))) return undefined;
  const previous = discourse.plural?.relation === relation ? discourse.plural.rows : undefined;
  if (whole) {
    const verb = parse.verbs.get(whole.token.clause) ?? parse.tokens.length;
    const describing = conditions.filter(
      (mention) =>
        !claim.stated.includes(mention) ||
        mention.first < tally.first ||
        (mention.first < verb && verb > whole.first) ||
        mention.first <= (countedWords(parse, whole.first).at(-1) ?? 0),
    );
    const populations = [
      rowsWhere(relation, describing, parse),
      rowsWhere(relation, [...claim.scope, ...claim.inherited], parse),
      ...(previous ? [previous] : []),
    ];
    return populations
      .filter((rows) => agrees(whole, countOf(parse, whole, { relation, rows })))
      .map((rows) => fits(within(rows)))
      .find(Boolean);
  }
  if (meansTheRest(parse, tally)) {
    const isAllOthers = (rows: readonly number[]): boolean =>
      parse.key(tally.first - 1) !== "other" ||
      rows.length === statedCount(tally) ||
      !claim.stated.some(({ first }) => first > (parse.verbs.get(tally.token.clause) ?? Number.POSITIVE_INFINITY));
    return discourse
      .others(relation)
      .filter(isAllOthers)
      .map((rows) => fits(within(rows)))
      .find(Boolean);
  }
  if (previous && pointsBack(parse, tally.first)) return fits(within(previous));
  const recent = /^(?:these|those|the|all)$/.test(parse.key(tally.first - 1))
    ? discourse.recent(statedCount(tally))
    : undefined;
  const saysAll = parse.key(tally.first - 1) === "all" && parse.verbs.has(tally.token.clause);
  if (
    recent?.relation === relation &&
    recent.rows.length === statedCount(tally) &&
    within(recent.rows).rows.length === recent.rows.length
  )
    return recent;
  const verb = parse.verbs.get(tally.token.clause) ?? 0;
  const domain =
    saysAll && verb > tally.first
      ? rowsWhere(
          relation,
          conditions.filter((mention) => !claim.stated.includes(mention) || mention.first < verb),
          parse,
        )
      : matching;
  if (domain.length > matching.length && previous?.length !== matching.length) return undefined;
  const isInstance =
    statedCount(tally) === 1 &&
    !tally.token.bound &&
    parse.key(tally.first - 1) !== "only" &&
    (parse.key(tally.first + 1) === "of"
      ? claim.stated.some((mention) => mention.names)
      : claim.stated.some((mention) => mention.kind === "value"));
  return fits(all) ?? (isInstance && matching.length > 0 ? all : undefined);
}

/** Counts the rows that a frame describes. Returns them, or reports why the count is wrong. */
export function checkTally(claim: RecordClaim, tallies: readonly [Mention, Mention?]): RowSet | undefined {
  const { parse } = claim;
  const [tally, whole] = tallies;
  const relations = countedRelations(claim, countedWords(parse, (whole ?? tally).first));
  const results = relations.map((relation) => countRows(claim, tallies, relation));
  const found = results.find((result) => typeof result === "object");
  const [relation] = relations;
  if (found) {
    for (const { first } of claim.aboutSet)
      for (const at of [first - 1, first + 1])
        if (THE_REST.has(parse.key(at)) || /^(?:top|only)$/.test(parse.key(at))) parse.used[at] = true;
    return found;
  }
  if (relation && results.includes("incomplete")) return reportIncomplete(parse, tally, relation);
  parse.report("false-tally", tally, () => {
    if (!relation) return `${tally.token.text} is not in the evidence.`;
    const { complete, total } = relation.envelope;
    const count = complete
      ? `${rowsWhere(relation, constraintsOf(claim), parse).length} of its ${relation.rows.length} rows fit`
      : `it shows ${relation.rows.length} rows of ${total ?? "an unknown number"}`;
    return `${relation.item.id} does not bear out "${tally.token.text}": ${count}.`;
  });
  return undefined;
}
