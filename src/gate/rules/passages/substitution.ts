import { areOpposites, likeness } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { HONORIFICS, VERBAL_ROLES } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { PARTIES } from "./roles.js";

const isSkipped = (token: Token | undefined): boolean =>
  token !== undefined &&
  (token.role === "article" ||
    token.role === "universal" ||
    token.role === "possessive" ||
    token.absorbed ||
    token.key === "-" ||
    /^["“”]$/.test(token.key));
const isAlike = (a: Token, b: Token): boolean =>
  a.key === b.key || likeness(a, b) > 0 || (VERBAL_ROLES.has(a.role) && a.role === b.role);

/** How far the words on one side of a draft's token go on to repeat those on that side of a source's token. */
export function runFrom(
  tokens: readonly Token[],
  at: number,
  source: readonly Token[],
  position: number,
  step: number,
): number {
  let [own, theirs, length] = [at, position, 0];
  while (length < 4) {
    do own += step;
    while (isSkipped(tokens[own]));
    do theirs += step;
    while (isSkipped(source[theirs]));
    const [a, b] = [tokens[own], source[theirs]];
    const isEdge = (token: Token | undefined): boolean => token === undefined || /^[.;]$/.test(token.key);
    if (isEdge(a) && isEdge(b)) return length + 0.3;
    if (!a || !b || !isAlike(a, b)) break;
    length += a.isContent ? (a.word?.list ? 0.7 : 1) : 0.35;
  }
  return length;
}

const isVerb = (tokens: readonly Token[], at: number): boolean =>
  looksLikeVerb(tokens, at) || VERBAL_ROLES.has(tokens[at - 1]?.role) || tokens[at - 1]?.key === "to";

export function areTogether(source: readonly Token[], a: number, b: number): boolean {
  const between = source.slice(Math.min(a, b) + 1, Math.max(a, b) + 1);
  if (
    between.length <= 4 &&
    between.every(
      (token, offset) =>
        (token.gap === GAP.none || token.key === "of") && !looksLikeVerb(source, Math.min(a, b) + 1 + offset),
    )
  )
    return true;
  return (
    between.length <= 14 &&
    between.some((token) => token.role === "and" || token.key === ",") &&
    !between.some(
      (token, offset) =>
        token.gap === GAP.clause || VERBAL_ROLES.has(token.role) || (token.isValue && offset < between.length - 1),
    )
  );
}

/** The source's word that stands where the draft has this one, if its neighbours say so more clearly than for its own. */
function displaced(restatement: Restatement, at: number): number | undefined {
  const { tokens, source, segment } = restatement;
  const token = tokens[at] as Token;
  const own = segment.home.positions[at] ?? [];
  const sides = (position: number): [number, number] => [
    runFrom(tokens, at, source, position, -1),
    runFrom(tokens, at, source, position, 1),
  ];
  const ownFit = Math.max(0, ...own.map((position) => sides(position).reduce((a, b) => a + b)));
  const isListed = token.word?.list !== undefined && !token.isName;
  for (const [position, other] of source.entries()) {
    if (
      !other.isContent ||
      !other.word ||
      HONORIFICS.has(other.key) ||
      (token.isName && !other.isName && PARTIES.test(other.key) && !token.word?.list && own.length === 0) ||
      own.includes(position) ||
      (other.word.list && !other.isName && (isListed || own.length > 0) && source[position - 1]?.key !== "per")
    )
      continue;
    const isParty = (word: Token): boolean => word.isName || PARTIES.test(word.key);
    if (
      areOpposites(token, other) ||
      (own.length > 0 && !(isParty(token) && isParty(other))) ||
      (token.isName && !other.isName && other.word.list)
    )
      continue;
    if (
      own.length === 0 &&
      !other.isName &&
      !restatement.sentence.passage.question &&
      restatement.sentence.passage.heading.some((word) => word.term === token.term)
    )
      continue;
    const [left, right] = sides(position);
    const isEnclosed = Math.min(left, right) >= 0.3;
    if (
      left + right < ownFit + (own.length > 0 ? 1 : isEnclosed ? 1.25 : 1.65) ||
      own.some((place) => areTogether(source, place, position))
    )
      continue;
    const isMoved = restatement.repeats(position);
    if (own.length === 0 && isMoved && !isEnclosed) continue;
    const isSameRole =
      Math.min(left, right) >= 0.3 &&
      left + right >= 1.6 &&
      !isMoved &&
      !isVerb(tokens, at) &&
      !isVerb(source, position) &&
      !token.key.endsWith("ly") &&
      ((tokens[at + 1]?.isContent === true && !tokens[at - 1]?.isContent) || tokens[at - 1]?.key === "per");
    if (
      isListed &&
      (own.length === 0
        ? !(PARTIES.test(token.key) && (isParty(other) || /(?:er|or|ee|ant|ist|ian)s$/.test(other.key))) && !isSameRole
        : !isMoved)
    )
      continue;
    if (own.length > 0 && !isMoved && !isEnclosed && !token.isName) continue;
    if (own.length > 0 && isMoved && !isSwap(restatement, at, position)) continue;
    return position;
  }
  return undefined;
}

/** The word whose place this one took has in turn taken this one's. */
function isSwap({ tokens, source, segment }: Restatement, at: number, position: number): boolean {
  const fitAt = (stated: number, place: number): number =>
    runFrom(tokens, stated, source, place, -1) + runFrom(tokens, stated, source, place, 1);
  return segment.home.positions.some(
    (places, other) =>
      places?.includes(position) &&
      segment.home.positions[at]?.some(
        (place) => fitAt(other, place) > fitAt(other, position) && !areTogether(source, place, position),
      ),
  );
}

/** "The manager's approval", where the sentence has "approved by the insurer". */
function displacedParty(restatement: Restatement, at: number): Token | undefined {
  const { tokens, source, alignment } = restatement;
  const owned =
    tokens[at + 1]?.key === "'s"
      ? [at + 2, at + 3].map((index) => alignment.position[index] ?? -1).find((position) => position >= 0)
      : undefined;
  if (owned === undefined || !/^(?:by|of|from)$/.test(source[owned + 1]?.key ?? "")) return undefined;
  const position = source[owned + 2]?.role === "article" ? owned + 3 : owned + 2;
  const party = source[position];
  return party && (party.isName || PARTIES.test(party.key)) && !restatement.repeats(position) ? party : undefined;
}

/** A word from elsewhere in the evidence, joined to a list by "and" or a comma. */
function extendsList({ tokens, alignment, segment }: Restatement, at: number): boolean {
  const { phrase, clause } = tokens[at] as Token;
  const own = tokens.flatMap((token, index) => (token.phrase === phrase && token.isContent ? index : []));
  const isAligned = (index: number): boolean => (alignment.position[index] ?? -1) >= 0;
  const start = tokens.findIndex((token) => token.phrase === phrase);
  const endsItem =
    tokens[at + 1]?.role === "and" ||
    (tokens[at + 1]?.key === "," && tokens.slice(at + 2, at + 8).some(({ role }) => role === "and"));
  const opensItem = tokens[start]?.role === "and" || (tokens[start]?.key === "," && endsItem);
  if (
    opensItem &&
    tokens[start - 1]?.clause === clause &&
    own.filter((index) => index <= at).every((index) => !isAligned(index)) &&
    at - start <= 3
  ) {
    return (
      (!isAligned(at + 1) || tokens[at + 1]?.gap !== GAP.none || looksLikeVerb(tokens, at + 1)) &&
      [1, 2].some((back) => start - back >= segment.first && isAligned(start - back)) &&
      !looksLikeVerb(tokens, at)
    );
  }
  return (
    tokens[at + 1]?.role === "and" &&
    tokens[at + 1]?.gap === GAP.and &&
    [2, 3].some((ahead) => isAligned(at + ahead)) &&
    !isAligned(at - 1) &&
    !looksLikeVerb(tokens, at)
  );
}

/** A real word in another word's place: a party swapped, a detail from another sentence, a list made longer. */
export function checkSubstitutions(restatement: Restatement): void {
  const { tokens, source, alignment, library, segment } = restatement;
  for (const at of restatement.indexes()) {
    const token = tokens[at] as Token;
    if (!token.word || !token.isContent || token.role || HONORIFICS.has(token.key)) continue;
    const isOwn = (alignment.position[at] ?? -1) >= 0;
    if (
      !isOwn &&
      !token.word.list &&
      library.sentencesWith(token).length === 0 &&
      !library.isInHeading(token) &&
      !restatement.isAsked(token)
    )
      continue;
    if (restatement.accounted.has(at)) continue;
    const position = displaced(restatement, at);
    const party = isOwn || token.word.list ? undefined : displacedParty(restatement, at);
    if (party) restatement.report("swapped-roles", at, `The evidence has "${party.text}" here.`);
    else if (position !== undefined)
      restatement.report(
        isOwn ? "swapped-roles" : "blended-statement",
        at,
        `The evidence has "${source[position]?.text}" here.`,
      );
    else if (
      !isOwn &&
      !token.word.list &&
      !restatement.sentence.passage.heading.includes(segment.home.inContext(token) as Token) &&
      extendsList(restatement, at)
    )
      restatement.report("blended-statement", at, `"${token.text}" is not in this list.`);
  }
}
