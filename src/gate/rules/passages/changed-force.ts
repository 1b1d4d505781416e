import { HEDGES, SOFTENERS } from "../../binding/passages/hedges.js";
import { isDenied } from "../../binding/passages/negation.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasKey, hasRole, hasWord, isOneOf, preceding, roleSet } from "../../values/token-queries.js";

type Force = "must" | "should" | "may" | "will";

/** A token of one of the two sentences, and the word that says whether it must, should, may or will be. */
interface Mood {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly modalAt: number | undefined;
  readonly modal: Token | undefined;
  readonly force: Force | undefined;
}

interface Moods {
  readonly said: Mood;
  readonly given: Mood;
}

const FORCE_OF_WORD: ReadonlyMap<string, Force> = new Map(
  Object.entries({
    must: "require requires required need needs needed mandatory obliged obligated necessary compulsory",
    should: "recommend recommends recommended advises advised advisable encourage encouraged suggests suggested",
    may: "allow allows allowed permits permitted option optional optionally entitled possible discretion voluntary",
  }).flatMap(([force, words]) => words.split(" ").map((word) => [word, force as Force] as const)),
);
const FINITE_BE = wordSet("is are was were");
const DOUBTS = wordSet("may might");
const OPENS_MANNER = wordSet("by with upon on after within if");
const BEFORE_PLAIN_VERB = roleSet("copula", "auxiliary", "pronoun");
/** In tokens: how far a modal may stand from a word that it governs, and from its own verb. */
const REACH = { before: 25, after: 12, draftVerb: 2, sourceVerb: 3 } as const;

function forceOf({ role, isName, key }: Token): Force | undefined {
  if (role === "must" || role === "should" || role === "may" || role === "will") return role;
  return isName ? undefined : FORCE_OF_WORD.get(key);
}

const isPermissive = (token: Token): boolean => forceOf(token) === "may";
const isModalVerb = (token: Token): boolean => token.role !== undefined && forceOf(token) !== undefined;

function modalBefore(tokens: readonly Token[], at: number): number | undefined {
  const { clause } = tokens[at] as Token;
  for (let index = at; index >= Math.max(0, at - REACH.before); index--) {
    const token = tokens[index] as Token;
    if (token.clause !== clause) break;
    if (forceOf(token)) return index;
    const isOwnVerb = token.role === "copula" && FINITE_BE.has(token.key) && index < at - 1;
    if (isOwnVerb || token.role === "relative" || token.role === "condition") break;
  }
  return undefined;
}

/** "Notice is required". */
function modalAfter(tokens: readonly Token[], at: number): number | undefined {
  const { phrase } = tokens[at] as Token;
  for (let index = at; index < at + REACH.after && tokens[index]?.phrase === phrase; index++) {
    const token = tokens[index] as Token;
    if (!token.role && forceOf(token)) return index;
  }
  return undefined;
}

function moodOf(tokens: readonly Token[], at: number): Mood {
  const modalAt = modalBefore(tokens, at) ?? modalAfter(tokens, at);
  const modal = modalAt === undefined ? undefined : tokens[modalAt];
  return { tokens, at, modalAt, modal, force: modal && forceOf(modal) };
}

/** "Is not required" and "need not" lift a duty. They forbid nothing. */
function liftsDuty({ tokens, modalAt, modal, force }: Mood): boolean {
  if (modalAt === undefined || force !== "must") return false;
  return isDenied(tokens, modalAt) || (modal?.key === "need" && tokens[modalAt + 1]?.key === "not");
}

/** The token is the modal's own verb, with at most an adverb in between. */
function isHead({ tokens, modalAt, at }: Mood): boolean {
  if (modalAt === undefined || at <= modalAt) return false;
  return !tokens.slice(modalAt + 1, at).some((token) => token.isContent && !token.key.endsWith("ly"));
}

