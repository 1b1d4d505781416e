import { Library } from "./binding/passages/library.js";
import { Records } from "./binding/records/records.js";
import type { Evidence, Policy } from "./contract.js";
import { readStatements, type Statement } from "./draft/statements.js";
import type { Citations, Cited } from "./evidence/citations.js";
import { cellPassage, type Passage, type Sentence, textPassage } from "./evidence/passages.js";
import { type Finding, finding, isEnforced, type Reading, type Trace } from "./findings.js";
import { checkAnswer, truthOf, yesOrNoQuestion } from "./rules/answer.js";
import { checkLanguage, checkLegibility, isTooLong, tooLong } from "./rules/legibility.js";
import { checkLinks } from "./rules/link.js";
import { PassageJudge } from "./rules/passages/judge.js";
import { checkQuotations, opensQuotation, quotingText } from "./rules/quotation.js";
import { RecordJudge } from "./rules/records/judge.js";
import { checkSubstance, checkVocabulary } from "./rules/vocabulary.js";
import { scan } from "./values/scan.js";
import type { Reader, Token } from "./values/token.js";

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

const LONGEST_QUESTION = 2_000;
const withholds = ({ class: findingClass }: Finding): boolean => isEnforced(findingClass, "standard");
const faultsIn = ({ findings }: Reading): number => findings.filter(withholds).length;

function passageOf(inquiry: Inquiry, item: Evidence & { kind: "text" }): Passage {
  const passage = inquiry.passages.get(item) ?? textPassage(item, inquiry.reader);
  inquiry.passages.set(item, passage);
  return passage;
}

/** Each clause may rest on either kind of evidence, but must rest wholly on one. */
function merge({ tokens }: Statement, first: Reading, second: Reading): Reading {
  const [findings, traces]: [Finding[], Trace[]] = [[], []];
  const starts = tokens
    .filter(
      (token, at) =>
        at === 0 ||
        token.clause !== tokens[at - 1]?.clause ||
        (token.role === "relative" && tokens[at - 1]?.key === ","),
    )
    .map(({ start }) => start);
  for (const [index, start] of starts.entries()) {
    const isInside = (span: { start: number }): boolean =>
      (index === 0 || span.start >= start) && span.start < (starts[index + 1] ?? Number.POSITIVE_INFINITY);
    const cost = (reading: Reading): number =>
      reading.findings.filter((one) => withholds(one) && isInside(one)).length +
      (reading.traces.some(isInside) ? 0 : 0.5);
    const chosen = cost(second) < cost(first) ? second : first;
    findings.push(...chosen.findings.filter(isInside));
    traces.push(...chosen.traces.filter(isInside));
  }
  return {
    findings,
    traces,
    known: first.known.map((isKnown, at) => isKnown || second.known[at] === true),
    factual: new Set([...first.factual, ...second.factual]),
  };
}

/** Judges the statements of one draft in order, against tables, JSON and text. */
class Judge {
  private readonly question: readonly Token[];
  private readonly echoes: readonly Token[];
  private readonly records: Records | undefined;
  private readonly recordJudge: RecordJudge | undefined;
  private passageJudge: PassageJudge | null | undefined;

  constructor(
    private readonly inquiry: Inquiry,
    private readonly statements: readonly Statement[],
    private readonly confinement: Confinement | undefined,
  ) {
    const items = confinement ? [confinement.item] : inquiry.items;
    this.question = scan(inquiry.question.slice(-LONGEST_QUESTION), inquiry.reader);
    // A word that a passage has can be vouched for only by that passage, and not by a table's figure beside it.
    const isMixed = items.some(({ kind }) => kind !== "text");
    const texts = items.flatMap((item) => (item.kind === "text" && isMixed ? item.text.toLowerCase() : []));
    this.echoes = this.question.filter(
      ({ isContent, word, term }) => !isContent || word?.list || !texts.some((text) => text.includes(term)),
    );
    const mentioned = [...statements.flatMap(({ tokens }) => tokens), ...this.question];
    this.records = items.some(({ kind }) => kind !== "text")
      ? new Records(items, mentioned, inquiry.reader)
      : undefined;
    this.recordJudge = this.records && new RecordJudge(this.records, this.question);
  }

