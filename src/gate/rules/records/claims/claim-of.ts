import { namesOneRow, type RecordClaim } from "../../../binding/records/claim.js";
import { isConstraint } from "../../../binding/records/discourse.js";
import { conflict, type Frame } from "../../../binding/records/frames.js";
import type { Mention, Option, Parse } from "../../../binding/records/mention.js";
import { countedWords } from "../../../binding/records/tally-mentions.js";
import { VERBAL_ROLES, wordSet } from "../../../rulebook/grammar.js";
import { hasManyRows } from "../sets.js";
import { hasRoleBetween, roleAt } from "../wording.js";

const INVERTING = wordSet("as so");
const LIKEWISE = wordSet("too also likewise");
const PRO_VERBS = wordSet("do does did is are was were has have");
const COMPARATIVE_REACH = 6;
const PAIR_REACH = 6;

/** The "two" of "the larger of the two" only says how many rows are being compared. */
function isPopulation(parse: Parse, mention: Mention): boolean {
  const { kind, first } = mention;
  if (kind !== "tally" || parse.key(first - 2) !== "of") return false;
  const from = first - COMPARATIVE_REACH;
  const isCompared = hasRoleBetween(parse, from, first, "higher") || hasRoleBetween(parse, from, first, "lower");
  return isCompared && parse.records.relations.some(({ rows }) => rows.length === Number(mention.token.key));
}

/** "Both A and B", but not "both are late and over budget". */
function opensPair(parse: Parse, { token, first }: Mention): boolean {
  if (token.key !== "both") return false;
  for (let at = first + 1; at <= first + PAIR_REACH && parse.tokens[at]?.clause === token.clause; at++) {
    if (parse.key(at) === "and") return true;
    if (roleAt(parse, at) === "copula" || roleAt(parse, at) === "auxiliary") return false;
  }
  return false;
}

const isOfJsonObject = ({ relation }: Option): boolean => !relation.parent && relation.item.kind === "json";
const singlesOutRow = (mention: Mention): boolean => namesOneRow(mention) && hasManyRows(mention);

/** "Both A and B are late" quantifies nothing that its frames do not already say. */
function isIdle(parse: Parse, mention: Mention, stated: readonly Mention[], inherited: readonly Mention[]): boolean {
  if (mention.kind !== "quantifier" || mention.token.role !== "universal") return false;
  if (stated.some(namesOneRow) && (stated.some(singlesOutRow) || inherited.some(singlesOutRow))) return true;
  if (stated.length > 1 && stated.every(({ options }) => options.every(isOfJsonObject))) return true;
  return opensPair(parse, mention);
}

const endsWithLikewise = (parse: Parse, at: number): boolean =>
  LIKEWISE.has(parse.key(at)) && !parse.tokens[at + 1]?.word;

/** "As is Kelby" and "Kelby is too" say of their subject what was last said of another. */
function saysTheSame(parse: Parse, { own }: Frame): boolean {
  const [name] = own;
  if (!name || own.length > 1) return false;
  const isInverted = VERBAL_ROLES.has(roleAt(parse, name.first - 1)) && INVERTING.has(parse.key(name.first - 2));
  return isInverted || endsWithLikewise(parse, name.last + 1) || endsWithLikewise(parse, name.last + 2);
}

/** "There are two" and "two vendors do" count what was asked about. */
function isBareCount(parse: Parse, own: readonly Mention[]): boolean {
  const [tally] = own;
  if (tally?.kind !== "tally" || own.length > 1) return false;
  if (countedWords(parse, tally.first).length === 0) return true;
  return parse.tokens.some(({ key }, at) => PRO_VERBS.has(key) && !parse.tokens[at + 1]?.word);
}

/** Gathers what a frame says, what it stands under and what it takes over from the frames before it. */
export function claimOf(
  { statement, parse, discourse, frame }: Pick<RecordClaim, "statement" | "parse" | "discourse" | "frame">,
  isFirst: boolean,
): RecordClaim {
  const own = frame.own.concat(frame.shared).filter((mention) => !isPopulation(parse, mention));
  const stated = own.filter(isConstraint);
  const isAside = statement.framing !== undefined;
  const scope = isAside ? [] : discourse.scopeFor(statement, stated, parse.records);
  const startsAfresh = isAside || (isFirst && statement.block.kind === "heading");
  const inherited = startsAfresh ? [] : discourse.inherit(parse, frame, statement, isFirst, scope);
  const aboutSet = own.filter((mention) => !isConstraint(mention) && !isIdle(parse, mention, stated, inherited));
  if (saysTheSame(parse, frame)) {
    const stillHolds = (mention: Mention): boolean => !own.some((name) => conflict(name, mention));
    inherited.push(...discourse.focus.filter((mention) => stillHolds(mention) && !inherited.includes(mention)));
  }
  const hasContext = scope.length + inherited.length + discourse.spoken.length > 0;
  if (!hasContext && isBareCount(parse, own)) inherited.push(...discourse.asked);
  return { statement, parse, discourse, frame, stated, scope, inherited, aboutSet };
}
