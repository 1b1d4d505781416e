import type { BoundClaim } from "../../../binding/records/claim.js";
import type { Mention, Parse } from "../../../binding/records/mention.js";
import { isScopeWord } from "../../../binding/records/scope-values.js";
import type { Relation } from "../../../evidence/relation.js";
import type { Reading, Trace } from "../../../findings.js";
import { isKnown } from "../known-word.js";
import { hitsAt } from "../wording.js";

const MOST_CLAIMS_IN_VIEW = 20;
const MOST_ROWS_IN_VIEW = 100;

function describesRow(parse: Parse, at: number): boolean {
  if (parse.used[at] || !parse.tokens[at]?.isContent) return false;
  return hitsAt(parse, at).length > 0 || isScopeWord(parse, at);
}

/** A lone name states nothing, unless a column's or a table's own words say what it is. */
function isLoneName({ parse, statement, stated, aboutSet, scope, inherited }: BoundClaim): boolean {
  const [name] = stated;
  if (!name?.names || name.kind === "value") return false;
  if (stated.length + aboutSet.length + scope.length + inherited.length > 1 || statement.parent) return false;
  // With no verb, the name is the whole answer.
  if (!parse.verbs.has(name.token.clause)) return false;
  return !parse.around(name.first, "clause").some((at) => describesRow(parse, at));
}

function factualPhrases(parse: Parse, claims: readonly BoundClaim[], borneOut: readonly number[]): Set<number> {
  const phrases = new Set<number>();
  for (const at of parse.absences.concat(borneOut)) phrases.add(parse.tokens[at]?.phrase ?? 0);
  for (const claim of claims)
    if (!isLoneName(claim)) for (const { token } of claim.frame.own) phrases.add(token.phrase);
  return phrases;
}

/** A cell's place, or for a tally or a quantifier the source whose rows it counted. */
function placeOf({ selection }: BoundClaim, mention: Mention): Trace["place"] | undefined {
  const option = selection.chosen.get(mention);
  if (!option) {
    const [counted] = selection.rows.keys();
    return counted && { source: counted.item.id };
  }
  const row = selection.rows.get(option.relation)?.[0];
  return row === undefined ? undefined : option.relation.place(row, option.field);
}

function tracesOf(claims: readonly BoundClaim[]): Trace[] {
  const traces: Trace[] = [];
  for (const claim of claims) {
    for (const mention of claim.frame.own) {
      const place = placeOf(claim, mention);
      if (place) traces.push({ start: mention.start, end: mention.end, place });
    }
  }
  return traces;
}

function rowsInView(claims: readonly BoundClaim[]): Map<Relation, readonly number[]> {
  const inView = new Map<Relation, readonly number[]>();
  for (const { selection } of claims.slice(0, MOST_CLAIMS_IN_VIEW)) {
    for (const [relation, rows] of selection.rows) {
      const first = rows.slice(0, MOST_ROWS_IN_VIEW);
      inView.set(relation, inView.get(relation)?.concat(first) ?? first);
    }
  }
  return inView;
}

/** What the gate needs to know of a judged statement. `borneOut` is where a comparison or a change was checked. */
export function readingOf(parse: Parse, claims: readonly BoundClaim[], borneOut: readonly number[]): Reading {
  return {
    findings: parse.findings,
    traces: tracesOf(claims),
    known: parse.tokens.map((_, at) => isKnown(parse, at)),
    factual: factualPhrases(parse, claims, borneOut),
    rows: rowsInView(claims),
  };
}
