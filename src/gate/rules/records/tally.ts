import { constraintsOf, namesOneRow, type RecordClaim, rowsWhere } from "../../binding/records/claim.js";
import type { RowSet } from "../../binding/records/discourse.js";
import type { Frame } from "../../binding/records/frames.js";
import type { Hit } from "../../binding/records/label-index.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import type { Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import { looksLikeVerb } from "../../values/sentences.js";
import { agrees, countOf, meansTheRest, statedCount, THE_REST } from "./count.js";
import { judgeCutOff } from "./cut-off.js";
import { countedRelations, pointsBack, reportIncomplete, rowsIn } from "./sets.js";
import { hitsAt, isClose, isOfRows } from "./wording.js";

const DEFINITE = wordSet("these those the all");
const QUALIFIERS = wordSet("top only");
const CONTINUING = wordSet("by and with also");

/** A tally, set against one relation. */
interface Count {
  readonly claim: RecordClaim;
  readonly tally: Mention;
  readonly relation: Relation;
  readonly conditions: readonly Mention[];
  /** The rows of which all the conditions are true. */
  readonly matching: readonly number[];
}

function matchingAmong({ matching }: Count, rows: readonly number[]): number[] {
  const members = new Set(rows);
  return matching.filter((row) => members.has(row));
}

/** The rows, if there are as many as the tally says. */
function ifAgreed({ claim, tally, relation }: Count, rows: readonly number[]): RowSet | undefined {
  const set = { relation, rows };
  return agrees(tally, countOf(claim.parse, tally, set)) ? set : undefined;
}

/** The matching rows of the first population that has as many as the tally says. */
function countAmong(count: Count, populations: readonly (readonly number[])[]): RowSet | undefined {
  for (const rows of populations) {
    const set = ifAgreed(count, matchingAmong(count, rows));
    if (set) return set;
  }
  return undefined;
}

/** Beside a row's name, "1 outage" is that row's figure and no count of rows. */
function isFigureOfRow({ claim: { parse }, tally, relation, conditions }: Count): boolean {
  if (relation.rows.length !== 1 && !conditions.some(({ names }) => names)) return false;
  const namesFigure = (hit: Hit): boolean => {
    const { field } = hit;
    return isClose(hit) && field?.relation === relation && field.kind === "number" && !field.isCode && !field.unit;
  };
  return countedWords(parse, tally.first).some((at) => {
    const hits = hitsAt(parse, at);
    return hits.some(namesFigure) && !hits.some(isOfRows);
  });
}

/** "3 of the 8 open orders are late": both numbers must count the right rows. */
function countPart(count: Count, whole: Mention): RowSet | undefined {
  const { claim, tally, relation, conditions } = count;
  const { parse, discourse, stated, scope, inherited } = claim;
  const verb = parse.verbs.get(whole.token.clause) ?? parse.tokens.length;
  const noun = countedWords(parse, whole.first).at(-1) ?? 0;
  const end = Math.max(tally.first, noun + 1, verb > whole.first ? verb : 0);
  const describing = conditions.filter((mention) => mention.first < end || !stated.includes(mention));
  const populations = [rowsWhere(relation, describing, parse), rowsWhere(relation, scope.concat(inherited), parse)];
  const earlier = rowsIn(discourse.plural, relation);
  if (earlier) populations.push(earlier);
  const wholes = populations.filter((rows) => agrees(whole, countOf(parse, whole, { relation, rows })));
  return countAmong(count, wholes);
}

/** "3 more are late" counts some of the rest; "the other 3 are late" counts them all. */
function countRest(count: Count): RowSet | undefined {
  const { claim, tally, relation } = count;
  const { parse, discourse, stated } = claim;
  const verb = parse.verbs.get(tally.token.clause) ?? Number.POSITIVE_INFINITY;
  const isOfAll = parse.key(tally.first - 1) === "other" && stated.some(({ first }) => first > verb);
  const others = discourse.others(relation);
  return countAmong(count, isOfAll ? others.filter((rows) => rows.length === statedCount(tally)) : others);
}

/** "These 3", after three rows were spoken of one by one. */
function recentRows(count: Count): RowSet | undefined {
  const { claim, tally, relation } = count;
  if (!DEFINITE.has(claim.parse.key(tally.first - 1))) return undefined;
  const size = statedCount(tally);
  const rows = rowsIn(claim.discourse.recent(size), relation);
  return rows?.length === size && matchingAmong(count, rows).length === size ? { relation, rows } : undefined;
}

