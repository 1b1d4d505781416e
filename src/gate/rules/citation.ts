import type { Statement } from "../draft/statements.js";
import type { Cited } from "../evidence/citations.js";
import { type Finding, refuted, type Trace } from "../findings.js";
import { isValue } from "../values/token-queries.js";

/** `resolved` has what each of the statement's citations points to. */
export function checkInvalidCitations({ citations }: Statement, resolved: readonly (readonly Cited[])[]): Finding[] {
  return citations
    .filter((_, at) => resolved[at]?.length === 0)
    .map((mark) => refuted("invalid-citation", mark, () => `[${mark.text}] is not in this request's evidence.`));
}

/** For a statement that cites nothing where citations are required. A heading with no figure in it needs none. */
export function checkUncited(statement: Statement): Finding[] {
  if (statement.leads && !statement.tokens.some(isValue)) return [];
  return [refuted("missing-citation", statement, () => "This sentence cites nothing.")];
}

/** What a statement rests on must be in what it cites. A name or a label may come from anywhere. */
export function checkCited(facts: readonly Trace[], cited: readonly Cited[]): Finding[] {
  const stray = cited.length > 0 && facts.find(({ place }) => !cited.some(({ item }) => item.id === place.source));
  return stray
    ? [refuted("wrong-citation", stray, () => `This is in ${stray.place.source}, which the sentence does not cite.`)]
    : [];
}
