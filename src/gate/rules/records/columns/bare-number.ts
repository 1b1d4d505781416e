import type { Hit } from "../../../binding/records/label-index.js";
import type { Parse } from "../../../binding/records/mention.js";
import { countedWords } from "../../../binding/records/tally-mentions.js";
import { MONEY } from "../../../binding/records/value-match.js";
import type { Field } from "../../../evidence/relation.js";
import { VERBAL_ROLES, wordSet } from "../../../rulebook/grammar.js";
import { yearOf } from "../../../values/compare.js";
import { looksLikeVerb } from "../../../values/sentences.js";
import { isPlural } from "../../../values/token-queries.js";
import { isCurrency } from "../../../values/units.js";
import { LABELLED, type Placed, scoreOf } from "../placed.js";
import { hitsAt, isExact, pointsTo, roleAt } from "../wording.js";

const COUNTING = wordSet("count quantity number total units hand stock");
const BEFORE_ROW_COUNT = wordSet("top first these those");
const BEFORE_COUNT = wordSet("at other these those has have had are were only ending");
const PLURAL_VERBS = wordSet("were are have");
const SEPARATOR = /[.,]/;
/** Scores of a value's own column, beside `LABELLED`. */
const SCORE = { faint: 0.1, hinted: 0.15, strong: 0.8 } as const;
const UNIT_REACH = 5;

const isFigure = ({ kind, isCode }: Field): boolean => kind === "number" && !isCode;
const namesCount = (hit: Hit): boolean => isExact(hit) && !!hit.field && isFigure(hit.field) && !hit.field.unit;
/** A table's first two columns say what its rows are, as its title does. */
const namesRows = ({ field }: Hit): boolean => !field || field.index <= 1;

/** The column whose name the number completes, as in "ISO 9001". */
function codedColumn({ claim: { parse }, mention: { first }, field }: Placed): Field | undefined {
  if (!parse.tokens[first - 1]?.capital) return undefined;
  return hitsAt(parse, first - 1).find(
    (hit) => hit.field !== field && isExact(hit) && hit.field?.values.some(({ quantity }) => quantity),
  )?.field;
}

/** "The top 3", "the 3 that". */
function picksRows(parse: Parse, at: number): boolean {
  const before = parse.key(at - 1);
  return BEFORE_ROW_COUNT.has(before) || (before === "the" && parse.key(at + 1) === "that");
}

/** "3 vendors", in a table of vendors. */
function countsRows(placed: Placed, noun: number | undefined): boolean {
  const { claim, mention, field } = placed;
  const { parse } = claim;
  if (noun === undefined || !parse.key(noun).endsWith("s") || parse.used[noun]) return false;
  if (!hitsAt(parse, noun).some(namesRows) || pointsTo(parse, noun, field)) return false;
  return !yearOf(mention.token) && !field.has(COUNTING) && scoreOf(placed) < SCORE.strong;
}

/** "2019 were late", "2019 orders", but not "in 2019" or "the 2019 orders". */
function isWordedAsCount(parse: Parse, at: number): boolean {
  const before = roleAt(parse, at - 1);
  if (before === "preposition") return false;
  if (PLURAL_VERBS.has(parse.key(at + 1)) && VERBAL_ROLES.has(roleAt(parse, at + 1))) return true;
  if (before === "article" || parse.key(at - 1) === "'s") return false;
  return parse.key(at + 1).endsWith("s") && hitsAt(parse, at + 1).some(namesCount);
}

function countsThings(parse: Parse, at: number, noun: number): boolean {
  return isPlural(parse.key(noun)) && !looksLikeVerb(parse.tokens, noun) && parse.key(at + 1) !== "of";
}

function isMeasured({ field, row }: Placed): boolean {
  if (field.unit === "year" || field.quantity(row)?.unit === undefined) return false;
  return field.unit !== undefined || field.has(MONEY);
}

/** "From 3 to 5 kg" gives the unit once, and a label may stand in for it. */
function isUnitImplied(placed: Placed, nearby: readonly Placed[]): boolean {
  const { claim, mention, field } = placed;
  const score = scoreOf(placed);
  if (score > SCORE.hinted && !isCurrency(field.unit)) return true;
  const looksLikeAmount = SEPARATOR.test(mention.token.text) && !claim.parse.tokens[mention.first + 1]?.isContent;
  if (score > 0 && looksLikeAmount) return true;
  return nearby.some(
    (other) =>
      other.field.unit === field.unit &&
      other.mention.token.quantity?.unit !== undefined &&
      Math.abs(other.mention.first - mention.first) <= UNIT_REACH,
  );
}

/** The noun is another column's word, and the row has other figures that it could count. */
function countsSomethingElse(placed: Placed, noun: number): boolean {
  const { claim, field } = placed;
  if (hitsAt(claim.parse, noun).length === 0 || scoreOf(placed) >= SCORE.faint) return false;
  return !field.has(COUNTING) && !field.isCode && field.relation.fields.filter(isFigure).length > 1;
}

function unlabelledFault(placed: Placed, nearby: readonly Placed[], noun: number | undefined): string | undefined {
  const isCount = noun !== undefined && countsThings(placed.claim.parse, placed.mention.first, noun);
  if (isMeasured(placed) && (isCount || !isUnitImplied(placed, nearby)))
    return "but has neither its unit nor its name here";
  return isCount && countsSomethingElse(placed, noun) ? "not a count of these" : undefined;
}

/** A number with no unit is easily a count, or a part of a name, that only happens to equal a cell. */
export function bareNumberFault(
  placed: Placed,
  nearby: readonly Placed[],
  parallel: Field | undefined,
): string | undefined {
  const { claim, mention, field } = placed;
  const { parse } = claim;
  const { token, first } = mention;
  if (!token.quantity || token.quantity.unit || token.quantity.ordinal) return undefined;
  const isLabelled = scoreOf(placed) >= LABELLED;
  const coded = isLabelled ? undefined : codedColumn(placed);
  if (coded) return `not a part of ${coded.name}`;
  const noun = countedWords(parse, first).at(-1);
  if (countsRows(placed, noun) || (!isLabelled && picksRows(parse, first))) return "not a count of rows";
  const isYear = (field.isCode || field.kind === "date") && yearOf(token);
  if (isYear && isWordedAsCount(parse, first)) return "not a count";
  if (isLabelled || field === parallel || mention.isWhole) return undefined;
  if (isYear) return BEFORE_COUNT.has(parse.key(first - 1)) ? "not a count" : undefined;
  return unlabelledFault(placed, nearby, noun);
}
