import type { Extent } from "../../binding/affinity.js";
import type { Candidate } from "../../binding/passages/align.js";
import { LIKENESS, likeness } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { type Slots, slotsOf, sortOf } from "../../binding/passages/slots.js";
import { textField } from "../../evidence/sources.js";
import { wordSet } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { outranks, speaksOfThePast } from "./currency.js";
import { PARTIES } from "./roles.js";

const IN_CONTEXT = 0.3;
const TOPIC = 0.4;
/** How much better a rival must fit. Names are looser than values, because most sentences have several. */
const LEAD = { neighbour: 0.25, elsewhere: 0.45, name: 0.45 } as const;
const ASKED = 0.2;
const RANGE_LINKS = wordSet("from to by until through between and before after - –");

interface SettingWord {
  readonly weight: number;
  readonly positions: readonly number[];
}

const settings = new WeakMap<Candidate, SettingWord[]>();

function strongest(theirs: Slots, other: number, positions: readonly number[]): number {
  const { first, last } = theirs.extents[other] as Extent;
  let top = 0;
  for (const position of positions)
    if (position < first || position > last) top = Math.max(top, theirs.weight(other, position));
  return top;
}

/** What the headings and the question say of a candidate's sentence: each word's weight, and where it is. */
function settingIn({ topic, question, tokens, library }: Restatement, candidate: Candidate): SettingWord[] {
  const known = settings.get(candidate);
  if (known) return known;
  const unsaid = question.filter(
    (asked) => asked.isContent && !asked.isValue && !tokens.some((token) => token.term === asked.term),
  );
  const words = [...topic, ...unsaid].flatMap((token) => {
    const positions = [...candidate.sentence.tokens.keys()].filter(
      (position) => likeness(token, candidate.sentence.tokens[position] as Token) > 0,
    );
    const weight = (topic.includes(token) ? TOPIC : ASKED) * library.weightOf(token);
    return positions.length > 0 || candidate.inContext(token) ? { weight, positions } : [];
  });
  settings.set(candidate, words);
  return words;
}

/** How well the words around the draft's slot describe a slot of the evidence, with the two slots' own text aside. */
function fitness(
  restatement: Restatement,
  slots: Slots,
  slot: number,
  candidate: Candidate,
  theirs: Slots,
  other: number,
): number {
  const { tokens, weights } = restatement.alignment;
  const own = slots.extents[slot] as Extent;
  const extent = theirs.extents[other] as Extent;
  const link = tokens[own.first - 1]?.key ?? "";
  let sum = link === theirs.tokens[extent.first - 1]?.key && RANGE_LINKS.has(link) ? 0.35 : 0;
  if (tokens[own.first]?.bound && tokens[own.first]?.bound === theirs.tokens[extent.first]?.bound) sum += 0.15;
  for (let at = Math.max(0, own.first - 40); at < Math.min(tokens.length, own.last + 40); at++) {
    const weight = weights[at] ?? 0;
    if (weight === 0 || (at >= own.first && at <= own.last)) continue;
    const token = tokens[at] as Token;
    const positions = candidate.positions[at];
    const strength = positions
      ? strongest(theirs, other, positions) * (candidate.likeness[at] ?? 0)
      : candidate.inContext(token)
        ? IN_CONTEXT
        : 0;
    if (strength > 0 && !(token.isValue && slots.indexOf(at) >= 0))
      sum += slots.weight(slot, at) * strength * Math.min(weight, 1.3);
  }
  for (const { weight, positions } of settingIn(restatement, candidate))
    sum += weight * (positions.length > 0 ? strongest(theirs, other, positions) : IN_CONTEXT);
  return sum;
}

const has = (candidate: Candidate, token: Token): boolean =>
  candidate.sentence.tokens.some((source) => likeness(token, source) > 0) || candidate.inContext(token) !== undefined;
const hasItself = (candidate: Candidate, token: Token): boolean =>
  [...candidate.sentence.tokens, ...candidate.sentence.above, ...candidate.sentence.passage.heading].some(
    (source) => likeness(token, source) > LIKENESS.synonym,
  );

