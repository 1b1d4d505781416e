import { fieldOf } from "../../../binding/records/claim.js";
import type { Mention, Parse } from "../../../binding/records/mention.js";
import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { describeCell, type Placed, parentOf } from "../placed.js";
import { hitsAt, isClose, isOwn } from "../wording.js";

const DESCRIBING = wordSet("name type status state id code city country currency unit");
const LONGEST_OUTCOME = 4;
/** What it adds to the distance between two words that they are in different phrases. */
const PHRASE_BREAK = 5;

const isOutcome = (field: Field, row: number): boolean =>
  field.read(row).tokens.length <= LONGEST_OUTCOME && !field.has(DESCRIBING);

/** The other keys of a one-word cell's JSON object that hold short outcomes too. */
function siblingsOf({ field, row }: Placed): Field[] {
  const parent = parentOf(field);
  if (parent === "" || field.read(row).tokens.length !== 1 || field.has(DESCRIBING)) return [];
  return field.relation.fields.filter(
    (other) => other !== field && other.kind === "text" && parentOf(other) === parent && isOutcome(other, row),
  );
}

function distance(parse: Parse, { first, token }: Mention, at: number): number {
  return Math.abs(first - at) + (token.phrase === parse.tokens[at]?.phrase ? 0 : PHRASE_BREAK);
}

/** The siblings that the word at `at` gives this value to: none, if it is nearer to another of the `outcomes`. */
function namedAt(placed: Placed, at: number, siblings: readonly Field[], outcomes: readonly Mention[]): Field[] {
  const { claim, mention, field } = placed;
  const { parse } = claim;
  const own = distance(parse, mention, at);
  if (!parse.tokens[at]?.isContent || outcomes.some((other) => distance(parse, other, at) < own)) return [];
  const hits = hitsAt(parse, at).filter((hit) => isOwn(hit.term) && isClose(hit));
  if (hits.some((hit) => hit.field === field)) return [];
  const hasOwnOutcome = (sibling: Field): boolean =>
    outcomes.some((other) => fieldOf(claim, other) === sibling && distance(parse, other, at) <= own);
  return siblings.filter((sibling) => hits.some((hit) => hit.field === sibling) && !hasOwnOutcome(sibling));
}

/** In `{ document: "pass", address: "fail" }` each key that the draft names must have the value that it gives. */
export function checkSiblings(placed: Placed): void {
  const siblings = siblingsOf(placed);
  if (siblings.length === 0) return;
  const { claim, mention, field, row } = placed;
  const { parse } = claim;
  const outcomes = parse.mentions.filter(
    ({ kind, token, holders }) =>
      kind === "text" &&
      token.clause === mention.token.clause &&
      holders?.some((option) => option.field === field || siblings.includes(option.field as Field)),
  );
  for (const at of parse.around(mention.first, "clause")) {
    const named = parse.key(at) === "all" ? siblings : namedAt(placed, at, siblings, outcomes);
    const differing = named.find((sibling) => sibling.raw(row) !== field.raw(row));
    if (!differing) continue;
    parse.report("misattributed-value", mention, () => `${describeCell(differing, row)}.`);
    return;
  }
}
