import type { Extent } from "../../binding/affinity.js";
import { likeness } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Sentence } from "../../evidence/passages.js";
import { HONORIFICS } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { PARTIES } from "./roles.js";
import { areTogether, runFrom } from "./substitution.js";

const CLEARLY_BETTER = 0.95;
const MOST_PLACES = 60;

/** A name or a value in a sentence of the evidence. */
interface Place {
  readonly sentence: Sentence;
  readonly source: readonly Token[];
  readonly extent: Extent;
}

/** Each value, and each run of capitalised words. */
function extentsOf(tokens: readonly Token[], first = 0, end = tokens.length): Extent[] {
  const extents: { first: number; last: number }[] = [];
  for (let at = first; at < end; at++) {
    const token = tokens[at] as Token;
    const previous = extents.at(-1);
    if (token.isName && previous?.last === at - 1 && tokens[previous.last]?.isName) previous.last = at;
    else if (token.isName || token.isValue) extents.push({ first: at, last: at });
  }
  return extents;
}

const fitOf = (tokens: readonly Token[], own: Extent, source: readonly Token[], other: Extent): number =>
  runFrom(tokens, own.first, source, other.first, -1) + runFrom(tokens, own.last, source, other.last, 1);

function overlaps(tokens: readonly Token[], own: Extent, source: readonly Token[], other: Extent): boolean {
  const theirs = source.slice(other.first, other.last + 1);
  return tokens
    .slice(own.first, own.last + 1)
    .some((token) => !HONORIFICS.has(token.key) && theirs.some((word) => likeness(token, word) > 0));
}

/** The words on either side of a name or a value are those of another one in the evidence. */
function checkPlace(
  restatement: Restatement,
  own: Extent,
  siblings: readonly Extent[],
  places: readonly Place[],
): void {
  const { tokens, alignment, segment } = restatement;
  const token = tokens[own.first] as Token;

  const same = places.filter(({ source, extent }) => overlaps(tokens, own, source, extent));
  const ownFit = Math.max(0, ...same.map(({ source, extent }) => fitOf(tokens, own, source, extent)));
  const homes = alignment.segments
    .filter((other) => other === segment || other.end === segment.first || other.first === segment.end)
    .map(({ home }) => home.sentence);
  const rival = places.find(({ source, sentence, extent }) => {
    const other = source[extent.last] as Token;
    const fit = homes.includes(sentence) ? fitOf(tokens, own, source, extent) : 0;
    if (
      fit < ownFit + CLEARLY_BETTER ||
      overlaps(tokens, own, source, extent) ||
      (token.isName &&
        (PARTIES.test(other.key) || HONORIFICS.has(other.key)) &&
        !same.some((place) => place.source === source))
    )
      return false;
    const isListed = same.some(
      (place) =>
        place.source === source &&
        sortOf(source[place.extent.last] as Token) === sortOf(other) &&
        areTogether(source, place.extent.first, extent.first),
    );
    const isTaken = siblings.some(
      (sibling) =>
        sibling !== own &&
        overlaps(tokens, sibling, source, extent) &&
        (fitOf(tokens, sibling, source, extent) >= fit || token.isName !== other.isName || fit < 1.5),
    );
    const sides = [
      runFrom(tokens, own.first, source, extent.first, -1),
      runFrom(tokens, own.last, source, extent.last, 1),
    ];
    const isParallel =
      token.isValue &&
      same.some(
        (place) =>
          place.source === source &&
          sortOf(source[place.extent.last] as Token) === sortOf(other) &&
          source[place.extent.last + 1]?.key === source[extent.last + 1]?.key,
      );
    // A later item of a sentence borrows its opening words from the first, so one side alone proves little.
    const isTelling =
      (Math.min(...sides) >= 0.3 && !(isParallel && Math.min(...sides) < 1)) ||
      (token.isName
        ? other.isName
        : token.isValue === other.isValue &&
          !same.some(
            (place) =>
              place.source === source &&
              sortOf(source[place.extent.last] as Token) === sortOf(token) &&
              (token.quantity?.unit !== undefined || sortOf(other) === sortOf(token) || token.text.length > 4),
          ));
    return isTelling && !isListed && !isTaken && same.length > 0;
  });
  if (rival)
    restatement.report(
      token.isName ? "blended-statement" : "misattributed-value",
      own.first,
      `The evidence has ${rival.source[rival.extent.first]?.text} here.`,
      rival.sentence,
    );
}

