import { itemAt } from "../lists.js";
import type { Token } from "../values/token.js";
import { endsInS } from "../values/token-queries.js";
import { markNegation } from "./negation.js";
import { type Phrase, readPhrases } from "./phrases.js";
import { formOf, isAdverb } from "./verbs.js";

/** How a clause is joined to the one before it. A `complement` is the "that" clause of a verb or a noun. */
export type Link = "main" | "and" | "contrast" | "cause" | "condition" | "relative" | "complement";

export type Modal = "must" | "should" | "may" | "will";

export interface Clause {
  readonly index: number;
  readonly link: Link;
  readonly opener: Token | undefined;
  readonly tokens: readonly Token[];
  /** Its values and its words that are more than grammar. */
  readonly content: readonly Token[];
  readonly finite: Token | undefined;
  /** The last verb of the chain that the finite one opens, or the word after a copula: what is said of the subject. */
  readonly predicate: Token | undefined;
  /** Its own words before the verb, outside any prepositional phrase. */
  readonly subject: readonly Token[];
  /** The clause whose subject it has: itself, or an earlier one if it has none. */
  readonly subjectIn: number;
  readonly modal: Modal | undefined;
  readonly isPassive: boolean;
  readonly isImperative: boolean;
}

type Opening = [phrase: Pick<Phrase, "from" | "opener">, link: Link];

const MODALS: ReadonlySet<unknown> = new Set(["must", "should", "may", "will"]);

/** The link by which a phrase opens a clause whatever comes before it. */
function linkOf({ opener, verb, from }: Phrase, tokens: readonly Token[]): Link | undefined {
  const { role, key } = opener ?? {};
  if (role === "contrast" || role === "cause" || role === "condition") return role;
  if (key === ";") return "main";
  if (!opener && verb && itemAt(tokens, from - 1)?.verb === "finite" && verb.at > from) return "complement";
  // In "make that change", no verb follows, so it only points.
  if (key === "that" && tokens[from - 1]?.verb && !tokens[from - 1]?.role)
    return tokens.some(
      (token) => token.at > from && token.verb && (token.phrase === opener?.phrase || token.role !== "may"),
    )
      ? "complement"
      : undefined;
  if (role !== "relative" || !verb) return undefined;
  const hasOwnSubject = key === "that" && verb.at > (opener?.at ?? 0) + 1 && !tokens[verb.at - 1]?.is("adverb");
  const host = itemAt(tokens, from - 1);
  // In "A study hints that", no list has the verb.
  if (hasOwnSubject && endsInS(host) && !tokens.slice(0, from).some(({ verb }) => verb)) return "complement";
  return hasOwnSubject &&
    (host?.is("clausal") ||
      host?.is("harmless") ||
      host?.word?.form === "past" ||
      host?.capital ||
      host?.is("party") ||
      !host?.word)
    ? "complement"
    : "relative";
}

/** In "…, and A and B are open", the clause starts before the phrase that has its verb. */
function firstPhraseOfClause(phrases: readonly Phrase[], at: number, lastWithVerb: number): number {
  const own = phrases[at] as Phrase;
  if (own.afterComma && own.opener?.role === "and") return at;
  for (let back = at - 1; back > lastWithVerb; back--) {
    const { afterComma, opener } = phrases[back] as Phrase;
    if ((afterComma && opener?.role === "and") || opener?.key === ":" || opener?.key === "—") return back;
  }
  return at;
}

function clauseOpenings(phrases: readonly Phrase[], tokens: readonly Token[]): Opening[] {
  const openings: Opening[] = [];
  let lastWithVerb = -1;
  let isInVerblessCondition = false;
  for (const [at, phrase] of phrases.entries()) {
    const link = linkOf(phrase, tokens);
    if (link || at === 0) {
      openings.push([phrase, link ?? "main"]);
      lastWithVerb = -1;
      isInVerblessCondition = link === "condition" && !phrase.verb;
    } else if (isInVerblessCondition && phrase.opener?.role === "and" && !phrase.afterComma) {
      isInVerblessCondition = !phrase.verb;
    } else if (phrase.verb && (lastWithVerb >= 0 || isInVerblessCondition)) {
      const first = phrases[isInVerblessCondition ? at : firstPhraseOfClause(phrases, at, lastWithVerb)] as Phrase;
      openings.push([first, first.opener?.role === "and" ? "and" : "main"]);
      isInVerblessCondition = false;
    }
    if (phrase.verb) lastWithVerb = at;
  }
  return openings;
}

