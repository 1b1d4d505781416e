import type { Lexicon } from "../rulebook/lexicon.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { hasKey, hasRole, isValue } from "../values/token-queries.js";
import type { Block } from "./blocks.js";

/** Talk that asserts nothing. `opening` is how many tokens its set phrase takes. */
export interface Framing {
  readonly kind: "greeting" | "closing" | "signature" | "courtesy" | "question" | "signpost";
  readonly opening: number;
}

const LONGEST_OPENING = 7;
const LONGEST_SIGNATURE = 8;

const isNameOrNeutral = (token: Token): boolean => token.capital || !token.isContent || token.word?.list !== undefined;
const isSpeaker = ({ role, key }: Token): boolean => role === "speaker" && !key.endsWith("r") && key !== "my";

/** Where the longest set phrase that starts at `from` ends. */
function endOfOpening(tokens: readonly Token[], openings: ReadonlySet<string> | undefined, from = 0): number {
  let [phrase, end] = ["", from];
  for (let at = from; at < from + LONGEST_OPENING && tokens[at]?.word; at++) {
    phrase += (at === from ? "" : " ") + (tokens[at] as Token).key;
    if (openings?.has(phrase)) end = at + 1;
  }
  return end;
}

/** A run of set phrases, as in "Sorry, I couldn't" and "Sure, let me". */
function endOfOpenings(tokens: readonly Token[], openings: ReadonlySet<string> | undefined, from: number): number {
  const end = endOfOpening(tokens, openings, from);
  if (end === from) return from;
  let next = end;
  while (tokens[next]?.kind === "mark" || tokens[next]?.role === "contrast" || tokens[next]?.role === "and") next++;
  const further = endOfOpenings(tokens, openings, next);
  return further > next ? further : end;
}

/** What the speaker offers or asks for must be help: "feel free to take ibuprofen" is advice. */
function isAboutHelp({ tokens }: Clause, from: number): boolean {
  const verb = tokens.find((token) => token.at >= from && token.isContent);
  const isOffered = verb?.verb !== undefined && (verb.word?.form === "base" || verb.word?.form === undefined);
  if (isOffered)
    return (
      verb.is("helping") ||
      tokens.some((token) => token.at < verb.at && (token.key === "i" || token.key === "me" || token.key === "we"))
    );
  // "Thanks for your payment" says that there was one.
  const thanked = tokens.filter(({ lead, at }) => at >= from && lead?.key === "for" && tokens[0]?.is("thanking"));
  return thanked.every(
    (token) => isNameOrNeutral(token) || token.isValue || token.is("thanked") || token.is("helping"),
  );
}

/** A past or present verb of its own states something. "If anything is unclear" only supposes. */
function statesSomething(clause: Clause, from: number, isAsked: boolean): boolean {
  const { link, modal, subject, isImperative, tokens } = clause;
  const verbs = tokens.filter(({ verb, at }) => verb === "finite" && at >= from);
  const hasReason =
    link === "cause" ||
    tokens.some(
      (token) => token.at >= from && token.is("presupposing") && tokens.some(({ at, verb }) => at > token.at && verb),
    );
  if (hasReason) return true;
  if (
    verbs.length === 0 ||
    link === "condition" ||
    (isAsked && link !== "relative" && link !== "complement" && link !== "contrast")
  )
    return false;
  if (isImperative) return !clause.predicate?.is("helping");
  const isOwn = subject.some(isSpeaker) || (subject.length === 0 && link === "and");
  const isWish = isOwn && (modal !== undefined || clause.predicate?.is("wishing") === true);
  return (
    !isWish ||
    (subject.some(({ key }) => key === "you") && !clause.predicate?.is("wishing") && !clause.predicate?.is("helping"))
  );
}

function isTalk(
  clauses: readonly Clause[],
  tokens: readonly Token[],
  openings: ReadonlySet<string> | undefined,
  isAsked: boolean,
): boolean {
  return clauses.every((clause) => {
    const start = clause.opener ? clause.opener.at + 1 : (clause.tokens[0] as Token).at;
    const from = Math.max(endOfOpenings(tokens, openings, 0), endOfOpenings(tokens, openings, start));
    const isQuestion =
      isAsked &&
      (clause.subject.every(({ role, word }) => role === "relative" || word?.list || word?.classes.has("asking")) ||
        (clause.index === 0 && clause.tokens[0]?.is("asking") === true) ||
        clause.tokens.some((token) => token.at <= start && token.role === "relative"));
    return !statesSomething(clause, from, isQuestion) && (isAsked || isAboutHelp(clause, from));
  });
}

const isNameFrom = (tokens: readonly Token[], from: number): boolean =>
  tokens.slice(from).every((token) => isNameOrNeutral(token) && !token.verb);

function isSignature(tokens: readonly Token[], previous: Framing | undefined): boolean {
  if (previous?.kind !== "closing" && previous?.kind !== "signature") return false;
  return tokens.length <= LONGEST_SIGNATURE && isNameFrom(tokens, 0) && !tokens.some(isValue) && !hasKey(tokens, ":");
}

/** A heading such as "What you can buy" or "How to apply" only says what comes next. */
function isSignpost(tokens: readonly Token[], { kind }: Block): boolean {
  const asks = tokens[0]?.is("asking") && (tokens[1]?.role === "speaker" || tokens[1]?.key === "to");
  return kind === "heading" && asks === true && !tokens.some(isValue) && !hasRole(tokens, "negator");
}

export function framingOf(
  tokens: readonly Token[],
  clauses: readonly Clause[],
  block: Block,
  previous: Framing | undefined,
  { framing }: Lexicon,
): Framing | undefined {
  const greets = endOfOpening(tokens, framing.get("greeting"));
  if (greets > 0 && isNameFrom(tokens, greets)) return { kind: "greeting", opening: greets };
  const closes = endOfOpening(tokens, framing.get("closing"));
  if (closes > 0 && tokens.length <= closes + 1 && !tokens[closes]?.isContent)
    return { kind: "closing", opening: closes };
  if (isSignature(tokens, previous)) return { kind: "signature", opening: 0 };
  const courtesy = framing.get("courtesy");
  const opening = endOfOpenings(tokens, courtesy, 0);
  const isAsked = tokens.at(-1)?.key === "?";
  if ((opening > 0 || isAsked) && isTalk(clauses, tokens, courtesy, isAsked))
    return { kind: isAsked ? "question" : "courtesy", opening };
  return isSignpost(tokens, block) ? { kind: "signpost", opening: 1 } : undefined;
}
