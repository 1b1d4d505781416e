import { GAP } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { areListed } from "../affinity.js";
import type { Mention, Parse } from "./mention.js";

/** The mentions of a statement that must all be true of one record. */
export interface Frame {
  readonly own: Mention[];
  /** Said once for this frame and its neighbours, like the "are pending" of "A and B are pending". */
  readonly shared: Mention[];
  /** The token where it starts. */
  readonly from: number;
}

/** Two different values of one column cannot be about one record. */
export function conflict(a: Mention, b: Mention): boolean {
  if (a.kind === "tally" || a.kind === "extreme" || a.kind === "quantifier")
    return a.kind === b.kind && a.token.phrase !== b.token.phrase;
  if (a.kind === "given" && b.kind === "given") return true;
  // A figure said twice is two facts, so one cell cannot bear out both.
  if (
    a !== b &&
    a.kind === "value" &&
    b.kind === "value" &&
    !a.names &&
    a.sentence === b.sentence &&
    a.holders?.length === 1 &&
    a.holders[0]?.field === b.options[0]?.field
  )
    return true;
  if (
    a.kind === "presence" || b.kind === "presence"
      ? !(a.negated || b.negated)
      : (a.kind === "threshold") !== (b.kind === "threshold")
  )
    return false;
  const within = (these: Mention, those: Mention): boolean =>
    these.options.length > 0 &&
    these.options.every(({ field }) => field && those.options.some((option) => option.field === field));
  if (!within(a, b) && !within(b, a)) return false;
  return !a.options.some((option) => {
    const other = b.options.find(({ field }) => field === option.field);
    const [seed, rest] =
      option.rows && option.rows.length <= (other?.rows?.length ?? Number.POSITIVE_INFINITY)
        ? [option, other]
        : [other, option];
    return seed && rest && (seed.rows ?? seed.relation.allRows).some((row) => seed.test(row) && rest.test(row));
  });
}

/** A name before its clause's verb, with no pronoun to tie the clause to what came before. */
export function isSubject(parse: Parse, mention: Mention): boolean {
  if (!mention.names || mention.first < 0) return false;
  const verb = parse.verbs.get(mention.token.clause);
  if (verb !== undefined && verb < mention.first) return false;
  return !parse
    .around(mention.first, "clause")
    .some((at) => at < mention.first && /^(?:pronoun|possessive)$/.test(parse.tokens[at]?.role ?? ""));
}

export function isPeriod({ kind, token }: Mention): boolean {
  return (
    (kind === "value" &&
      (token.date !== undefined ? token.date.day === undefined : /^(?:19|20)\d\d$/.test(token.text))) ||
    (kind === "text" && /^(?:[qh]\d|fy)/.test(token.key))
  );
}

/** The strongest break between two tokens; the last of equals. */
function cutBetween(tokens: readonly Token[], after: number, upTo: number): number {
  let cut = upTo;
  for (let at = upTo; at > after; at--)
    if ((tokens[at] as Token).gap > (tokens[cut] as Token).gap && tokens[at]?.key !== ")") cut = at;
  return cut;
}

