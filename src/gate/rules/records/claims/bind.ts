import { type BoundClaim, constraintsOf, namesOneRow, type RecordClaim } from "../../../binding/records/claim.js";
import { isConstraint } from "../../../binding/records/discourse.js";
import type { Frame } from "../../../binding/records/frames.js";
import { givenRows, type Mention, type Option } from "../../../binding/records/mention.js";
import { type Selection, select } from "../../../binding/records/select.js";
import type { Cited } from "../../../evidence/citations.js";
import { checkCitation } from "../citation.js";
import { reportMisattribution } from "../misattribution.js";
import { checkQuantifier } from "../quantifier.js";
import { checkRanking } from "../ranking.js";
import { countedRelations, hasManyRows, isTally } from "../sets.js";
import { checkSubject } from "../subject.js";
import { checkTally, countsWhatFollows } from "../tally.js";
import { withImpliedRow } from "./implied-row.js";

const isFound = ({ options }: Mention): boolean => options.length > 0;
const isExtreme = ({ kind }: Mention): boolean => kind === "extreme";

/** The one record that a claim describes. A superlative that names no row is about the table that its noun fits. */
function selectRecord(claim: RecordClaim, extreme: Mention | undefined): Selection | undefined {
  const { parse } = claim;
  const constraints = constraintsOf(claim);
  if (extreme && !constraints.some(hasManyRows)) {
    const [relation] = countedRelations(claim, parse.around(extreme.first, "phrase"));
    if (relation) constraints.push(givenRows(relation, relation.allRows, extreme));
  }
  const selection = select(constraints, parse.records);
  if (!selection) reportMisattribution(claim);
  return selection;
}

/** The rows that a claim counts or quantifies. */
function selectSet(claim: RecordClaim): Selection | undefined {
  const [tally, whole] = claim.aboutSet.filter(isTally);
  const set = tally ? checkTally(claim, tally, whole) : checkQuantifier(claim, claim.aboutSet[0] as Mention);
  if (!set) return undefined;
  const optionIn = ({ options }: Mention): Option =>
    options.find(({ relation }) => relation === set.relation) ?? (options[0] as Option);
  return {
    rows: new Map([[set.relation, set.rows]]),
    chosen: new Map(claim.stated.map((mention) => [mention, optionIn(mention)])),
  };
}

function noteFocus({ statement, discourse, frame, inherited }: RecordClaim): void {
  if (statement.framing) return;
  discourse.focus = inherited.concat(frame.own.concat(frame.shared).filter(isConstraint)).filter(isFound);
}

function noteRows(claim: BoundClaim, extreme: Mention | undefined, isCounted: boolean): void {
  const { statement, discourse, selection, stated } = claim;
  if (statement.framing) return;
  for (const [relation, rows] of selection.rows) {
    discourse.noteRows({ relation, rows }, statement.block.paragraph, isCounted);
    // After "the largest balance is $900", "it" is the row that has it.
    if (extreme && rows.length === 1 && !stated.some(namesOneRow))
      discourse.focus = [givenRows(relation, rows, extreme), ...discourse.focus];
  }
}

function bindFacts(claim: RecordClaim, frames: readonly Frame[], cited: readonly Cited[]): BoundClaim | undefined {
  const extreme = claim.aboutSet.find(isExtreme);
  const isCounted = !claim.aboutSet.every(isExtreme) && claim.stated.every(isFound);
  const selection = isCounted && !extreme ? selectSet(claim) : selectRecord(claim, extreme);
  noteFocus(claim);
  if (!selection) return undefined;
  const bound = checkCitation({ ...claim, selection }, cited, isCounted);
  checkRanking(bound, extreme, frames);
  if (!isCounted && !claim.isAnyRow) checkSubject(bound, cited);
  noteRows(bound, extreme, isCounted);
  return bound;
}

/** Finds the rows that a claim is about and leaves them in view for the next. If none fit, it reports why. */
export function bind(said: RecordClaim, frames: readonly Frame[], cited: readonly Cited[]): BoundClaim | undefined {
  const claim = countsWhatFollows(said, frames) ? { ...said, aboutSet: [], isAnyRow: true } : said;
  if (claim.stated.length + claim.aboutSet.length > 0) return bindFacts(withImpliedRow(claim, frames), frames, cited);
  const inView = select(constraintsOf(claim), claim.parse.records);
  return { ...claim, selection: inView ?? { rows: new Map(), chosen: new Map() } };
}
