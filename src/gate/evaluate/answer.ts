/** A bare "Yes", "No" or name takes its meaning from the question, and is checked against that. */
import { isIn } from "../claims/alignment.js";
import { intersect, type Mention, type Option, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Answer } from "../draft/answer.js";
import type { Statement } from "../draft/statements.js";
import { termAffinity } from "../evidence/word-index.js";
import { type Finding, type FindingClass, untraced, withholds } from "../findings.js";
import { flatMap } from "../lists.js";
import { rowsFitting } from "../places/counts.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { Token } from "../values/token.js";
import { roleSet } from "../values/token-queries.js";
import { evaluate } from "./evaluate.js";
import { type Ledger, Session } from "./ledger.js";

const LIMITING = roleSet("only", "must", "contrast", "condition", "sequence", "higher", "lower");

/** A question read as a statement, and its two answers written out in full. */
export interface Asked {
  readonly question: Ledger;
  readonly yes: Ledger | undefined;
  readonly no: Ledger | undefined;
}

/** It is the evidence's own word or value, and not one that is only like it. */
function isExact(token: Token, { links, labels, mentions }: Reading): boolean {
  const isOwn = ({ said }: Option): boolean => token.isValue || !!said?.some(({ term }) => term === token.term);
  const isFlag = ({ field }: Option): boolean =>
    field.kind !== "number" &&
    !!labels[token.at]?.some(
      ({ owner: { field: own, term } }) => own === field && term.key === token.key && term.bits === field.heading.bits,
    );
  return (
    links[token.at]?.source.term === token.term ||
    mentions.some(
      ({ kind, tokens, options }) => tokens.includes(token) && options.some(kind === "state" ? isFlag : isOwn),
    )
  );
}

/** A question is in the asker's words and nobody vouches for it, so it must be proved more plainly than a draft. */
function isPlain({ reading, traces }: Ledger): boolean {
  const [clause, other] = reading.statement.clauses;
  const sentences = new Set(flatMap(reading.links, (link) => link?.sentence ?? []));
  if (!clause?.finite || other || clause.modal || sentences.size > 1) return false;
  const { at: verb } = clause.finite;
  const said = clause.content.filter(({ at, role }) => at > verb && role !== "negator");
  const isTraced = (token: Token): boolean =>
    isExact(token, reading) && traces.some(({ start, end }) => start <= token.start && token.end <= end);
  // The "work" of "works in Finance", or the "gate" of "is at gate B12".
  const last = said.at(-1);
  const isLink = (token: Token): boolean =>
    (last?.lead?.key === "in" || last?.lead?.key === "at") &&
    (last.isValue || last.capital) &&
    clause.subject.some(isTraced) &&
    (token.verb ? !!token.word?.list && !token.is("event") : !!reading.labels[token.at]?.length);
  return (
    clause.subject.every(({ at, isContent }) => !isContent || reading.accounted[at]) &&
    said.some(isTraced) &&
    said.every((token) => isTraced(token) || isLink(token))
  );
}

const stands = ({ factual, findings }: Ledger): boolean => factual.size > 0 && !findings.some(withholds);

/** Which of the two answers the evidence proves, if it proves just one. */
function provedAnswer({ yes, no }: Asked): boolean | undefined {
  if (!yes || !no || stands(yes) === stands(no)) return undefined;
  if (stands(yes)) return isPlain(yes) || undefined;
  const has = (fault: FindingClass): boolean => yes.findings.some((finding) => finding.class === fault);
  // What is "scheduled" or "failed" was not paid.
  const isUndone = has("modal-mismatch") && yes.reading.facts.passages.length === 0;
  return isUndone || (isPlain(no) && !has("dropped-condition")) ? false : undefined;
}

const WRONG_ROW: ReadonlySet<FindingClass> = new Set([
  "misattributed-value",
  "false-comparison",
  "false-tally",
  "unsupported-value",
  "bound-mismatch",
]);

