import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { findVerb, looksLikeVerb } from "../values/sentences.js";
import type { Token } from "../values/token.js";
import { hasKey, hasRole, isOneOf, isValue, wordsLike } from "../values/token-queries.js";
import type { Block } from "./blocks.js";

/** Courtesy that asserts nothing. `opening` is how many tokens its set phrase takes. */
export interface Framing {
  readonly kind: "greeting" | "closing" | "signature" | "courtesy" | "signpost";
  readonly opening: number;
}

const LONGEST_OPENING = 6;
const LONGEST_SIGNATURE = 8;
const ASSERTS = wordSet(
  "confirm assure guarantee promise say tell report note see state add that why since as given now",
);
const PAUSES = wordSet(", ; : —");
const SPEAKERS = wordSet("i we you me us");
const HELPS =
  wordsLike(`help* assist* ask* contact* reach* call* let* reply* email* write* look* pull* check* show* provide*
  explain* share* draft* find* answer* go* break* walk* summari* get* dig* give* list* compare* prepare* tell* know*
  see* discuss* clarify* run* search* do* hear* send* put* expand* review* narrow* filter* sort* fetch* retrieve*
  outline* follow* work* serv* speak* talk* add* be* have* also* offer* point* set* export* drill* cover* total*`);
const THANKS = wordSet("appreciate sure certainly sorry");
const THANKS_FOR =
  wordsLike(`patience* understanding* cooperation* prompt* inconvenience* confusion* choosing* reaching*
  asking* contacting* being* continued* loyalty* interest* inquiry* enquiry* trust* help* any*`);
const ASKS = wordSet("what how when where who");

const isNameOrNeutral = (token: Token): boolean => token.capital || !token.isContent || token.word?.list !== undefined;

function openingLength(tokens: readonly Token[], openings: ReadonlySet<string>): number {
  let phrase = "";
  let length = 0;
  for (let at = 0; at < LONGEST_OPENING && tokens[at]?.word; at++) {
    phrase += (at === 0 ? "" : " ") + (tokens[at] as Token).key;
    if (openings.has(phrase)) length = at + 1;
  }
  return length;
}

/** A verb that states something. "I can…" and "we will…" only offer. */
function isStatingVerb(tokens: readonly Token[], at: number): boolean {
  const { role, key } = tokens[at] as Token;
  if (role === "will" || role === "may") return !isOneOf(tokens[at - 1], SPEAKERS);
  if (VERBAL_ROLES.has(role)) return key !== "be" && key !== "do";
  return key.endsWith("ed") && tokens[at + 1]?.role === "article" && looksLikeVerb(tokens, at);
}

/** "…confirm it has…" */
function opensReport(tokens: readonly Token[], at: number): boolean {
  return isOneOf(tokens[at], ASSERTS) && tokens[at + 1]?.word !== undefined && looksLikeVerb(tokens, at + 2);
}

/** "Let me know if anything is unclear" only supposes; "Sorry, the account is closed" asserts. */
function assertsSomething(tokens: readonly Token[], from: number): boolean {
  let isSupposing = tokens[0]?.key === "if" || tokens[0]?.key === "should";
  for (let at = from; at < tokens.length; at++) {
    const { role, key } = tokens[at] as Token;
    if (role === "condition" || key === "whether") isSupposing = true;
    else if (PAUSES.has(key) || role === "contrast" || role === "relative") isSupposing = false;
    if (role === "cause" || opensReport(tokens, at) || (!isSupposing && isStatingVerb(tokens, at))) return true;
  }
  return false;
}

/** What an opening that ends at `from` offers to do: the word after its "can" or "I", or after a "to" close by. */
function offeredVerb(tokens: readonly Token[], from: number): Token | undefined {
  const last = tokens[from - 1] as Token;
  if (last.role === "may" || last.key === "i") return tokens[from];
  const to = [from - 1, from, from + 1].find((at) => tokens[at]?.key === "to");
  return to === undefined ? undefined : tokens[to + 1];
}

/** "Feel free to ask" offers help. "Feel free to take ibuprofen" and "thanks for paying" say something more. */
function offersOnlyHelp(tokens: readonly Token[], from: number): boolean {
  const verb = offeredVerb(tokens, from);
  if (verb?.word && verb.isContent) return HELPS.has(verb.key);
  const isThanks = tokens[from]?.key === "for" || isOneOf(tokens[from - 1], THANKS);
  const deed = tokens[from + 1]?.key ?? "";
  if (!isThanks || (deed.endsWith("ing") && !deed.startsWith("pay"))) return true;
  return tokens.slice(from).every((token) => isNameOrNeutral(token) || token.isValue || THANKS_FOR.has(token.key));
}

const isNameFrom = (tokens: readonly Token[], from: number): boolean =>
  tokens.slice(from).every(isNameOrNeutral) && findVerb(tokens) < 0;

function isSignature(tokens: readonly Token[], previous: Framing | undefined): boolean {
  if (previous?.kind !== "closing" && previous?.kind !== "signature") return false;
  return tokens.length <= LONGEST_SIGNATURE && isNameFrom(tokens, 0) && !tokens.some(isValue) && !hasKey(tokens, ":");
}

/** A heading such as "What you can buy" or "How to apply" only says what comes next. */
function isSignpost(tokens: readonly Token[], { kind }: Block): boolean {
  const asks = isOneOf(tokens[0], ASKS) && (tokens[1]?.role === "speaker" || tokens[1]?.key === "to");
  return kind === "heading" && asks && !tokens.some(isValue) && !hasRole(tokens, "negator");
}

export function framingOf(
  tokens: readonly Token[],
  block: Block,
  previous: Framing | undefined,
  { framing }: Lexicon,
): Framing | undefined {
  const greets = openingLength(tokens, framing.greeting);
  if (greets > 0 && isNameFrom(tokens, greets)) return { kind: "greeting", opening: greets };
  const closes = openingLength(tokens, framing.closing);
  if (closes > 0 && tokens.length <= closes + 1 && !tokens[closes]?.isContent)
    return { kind: "closing", opening: closes };
  if (isSignature(tokens, previous)) return { kind: "signature", opening: 0 };
  const offers = openingLength(tokens, framing.courtesy);
  if (offers > 0 && !assertsSomething(tokens, offers) && offersOnlyHelp(tokens, offers))
    return { kind: "courtesy", opening: offers };
  return isSignpost(tokens, block) ? { kind: "signpost", opening: 1 } : undefined;
}
