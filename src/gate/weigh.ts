import type { Statement } from "./draft/statements.js";
import { type Finding, isEnforced, type Reading, type Span } from "./findings.js";
import type { Token } from "./values/token.js";
import { hasRole } from "./values/token-queries.js";

/** A passage that shares no more than this with a statement only touches on it. */
const FEW_TRACES = 3;
/** A clause with nothing bound is worse than a bound one, and better than one with a fault. */
const COST_OF_NO_TRACE = 0.5;

const withholds = ({ class: findingClass }: Finding): boolean => isEnforced(findingClass, "standard");
export const isFaultless = ({ findings }: Pick<Reading, "findings">): boolean => !findings.some(withholds);

const isTraced = (token: Token, { traces }: Reading): boolean =>
  traces.some(({ start, end }) => token.start >= start && token.start < end);

/** A figure or a name ties a statement to a row. A plain word may only happen to be a column's. */
function isTiedToRow({ tokens }: Statement, fromRecords: Reading): boolean {
  return tokens.some((token) => (token.isValue || token.capital) && isTraced(token, fromRecords));
}

export function needsNoPassage(statement: Statement, fromRecords: Reading): boolean {
  return isFaultless(fromRecords) && (statement.leads || isTiedToRow(statement, fromRecords));
}

function clauseStarts({ tokens }: Statement): number[] {
  const opensClause = (token: Token, before: Token | undefined): boolean =>
    token.clause !== before?.clause || (token.role === "relative" && before.key === ",");
  return tokens.filter((token, at) => opensClause(token, tokens[at - 1])).map(({ start }) => start);
}

/** Each clause may rest on either kind of evidence, but must rest wholly on one. */
function byClause(statement: Statement, fromRecords: Reading, fromText: Reading): Reading {
  const starts = clauseStarts(statement);
  const clauses = starts.map((start, index) => {
    const isInside = (span: Span): boolean =>
      (index === 0 || span.start >= start) && span.start < (starts[index + 1] ?? Number.POSITIVE_INFINITY);
    const cost = ({ findings, traces }: Reading): number =>
      findings.filter((one) => withholds(one) && isInside(one)).length + (traces.some(isInside) ? 0 : COST_OF_NO_TRACE);
    const { findings, traces } = cost(fromText) < cost(fromRecords) ? fromText : fromRecords;
    return { findings: findings.filter(isInside), traces: traces.filter(isInside) };
  });
  return {
    findings: clauses.flatMap(({ findings }) => findings),
    traces: clauses.flatMap(({ traces }) => traces),
    known: fromRecords.known.map((isKnown, at) => isKnown || fromText.known[at] === true),
    factual: new Set([...fromRecords.factual, ...fromText.factual]),
  };
}

/** A passage cannot vouch for what a table shows to be false. */
function isRefuted({ tokens }: Statement, fromRecords: Reading, { traces }: Reading): boolean {
  return (
    fromRecords.known.every(Boolean) &&
    fromRecords.findings.some((one) => one.class === "polarity-mismatch") &&
    !hasRole(tokens, "negator") &&
    traces.length <= FEW_TRACES &&
    traces.some(({ place }) => place.from !== undefined)
  );
}

/** The statement is in a passage's words, and touches the rows only by chance. */
function isAboutPassage(statement: Statement, fromRecords: Reading, fromText: Reading): boolean {
  const traced = (reading: Reading): number =>
    statement.tokens.filter((token) => token.isContent && isTraced(token, reading)).length;
  return (
    !isTiedToRow(statement, fromRecords) &&
    fromText.known.every(Boolean) &&
    fromText.traces.some(({ place }) => place.row === undefined) &&
    traced(fromText) > traced(fromRecords)
  );
}

/** Chooses between what the rows and the passages make of one statement. */
export function weigh(statement: Statement, fromRecords: Reading, fromText: Reading): Reading {
  if (isRefuted(statement, fromRecords, fromText)) return fromRecords;
  if (isAboutPassage(statement, fromRecords, fromText)) return fromText;
  if (isFaultless(fromRecords) && fromRecords.traces.length > 0) return fromRecords;
  return isFaultless(fromText) ? fromText : byClause(statement, fromRecords, fromText);
}
