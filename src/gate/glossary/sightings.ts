/** What one checked statement shows of a deployment's words: a value identifies its own cell, so the words round it name that field. */
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Ledger } from "../evaluate/ledger.js";
import { isAsserted } from "../evaluate/licence.js";
import { cellsAbout } from "../evaluate/status.js";
import type { Field } from "../evidence/relation.js";
import { type FindingClass, withholds } from "../findings.js";
import { namingsAround } from "../places/label-signals.js";
import { AFTER, LABEL, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { isStatus } from "./codes.js";
import { toolOf } from "./terms.js";

export interface Sighting {
  readonly tool: string;
  /** Which of the traffic's drafts it is in. */
  readonly draft: number;
  readonly example: string;
}

/** One value of a field, as a draft states it. */
export interface ValueSighting extends Sighting {
  readonly field: string;
  /** The cell, if it is text. */
  readonly code: unknown;
  readonly isNamed: boolean;
  /** The unit that the draft gives a cell which has none. */
  readonly unit: string | undefined;
}

/** A cell of the row that a word is said of, which may turn out to be a code. */
export interface State {
  readonly field: string;
  /** Undefined for a flag that is true. */
  readonly code: string | undefined;
  readonly isStatus: boolean;
}

export interface WordSighting extends Sighting {
  readonly word: Token;
  readonly isUntraced: boolean;
  readonly isAsserted: boolean;
  /** The field of the nearest value in its phrase, if it has one. */
  readonly field: string | undefined;
  /** It stands straight beside that value, as its label does. */
  readonly isBeside: boolean;
  /** That field already answers to it, or another's name has it. */
  readonly isKnown: boolean;
  readonly states: readonly State[];
}

const UNTRACED: readonly FindingClass[] = ["fact-adjacent", "unsupported-claim", "invented-name"];
const EXAMPLE_REACH = 4;

/** Only the grammar and the words that are not the customer's: no value, name, cell or word of a passage. */
function exampleOf({ at }: Token, { tokens, mentions, hits }: Reading): string {
  const isCopied = (token: Token): boolean =>
    hits[token.at]?.length !== 0 || mentions.some(({ kind, tokens: own }) => kind === "name" && own.includes(token));
  const isPrivate = (token: Token): boolean => token.isValue || isProper(token) || (token.isContent && isCopied(token));
  return tokens
    .slice(Math.max(0, at - EXAMPLE_REACH), at + EXAMPLE_REACH + 1)
    .filter(({ kind }) => kind !== "mark")
    .map((token) => (isPrivate(token) ? "…" : token.text))
    .join(" ")
    .replace(/…(?: …)+/g, "…")
    .replace(/ (?=['’]|n['’]t)/g, "");
}

/** A capital makes a name, unless it opens the sentence with a word that the rulebook knows. */
const isProper = ({ capital, at, word, role, isContent }: Token): boolean =>
  capital && (at > 0 ? role !== "speaker" : isContent && !word?.list && !word?.form && !word?.related.size);

const isAcronym = ({ text }: Token): boolean => /^[A-Z]{2,5}s?$/.test(text);

function statesAbout(word: Token, reading: Reading): State[] {
  return cellsAbout(word, reading).flatMap(({ field, row }): State | [] => {
    const raw = field.raw(row) ?? null;
    if ((typeof raw === "number" && !isStatus(field)) || raw === false || field.echoes) return [];
    return { field: field.name, code: raw === true ? undefined : String(raw), isStatus: isStatus(field) };
  });
}

/** The values whose field is beyond doubt: the gate bound them there, or no other field has them. */
function placedIn({ reading, cells }: Ledger): { mention: Mention; field: Field }[] {
  return reading.mentions.flatMap((mention) => {
    const [sole, other] = new Set(mention.options.map(({ field }) => field));
    const isChance = mention.kind === "name" && mention.isLoose;
    const field = cells.find(({ token }) => token === mention.first)?.field ?? (other ? undefined : sole);
    return field && mention.kind !== "state" && !isChance && !mention.denial ? { mention, field } : [];
  });
}

export function valuesIn(ledger: Ledger, draft: number): ValueSighting[] {
  const { reading } = ledger;
  return placedIn(ledger).map(({ mention: { first, last, options }, field }) => {
    const row = options.find((option) => option.field === field)?.rows[0] ?? 0;
    const cell = field.quantity(row);
    return {
      tool: toolOf(field.relation.item),
      draft,
      example: exampleOf(first, reading),
      field: field.name,
      code: field.kind === "text" ? field.raw(row) : undefined,
      isNamed: Boolean(namingsAround(first, last, reading).get(field)?.clauseBits),
      unit: cell && !cell.unit ? first.quantity?.unit : undefined,
    };
  });
}

export function wordsIn(ledger: Ledger, draft: number): WordSighting[] {
  const { reading, findings, cells } = ledger;
  const { tokens, mentions, labels, facts } = reading;
  // The words round a code or a name say what it is, and not what its field is called.
  const values = placedIn(ledger).flatMap(({ mention: { first, last }, field }) =>
    first.isValue || first.isName ? { field, nearness: nearnessTo(first, last, tokens) } : [],
  );
  const isCell = (token: Token): boolean =>
    mentions.some(({ kind, tokens: own, isLoose }) => kind === "name" && !isLoose && own.includes(token));
  const isTerm = (token: Token): boolean =>
    token.word !== undefined &&
    token.isContent &&
    !token.role &&
    !token.is("generic") &&
    (isAcronym(token) || !isProper(token));
  return tokens.flatMap((word) => {
    if (!isTerm(word) || isCell(word) || reading.links[word.at]) return [];
    const distance = ({ nearness }: (typeof values)[number]): number => nearness[word.at] as number;
    // What is asserted of a name is no label for it.
    const [nearest] = values
      .filter((value) => distance(value) <= AFTER && !(value.field.kind === "text" && isAsserted(word, reading)))
      .sort((a, b) => distance(a) - distance(b));
    const item = (nearest ?? cells[0])?.field.relation.item ?? facts.items[0];
    if (!item) return [];
    return {
      tool: toolOf(item),
      draft,
      example: exampleOf(word, reading),
      word,
      isUntraced: findings.some((one) => one.start === word.start && withholds(one) && UNTRACED.includes(one.class)),
      isAsserted: isAsserted(word, reading),
      field: nearest?.field.name,
      isBeside: nearest !== undefined && distance(nearest) <= LABEL,
      isKnown:
        labels[word.at]?.some(
          ({ owner, affinity }) => affinity >= (owner.field === nearest?.field ? AFFINITY.synonym : AFFINITY.kin),
        ) === true,
      states: statesAbout(word, reading),
    };
  });
}
