import { readClaims, readQuestion } from "./claims/read.js";
import type { Context, Reading } from "./claims/reading.js";
import type { Evidence } from "./contract.js";
import { answersInFull, asksHowMany, invertedVerbIn } from "./draft/answer.js";
import { readStatements, type Statement } from "./draft/statements.js";
import { type Asked, checkAnswer, checkNamesGiven, namesGiven } from "./evaluate/answer.js";
import { checkCopy } from "./evaluate/doubts/copy.js";
import { evaluate } from "./evaluate/evaluate.js";
import { type Ledger, Session } from "./evaluate/ledger.js";
import type { Cited } from "./evidence/citations.js";
import { Facts } from "./evidence/facts.js";
import { type Confinement, openItems } from "./evidence/opened.js";
import { type Finding, refuted, type Trace, untraced, withholds } from "./findings.js";
import type { Inquiry } from "./inquiry.js";
import { distinct, flatMap } from "./lists.js";
import { checkCited, checkInvalidCitations, checkUncited, isRightFooter } from "./rules/citation.js";
import { checkLanguage } from "./rules/language.js";
import { checkLegibility } from "./rules/legibility.js";
import { isTooLong } from "./rules/length.js";
import { checkLinks } from "./rules/link.js";
import { checkQuotations, quotingTexts } from "./rules/quotation.js";
import type { Reader } from "./values/token.js";

export interface Ruling {
  readonly statement: Statement;
  readonly findings: Finding[];
  readonly traces: readonly Trace[];
  readonly cited: readonly Cited[];
  readonly statesFact: boolean;
  readonly ledger?: Ledger;
}

/** How many statements, its own among them, may bear out a "Yes" or a "No". */
const ANSWER_REACH = 4;
const LONGEST_QUESTION = 2_000;

const sourcesOf = (cited: readonly Cited[], { items }: Inquiry): readonly Evidence[] =>
  cited.length > 0 ? distinct(cited.map(({ item }) => item)) : items;

/** The findings on a statement's form, whatever it claims. */
function checkForm(statement: Statement, quoting: string, cited: readonly Cited[], inquiry: Inquiry): Finding[] {
  const resolved = statement.citations.map(({ text }) => inquiry.citations.resolve(text));
  const sources = sourcesOf(cited, inquiry);
  return [
    ...checkLegibility(statement),
    ...checkInvalidCitations(statement, resolved),
    ...checkLinks(statement, sources, inquiry.reader),
    ...checkQuotations(statement, quoting, sources),
  ];
}

function rulingOf(ledger: Ledger, form: readonly Finding[], { policy, items }: Inquiry): Ruling {
  const { reading, findings, traces, grounds, factual } = ledger;
  const { statement, context, accounted } = reading;
  const { cited } = context;
  const statesFact = factual.size > 0 && !statement.framing;
  const foreign = findings.some(withholds) ? checkLanguage(statement, accounted) : [];
  const all = [...form, ...(foreign.length > 0 ? foreign : findings), ...checkCited(grounds, cited)];
  if (policy.citations === "required" && statesFact && cited.length === 0) all.push(...checkUncited(statement));
  // Only talk can stand when nothing was fetched.
  const lacksEvidence = items.length === 0 && (!statement.framing || all.some(withholds));
  const isRefuted = all.some(({ certainty }) => certainty === "refuted");
  const nothing = (isRefuted ? refuted : untraced)(
    "no-evidence",
    statement,
    () => "Nothing was fetched for this request.",
  );
  return { statement, findings: lacksEvidence ? [nothing] : all, traces, cited, statesFact, ledger };
}

const evaluateAlone = (statement: Statement, facts: Facts): Ledger =>
  evaluate(readClaims(statement, { facts, cited: [] }), new Session(undefined), undefined);