/** One mention in the evidence cannot bear out two in the draft while another of its sort goes unmentioned. */
function checkRepeat(restatement: Restatement, own: Extent, siblings: readonly Extent[]): void {
  const { tokens, source, segment, alignment } = restatement;
  const token = tokens[own.last] as Token;
  const twins = siblings.filter(
    (other) =>
      tokens[other.last]?.key === token.key &&
      tokens[other.last]?.quantity?.unit === token.quantity?.unit &&
      (token.isValue || tokens[other.last]?.clause === token.clause),
  );
  if (twins[0] === own || twins.length < 2 || PARTIES.test(token.key)) return;
  const homes = [...new Set(alignment.segments.map(({ home }) => home))];
  const occurrences = homes.reduce((sum, home) => sum + (home.positions[own.last]?.length ?? 0), 0);
  const isUnsaid = [...source, ...segment.home.contextTokens].some(
    (other) => sortOf(other) === sortOf(token) && !tokens.some((said) => likeness(said, other) > 0),
  );
  const isLabel =
    token.quantity !== undefined &&
    twins.every(
      (other) => tokens[other.first - 1]?.term === tokens[own.first - 1]?.term && tokens[other.first - 1]?.capital,
    );
  if (
    occurrences > 0 &&
    occurrences < twins.length &&
    (isUnsaid || token.isValue) &&
    !isLabel &&
    (!token.date?.year || isUnsaid)
  )
    restatement.report(
      token.isName ? "blended-statement" : "misattributed-value",
      own.first,
      `The evidence gives ${token.text} only once.`,
    );
}

/** "Tier 4" and "ext. 24" need the same word before the number in the evidence, and a bare 35 is not "$35". */
function checkBareNumber(restatement: Restatement, at: number): void {
  const { tokens, source, alignment, segment, topic } = restatement;
  const [token, before] = [tokens[at] as Token, tokens[at - 1]];
  const position = alignment.position[at] ?? -1;
  if (!token.quantity || token.quantity.unit || token.quantity.ordinal || position < 0) return;
  const unit = source[position]?.quantity?.unit;
  const isUnitSaid =
    [...tokens, ...topic, ...restatement.question].some(
      (other) => other.quantity?.unit === unit || other.term === unit || other.word?.synonyms.includes(unit ?? ""),
    ) ||
    unit === "year" ||
    token.laterUnit === unit;
  const isLabelled =
    before?.word !== undefined &&
    before.isContent &&
    ((before.capital && at > 1) ||
      [...source, ...segment.home.contextTokens].some(
        (other, index, all) =>
          likeness(before, other) > 0 &&
          other.capital &&
          all[index + 1]?.quantity &&
          other.end + 2 >= (all[index + 1]?.start ?? 0),
      ) ||
      /^(?:ext|extension|number)$/.test(before.key));
  const follows = (others: readonly Token[]): boolean =>
    others.some(
      (other, index) =>
        other.key === token.key &&
        others.slice(Math.max(0, index - 5), index).some((word) => likeness(before as Token, word) > 0),
    );
  const isOther =
    isLabelled &&
    [source, restatement.sentence.passage.heading].some((others) =>
      others.some((other, index) => likeness(before, other) > 0 && others[index + 1]?.quantity),
    );
  if (unit && (!isUnitSaid || (isLabelled && isOther)))
    restatement.report("unit-mismatch", at, `The evidence has ${source[position]?.text}.`);
  else if (
    isOther &&
    !follows(source) &&
    !follows(restatement.sentence.passage.heading) &&
    !follows(segment.home.contextTokens)
  )
    restatement.report("misattributed-value", at, `The evidence has no ${before.text} ${token.text}.`);
}

/** A real name or value, in the place of another. */
export function checkSlots(restatement: Restatement): void {
  const { tokens, segment } = restatement;
  const all = extentsOf(tokens, Math.max(0, segment.first - 60), Math.min(tokens.length, segment.end + 60));
  const places =
    all.length === 0
      ? []
      : restatement.alignment.candidates.flatMap(({ sentence }) =>
          extentsOf(sentence.tokens)
            .slice(0, MOST_PLACES)
            .map((extent) => ({ source: sentence.tokens, sentence, extent })),
        );
  for (const own of all.filter(({ first }) => first >= segment.first && first < segment.end)) {
    checkPlace(restatement, own, all, places);
    checkRepeat(restatement, own, all);
    checkBareNumber(restatement, own.first);
  }
}
