/** Small edits that leave every word traced: a grammar word put in, and a word of the evidence left out. */

import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import type { Reading } from "../../claims/reading.js";
import type { Token } from "../../values/token.js";
import type { BoundCell, Ledger } from "../ledger.js";
import { isCellsWord } from "./departures.js";
import { plainnessOf } from "./plainness.js";

export interface Edit {
  /** The draft's word that it is, or stands beside. */
  readonly at: Token;
  /** The evidence's word that is left out. */
  readonly dropped?: Token;
  /** What kind of edit it is, and then what else is so of it. */
  readonly signals: readonly [kind: string, ...rest: string[]];
}

/** Paraphrase adds and drops much. These edits tell only where nearly all else is copied. */
export const MOST_LOOSE = 1;

function added(token: Token, reading: Reading): Edit | undefined {
  const { links, tokens } = reading;
  const isOwn = (link: Link | undefined): boolean => link?.said.clause === token.clause;
  const { source, sentence } = links.slice(token.at).find(isOwn) ?? links.findLast(isOwn) ?? {};
  if (sentence?.tokens.some(({ key, clause }) => key === token.key && clause === source?.clause)) return undefined;
  if (!sentence && (reading.labels[token.at]?.length || isCellsWord(token, reading))) return undefined;
  const next = tokens[token.at + 1];
  const signals: Edit["signals"] = [
    sentence ? `"${token.key}" added` : `"${token.key}" in rows`,
    next?.isValue ? "before a value" : next?.isName ? "before a name" : "before a word",
    ...(source?.lead && token.role === "preposition" ? [`for "${source.lead.key}"`] : []),
  ];
  return { at: token, signals };
}

function partOf(word: Token, isBefore: boolean, source: Token): string {
  if (word.role && !word.isContent) return `"${word.key}"`;
  if (word.is("adverb") || word.key.endsWith("ly")) return "adverb";
  if (word.isValue) return word.bound ? "bound" : "value";
  if (word.verb) return "verb";
  return isBefore && word.group === source.group ? "modifier" : "word";
}

/** The word straight before a restated one, and the first of what follows the last. */
function dropped({ said, source, sentence }: Link, isLast: boolean, reading: Reading): Edit[] {
  const { tokens } = sentence;
  const before = tokens[source.at - 1];
  const after = isLast ? tokens.find((word) => word.at > source.at && word.isContent) : undefined;
  const edits: Edit[] = [];
  for (const word of [before, after]) {
    const isKept = !word || word.kind === "mark" || word.role === "article" || isIn(word, reading.tokens);
    if (isKept || (word === after && word.phrase !== source.phrase)) continue;
    if (word === before && !word.isContent && !word.is("weighed")) continue;
    const kind =
      word === before
        ? `${partOf(word, true, source)} dropped`
        : `tail after "${tokens[source.at + 1]?.role ? tokens[source.at + 1]?.key : ""}" dropped`;
    const signals: [string, ...string[]] = [
      kind,
      source.verb ? "at a verb" : source.isValue ? "at a value" : "at a noun",
    ];
    if (word === after) signals.push(partOf(word, false, source));
    if (word.word?.list) signals.push("neutral");
    if (word.word?.negates) signals.push("negating");
    if (sentence.clauses[source.clause]?.modal) signals.push("under a modal");
    if (reading.context.question?.tokens.some(({ term }) => term === word.term)) signals.push("asked");
    edits.push({ at: said, dropped: word, signals });
  }
  return edits;
}

/** "Burglary" for a cell "attempted burglary". A name may be shortened, so only words in lower case count. */
function droppedFromCell({ token, field }: BoundCell, reading: Reading): Edit | undefined {
  const mention = reading.mentions.find(({ first }) => first === token);
  const { entry, said = [] } = mention?.options.find((option) => option.field === field) ?? {};
  const word = entry?.words.find((one) => one.word && !said.includes(one) && !isIn(one, reading.tokens));
  if (!word || !said[0] || mention?.isLoose || token.isValue || entry?.isProse || (token.capital && word.capital))
    return undefined;
  const signals: Edit["signals"] = [
    "cell's word dropped",
    word.at < said[0].at ? "its start" : "its end",
    word.word?.list ? "neutral" : "telling",
  ];
  return { at: token, dropped: word, signals };
}

export function editsIn({ reading, cells }: Ledger): Edit[] {
  const edits = cells.flatMap((cell) => droppedFromCell(cell, reading) ?? []);
  for (const token of reading.tokens) {
    const link = reading.links[token.at];
    const isLast = link !== undefined && reading.clauseOf(token).content.at(-1) === token;
    if (link && !link.sentence.passage.cell) edits.push(...dropped(link, isLast, reading));
    const edit = token.is("weighed") && !token.isContent && added(token, reading);
    if (edit) edits.push(edit);
  }
  const plainness = plainnessOf(reading, 0);
  return edits.map(({ signals, ...edit }) => ({ ...edit, signals: [...signals, ...plainness] }));
}
