import type { Bound, Token } from "./token.js";

const table = (phrases: Record<Bound, string>): ReadonlyMap<string, Bound> =>
  new Map(
    Object.entries(phrases).flatMap(([bound, list]) =>
      (list ? list.split(",") : []).map((phrase) => [phrase, bound as Bound] as const),
    ),
  );

const BEFORE = table({
  over: "more than,greater than,higher than,larger than,longer than,older than,taller than,heavier than,bigger than,wider than,later than,over,above,exceed,exceeds,exceeded,exceeding,in excess of,beyond",
  atLeast: "at least,minimum of,at or above,upwards of,≥,above =",
  under: "less than,fewer than,lower than,smaller than,shorter than,younger than,lighter than,sooner than,under,below",
  atMost: "up to,maximum of,at most,at or below,as much as,as many as,≤,below =",
  within: "within",
  about: "about,approximately,approx,approx .,around,roughly,~,≈",
  nearly: "nearly,almost,close to,just under,just over",
});
const AFTER = table({
  over: "",
  atLeast:
    "or more,or higher,or greater,or above,or longer,or larger,or older,or over,or later,and above,and over,and older,+",
  under: "",
  atMost: "or less,or fewer,or lower,or below,or under,or shorter,or smaller,or younger,or earlier,and under,and below",
  within: "",
  about: "or so",
  nearly: "",
});
const LAST_WORDS = new Set([...BEFORE.keys()].map((phrase) => phrase.split(" ").at(-1)));
export const NEGATED_BOUND: Partial<Record<Bound, Bound>> = { over: "atMost", under: "atLeast" };

function phraseBefore(tokens: readonly Token[], end: number): { bound: Bound; start: number } | undefined {
  if (!LAST_WORDS.has(tokens[end - 1]?.key)) return undefined;
  for (let start = Math.max(0, end - 3); start < end; start++) {
    const bound = BEFORE.get(
      tokens
        .slice(start, end)
        .map((token) => token.key)
        .join(" "),
    );
    if (bound) return { bound, start };
  }
  return undefined;
}

function absorb(tokens: readonly Token[], start: number, end: number): void {
  for (const token of tokens.slice(start, end)) {
    token.absorbed = true;
    token.role = undefined;
  }
}

/** Moves "at least", "shall not exceed" and "or more" onto the number that they qualify. */
export function markBounds(tokens: readonly Token[]): void {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (!token.quantity || token.quantity.ordinal) continue;
    const found = phraseBefore(
      tokens,
      tokens[at - 1]?.key === "every" ||
        (tokens[at - 1]?.role === "article" && /^(?:within|to|least)$/.test(tokens[at - 2]?.key ?? ""))
        ? at - 1
        : at,
    );
    if (found) {
      const negator = [found.start - 1, found.start - 2].find((place, skipped) => {
        const between = tokens[found.start - 1]?.key;
        return (
          /^(?:no|not|never)$/.test(tokens[place]?.key ?? "") && (skipped === 0 || between === "to" || between === "be")
        );
      });
      const negated = negator === undefined ? undefined : NEGATED_BOUND[found.bound];
      token.bound = negated ?? found.bound;
      const isNamed = tokens[at - 1]?.key === "of";
      // "A minimum of 5" also names a column, so its words stay in view.
      if (!isNamed || tokens[at - 2]?.key === "excess") absorb(tokens, found.start, at);
      else if (tokens[found.start - 2]?.key === "to" && tokens[found.start - 3]?.key === "up")
        absorb(tokens, found.start - 3, found.start);
      if (negated && negator !== undefined) absorb(tokens, negator, negator + 1);
    }
    if (token.text.includes("+ ")) token.bound = "atLeast";
    const next = tokens[at + 1];
    if (!next || !(next.role === "and" || (next.key === "+" && next.start === token.end))) continue;
    const length = next.word ? 2 : 1;
    const after = AFTER.get(
      tokens
        .slice(at + 1, at + 1 + length)
        .map((following) => following.key)
        .join(" "),
    );
    if (after && tokens[at + 1 + length]?.key !== "than" && !tokens[at + 1 + length]?.quantity) {
      token.bound = after;
      absorb(tokens, at + 1, at + 1 + length);
    }
  }
}

/** Whether a value that compares as `order` to a limit (-1, 0 or 1) meets the bound. */
export function meetsBound(bound: Bound, order: number): boolean {
  if (bound === "over") return order > 0;
  if (bound === "atLeast") return order >= 0;
  if (bound === "under") return order < 0;
  return bound === "atMost" || bound === "within" ? order <= 0 : bound === "about" && order === 0;
}
