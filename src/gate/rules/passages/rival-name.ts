import type { Extent } from "../../binding/affinity.js";
import { type Contender, type Contest, contestAt, fills } from "../../binding/passages/contest.js";
import { isAmong } from "../../binding/passages/match.js";
import { PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { verbOfClause } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { hasKey, isOneOf } from "../../values/token-queries.js";

/** Names are looser than values, because most sentences have several. */
const LEAD = { rival: 0.45, exchange: 0.25 } as const;
const LEAST_SCORE = 0.3;

/** "Alder" may well be "the Supplier". */
function isDefinedTerm({ restatement: { tokens, source }, extent, indexes }: Contest, rival: Contender): boolean {
  if (!isOneOf(source[rival.extent.last], PARTIES) || isOneOf(tokens[extent.last], PARTIES)) return false;
  return !indexes.some((at) => tokens[at]?.word?.list);
}

/** Both names are in a clause with a verb, or the same word leads up to each. */
function playsSamePart({ restatement: { tokens, source }, extent }: Contest, rival: Contender): boolean {
  const hasVerb = (side: readonly Token[], { first }: Extent): boolean =>
    verbOfClause(side, (side[first] as Token).clause) >= 0;
  if (!hasVerb(source, rival.extent)) return tokens[extent.last + 1]?.key !== "'s";
  return (
    hasVerb(tokens, extent) ||
    tokens[extent.first - 1]?.key === source[rival.extent.first - 1]?.key ||
    hasKey(tokens, ":")
  );
}

/** Names that are all in the sentence can only be wrong by changing places. */
function isExchanged(contest: Contest, rival: Contender): boolean {
  const { own } = contest;
  if (!own) return false;
  return contest.isUsedElsewhere(
    rival,
    (slot) => contest.fitness(slot, own) > contest.fitness(slot, rival) + LEAD.exchange,
  );
}

function beats(contest: Contest, rival: Contender): boolean {
  const { restatement, own, indexes } = contest;
  if (rival.isSame || rival.score <= Math.max(own?.score ?? 0, LEAST_SCORE) + LEAD.rival) return false;
  const isSaidAsPlainWord = restatement.tokens.some((token, at) => !token.isName && fills(at, rival));
  if (isSaidAsPlainWord || isDefinedTerm(contest, rival) || contest.isTaken(rival)) return false;
  return indexes.some((at) => restatement.isMatched(at)) ? isExchanged(contest, rival) : playsSamePart(contest, rival);
}

/** The words around a name describe another name of its sentence better. A name in the title may stand anywhere. */
export function checkRivalNames(restatement: Restatement): void {
  const { tokens, home, sentence } = restatement;
  for (const at of restatement.indexes) {
    const contest = sortOf(tokens[at] as Token) === "name" ? contestAt(restatement, at, "name", [home]) : undefined;
    if (!contest || contest.indexes.some((index) => isAmong(tokens[index] as Token, sentence.passage.heading)))
      continue;
    const rival = contest.contenders.find((one) => beats(contest, one));
    if (rival) contest.report("blended-statement", rival);
  }
}
