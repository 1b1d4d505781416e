import type { Lexicon } from "../rulebook/lexicon.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import { hasKey, hasRole, isValue } from "../values/token-queries.js";
import type { Block } from "./blocks.js";
import { isTakenForGranted, isTalk } from "./talk.js";

/** Talk that asserts nothing. `opening` is how many tokens its set phrase takes. */
export interface Framing {
  readonly kind: "greeting" | "closing" | "signature" | "talk" | "signpost";
  readonly opening: number;
}

const LONGEST_OPENING = 7;
const LONGEST_SIGNATURE = 8;

const isNameOrNeutral = (token: Token): boolean => token.capital || !token.isContent || token.word?.list !== undefined;

/** Where the longest set phrase that opens a sentence ends. */
function endOfOpening(tokens: readonly Token[], kind: string, { framing, framingStarts }: Lexicon): number {
  let [phrase, end] = ["", 0];
  for (let at = 0; at < LONGEST_OPENING && tokens[at]?.word; at++) {
    phrase += (at === 0 ? "" : " ") + (tokens[at] as Token).key;
    if (!framingStarts.has(phrase)) break;
    if (framing.get(kind)?.has(phrase)) end = at + 1;
  }
  return end;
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

/** Talk asks, or is about the writer or the reader, or is a pleasantry. An instruction from a manual is none of those. */
function addressesReader(tokens: readonly Token[]): boolean {
  if (tokens.some((token) => token.key === ":" || (token.isValue && /\d/.test(token.text))))
    return tokens.at(-1)?.key === "?" || tokens.some(({ key }) => key === "me" || key === "us");
  return tokens.some(
    (token) =>
      token.key === "?" ||
      token.key === "please" ||
      token.key === "let" ||
      (token.key === "if" &&
        tokens[token.at + 1]?.key === "you" &&
        tokens.some((word) => word.is("wishing") || word.is("pleasant"))) ||
      token.is("writer") ||
      token.is("feeling") ||
      (token.is("pleasant") && token.at <= 2) ||
      (token.key === "you" &&
        tokens.slice(token.at + 1, token.at + 4).some((word) => word.is("wishing")) &&
        !tokens.some((word) => word.is("obliging"))),
  );
}

/** Where the talk starts that ends a sentence of facts, as in "…, so let me know if you want it stopped". */
export function startOfAside(tokens: readonly Token[], clauses: readonly Clause[]): number | undefined {
  const isAsked = tokens.at(-1)?.key === "?";
  let first = clauses.length;
  while (first > 1 && isTalk(clauses[first - 1] as Clause, isAsked)) first--;
  const offer = clauses
    .slice(first)
    .find(
      (clause) =>
        clause.link !== "condition" &&
        clause.link !== "relative" &&
        clause.tokens.some((token) => token.is("writer") || token.key === "?"),
    );
  const aside = offer ? tokens.slice(offer.tokens[0]?.at) : [];
  return offer &&
    aside.every(
      (token) =>
        !token.isValue &&
        (!token.isName || !token.isContent) &&
        token.role !== "negator" &&
        !(token.isContent && isTakenForGranted(token, tokens)),
    )
    ? offer.index
    : undefined;
}

export function framingOf(
  tokens: readonly Token[],
  clauses: readonly Clause[],
  block: Block,
  previous: Framing | undefined,
  lexicon: Lexicon,
): Framing | undefined {
  const greets = endOfOpening(tokens, "greeting", lexicon);
  if (greets > 0 && isNameFrom(tokens, greets)) return { kind: "greeting", opening: greets };
  const closes = endOfOpening(tokens, "closing", lexicon);
  if (closes > 0 && tokens.length <= closes + 1 && !tokens[closes]?.isContent)
    return { kind: "closing", opening: closes };
  if (isSignature(tokens, previous)) return { kind: "signature", opening: 0 };
  const isAsked = tokens.at(-1)?.key === "?";
  const isProse = block.kind !== "row" && block.kind !== "heading" && tokens.some(({ word }) => word);
  const courtesy = endOfOpening(tokens, "courtesy", lexicon);
  if (
    isProse &&
    (addressesReader(tokens) || (courtesy > 0 && !tokens.some(isValue))) &&
    clauses.every((clause) => isTalk(clause, isAsked))
  )
    return { kind: "talk", opening: courtesy };
  return isSignpost(tokens, block) ? { kind: "signpost", opening: 1 } : undefined;
}
