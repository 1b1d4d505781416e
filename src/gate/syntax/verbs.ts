import { itemAt } from "../lists.js";
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { VerbForm } from "../rulebook/lexicon.js";
import type { Token } from "../values/token.js";
import { endsInS, isPlural } from "../values/token-queries.js";

const NOT_FINITE = new Set(["be", "been", "being", "having"]);
const NOUN_OWNERS = new Set(["my", "our", "your", "'s", "-", "no", "any", "each", "every"]);
const PARTICLE = /^\w+ (?:out|up|off|down|back|over)$/;
const PAUSES = new Set([",", "(", "—"]);
/** How sure it is that a word is its phrase's finite verb. */
const CHANCE = { none: 0, possible: 1, likely: 2, sure: 3 } as const;

export const isAdverb = (token: Token): boolean =>
  token.is("adverb") || (token.key.endsWith("ly") && !token.word?.form && !token.isName && !token.is("noun"));

/** A set phrase is read as one word in its plain form, so "asked for" shows its own form only in its text. */
export function formOf({ word, text }: Token): VerbForm | undefined {
  const space = word && !word.role ? text.indexOf(" ") : -1;
  if (space < 0 || !(word?.form || PARTICLE.test(text))) return word?.form;
  const head = text.slice(0, space);
  if (head.endsWith("ed")) return "past";
  return head.endsWith("ing") ? "ing" : isPlural(head) ? "s" : (word?.form ?? "base");
}

/** The token before `at` in its phrase, adverbs aside. */
function before(tokens: readonly Token[], at: number, from: number): Token | undefined {
  let back = at - 1;
  while (back >= from && isAdverb(tokens[back] as Token)) back--;
  return back >= from || itemAt(tokens, back)?.is("subject") ? tokens[back] : undefined;
}

function opensObject(token: Token | undefined): boolean {
  if (!token) return false;
  const { role } = token;
  return (
    token.isValue ||
    token.absorbed ||
    role === "article" ||
    role === "possessive" ||
    role === "pronoun" ||
    role === "speaker" ||
    role === "universal" ||
    token.key === "no"
  );
}

function opensNoun({ role, key, absorbed }: Token): boolean {
  return (
    absorbed ||
    role === "article" ||
    role === "possessive" ||
    role === "preposition" ||
    role === "sequence" ||
    NOUN_OWNERS.has(key)
  );
}

/** A participle, infinitive or gerund, known by the word that governs it. */
function isBare(token: Token, previous: Token | undefined, next: Token | undefined): boolean {
  const form = formOf(token) ?? (/...ing$/.test(token.key) && !token.role && opensObject(next) ? "ing" : undefined);
  if (previous?.key === "to" && token.isContent && next?.role === "article") return form !== "s";
  if (!previous) return form === "ing" && opensObject(next);
  const isAfterAuxiliary = VERBAL_ROLES.has(previous.role);
  const takesBase = isAfterAuxiliary && previous.role !== "copula" && !/^ha(?:s|ve|d|ving)$/.test(previous.key);
  if (takesBase) return token.isContent && !token.isValue && form !== "s";
  if (!form) return false;
  if (isAfterAuxiliary)
    return (
      form === "ing" ||
      (form === "past" &&
        (previous.role === "copula" ||
          next?.word?.form === "ing" ||
          !next?.isContent ||
          opensObject(next) ||
          token.is("verb")))
    );
  if (previous.key === "to") return form === "base" && (token.is("verb") || next === undefined || next.key !== "of");
  return form === "ing" && (previous.role === "preposition" || previous.role === "sequence" || opensObject(next));
}

/** No list has every verb, but only a verb stands between a noun and "the", or between two names. */
function isUnlistedVerb(token: Token, previous: Token | undefined, next: Token | undefined): boolean {
  if (!token.word || !token.isContent || token.isName || token.role || isAdverb(token)) return false;
  if (!previous)
    return (
      !token.word.list &&
      (next?.key === "the" || next?.key === "them" || next?.key === "your" || (next?.key === "it" && !token.capital))
    );
  if (token.capital || !previous.isContent || previous.role) return false;
  if (previous.quantity || !(endsInS(token) || endsInS(previous) || previous.capital)) return false;
  return (
    next?.key === "the" || next?.role === "possessive" || (endsInS(token) && previous.capital && next?.capital === true)
  );
}

