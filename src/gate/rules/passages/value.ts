import { likeness } from "../../binding/passages/match.js";
import { isDenied } from "../../binding/passages/negation.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Sentence } from "../../evidence/passages.js";
import { isNegative } from "../../values/decimal.js";
import type { Bound, Token } from "../../values/token.js";

const CEILING = /^(?:max|cap(?:s|ped)?$|limit|ceiling|deadline|within|window|allow|until|latest|tops)/;
const FLOOR = /^(?:min(?:imum)?$|floor|requir|need|threshold|notice|must$|from$|start)/;
const TURNED: Partial<Record<Bound, Bound>> = { over: "atMost", under: "atLeast" };

const around = (tokens: readonly Token[], at: number): readonly Token[] => tokens.slice(Math.max(0, at - 14), at + 5);

/** "No term may be longer than 397 days" sets the same limit as "at most 397 days". */
function boundOf(tokens: readonly Token[], at: number): Bound | undefined {
  const { bound } = tokens[at] as Token;
  return bound && isDenied(tokens, at) ? (TURNED[bound] ?? bound) : bound;
}

function boundsAgree(tokens: readonly Token[], at: number, source: readonly Token[], position: number): boolean {
  const [said, given] = [boundOf(tokens, at), boundOf(source, position)];
  const isNamedBound = (side: readonly Token[], index: number): boolean =>
    side[index - 1]?.key === "of" && !side[index - 1]?.absorbed;
  if (
    said === undefined &&
    isNamedBound(source, position) &&
    !around(tokens, at).some(({ key }) => (given === "atMost" ? /^min/ : /^max/).test(key))
  )
    return true;
  if (said === given || tokens[at]?.bound === source[position]?.bound || (said === "about" && given === undefined))
    return true;
  const isCeiling = (bound: Bound | undefined): boolean => bound === "atMost" || bound === "within";
  if (said && given)
    return (isCeiling(said) && isCeiling(given)) || (tokens[at - 1]?.key === "every" && isCeiling(given));
  const [bound, plain] = said ? [said, around(source, position)] : [given, around(tokens, at)];
  const has = (pattern: RegExp): boolean => plain.some(({ key }) => pattern.test(key));
  if (bound === "within") return (said ? source[position - 1] : tokens[at - 1])?.key !== "after";
  if (bound === "atMost")
    return (
      has(CEILING) ||
      (said
        ? has(/^(?:may|can|to|and)$/)
        : source[position]?.quantity?.unit === undefined ||
          (has(/^(?:may|can|has|have)$/) && sortOf(tokens[at] as Token) === "duration"))
    );
  if (bound === "atLeast") return has(FLOOR);
  if (
    !said &&
    sortOf(tokens[at] as Token) === "number" &&
    /^(?:under|over|above|below)$/.test(tokens[at - 2]?.key ?? "")
  )
    return (bound === "under") === /^(?:under|below)$/.test(tokens[at - 2]?.key ?? "");
  return bound === "about"
    ? has(/^(?:estimat|expect|typical)/)
    : has(/^(?:threshold|limit|beyond|past|after|outside)/) ||
        (bound === "over" &&
          sortOf(tokens[at] as Token) === "duration" &&
          (said ? tokens[at - 1] : source[position - 1])?.key === "over");
}

function isDown(tokens: readonly Token[], at: number): boolean {
  return (
    isNegative(tokens[at]?.key ?? "") ||
    tokens
      .slice(Math.max(0, at - 4), at + 3)
      .some(
        (token) =>
          (token.role === "fall" || /^(?:less|minus|lower)$/.test(token.key)) && token.phrase === tokens[at]?.phrase,
      )
  );
}

