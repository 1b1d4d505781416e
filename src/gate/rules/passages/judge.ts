import { align } from "../../binding/passages/align.js";
import type { Library } from "../../binding/passages/library.js";
import { isAmong } from "../../binding/passages/match.js";
import { negationsOf } from "../../binding/passages/negation.js";
import { oppositesIn } from "../../binding/passages/opposites.js";
import { isParaphrase } from "../../binding/passages/paraphrase.js";
import { Restatement } from "../../binding/passages/restatement.js";
import { type Setting, settingsOf } from "../../binding/passages/setting.js";
import { factualPhrases, tracesOf } from "../../binding/passages/traces.js";
import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { finding, type Reading } from "../../findings.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { endsInS, isContent, isValue } from "../../values/token-queries.js";
import { checkPolarity } from "./polarity.js";
import { checkValues, PASSAGE_RULES } from "./rules.js";
import { checkSupersededText } from "./superseded-text.js";

/** A shorter sentence, such as "The excess is £50", takes its subject from around it. */
const VERBATIM_LENGTH = 15;
const LONGEST_LABEL = 5;
const MODALS = wordSet("must shall will may");

/** A whole sentence, repeated word for word under no heading, says what its source says. */
function isVerbatim({ tokens, source, topic, alignment, sentence }: Restatement): boolean {
  const { item } = sentence.passage;
  if (item.kind !== "text" || item.authorityRank || topic.length > 0) return false;
  if (alignment.segments.length > 1 || tokens.length !== source.length || tokens.length <= VERBATIM_LENGTH)
    return false;
  return tokens.every(
    ({ key, quantity }, at) => key === source[at]?.key && quantity?.unit === source[at]?.quantity?.unit,
  );
}

/** "Alder pays the…", "Alder must not…" */
function isNameAndVerb(tokens: readonly Token[], at: number): boolean {
  const verb = tokens[at + 1];
  if (!tokens[at]?.isName || !verb?.word || verb.capital) return false;
  return (endsInS(verb) || MODALS.has(verb.key)) && tokens[at + 2]?.role !== undefined;
}

/** Courtesy, "It depends", and a short heading with no figure in it only say what comes next. */
function isLabel({ leads, tokens, framing }: Statement): boolean {
  if (framing || (tokens[1]?.key === "depends" && !tokens.some(isValue))) return true;
  if (!leads || tokens.filter(isContent).length > LONGEST_LABEL) return false;
  return !tokens.some(({ quantity, role }, at) => quantity?.unit || role === "negator" || isNameAndVerb(tokens, at));
}

/** Runs the rules that apply, and marks as known each unmatched word that they have looked at. */
function examine(restatement: Restatement, known: boolean[]): void {
  for (const at of restatement.indexes) {
    if (!isParaphrase(restatement, at)) continue;
    restatement.accounted.add(at);
    known[at] = true;
  }
  if (isLabel(restatement.statement)) checkValues(restatement);
  else if (isVerbatim(restatement)) checkSupersededText(restatement);
  else {
    const opposites = oppositesIn(restatement);
    for (const { stated } of opposites) known[stated] = true;
    for (const { at, strong } of negationsOf(restatement.tokens))
      if (strong && restatement.contains(at)) known[at] = true;
    checkPolarity(restatement, opposites);
    for (const rule of PASSAGE_RULES) rule(restatement);
  }
}

/** Judges a draft's statements against passages of text. */
export class PassageJudge {
  private readonly settings: ReadonlyMap<Statement, Setting>;

  constructor(
    private readonly library: Library,
    statements: readonly Statement[],
    private readonly question: readonly Token[],
  ) {
    for (const { tokens } of statements) library.markNames(tokens);
    this.settings = settingsOf(statements, question);
  }

  read(statement: Statement, isAllowed: (sentence: Sentence) => boolean): Reading {
    const { library } = this;
    const { tokens } = statement;
    const setting = this.settings.get(statement) as Setting;
    const alignment = align(tokens, setting.topic, library.shortlist(tokens, isAllowed), library);
    if (alignment.segments.length === 0) return this.unaligned(statement);
    // A value that has no match is for the rules on values to report.
    const known = tokens.map(
      (token, at) => !token.isContent || token.isValue || alignment.position[at] !== -1 || this.isAnywhere(token),
    );
    const restatements = alignment.segments.map(
      (segment) => new Restatement(statement, alignment, segment, library, setting),
    );
    for (const restatement of restatements) examine(restatement, known);
    const findings = restatements.flatMap((restatement) => restatement.findings);
    return { findings, traces: restatements.flatMap(tracesOf), known, factual: factualPhrases(alignment) };
  }

  private unaligned({ tokens, leads }: Statement): Reading {
    const findings = (leads ? [] : tokens.filter(isValue)).map((token) =>
      finding("unsupported-value", token, () => `Nothing in the evidence says this of ${token.text}.`),
    );
    const known = tokens.map((token) => !token.isContent || this.isAnywhere(token));
    return { findings, traces: [], known, factual: new Set() };
  }

  /** A word such as "highest" or "rose" is no more true for being in another sentence, unless it was asked about. */
  isAnywhere(token: Token): boolean {
    return (!token.role || isAmong(token, this.question)) && this.library.has(token);
  }
}