/** Two sentences fit the statement alike, but the question and the headings are about the other one. */
function isWhatWasMeant({ tokens, topic, question, segment }: Restatement, rival: Candidate, own: Candidate): boolean {
  const holds = rival.sentence.passage === own.sentence.passage ? hasItself : has;
  const telling = (words: readonly Token[], a: Candidate, b: Candidate): Token[] =>
    words.filter(
      (token) => token.isContent && !token.word?.list && !token.quantity?.unit && holds(a, token) && !holds(b, token),
    );
  const clause = tokens.filter(
    (token) =>
      token.clause === tokens[segment.first]?.clause && (token.word || token.kind === "id") && sortOf(token) !== "id",
  );
  const setting = [...topic, ...question];
  return telling(setting, rival, own).length > 0 && telling([...setting, ...clause], own, rival).length === 0;
}

/** The clause's other words come from a sentence that has a figure of this sort itself. */
function continuesClause(
  { alignment, segment, tokens, statement }: Restatement,
  rival: Candidate,
  position: number,
): boolean {
  const neighbour = alignment.segments.find(
    (other) => other.home === rival && (other.end === segment.first || other.first === segment.end),
  );
  const joint = neighbour?.end === segment.first ? segment.first : segment.end;
  const isUnsaid = !rival.positions.some((places) => places?.includes(position));
  return (
    neighbour !== undefined &&
    isUnsaid &&
    (tokens[joint]?.gap === GAP.preposition ||
      tokens[joint]?.role === "condition" ||
      (statement.block.kind === "row" &&
        !tokens.slice(segment.first, segment.end).some(({ isName }, at) => isName && at > 1))) &&
    neighbour.end === segment.first
  );
}

/** Both names are subjects, or both follow the verb, or the same word leads up to each. */
function playsSamePart(tokens: readonly Token[], own: Extent, source: readonly Token[], other: Extent): boolean {
  const verbOf = (side: readonly Token[], { first }: Extent): number =>
    side.findIndex((token, at) => token.clause === side[first]?.clause && looksLikeVerb(side, at));
  if (verbOf(source, other) >= 0)
    return (
      verbOf(tokens, own) >= 0 ||
      tokens[own.first - 1]?.key === source[other.first - 1]?.key ||
      tokens.some(({ key }) => key === ":")
    );
  return tokens[own.last + 1]?.key !== "'s";
}

/** "Model 220" and the 114 of "57-114" are parts of a name, and the same word before them in both places settles it. */
function isPartOfName({ tokens, source, alignment }: Restatement, at: number): boolean {
  const position = alignment.position[at] ?? -1;
  const isJoined = [-1, 1].some(
    (step) =>
      tokens[at + step]?.key === "-" &&
      source[position + step]?.key === "-" &&
      tokens[at + 2 * step]?.key === source[position + 2 * step]?.key &&
      !tokens[at + 2 * step]?.word,
  );
  return (
    position >= 0 &&
    (isJoined ||
      (tokens[at - 1]?.isName === true &&
        !tokens[at - 1]?.word?.list &&
        tokens[at - 1]?.key === source[position - 1]?.key &&
        source.filter(({ key }) => key === tokens[at - 1]?.key).length === 1))
  );
}

