import type { Restatement } from "../../binding/passages/restatement.js";
import { HONORIFICS } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { checkAddedCertainty } from "./added-certainty.js";
import { checkAddedConcession } from "./added-concession.js";
import { checkAddedScope } from "./added-scope.js";
import { checkBareNumbers } from "./bare-number.js";
import { checkChangedBound } from "./changed-bound.js";
import { checkChangedForce } from "./changed-force.js";
import { checkChangedTiming } from "./changed-timing.js";
import { checkDisplacedMentions } from "./displaced-mention.js";
import { checkDroppedConditions } from "./dropped-condition.js";
import { checkDroppedRestriction } from "./dropped-restriction.js";
import { checkDroppedThreshold } from "./dropped-threshold.js";
import { checkElidedSubject } from "./elided-subject.js";
import { checkExtendedList } from "./extended-list.js";
import { checkFilledGaps } from "./filled-gap.js";
import { checkFlippedSign } from "./flipped-sign.js";
import { checkInventedAddition } from "./invented-addition.js";
import { checkInventedCause } from "./invented-cause.js";
import { checkMisplacedParty } from "./misplaced-party.js";
import { checkMistakenChange } from "./mistaken-change.js";
import { checkOrphanedValue } from "./orphaned-value.js";
import { checkRepeatedMentions } from "./repeated-mention.js";
import { checkReversedCondition } from "./reversed-condition.js";
import { checkRivalNames } from "./rival-name.js";
import { checkRivalValues } from "./rival-value.js";
import { checkShiftedStart } from "./shifted-start.js";
import { checkSplicedClause } from "./spliced-clause.js";
import { checkStitchedNames } from "./stitched-name.js";
import { checkSubstitutedWord } from "./substituted-word.js";
import { checkSupersededText } from "./superseded-text.js";
import { checkSwappedAgent } from "./swapped-agent.js";
import { checkSwappedConjunction } from "./swapped-conjunction.js";
import { checkUnmatchedValue } from "./unmatched-value.js";
import { checkWrongOwner } from "./wrong-owner.js";
import { checkWrongParty } from "./wrong-party.js";
import { checkWrongSubject } from "./wrong-subject.js";

type Rule<Part = void> = (restatement: Restatement, part: Part) => void;

/** Rules that would describe one fault in several ways: the first to find something speaks for them all. */
function firstOf<Part = void>(...rules: Rule<Part>[]): Rule<Part> {
  return (restatement, part) => {
    const found = restatement.findings.length;
    for (const rule of rules) if (restatement.findings.length === found) rule(restatement, part);
  };
}

const checkQuantity = firstOf(
  checkFlippedSign,
  checkChangedTiming,
  checkMistakenChange,
  checkOrphanedValue,
  checkChangedBound,
);
const checkStrayWord = firstOf(checkWrongOwner, checkSubstitutedWord, checkExtendedList);

/** Each value is in its sentence, and says the same there. */
export function checkValues(restatement: Restatement): void {
  for (const at of restatement.indexes) {
    const token = restatement.tokens[at] as Token;
    if (!token.isValue || token.kind === "unreadable") continue;
    if (!restatement.isMatched(at)) checkUnmatchedValue(restatement, at);
    else if (token.quantity) checkQuantity(restatement, { stated: at, source: restatement.positionOf(at) });
  }
}

/** A word that is nowhere in the request is left to the rule on vocabulary. */
function isStray({ accounted, library, question }: Restatement, token: Token, at: number): boolean {
  if (accounted.has(at)) return false;
  return token.word?.list !== undefined || library.has(token) || question.some(({ term }) => term === token.term);
}

/** No real word stands in another word's place. */
function checkWords(restatement: Restatement): void {
  for (const at of restatement.indexes) {
    const token = restatement.tokens[at] as Token;
    if (!token.word || !token.isContent || token.role || HONORIFICS.has(token.key)) continue;
    if (restatement.isMatched(at)) checkMisplacedParty(restatement, at);
    else if (isStray(restatement, token, at)) checkStrayWord(restatement, at);
  }
}

export const PASSAGE_RULES: readonly Rule[] = [
  checkValues,
  checkRivalValues,
  checkRivalNames,
  checkDisplacedMentions,
  checkRepeatedMentions,
  checkBareNumbers,
  checkWords,
  checkFilledGaps,
  checkWrongParty,
  checkSwappedAgent,
  checkSplicedClause,
  checkElidedSubject,
  checkInventedCause,
  checkInventedAddition,
  checkStitchedNames,
  checkWrongSubject,
  firstOf(checkChangedForce, checkAddedCertainty),
  checkDroppedConditions,
  checkReversedCondition,
  checkSwappedConjunction,
  checkDroppedThreshold,
  checkDroppedRestriction,
  checkShiftedStart,
  checkAddedConcession,
  checkAddedScope,
  checkSupersededText,
];
