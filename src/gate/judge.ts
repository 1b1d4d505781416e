import type { Library } from "./binding/passages/library.js";
import type { Evidence, Policy } from "./contract.js";
import { readStatements, type Statement } from "./draft/statements.js";
import type { Citations, Cited } from "./evidence/citations.js";
import type { Passage } from "./evidence/passages.js";
import { type Finding, finding, type Trace } from "./findings.js";
import { Readings } from "./readings.js";
import { checkAnswer } from "./rules/answer.js";
import { checkInvalidCitations, checkUncited } from "./rules/citation.js";
import { checkLanguage } from "./rules/language.js";
import { checkLegibility } from "./rules/legibility.js";
import { isTooLong, tooLong } from "./rules/length.js";
import { checkLinks } from "./rules/link.js";
import { checkQuotations, quotingTexts } from "./rules/quotation.js";
import type { Reader } from "./values/token.js";
import { isFaultless } from "./weigh.js";

/** All that one request gives the rules to go on. */
export interface Inquiry {
  readonly policy: Policy;
  readonly reader: Reader;
  readonly items: readonly Evidence[];
  readonly citations: Citations;
  readonly question: string;
  /** Passages are read once, however many drafts or assertions are judged against them. */
  readonly passages: Map<Evidence, Passage>;
  readonly libraries: Map<Passage, Library>;
}

/** For an assertion: the one source, and the part of it, that its claim may draw on. */
export interface Confinement {
  readonly item: Evidence;
  readonly from: number;
  readonly to: number;
}

export interface Ruling {
  readonly statement: Statement;
  readonly findings: Finding[];
  readonly traces: readonly Trace[];
  readonly cited: readonly Cited[];
  readonly statesFact: boolean;
}

/** How many statements, its own among them, may bear out a "Yes" or a "No". */
const ANSWER_REACH = 4;

function ruleOn(statement: Statement, quoting: string, readings: Readings): Ruling {
  const { inquiry, confinement } = readings;
  const resolved = statement.citations.map(({ text }) => inquiry.citations.resolve(text));
  const cited = confinement ? [{ item: confinement.item }] : [...new Set(resolved)].flat();
  const sources = cited.length > 0 ? [...new Set(cited.map(({ item }) => item))] : inquiry.items;
  const reading = isTooLong(statement) ? tooLong(statement) : readings.read(statement, statement.framing ? [] : cited);
  const foreign = isFaultless(reading) ? [] : checkLanguage(statement, reading);
  const statesFact = reading.factual.size > 0 && !statement.framing;
  const lacksCitation = inquiry.policy.citations === "required" && statesFact && cited.length === 0;
  const findings = [
    ...checkLegibility(statement),
    ...checkInvalidCitations(statement, resolved),
    ...(lacksCitation ? checkUncited(statement) : []),
    ...checkLinks(statement, sources, inquiry.reader),
    ...checkQuotations(statement, quoting, sources),
    ...(foreign.length > 0 ? foreign : reading.findings),
  ];
  return { statement, findings, traces: reading.traces, cited, statesFact };
}

/** A "Yes" or a "No" rests on the statements after it, so it is judged once they have been. */
function ruleOnAnswers(rulings: readonly Ruling[], readings: Readings): void {
  if (!rulings.some(({ statement }) => statement.answer)) return;
  const truth = readings.answerToQuestion();
  for (const [at, { statement, findings }] of rulings.entries()) {
    if (!statement.answer) continue;
    const sound = rulings.slice(at, at + ANSWER_REACH).filter((ruling) => ruling.statesFact && isFaultless(ruling));
    const support = sound.map((ruling) => ruling.statement);
    findings.push(
      ...checkAnswer(statement.answer, truth, readings.question, support, (word) => readings.mayHave(word)),
    );
  }
}

/** Only courtesy can stand when nothing was fetched. */
function withoutEvidence(ruling: Ruling): Ruling {
  const { statement } = ruling;
  if (statement.framing && isFaultless(ruling)) return ruling;
  return { ...ruling, findings: [finding("no-evidence", statement, () => "Nothing was fetched for this request.")] };
}

/** Judges the statements of one draft in order, against tables, JSON and text. */
export function judge(draft: string, inquiry: Inquiry, confinement?: Confinement): Ruling[] {
  const statements = readStatements(draft, inquiry.reader, (label) => inquiry.citations.resolve(label).length > 0);
  const readings = new Readings(inquiry, statements, confinement);
  const quoting = quotingTexts(statements);
  const rulings = statements.map((statement, at) => ruleOn(statement, quoting[at] as string, readings));
  ruleOnAnswers(rulings, readings);
  return inquiry.items.length > 0 ? rulings : rulings.map(withoutEvidence);
}
