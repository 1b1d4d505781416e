import { type BoundClaim, namesOneRow, rowName, rowsOf, rowsWhere } from "../../binding/records/claim.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import type { Relation } from "../../evidence/relation.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { claimAt } from "./placed.js";
import { isAboutShownRows, pointsBack, reportIncomplete, rowsIn } from "./sets.js";
import { roleAt } from "./wording.js";

const DETERMINERS = wordSet("the 's its their his her your our");
const NAME_REACH = 4;

/** The "is" of "the only order that is late is A" that ends the subject. */
function endOfSubject(parse: Parse, at: number, { clause }: Token): number {
  const isSubject = (parse.verbs.get(clause) ?? -1) > at;
  const isMainCopula = (index: number): boolean =>
    index > at && roleAt(parse, index) === "copula" && roleAt(parse, index - 1) !== "relative";
  return (isSubject ? parse.around(at, "clause").find(isMainCopula) : undefined) ?? parse.tokens.length;
}

/** "Kelby's only late order": the owner, and what the noun phrase says. */
function conditionsOfAdjective({ parse, stated, scope, inherited }: BoundClaim, at: number, only: Token): Mention[] {
  const determiner = parse.key(at - 1);
  const end = endOfSubject(parse, at, only);
  const describes = (mention: Mention): boolean => {
    if (determiner === "'s" && mention.last === at - 2) return true;
    if (mention.first <= at || mention.first >= end) return false;
    if (mention.token.phrase === only.phrase) return true;
    return roleAt(parse, mention.first - 1) !== "preposition" && !namesOneRow(mention);
  };
  const owners = determiner === "the" ? [] : inherited.filter(({ names }) => names);
  return scope.concat(owners, stated.filter(describes));
}

/** "Only Kelby is late": all that the clause says but the name. Undefined if no name is singled out. */
function conditionsOfAdverb({ stated, scope }: BoundClaim, at: number, only: Token): Mention[] | undefined {
  const singled = stated.find(({ first }) => first > at);
  if (!singled?.names || singled.first - at > NAME_REACH || singled.token.date) return undefined;
  const isSaidOfIt = ({ kind, token }: Mention): boolean =>
    token.clause === only.clause && (kind !== "value" || token.phrase === singled.token.phrase);
  return scope.concat(stated.filter((mention) => mention !== singled && isSaidOfIt(mention)));
}

function isAbout({ selection }: BoundClaim, conditions: readonly Mention[], relation: Relation): boolean {
  return conditions.length === 0 || conditions.some((mention) => selection.chosen.get(mention)?.relation === relation);
}

/** A row that fits the conditions and that the draft does not own up to. */
function anotherRow(
  claims: readonly BoundClaim[],
  { parse, discourse }: BoundClaim,
  at: number,
  relation: Relation,
  conditions: readonly Mention[],
): number | undefined {
  const named = new Set(claims.flatMap((claim) => rowsOf(claim, relation)));
  if (roleAt(parse, at + 1) === "other") for (const { row } of discourse.spoken) named.add(row);
  const among = pointsBack(parse, at) ? rowsIn(discourse.plural, relation) : undefined;
  return rowsWhere(relation, conditions, parse).find((row) => !named.has(row) && (among?.includes(row) ?? true));
}

/** "Only" denies the same of every other row. Before a number it says nothing that the number does not. */
export function checkOnly(claims: readonly BoundClaim[], at: number, only: Token): void {
  const claim = claimAt(claims, at);
  if (!claim || claim.parse.tokens[at + 1]?.quantity) return;
  const { parse } = claim;
  const isAdjective = DETERMINERS.has(parse.key(at - 1));
  const conditions = isAdjective ? conditionsOfAdjective(claim, at, only) : conditionsOfAdverb(claim, at, only);
  if (!conditions) return;
  for (const relation of claim.selection.rows.keys()) {
    if (!isAbout(claim, conditions, relation)) continue;
    if (!relation.envelope.complete && !isAboutShownRows(parse, at)) {
      reportIncomplete(parse, only, relation);
      return;
    }
    const another = anotherRow(claims, claim, at, relation, conditions);
    if (another !== undefined)
      parse.report("false-tally", only, () => `It is true of ${rowName(relation, another)} too.`);
  }
}
