import type { Evidence } from "../contract.js";
import type { Statement } from "../draft/statements.js";
import type { Cited } from "../evidence/citations.js";
import { type Finding, refuted, type Trace } from "../findings.js";
import type { Token } from "../values/token.js";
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

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
const isSourcesLabel = (tokens: readonly Token[]): boolean =>
  tokens[0]?.is("citing") === true && (tokens.length === 1 || tokens[1]?.key === ":");

/** A "Sources:" footer, or a line of one, that only gives the ids or titles of what it cites, or of what was fetched. */
export function isRightFooter({ tokens, parent, text }: Statement, sources: readonly Evidence[]): boolean {
  const isLabelled = isSourcesLabel(tokens) && tokens[0]?.key.startsWith("row") === false;
  if (!isLabelled && !(parent && parent.tokens.length <= 2 && isSourcesLabel(parent.tokens))) return false;
  let rest = ` ${plain(isLabelled ? text.slice(tokens[0]?.text.length) : text)} `;
  const names = sources
    .flatMap(({ id, title }) => [id, typeof title === "string" ? title : ""].map(plain))
    .filter(Boolean);
  for (const name of names.sort((a, b) => b.length - a.length)) rest = rest.replaceAll(` ${name} `, " ");
  return /^(?: and)? *$/.test(rest);
}
