import { Library } from "./binding/passages/library.js";
import { Records } from "./binding/records/records.js";
import type { Evidence, TextEvidence } from "./contract.js";
import { readStatements, type Statement } from "./draft/statements.js";
import type { Cited } from "./evidence/citations.js";
import { cellPassage, type Passage, type Sentence, textPassage } from "./evidence/passages.js";
import type { Finding, Reading } from "./findings.js";
import type { Confinement, Inquiry } from "./judge.js";
import { truthOf, yesOrNoQuestion } from "./rules/answer.js";
import { checkWrongCitation } from "./rules/citation.js";
import { PassageJudge } from "./rules/passages/judge.js";
import { RecordJudge } from "./rules/records/judge.js";
import { checkSubstance } from "./rules/substance.js";
import { checkVocabulary } from "./rules/vocabulary.js";
import { scan } from "./values/scan.js";
import type { Token } from "./values/token.js";
import { isFaultless, needsNoPassage, weigh } from "./weigh.js";

const LONGEST_QUESTION = 2_000;
/** Of the cells that hold the same prose. */
const MOST_ROWS = 5;
const UNBOUND: Reading = { findings: [], traces: [], known: [], factual: new Set() };

/** A word that a passage has can be vouched for only by that passage, and not by a table's figure beside it. */
function echoesBesideRecords(question: readonly Token[], items: readonly Evidence[]): Token[] {
  const texts = items.flatMap((item) => (item.kind === "text" ? item.text.toLowerCase() : []));
  return question.filter(
    (token) => !token.isContent || token.word?.list || !texts.some((text) => text.includes(token.term)),
  );
}

/** Courtesy binds no fact, so only its names and values have to hold. */
function isOnNameOrValue({ tokens }: Statement, { start }: Finding): boolean {
  return tokens.some((token, at) => token.start === start && (token.isValue || (token.capital && at > 0)));
}

/** Adds the findings on the words and clauses that a reading leaves unbound. */
function complete(statement: Statement, reading: Reading, echoes: readonly Token[]): Reading {
  const bound = reading.findings.filter((one) => !statement.framing || isOnNameOrValue(statement, one));
  const findings = bound.concat(checkVocabulary(statement, reading, echoes));
  if (isFaultless({ findings })) findings.push(...checkSubstance(statement, reading));
  return { ...reading, findings };
}

/** Prose in a cell is about its own row, so it cannot bear out a statement that names or cites another. */
function isInOtherRow({ cell, item }: Passage, cited: readonly Cited[], fromRecords: Reading | undefined): boolean {
  if (!cell) return false;
  const rows =
    fromRecords?.rows?.get(cell.field.relation) ?? cited.flatMap((one) => (one.item === item ? (one.row ?? []) : []));
  return rows.length > 0 && !rows.includes(cell.row);
}

function isConfined({ start, end }: Sentence, confinement: Confinement | undefined): boolean {
  return confinement?.item.kind !== "text" || (end > confinement.from && start < confinement.to);
}

function passageOf({ passages, reader }: Inquiry, item: TextEvidence): Passage {
  const passage = passages.get(item) ?? textPassage(item, reader);
  passages.set(item, passage);
  return passage;
}

/** Assertions often quote one passage, so its library is kept. */
function libraryOf({ libraries }: Inquiry, passages: readonly Passage[]): Library {
  const [only] = passages;
  if (!only || only.cell || passages.length > 1) return new Library(passages);
  const library = libraries.get(only) ?? new Library(passages);
  libraries.set(only, library);
  return library;
}

/** Reads each statement of one draft against the kind of evidence that accounts for it best. */
export class Readings {
  readonly question: readonly Token[];
  private readonly items: readonly Evidence[];
  private readonly records: Records | undefined;
  private readonly recordJudge: RecordJudge | undefined;
  private readonly echoes: readonly Token[] = [];
  private text: { readonly judge: PassageJudge | undefined } | undefined;

  constructor(
    readonly inquiry: Inquiry,
    private readonly statements: readonly Statement[],
    readonly confinement: Confinement | undefined,
  ) {
    this.items = confinement ? [confinement.item] : inquiry.items;
    this.question = scan(inquiry.question.slice(-LONGEST_QUESTION), inquiry.reader);
    if (this.items.every(({ kind }) => kind === "text")) return;
    const mentioned = statements.flatMap(({ tokens }) => tokens).concat(this.question);
    this.echoes = echoesBesideRecords(this.question, this.items);
    this.records = new Records(this.items, mentioned, inquiry.reader);
    this.recordJudge = new RecordJudge(this.records, this.question);
  }

  /** Built only when a statement needs it, since most tables hold no prose. */
  private passageJudge(): PassageJudge | undefined {
    if (this.text) return this.text.judge;
    const { inquiry } = this;
    const passages = this.items.flatMap((item) => (item.kind === "text" ? passageOf(inquiry, item) : []));
    for (const { field, rows } of this.records?.cells.prose ?? [])
      for (const row of rows.slice(0, MOST_ROWS)) passages.push(cellPassage(field, row, inquiry.reader));
    const library = passages.length > 0 ? libraryOf(inquiry, passages) : undefined;
    this.text = { judge: library && new PassageJudge(library, this.statements, this.question) };
    return this.text.judge;
  }

  private readText(
    statement: Statement,
    cited: readonly Cited[],
    fromRecords: Reading | undefined,
  ): Reading | undefined {
    const passageJudge = this.passageJudge();
    if (!passageJudge) return undefined;
    const isInReach = (sentence: Sentence): boolean =>
      isConfined(sentence, this.confinement) && !isInOtherRow(sentence.passage, cited, fromRecords);
    const isCited = (sentence: Sentence): boolean =>
      cited.some(({ item }) => item === sentence.passage.item) && isInReach(sentence);
    const readIn = (isAllowed: typeof isInReach): Reading =>
      complete(statement, passageJudge.read(statement, isAllowed), this.question);
    if (cited.length === 0) return readIn(isInReach);
    const reading = readIn(isCited);
    if (this.confinement || isFaultless(reading)) return reading;
    const uncited = readIn(isInReach);
    const findings = isFaultless(uncited) ? checkWrongCitation(uncited, cited) : [];
    return findings.length > 0 ? { ...uncited, findings } : reading;
  }

  read(statement: Statement, cited: readonly Cited[]): Reading {
    if (!this.recordJudge)
      return this.readText(statement, cited, undefined) ?? complete(statement, UNBOUND, this.question);
    const reading = this.recordJudge.read(statement, cited);
    const fromRecords = complete(statement, reading, reading.rows ? this.echoes : this.question);
    if (needsNoPassage(statement, fromRecords)) return fromRecords;
    const fromText = this.readText(statement, cited, fromRecords);
    return fromText ? weigh(statement, fromRecords, fromText) : fromRecords;
  }

  /** Reads the question as a statement, to learn whether its answer is yes. It is too loose to be settled by prose. */
  answerToQuestion(): boolean | undefined {
    if (!this.records) return undefined;
    const { question, reader } = this.inquiry;
    const asked = yesOrNoQuestion(readStatements(question.slice(-LONGEST_QUESTION), reader, undefined));
    return asked && truthOf(new RecordJudge(this.records, []).read(asked, []));
  }

  /** Whether the evidence may speak of a word. Only passages can show that it does not. */
  mayHave(word: Token): boolean {
    return this.records !== undefined || this.passageJudge()?.isAnywhere(word) === true;
  }
}
