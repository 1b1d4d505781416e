import { type Alignment, align } from "../../binding/passages/align.js";
import type { Library } from "../../binding/passages/library.js";
import { likeness } from "../../binding/passages/match.js";
import { Restatement } from "../../binding/passages/restatement.js";
import type { Statement } from "../../draft/statements.js";
import type { Sentence } from "../../evidence/passages.js";
import { type Finding, finding, type Reading, type Trace } from "../../findings.js";
import { groupBy } from "../../lists.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { checkConditions } from "./condition.js";
import { checkCurrent } from "./currency.js";
import { checkGaps } from "./gap.js";
import { checkModality } from "./modality.js";
import { checkPolarity } from "./polarity.js";
import { checkRivals } from "./rival.js";
import { checkRoles } from "./roles.js";
import { checkSlots } from "./slot.js";
import { checkSplices } from "./splice.js";
import { checkSubject, subjectOf } from "./subject.js";
import { checkSubstitutions } from "./substitution.js";
import { checkValues } from "./value.js";
import { accountsFor } from "./wording.js";

const RULES = [
  checkValues,
  checkRivals,
  checkSlots,
  checkSubstitutions,
  checkGaps,
  checkRoles,
  checkSplices,
  checkSubject,
  checkModality,
  checkConditions,
  checkCurrent,
];
const LONGEST_TOPIC = 12;
/** A shorter sentence, such as "The excess is £50", takes its subject from around it. */
const VERBATIM_LENGTH = 15;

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
    const above =
      parent && !parent.framing
        ? [parent.parent, parent].flatMap((lead) => lead?.tokens.slice(-4 * LONGEST_TOPIC) ?? [])
        : [];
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
    for (const segment of alignment.segments) {
      const restatement = new Restatement(
        statement,
        alignment,
        segment,
        library,
        { topic, neighbours: this.neighbours.get(statement) ?? [], question: this.question },
        findings,
      );
      for (const at of restatement.indexes()) {
        if ((alignment.position[at] ?? -1) >= 0 || !tokens[at]?.isContent || !accountsFor(restatement, at)) continue;
        restatement.accounted.add(at);
        known[at] = true;
      }
      if (isLabel(statement)) checkValues(restatement);
      else if (isVerbatim(restatement)) checkCurrent(restatement);
      else {
        for (const at of checkPolarity(restatement)) known[at] = true;
        for (const rule of RULES) rule(restatement);
      }
      traces.push(...tracesOf(restatement));
    }
    for (const token of alignment.segments.length === 0 && !statement.leads
      ? tokens.filter(({ isValue }) => isValue)
      : []) {
      findings.push(finding("unsupported-value", token, () => `Nothing in the evidence says this of ${token.text}.`));
    }
    return { findings, traces, known, factual: factualPhrases(alignment) };
  }

  isAnywhere(token: Token): boolean {
    if (token.role && !this.question.some((asked) => likeness(token, asked) > 0)) return false;
    return this.library.sentencesWith(token).length > 0 || this.library.isInHeading(token);
  }
}

/** A whole sentence, repeated word for word under no heading, says what its source says. */
function isVerbatim({ tokens, source, topic, alignment, sentence }: Restatement): boolean {
  const isWhole = alignment.segments.length === 1 && tokens.length === source.length && tokens.length > VERBATIM_LENGTH;
  return (
    isWhole &&
    topic.length === 0 &&
    sentence.passage.item.kind === "text" &&
    !sentence.passage.item.authorityRank &&
    tokens.every((token, at) => token.key === source[at]?.key && token.quantity?.unit === source[at]?.quantity?.unit)
  );
}

/** A heading or a lead-in with no figure in it only says what comes next. */
function isLabel({ leads, tokens, framing }: Statement): boolean {
  return (
    framing !== undefined ||
    (tokens[1]?.key === "depends" && !tokens.some(({ isValue }) => isValue)) ||
    (leads &&
      !tokens.some(
        ({ quantity, role, isName }, at) =>
          quantity?.unit ||
          role === "negator" ||
          (isName &&
            tokens[at + 1]?.word &&
            !tokens[at + 1]?.capital &&
            /[^s]s$|^(?:must|shall|will|may)$/.test(tokens[at + 1]?.key ?? "") &&
            tokens[at + 2]?.role !== undefined),
      ) &&
      tokens.filter(({ isContent }) => isContent).length <= 5)
  );
}

/** The phrases of each clause that says something which its sentence says, and does not only share its subject. */
function factualPhrases({ tokens, segments, position }: Alignment): Set<number> {
  const isBorne = (indexes: readonly number[]): boolean => {
    const words = indexes.filter((at) => tokens[at]?.isContent);
    const matched = words.filter((at) => (position[at] ?? -1) >= 0);
    const verb = indexes.find((at) => looksLikeVerb(tokens, at) || tokens[at]?.key === ":") ?? -1;
    const said = words.filter((at) => at >= verb);
    if (said.length > 1 && !said.some((at) => matched.includes(at)) && matched.length < 3) return false;
    return (
      matched.some((at) => !tokens[at]?.isName && (!tokens[at]?.word?.list || matched.length > 1)) ||
      (matched.length > 0 && matched.length * 2 >= words.length)
    );
  };
  const clauses = segments.length > 0 ? [...groupBy(tokens.keys(), (at) => tokens[at]?.clause).values()] : [];
  return new Set(clauses.filter(isBorne).flatMap((indexes) => indexes.map((at) => tokens[at]?.phrase ?? 0)));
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
