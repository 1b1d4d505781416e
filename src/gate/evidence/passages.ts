import type { Evidence, Place, TextEvidence } from "../contract.js";
import { readStatements, type Statement } from "../draft/statements.js";
import { VERBAL_ROLES, wordSet } from "../rulebook/grammar.js";
import { type Clause, parse } from "../syntax/clauses.js";
import { shift } from "../values/decimal.js";
import { exponentOf } from "../values/numerals.js";
import { scan } from "../values/scan.js";
import type { Quantity, Reader, Token } from "../values/token.js";
import { around, endsInS, hasWord } from "../values/token-queries.js";
import { isCurrency } from "../values/units.js";
import type { Field } from "./relation.js";
import { textField } from "./sources.js";

/** A text item, or a cell that holds prose. */
export interface Passage {
  readonly item: Evidence;
  readonly text: string;
  /** Its title and date, or a cell's column. */
  readonly heading: readonly Token[];
  /** A title that asks something, which the text answers. It states nothing by itself. */
  readonly question?: readonly Token[] | undefined;
  readonly sentences: readonly Sentence[];
  readonly isSuperseded: boolean;
  /** The one year that it speaks of, which its dates with no year are in. */
  readonly year: number | undefined;
  readonly cell?: { readonly field: Field; readonly rows: readonly number[] };
  place(from: number, to: number): Place;
}

export interface Sentence {
  readonly passage: Passage;
  readonly index: number;
  readonly tokens: readonly Token[];
  readonly clauses: readonly Clause[];
  readonly start: number;
  readonly end: number;
  /** A tool has cut it short. */
  readonly isCut: boolean;
  /** The headings and lead-ins that it stands under. */
  readonly above: readonly Token[];
}

