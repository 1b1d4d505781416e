import { constraintsOf, namesOneRow, type RecordClaim } from "../../../binding/records/claim.js";
import { conflict, type Frame, isPeriod } from "../../../binding/records/frames.js";
import { givenRows, type Mention, type Option } from "../../../binding/records/mention.js";
import { select } from "../../../binding/records/select.js";
import type { Relation } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { otherRow } from "../sets.js";

const POINTERS = wordSet("former latter");
const PLURAL_PRONOUNS = wordSet("their they theirs");
const AGAINST = wordSet("versus vs against");
const CHANGE_ENDS = wordSet("from to");
/** A series has its date among its first columns. */
const KEY_COLUMNS = 2;

/** "The former has 4 and the latter 7". */
function pointedRow(claim: RecordClaim, first: Mention, frames: readonly Frame[]): number | undefined {
  const { parse, frame, discourse } = claim;
  let at = frame.from;
  while (at < first.first && !(POINTERS.has(parse.key(at)) && parse.key(at - 1) === "the")) at++;
  if (at >= first.first) return undefined;
  if (frame === frames[0]) discourse.inTurn = discourse.recent(2)?.rows.toReversed();
  const row = discourse.inTurn?.[parse.key(at) === "former" ? 0 : 1];
  if (row !== undefined && first.options.length > 0) parse.used[at] = true;
  return row;
}

/** "Their dates are May 1 and May 20" takes the rows in the order that they were spoken of. */
function rowInTurn({ parse, frame, discourse }: RecordClaim, frames: readonly Frame[]): number | undefined {
  if (frames.length === 1 || !PLURAL_PRONOUNS.has(parse.key(0))) return undefined;
  if (frames.some(({ own }) => own.length !== frame.own.length)) return undefined;
  if (frame === frames[0])
    discourse.inTurn = discourse
      .recent(frames.length)
      ?.rows.toSorted((a, b) => discourse.lastSpokenAt(a) - discourse.lastSpokenAt(b));
  return discourse.inTurn?.length === frames.length ? discourse.inTurn[frames.indexOf(frame)] : undefined;
}

/** The second figure of "15% against 13%" is another row's. */
function opposingRow(
  { parse, frame, discourse }: RecordClaim,
  first: Mention,
  relation: Relation,
  frames: readonly Frame[],
): number | undefined {
  const current = discourse.spoken.at(-1);
  if (!current || !AGAINST.has(parse.key(frame.from))) return undefined;
  const isSameColumn = frames[frames.indexOf(frame) - 1]?.own.some((other) => conflict(other, first));
  return isSameColumn ? otherRow(discourse, relation, current.row) : undefined;
}

const isBareValue = ({ kind, names, token }: Mention): boolean => kind === "value" && !(names && token.quantity);

/** The row that a frame is about without naming it. */
function impliedRow(claim: RecordClaim, frames: readonly Frame[]): Mention | undefined {
  const [first] = claim.stated;
  if (!first) return undefined;
  let row = pointedRow(claim, first, frames);
  const relation = first.options[0]?.relation;
  if (!relation) return undefined;
  if (claim.frame.own.every(isBareValue))
    row ??= rowInTurn(claim, frames) ?? opposingRow(claim, first, relation, frames);
  return row === undefined ? undefined : givenRows(relation, [row], first);
}

function isInSeries({ relation }: Option): boolean {
  return relation.fields.slice(0, KEY_COLUMNS).some(({ kind }) => kind === "date" || kind === "time");
}

/** The "from 18" of "rose from 18 to 24" is in another row of a series than the one in view. */
function isEndOfChange(claim: RecordClaim): boolean {
  const { parse, stated } = claim;
  if (stated.length === 0 || !parse.tokens.some(({ role }) => role === "rise" || role === "fall")) return false;
  const areEnds = stated.every(
    ({ kind, first, options }) =>
      kind === "value" && CHANGE_ENDS.has(parse.key(first - 1)) && options.every(isInSeries),
  );
  return areEnds && !select(constraintsOf(claim), parse.records);
}

/** It says whose series it is, and not which of its rows. */
function namesSeries(mention: Mention): boolean {
  return mention.kind === "text" && mention.token.capital && !isPeriod(mention) && !namesOneRow(mention);
}

/** Replaces the row that a claim inherits where its wording points to another. */
export function withImpliedRow(claim: RecordClaim, frames: readonly Frame[]): RecordClaim {
  const implied = impliedRow(claim, frames);
  if (implied) return { ...claim, inherited: [implied] };
  if (isEndOfChange(claim)) return { ...claim, inherited: claim.inherited.filter(namesSeries), isAnyRow: true };
  return claim;
}
