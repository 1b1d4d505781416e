/** Where a statement about rows is not a copy of its cells and their columns' names. */

import type { Reading } from "../../claims/reading.js";
import type { HeadingTerm } from "../../evidence/heading.js";
import type { Field } from "../../evidence/relation.js";
import { isInGlossary } from "../../glossary/settled.js";
import { flatMap } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";
import { roleSet } from "../../values/token-queries.js";
import type { Ledger } from "../ledger.js";

export interface Departure {
  /** The draft's word that it is, or stands beside. */
  readonly at: Token;
  readonly kind: string;
  /** The evidence's word that is left out. */
  readonly dropped?: string;
}

/** A column, and the word of the draft that gives its cell or says that it is set. */
export interface Given {
  readonly token: Token;
  readonly field: Field;
}

const SAYS_NOTHING = roleSet("preposition", "copula", "auxiliary");
const KINDS = ["opposite", "unrelated", "cue", "synonym", "derived", "inflected"] as const;

const isCopyOf = (said: string, source: string): boolean =>
  said === source || said === `${source}s` || `${said}s` === source;

export function givenIn({ reading, cells }: Ledger): Given[] {
  const states = flatMap(reading.mentions, ({ kind, first, options, denial }) =>
    kind === "state" && options[0] && (denial || options[0].field.kind === "boolean")
      ? { token: first, field: options[0].field }
      : [],
  );
  const isByChance = ({ token }: Given): boolean =>
    reading.mentions.some(({ first, kind, isLoose }) => first === token && kind === "name" && isLoose) &&
    !!reading.labels[token.at]?.length;
  return [...cells.filter((cell) => !isByChance(cell)), ...states];
}

function isCellsWord(token: Token, { mentions }: Reading): boolean {
  return mentions.some(
    ({ first, options }) =>
      first.clause === token.clause && options[0]?.entry?.cell.tokens.some(({ key }) => isCopyOf(token.key, key)),
  );
}

function kindOfGrammar(token: Token): string | undefined {
  const isPlain =
    token.role === "negator" ? /^(?:no|not|n.t)$/i.test(token.text) : !token.is("weighed") && !token.is("inferring");
  return isPlain || SAYS_NOTHING.has(token.role) ? undefined : "grammar";
}

function kindOfWord(token: Token, given: readonly Given[], ledger: Ledger): string | undefined {
  const { reading } = ledger;
  const { labels, links, claims, counted, facts } = reading;
  if (!token.word) return token.bound && given.some((one) => one.token === token) ? "bound" : undefined;
  if (token.absorbed || isCellsWord(token, reading) || links[token.at]?.source.key === token.key) return undefined;
  const hits = labels[token.at] ?? [];
  // "The highest balance, 5 USD" gives its value after a comma.
  const { subject, finite } = reading.clauseOf(token);
  const isBeside = ({ phrase, at }: Token): boolean =>
    phrase === token.phrase ||
    (phrase === token.phrase + 1 && reading.tokens[at - 1]?.key === ",") ||
    (subject.includes(token) && at - 1 === finite?.at);
  const isHere = (field: Field): boolean =>
    given.some((one) => one.field === field && isBeside(one.token)) ||
    reading.mentions.some((one) => one.kind === "name" && one.isIn(field) && isBeside(one.first)) ||
    (field.kind === "boolean" && token.verb !== undefined);
  const own = hits.filter(({ owner }) => isHere(owner.field));
  // A short form that the rulebook does not know may be spelled out in any way.
  const isCopied = ({ owner: { key, word, term } }: (typeof hits)[number]): boolean =>
    isCopyOf(token.key, key) || (term.isClipped && !word?.form && word?.related.size === 0);
  if (own.some(isCopied)) return undefined;
  if (!token.isContent) return kindOfGrammar(token);
  const isClaimed = claims.some((claim) => "word" in claim && claim.word === token) || counted.includes(token);
  if (isClaimed || token.is("generic") || facts.unitNamed(token.key) || isInGlossary(token, ledger)) return undefined;
  if (own.length > 0) return KINDS[Math.max(...own.map(({ affinity }) => affinity)) + 1];
  if (hits.some(({ affinity }) => affinity === AFFINITY.same)) return "another column's";
  if (facts.scope.find(token).length > 0) return "the title's";
  return token.word.list ? (token.verb ? "neutral verb" : "neutral") : "other";
}

