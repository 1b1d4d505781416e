import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { yearOf } from "../../values/compare.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { MATCH } from "./label-index.js";
import type { Parse } from "./mention.js";

const BEFORE_TALLY = wordSet("other top first last all these those remaining showing only");

/** The words that say what a tally counts: "open work orders" in "240 open work orders are late". */
export function countedWords(parse: Parse, at: number): number[] {
  const indexes: number[] = [];
  let next = at + 1;
  if (parse.key(next) === "of") {
    next++;
    while (
      parse.tokens[next] &&
      (!parse.tokens[next]?.isContent || parse.tokens[next]?.quantity) &&
      parse.tokens[next]?.gap === GAP.none &&
      !looksLikeVerb(parse.tokens, next)
    )
      next++;
  }
  for (
    let token = parse.tokens[next];
    token && token.gap === GAP.none && !VERBAL_ROLES.has(token.role);
    token = parse.tokens[++next]
  ) {
    if (token.isContent) indexes.push(next);
    if (token.quantity || (/[^s]s$/.test(token.key) && !token.capital)) break;
  }
  return indexes;
}

/** Whether a whole number counts rows, as in "three accounts" or "there are two", and is not a cell's value. */
export function looksLikeTally(parse: Parse, at: number): boolean {
  const token = parse.tokens[at] as Token;
  if (!token.quantity || token.quantity.unit || token.quantity.ordinal || !/^\d+$/.test(token.key) || yearOf(token))
    return false;
  const counted = countedWords(parse, at);
  const hits = counted
    .flatMap((index) => parse.hits[index] ?? [])
    .filter((hit) => hit.match >= MATCH.synonym && hit.term.weight > 0.5);
  const measures = hits.filter(
    ({ field }) => field?.kind === "number" && !field.isCode && !field.unit && !field.echoes,
  );
  const namesRows = hits.some(({ field }) => !field || field.kind === "text" || field.isCode);
  const namesOneRow = parse.mentions.some(
    (mention) =>
      mention.kind === "text" &&
      mention.token.clause === token.clause &&
      mention.first < at &&
      mention.options.some(
        ({ field, relation }) => field?.isUnique && measures.some((hit) => hit.relation === relation),
      ),
  );
  const [before, next] = [parse.tokens[at - 1], parse.tokens[at + 1]];
  const isOfTotal =
    before?.key === "of" && parse.mentions.some((mention) => mention.kind === "tally" && at - mention.first <= 4);
  const isPopulation =
    /^(?:these|those)$/.test(before?.key ?? "") ||
    (before?.key === "the" && parse.key(at - 2) === "of" && !next?.isContent && !parse.tokens[at - 3]?.quantity);
  if (
    isOfTotal ||
    isPopulation ||
    (BEFORE_TALLY.has(before?.key ?? "") && before?.key !== "only" && !namesOneRow && measures.length === 0)
  )
    return true;
  if (measures.length > 0 && (namesOneRow || !namesRows)) return false;
  if (before?.isContent && (parse.hits[at - 1] ?? []).some((hit) => hit.field?.isCode && hit.match >= MATCH.related))
    return false;
  const isSpelled = /^\p{L}/u.test(token.text);
  const isPlural =
    counted.some((index) => /s$/.test(parse.tokens[index]?.text ?? "")) || (token.key === "1" && counted.length > 0);
  const opensClause =
    !before || before.gap >= GAP.comma || BEFORE_TALLY.has(before.key) || parse.key(at - 2) === "there";
  if (
    next?.key === "of" &&
    (isSpelled || opensClause || parse.tokens[at + 2]?.quantity) &&
    !parse.records.cells.withMagnitude(token).some(() => !isSpelled && !opensClause && !namesRows)
  )
    return true;
  if (isSpelled || parse.key(at - 2) === "there") return true;
  if (opensClause && next && (VERBAL_ROLES.has(next.role) || next.key === "more")) return true;
  return (
    (isPlural && (namesRows || parse.records.cells.withMagnitude(token).length === 0 || opensClause)) ||
    next?.key === "more" ||
    (/^(?:in|total)$/.test(next?.key ?? "") &&
      /total|overall/.test(parse.key(at + 1) + parse.key(at + 2)) &&
      parse.records.cells.withMagnitude(token).length === 0) ||
    (/^(?:limit|limited|capped)$/.test(parse.key(at - 2)) && parse.records.cells.withMagnitude(token).length === 0)
  );
}
