import type { Restatement } from "../../binding/passages/restatement.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { around, hasRole } from "../../values/token-queries.js";

/** In tokens: from an item's opening to its word, and from its comma to the list's "and". */
const REACH = { word: 3, and: 6 } as const;

function isBeforeAnotherItem(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1];
  return next?.role === "and" || (next?.key === "," && hasRole(around(tokens, at + 1, 0, REACH.and), "and"));
}

/** The word is in an item that an "and" or a comma opens at `start`, and nothing matched comes before it there. */
function isLaterItem(restatement: Restatement, start: number, at: number): boolean {
  const { tokens } = restatement;
  const opening = tokens[start] as Token;
  const opensItem = opening.role === "and" || (opening.key === "," && isBeforeAnotherItem(tokens, at));
  if (!opensItem || at - start > REACH.word || tokens[start - 1]?.clause !== tokens[at]?.clause) return false;
  for (let index = start; index < at; index++) if (restatement.isMatched(index)) return false;
  return true;
}

function joinsList(restatement: Restatement, at: number): boolean {
  const { tokens, segment } = restatement;
  const next = tokens[at + 1];
  const start = tokens.findIndex(({ phrase }) => phrase === tokens[at]?.phrase);
  if (isLaterItem(restatement, start, at)) {
    const modifiesMatch = restatement.isMatched(at + 1) && next?.gap === GAP.none && !looksLikeVerb(tokens, at + 1);
    return (
      !modifiesMatch && [start - 1, start - 2].some((index) => index >= segment.first && restatement.isMatched(index))
    );
  }
  const isFirstItem = next?.role === "and" && next.gap === GAP.and && !restatement.isMatched(at - 1);
  return isFirstItem && (restatement.isMatched(at + 2) || restatement.isMatched(at + 3));
}

/** A word from elsewhere in the evidence, joined to a list by "and" or a comma. */
export function checkExtendedList(restatement: Restatement, at: number): void {
  const { tokens, home } = restatement;
  const token = tokens[at] as Token;
  if (token.word?.list || looksLikeVerb(tokens, at) || home.isInHeading(token)) return;
  if (joinsList(restatement, at)) restatement.report("blended-statement", at, `"${token.text}" is not in this list.`);
}