/** "Must not", "may not" and "cannot" all forbid. */
function denialsClash({ said, given }: Moods): boolean {
  // "Do not drive" is not "you need not drive".
  if (!said.force || !given.force) return given.tokens[0]?.key === "do" && liftsDuty(said);
  if (said.modal?.role && given.modal?.role) return false;
  return liftsDuty(said) !== liftsDuty(given) || (given.force === "should" && said.force === "must");
}

/** "Causes" for "may cause". A list item, an order and "may borrow up to…" are read as what is allowed. */
function dropsMay({ pairs, source, statement }: Restatement, { said, given }: Moods): boolean {
  if (given.modal?.role !== "may" || !isHead(given)) return false;
  if (statement.block.kind !== "line" || said.at === 0 || pairs.some((pair) => source[pair.source]?.bound))
    return false;
  if (said.tokens.some(isPermissive) || hasWord(said.tokens, SOFTENERS)) return false;
  const { role, key } = said.tokens[said.at - 1] as Token;
  return role ? BEFORE_PLAIN_VERB.has(role) : key !== "to";
}

/** "May cause" for "causes". */
function addsMay({ said, given }: Moods): boolean {
  if (!isOneOf(said.modal, DOUBTS) || !isHead(said)) return false;
  return !given.tokens.some((token) => isPermissive(token) || HEDGES.has(token.key) || token.bound);
}

/** "May only" is a must, and so is "may take at most". */
function forcesClash({ said, given }: Moods): boolean {
  switch (given.force) {
    case "may":
      if (said.force === "must") return !hasKey(given.tokens, "only");
      return said.force === "should" || !said.tokens.some(isPermissive);
    case "should":
      return said.force === "must";
    case "must":
      if (said.force !== "may") return said.force === "should" && given.modal?.role === "must";
      return (
        !hasRole(given.tokens, "may") && !said.tokens.some(({ bound, key }) => bound === "atMost" || key === "only")
      );
    default:
      return said.force === "may" && said.modal?.key !== "can";
  }
}

function clashes(restatement: Restatement, moods: Moods): boolean {
  const { said, given } = moods;
  const saysNot = isDenied(said.tokens, said.at);
  const givesNot = isDenied(given.tokens, given.at);
  if (saysNot || givesNot) return saysNot && givesNot && denialsClash(moods);
  if (said.force === given.force) return false;
  if (!said.force) return dropsMay(restatement, moods);
  return given.force ? forcesClash(moods) : addsMay(moods);
}

/** One such clash is enough: only one side has a modal, or the word is the verb of both. */
function isDecisive({ said, given }: Moods): boolean {
  if (!said.modal || !given.modal) return true;
  const isVerb = ({ tokens, at }: Mood, reach: number): boolean => preceding(tokens, at, reach).some(isModalVerb);
  return isVerb(said, REACH.draftVerb) && isVerb(given, REACH.sourceVerb);
}

/** "May end the lease by giving notice" does make the notice a must. */
const isManner = ({ tokens, modalAt, at }: Mood): boolean => hasWord(tokens.slice(modalAt, at), OPENS_MANNER);

/** "May" is not "must", nor is it "does". */
export function checkChangedForce(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  if (!tokens.some(forceOf) && !source.some(forceOf)) return;
  const governed = pairs
    .filter(({ stated }) => !forceOf(tokens[stated] as Token))
    .map((pair) => ({ said: moodOf(tokens, pair.stated), given: moodOf(source, pair.source) }))
    .filter(({ said, given }) => said.modal || given.modal);
  const clashing = governed.filter((moods) => clashes(restatement, moods));
  const [first] = clashing;
  const isThroughout = first !== undefined && clashing.length === governed.length && !isManner(first.given);
  const wrong = clashing.find(isDecisive) ?? (isThroughout ? first : undefined);
  if (wrong)
    restatement.report("modal-mismatch", wrong.said.modalAt ?? wrong.said.at, "The evidence gives this another force.");
}
