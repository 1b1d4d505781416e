/** What governs a source's predicate survives: its modal, its hedges, and any verb that it is the complement of. */
import { AFFINITY } from "../../rulebook/affinity.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Clause, Modal } from "../../syntax/clauses.js";
import { formOf, isAdverb } from "../../syntax/verbs.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

const COMPLEMENTS = wordSet("to from of against about into");

/** "Must not" is a `ban`, and "need not" a `release`. */
type Force = Modal | "ban" | "release" | "none";

export function forceOfWord(token: Token | undefined): Modal | undefined {
  if (token?.role === "must" || token?.is("obliging")) return "must";
  if (token?.role === "should" || token?.is("advising")) return "should";
  return token?.role === "may" || token?.is("permitting") ? "may" : undefined;
}

function forceOf({ modal, finite, predicate, isImperative, tokens }: Clause): Force {
  const worded = predicate?.is("pure-force") || predicate?.is("advising") ? forceOfWord(predicate) : undefined;
  const needs = tokens.some(({ role, verb }) => role === "must" && verb === "bare") ? "must" : undefined;
  const force = needs ?? (modal === "will" ? undefined : modal) ?? worded ?? modal ?? "none";
  const negator = predicate?.negator ?? tokens.find(({ key, at }) => key === "not" && at - 1 === predicate?.at);
  const isDenied = negator !== undefined || tokens.some(({ role }) => role === "only");
  if (!isDenied) return force;
  const forbids = !worded && (negator?.key !== "not" || /^(?:must|shall)$/i.test(finite?.text ?? ""));
  if (force === "must") return forbids ? "ban" : "release";
  return force === "may" || force === "should" || isImperative ? "ban" : "none";
}

/** The clause reports something as done. */
export function isPast({ finite, predicate, subject, modal, tokens }: Clause): boolean {
  // "Report hidden damage" is an order.
  if (!finite || modal || subject.every(({ word, at }) => word?.form === "base" && at === 0)) return false;
  if (finite.key === "did") return true;
  const verb = predicate === finite ? tokens.find(({ at }) => at > finite.at) : predicate;
  return formOf(finite) === "past" || (finite.is("past-auxiliary") && formOf(verb ?? finite) === "past");
}

/** The source's clause whose verb the draft's stands for. */
function clauseOfVerb(restated: Restated): Clause | undefined {
  const { clause, source, sentence, links } = restated;
  const verb = restated.sourceOf(clause.predicate);
  const own = verb && sentence.clauses[verb.clause];
  if (own && (own.predicate === verb || own.predicate?.is("pure-force") || own.finite?.key === "would")) return own;
  const isObject = (word: Token, { predicate }: Clause): boolean =>
    predicate !== undefined && word.at >= predicate.at && word.group <= predicate.group + 1;
  const sharesObject = links.some((link) => link.said.at > (clause.finite?.at ?? 0) && isObject(link.source, source));
  const takesItsPlace = !verb && (sharesObject || clause.predicate?.is("pure-force"));
  return (takesItsPlace && (clause.modal || restated.loose.length <= 1)) || restated.saidFor(source.predicate)
    ? source
    : undefined;
}

function changesForce(restated: Restated, source: Clause): boolean {
  const { clause, sentence, reading } = restated;
  const [stated, given] = [forceOf(clause), forceOf(source)];
  const says = (force: Modal): boolean =>
    [...reading.tokens, ...(reading.context.parent?.tokens ?? [])].some((token) => forceOfWord(token) === force);
  const gives = (force: Modal): boolean =>
    [...sentence.tokens, ...sentence.above].some((token) => forceOfWord(token) === force && !token.negator);
  const isLimit = ({ tokens }: Clause): boolean => tokens.some(({ bound }) => bound === "atMost");
  const isSameVerb =
    restated.saidFor(source.predicate) === clause.predicate || source.predicate?.key === clause.predicate?.key;
  const isSupposed =
    source.finite?.key === "would" &&
    !reading.tokens.some(({ key, role }) => key === "would" || role === "may" || role === "condition");
  if (isSupposed && stated === "must") return true;
  if (stated === given) return false;
  if (given === "ban" || given === "release") return stated === "ban" || stated === "release";
  if (isSupposed && isSameVerb && !isLimit(clause) && !source.tokens.some(({ key }) => key === "be")) return true;
  if (source.modal && isPast(clause) && clause.link !== "relative")
    return source.modal !== "must" || !source.tokens.some(({ key }) => key === "have");
  const isFree = given === "should" || (given === "may" && isSameVerb);
  if (stated === "must") return isFree && !gives("must");
  if (given === "must") return stated === "may" && !isLimit(clause) && !gives("may");
  if (given === "should") return clause.subject.length > 0 && !says("should") && !says("may") && stated !== "ban";
  if (given !== "may" || clause.isImperative || says("may") || clause.predicate?.role === "copula") return false;
  // What one is entitled to, or may have up to a limit, one may be said to get.
  const isRight =
    source.finite?.text.includes(" ") === true || isLimit(source) || /^ha(?:s|ve)$/.test(clause.predicate?.key ?? "");
  return !isRight || (stated === "will" && isSameVerb);
}

function checkModal(restated: Restated, ledger: Ledger): void {
  const { clause, links } = restated;
  const source = clause.finite && links.length > 1 && clause.link !== "condition" ? clauseOfVerb(restated) : undefined;
  if (!source || !changesForce(restated, source)) return;
  const word = source.modal ? source.finite : source.predicate;
  ledger.doubt("modal-mismatch", clause.finite as Token, () => `The passage says "${word?.text}".`);
}

