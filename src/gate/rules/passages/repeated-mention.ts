import type { Extent } from "../../binding/affinity.js";
import { isRepeatedBy } from "../../binding/passages/match.js";
import { PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Token } from "../../values/token.js";

/** "90 issues" and "90 days" are one mention too, if both lean on the same figure. */
function isTwin(restatement: Restatement, own: number, other: number): boolean {
  const [a, b] = [restatement.tokens[own], restatement.tokens[other]] as [Token, Token];
  if (a.key !== b.key || (!a.isValue && a.clause !== b.clause)) return false;
  if (a.quantity?.unit === b.quantity?.unit) return true;
  const isPlaced = restatement.contains(other) && restatement.isMatched(other);
  return isPlaced && restatement.positionOf(own) === restatement.positionOf(other);
}

function countInEvidence({ alignment }: Restatement, at: number): number {
  let count = 0;
  for (const home of new Set(alignment.segments.map((segment) => segment.home)))
    count += home.positions[at]?.length ?? 0;
  return count;
}

/** "Tier 2 … Tier 2" names one thing twice. */
function isLabel(tokens: readonly Token[], own: Extent, twins: readonly Extent[]): boolean {
  const label = tokens[own.first - 1]?.term;
  return (
    tokens[own.last]?.quantity !== undefined &&
    twins.every(({ first }) => tokens[first - 1]?.capital && tokens[first - 1]?.term === label)
  );
}

function isOverused(restatement: Restatement, own: Extent): boolean {
  const { tokens, source, home, mentions } = restatement;
  const token = tokens[own.last] as Token;
  const twins = mentions.filter(({ last }) => isTwin(restatement, own.last, last));
  if (twins[0] === own || PARTIES.has(token.key) || isLabel(tokens, own, twins)) return false;
  const count = countInEvidence(restatement, own.last);
  if (count === 0 || count >= twins.length) return false;
  if (token.isValue && !token.date?.year) return true;
  // A name or a full date is often repeated, so that counts only while another of its sort goes unmentioned.
  return source.concat(home.context).some((other) => sortOf(other) === sortOf(token) && !isRepeatedBy(other, tokens));
}

/** One mention in the evidence cannot bear out two in the draft. */
export function checkRepeatedMentions(restatement: Restatement): void {
  for (const own of restatement.mentions) {
    if (!restatement.contains(own.first) || !isOverused(restatement, own)) continue;
    const { isName, text } = restatement.tokens[own.last] as Token;
    restatement.report(
      isName ? "blended-statement" : "misattributed-value",
      own.first,
      `The evidence gives ${text} only once.`,
    );
  }
}