/** The words of its column's name that a value's clause, and what that stands under, do not say. */
export function wordsUnsaid({ token, field }: Given, reading: Reading): HeadingTerm[] {
  const { parent } = reading.context;
  const isSaidIn = (term: HeadingTerm, { labels }: Reading, words: readonly Token[]): boolean =>
    words.some(
      ({ at, key, text }) =>
        key === term.key ||
        (text.includes(" ") && text.includes(term.key)) ||
        labels[at]?.some(
          ({ owner, affinity }) =>
            owner.field === field &&
            affinity > AFFINITY.cue &&
            (owner.term.bits & term.bits || (owner.term.slot === term.slot && owner.term.part === term.part)),
        ),
    );
  const isUnit = (slot: number): boolean =>
    field.heading.terms.some(
      (term) =>
        term.slot === slot && term.part !== "path" && reading.facts.unitNamed(term.key) === field.unit && !!field.unit,
    );
  const tells = ({ bits, part, word, isInitial, slot }: HeadingTerm): boolean =>
    !isInitial &&
    !isUnit(slot) &&
    (bits === 0 ? (part === "path" && field.hasNamesake) || !!word?.classes.has("side") : (bits & (bits - 1)) === 0);
  // "From 2024 to 2025" says which is the start.
  const isLed = ({ word }: HeadingTerm): boolean =>
    !!token.lead?.is("direction") && !!word?.classes.has(token.lead.key === "from" ? "opening" : "closing");
  const { tokens } = reading.clauseOf(token);
  return field.heading.terms.filter(
    (term) =>
      tells(term) &&
      !isLed(term) &&
      !isSaidIn(term, reading, term.part === "path" ? reading.tokens : tokens) &&
      !(parent && isSaidIn(term, parent, parent.tokens)),
  );
}

function droppedAt(given: Given, reading: Reading): Departure[] {
  const { token: at, field } = given;
  const isLabelled = reading.labelWords.some(
    (word) => word.phrase === at.phrase && reading.labels[word.at]?.some(({ owner }) => owner.field === field),
  );
  const isText = field.kind === "text" || field.isCode;
  const isSubject = reading.clauseOf(at).subject.includes(at) && isText;
  // A name says for itself what it is, unless a column of a like name could have it too.
  const isLike = (other: Field): boolean =>
    other !== field &&
    other.kind === field.kind &&
    other.heading.terms.some(
      ({ key, part }) =>
        part !== "gloss" && field.heading.terms.some((term) => term.key === key && !term.word?.classes.has("generic")),
    );
  const mustBeWhole = !isText || (isLabelled && !isSubject && field.relation.fields.some(isLike));
  const [word] = mustBeWhole ? wordsUnsaid(given, reading) : [];
  const departures: Departure[] = word
    ? [{ at, kind: isLabelled ? "column's word dropped" : "unlabelled", dropped: word.key }]
    : [];
  const entry = reading.mentions.find(({ first }) => first === at)?.options.find((one) => one.field === field)?.entry;
  const isLeftOut = ({ word, key }: Token): boolean =>
    !!word && !word.classes.has("operator") && !reading.tokens.some((said) => isCopyOf(said.key, key));
  const left = field.kind === "text" && !entry?.isProse ? entry?.cell.tokens.find(isLeftOut) : undefined;
  if (left)
    departures.push({
      at,
      kind: at.capital && left.capital ? "name shortened" : "cell's word dropped",
      dropped: left.text,
    });
  return departures;
}

export function departuresIn(given: readonly Given[], ledger: Ledger): Departure[] {
  const { reading } = ledger;
  const added = flatMap(reading.tokens, (at) => {
    const kind = kindOfWord(at, given, ledger);
    return kind ? { at, kind } : [];
  });
  return [...added, ...flatMap(given, (one) => droppedAt(one, reading))];
}