/** Where the question names a row and ranks, compares or describes it, the answer that the rows point to. It proves none. */
function likelyAnswer(yes: Ledger): boolean | undefined {
  const { statement, mentions, claims, tokens } = yes.reading;
  const [clause, other] = statement.clauses;
  const verb = clause?.finite ?? clause?.content.at(-1);
  if (!verb || other || clause?.modal) return undefined;
  const names = mentions.filter(({ kind, binds }) => kind === "name" && binds);
  const isAll = claims.some((claim) => claim.kind === "tally" && claim.quantity === "all");
  const isTested =
    names.some(({ first }) => first.at >= verb.at) ||
    claims.some(({ kind }) => kind === "extreme") ||
    tokens.some(({ role, bound }) => bound || role === "than");
  if (!isAll && !(isTested && names.some(({ first }) => first.at < verb.at))) return undefined;
  const faults = yes.findings.filter(withholds);
  return faults.every((fault) => WRONG_ROW.has(fault.class)) ? faults.length === 0 : undefined;
}

/** What the rows make of the question read as a statement, if it asks for the state of one of them. */
function truthOf({ findings, reading, factual }: Ledger): boolean | undefined {
  const [fault, other] = findings.filter(withholds);
  const asks = reading.mentions.some((mention) =>
    mention.options.some(
      ({ field }) =>
        !mention.isLoose &&
        (mention.kind === "state" || field.heading.own.has("outcome")) &&
        selectRows(field.relation, mention.frames[0]?.mentions ?? [], reading.facts.joins, mention).length === 1,
    ),
  );
  if (!asks || other || reading.tokens.some((token) => token.is("open-ended"))) return undefined;
  if (fault) return fault.certainty === "refuted" ? false : undefined;
  return factual.size > 0 ? true : undefined;
}

const denies = (token: Token): boolean => token.role === "negator" || token.is("denying") || token.is("switched-off");

/** Whether the first clause after the answer takes up what was asked, and says that it is so. */
function echoOf(question: Statement, opening: readonly Token[]): boolean | undefined {
  const asked = question.tokens.filter((token) => token.word && token.isContent && !token.word.list && !token.capital);
  const key = asked.findLast((token) => token.verb) ?? asked.at(-1);
  const echo =
    key && opening.find((token) => ![AFFINITY.none, AFFINITY.cue as number].includes(termAffinity(token, key)));
  if (!echo) return undefined;
  const isOpposite = termAffinity(echo, key) === AFFINITY.opposite && !denies(key) && !denies(echo);
  // The "without" of "an MRI without contrast is approved" denies something else.
  const turns = (token: Token): boolean =>
    denies(token) && (token.role !== "negator" || !(token.lead || token.key === "without") || echo.negator === token);
  return ([...opening, ...question.tokens].filter(turns).length + Number(isOpposite)) % 2 === 0;
}

/** It could be why the answer is no. */
const setsLimit = (token: Token): boolean =>
  denies(token) ||
  !!(token.word?.negates ?? token.bound) ||
  LIMITING.has(token.role) ||
  token.is("unfinished") ||
  token.is("failed") ||
  token.is("obliging");

/** The statements are about another party than the question, or share no word with it and give no value. */
function isBesideThePoint(asked: Reading, support: readonly Reading[]): boolean {
  const said = support.flatMap(({ tokens }) => tokens);
  const partyOf = ({ statement }: Reading): Token | undefined =>
    statement.clauses[0]?.content.find((token) => token.is("party") && token.capital && token.at <= 3);
  const [party, other] = [partyOf(asked), partyOf(support[0] as Reading)];
  if (party && other && !isIn(party, said)) return true;
  const words = asked.tokens.filter((token) => token.word && token.isContent && !token.word.list);
  const isShared = (token: Token): boolean =>
    isIn(token, said) || support.some(({ links }) => links.some((link) => link && isIn(token, link.sentence.tokens)));
  return (
    words.length > 1 && !words.some(isShared) && !said.some(({ isValue }) => isValue) && asked.facts.fields.length === 0
  );
}

