import { outranks, successorOf } from "../../binding/passages/authority.js";
import type { Candidate } from "../../binding/passages/candidate.js";
import { type Contender, contestAt } from "../../binding/passages/contest.js";
import { isAmong, LIKENESS } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import { speaksOfThePast } from "../../binding/passages/tense.js";
import type { Evidence } from "../../contract.js";
import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

/** How much better a rival must fit, if it is in the same sentence or in another. */
const LEAD = { neighbour: 0.25, elsewhere: 0.45 } as const;
/** How much worse a rival may fit, if something else speaks for it. */
const CLOSE = 0.35;
/** Between ranked texts, the higher prevails if it fits nearly as well, as a share of the other's score. */
const RANKED = { homeHolds: 0.7, rivalPrevails: 0.8, leastScore: 0.8 } as const;

const itemOf = ({ sentence }: Candidate): Evidence => sentence.passage.item;

/** "Model 220" and the 114 of "57-114" are parts of a name, and the same word beside them in both places settles it. */
function isPartOfName(restatement: Restatement, at: number): boolean {
  const { tokens, source } = restatement;
  if (!restatement.isMatched(at)) return false;
  const position = restatement.positionOf(at);
  const agrees = (offset: number): boolean => tokens[at + offset]?.key === source[position + offset]?.key;
  const isJoined = (step: number): boolean =>
    tokens[at + step]?.key === "-" && agrees(step) && agrees(2 * step) && !tokens[at + 2 * step]?.word;
  if (isJoined(-1) || isJoined(1)) return true;
  const name = tokens[at - 1];
  return (
    name?.isName === true && !name.word?.list && agrees(-1) && source.filter(({ key }) => key === name.key).length === 1
  );
}

/** Two sentences fit the statement alike, but the question and the headings are about the other one. */
function isWhatWasMeant({ tokens, topic, question, segment }: Restatement, rival: Candidate, own: Candidate): boolean {
  // Sentences of one passage share their context, so it cannot tell them apart.
  const holds = (candidate: Candidate, token: Token): boolean => {
    if (rival.sentence.passage !== own.sentence.passage) return candidate.speaksOf(token);
    const { tokens: source, above, passage } = candidate.sentence;
    return isAmong(token, source.concat(above, passage.heading), LIKENESS.synonym);
  };
  const favours = (token: Token, one: Candidate, other: Candidate): boolean =>
    token.isContent && !token.word?.list && !token.quantity?.unit && holds(one, token) && !holds(other, token);
  const setting = topic.concat(question);
  const clause = tokens.filter((token) => token.word && token.clause === tokens[segment.first]?.clause);
  return (
    setting.some((token) => favours(token, rival, own)) &&
    !setting.concat(clause).some((token) => favours(token, own, rival))
  );
}

/** The clause's first words come from a sentence that has a figure of this sort itself. */
function continuesClause(
  { alignment, segment, tokens, statement }: Restatement,
  { candidate, extent }: Contender,
): boolean {
  const previous = alignment.segments.find(({ end }) => end === segment.first);
  if (previous?.home !== candidate || candidate.isRepeated(extent.first)) return false;
  const joint = tokens[segment.first] as Token;
  if (joint.gap === GAP.preposition || joint.role === "condition") return true;
  // A cell goes on about its row's subject, unless it has a name past its separator and label.
  return statement.block.kind === "row" && !tokens.slice(segment.first + 2, segment.end).some(({ isName }) => isName);
}

function yieldsToHome({ home }: Restatement, rival: Contender, own: Contender): boolean {
  const item = itemOf(rival.candidate);
  if (item === itemOf(home)) return false;
  return (
    successorOf(item) !== undefined || (outranks(itemOf(home), item) && own.score > rival.score * RANKED.homeHolds)
  );
}

function overrulesHome(restatement: Restatement, rival: Contender, own: Contender): boolean {
  if (!outranks(itemOf(rival.candidate), itemOf(restatement.home))) return false;
  return rival.score > Math.max(RANKED.leastScore, own.score * RANKED.rivalPrevails) && !speaksOfThePast(restatement);
}

function beats(restatement: Restatement, rival: Contender, own: Contender): boolean {
  if (rival.isSame || yieldsToHome(restatement, rival, own)) return false;
  if (overrulesHome(restatement, rival, own)) return true;
  if (rival.candidate === own.candidate) return rival.score > own.score + LEAD.neighbour;
  if (rival.score > own.score + LEAD.elsewhere) return true;
  if (rival.score <= Math.max(0, own.score - CLOSE)) return false;
  return isWhatWasMeant(restatement, rival.candidate, own.candidate) || continuesClause(restatement, rival);
}

/** The words around a value describe another value of its sort better. */
export function checkRivalValues(restatement: Restatement): void {
  const { tokens, alignment, home } = restatement;
  for (const at of restatement.indexes) {
    const sort = sortOf(tokens[at] as Token);
    if (!sort || sort === "name" || (sort === "number" && isPartOfName(restatement, at))) continue;
    const contest = contestAt(restatement, at, sort, alignment.candidates);
    if (!contest?.own) continue;
    const { own, contenders } = contest;
    const rival = contenders.find((one) => beats(restatement, one, own) && !contest.isTaken(one));
    if (rival)
      contest.report(
        outranks(itemOf(rival.candidate), itemOf(home)) ? "superseded-text" : "misattributed-value",
        rival,
      );
  }
}
