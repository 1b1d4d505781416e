import { wordSet } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

/** A word that denies, and the tokens that it reaches. */
export interface Negation {
  readonly at: number;
  readonly first: number;
  readonly last: number;
  /** It demands a negation on the other side. The rest can only answer one. */
  readonly strong: boolean;
}

const FORBIDS =
  /^(?:ruleout|denies$|prohibit|forbid|disallow|exclud|exclusion|exempt|waive[ds]?$|ban(?:s|ned)?$|barred$|lacks?$|lacking$)/;
const IMPLIES_NOT =
  /^(?:except|absen|missing|free$|den(?:y|ie)|refus|reject|fail|avoid|prevent|unless|only$|optional|declin|stop|ceas|discontinu|outside|instead|unable|waiver|contraindic|withh[eo]ld|suspend|pending|zero|negative|forfeit|void|until$|cap(?:s|ped)?$|limit|maximum)/;
const IDIOMS = wordSet("only just limited limitation");

function isDenial(tokens: readonly Token[], at: number): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]];
  if (
    token.role !== "negator" ||
    IDIOMS.has(next?.key ?? "") ||
    (tokens[at - 1]?.key === "or" && tokens[at - 2]?.key === "whether")
  )
    return false;
  return !(token.key === "no" && next?.key === "matter");
}

/** A negation reaches to the end of its phrase, and on through a list: "not by email, chat or post". */
function reachOf(tokens: readonly Token[], at: number): number {
  let last = at;
  for (let next = at + 1; next < Math.min(tokens.length, at + 60); next++) {
    const token = tokens[next] as Token;
    if (token.gap === GAP.clause || token.role === "negator" || (token.role === "relative" && token.key !== "that"))
      break;
    if (
      token.gap >= GAP.comma &&
      token.key !== "that" &&
      token.key !== "(" &&
      token.key !== ")" &&
      !/^(?:or|nor)$/.test(token.key)
    ) {
      const ahead = tokens.slice(next, next + 14);
      const or = ahead.findIndex(({ role }) => role === "and");
      const isList =
        or >= 0 &&
        !ahead
          .slice(0, or + 3)
          .some(
            (word, offset) =>
              word.gap === GAP.clause || word.role === "negator" || looksLikeVerb(tokens, next + offset),
          );
      if (
        !isList ||
        (token.key === "," && tokens[at]?.key === "without" && at === 0) ||
        (token.key === "," && tokens[next + 1]?.key === "and" && tokens[at]?.phrase === token.phrase - 1)
      )
        break;
    }
    last = next;
  }
  return last;
}

function phraseStart(tokens: readonly Token[], at: number): number {
  let first = at;
  while (first > 0 && first > at - 40 && tokens[first - 1]?.phrase === tokens[at]?.phrase) first--;
  return first;
}

const memo = new WeakMap<readonly Token[], Negation[]>();

export function negationsOf(tokens: readonly Token[]): Negation[] {
  const known = memo.get(tokens);
  if (known) return known;
  const negations: Negation[] = [];
  for (const [at, token] of tokens.entries()) {
    if (!token.word || token.absorbed) continue;
    const strong = isDenial(tokens, at) || FORBIDS.test(token.key);
    if (token.key === "nor" && negations.length > 0)
      negations.push({ at, first: at, last: reachOf(tokens, at), strong: false });
    else if (strong || IMPLIES_NOT.test(token.key)) {
      const first = token.key === "without" ? at : phraseStart(tokens, at);
      negations.push({
        at,
        first,
        last: token.key === "except" ? Math.min(at + 5, reachOf(tokens, at)) : reachOf(tokens, at),
        strong,
      });
    }
  }
  memo.set(tokens, negations);
  return negations;
}

export function isDenied(tokens: readonly Token[], at: number): boolean {
  return negationsOf(tokens).some((negation) => negation.strong && negation.at < at && at <= negation.last);
}
