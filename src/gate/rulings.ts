import { readClaims, readQuestion } from "./claims/read.js";
import type { Context, Reading } from "./claims/reading.js";
import type { Evidence } from "./contract.js";
import { readStatements, type Statement } from "./draft/statements.js";
import { asksYesOrNo, checkAnswer, checkNamesGiven } from "./evaluate/answer.js";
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
import type { Token } from "./values/token.js";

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

/** A "Yes" or a "No" rests on the statements after it, so it is checked once they have been. */
function ruleOnAnswers(rulings: readonly Ruling[], question: Statement | undefined, facts: Facts): void {
  let asked: Ledger | undefined;
  for (const [at, { statement, findings }] of rulings.entries()) {
    if (!statement.answer) continue;
    asked ??= question && evaluate(readClaims(question, { facts, cited: [] }), new Session(undefined), undefined);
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

/** A draft that opens with nothing but names gives them as the answer. */
function ruleOnNames([first]: readonly Ruling[], question: Statement | undefined, facts: Facts): void {
  const reading = first?.ledger?.reading;
  if (!question || !reading?.mentions.length || reading.statement.leads || reading.statement.block.kind !== "line")
    return;
  const isName = (token: Token): boolean =>
    reading.mentions.some(({ kind, tokens }) => kind === "name" && tokens.includes(token));
  if (reading.tokens.every((token) => !token.verb && (!token.isContent || isName(token))))
    first?.findings.push(...checkNamesGiven(reading, readClaims(question, { facts, cited: [] })));
}

/** Reads and evaluates the statements of one draft, in order. */
export function ruleOnDraft(draft: string, inquiry: Inquiry, confinement?: Confinement): Ruling[] {
  const { reader, citations } = inquiry;
  const statements = readStatements(draft, reader, (label) => citations.resolve(label).length > 0);
  const asking = readStatements(inquiry.question.slice(-LONGEST_QUESTION), reader, undefined).filter(
    (one) => !isTooLong(one),
  );
  const { parts, passages } = openItems(inquiry.items, inquiry.opened, reader, confinement);
  const facts = new Facts(
    parts,
    passages,
    flatMap([...statements, ...asking], ({ tokens }) => tokens),
    reader,
  );
  const question = readQuestion(asking, facts);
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
  if (inquiry.items.length > 0) ruleOnAnswers(rulings, asking.findLast(asksYesOrNo), facts);
  ruleOnNames(rulings, asking.at(-1), facts);
  return rulings;
}