/** `support` is the sound statements from the answer on. */
export function checkAnswer(answer: Answer, full: Asked | undefined, support: readonly Reading[]): Finding[] {
  const refuse = (reason: string): Finding[] => [untraced("unsupported-answer", answer, () => reason)];
  const asked = full?.question;
  const truth = full && (provedAnswer(full) ?? truthOf(full.question));
  if (truth !== undefined) return truth === answer.isYes ? [] : refuse("The evidence gives the opposite answer.");
  const [first] = support;
  if (!first) return refuse("No bound statement bears this answer out.");
  const likely = full?.yes && likelyAnswer(full.yes);
  if (likely === !answer.isYes) return refuse("The rows point to the opposite answer.");
  if (likely === answer.isYes && first.claims.every(({ kind }) => kind === "value")) return [];
  const question = asked?.reading.statement;
  const { tokens: opening = [], finite } = first.statement.clauses[0] ?? {};
  if (answer.isYes && asked && isBesideThePoint(asked.reading, support))
    return refuse("The statement after it is about something else.");
  const echo = question && finite && echoOf(question, opening);
  const asksIfDone = question?.tokens.some((token) => token.is("completing") && token.word?.form === "past");
  const saysNo = (token: Token): boolean =>
    (token.role === "negator" && !token.lead && token.key !== "without") || (!!asksIfDone && token.is("unfinished"));
  const isAboutOther = (token: Token): boolean =>
    (token.isValue || token.isName) && !first.tokens.some(({ key }) => key === token.key);
  const isBorneOut = answer.isYes
    ? (echo ?? !opening.some(saysNo))
    : echo !== true || question?.tokens.some(isAboutOther) || first.tokens.some(setsLimit);
  return isBorneOut ? [] : refuse("The statement after it gives the opposite answer.");
}

/** The names that a fragment gives before it says anything of its own: "Avon, with $5" and "It is Avon". */
export function namesGiven({ mentions, tokens, labels, statement }: Reading, question: Statement): Mention[] {
  const isName = (token: Token): boolean => mentions.some((one) => one.kind === "name" && one.tokens.includes(token));
  if (tokens.every((token) => !token.verb && (!token.isContent || isName(token))))
    return mentions.filter(({ binds }) => binds);
  const isFragment = !statement.clauses[0]?.subject.some(({ isContent }) => isContent);
  if (!isFragment || !question.tokens.some((token) => token.is("asking") && token.role === "relative")) return [];
  const saysMore = (token: Token): boolean =>
    token.clause > 0 ||
    token.role === "negator" ||
    (token.isContent &&
      !token.isValue &&
      !VERBAL_ROLES.has(token.role) &&
      !isName(token) &&
      !labels[token.at]?.length &&
      !isIn(token, question.tokens));
  const end = tokens.find(saysMore)?.at ?? tokens.length;
  return mentions.filter(({ binds, kind, first }) => binds && kind === "name" && first.at < end);
}

/** "Avon and Bure." claims of those rows all that the question asks for. */
export function checkNamesGiven(names: readonly Mention[], statement: Statement, asked: Reading): Finding[] {
  const about = asked.open.at(-1)?.mentions.filter(({ isNaming }) => isNaming) ?? [];
  asked.frames.fill(names.map((name) => ({ mentions: [...about, name] })));
  const { findings } = evaluate(asked, new Session(undefined), undefined);
  const fit = names.every(({ options }) =>
    options.some(({ field, rows }) => intersect(rows, rowsFitting(field.relation, asked.mentions, asked)).length > 0),
  );
  const isOutranked = findings.some(
    (finding) => finding.class === "false-comparison" || finding.class === "incomplete-result",
  );
  return fit && !isOutranked
    ? []
    : [untraced("unsupported-answer", statement, () => "The rows do not show that this is what was asked for.")];
}
