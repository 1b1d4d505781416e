/** Every word that no claim answers for must be the evidence's, the question's or the rulebook's. */
import { isIn } from "../claims/alignment.js";
import { isPronoun } from "../claims/figures.js";
import { isShortFor } from "../claims/labels.js";
import { hasRow } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { type Term, termAffinity } from "../evidence/word-index.js";
import type { FindingClass } from "../findings.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

const INFLECTED = /(?:s|ing|ed|ly)$/;

/** The word is what its clause asserts: "was received", "is overdue". */
function isAsserted(token: Token, reading: Reading): boolean {
  const clause = reading.clauseOf(token);
  const next = reading.tokens[token.at + 1];
  return token === clause.predicate && (token.verb !== undefined || next?.group !== token.group || !next.isContent);
}

/** A word that only points to a column counts where the statement has a value of that column. */
function isLabel(token: Token, { reading, cells }: Ledger): boolean {
  const isBound = (field: Field): boolean =>
    cells.some((cell) => cell.field === field && (cell.token.clause === token.clause || !isAsserted(token, reading))) ||
    reading.mentions.some(
      ({ kind, options, first }) =>
        kind === "state" && first.clause === token.clause && options.some((option) => option.field === field),
    );
  return (
    reading.labels[token.at]?.some(
      ({ affinity, owner }) =>
        affinity > AFFINITY.cue ||
        (affinity === AFFINITY.cue && (reading.statement.leads || reading.statement.framing || isBound(owner.field))),
    ) === true
  );
}

/** "Enabled" beside a flag, and "allowed" where the passage says "may". */
function saysGrammar(token: Token, { mentions, links, facts }: Reading): boolean {
  if (
    token.role === "sequence" &&
    mentions.some(
      ({ first, options }) =>
        first.lead === token &&
        first.isValue &&
        (token.key === "until" || token.key === "since" || options.every(({ entry }) => !entry) || first.quantity),
    )
  )
    return true;
  if (
    token.is("switch") &&
    mentions.some(({ kind, isLoose, first }) => kind === "state" && !isLoose && first.clause === token.clause)
  )
    return true;
  const sources = links.flatMap((link) => (link?.said.clause === token.clause ? link.sentence.tokens : []));
  if (token.role === "sequence" && token.key !== "before" && sources.length > 0) return true;
  const unit = facts.unitNamed(token.key);
  if (
    sources.some(
      ({ quantity, bound }) =>
        (unit && quantity?.unit === unit) ||
        (token.is("upper-limit") && (bound === "atMost" || bound === "within")) ||
        (token.is("lower-limit") && bound === "atLeast"),
    )
  )
    return true;
  const says = (force: "obliging" | "permitting" | "advising", role: string): boolean =>
    token.is(force) &&
    token.is("pure-force") &&
    sources.some(
      (word) => word.role === role || word.is(force) || (force === "permitting" && token.negator && word.is("denying")),
    );
  return (
    says("obliging", "must") ||
    says("permitting", "may") ||
    says("advising", "should") ||
    sources.some(({ word }) => word?.qualifier !== undefined && token.word?.says.includes(word.qualifier))
  );
}

function isInEvidence(token: Token, ledger: Ledger): boolean {
  const { reading } = ledger;
  const { facts, statement } = reading;
  if (isLabel(token, ledger) || saysGrammar(token, reading)) return true;
  if (
    facts.scope
      .find(token)
      .some(
        ({ affinity, owner }) =>
          affinity > (isAsserted(token, reading) ? AFFINITY.cue : 0) &&
          (!owner.isArgument || !isAsserted(token, reading) || reading.counted.length > 0),
      )
  )
    return true;
  const homes = reading.links.flatMap((link) => link?.sentence ?? []);
  const passages = homes.length > 0 && !statement.leads ? homes.map(({ passage }) => passage) : facts.passages;
  return (
    passages.some(({ heading }) => isIn(token, heading)) ||
    homes.some(({ above }) => isIn(token, above)) ||
    (statement.framing !== undefined && (reading.hits[token.at]?.length ?? 0) > 0)
  );
}

