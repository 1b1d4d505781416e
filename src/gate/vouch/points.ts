/** What a judge must give a place for: each value and name that the gate left untraced, and each sentence's wording. */
import type { CheckedClaim } from "../checked-claims.js";
import type { Statement } from "../draft/statements.js";
import { JUDGE } from "../embedded.js";
import type { Finding, FindingClass, Span } from "../findings.js";
import type { Inquiry } from "../inquiry.js";
import type { Lexicon } from "../rulebook/lexicon.js";
import { linesOf } from "../rulebook/rulebook.js";
import type { Token } from "../values/token.js";
import { enforces } from "../verdict.js";
import type { Point, Said } from "./contract.js";
import { withForeignValues } from "./foreign-values.js";
import { isEnglish, type Language, languagesOf, spellingOf } from "./languages.js";

/** What a reader of the language can settle. The rest, such as hidden text or a bad citation, is no matter of wording. */
const VOUCHABLE: ReadonlySet<FindingClass> = new Set<FindingClass>([
  "unknown-language",
  "unsupported-value",
  "misattributed-value",
  "ambiguous-value",
  "unit-mismatch",
  "bound-mismatch",
  "invented-name",
  "stitched-name",
  "unfetched-identifier",
  "echoed-argument",
  "polarity-mismatch",
  "modal-mismatch",
  "dropped-condition",
  "swapped-roles",
  "blended-statement",
  "superseded-text",
  "false-comparison",
  "false-tally",
  "incomplete-result",
  "unsupported-answer",
  "unsupported-claim",
  "fact-adjacent",
  "vocab-ungrounded",
  "vocab-extended",
]);
const wordsIn = (file: string): Set<string> => new Set(linesOf(JUDGE, file).flatMap((line) => line.split(" ")));
const NOUNS: ReadonlySet<string> = wordsIn("nouns.txt");
const OPENERS: ReadonlySet<string> = wordsIn("openers.txt");
const ENGLISH_ENDING = /..(?:ing|ed|ly|ous|ful|less|ness|ments?|tions?|ities|ity|able|ible|ists|ers|i[sz]e)$/;
const ADDED_ENDING = /(?:e?s|er|ier|est|y)$/;
const OPENS_AFTER = /^[:("“‘|—–-]$/;

/** A point, with the words that it is made of and the sentence that they are in. */
export interface OpenPoint extends Point, Said {
  readonly statement: Statement;
}

/** What a draft's words are looked up in. */
interface Tongue {
  readonly lexicon: Lexicon;
  readonly languages: readonly Language[];
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const doubtsOf = ({ findings }: CheckedClaim, { policy }: Inquiry): Finding[] =>
  findings.filter((one) => enforces(one, policy));

const mayBeCleared = (one: Finding): boolean =>
  one.certainty === "untraced" && one.veto === undefined && VOUCHABLE.has(one.class);

const isMissingFigure = (one: Finding, { statements }: CheckedClaim): boolean =>
  one.class === "unsupported-value" &&
  one.certainty === "refuted" &&
  statements.some(({ tokens }) => tokens.some(({ start, quantity }) => start === one.start && quantity));

/** Each part of "follow-up" counts, and so do the plain forms of "subscriptions" and "poorer". */
const isOrdinary = ({ text, word }: Token, lexicon: Lexicon): boolean =>
  (word !== undefined && isEnglish(word)) ||
  text
    .toLowerCase()
    .split("-")
    .every((part) =>
      [part, part.replace(/s$/, ""), part.replace(ADDED_ENDING, "")].some(
        (form) => OPENERS.has(form) || isEnglish(lexicon.word(form)),
      ),
    );

/** "ID" and "TVs" name nobody. */
function isCommonNoun({ text }: Token, { abbreviations }: Lexicon): boolean {
  const key = /^([\p{Lu}/&]+)s?$/u.exec(text)?.[1]?.toLowerCase();
  return key !== undefined && (NOUNS.has(key) || abbreviations.has(key));
}

/** Any word may have a capital where a sentence or a label opens, so there it is a name unless it is known not to be. */
function isName(token: Token, tokens: readonly Token[], at: number, { languages, lexicon }: Tongue): boolean {
  if (!token.word || !token.capital || token.role === "speaker" || token.is("honorific")) return false;
  if (isCommonNoun(token, lexicon)) return false;
  const [before, next, second] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
  // The "E" of "E. coli".
  if (token.text.length === 1 && next?.key === "." && second?.word && !second.capital) return false;
  if (before && !OPENS_AFTER.test(before.key) && /[\p{L}\d,]/u.test(before.text)) return true;
  if (languages.some(({ plain }) => plain.has(spellingOf(token)))) return false;
  const isOrder = next?.role === "article" || next?.role === "pronoun";
  return !isOrdinary(token, lexicon) && !(languages.length === 0 && (isOrder || ENGLISH_ENDING.test(token.key)));
}

/** "The only one", "first of all", "per second" and "2FA" state no figure. */
const isFigure = (token: Token, before: Token | undefined): boolean =>
  token.isValue &&
  !(token.text === "second" && before?.key === "per") &&
  !NOUNS.has(token.text.toLowerCase()) &&
  !(token.key === "1" && !/\d/.test(token.text) && [undefined, "times"].includes(token.quantity?.unit));

function pointsIn(
  claim: number,
  statement: Statement,
  context: readonly Token[],
  doubts: readonly Span[],
  tongue: Tongue,
): OpenPoint[] {
  const runs: { kind: Point["kind"]; tokens: Token[] }[] = [];
  for (const [at, token] of context.entries()) {
    if (!doubts.some((doubt) => overlaps(doubt, token))) continue;
    const last = runs.at(-1);
    if (isFigure(token, context[at - 1])) runs.push({ kind: "value", tokens: [token] });
    else if (!isName(token, context, at, tongue)) continue;
    else if (last?.kind === "name" && last.tokens.at(-1) === context[at - 1]) last.tokens.push(token);
    else runs.push({ kind: "name", tokens: [token] });
  }
  return runs.map(({ kind, tokens }) => {
    const [start, end] = [(tokens[0] as Token).start, (tokens.at(-1) as Token).end];
    return { claim, kind, start, end, tokens, statement, context };
  });
}

/** Undefined if the gate proved every claim, or found anything that no judge may clear or have worked out. */
export function pointsOf(
  claims: readonly CheckedClaim[],
  inquiry: Inquiry,
  asksForSums: boolean,
  isStray: (point: OpenPoint) => boolean,
): OpenPoint[] | undefined {
  const doubts = claims.map((claim) => doubtsOf(claim, inquiry));
  const sums = claims.map((claim) => claim.findings.filter((one) => asksForSums && isMissingFigure(one, claim)));
  const isOpen = doubts.every((own, at) => own.every((one) => mayBeCleared(one) || sums[at]?.includes(one)));
  if (doubts.flat().length === 0 || !isOpen) return undefined;
  const isDoubted = (token: Token, at: number): boolean => (doubts[at] ?? []).some((one) => overlaps(one, token));
  const unknown = claims.flatMap(({ statements }, at) =>
    statements.flatMap(({ tokens }) =>
      tokens.filter((one) => one.word && !one.role && !isEnglish(one.word) && isDoubted(one, at)),
    ),
  );
  const languages = languagesOf(unknown);
  if (languages.length === 0 && doubts.flat().some((one) => one.class === "unknown-language")) return undefined;

  const points = claims.flatMap(({ statements, traces, written, start, end }, claim): OpenPoint[] => {
    const [own = [], [first]] = [doubts[claim], statements];
    if (own.length === 0 || !first) return [];
    const placed = statements.flatMap((statement) => {
      const tokens = [...statement.tokens, ...statement.aside];
      const isForeign = (token: Token): boolean => isDoubted(token, claim) && !token.word?.list && !token.capital;
      const context = withForeignValues(tokens, isForeign, languages, written, inquiry.reader);
      // The gate read a number without the foreign unit or month beside it, so its word on that number is not enough.
      const reread = context.filter((token) => !tokens.includes(token));
      // "Three days" may match a number of rows by chance, and the words that would show it are in doubt.
      const counts = traces.filter(({ place }) => (place.row ?? place.path ?? place.from) === undefined);
      const counted = tokens.filter((token) => token.quantity?.unit && counts.some((one) => overlaps(one, token)));
      const pointsAt = (spans: readonly Span[]): OpenPoint[] =>
        pointsIn(claim, statement, context, spans, { languages, lexicon: inquiry.reader.lexicon });
      // The gate may have traced a figure to its neighbour's row, and doubted only the words that tie it to this one.
      const strays = pointsAt(traces).filter(isStray);
      return pointsAt([...own, ...reread, ...counted, ...strays]);
    });
    const isSum = (point: OpenPoint): boolean => sums[claim]?.some((one) => one.start === point.start) === true;
    return [
      ...placed.map((point): OpenPoint => (isSum(point) ? { ...point, kind: "sum" } : point)),
      { claim, kind: "wording", start, end, tokens: [], statement: first, context: first.tokens },
    ];
  });
  return points.some(({ tokens }) => tokens[0]?.kind === "unreadable") ? undefined : points;
}