function evaluateAsked(text: string, asking: readonly Statement[], facts: Facts, reader: Reader): Asked | undefined {
  const question = asking.findLast(({ tokens }) => invertedVerbIn(tokens));
  if (!question) return undefined;
  const [yes, no] = (answersInFull(text, question.tokens) ?? []).map((full) => {
    const [statement, other] = readStatements(full, reader, undefined);
    return statement && !other ? evaluateAlone(statement, facts) : undefined;
  });
  return { question: evaluateAlone(question, facts), yes, no };
}

/** A "Yes" or a "No" rests on the statements after it, so it is checked once they have been. */
function ruleOnAnswers(rulings: readonly Ruling[], asked: Asked | undefined): void {
  for (const [at, { statement, findings }] of rulings.entries()) {
    if (!statement.answer) continue;
    const sound = rulings.slice(at, at + ANSWER_REACH).filter((ruling) => ruling.statesFact);
    findings.push(
      ...checkAnswer(
        statement.answer,
        asked,
        flatMap(sound, ({ ledger }) => ledger?.reading ?? []),
      ),
    );
  }
}

/** A draft that opens with a fragment of names gives them as the answer. */
function ruleOnNames([first]: readonly Ruling[], question: Statement | undefined, facts: Facts): void {
  const reading = first?.ledger?.reading;
  if (!question || !reading?.mentions.length || reading.statement.leads || reading.statement.block.kind !== "line")
    return;
  const names = namesGiven(reading, question);
  if (names.length > 0)
    first?.findings.push(...checkNamesGiven(names, reading.statement, readClaims(question, { facts, cited: [] })));
}

/** Reads and evaluates the statements of one draft, in order. */
export function ruleOnDraft(draft: string, inquiry: Inquiry, confinement?: Confinement): Ruling[] {
  const { reader, citations } = inquiry;
  const statements = readStatements(draft, reader, (label) => citations.resolve(label).length > 0);
  const questionText = inquiry.question.slice(-LONGEST_QUESTION);
  const asking = readStatements(questionText, reader, undefined).filter((one) => !isTooLong(one));
  const { parts, passages } = openItems(inquiry.items, inquiry.opened, reader, confinement);
  const facts = new Facts(
    parts,
    passages,
    flatMap([...statements, ...asking], ({ tokens }) => tokens),
    reader,
  );
  const question = readQuestion(asking, facts);
  const howMany = asking.findLast(asksHowMany);
  const counting = howMany && facts.fields.length > 0 ? evaluateAlone(howMany, facts).reading : undefined;
  const session = new Session(inquiry.observe);
  const quoting = quotingTexts(statements);
  const readings = new Map<Statement | undefined, Reading>();
  const ledgers: Ledger[] = [];
  const finishes = statements.map((statement, at): (() => Ruling) => {
    const cited = confinement
      ? [{ item: confinement.item }]
      : distinct(flatMap(statement.citations, ({ text }) => citations.resolve(text)));
    const form = checkForm(statement, quoting[at] as string, cited, inquiry);
    if (isRightFooter(statement, sourcesOf(cited, inquiry)))
      return () => ({ statement, findings: form, traces: [], cited, statesFact: false });
    if (isTooLong(statement)) {
      const tooLong = untraced("unsupported-claim", statement, () => "This sentence is too long to be checked.");
      return () => ({ statement, findings: [...form, tooLong], traces: [], cited, statesFact: false });
    }
    const context: Context = {
      facts,
      question,
      counting,
      parent: readings.get(statement.parent),
      previous: ledgers.at(-1)?.reading,
      following: statements[at + 1],
      cited,
    };
    const ledger = evaluate(readClaims(statement, context), session, ledgers.at(-1));
    ledgers.push(ledger);
    readings.set(statement, ledger.reading);
    return () => rulingOf(ledger, form, inquiry);
  });
  for (const check of session.afterwards) check();
  if (facts.fields.length > 0) checkCopy(ledgers);
  const rulings = finishes.map((finish) => finish());
  if (inquiry.items.length > 0 && statements.some(({ answer }) => answer))
    ruleOnAnswers(rulings, evaluateAsked(questionText, asking, facts, reader));
  ruleOnNames(rulings, asking.at(-1), facts);
  return rulings;
}