function checkSlot(restatement: Restatement, slots: Slots, slot: number, sort: string): void {
  const { alignment, segment } = restatement;
  const { first, last } = slots.extents[slot] as Slots["extents"][number];
  const indexes = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const isSame = (
    candidate: Candidate,
    { first: from, last: to }: Slots["extents"][number],
    among = indexes,
  ): boolean => among.some((at) => candidate.positions[at]?.some((position) => position >= from && position <= to));
  if (
    sort === "name" &&
    indexes.some((at) =>
      restatement.sentence.passage.heading.some((word) => likeness(alignment.tokens[at] as Token, word) > 0),
    )
  )
    return;
  const candidates = sort === "name" ? [segment.home] : alignment.candidates;
  const countIn = ({ sentence }: Candidate): number =>
    sentence.tokens.reduce((count, token) => count + Number(sortOf(token) === sort), 0);
  const holders = candidates.filter((candidate) => countIn(candidate) > 0);
  if (
    holders.length === 0 ||
    (holders.length === 1 &&
      countIn(holders[0] as Candidate) <= indexes.length &&
      indexes.every((at) => holders[0]?.positions[at]))
  )
    return;
  const scored = holders.flatMap((candidate) => {
    const theirs = slotsOf(candidate.sentence.tokens, sort);
    return theirs.extents.slice(0, 40).map((extent, other) => ({
      candidate,
      theirs,
      other,
      extent,
      same: isSame(candidate, extent),
      score: fitness(restatement, slots, slot, candidate, theirs, other),
    }));
  });
  const own = Math.max(-1, ...scored.filter(({ same }) => same).map(({ score }) => score));
  const isInHome = indexes.some((at) => (alignment.position[at] ?? -1) >= 0);
  if (sort === "name" ? isInHome && own < 0 : own < 0) return;
  const best = scored.find(({ same, score }) => same && score === own) as (typeof scored)[number];
  const isExplained = ({ candidate, theirs, other, extent, score }: (typeof scored)[number]): boolean =>
    slots.extents.some(
      (mine, index) =>
        index !== slot &&
        isSame(candidate, extent, [mine.first, mine.last]) &&
        (own < 0
          ? mine.first >= segment.first && mine.first < segment.end
          : fitness(restatement, slots, index, candidate, theirs, other) -
              fitness(restatement, slots, index, best.candidate, best.theirs, best.other) >
            score - own - 0.15),
    ) ||
    (sort === "name" && alignment.tokens.some((token, at) => !token.isName && isSame(candidate, extent, [at])));
  const home = segment.home.sentence.passage.item;
  const rival = scored.find((one) => {
    const { item } = one.candidate.sentence.passage;
    const isDefinedTerm =
      sort === "name" &&
      PARTIES.test(one.theirs.tokens[one.extent.last]?.key ?? "") &&
      !PARTIES.test(alignment.tokens[last]?.key ?? "") &&
      !indexes.some((at) => alignment.tokens[at]?.word?.list);
    // Names that are all in the sentence can only be wrong by changing places.
    const isExchanged = (): boolean =>
      slots.extents.some(
        (mine, index) =>
          index !== slot &&
          isSame(one.candidate, one.extent, [mine.first, mine.last]) &&
          fitness(restatement, slots, index, best.candidate, best.theirs, best.other) >
            fitness(restatement, slots, index, one.candidate, one.theirs, one.other) + LEAD.neighbour,
      );
    if (
      one.same ||
      isDefinedTerm ||
      (sort === "name" &&
        !isInHome &&
        !playsSamePart(alignment.tokens, slots.extents[slot] as Extent, one.theirs.tokens, one.extent)) ||
      (sort === "name" && isInHome && !isExchanged()) ||
      (item !== home &&
        (textField(item, "supersededBy") || (outranks(home, item) && sort !== "name" && own > one.score * 0.7)))
    )
      return false;
    const overrules = outranks(item, home) && !speaksOfThePast(restatement) && one.score > Math.max(0.8, own * 0.8);
    const isClose = own >= 0 && one.candidate !== best.candidate && one.score > Math.max(0, own - 0.35);
    return (
      (overrules ||
        (isClose &&
          (isWhatWasMeant(restatement, one.candidate, best.candidate) ||
            continuesClause(restatement, one.candidate, one.extent.first))) ||
        one.score >
          Math.max(own, sort === "name" ? 0.3 : 0) +
            (sort === "name" ? LEAD.name : one.candidate === best.candidate ? LEAD.neighbour : LEAD.elsewhere)) &&
      !isExplained(one)
    );
  });
  if (!rival) return;
  const { sentence } = rival.candidate;
  const text = sentence.passage.text.slice(
    sentence.tokens[rival.extent.first]?.start,
    sentence.tokens[rival.extent.last]?.end,
  );
  const findingClass = outranks(sentence.passage.item, home)
    ? "superseded-text"
    : sort === "name"
      ? "blended-statement"
      : "misattributed-value";
  restatement.report(findingClass, first, `What is said here belongs to ${text}.`, sentence);
}

/** Chooses a value or a name by the words around it, without looking at it, and then compares. */
export function checkRivals(restatement: Restatement): void {
  const { tokens } = restatement;
  for (const at of restatement.indexes()) {
    const sort = sortOf(tokens[at] as Token);
    const slots = sort === undefined ? undefined : slotsOf(tokens, sort);
    const slot = slots?.indexOf(at) ?? -1;
    if (sort && slots?.extents[slot]?.first === at && !(sort === "number" && isPartOfName(restatement, at)))
      checkSlot(restatement, slots, slot, sort);
  }
}
