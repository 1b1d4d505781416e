/** Finds the text cells that a statement says, whole or in part. */
import type { Entry } from "../evidence/cell-index.js";
import { termAffinity } from "../evidence/word-index.js";
import { AFFINITY, type Affinity } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { Mention } from "./mention.js";
import type { Reading } from "./reading.js";

interface Match {
  readonly entry: Entry;
  readonly tokens: readonly Token[];
  readonly said: readonly Token[];
  readonly isWhole: boolean;
  /** Of its first word. */
  readonly affinity: Affinity;
}

const isNeeded = (word: Token): boolean => !word.is("legal-form") && !word.is("honorific");

/** A name is matched letter for letter, and a quantity with its unit. */
function answers(token: Token, word: Token): Affinity {
  const affinity = termAffinity(token, word);
  if (token.quantity?.unit && token.quantity.unit !== (word.quantity?.unit ?? word.laterUnit ?? token.quantity.unit))
    return AFFINITY.none;
  return token.isName &&
    word.capital &&
    affinity !== AFFINITY.same &&
    word.text !== word.text.toUpperCase() &&
    token.text !== token.text.toUpperCase() &&
    affinity !== AFFINITY.kin
    ? AFFINITY.none
    : affinity;
}

/** Runs on from one matched word for as long as the draft says more of the cell. */
function extend(
  entry: Entry,
  word: Token,
  first: Token,
  tokens: readonly Token[],
  isFree: (token: Token) => boolean,
): Match {
  const [matched, said] = [[first], [word]];
  for (let at = first.at + 1; at < tokens.length && said.length < entry.words.length; at++) {
    const token = tokens[at] as Token;
    const opensPhrase = token.phrase !== tokens[at - 1]?.phrase;
    if (opensPhrase && !entry.cell.tokens.some(({ key }) => key === token.key) && token.key !== "(") break;
    if (token.key === ":") break;
    if (!token.isContent && token.key !== "a.") continue;
    const next = isFree(token)
      ? entry.words.find((other) => !said.includes(other) && answers(token, other) >= AFFINITY.synonym)
      : undefined;
    if (!next) break;
    matched.push(token);
    said.push(next);
  }
  const isWhole = entry.words.every((other) => said.includes(other) || !isNeeded(other));
  return { entry, tokens: matched, said, isWhole, affinity: answers(first, word) };
}

/** Longer beats shorter, then the same word beats another, then whole beats part. */
const merit = ({ tokens, isWhole, affinity }: Match): number =>
  tokens.length * 100 +
  (affinity >= AFFINITY.kin ? 20 : affinity * 2) +
  (isWhole ? 5 : 0) +
  Number(affinity === AFFINITY.same);

function matchesAt(token: Token, { facts, tokens }: Reading, isFree: (token: Token) => boolean): Match[] {
  let best: Match[] = [];
  for (const { owner } of facts.cells.words.find(token)) {
    if (answers(token, owner.token) === AFFINITY.none) continue;
    const match = extend(owner.entry, owner.token, token, tokens, isFree);
    const difference = best[0] ? merit(match) - merit(best[0]) : 1;
    if (difference > 0) best = [match];
    else if (difference === 0 && best.at(-1)?.entry !== match.entry) best.push(match);
  }
  return best;
}

/** An ordinary word may be in a cell only by chance, if a column, a title or the rulebook has it too. */
function mayBeChance({ tokens, isWhole, affinity }: Match, { labels, facts }: Reading): boolean {
  const isExact = affinity >= AFFINITY.kin;
  if (!isWhole && tokens.length === 1 && (!isExact || tokens[0]?.role || tokens[0]?.is("earlier"))) return true;
  return tokens.every((token) => {
    if (token.isValue || (token.isName && isExact && isWhole)) return false;
    const isLabel = labels[token.at]?.some((hit) => hit.affinity >= (isExact ? AFFINITY.kin : AFFINITY.cue));
    if (isWhole && affinity === AFFINITY.same)
      return labels[token.at]?.some((hit) => hit.affinity === AFFINITY.same && hit.owner.term.part !== "gloss");
    return isLabel || token.word?.list !== undefined || facts.scope.find(token).some(({ owner }) => !owner.isArgument);
  });
}

/** A number alone is a name only where a cell is nothing else, or no cell holds it as a value. */
export function findNames(reading: Reading, isFree: (token: Token) => boolean): Mention[] {
  const mentions: Mention[] = [];
  for (let at = 0; at < reading.tokens.length; at++) {
    const token = reading.tokens[at] as Token;
    const mayName = token.isContent || (token.word && token.isName && token.role !== "speaker") || token.key === "none";
    const matches = mayName && isFree(token) ? matchesAt(token, reading, isFree) : [];
    const [match] = matches;
    if (
      !match ||
      (match.tokens.length === 1 &&
        (token.quantity ||
          token.date ||
          token.time ||
          (token.role && token.isContent && match.affinity !== AFFINITY.same)))
    )
      continue;
    if (!match.entry.words.some(({ text }) => /\p{L}|\d/u.test(text))) continue;
    if (!match.isWhole && match.tokens.every((part) => reading.facts.cells.isCrowded(part))) continue;
    const mention = new Mention(
      "name",
      match.tokens,
      matches.map(({ entry, said }) => ({ field: entry.field, rows: entry.rows, entry, said })),
    );
    mention.isLoose = mayBeChance(match, reading);
    if (match.affinity === AFFINITY.opposite) {
      // "Open" beside a cell "closed" denies it, but only where nothing else explains the word.
      if (mention.isLoose || !token.negator || !match.isWhole) continue;
      reading.accounted[token.negator.at] = true;
    }
    mentions.push(mention);
    at = mention.last.at;
  }
  return mentions;
}