const CUT_SHORT = /(?:\.\.\.|…) ?(?:$|[([<][^()]{0,30}(?:truncated|more))|[([<]truncated/;
const YEAR = /\b(?:19|20)\d\d\b/g;
const STATED_SCALE = /\bin (thousand|million|billion)s\b/i;
/** With no currency, only a figure of three digits or more, written as a table writes it, is taken for an amount. */
const TABLE_FIGURE = /^\(?-?\d{1,3}(?:,\d{3})+\)?$|^\(?\d{3}\)?$/;
const PER_SHARE = wordSet("per eps");
const PER_SHARE_REACH = { before: 5, after: 2 } as const;
const YES_OR_NO = wordSet("yes no");
/** In tokens. `label` is the "A:" before an answer, and `lead` as much of a heading as its sentences stand under. */
const LONGEST = { sentence: 600, part: 300, partBeforeSemicolon: 100, label: 3, lead: 60 } as const;

function currencyIn(text: string): string | undefined {
  if (/\bdollars\b|\$|\bUSD\b/.test(text)) return "$";
  return /\beuros\b|€|\bEUR\b/.test(text) ? "EUR" : undefined;
}

function takesScale(tokens: readonly Token[], at: number, { scale, ordinal, unit }: Quantity): boolean {
  if (scale || ordinal || hasWord(around(tokens, at, PER_SHARE_REACH.before, PER_SHARE_REACH.after), PER_SHARE))
    return false;
  if (unit) return isCurrency(unit);
  const isCount = endsInS(tokens[at + 1]) && tokens[at + 1]?.isContent;
  return !isCount && TABLE_FIGURE.test((tokens[at] as Token).text);
}

/** "In thousands" anywhere in a passage or its title scales each amount that has no scale of its own. */
function applyScale(sentences: readonly Sentence[], text: string): void {
  const scale = exponentOf(STATED_SCALE.exec(text)?.[1]?.toLowerCase() ?? "");
  if (!scale) return;
  const currency = currencyIn(text);
  for (const { tokens } of sentences) {
    for (const [at, token] of tokens.entries()) {
      if (!token.quantity || !takesScale(tokens, at, token.quantity)) continue;
      const { amount, unit } = token.quantity;
      token.quantity = { amount: shift(amount, scale), unit: unit ?? currency, scale, written: amount };
      token.key = token.quantity.amount;
    }
  }
}

function isBareAnswer({ key }: Token, at: number, reply: readonly Token[]): boolean {
  if (at > LONGEST.label || !YES_OR_NO.has(key)) return false;
  return (at === 0 || reply[at - 1]?.key === ":") && !reply[at + 1]?.word;
}

/** A question and its "Yes" or "No" are one statement, with the "No" moved to where it denies the question. */
function withAnswer(question: readonly Token[] | undefined, reply: readonly Token[]): Token[] | undefined {
  if (question?.at(-1)?.key !== "?") return undefined;
  const at = reply.findIndex(isBareAnswer);
  const answer = reply[at];
  if (!answer) return undefined;
  const verb = question.findIndex(({ role }) => VERBAL_ROLES.has(role));
  const asked = question.slice(Math.max(0, verb) + 1, -1);
  return [...(answer.key === "no" ? [answer] : []), ...asked, ...reply.slice(at + 1)];
}

/** Cuts text with no full stops, at clause breaks where it has any, so that the work on each part is bounded. */
function partsOf(statement: Statement): Pick<Sentence, "tokens" | "clauses" | "start" | "end">[] {
  if (statement.tokens.length === 0) return [];
  if (statement.tokens.length <= LONGEST.sentence) return [statement];
  const parts: Token[][] = [[]];
  for (const token of statement.tokens) {
    const { length } = parts.at(-1) as Token[];
    if (length >= (token.key === ";" ? LONGEST.partBeforeSemicolon : LONGEST.part)) parts.push([]);
    parts.at(-1)?.push(token);
  }
  return parts.map((tokens) => ({
    tokens,
    clauses: parse(tokens),
    start: (tokens[0] as Token).start,
    end: (tokens.at(-1) as Token).end,
  }));
}

/** The two headings or lead-ins above a statement, and its own number in a list. */
function tokensAbove({ parent, block }: Statement, text: string, reader: Reader): Token[] {
  const marker = text.slice(block.lineStart, block.start);
  const leads = parent
    ? parent.tokens.slice(-LONGEST.lead).concat(parent.parent?.tokens.slice(-LONGEST.lead) ?? [])
    : [];
  return /\d/.test(marker) ? leads.concat(scan(marker, reader)) : leads;
}

function build(fields: Omit<Passage, "sentences" | "year">, title: string, reader: Reader): Passage {
  const sentences: Sentence[] = [];
  const years = new Set(`${title} ${fields.text}`.match(YEAR));
  const passage = { sentences, year: years.size === 1 ? Number([...years][0]) : undefined, ...fields };
  for (const statement of readStatements(passage.text, reader, undefined)) {
    const asked = sentences.at(-1);
    const above = tokensAbove(statement, passage.text, reader);
    // A list may have a blank line between its items, and "it" is what the sentence before was about.
    if (above.length === 0 && !statement.clauses[0]?.finite && !asked?.clauses[0]?.finite)
      above.push(...(asked?.above ?? []));
    if (statement.clauses[0]?.subject[0]?.role === "pronoun") above.push(...(asked?.clauses[0]?.subject ?? []));
    const answered = withAnswer(asked?.tokens ?? passage.question, statement.tokens);
    if (answered && asked)
      sentences[asked.index] = { ...asked, tokens: answered, clauses: parse(answered), end: statement.end };
    else {
      const parts = answered ? [{ ...statement, tokens: answered, clauses: parse(answered) }] : partsOf(statement);
      for (const { tokens, clauses, start, end } of parts)
        sentences.push({
          passage,
          index: sentences.length,
          tokens,
          clauses,
          start,
          end,
          above,
          isCut: CUT_SHORT.test(passage.text.slice(start, end + 1)),
        });
    }
  }
  applyScale(sentences, `${title} ${passage.text}`);
  return passage;
}

export function textPassage(item: TextEvidence, reader: Reader, locate?: (place: Place) => Place): Passage {
  const title = textField(item, "title") ?? "";
  const date = textField(item, "effectiveDate");
  const heading = scan(date ? `${title}; effective ${date}` : title, reader);
  const question = title.endsWith("?") ? scan(title, reader) : undefined;
  // Its words have no place in the text, so they point to the answer's start.
  for (const token of question ?? []) Object.assign(token, { start: 0, end: Math.min(item.text.length, "Yes".length) });
  const place = (from: number, to: number): Place =>
    locate?.({ source: item.id, from, to }) ?? { source: item.id, from, to };
  return build(
    { item, text: item.text, heading, question, isSuperseded: textField(item, "supersededBy") !== undefined, place },
    title,
    reader,
  );
}

export function cellPassage(field: Field, rows: readonly number[], reader: Reader): Passage {
  const { relation } = field;
  const [row = 0] = rows;
  const heading = scan(field.name.replace(/[_.]/g, " "), reader);
  const place = (): Place => relation.place(row, field);
  const text = String(field.raw(row));
  return build({ item: relation.item, text, heading, isSuperseded: false, cell: { field, rows }, place }, "", reader);
}
