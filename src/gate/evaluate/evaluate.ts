/** The one evaluator. Each claim is proved, or leaves a finding that is refuted or untraced. */

import type { AtomicClaim } from "../claims/claim.js";
import type { Reading } from "../claims/reading.js";
import { checkAddresses } from "../crosstab/check.js";
import { applyGlossary } from "../glossary/settled.js";
import { checkCause } from "./cause.js";
import { evaluateInRows } from "./cell-value.js";
import { evaluateComparison } from "./comparison.js";
import { checkCoverage } from "./coverage.js";
import { checkEvent } from "./events.js";
import { evaluateExtreme } from "./extreme.js";
import { checkLabels } from "./labelling.js";
import { Ledger, type Session } from "./ledger.js";
import { evaluateInPassages, evaluateName } from "./passage-value.js";
import { evaluateRestatement } from "./restatement/index.js";
import { checkSides } from "./sides.js";
import { evaluateState } from "./state.js";
import { checkStatuses } from "./status.js";
import { evaluateTally } from "./tally.js";
import { checkWords } from "./words.js";

function evaluateClaim(claim: AtomicClaim, ledger: Ledger): void {
  switch (claim.kind) {
    case "value":
      return claim.frame
        ? evaluateInRows(claim.mention, claim.frame, ledger)
        : (claim.mention.first.isValue ? evaluateInPassages : evaluateName)(claim.mention, ledger);
    case "state":
      return evaluateState(claim, ledger);
    case "tally":
      return evaluateTally(claim, ledger);
    case "extreme":
      return evaluateExtreme(claim, ledger);
    case "comparison":
      return evaluateComparison(claim, ledger);
    case "restatement":
      return evaluateRestatement(claim, ledger);
  }
}

export function evaluate(reading: Reading, session: Session, previous: Ledger | undefined): Ledger {
  const ledger = new Ledger(reading, session, previous);
  // Courtesy claims nothing, but its names and values must still be real.
  const isClaimed = (claim: AtomicClaim): boolean =>
    !reading.statement.framing ||
    claim.kind === "restatement" ||
    (claim.kind === "value" && (/\d/.test(claim.mention.text) || claim.mention.first.capital));
  for (const claim of reading.claims) if (isClaimed(claim)) evaluateClaim(claim, ledger);
  checkAddresses(ledger);
  checkLabels(ledger);
  for (const cell of ledger.cells) {
    checkSides(cell, ledger);
    checkEvent(cell, ledger);
    checkCoverage(cell, ledger);
  }
  checkCause(ledger);
  checkStatuses(ledger);
  checkWords(ledger);
  applyGlossary(ledger);
  return ledger;
}
