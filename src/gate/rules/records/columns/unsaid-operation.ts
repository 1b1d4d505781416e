import type { Hit } from "../../../binding/records/label-index.js";
import { CALCULATION } from "../../../evidence/cell-index.js";
import type { Term } from "../../../evidence/label.js";
import type { Field } from "../../../evidence/relation.js";
import { wordSet } from "../../../rulebook/grammar.js";
import type { Token } from "../../../values/token.js";
import type { Placed } from "../placed.js";
import { isOwn, positionOf } from "../wording.js";

/** These must be said of any column, and the longer list of a calculator's. */
const OPERATIONS = wordSet("average median rounded");
const CALCULATOR_OPERATIONS = wordSet("average avg mean median rounded difference combined grand ratio minus");
const MIDDLES = wordSet("median average");
const MEDIAN = wordSet("median");
/** A heading or a lead-in weighs more than this; the question and the statement before weigh less. */
const HEADING_WEIGHT = 0.2;

function standsFor({ term, field: named }: Hit, operation: Term, field: Field): boolean {
  if (named !== field) return false;
  if (isOwn(term)) return positionOf(term) === positionOf(operation);
  return !field.ownTerms.some((own) => own.word === term.word);
}

/** An average given as a plain figure: neither the draft nor what it stands under has a word for the operation. */
export function hidesOperation({ claim: { parse }, field }: Placed): boolean {
  const isCalculated = field.relation.item.template === CALCULATION;
  const operations = isCalculated ? CALCULATOR_OPERATIONS : OPERATIONS;
  const operation = field.ownTerms.find(({ word }) => operations.has(word.key));
  if (!operation) return false;
  const saysIt = ({ word, isContent }: Token): boolean => {
    if (!word || !isContent) return false;
    const isOtherMiddle = MIDDLES.has(word.key) && MEDIAN.has(word.key) !== field.has(MEDIAN);
    return !isOtherMiddle && parse.records.labels.hits(word).some((hit) => standsFor(hit, operation, field));
  };
  if (parse.tokens.some(saysIt)) return false;
  return !parse.surroundings.some(
    ({ tokens, weight }) => (!isCalculated || weight > HEADING_WEIGHT) && tokens.some(saysIt),
  );
}
