import { checkRoles } from "./roles.js";
import { accountsFor } from "./wording.js";
import { align } from "../../binding/passages/align.js";
import type { Library } from "../../binding/passages/library.js";
import { likeness } from "../../binding/passages/match.js";
import { Restatement } from "../../binding/passages/restatement.js";
import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { type Finding, finding, type Reading, type Trace } from "../../findings.js";
import type { Token } from "../../values/token.js";
import { checkConditions } from "./condition.js";
import { checkCurrent } from "./currency.js";
import { checkModality } from "./modality.js";
import { checkPolarity } from "./polarity.js";
import { checkRivals } from "./rival.js";
import { checkSubject, subjectOf } from "./subject.js";
import { checkSubstitutions } from "./substitution.js";
import { checkValues } from "./value.js";

const RULES = [
  checkValues,
  checkRivals,
  checkSubstitutions, checkRoles, checkSubject,
  checkModality,
  checkConditions,
  checkCurrent,
];
const LONGEST_TOPIC = 12;

/** Judges a draft's statements against passages of text. */
export class PassageJudge {
  /** What "it" or "they" would stand for in each statement. */
  private readonly antecedents = new Map<Statement, readonly Token[]>();
  private readonly neighbours = new Map<Statement, readonly Token[]>();

  constructor(
    private readonly library: Library,
    statements: readonly Statement[],
    private readonly question: readonly Token[],
  ) {
    let subject: readonly Token[] = [];
    for (const [at, statement] of statements.entries()) {
      const { tokens } = statement;
      library.markNames(tokens);
      const refersBack = tokens[0]?.role === "pronoun" || tokens[0]?.role === "possessive";
      if (refersBack) this.antecedents.set(statement, subject);
      else subject = subjectOf(tokens, 0);
      this.neighbours.set(statement, [...(statements[at - 1]?.tokens ?? []), ...(statements[at + 1]?.tokens ?? [])]);
    }
  }

  read(statement: Statement, isAllowed: (sentence: Sentence) => boolean): Reading {
    const { library } = this;
    const { tokens, parent } = statement;
    const above = parent && !parent.framing ? [...(parent.parent?.tokens ?? []), ...parent.tokens] : [];
    const topic = [...above, ...(this.antecedents.get(statement) ?? [])]
      .filter((token) => token.isContent)
      .slice(-LONGEST_TOPIC);
    const alignment = align(tokens, topic, library.shortlist(tokens, isAllowed), library);
    const findings: Finding[] = [];
    const known = tokens.map(
      (token, at) =>
        !token.isContent ||
        (alignment.position[at] ?? -1) >= 0 ||
        (token.isValue && alignment.segments.length > 0) ||
        this.isAnywhere(token),
    );
    const traces: Trace[] = [];
    const factual = new Set<number>();
    for (const segment of alignment.segments) {
      const restatement = new Restatement(
        statement,
        alignment,
        segment,
        library,
        { topic, neighbours: this.neighbours.get(statement) ?? [], question: this.question },
        findings,
      );
      if (isLabel(statement)) checkValues(restatement);
      else {
        for (const at of checkPolarity(restatement)) known[at] = true;
        for (const rule of RULES) rule(restatement);
      }
      for (const at of restatement.indexes()) known[at] ||= accountsFor(restatement, at);
      traces.push(...tracesOf(restatement));
      for (const phrase of factualPhrases(restatement)) factual.add(phrase);
    }
    for (const token of alignment.segments.length === 0 && !statement.leads
      ? tokens.filter(({ isValue }) => isValue)
      : []) {
      findings.push(finding("unsupported-value", token, () => `Nothing in the evidence says this of ${token.text}.`));
    }
    return { findings, traces, known, factual };
  }

  private isAnywhere(token: Token): boolean {
        if (token.role && !this.question.some((asked) => likeness(token, asked) > 0)) return false;
    return this.library.sentencesWith(token).length > 0 || this.library.isInHeading(token);
  }
}

/** A heading or a lead-in with no figure in it only says what comes next. */
function isLabel({ leads, tokens, framing }: Statement): boolean {
  return (
    framing !== undefined ||
    (leads &&
      !tokens.some(({ quantity, role }) => quantity?.unit || role === "negator") &&
      tokens.filter(({ isContent }) => isContent).length <= 4)
  );
}

/** The phrases of each clause that repeats enough of its sentence to be a restatement of it. */
function factualPhrases({ tokens, pairs, segment }: Restatement): number[] {
  const own = tokens.slice(segment.first, segment.end);
  const isBorne = (clause: number): boolean => {
    const matched = pairs.flatMap(({ stated }) => (tokens[stated]?.clause === clause ? (tokens[stated] as Token) : []));
    const words = own.filter((token) => token.clause === clause && token.isContent);
    return (
      matched.some((token) => !token.isName && (!token.word?.list || matched.length > 1)) ||
      (matched.length > 0 && matched.length * 2 >= words.length)
    );
  };
  const clauses = new Set([...new Set(own.map(({ clause }) => clause))].filter(isBorne));
  return own.filter(({ clause }) => clauses.has(clause)).map(({ phrase }) => phrase);
}

/** Each value and name on its own, and the words between them as runs. */
function tracesOf({ tokens, source, pairs, sentence }: Restatement): Trace[] {
  const runs: { first: Token; last: Token; from: Token; to: Token; stated: number; position: number }[] = [];
  for (const { stated, source: position } of pairs) {
    const [token, given, run] = [tokens[stated] as Token, source[position] as Token, runs.at(-1)];
    const continues =
      run &&
      !token.isValue &&
      !run.last.isValue &&
      token.isName === run.last.isName &&
      stated - run.stated <= (token.isName ? 1 : 3) &&
      position > run.position &&
      position - run.position <= 3;
    if (continues) Object.assign(run, { last: token, to: given, stated, position });
    else runs.push({ first: token, last: token, from: given, to: given, stated, position });
  }
  return runs
    .filter(({ first, last }) => first !== last || !first.word?.list || runs.length === 1)
    .map(({ first, last, from, to }) => ({
      start: first.start,
      end: last.end,
      place: sentence.passage.place(from.start, to.end),
    }));
}
