import { type RecordClaim, rowName, rowsWhere } from "../../binding/records/claim.js";
import type { RowSet } from "../../binding/records/discourse.js";
import type { Mention, Parse } from "../../binding/records/mention.js";
import { countedWords } from "../../binding/records/tally-mentions.js";
import { wordSet } from "../../rulebook/grammar.js";
import { beyondScope, countedRelations, isAboutShownRows, pointsBack, reportIncomplete, rowsIn } from "./sets.js";
import { hasRoleBetween } from "./wording.js";

const PAIRS = wordSet("both neither");
const PLURAL_VERBS = wordSet("are were have");
const PLURAL_NOUN = /^\w+[^s]s$/;
const OTHER_REACH = 2;

/** The rows that a quantifier covers. */
interface Domain extends RowSet {
  /** They are particular rows, so that those cut off from the result do not matter. */
  readonly isClosed: boolean;
}

/** In "all open orders are late", "open" says which rows are meant and "late" is what is said of them. */
function restricts(parse: Parse, { first, token }: Mention, quantifier: Mention): boolean {
  const verb = parse.verbs.get(quantifier.token.clause) ?? -1;
  if (verb > quantifier.first) return first < verb;
  if (first > quantifier.first) return first <= (countedWords(parse, quantifier.first).at(-1) ?? quantifier.first);
  return first < verb || token.phrase < quantifier.token.phrase;
}

function pairOf({ discourse }: RecordClaim, { relation, rows }: RowSet): readonly number[] | undefined {
  const candidates = [rows, rowsIn(discourse.plural, relation), rowsIn(discourse.recent(2), relation)];
  return candidates.find((pair) => pair?.length === 2 && pair.every((row) => rows.includes(row)));
}

/** "All are late", "they are late", "all of these". */
function meansEarlierRows(parse: Parse, { first, token: { role } }: Mention): boolean {
  if (role === "pronoun" || role === "possessive") return true;
  return countedWords(parse, first).length === 0 || pointsBack(parse, first);
}

function domainOf(claim: RecordClaim, quantifier: Mention, described: RowSet): Domain | undefined {
  const { parse, discourse } = claim;
  const { first, token } = quantifier;
  const { relation, rows } = described;
  if (PAIRS.has(token.key)) {
    const pair = pairOf(claim, described);
    return pair && { relation, rows: pair, isClosed: true };
  }
  if (hasRoleBetween(parse, first, first + OTHER_REACH + 1, "other")) {
    const unspoken = new Set(discourse.others(relation)[0]);
    return { relation, rows: rows.filter((row) => unspoken.has(row)), isClosed: false };
  }
  const earlier =
    meansEarlierRows(parse, quantifier) &&
    (rowsIn(discourse.plural, relation) ?? rowsIn(discourse.recent(undefined), relation));
  return earlier ? { relation, rows: earlier, isClosed: true } : { relation, rows, isClosed: false };
}

function needsMissingRows(parse: Parse, quantifier: Mention, said: readonly Mention[], domain: Domain): boolean {
  const { first, token } = quantifier;
  if (domain.relation.envelope.complete) return false;
  const saysMore = beyondScope(parse, said, domain.relation).length > 0;
  // "Here are all the orders" says that none is missing.
  if (token.key === "all" && !saysMore) return true;
  if (domain.isClosed || isAboutShownRows(parse, first)) return false;
  return saysMore || (token.role !== "other" && said.length === 0);
}

/** "The other order is late" needs only one of the others to be. */
function isSingular(parse: Parse, { first, token }: Mention): boolean {
  if (token.key !== "other" || token.role !== "other") return false;
  const verb = parse.key(parse.verbs.get(token.clause) ?? -1);
  const noun = parse.key(countedWords(parse, first).at(-1) ?? -1);
  return !PLURAL_NOUN.test(noun) && !(PLURAL_VERBS.has(verb) && parse.verbs.get(token.clause) === first + 1);
}

function checkEveryRow(
  parse: Parse,
  quantifier: Mention,
  said: readonly Mention[],
  domain: Domain,
): RowSet | undefined {
  const { relation } = domain;
  const agreeing = new Set(rowsWhere(relation, said, parse));
  const rows = isSingular(parse, quantifier) ? domain.rows.filter((row) => agreeing.has(row)) : domain.rows;
  const exception = rows.length === 0 ? domain.rows[0] : rows.find((row) => !agreeing.has(row));
  if (exception === undefined) return { relation, rows };
  parse.report("false-tally", quantifier, () => `It is not true of ${rowName(relation, exception)}.`);
  return undefined;
}

/** "All", "both", "none" and "the others" are true only if every row that they cover agrees. */
export function checkQuantifier(claim: RecordClaim, quantifier: Mention): RowSet | undefined {
  const { parse, stated, scope, inherited } = claim;
  const restrictors = scope.concat(inherited);
  const said: Mention[] = [];
  for (const mention of stated) (restricts(parse, mention, quantifier) ? restrictors : said).push(mention);
  const [relation] = countedRelations(claim, countedWords(parse, quantifier.first));
  const domain = relation && domainOf(claim, quantifier, { relation, rows: rowsWhere(relation, restrictors, parse) });
  if (!domain?.rows.length) {
    parse.report("false-tally", quantifier, () => `No rows in the evidence answer to "${quantifier.token.text}".`);
    return undefined;
  }
  if (needsMissingRows(parse, quantifier, said, domain)) {
    reportIncomplete(parse, quantifier, domain.relation);
    return undefined;
  }
  return checkEveryRow(parse, quantifier, said, domain);
}
