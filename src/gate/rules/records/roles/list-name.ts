import type { Term } from "../../../evidence/label.js";
import type { Field } from "../../../evidence/relation.js";
import type { Token } from "../../../values/token.js";
import type { Placed } from "../placed.js";
import { isTelling, roleAt } from "../wording.js";

const QUALIFYING_LIST_STEMS =
  /^(?:family|prior|previous|former|exclu|absent|missing|stop|denied|rejected|removed|failed|may$)/;
const QUALIFYING_COLUMN_STEMS = /^(?:allerg|contraind|oppos|intoleran)/;
const LOOSE_MATCH = 0.65;

const isList = ({ relation }: Field): boolean => relation.parent !== undefined && relation.fields.length === 1;

/** The word of a column's name without which its cells would mean something else. */
function qualifierOf(field: Field): Term | undefined {
  if (!isList(field)) return field.terms.find((term) => isTelling(term) && QUALIFYING_COLUMN_STEMS.test(term.word.key));
  return field.terms.find(({ word }) => QUALIFYING_LIST_STEMS.test(word.key) || QUALIFYING_COLUMN_STEMS.test(word.key));
}

function isSaid({ claim: { parse, statement }, mention, field }: Placed, qualifier: Term): boolean {
  const clause = parse.around(mention.first, "clause");
  if (qualifier.word.role === "may") return clause.some((at) => at < mention.first && roleAt(parse, at) === "may");
  const saysIt = ({ word, role }: Token): boolean => {
    if (role === "negator") return true;
    const hits = word ? parse.records.labels.hits(word) : [];
    return hits.some(({ term, match }) => term.word === qualifier.word && (match > LOOSE_MATCH || isList(field)));
  };
  if (clause.some((at) => saysIt(parse.tokens[at] as Token)) || statement.parent?.tokens.some(saysIt)) return true;
  // A bare "Penicillin." takes its sense from the question.
  return parse.verbs.size === 0 && parse.surroundings.some(({ tokens }) => tokens.some(saysIt));
}

/** What is in a list called `excludes` or `may_contain` must be said to be excluded, or only possible. */
export function checkListName(placed: Placed): void {
  const { claim, mention, field } = placed;
  const qualifier = qualifierOf(field);
  if (!qualifier || isSaid(placed, qualifier)) return;
  claim.parse.report("polarity-mismatch", mention, () => `${claim.parse.words(mention)} is under ${field.name}.`);
}