function predicateOf(tokens: readonly Token[], finite: Token): Token {
  let predicate = finite;
  for (let at = finite.at + 1; at < tokens.length && predicate.role && !predicate.isContent; at++) {
    const token = tokens[at] as Token;
    if (token.phrase !== finite.phrase) break;
    if (token.verb) predicate = token;
    else if (isAdverb(token) || token.role === "negator") continue;
    else return predicate.role === "copula" && token.word && token.isContent ? token : predicate;
  }
  return predicate;
}

function isInSubject(token: Token): boolean {
  if (token.lead || token.inBrackets || token.is("adverb")) return false;
  return token.isContent || token.is("subject") || token.role === "demonstrative";
}

/** A clause with no subject has that of the one that it is joined to. */
function hostOf(link: Link, earlier: readonly Clause[]): Clause | undefined {
  if (link === "relative") return undefined;
  return earlier.findLast((clause) => link === "and" || (clause.link !== "relative" && clause.link !== "condition"));
}

function describe(all: readonly Token[], tokens: readonly Token[], opening: Opening, earlier: Clause[]): Clause {
  const [{ opener }, link] = opening;
  const index = earlier.length;
  const finite = tokens.find((token) => token.verb === "finite");
  const predicate = finite && predicateOf(all, finite);
  // In "An employee who resigns must repay it", the subject is cut off from its verb.
  const end = finite?.at ?? (all.length > tokens.length && index === 0 && link === "main" ? all.length : 0);
  const subject = tokens.filter((token) => token.at < end && token !== opener && isInSubject(token));
  const host = subject.length > 0 ? undefined : hostOf(link, earlier);
  const form = finite && !finite.role ? (formOf(finite) ?? (endsInS(finite) ? "s" : "base")) : undefined;
  const isBidden = subject.length === 0 && link !== "relative" && (form === "base" || finite?.key === "do");
  const ownModal = MODALS.has(finite?.role) ? (finite?.role as Modal) : undefined;
  // "Can, in theory, detect".
  const sharesModal = link === "and" || host?.finite === host?.predicate;
  const isAfterCopula = tokens.some(({ role, at }) => role === "copula" && at >= end && at < (predicate?.at ?? 0));
  return {
    index,
    link,
    opener,
    tokens,
    content: tokens.filter((token) => token.isContent),
    finite,
    predicate,
    subject,
    subjectIn: host?.subjectIn ?? index,
    modal: sharesModal && host && form && form !== "s" ? host.modal : ownModal,
    isPassive: isAfterCopula && formOf(predicate as Token) === "past",
    isImperative: isBidden && (!host || host.isImperative),
  };
}

/** The one pass over a sentence's syntax, for drafts and evidence alike. It marks the tokens as it goes. */
export function parse(tokens: readonly Token[]): Clause[] {
  const phrases = readPhrases(tokens);
  const openings = clauseOpenings(phrases, tokens);
  const clauses: Clause[] = [];
  for (const [index, [phrase, link]] of openings.entries()) {
    const own = tokens.slice(phrase.from, openings[index + 1]?.[0].from);
    for (const token of own) token.clause = index;
    clauses.push(describe(tokens, own, [phrase, link], clauses));
  }
  for (const clause of clauses) markNegation(clause.tokens, clause.finite, phrases);
  return clauses;
}

/** A table's row is one clause, whose phrases are already numbered: one to a cell. */
export function parseRow(tokens: readonly Token[]): Clause[] {
  let group = 0;
  let negator: Token | undefined;
  for (const [at, token] of tokens.entries()) {
    const isNewGroup = token.key === ":" || token.phrase !== tokens[at - 1]?.phrase;
    if (isNewGroup) [group, negator] = [group + 1, undefined];
    token.at = at;
    token.group = group;
    token.negator = negator;
    token.clause = 0;
    token.verb = undefined;
    if (token.role === "negator") negator = token;
  }
  return [describe(tokens, tokens, [{ from: 0, opener: undefined }, "main"], [])];
}
