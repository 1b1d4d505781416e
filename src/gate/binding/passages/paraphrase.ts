import { wordSet } from "../../rulebook/grammar.js";
import type { Word } from "../../rulebook/lexicon.js";
import { compareValues } from "../../values/compare.js";
import type { Bound, Token } from "../../values/token.js";
import { hasRole, hasWord, wordsLike } from "../../values/token-queries.js";
import { successorOf } from "./authority.js";
import type { Restatement } from "./restatement.js";
import { sortOf } from "./slots.js";

const GRANTS = wordsLike("allow* permit* entitle* eligible* qualif* able option* fine okay");
const DEMANDS = wordsLike("need needs requir* mandatory* necessary* oblig*");
/** "The same applies to…" is a claim of its own. */
const CARRIES_OVER = wordsLike("appl* goes* is");
const MONEY_HAS_MOVED = wordSet("paid refunded spent");
const ONCE = wordSet("previously formerly originally initially previous former original earlier old");
const PENCE = /^\d+p$/;
const INITIALISM = /^[A-Z]{2,6}$/;

/** "Down from 12%" says no more than its two figures do, if they stand in that order. */
function agreesWithFigures(tokens: readonly Token[], at: number): boolean {
  const earlier = tokens.find((token, index) => index > at && token.quantity && tokens[index - 1]?.key === "from");
  if (!earlier) return false;
  const isAlike = (token: Token): boolean => token !== earlier && sortOf(token) === sortOf(earlier);
  const later =
    tokens.find((token, index) => index > at && tokens[index - 1]?.key === "to" && isAlike(token)) ??
    tokens.slice(0, at).findLast(isAlike);
  return later !== undefined && compareValues(later, earlier) === (tokens[at]?.role === "rise" ? 1 : -1);
}

const restatesBound = ({ pairs, source }: Restatement, bound: Bound): boolean =>
  pairs.some((pair) => source[pair.source]?.bound === bound);

const restatesDeadline = (restatement: Restatement): boolean =>
  restatesBound(restatement, "within") || restatement.pairs.some((pair) => restatement.source[pair.source]?.date);

function isPrice(token: Token): boolean {
  const unit = token.quantity?.unit;
  return sortOf(token) === "money" || unit === "cent" || unit === "%" || PENCE.test(token.key);
}

/** "Costs" beside "$40". */
function leadsToPrice(tokens: readonly Token[], { key, clause }: Token, { cues }: Word): boolean {
  return (
    cues.includes("$") && !MONEY_HAS_MOVED.has(key) && tokens.some((other) => other.clause === clause && isPrice(other))
  );
}

function namesUnit({ stem, synonyms }: Word, { quantity }: Token): boolean {
  return quantity?.unit !== undefined && (quantity.unit === stem || synonyms.includes(quantity.unit));
}

function isInitialism({ source, home }: Restatement, { text }: Token): boolean {
  if (!INITIALISM.test(text)) return false;
  const capitalised = [...source, ...home.context].filter((token) => token.capital && token.isContent);
  const initials = capitalised.map((token) => token.text[0]).join("");
  return initials.includes(text);
}

/** A word that its sentence lacks, but that only puts into words what the sentence says in another way. */
export function isParaphrase(restatement: Restatement, at: number): boolean {
  const { tokens, source, sentence } = restatement;
  const token = tokens[at] as Token;
  const { role, word, key } = token;
  if (!word || !token.isContent || restatement.isMatched(at)) return false;
  const next = tokens[at + 1];
  if (role === "sequence" || (key === "same" && next && !CARRIES_OVER.has(next.key))) return true;
  if (ONCE.has(key)) return successorOf(sentence.passage.item) !== undefined;
  if (key === "less" && next?.isValue)
    return sentence.passage.sentences.some((other) => other.tokens[0]?.key === "less");
  if (role === "rise" || role === "fall") return agreesWithFigures(tokens, at) || next?.absorbed === true;
  if (key === "minimum") return restatesBound(restatement, "atLeast");
  if (key === "maximum") return restatesBound(restatement, "atMost") || restatesBound(restatement, "within");
  if (GRANTS.has(key))
    return (
      hasRole(source, "may") ||
      hasRole(source, "negator") ||
      hasWord(source, GRANTS) ||
      tokens[at - 1]?.role === "negator"
    );
  // A sentence that opens on a plain word may be an order: "Bring your passport".
  if (DEMANDS.has(key)) return hasRole(source, "must") || !source[0]?.role;
  if (key === "due" && restatesDeadline(restatement)) return true;
  if (leadsToPrice(tokens, token, word) || isInitialism(restatement, token)) return true;
  return source.some((other) => namesUnit(word, other) || word.cues.includes(other.term));
}
