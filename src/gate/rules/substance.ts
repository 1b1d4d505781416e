import type { Statement } from "../draft/statements.js";
import { type Finding, finding, type Reading, type Span } from "../findings.js";
import { looksLikeVerb, verbOfClause } from "../values/sentences.js";
import type { Token } from "../values/token.js";
import { hasRole, indexesWhere, isOneOf, roleSet, wordsLike } from "../values/token-queries.js";

const INTRODUCES =
  /^(?:here|below|(?:it|that) (?:depends|varies)|the following|this is (?:a|the) (?:summary|list|breakdown))\b/i;
/** Words that only report, or hand over to the next clause. */
const REPORTS =
  wordsLike(`show* say* said* note* find* found* see* look* check* list* mean* appl* happen* follow* want* like*
  need* know* ask* help* go* come* depend* differ* vary* vari* detail* summary* breakdown* question*`);
const QUALIFIES = roleSet("cause", "condition");
const LONGEST_TITLE = 5;

function couldBeInTitle({ word, role, key }: Token, at: number, tokens: readonly Token[]): boolean {
  return (
    word !== undefined && role !== "negator" && !key.endsWith("ed") && key !== "paid" && !looksLikeVerb(tokens, at)
  );
}

function isFraming({ tokens, leads, framing, text }: Statement, { traces, factual }: Reading): boolean {
  if (leads || framing || (factual.size === 0 && INTRODUCES.test(text))) return true;
  return traces.length === 0 && tokens.length <= LONGEST_TITLE && tokens.every(couldBeInTitle);
}

/** Whether a clause that binds no fact says something all the same. */
function makesClaim(tokens: readonly Token[], opening: Token, { known }: Reading): boolean {
  const clause = tokens.filter((token) => token.clause === opening.clause);
  const words = indexesWhere(tokens, (token) => token.clause === opening.clause && token.isContent);
  // A reason or a condition of the draft's own is a claim, however plain its words.
  const isUnknown = words.length > 0 && !words.some((at) => known[at]);
  if (QUALIFIES.has(opening.role) && isUnknown && !hasRole(clause, "speaker")) return true;
  const verb = verbOfClause(tokens, opening.clause);
  const predicate = verb < 0 ? [] : words.filter((at) => at >= verb && !isOneOf(tokens[at], REPORTS));
  return predicate.length > 0 && !predicate.some((at) => known[at] && !tokens[at]?.word?.list);
}

const unbound = (span: Span): Finding[] => [
  finding("unsupported-claim", span, () => "This binds to nothing in the evidence."),
];

/** Each clause binds a fact or is wholly framing. */
export function checkSubstance(statement: Statement, reading: Reading): Finding[] {
  if (isFraming(statement, reading)) return [];
  const { tokens } = statement;
  const bound = new Set<number>();
  for (const { phrase, clause } of tokens) if (reading.factual.has(phrase)) bound.add(clause);
  const opening = tokens.find(
    (token, at) =>
      token.clause !== tokens[at - 1]?.clause && !bound.has(token.clause) && makesClaim(tokens, token, reading),
  );
  if (!opening) return bound.size === 0 && tokens.some(({ kind }) => kind !== "mark") ? unbound(statement) : [];
  const last = tokens.findLast(({ clause }) => clause === opening.clause) as Token;
  return unbound({ start: opening.start, end: last.end });
}