/** The question's words may be echoed beside a fact. They cannot be the fact, nor say whose it is. */
function echoesQuestion(token: Token, { reading, factual }: Ledger): boolean {
  const { question } = reading.context;
  const asked = question?.tokens.find((other) => other.word && termAffinity(token, other) >= AFFINITY.synonym);
  if (!question || !asked || token.role === "vague" || (asked.isName && token.capital)) return false;
  if (reading.statement.leads || reading.statement.framing || reading.counted.includes(token)) return true;
  const isYesOrNo =
    question.clauseOf(asked).finite?.at ===
    question.clauseOf(asked).tokens.find(({ word }) => word && word.role !== "and")?.at;
  const isWhatIsAsked =
    isYesOrNo &&
    (asked.verb !== undefined || asked === question.clauseOf(asked).content.at(-1)) &&
    isAsserted(token, reading);
  return (
    !isWhatIsAsked &&
    !token.is("verdict") &&
    factual.size > 0 &&
    (factual.has(token.clause) || !isAsserted(token, reading))
  );
}

function isName(token: Token, { statement, tokens }: Reading): boolean {
  if (statement.framing?.kind === "signature") return !tokens.some(({ word }) => word?.list === "extended");
  if (!token.capital || token.word?.list) return false;
  if (statement.framing) return token.at > 0;
  const isLabel =
    statement.leads || tokens.some(({ key, phrase, at }) => key === ":" && phrase === token.phrase && at > token.at);
  return !isLabel && (token.at > 0 || !INFLECTED.test(token.key));
}

/** In "Bearing has 48", a word with no article owns a figure, so it is a name even if the rulebook lists it. */
const ownsFigure = ({ at, role }: Token, { tokens }: Reading): boolean =>
  at === 0 && !role && tokens[1]?.key === "has" && tokens[2]?.isValue === true;

function classOf(token: Token, ledger: Ledger): FindingClass {
  const { reading, factual, traces } = ledger;
  const { framing, leads } = reading.statement;
  if (token.role === "vague") return "unsupported-value";
  if (ownsFigure(token, reading)) return "invented-name";
  const isEvent =
    isAsserted(token, reading) &&
    token.is("event") &&
    (reading.clauseOf(token).isPassive || !reading.clauseOf(token).content.some(({ quantity }) => quantity)) &&
    !framing &&
    !leads;
  if (token.word?.list && !isEvent) return "vocab-extended";
  if (isName(token, reading)) return "invented-name";
  if (framing) return "vocab-ungrounded";
  return factual.size > 0 || traces.length > 0 || leads ? "fact-adjacent" : "unsupported-claim";
}

/** A clause with a verb of its own binds a fact, or only reports that something follows. */
function isIdle(clause: Clause, { reading, factual }: Ledger): boolean {
  const { statement, accounted } = reading;
  if (factual.has(clause.index) || statement.leads || statement.framing) return false;
  const isKnown = clause.content.some(({ at, word }) => accounted[at] && !word?.list);
  if (factual.size === 0)
    return (
      clause.index === 0 &&
      !clause.tokens.some((token) => token.is("introducing")) &&
      (clause.finite !== undefined || statement.clauses.length > 1) &&
      !isKnown
    );
  return (
    (clause.link === "cause" || clause.link === "condition") &&
    clause.content.length > 0 &&
    !isKnown &&
    !clause.subject.some(({ role }) => role === "speaker")
  );
}

