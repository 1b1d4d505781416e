import { areOpposites } from "../../binding/passages/match.js";
import { type Negation, negationsOf } from "../../binding/passages/negation.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import type { Token } from "../../values/token.js";

/** One of the two sentences, with each of its matched tokens' counterparts in the other. */
interface Side {
  readonly tokens: readonly Token[];
  readonly links: readonly (readonly [own: number, other: number])[];
  /** Words that say the opposite of their counterpart by themselves: "unpaid" for "paid", "exclude" for "cover". */
  readonly flipped: readonly number[];
}

const covers = ({ first, last }: Negation, at: number): boolean => first <= at && at <= last;

/** The links that show what a negation is about: those in its reach, or its subject when it ends its phrase. */
function touched({ tokens, links }: Side, negation: Negation, isDraft: boolean): Side["links"] {
  const reached = links.filter(([own]) => own > negation.at && own <= negation.last);
  const words = tokens.slice(negation.at + 1, negation.last + 1).filter((token) => token.isContent);
  const head = tokens.indexOf(words[0] as Token);
  const isPrepositional = tokens[negation.at]?.key === "without";
  if (
    reached.some(([own]) => own <= head + 1) ||
    (reached.length > 0 && (isDraft || reached.length * 2 >= words.length || (reached.length > 1 && !isPrepositional)))
  )
    return reached;
  const subject = links.filter(([own]) => own >= negation.first && own < negation.at);
  if (isDraft)
    return subject.length > 0 ? subject : links.filter(([own]) => tokens[own]?.clause === tokens[negation.at]?.clause);
  const isWholePhrase = links.every(([own]) => covers(negation, own));
  return !isPrepositional &&
    (words.length <= 1 || tokens[negation.at]?.isContent) &&
    (isWholePhrase || subject.length > 1)
    ? subject
    : [];
}

function unanswered(
  side: Side,
  other: Side,
  isDraft: boolean,
  isInView: (at: number) => boolean,
): Negation | undefined {
  const answers = negationsOf(other.tokens);
  const used = new Map<Negation | number, number>();
  return negationsOf(side.tokens).find((negation) => {
    if (
      !negation.strong ||
      !isInView(negation.at) ||
      side.flipped.includes(negation.at) ||
      side.links.some(([own]) => own === negation.at)
    )
      return false;
    const links = touched(side, negation, isDraft);
    if (links.length === 0) return isDraft && !answers.some(({ strong }) => strong);
    const { phrase } = side.tokens[negation.at] as Token;
    const isFree = (answer: Negation | number): boolean => used.get(answer) !== phrase;
    const about =
      links.length > 2 && links[0]?.[0] !== undefined ? links.slice(0, Math.ceil(links.length / 2) + 1) : links;
    const answer =
      side.flipped.find((at) => at > negation.at && at <= negation.last && isFree(at)) ??
      (side.tokens[negation.at]?.role === "negator"
        ? other.tokens.findIndex(
            (token, at) =>
              token.word?.negates &&
              about.some(([, counterpart]) => Math.abs(counterpart - at) <= 3) &&
              !other.links.some(([own]) => own === at),
          ) + 1 || undefined
        : undefined) ??
      answers.find(
        (one) =>
          isFree(one) &&
          (other.tokens[one.at]?.key !== "only" ||
            side.tokens.some(({ key }) => /^(?:unless|without|until|except|other)$/.test(key)) ||
            !side.tokens.some(({ key }) => key === "only")) &&
          about.some(([, counterpart]) => covers(one, counterpart) || counterpart === one.at) &&
          (one.strong || !other.links.some(([own]) => own === one.at)),
      );
    if (answer !== undefined) used.set(answer, phrase);
    const isBounded = links.some(
      ([own, counterpart]) =>
        own > negation.at &&
        side.tokens[own]?.bound !== other.tokens[counterpart]?.bound &&
        /^(?:over|under)$/.test(side.tokens[own]?.bound ?? ""),
    );
    return answer === undefined && !isBounded;
  });
}

