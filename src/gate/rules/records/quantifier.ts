import { type RecordClaim, rowName, rowsWhere } from "../../binding/records/claim.js";
import type { RowSet } from "../../binding/records/discourse.js";
import type { Mention } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import type { Relation } from "../../evidence/relation.js";
import { beyondScope, countedRelations, isAboutShownRows, pointsBack, reportIncomplete } from "./sets.js";

/** In "all open orders are late", "open" says which rows are meant and "late" is what is said of them. */
function splitConditions(
  { parse, stated, scope, inherited }: RecordClaim,
  quantifier: Mention,
): [Mention[], Mention[]] {
  const verb = parse.verbs.get(quantifier.token.clause) ?? -1;
  const noun = countedWords(parse, quantifier.first).at(-1) ?? quantifier.first;
  const end = verb > quantifier.first ? verb : noun + 1;
  const restricts = (mention: Mention): boolean =>
    verb > quantifier.first || mention.first > quantifier.first
      ? mention.first < end
      : mention.first < verb || mention.token.phrase < quantifier.token.phrase;
  return [[...scope, ...inherited, ...stated.filter(restricts)], stated.filter((mention) => !restricts(mention))];
}

function domainOf(
  claim: RecordClaim,
  quantifier: Mention,
  relation: Relation,
  restrictors: readonly Mention[],
): { rows: readonly number[]; isClosed: boolean } | undefined {
  const { parse, discourse } = claim;
  const { key, role } = quantifier.token;
  const described = rowsWhere(relation, restrictors, parse);
  const inView = (set: RowSet | undefined): readonly number[] | undefined =>
    set?.relation === relation ? set.rows : undefined;
  const isPair = key === "both" || key === "neither";
  if (isPair && described.length === 2) return { rows: described, isClosed: true };
  if (isPair) {
    const pair = [inView(discourse.plural), inView(discourse.recent(2))].find((rows) => rows?.length === 2);
    return pair && { rows: pair, isClosed: true };
  }
  if (
    role === "other" ||
    parse.tokens[quantifier.first + 1]?.role === "other" ||
    parse.tokens[quantifier.first + 2]?.role === "other"
  ) {
    const unspoken = new Set(discourse.others(relation)[0]);
    return { rows: described.filter((row) => unspoken.has(row)), isClosed: false };
  }
  const isBare = countedWords(parse, quantifier.first).length === 0 || role === "pronoun" || role === "possessive";
  const earlier =
    isBare || pointsBack(parse, quantifier.first)
      ? (inView(discourse.plural) ?? inView(discourse.recent(undefined)))
      : undefined;
  return earlier ? { rows: earlier, isClosed: true } : { rows: described, isClosed: false };
}

/** "All", "both", "none" and "the others" are true only if every row that they cover agrees. */
export function checkQuantifier(claim: RecordClaim, quantifier: Mention): RowSet | undefined {
  const { parse } = claim;
  const [restrictors, said] = splitConditions(claim, quantifier);
  const [relation] = countedRelations(claim, countedWords(parse, quantifier.first));
  const domain = relation && domainOf(claim, quantifier, relation, restrictors);
  if (!relation || !domain || domain.rows.length === 0) {
    parse.report("false-tally", quantifier, () => `No rows in the evidence answer to "${quantifier.token.text}".`);
    return undefined;
  }
  const saysComplete = quantifier.token.key === "all" && beyondScope(parse, said, relation).length === 0;
  const isOpen =
    !relation.envelope.complete && (saysComplete || (!domain.isClosed && !isAboutShownRows(parse, quantifier.first)));
  if (
    isOpen &&
    (beyondScope(parse, said, relation).length > 0 ||
      saysComplete ||
      (quantifier.token.role !== "other" && said.length === 0))
  )
    return reportIncomplete(parse, quantifier, relation);
  const agreeing = new Set(rowsWhere(relation, said, parse));
  const isSingle =
    quantifier.token.key === "other" &&
    !/^(?:are|were|have|\w+[^s]s)$/.test(parse.key(quantifier.first + 1).replace(/^(?:is|was|has)$/, ""));
  const rows =
    isSingle && quantifier.token.role === "other" ? domain.rows.filter((row) => agreeing.has(row)) : domain.rows;
  const exception = rows.length === 0 ? domain.rows[0] : rows.find((row) => !agreeing.has(row));
  if (exception === undefined) return { relation, rows };
  parse.report("false-tally", quantifier, () => `It is not true of ${rowName(relation, exception)}.`);
  return undefined;
}