function chanceOfFinite(token: Token, previous: Token | undefined, next: Token | undefined): number {
  const form = formOf(token);
  if (!token.isContent) return CHANCE.none;
  if (!form) return isUnlistedVerb(token, previous, next) ? CHANCE.possible : CHANCE.none;
  if (form === "ing" || token.absorbed || (token.isName && (previous || !opensObject(next))) || next?.key === "-")
    return CHANCE.none;
  if (previous && (opensNoun(previous) || (previous.is("limiting") && previous.key.endsWith("ing"))))
    return CHANCE.none;
  if (previous?.is("subject") || previous?.key === "that") return CHANCE.sure;
  const hasSubject =
    previous !== undefined && (previous.isContent || previous.key === ")" || previous.role === "demonstrative");
  if (form === "past") {
    if (opensObject(next) || (hasSubject && token.is("reporting") && next?.role !== "preposition")) return CHANCE.sure;
    if (next?.isContent && !isAdverb(next) && next.role !== "sequence")
      return hasSubject && !previous.quantity ? CHANCE.possible : CHANCE.none;
    return hasSubject ? CHANCE.likely : CHANCE.possible;
  }
  if (token.is("verb")) return CHANCE.sure;
  const isCounted = previous?.quantity !== undefined && !previous.quantity.ordinal && !previous.date;
  const agrees = form === "s" || !hasSubject || endsInS(previous) || previous.is("many");
  if (isCounted || !agrees || next?.key === "of" || next?.key === ":" || next?.verb) return CHANCE.none;
  if (opensObject(next)) return hasSubject || !next?.isValue || form === "s" ? CHANCE.likely : CHANCE.none;
  return hasSubject && next && next.kind !== "mark" ? CHANCE.possible : CHANCE.none;
}

/** ", waived with a deposit" and "with $6 left" describe a noun, and are no clause. */
function isParticiple(token: Token, tokens: readonly Token[], from: number): boolean {
  if (formOf(token) !== "past") return false;
  const next = tokens[token.at + 1];
  const opens = !before(tokens, token.at, from) && PAUSES.has(itemAt(tokens, from - 1)?.key ?? "");
  if (opens) return !token.is("preterite") && (next?.role === "preposition" || next?.date !== undefined);
  return tokens[from]?.key === "with" && from > 0 && !opensObject(next);
}

/** The likeliest finite verb among some words that are no auxiliary, if one is likelier than `least`. */
function likeliestVerb(tokens: readonly Token[], from: number, to: number, least: number): Token | undefined {
  let [verb, best]: [Token | undefined, number] = [undefined, least];
  for (let at = from; at < to; at++) {
    const [token, next] = [tokens[at] as Token, tokens[at + 1]];
    if (token.verb || (at + 1 === to && next?.verb === "finite")) continue;
    const chance = chanceOfFinite(
      token,
      before(tokens, at, from),
      at + 1 < to || next?.key === "that" ? next : undefined,
    );
    if (chance > best) [verb, best] = [token, chance];
  }
  return verb;
}

/** The "imports" of "exports copper and imports wheat". */
function joinedVerb(tokens: readonly Token[], at: number): Token | undefined {
  if (itemAt(tokens, at - 1)?.key !== "and" || tokens[at]?.word?.form !== "s" || !tokens[at + 1]?.isContent)
    return undefined;
  return tokens.slice(0, at).some(({ verb, word }) => verb === "finite" && word?.form === "s") ? tokens[at] : undefined;
}

/** Marks the verbs of the phrase that runs from `from` up to `to`. */
export function markVerbs(tokens: readonly Token[], from: number, to: number): void {
  let auxiliary = to;
  for (let at = from; at < to; at++) {
    const token = tokens[at] as Token;
    if (!token.word || token.absorbed) continue;
    const previous = before(tokens, at, from);
    if (token.key === "need" && tokens[at + 1]?.key === "not") token.recast("must");
    // "A bike not returned".
    if (itemAt(tokens, at - 1)?.key === "not" && previous?.isContent && formOf(token) === "past") token.verb = "bare";
    if (VERBAL_ROLES.has(token.role)) {
      const isGoverned = NOT_FINITE.has(token.key) || previous?.key === "to" || VERBAL_ROLES.has(previous?.role);
      token.verb = isGoverned ? "bare" : "finite";
      if (!isGoverned) auxiliary = Math.min(auxiliary, at);
    } else if (!token.isName && !isAdverb(token) && isBare(token, previous, tokens[at + 1])) token.verb = "bare";
  }
  // Before an auxiliary, only a sure verb is one, as in "The audit found the pump was leaking".
  const verb =
    likeliestVerb(tokens, from, auxiliary, auxiliary < to ? CHANCE.likely : CHANCE.none) ??
    (auxiliary < to ? undefined : joinedVerb(tokens, from));
  if (!verb) return;
  verb.verb = isParticiple(verb, tokens, from) ? "bare" : "finite";
  const mayBeSecond = auxiliary === to && (verb.is("reporting") || itemAt(tokens, from - 1)?.role === "relative");
  const second = mayBeSecond ? likeliestVerb(tokens, verb.at + 1, to, CHANCE.likely) : undefined;
  if (second && second.at > verb.at + 1) second.verb = "finite";
}