/** A value that its own sentence lacks. A date or a number that only sets the scene may come from the context. */
function checkUnmatched(restatement: Restatement, at: number): void {
  const { tokens, source, segment, library } = restatement;
  const token = tokens[at] as Token;
  const sort = sortOf(token);
  const hasRival = source.some(
    (other, position) =>
      sortOf(other) === sort &&
      !restatement.repeats(position) &&
      (sort !== "number" || source[position - 1]?.term === tokens[at - 1]?.term),
  );
  const isAge = /^\d\d$/.test(token.text) && tokens[at - 1]?.key === "," && tokens[at - 2]?.isName === true;
  const setsScene =
    !token.quantity?.unit &&
    (sort !== "number" || tokens[at + 1]?.isName === true || tokens[at - 1]?.isContent === true || isAge);
  const isInHeading = restatement.sentence.passage.heading.includes(segment.home.inContext(token) as Token);
  if (setsScene && segment.home.inContext(token) && (!hasRival || isInHeading)) return;
  const isImplied =
    token.key === "1" &&
    /^(?:once|one)$/i.test(token.text) &&
    !source.some((other, position) => other.quantity && sortOf(other) === sort && !restatement.repeats(position));
  const isAdverb = token.text.toLowerCase() === "first" && (!tokens[at + 1]?.isContent || at === 0);
  if (isImplied || isAdverb) return;
  const holders = library.sentencesWith(token);
  const isLabel = token.kind === "id" || (sort === "number" && tokens[at - 1]?.capital === true);
  const isNamedSo = (others: readonly Token[]): boolean =>
    token.kind === "id" ||
    others.some((other, position) => other.key === token.key && others[position - 1]?.term === tokens[at - 1]?.term);
  const neighbours = [at - 2, at - 1, at + 1, at + 2].flatMap((index) =>
    tokens[index]?.word && tokens[index]?.isContent && tokens[index]?.phrase === token.phrase
      ? (tokens[index] as Token)
      : [],
  );
  const isBesideItsWord = ({ tokens: others, passage }: Sentence): boolean =>
    passage === restatement.sentence.passage &&
    others.some(
      (other, position) =>
        likeness(token, other) > 0 &&
        other.bound === token.bound &&
        others
          .slice(Math.max(0, position - 1), position + 3)
          .some((word) => neighbours.some((own) => likeness(own, word) === 1)),
    );
  const isStartingPoint = ({ tokens: others, passage }: Sentence): boolean =>
    tokens[at - 1]?.key === "from" &&
    passage === restatement.sentence.passage &&
    others.filter((other) => sortOf(other) === sort).length === 1 &&
    restatement.pairs.some(
      ({ stated }) =>
        !tokens[stated]?.word?.list && others.some((word) => word.word && word.term === tokens[stated]?.term),
    );
  if (token.quantity && !hasRival && holders.some((holder) => isBesideItsWord(holder) || isStartingPoint(holder)))
    return;
  if (isLabel && !hasRival && (library.isInHeading(token) || holders.some((holder) => isNamedSo(holder.tokens))))
    return;
  const twin = source.find((other) => other.quantity && other.key === token.key);
  if (twin) restatement.report("unit-mismatch", at, `The evidence has ${twin.text}.`);
  else if (holders.length > 0)
    restatement.report("misattributed-value", at, `${token.text} is said of something else.`);
  else
    restatement.report(
      token.kind === "id" || token.kind === "link" ? "unfetched-identifier" : "unsupported-value",
      at,
      `${token.text} is not in the evidence.`,
    );
}

const TIMINGS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    every: "interval",
    for: "length",
    after: "later",
    before: "earlier",
    until: "earlier",
    since: "later",
  }),
);

function timingOf(tokens: readonly Token[], at: number): string | undefined {
  let before = at - 1;
  while (
    at - before < 4 &&
    (tokens[before]?.role === "article" || /^(?:first|next|last)$/i.test(tokens[before]?.text ?? ""))
  )
    before--;
  return TIMINGS.get(tokens[before]?.key ?? "");
}

