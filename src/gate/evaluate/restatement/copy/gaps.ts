import type { Link } from "../../../claims/claim.js";
import type { FindingClass } from "../../../findings.js";
import type { Token } from "../../../values/token.js";
import type { Restated } from "../restated.js";

/** What stands between two neighbouring links, or beyond the first or the last, in the draft and in the source. */
export interface Gap {
  readonly left: Link | undefined;
  readonly right: Link | undefined;
  readonly own: readonly Token[];
  readonly theirs: readonly Token[];
  /** Its two links are neighbours in the source too. */
  readonly isClosed: boolean;
}

/** An edit that is not known to be harmless: where the draft has it, and the source's word that it lacks. */
export type Edit = readonly [findingClass: FindingClass, said: Token, given: Token | undefined];

/** The source's words beside a link, up to the next link or the phrase's end. A "who" with no comma does not end it. */
export function stretchFrom(
  link: Link | undefined,
  step: 1 | -1,
  { sentence: { tokens }, reading }: Restated,
): Token[] {
  const stretch: Token[] = [];
  for (let last = link?.source; last; ) {
    const token = tokens[last.at + step];
    const goesOn = token && (token.phrase === last.phrase || (step > 0 && token.role === "relative"));
    last = goesOn && !reading.links.some((one) => one?.source === token) ? token : undefined;
    if (last) stretch.push(last);
  }
  return step > 0 ? stretch : stretch.reverse();
}

export function gapsOf(restated: Restated): Gap[] {
  const { clause, links, sentence } = restated;
  return [...links, undefined].map((right, index) => {
    const left = links[index - 1];
    const own = clause.tokens.filter(({ at }) => (!left || at > left.said.at) && (!right || at < right.said.at));
    const upToRight = left && right ? sentence.tokens.slice(left.source.at + 1, right.source.at + 1) : [];
    const isClosed = links.filter(({ source }) => upToRight.includes(source)).length === 1;
    const sides = isClosed ? [] : [...stretchFrom(left, 1, restated), ...stretchFrom(right, -1, restated)];
    return { left, right, own, theirs: isClosed ? upToRight.slice(0, -1) : sides, isClosed };
  });
}

/** A word that makes what it stands with less than a fact. */
export const isWeighty = (word: Token): boolean =>
  (word.word?.qualifier ?? word.role) !== undefined || word.is("unreal") || word.is("limiting") || word.is("denying");
