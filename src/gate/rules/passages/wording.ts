import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { compareValues } from "../../values/compare.js";
import type { Token } from "../../values/token.js";

const GRANTS = /^(?:allow|permit|entitle|eligible|qualif|able$|option|fine$|okay$)/;
const DEMANDS = /^(?:needs?$|requir|mandatory|necessary|oblig)/;

/** "Down from 12%" says no more than its two figures do, if they stand in that order. */
function agreesWithFigures({ tokens }: Restatement, at: number): boolean {
  const from = tokens.findIndex((token, index) => index > at && token.quantity && tokens[index - 1]?.key === "from");
  const earlier = tokens[from];
  const alike = (token: Token, index: number): boolean =>
    index !== from && earlier !== undefined && sortOf(token) === sortOf(earlier);
  const later =
    tokens.find((token, index) => index > at && tokens[index - 1]?.key === "to" && alike(token, index)) ??
    tokens.findLast((token, index) => index < at && alike(token, index));
  return (
    earlier !== undefined &&
    later !== undefined &&
    compareValues(later, earlier) === (tokens[at]?.role === "rise" ? 1 : -1)
  );
}

function isInitialism({ source, segment }: Restatement, { text }: Token): boolean {
  const initials = [...source, ...segment.home.contextTokens]
    .filter((token) => token.capital && token.isContent)
    .map((token) => token.text[0])
    .join("");
  return /^[A-Z]{2,6}$/.test(text) && initials.includes(text);
}

/** A word that its sentence lacks, but that only puts into words what the sentence says in another way. */
export function accountsFor(restatement: Restatement, at: number): boolean {
  const { tokens, source, pairs } = restatement;
  const token = tokens[at] as Token;
  const { role, word, key } = token;
  if (!word) return false;
  if (role === "sequence" || (key === "same" && !/^appl|^goes|^is$/.test(tokens[at + 1]?.key ?? "is"))) return true;
  if (key === "less" && tokens[at + 1]?.isValue)
    return restatement.sentence.passage.sentences.some((other) => other.tokens[0]?.key === "less");
  if (role === "rise" || role === "fall")
    return agreesWithFigures(restatement, at) || (tokens[at + 1]?.absorbed ?? false);
  if (/^(?:minimum|maximum)$/.test(key))
    return pairs.some(
      (pair) =>
        (source[pair.source]?.bound ?? "") === (key === "minimum" ? "atLeast" : "atMost") ||
        (key === "maximum" && source[pair.source]?.bound === "within"),
    );
  if (GRANTS.test(key))
    return (
      source.some((other) => other.role === "may" || other.role === "negator" || GRANTS.test(other.key)) ||
      tokens[at - 1]?.role === "negator"
    );
  if (DEMANDS.test(key)) return source.some((other) => other.role === "must") || !source[0]?.role;
  if (key === "due" && pairs.some((pair) => source[pair.source]?.bound === "within" || source[pair.source]?.date))
    return true;
  if (
    word.cues.includes("$") &&
    !/^(?:paid|refunded|spent)$/.test(key) &&
    tokens.some(
      (other) =>
        other.clause === token.clause &&
        (sortOf(other) === "money" ||
          other.quantity?.unit === "cent" ||
          /^\d+p$/.test(other.key) ||
          other.quantity?.unit === "%"),
    )
  )
    return true;
  if (
    source.some(
      (other) =>
        other.quantity?.unit && (other.quantity.unit === word.stem || word.synonyms.includes(other.quantity.unit)),
    )
  )
    return true;
  return source.some((other) => word.cues.includes(other.term)) || isInitialism(restatement, token);
}
