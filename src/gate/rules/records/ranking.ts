import { type BoundClaim, namesOneRow, rowsOf } from "../../binding/records/claim.js";
import type { Frame } from "../../binding/records/frames.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import type { Ranking } from "../../binding/records/ordering.js";
import { wordSet } from "../../rulebook/grammar.js";
import { isAboutShownRows, isTally } from "./sets.js";
import { checkPlace, checkSuperlative } from "./superlative.js";

const BEFORE_NEXT = wordSet("followed then");
const COMES_NEXT = wordSet("next follows");
const TOP_COUNT_REACH = 2;

/** "The largest of the 12" must count the rows that were ranked. */
function checkSize(parse: Parse, tally: Mention, { rows, field }: Ranking): void {
  const { complete, total } = field.relation.envelope;
  const size = Number(tally.token.key);
  if (size === total || (size === rows.length && (complete || isAboutShownRows(parse, tally.first)))) return;
  parse.report("false-tally", tally, () => `There are ${rows.length} rows.`);
}

function topRows({ rows, ranks }: Ranking, count: number): number[] {
  return rows.filter((row) => (ranks.get(row) ?? count) < count);
}

/** "The largest", "the three largest", or "the largest are A and B", which shares one superlative between frames. */
function startRanking(claim: BoundClaim, extreme: Mention, frames: readonly Frame[]): void {
  const { parse, discourse, statement, stated, selection } = claim;
  const tallies = claim.aboutSet.filter(isTally);
  const top = tallies.find(({ first }) => Math.abs(first - extreme.first) <= TOP_COUNT_REACH);
  const winners = top
    ? Number(top.token.key)
    : frames.filter(({ own, shared }) => own.includes(extreme) || shared.includes(extreme)).length;
  const ranking = checkSuperlative(claim, extreme, winners);
  if (!ranking) return;
  discourse.ranking = ranking;
  for (const tally of tallies) if (tally !== top) checkSize(parse, tally, ranking);
  if (top && winners > ranking.rows.length) {
    parse.report("false-tally", top, () => `There are only ${ranking.rows.length} rows.`);
    return;
  }
  const leadsList = statement.leads && !stated.some(namesOneRow);
  if (leadsList) selection.rows.set(ranking.field.relation, top ? topRows(ranking, winners) : ranking.rows);
}

/** "Followed by Kelby", "then Kelby", "Kelby is next". */
function saysNext({ parse, frame }: BoundClaim, { first }: Mention): boolean {
  if (parse.tokens.slice(frame.from, first).some(({ key }) => BEFORE_NEXT.has(key))) return true;
  return parse.around(first, "phrase").some((at) => COMES_NEXT.has(parse.key(at)) && !parse.tokens[at + 1]?.isContent);
}

/** The "Tern" of "followed by Kelby and Tern". */
function isListedNext({ parse, frame }: BoundClaim, { token }: Mention): boolean {
  if (token.clause !== parse.tokens[frame.from - 1]?.clause) return false;
  return parse.tokens.slice(0, frame.from).some(({ key }) => key === "followed");
}

function continueRanking(claim: BoundClaim): void {
  const { frame, discourse } = claim;
  const { ranking } = discourse;
  const [first] = frame.own;
  if (!ranking || !first || !frame.own.some(namesOneRow)) return;
  if (!rowsOf(claim, ranking.field.relation).some((row) => ranking.ranks.has(row))) return;
  if (saysNext(claim, first) || isListedNext(claim, first))
    checkPlace(claim, first, ranking, ranking.place, ranking.place + 1);
}

/** A claim's first superlative puts the rows in order, and a later claim may go on down that order. */
export function checkRanking(claim: BoundClaim, extreme: Mention | undefined, frames: readonly Frame[]): void {
  if (!extreme) {
    continueRanking(claim);
    return;
  }
  startRanking(claim, extreme, frames);
  for (const other of claim.aboutSet)
    if (other.kind === "extreme" && other !== extreme) checkSuperlative(claim, other, 1);
}
