import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { looksLikeVerb } from "../values/sentences.js";
import type { Token } from "../values/token.js";
import type { Block } from "./blocks.js";

/** Courtesy that asserts nothing. `opening` is how many tokens its set phrase takes. */
export interface Framing {
  readonly kind: "greeting" | "closing" | "signature" | "courtesy" | "signpost";
  readonly opening: number;
}

const LONGEST_OPENING = 6;
const ASSERTS =
  /^(?:confirm|assure|guarantee|promise|say|tell|report|note|see|state|add|that|why|since|as|given|now|about how)$/;

function openingLength(tokens: readonly Token[], openings: ReadonlySet<string>): number {
  let [phrase, length] = ["", 0];
  for (let at = 0; at < LONGEST_OPENING && tokens[at]?.word; at++) {
    phrase += (at === 0 ? "" : " ") + (tokens[at] as Token).key;
    if (openings.has(phrase)) length = at + 1;
  }
  return length;
}

/** "Let me know if anything is unclear" only supposes; "Sorry, the account is closed" asserts. */
function assertsSomething(tokens: readonly Token[], from: number): boolean {
  let supposing = tokens[0]?.key === "if" || tokens[0]?.key === "should";
  for (let at = from; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const previous = tokens[at - 1];
    if (token.role === "condition" || token.key === "whether") supposing = true;
    else if (/^[,;:—]$/.test(token.key) || token.role === "contrast" || token.role === "relative") supposing = false;
    if (
      token.role === "cause" ||
      (ASSERTS.test(token.key) && tokens[at + 1]?.word && tokens[at + 2]?.word && looksLikeVerb(tokens, at + 2))
    )
      return true;
    const isOurs =
      previous?.role === "speaker" && previous.key.length <= 3 && previous.key !== "our" && previous.key !== "my";
    const isMainVerb = VERBAL_ROLES.has(token.role)
      ? !/^(?:be|do)$/.test(token.key)
      : looksLikeVerb(tokens, at) && token.key.endsWith("ed") && tokens[at + 1]?.role === "article";
    if (isMainVerb && !supposing && !(isOurs && (token.role === "will" || token.role === "may"))) return true;
  }
  return false;
}

const HELPS =
  /^(?:help|assist|ask|contact|reach|call|let|reply|email|write|look|pull|check|show|provide|explain|share|draft|find|answer|go|break|walk|summari|get|dig|give|list|compare|prepare|tell|know|see|discuss|clarify|run|search|do|hear|send|put|take a|expand|review|narrow|filter|sort|fetch|retrieve|outline|follow|work|serv|speak|talk|add|be|have|also|offer|point|set|export|drill|cover|total)/;
const THANKS_FOR =
  /^(?:patience|understanding|cooperation|prompt|inconvenience|confusion|choosing|reaching|asking|contacting|being|continued|loyalty|interest|inquiry|enquiry|trust|help|any)/;

/** "Feel free to ask" offers help. "Feel free to take ibuprofen" and "thanks for paying" say something more. */
function offersOnlyHelp(tokens: readonly Token[], from: number): boolean {
  const to = tokens.findIndex(
    (token, at) =>
      at >= from - 1 &&
      at <= from + 1 &&
      (token.key === "to" || (at === from - 1 && (token.role === "may" || token.key === "i"))),
  );
  const verb = to < 0 ? undefined : tokens[to + 1];
  if (verb?.word && verb.isContent) return HELPS.test(verb.key);
  const isThanks =
    tokens[from]?.key === "for" || /^(?:appreciate|sure|certainly|sorry)$/.test(tokens[from - 1]?.key ?? "");
  return (
    !isThanks ||
    tokens
      .slice(from)
      .every(
        (token) =>
          !token.isContent ||
          token.capital ||
          token.isValue ||
          token.word?.list !== undefined ||
          THANKS_FOR.test(token.key) ||
          (tokens[from + 1]?.key.endsWith("ing") === true && !/^pay/.test(tokens[from + 1]?.key ?? "")),
      )
  );
}

export function framingOf(
  tokens: readonly Token[],
  previous: Framing | undefined,
  lexicon: Lexicon,
): Framing | undefined {
  const { greeting, closing, courtesy } = lexicon.framing;
  const isNameFrom = (from: number): boolean =>
    tokens.slice(from).every((token) => token.capital || !token.isContent || token.word?.list !== undefined) &&
    !tokens.some((_, at) => looksLikeVerb(tokens, at));
  const greets = openingLength(tokens, greeting);
  if (greets > 0 && isNameFrom(greets)) return { kind: "greeting", opening: greets };
  const closes = openingLength(tokens, closing);
  if (closes > 0 && tokens.length <= closes + 1 && tokens[closes]?.isContent !== true)
    return { kind: "closing", opening: closes };
  const followsClosing = previous?.kind === "closing" || previous?.kind === "signature";
  if (
    followsClosing &&
    tokens.length <= 8 &&
    isNameFrom(0) &&
    !tokens.some((token) => token.isValue || token.key === ":")
  )
    return { kind: "signature", opening: 0 };
  const offers = openingLength(tokens, courtesy);
  return offers > 0 && !assertsSomething(tokens, offers) && offersOnlyHelp(tokens, offers)
    ? { kind: "courtesy", opening: offers }
    : undefined;
}

/** A heading such as "What you can buy" or "How to apply" only says what comes next. */
export function signpostOf(tokens: readonly Token[], { kind }: Block): Framing | undefined {
  const asks =
    /^(?:what|how|when|where|who)$/.test(tokens[0]?.key ?? "") &&
    (tokens[1]?.role === "speaker" || tokens[1]?.key === "to");
  return kind === "heading" && asks && !tokens.some(({ role, isValue }) => isValue || role === "negator")
    ? { kind: "signpost", opening: 1 }
    : undefined;
}
