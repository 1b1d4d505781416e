import type { Statement } from "../draft/statements.js";
import type { Cited } from "../evidence/citations.js";
import { type Finding, finding, type Reading } from "../findings.js";
import { isValue } from "../values/token-queries.js";

/** `resolved` has what each of the statement's citations points to. */
export function checkInvalidCitations({ citations }: Statement, resolved: readonly (readonly Cited[])[]): Finding[] {
  return citations
    .filter((_, at) => resolved[at]?.length === 0)
    .map((mark) => finding("invalid-citation", mark, () => `[${mark.text}] is not in this request's evidence.`));
}

/** For a statement that cites nothing where citations are required. A heading with no figure in it needs none. */
export function checkUncited(statement: Statement): Finding[] {
  if (statement.leads && !statement.tokens.some(isValue)) return [];
  return [finding("missing-citation", statement, () => "This sentence cites nothing.")];
}

/** For a statement that holds only when it is read against more than it cites. */
export function checkWrongCitation({ traces }: Reading, cited: readonly Cited[]): Finding[] {
  const trace = traces.find(({ place }) => !cited.some(({ item }) => item.id === place.source));
  return trace
    ? [finding("wrong-citation", trace, () => `This is in ${trace.place.source}, but not in what the sentence cites.`)]
    : [];
}
