import type { Evidence, Place, TextEvidence } from "../contract.js";
import { readStatements } from "../draft/statements.js";
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import { scan } from "../values/scan.js";
import { markBreaks } from "../values/sentences.js";
import type { Reader, Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import type { Field } from "./relation.js";
import { textField } from "./sources.js";

/** A text item, or a cell that holds prose. */
export interface Passage {
  readonly item: Evidence;
  readonly text: string;
  /** Its title and date, or a cell's column and the names in its row. */
  readonly heading: readonly Token[];
  /** A title that asks something, which the text answers. It states nothing by itself. */
  readonly question?: readonly Token[] | undefined;
  readonly sentences: readonly Sentence[];
  readonly cell?: { readonly field: Field; readonly row: number };
  place(from: number, to: number): Place;
}

export interface Sentence {
  readonly passage: Passage;
  readonly index: number;
  readonly tokens: readonly Token[];
  readonly start: number;
  readonly end: number;
  /** The headings and lead-ins that it stands under. */
  readonly above: readonly Token[];
}

const STATED_SCALE = /\bin (thousand|million|billion)s\b/i;

/** "In thousands" anywhere in a passage or its title scales each amount that has no scale of its own. */
function applyScale(sentences: readonly Sentence[], text: string): void {
  const exponent = exponentOf(STATED_SCALE.exec(text)?.[1]?.toLowerCase() ?? "");
  if (!exponent) return;
  const currency = /\bdollars\b|\$|\bUSD\b/.test(text) ? "$" : /\beuros\b|€|\bEUR\b/.test(text) ? "EUR" : undefined;
  for (const { tokens } of sentences) {
    for (const [at, token] of tokens.entries()) {
      const { quantity } = token;
      if (!quantity || quantity.scale || quantity.ordinal) continue;
      const isCount = /[^s]s$/.test(tokens[at + 1]?.key ?? "") && tokens[at + 1]?.isContent;
      const isAmount = quantity.unit
        ? isCurrency(quantity.unit)
        : /^\(?-?\d{1,3}(?:,\d{3})+\)?$|^\(?\d{3}\)?$/.test(token.text) && !isCount;
      const isPerShare = tokens.slice(Math.max(0, at - 5), at + 3).some(({ key }) => key === "per" || key === "eps");
      if (!isAmount || isPerShare) continue;
      token.quantity = {
        amount: shift(quantity.amount, exponent),
        unit: quantity.unit ?? currency,
        scale: exponent,
        written: quantity.amount,
      };
      token.key = token.quantity.amount;
    }
  }
}

/** A question and its "Yes" or "No" are one statement, with the "No" moved to where it denies the question. */
function withAnswer(question: readonly Token[], reply: readonly Token[]): Token[] | undefined {
  const at = reply.findIndex(
    ({ key }, index) =>
      (key === "yes" || key === "no") && (index === 0 || reply[index - 1]?.key === ":") && !reply[index + 1]?.word,
  );
  const answer = reply[at];
  if (!answer || at > 3) return undefined;
  const opening = Math.max(
    0,
    question.findIndex(({ role }) => VERBAL_ROLES.has(role)),
  );
  const tokens = [...(answer.key === "no" ? [answer] : []), ...question.slice(opening + 1, -1), ...reply.slice(at + 1)];
  markBreaks(tokens);
  return tokens;
}

const LONGEST_SENTENCE = 600;

/** Cuts text with no full stops, at clause breaks where it has any, so that the work on each part is bounded. */
function partsOf(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    const { length } = parts.at(-1) as Token[];
    if (length >= LONGEST_SENTENCE / 2 || (length >= LONGEST_SENTENCE / 6 && token.key === ";")) parts.push([]);
    parts.at(-1)?.push(token);
  }
  return parts;
}

function build(passage: Omit<Passage, "sentences">, title: string, reader: Reader): Passage {
  const sentences: Sentence[] = [];
  const built = { ...passage, sentences };
  for (const { tokens, start, end, parent, block } of readStatements(passage.text, reader, undefined)) {
    const marker = passage.text.slice(block.lineStart, block.start);
    const above = [
      ...(parent?.tokens.slice(-60) ?? []),
      ...(parent?.parent?.tokens.slice(-60) ?? []),
      ...(/\d/.test(marker) ? scan(marker, reader) : []),
    ];
    const asked = sentences.at(-1);
    const question = asked ? asked.tokens : passage.question;
    const answered = question?.at(-1)?.key === "?" ? withAnswer(question, tokens) : undefined;
    if (answered)
      sentences[asked?.index ?? 0] = { passage: built, index: 0, start, above, ...asked, tokens: answered, end };
    else if (tokens.length > LONGEST_SENTENCE) {
      for (const part of partsOf(tokens))
        sentences.push({
          passage: built,
          index: sentences.length,
          tokens: part,
          start: part[0]?.start ?? start,
          end: part.at(-1)?.end ?? end,
          above,
        });
    } else if (tokens.length > 0)
      sentences.push({ passage: built, index: sentences.length, tokens, start, end, above });
  }
  applyScale(sentences, `${title} ${passage.text}`);
  return built;
}

export function textPassage(item: TextEvidence, reader: Reader): Passage {
  const title = textField(item, "title") ?? "";
  const date = textField(item, "effectiveDate");
  const heading = scan(date ? `${title}; effective ${date}` : title, reader);
  const question = title.endsWith("?") ? scan(title, reader) : undefined;
  // Its words have no place in the text, so they point to the answer's start.
  for (const token of question ?? []) Object.assign(token, { start: 0, end: Math.min(item.text.length, 3) });
  return build(
    { item, text: item.text, heading, question, place: (from, to) => ({ source: item.id, from, to }) },
    title,
    reader,
  );
}

export function cellPassage(field: Field, row: number, reader: Reader): Passage {
  const { relation } = field;
  const names = relation.fields
    .filter((other) => other !== field && other.kind !== "number")
    .map((other) => other.read(row).tokens);
  const heading = [
    ...scan(field.name.replace(/[_.]/g, " "), reader),
    ...names.filter(({ length }) => length <= 6).flat(),
  ];
  const place = (): Place => relation.place(row, field);
  return build({ item: relation.item, text: String(field.raw(row)), heading, cell: { field, row }, place }, "", reader);
}