/** The words that a token stands under in its own clause, as "approve" does in "refused to approve". */
function governorsInClause(token: Token, isDone: boolean, { content, predicate, tokens }: Clause): Token[] {
  if (!predicate || token.at <= predicate.at || token.phrase !== predicate.phrase) return [];
  const between = tokens.filter(({ at }) => at > predicate.at && at <= token.at);
  const isComplement = ({ verb, at }: Token, index: number): boolean =>
    verb !== undefined && (at === predicate.at + 1 || COMPLEMENTS.has(between[index - 1]?.key ?? ""));
  const complement = between.findLast(isComplement);
  if (complement) {
    const head = content.findLast(({ at }) => at < complement.at);
    const isOwner = head?.is("unreal") || head?.verb || !predicate.isContent;
    return head && isOwner ? [predicate, head] : [predicate];
  }
  return isDone && predicate.is("unreal") ? [predicate] : [];
}

/** What a "that" or "whether" clause hangs on: "wrongly reported that", "rejected the argument that". */
function governorsOfClause({ link, opener, index }: Clause, clauses: readonly Clause[]): Token[] {
  const host = link === "complement" || opener?.key === "whether" ? clauses[index - 1] : undefined;
  const last = host?.content.at(-1);
  const governs = (word: Token): boolean =>
    word === host?.predicate || (word === last && !word.isName) || (word.is("unreal") && word.key.endsWith("ly"));
  return host?.content.filter(governs) ?? [];
}

/** What a word governs holds as well without it. A denial is answered for with the clause's polarity. */
export function isHarmless(word: Token, clause: Clause): boolean {
  if (word.negator && !clause.tokens.some(({ role }) => role === "negator")) return !word.isContent;
  return (
    !word.word ||
    !word.isContent ||
    word.is("harmless") ||
    word.is("denying") ||
    (word.is("committing") && !isPast(clause))
  );
}

function checkGovernors(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading } = restated;
  const isAsserted = (token: Token): boolean =>
    token.at >= (clause.predicate?.at ?? (clause.link === "complement" ? 0 : Number.POSITIVE_INFINITY));
  const link = restated.links.find(({ said }) => isAsserted(said));
  // A paraphrase that shares only a noun with what is governed does not assert it.
  const isShared = link?.said === clause.predicate || link?.said.verb || restated.loose.length <= 1;
  if (!link || !isShared || clause.link === "condition" || restated.isHedged) return;
  const source = sentence.clauses[link.source.clause] as Clause;
  if (source.isImperative && !source.predicate?.is("unreal")) return;
  const isKept = (word: Token): boolean =>
    restated.isSaid(word, AFFINITY.synonym) ||
    (word.is("reporting") && reading.statement.clauses[clause.index - 1]?.predicate?.is("quoting") === true) ||
    (word.is("unreal") && clause.predicate?.is("unreal") === true) ||
    (word.word?.qualifier !== undefined && reading.says(word.word.qualifier));
  const verb = clause.predicate?.verb && !clause.predicate.role ? clause.predicate : undefined;
  const isDone = link.said.verb !== undefined || (verb !== undefined && (isPast(clause) || verb.is("causal")));
  const governors = [...governorsInClause(link.source, isDone, source), ...governorsOfClause(source, sentence.clauses)];
  const dropped = governors.find((word) => !isKept(word) && !isHarmless(word, clause));
  if (dropped) ledger.doubt("modal-mismatch", link.said, () => `In the passage this comes under "${dropped.text}".`);
}

function checkQualifiers(restated: Restated, ledger: Ledger): void {
  const { sentence, source, reading, links } = restated;
  // "A possible fracture".
  const isAttribute = ({ at, key }: Token): boolean =>
    key === "possible" && sentence.tokens[at + 1]?.isContent === true;
  for (const token of restated.isHedged ? [] : sentence.tokens) {
    const qualifier =
      token.absorbed || token.role || (token.is("pure-force") && !isAttribute(token))
        ? undefined
        : token.word?.qualifier;
    if (qualifier === undefined || reading.says(qualifier)) continue;
    // "No limit" qualifies nothing.
    if (token.is("upper-limit") && token.negator?.key === "no") continue;
    // "More often" and "twice as likely" compare, and do not hedge.
    if (isAdverb(token) && sentence.tokens[token.at - 1]?.is("grading")) continue;
    const isOfVerb = !!token.verb || isAdverb(token) || token === sentence.clauses[token.clause]?.predicate;
    const follows = (word: Token): boolean =>
      word.at > token.at &&
      (word.phrase === token.phrase || (word.clause === token.clause + 1 && source.link === "complement"));
    const next = restated.next(token);
    const isGoverned = (word: Token): boolean =>
      (word === next && (isOfVerb || word.isValue || restated.loose.length === 0)) ||
      (isOfVerb && isTelling(word) && follows(word)) ||
      (!next && isAdverb(token) && word.phrase === token.phrase && !!word.verb);
    const governed = links.find((link) => isGoverned(link.source));
    if (governed)
      ledger.doubt("modal-mismatch", governed.said, () => `The passage qualifies this with "${token.text}".`);
  }
}

export function checkForce(restated: Restated, ledger: Ledger): void {
  for (const check of [checkModal, checkGovernors, checkQualifiers]) check(restated, ledger);
}
