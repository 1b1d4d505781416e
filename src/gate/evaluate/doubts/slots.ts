/** Whether a word stands where the evidence has another, which the draft then leaves unsaid. */

import { isIn } from "../../claims/alignment.js";
import type { Reading } from "../../claims/reading.js";
import type { Field } from "../../evidence/relation.js";
import { type Term, termAffinity } from "../../evidence/word-index.js";
import { namer } from "../../interned.js";
import { itemAt } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";

const SIDES = [-1, 1] as const;
const onSide = namer((side: number, state: string) => `${side < 0 ? "left" : "right"} ${state}`);
const inName = namer((owner: string, state: string) => `${state} a ${owner}'s words`);

/** What the passage has where this word is, going by the nearest restated word to one side. */
function slotOf(token: Token, step: number, { tokens, links }: Reading): { state: string; slot?: Token } {
  let at = token.at + step;
  while (tokens[at]?.clause === token.clause && (links[at]?.affinity ?? 0) < AFFINITY.synonym) at += step;
  const [link, own] = [tokens[at]?.clause === token.clause ? links[at] : undefined, links[token.at]];
  if (!link) return { state: "edge" };
  const { source, sentence } = link;
  let there = source.at - step;
  while (sentence.tokens[there]?.isContent === false) there -= step;
  const slot = sentence.tokens[there];
  if (slot && (slot === own?.source || termAffinity(token, slot) > 0)) return { state: "kept" };
  if (own?.sentence === sentence && own.source.phrase === source.phrase) return { state: "near" };
  if (slot?.phrase === source.phrase && !isIn(slot, tokens)) return { state: "unsaid", slot };
  return { state: own && own.source.clause !== source.clause ? "apart" : "open" };
}

function inPassages(token: Token, reading: Reading): string[] {
  if (reading.links.length === 0) return [];
  const [left, right] = [slotOf(token, -1, reading), slotOf(token, 1, reading)];
  const signals = [onSide(-1, left.state), onSide(1, right.state)];
  const slot = left.slot ?? right.slot;
  if (slot && left.slot === right.slot) signals.push("fills a gap");
  if (slot?.word && !slot.word.list && !slot.verb === !token.verb) signals.push("for its like");
  return signals;
}

/** Of a cell's or a column's words, one is said beside the token. `slot` is the one on the token's side of that. */
function stateOf(token: Token, slot: Term | undefined, { tokens }: Reading): string {
  if (!slot?.word) return "added to";
  if (termAffinity(token, slot) > AFFINITY.cue) return "one of";
  return tokens.some((other) => termAffinity(other, slot) > AFFINITY.cue) ? "amid" : "in place of one of";
}

/** "A freeze watch" for a cell "Freeze Warning", and "the transfer fee" for `redemption_fee`. */
function inNames(token: Token, step: number, { reading, cells }: Ledger): string[] {
  const { tokens, mentions, labels } = reading;
  const next = itemAt(tokens, token.at + (itemAt(tokens, token.at + step)?.key === "-" ? 2 * step : step));
  if (!next?.isContent || next.group !== token.group) return [];
  const mention = mentions.find(
    ({ kind, tokens: said }) => kind === "name" && said.includes(next) && !said.includes(token),
  );
  const { entry, said } = mention?.options[0] ?? {};
  const word = mention && said?.[mention.tokens.indexOf(next)];
  if (entry && word)
    return [inName("cell", stateOf(token, itemAt(entry.words, entry.words.indexOf(word) - step), reading))];
  const hit = labels[next.at]?.find(
    ({ owner, affinity }) => affinity > AFFINITY.cue && cells.some((cell) => cell.field === owner.field),
  );
  if (!hit) return [];
  const { field, term } = hit.owner;
  const slot = field.heading.terms.find(({ slot, bits }) => slot === term.slot - step && bits !== 0);
  return [inName("column", stateOf(token, slot, reading))];
}

/** "The score is rated excellent", where the clause names a column of words and does not give its cell. */
function leavesCellUnsaid(token: Token, reading: Reading): boolean {
  const isUnsaid = (field: Field): boolean => field.kind === "text" && !reading.mentions.some((one) => one.isIn(field));
  return reading
    .clauseOf(token)
    .content.some(
      (word) =>
        word !== token &&
        reading.labels[word.at]?.some(
          ({ owner, affinity }) => affinity > AFFINITY.cue && owner.term.part !== "gloss" && isUnsaid(owner.field),
        ),
    );
}

export function slotSignals(token: Token, ledger: Ledger): string[] {
  const signals = inPassages(token, ledger.reading);
  for (const step of SIDES) signals.push(...inNames(token, step, ledger));
  if (leavesCellUnsaid(token, ledger.reading)) signals.push("a named cell is unsaid");
  return signals;
}
