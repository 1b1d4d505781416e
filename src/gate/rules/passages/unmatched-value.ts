import { isRepeatedBy, LIKENESS, matches } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Sentence } from "../../evidence/passages.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { around } from "../../values/token-queries.js";

const ONE = wordSet("one once");

/** The sentence has a value of this sort that the draft leaves out. Bare numbers are rivals only after the same word. */
function hasRival(restatement: Restatement, at: number): boolean {
  const { tokens, source } = restatement;
  const sort = sortOf(tokens[at] as Token);
  return source.some((other, position) => {
    if (sortOf(other) !== sort || restatement.repeats(position)) return false;
    return sort !== "number" || source[position - 1]?.term === tokens[at - 1]?.term;
  });
}

/** A date, an id, or a number that names or describes something: "Tier 2", "Ada Okafor, 41". */
function setsScene(tokens: readonly Token[], at: number): boolean {
  const token = tokens[at] as Token;
  if (token.quantity?.unit) return false;
  if (sortOf(token) !== "number" || tokens[at + 1]?.isName || tokens[at - 1]?.isContent) return true;
  return /^\d\d$/.test(token.text) && tokens[at - 1]?.key === "," && tokens[at - 2]?.isName === true;
}

/** "First, sign in", and the "one" that stands for "a". */
function isFigureOfSpeech(restatement: Restatement, at: number): boolean {
  const { tokens, source } = restatement;
  const token = tokens[at] as Token;
  const written = token.text.toLowerCase();
  if (written === "first") return at === 0 || !tokens[at + 1]?.isContent;
  if (token.key !== "1" || !ONE.has(written)) return false;
  return !source.some(
    (other, position) => other.quantity && sortOf(other) === sortOf(token) && !restatement.repeats(position),
  );
}

/** Another sentence has the value, with its bound, beside a word that the draft has beside it. */
function isBesideItsWord(tokens: readonly Token[], at: number, holder: readonly Token[]): boolean {
  const token = tokens[at] as Token;
  const words = around(tokens, at, 2, 2).filter((near) => near.word && near.isContent && near.phrase === token.phrase);
  const hasOne = (position: number): boolean =>
    around(holder, position, 1, 2).some((near) => isRepeatedBy(near, words, LIKENESS.related));
  return holder.some((other, position) => matches(token, other) && other.bound === token.bound && hasOne(position));
}

/** "Up from 5", where another sentence on the same matter has that figure and no other. */
function isStartingPoint({ tokens, pairs }: Restatement, at: number, holder: readonly Token[]): boolean {
  const sort = sortOf(tokens[at] as Token);
  if (tokens[at - 1]?.key !== "from" || holder.filter((other) => sortOf(other) === sort).length !== 1) return false;
  const isShared = ({ word, term }: Token): boolean =>
    !word?.list && holder.some((other) => other.word && other.term === term);
  return pairs.some(({ stated }) => isShared(tokens[stated] as Token));
}

/** An id, or "Section 4", that the evidence has somewhere. */
function isKnownLabel({ tokens, library }: Restatement, at: number, holders: readonly Sentence[]): boolean {
  const token = tokens[at] as Token;
  const label = tokens[at - 1];
  if (token.kind === "id") return library.has(token);
  if (sortOf(token) !== "number" || !label?.capital) return false;
  const isNamedSo = ({ key }: Token, position: number, source: readonly Token[]): boolean =>
    key === token.key && source[position - 1]?.term === label.term;
  return library.isInHeading(token) || holders.some((holder) => holder.tokens.some(isNamedSo));
}

function isStatedElsewhere(restatement: Restatement, at: number, holders: readonly Sentence[]): boolean {
  const { tokens, sentence } = restatement;
  if (isKnownLabel(restatement, at, holders)) return true;
  if (!tokens[at]?.quantity) return false;
  const nearby = holders.filter(({ passage }) => passage === sentence.passage);
  return nearby.some(
    (holder) => isBesideItsWord(tokens, at, holder.tokens) || isStartingPoint(restatement, at, holder.tokens),
  );
}

/** A value that its own sentence lacks. One that only sets the scene may come from the context. */
export function checkUnmatchedValue(restatement: Restatement, at: number): void {
  const { tokens, source, home, library } = restatement;
  const token = tokens[at] as Token;
  const isOpposed = hasRival(restatement, at);
  if (setsScene(tokens, at) && (isOpposed ? home.isInHeading(token) : home.inContext(token))) return;
  const holders = library.sentencesWith(token);
  if (isFigureOfSpeech(restatement, at) || (!isOpposed && isStatedElsewhere(restatement, at, holders))) return;
  const twin = source.find((other) => other.quantity && other.key === token.key);
  const absent = token.kind === "id" || token.kind === "link" ? "unfetched-identifier" : "unsupported-value";
  if (twin) restatement.report("unit-mismatch", at, `The evidence has ${twin.text}.`);
  else if (holders.length > 0)
    restatement.report("misattributed-value", at, `${token.text} is said of something else.`);
  else restatement.report(absent, at, `${token.text} is not in the evidence.`);
}