  /** Built only when a statement needs it, since most tables hold no prose. */
  private passages(): PassageJudge | null {
    if (this.passageJudge !== undefined) return this.passageJudge;
    const { inquiry, confinement } = this;
    const texts = (confinement ? [confinement.item] : inquiry.items).flatMap((item) =>
      item.kind === "text" ? passageOf(inquiry, item) : [],
    );
    const cells =
      this.records?.cells.prose.flatMap(({ field, rows }) =>
        rows.slice(0, 5).map((row) => cellPassage(field, row, inquiry.reader)),
      ) ?? [];
    const [only] = texts;
    const isShared = only !== undefined && texts.length === 1 && cells.length === 0;
    const library =
      (isShared ? inquiry.libraries.get(only) : undefined) ??
      (texts.length + cells.length > 0 ? new Library([...texts, ...cells]) : undefined);
    if (isShared && library) inquiry.libraries.set(only, library);
    this.passageJudge = library ? new PassageJudge(library, this.statements, this.question) : null;
    return this.passageJudge;
  }

  private withVocabulary(statement: Statement, reading: Reading): Reading {
    // Courtesy binds no fact, so only its names and values have to hold.
    const isAboutFact = (one: Finding): boolean =>
      statement.tokens.some((token, at) => token.start === one.start && (token.isValue || (token.capital && at > 0)));
    const findings = statement.framing ? reading.findings.filter(isAboutFact) : reading.findings;
    return {
      ...reading,
      findings: [...findings, ...checkVocabulary(statement, reading, reading.rows ? this.echoes : this.question)],
    };
  }

  private readPassages(
    statement: Statement,
    cited: readonly Cited[],
    judge: PassageJudge,
    subject: Reading | undefined,
  ): Reading {
    const { confinement } = this;
    const isOtherRow = ({ passage: { cell, item } }: Sentence): boolean => {
      const named = cell
        ? (subject?.rows?.get(cell.field.relation) ??
          cited.flatMap((one) => (one.item === item ? (one.row ?? []) : [])))
        : [];
      return named.length > 0 && !named.includes(cell?.row ?? -1);
    };
    const isInReach = (sentence: Sentence): boolean =>
      !isOtherRow(sentence) &&
      (confinement?.item.kind !== "text" || (sentence.end > confinement.from && sentence.start < confinement.to));
    const isCited = (sentence: Sentence): boolean =>
      isInReach(sentence) && (cited.length === 0 || cited.some(({ item }) => item === sentence.passage.item));
    const reading = this.complete(statement, judge.read(statement, isCited));
    if (cited.length === 0 || confinement || faultsIn(reading) === 0) return reading;
    const uncited = this.complete(statement, judge.read(statement, isInReach));
    const source = uncited.traces.find(({ place }) => !cited.some(({ item }) => item.id === place.source));
    if (faultsIn(uncited) > 0 || !source) return reading;
    return {
      ...uncited,
      findings: [
        finding(
          "wrong-citation",
          source,
          () => `This is in ${source.place.source}, but not in what the sentence cites.`,
        ),
      ],
    };
  }

  private complete(statement: Statement, reading: Reading): Reading {
    const read = this.withVocabulary(statement, reading);
    return faultsIn(read) > 0 ? read : { ...read, findings: [...read.findings, ...checkSubstance(statement, read)] };
  }

  read(statement: Statement, cited: readonly Cited[]): Reading {
    const fromRecords = this.recordJudge && this.complete(statement, this.recordJudge.read(statement, cited));
    const judge =
      fromRecords && faultsIn(fromRecords) === 0 && (fromRecords.traces.length > 0 || statement.leads)
        ? null
        : this.passages();
    const fromText = judge ? this.readPassages(statement, cited, judge, fromRecords) : undefined;
    if (!fromRecords || !fromText)
      return (
        fromRecords ?? fromText ?? this.complete(statement, { findings: [], traces: [], known: [], factual: new Set() })
      );
    // A passage cannot vouch for what a table shows to be false.
    const isRefuted =
      fromRecords.known.every(Boolean) &&
      fromRecords.findings.some(
        (one) => one.class === "polarity-mismatch" && !statement.tokens.some(({ role }) => role === "negator"),
      );
    if (isRefuted && fromText.traces.some(({ place }) => place.from !== undefined) && fromText.traces.length <= 3)
      return fromRecords;
    return faultsIn(fromText) === 0 ? fromText : merge(statement, fromRecords, fromText);
  }