/** A clause with its own subject and something to say about it, or the list that spells a tally out. */
function startsAfresh(
  parse: Parse,
  mention: Mention,
  current: readonly Mention[],
  mentions: readonly Mention[],
): boolean {
  const previous = current.at(-1);
  if (!previous) return false;
  const counts = current.some(({ kind }) => kind === "tally" || kind === "quantifier");
  if (
    counts &&
    parse.tokens
      .slice(previous.last + 1, mention.first)
      .some(
        ({ key }) =>
          /^[:(—–]$/.test(key) ||
          key === "namely" ||
          key === "including" ||
          (key === "," && mention.names && mention.options.some(({ field }) => field?.isUnique)),
      )
  )
    return true;
  if (mention.token.clause === previous.token.clause) return false;
  if (
    counts ||
    (mention.kind === "tally" && isSubject(parse, { ...mention, names: true })) ||
    mention.kind === "quantifier"
  )
    return true;
  const clause = parse.around(mention.first, "clause");
  const refersBack = clause.some((at) => /^(?:pronoun|possessive)$/.test(parse.tokens[at]?.role ?? ""));
  const next = mentions[mentions.indexOf(mention) + 1];
  return isSubject(parse, mention) && !refersBack && next?.token.clause === mention.token.clause;
}

/** "A and B are 12 and 91 days overdue" pairs its lists off in order. */
function pairOff(parse: Parse, mentions: readonly Mention[]): Frame[] | undefined {
  const lists: Mention[][] = [];
  for (const mention of mentions) {
    const last = lists.at(-1)?.at(-1);
    const isAlike =
      last?.kind === mention.kind &&
      (mention.kind === "value"
        ? last.token.kind === mention.token.kind
        : last.options.some(({ field }) => mention.options.some((option) => option.field === field)));
    const gapStart =
      last && mention.first - last.last <= 5
        ? parse.tokens.findIndex((token, at) => at > last.last && (token.key === "," || token.role === "and"))
        : -1;
    const gapEnd = parse.tokens.findLastIndex(
      (token, at) => at < mention.first && (token.key === "," || token.role === "and"),
    );
    const isRespective = parse.tokens.some(({ key }) => key === "respectively");
    if (
      last &&
      isAlike &&
      ((areListed(parse.tokens, last, mention) && gapStart > 0 && gapStart < mention.first) ||
        (isRespective && gapStart > 0 && gapStart <= gapEnd && gapEnd - gapStart <= 1))
    )
      lists.at(-1)?.push(mention);
    else lists.push([mention]);
  }
  const long = lists.filter((list) => list.length > 1);
  const [first] = long;
  if (!first || long.length < 2 || long.some((list) => list.length !== first.length)) return undefined;
  if (!parse.tokens.some(({ key }) => key === "respectively") && long.every((list) => list[0]?.kind === "text"))
    return undefined;
  const shared = lists.filter((list) => list.length === 1).flat();
  return first.map((mention, at) => ({
    own: [...(at === 0 ? shared : []), ...long.map((list) => list[at] as Mention)].sort((a, b) => a.first - b.first),
    shared: at === 0 ? [] : shared,
    from: at === 0 ? 0 : mention.first,
  }));
}

/** "A is higher than B (5 versus 3)" gives its values in the order of its names, after both. */
function pairAfterThan(parse: Parse, mentions: readonly Mention[]): Frame[] | undefined {
  const than = parse.tokens.findIndex(({ role }) => role === "than");
  const second = mentions.find((mention) => mention.first > than && mention.names);
  const first = mentions.find((mention) => second && mention.first < than && conflict(mention, second));
  if (than < 0 || !first || !second) return undefined;
  const values = mentions.filter(({ kind, names }) => kind === "value" && !names);
  const isAfter =
    values.every((value) => value.first > second.last) &&
    parse.tokens.slice(second.last, values[0]?.first).some(({ key }) => /^[:(,]$/.test(key));
  const repeats = values.filter(
    (value, at) => values.slice(0, at).filter((earlier) => conflict(earlier, value)).length % 2 === 1,
  );
  if (!isAfter || repeats.length === 0) return undefined;
  const others = mentions.filter((mention) => mention !== second && !repeats.includes(mention));
  return [
    { own: others, shared: [], from: 0 },
    {
      own: [second, ...repeats],
      shared: others.filter((mention) => mention.names && mention.first < first.first),
      from: than,
    },
  ];
}

function shareBackwards(parse: Parse, frames: readonly Frame[]): void {
  for (let at = frames.length - 2; at >= 0; at--) {
    const [frame, next] = [frames[at] as Frame, frames[at + 1] as Frame];
    const last = frame.own.at(-1);
    const overriding = next.own.findLastIndex((mention) => frame.own.some((other) => conflict(other, mention)));
    const head = next.own[overriding];
    if (!last || !head) continue;
    const sameClause = last.token.clause === head.token.clause;
    const verb = parse.verbs.get(head.token.clause) ?? -1;
    const isBareList =
      sameClause &&
      parse.tokens
        .slice(last.last + 1, (next.own[0] as Mention).first)
        .every((token) => token.key !== ":" && !token.isContent);
    const endsList = isBareList && conflict(last, next.own[0] as Mention) && head === next.own[0];
    for (const mention of [...next.own.slice(overriding + 1), ...next.shared]) {
      if (
        frame.own.some(
          (other) =>
            conflict(other, mention) ||
            (other.kind === mention.kind && other.options[0]?.field === mention.options[0]?.field),
        )
      )
        continue;
      const followsVerb = sameClause && verb >= next.from && mention.last >= verb;
      const saysBoth = parse.tokens.slice(head.last, mention.first).some(({ role }) => role === "universal");
      const isAside = mention.token.phrase !== head.token.phrase && !next.shared.includes(mention);
      if (
        followsVerb ||
        saysBoth ||
        (endsList && !isAside && mention.kind !== "extreme") ||
        (isPeriod(mention) && !isAside) ||
        (sameClause && last.kind === "tally" && !isAside && (verb < 0 || verb >= next.from))
      )
        frame.shared.push(mention);
    }
  }
}

/** Cuts a statement wherever a column comes round again, since a record has each column once. */
export function cutFrames(parse: Parse): Frame[] {
  const mentions = parse.mentions.sort((a, b) => a.first - b.first);
  const paired =
    mentions.length >= 4 && mentions.length <= 100
      ? (pairAfterThan(parse, mentions) ?? pairOff(parse, mentions))
      : undefined;
  if (paired) return paired;
  const frames: Frame[] = [{ own: [], shared: [], from: 0 }];
  for (const mention of mentions) {
    const current = (frames.at(-1) as Frame).own;
    const rival =
      current.findLast((other) => conflict(other, mention)) ??
      (startsAfresh(parse, mention, current, mentions) ? current.at(-1) : undefined);
    if (rival) {
      const from = cutBetween(parse.tokens, rival.last, mention.first);
      const moved = current.findIndex((other) => other.first >= from);
      const isUnbroken = (parse.tokens[from] as Token).gap === GAP.none;
      frames.push({ own: moved < 0 || isUnbroken ? [] : current.splice(moved), shared: [], from });
    }
    (frames.at(-1) as Frame).own.push(mention);
  }
  shareBackwards(parse, frames);
  return frames;
}