/** "Every 6 hours" is not "for 6 hours", nor "for the first year" "after the first year". */
function governsOtherwise(tokens: readonly Token[], at: number, source: readonly Token[], position: number): boolean {
  const [own, theirs] = [timingOf(tokens, at), timingOf(source, position)];
  const isTurned = isDenied(tokens, at) !== isDenied(source, position);
  return (
    own !== undefined &&
    theirs !== undefined &&
    own !== theirs &&
    !isTurned &&
    sortOf(tokens[at] as Token) === "duration" &&
    !(theirs === "later" && own === "length" && !tokens.some(({ text }) => text === "first"))
  );
}

function mistakesChange(tokens: readonly Token[], at: number, source: readonly Token[], position: number): boolean {
  const [own, theirs] = [tokens[at - 1]?.key ?? "", source[position - 1]?.key ?? ""];
  const isChange = (side: readonly Token[], index: number): boolean =>
    side.slice(Math.max(0, index - 6), index).some(({ role }) => role === "rise" || role === "fall");
  const kindOf = (side: readonly Token[], key: string, index: number): string =>
    side[index - 1]?.role === "rise" || side[index - 1]?.role === "fall" ? "by" : key;
  const kinds = [kindOf(tokens, own, at), kindOf(source, theirs, position)];
  return (
    kinds[0] !== kinds[1] &&
    kinds.every((kind) => /^(?:by|to|from)$/.test(kind)) &&
    isChange(tokens, at) &&
    isChange(source, position)
  );
}

/** A figure with none of the words that its own sentence gives it, or with a noun that is another figure's. */
function isOrphan(restatement: Restatement, at: number, position: number): boolean {
  const { tokens, source, topic, question, neighbours, segment, alignment } = restatement;
  const counted = alignment.position[at + 1] ?? -1;
  const isCounting =
    tokens[at + 1]?.word &&
    !tokens[at]?.quantity?.unit &&
    counted >= 0 &&
    counted !== position + 1 &&
    !tokens[at - 1]?.isName;
  const other = isCounting
    ? [counted - 1, counted - 2].find(
        (index) =>
          source[index]?.quantity &&
          !source[index]?.quantity?.unit &&
          source[index]?.phrase === source[counted]?.phrase,
      )
    : undefined;
  if (
    other !== undefined &&
    source[other]?.key !== tokens[at]?.key &&
    source[position + 1]?.isContent &&
    source[position + 1]?.word &&
    segment.home.positions[at + 1]?.length === 1
  )
    return true;
  const own = source.filter((token) => token.word && token.isContent && !token.word.list);
  const said = [...tokens, ...topic, ...question, ...(alignment.segments.length === 1 ? neighbours : [])].filter(
    (token) => token.word && token.isContent,
  );
  return (
    own.length > 0 &&
    !source.some(
      (word) =>
        word.word &&
        word.isContent &&
        (!word.word.list || restatement.pairs.length > 1) &&
        said.some((token) => likeness(token, word) > 0),
    )
  );
}

/** Each value is in its sentence, with the same sign and the same bound. */
export function checkValues(restatement: Restatement): void {
  const { tokens, source, alignment } = restatement;
  for (const at of restatement.indexes()) {
    const token = tokens[at] as Token;
    const position = alignment.position[at] ?? -1;
    if (!token.isValue || token.kind === "unreadable") continue;
    if (position < 0) checkUnmatched(restatement, at);
    else if (!token.quantity) continue;
    else if (
      token.key !== source[position]?.key &&
      isNegative(token.key) !== isNegative(source[position]?.key ?? "") &&
      isDown(tokens, at) !== isDown(source, position)
    )
      restatement.report("polarity-mismatch", at, "The sign differs.");
    else if (governsOtherwise(tokens, at, source, position))
      restatement.report("bound-mismatch", at, "The evidence gives this time another part.");
    else if (mistakesChange(tokens, at, source, position))
      restatement.report("misattributed-value", at, "A change by an amount is not a change to it.");
    else if (isOrphan(restatement, at, position))
      restatement.report("misattributed-value", at, `${token.text} is said of something else.`);
    else if (!boundsAgree(tokens, at, source, position))
      restatement.report("bound-mismatch", at, `The evidence sets another bound on ${token.text}.`);
  }
}