  /** Reads the question as a statement, to learn whether its answer is yes. */
  answerToQuestion(): boolean | undefined {
    const { inquiry } = this;
    const asked = yesOrNoQuestion(readStatements(inquiry.question.slice(-LONGEST_QUESTION), inquiry.reader, undefined));
    // A question's wording is too loose to be settled against prose, and "any" asks about no one row.
    if (!asked || !this.records || asked.tokens.some(({ key }) => /^(?:any|anyone|anything|or)$/.test(key)))
      return undefined;
    const reading = new RecordJudge(this.records, []).read(asked, []);
    return reading.known.every(Boolean) ? truthOf(reading) : undefined;
  }

  rule(at: number, isInQuotation: boolean): Ruling {
    const { inquiry, statements, confinement } = this;
    const statement = statements[at] as Statement;
    const resolved = statement.citations.map((mark) => ({ mark, cited: inquiry.citations.resolve(mark.text) }));
    const cited = confinement ? [{ item: confinement.item }] : [...new Set(resolved.map((one) => one.cited))].flat();
    const reading = isTooLong(statement) ? tooLong(statement) : this.read(statement, statement.framing ? [] : cited);
    const sources = cited.length > 0 ? [...new Set(cited.map(({ item }) => item))] : inquiry.items;
    const foreign = faultsIn(reading) > 0 ? checkLanguage(statement, reading) : [];
    const statesFact = reading.factual.size > 0 && !statement.framing;
    const lacksCitation =
      inquiry.policy.citations === "required" &&
      cited.length === 0 &&
      statesFact &&
      !(statement.leads && !statement.tokens.some(({ isValue }) => isValue));
    const findings = [
      ...checkLegibility(statement),
      ...resolved
        .filter((one) => one.cited.length === 0)
        .map(({ mark }) =>
          finding("invalid-citation", mark, () => `[${mark.text}] is not in this request's evidence.`),
        ),
      ...(lacksCitation ? [finding("missing-citation", statement, () => "This sentence cites nothing.")] : []),
      ...checkLinks(statement, sources, inquiry.reader),
      ...checkQuotations(
        statement,
        statement.block.isQuoted
          ? `"${statement.text.replace(/["“”]/g, "…")}"`
          : quotingText(statements, at, isInQuotation),
        sources,
      ),
      ...(foreign.length > 0 ? foreign : reading.findings),
    ];
    return { statement, findings, traces: reading.traces, cited, statesFact };
  }

  rulings(): Ruling[] {
    let isInQuotation = false;
    const rulings = this.statements.map((statement, at) => {
      const ruling = this.rule(at, isInQuotation && statement.block === this.statements[at - 1]?.block);
      isInQuotation =
        (isInQuotation && statement.block === this.statements[at - 1]?.block) !== opensQuotation(statement.text);
      return ruling;
    });
    let truth: boolean | undefined | null = null;
    for (const [at, { statement, findings }] of rulings.entries()) {
      if (!statement.answer) continue;
      if (truth === null) truth = this.answerToQuestion();
      const support = rulings
        .slice(at, at + 4)
        .filter((ruling) => ruling.statesFact && !ruling.findings.some(withholds));
      findings.push(
        ...checkAnswer(
          statement.answer,
          truth,
          this.question,
          support.map((ruling) => ruling.statement),
          (word) => this.records !== undefined || (this.passages()?.isAnywhere(word) ?? false),
        ),
      );
    }
    return rulings;
  }
}

export function judge(draft: string, inquiry: Inquiry, confinement?: Confinement): Ruling[] {
  const statements = readStatements(draft, inquiry.reader, (label) => inquiry.citations.resolve(label).length > 0);
  const rulings = new Judge(inquiry, statements, confinement).rulings();
  if (inquiry.items.length > 0) return rulings;
  return rulings.map((ruling) => {
    const { statement, findings } = ruling;
    const isCourtesy = statement.framing !== undefined && !findings.some(withholds);
    return isCourtesy
      ? ruling
      : { ...ruling, findings: [finding("no-evidence", statement, () => "Nothing was fetched for this request.")] };
  });
}