/** "All 3 orders are late" is false if there is a fourth order. */
function leavesSomeOut({ claim, tally, relation, conditions, matching }: Count): boolean {
  const { parse, discourse, stated } = claim;
  const verb = parse.verbs.get(tally.token.clause) ?? 0;
  if (parse.key(tally.first - 1) !== "all" || verb <= tally.first) return false;
  if (rowsIn(discourse.plural, relation)?.length === matching.length) return false;
  const describing = conditions.filter((mention) => mention.first < verb || !stated.includes(mention));
  return rowsWhere(relation, describing, parse).length > matching.length;
}

/** "One of them is Kelby" and "one order is for $40" give an example, and no count. */
function isExample({ claim: { parse, stated }, tally }: Count): boolean {
  if (statedCount(tally) !== 1 || tally.token.bound || parse.key(tally.first - 1) === "only") return false;
  if (parse.key(tally.first + 1) === "of") return stated.some(({ names }) => names);
  return stated.some(({ kind }) => kind === "value");
}

function countPlain(count: Count): RowSet | undefined {
  const { claim, tally, relation, matching } = count;
  const { parse, discourse } = claim;
  if (isFigureOfRow(count)) return undefined;
  if (meansTheRest(parse, tally)) return countRest(count);
  const earlier = rowsIn(discourse.plural, relation);
  if (earlier && pointsBack(parse, tally.first)) return ifAgreed(count, matchingAmong(count, earlier));
  const recent = recentRows(count);
  if (recent) return recent;
  if (leavesSomeOut(count)) return undefined;
  return matching.length > 0 && isExample(count) ? { relation, rows: matching } : ifAgreed(count, matching);
}

function countRows(
  claim: RecordClaim,
  tally: Mention,
  whole: Mention | undefined,
  relation: Relation,
): RowSet | "incomplete" | undefined {
  const conditions = constraintsOf(claim);
  const outcome = relation.envelope.complete
    ? "countable"
    : judgeCutOff(claim.parse, tally, whole, conditions, relation);
  if (outcome === "false") return undefined;
  if (outcome === "incomplete") return outcome;
  const matching = rowsWhere(relation, conditions, claim.parse);
  if (outcome === "true") return { relation, rows: matching };
  const count = { claim, tally, relation, conditions, matching };
  return whole ? countPart(count, whole) : countPlain(count);
}

/** A true tally accounts for the "other", "top" or "only" beside it. */
function useQualifiers({ parse, aboutSet }: RecordClaim): void {
  for (const { first } of aboutSet)
    for (const at of [first - 1, first + 1])
      if (THE_REST.has(parse.key(at)) || QUALIFIERS.has(parse.key(at))) parse.used[at] = true;
}

function describeCount(claim: RecordClaim, { token }: Mention, relation: Relation | undefined): string {
  if (!relation) return `${token.text} is not in the evidence.`;
  const { item, rows, envelope } = relation;
  const count = envelope.complete
    ? `${rowsWhere(relation, constraintsOf(claim), claim.parse).length} of its ${rows.length} rows fit`
    : `it shows ${rows.length} rows of ${envelope.total ?? "an unknown number"}`;
  return `${item.id} does not bear out "${token.text}": ${count}.`;
}

/** Counts the rows that a frame describes. Returns them, or reports why the count is wrong. */
export function checkTally(claim: RecordClaim, tally: Mention, whole: Mention | undefined): RowSet | undefined {
  const { parse } = claim;
  const relations = countedRelations(claim, countedWords(parse, (whole ?? tally).first));
  let isIncomplete = false;
  for (const relation of relations) {
    const result = countRows(claim, tally, whole, relation);
    if (typeof result === "object") {
      useQualifiers(claim);
      return result;
    }
    isIncomplete ||= result === "incomplete";
  }
  const [likeliest] = relations;
  if (likeliest && isIncomplete) reportIncomplete(parse, tally, likeliest);
  else parse.report("false-tally", tally, () => describeCount(claim, tally, likeliest));
  return undefined;
}

function hasVerbBetween({ tokens }: Parse, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (tokens[at]?.isContent && looksLikeVerb(tokens, at)) return true;
  return false;
}

/** "Just one: route R5" counts the rows that it goes on to name. */
export function countsWhatFollows({ parse, frame, stated, aboutSet }: RecordClaim, frames: readonly Frame[]): boolean {
  const [tally] = aboutSet;
  if (tally?.kind !== "tally" || aboutSet.length > 1) return false;
  const colon = parse.tokens.findIndex(({ key }, at) => key === ":" && at > tally.first);
  if (colon < 0 || hasVerbBetween(parse, tally.first + 1, colon)) return false;
  if (stated.length > 0 && !CONTINUING.has(parse.key(tally.first - 1))) return false;
  const named = frames.slice(frames.indexOf(frame) + 1).filter(({ own }) => own.some(namesOneRow));
  // Each stated cell comes with one noun, as in "and two late orders:".
  return named.length === Number(tally.token.key) && countedWords(parse, tally.first).length === stated.length * 2;
}