/** The word of a bound column's name, or of a cell in its row, that a draft's word is the opposite of. */
function opposedBy(token: Token, { reading, cells }: Ledger): string | undefined {
  const hits = reading.labels[token.at] ?? [];
  const own = cells.filter((cell) => cell.token.phrase === token.phrase);
  if (
    token.negator ||
    !token.word ||
    token.role ||
    hits.some(({ owner, affinity }) => affinity > AFFINITY.cue && own.some(({ field }) => field === owner.field))
  )
    return undefined;
  const label = hits.find(
    ({ owner, affinity }) =>
      affinity === AFFINITY.opposite && owner.term.part === "name" && own.some(({ field }) => field === owner.field),
  );
  const cell = reading.facts.cells.words
    .find(token)
    .find(
      ({ owner: { entry }, affinity }) =>
        affinity === AFFINITY.opposite &&
        entry.words.length <= 2 &&
        own.some(
          ({ field, rows }) => field.relation === entry.field.relation && rows.every((row) => hasRow(entry.rows, row)),
        ),
    );
  return (label ?? (hits.some(({ affinity }) => affinity > AFFINITY.cue) ? undefined : cell))?.owner.key;
}

/** The "month" of "$12 a month" is part of the figure, so it must be the evidence's own. */
function checkRate(token: Token, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const [figure, link] = [reading.tokens[token.at - 2], reading.tokens[token.at - 1]];
  if (
    !token.word ||
    !(link?.key === "per" || (figure?.quantity && (link?.key === "a" || link?.key === "an" || link?.key === "/")))
  )
    return;
  const cell = cells.findLast(
    ({ token: value }) => value.quantity && value.phrase === token.phrase && value.at < token.at,
  );
  const source =
    reading.links[figure?.quantity ? figure.at : token.at]?.sentence ??
    reading.links.findLast((one) => one && one.said.at < token.at)?.sentence;
  const words: readonly Term[] = cell ? cell.field.heading.terms : (source?.tokens ?? []);
  const isSaid = words.some(
    (word) =>
      termAffinity(token, word) >= AFFINITY.synonym ||
      (word.word && isShortFor(word.key, token.key)) ||
      (reading.facts.unitNamed(word.key) ?? word) === reading.facts.unitNamed(token.key),
  );
  const hasOther =
    words.some(({ key, word }) => key === "per" || word?.classes.has("periodic")) || cell?.field.unit?.includes("/");
  if (
    !isSaid &&
    hasOther &&
    !source?.tokens.some(({ quantity }) => quantity?.unit && quantity.unit === reading.facts.unitNamed(token.key))
  )
    ledger.doubt("unit-mismatch", token, () => `The evidence does not give this per ${token.text}.`);
}

export function checkWords(ledger: Ledger): void {
  const { reading } = ledger;
  const { tokens, accounted, statement } = reading;
  for (const token of tokens.slice(statement.framing?.opening ?? 0)) {
    if (token.isContent) checkRate(token, ledger);
    if (
      accounted[token.at] ||
      token.kind === "unreadable" ||
      isPronoun(token, tokens) ||
      (token.absorbed && !token.isValue) ||
      token.role === "answer" ||
      token.is("honorific") ||
      (token.key === "a." && tokens[token.at + 1]?.capital)
    )
      continue;
    if (token.role === "negator" && !statement.framing)
      ledger.doubt("polarity-mismatch", token, () => `Nothing in the evidence bears out "${token.text}".`);
    if (!token.isContent) continue;
    const opposed = opposedBy(token, ledger);
    if (opposed) {
      ledger.doubt("polarity-mismatch", token, () => `The evidence has "${opposed}" here.`);
      continue;
    }
    accounted[token.at] = isInEvidence(token, ledger) || (!token.isValue && echoesQuestion(token, ledger));
    if (accounted[token.at]) continue;
    const findingClass = token.isValue
      ? token.kind === "id" || token.kind === "link"
        ? "unfetched-identifier"
        : "unsupported-value"
      : classOf(token, ledger);
    ledger.report(token.isValue && /\d/.test(token.text), findingClass, token, () =>
      findingClass === "vocab-extended"
        ? `"${token.text}" is a neutral word that the evidence does not use.`
        : `The gate cannot trace "${token.text}" to the evidence.`,
    );
  }
  const idle = statement.clauses.find((clause) => isIdle(clause, ledger));
  if (idle)
    ledger.doubt(
      "unsupported-claim",
      { start: (idle.tokens[0] as Token).start, end: (idle.tokens.at(-1) as Token).end },
      () => "This binds to nothing in the evidence.",
    );
}