/** Where the source has a word's opposite at the place that the word's neighbours point to. */
function opposite(
  { tokens, source, pairs, alignment }: Restatement,
  at: number,
  isRepeated: (position: number) => boolean,
): number | undefined {
  const token = tokens[at] as Token;
  const near = pairs.filter(
    ({ stated }) =>
      stated !== at &&
      tokens[stated]?.phrase === token.phrase &&
      Math.abs(stated - at) <= (token.role === "sequence" ? 2 : 6),
  );
  const hasBoth =
    tokens.some((other) => areOpposites(token, other)) && (alignment.position[at] ?? -1) >= 0 && !token.role;
  if (near.length === 0 || hasBoth) return undefined;
  const distance = (position: number): number =>
    near.reduce(
      (sum, pair) =>
        sum +
        (Math.abs(pair.source - position) + (source[pair.source]?.phrase === source[position]?.phrase ? 0 : 4)) /
          (1 + Math.abs(pair.stated - at)),
      0,
    ) / near.length;
  const own = alignment.position[at] ?? -1;
  const rivals = source.flatMap((other, position) =>
    other.isContent && areOpposites(token, other) && (own >= 0 || token.role !== undefined || !isRepeated(position))
      ? position
      : [],
  );
  const nearest = rivals.sort((a, b) => distance(a) - distance(b))[0];
  if (nearest === undefined) return undefined;
  return (own < 0 ? near.some((pair) => Math.abs(pair.source - nearest) <= 8) : distance(nearest) < distance(own) - 0.3)
    ? nearest
    : undefined;
}

function isPrefixedTwin({ word: a }: Token, { word: b }: Token): boolean {
  return Boolean(a?.negates) !== Boolean(b?.negates) && !a?.synonyms.includes(b?.stem ?? "");
}

/** "Not during the first year" denies the question, whose words it does not repeat. */
const isEllipticAnswer = (tokens: readonly Token[], at: number): boolean =>
  at === 0 && tokens[0]?.key === "not" && /^(?:preposition|condition|sequence)$/.test(tokens[1]?.role ?? "");

/** A negation added or dropped, or a word turned into its opposite. Returns the draft's words that were accounted for. */
export function checkPolarity(restatement: Restatement): number[] {
  const { tokens, source, pairs, segment } = restatement;
  const opposites = [...restatement.indexes()].flatMap((stated) => {
    const position =
      tokens[stated]?.isContent && tokens[stated]?.word?.antonyms.length
        ? opposite(restatement, stated, (at) => restatement.repeats(at))
        : undefined;
    return position === undefined ? [] : [{ stated, source: position }];
  });
  const flips = [
    ...opposites,
    ...pairs.filter((pair) => isPrefixedTwin(tokens[pair.stated] as Token, source[pair.source] as Token)),
  ];
  const links = [...pairs.filter((pair) => !opposites.some(({ stated }) => stated === pair.stated)), ...opposites].sort(
    (a, b) => a.stated - b.stated,
  );
  const draft: Side = {
    tokens,
    links: links.map((pair) => [pair.stated, pair.source]),
    flipped: flips.map((pair) => pair.stated),
  };
  const evidence: Side = {
    tokens: source,
    links: links.map((pair) => [pair.source, pair.stated] as const).sort((a, b) => a[0] - b[0]),
    flipped: flips.map((pair) => pair.source),
  };
  // "You need a licence to sell" is "you may not sell without one".
  const isRequirement =
    source.some(({ key }) => /^(?:without|unless|until|lacks?)$/.test(key)) &&
    tokens.some(({ key, role }) => role === "must" || /^(?:needs?|requires?|required|only)$/.test(key)) &&
    !tokens.some(({ role }) => role === "negator");
  const added = unanswered(
    draft,
    evidence,
    true,
    (at) => at >= segment.first && at < segment.end && !isEllipticAnswer(tokens, at),
  );
  const dropped = unanswered(evidence, draft, false, () => true);
  const isUnder = (side: readonly Token[], at: number): boolean =>
    negationsOf(side).some((one) => one.strong && one.at < at && at <= one.last && side[one.at]?.role === "negator");
  const reversed = flips.find((pair) => {
    const [own, theirs] = [isUnder(tokens, pair.stated), isUnder(source, pair.source)];
    // "Won't pay for an undeclared item" and "will not pay for one you did not declare".
    return own === theirs && !(own && negationsOf(tokens).length !== negationsOf(source).length);
  });
  const isLeadNegated = (above: readonly Token[] | undefined): boolean =>
    above !== undefined && above.length > 0 && negationsOf(above).some(({ strong }) => strong);
  if (added && !isLeadNegated(restatement.sentence.above) && !isLeadNegated(restatement.sentence.passage.heading))
    restatement.report("polarity-mismatch", added.at, "The evidence does not deny this.");
  else if (dropped && !isRequirement && !isLeadNegated(restatement.statement.parent?.tokens))
    restatement.report(
      "polarity-mismatch",
      pairs.find((pair) => pair.source > dropped.at)?.stated ?? segment.first,
      "The evidence denies this.",
    );
  else if (reversed)
    restatement.report("polarity-mismatch", reversed.stated, `The evidence has "${source[reversed.source]?.text}".`);
  return [
    ...opposites.map(({ stated }) => stated),
    ...negationsOf(tokens).flatMap(({ at, strong }) => (strong && at >= segment.first && at < segment.end ? at : [])),
  ];
}
