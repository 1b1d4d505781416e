/** What one checked draft shows of a deployment's words: a value identifies its own cell, so the words round it name that field. */
import { selectRows } from "../claims/mention.js";
import type { Ledger } from "../evaluate/ledger.js";
import { isAsserted } from "../evaluate/licence.js";
import type { Field } from "../evidence/relation.js";
import { withholds } from "../findings.js";
import { AFTER, LABEL, nearnessTo } from "../places/nearness.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import { toolOf } from "./terms.js";

/** One use of a word. */
export interface Sighting {
  readonly tool: string;
  readonly word: Token;
  /** The gate could not trace it, or took the value beside it for another field's. */
  readonly isLacking: boolean;
  readonly isAsserted: boolean;
  /** The field of the value that it stands beside, and of the nearest in its phrase. */
  readonly beside: string | undefined;
  readonly near: string | undefined;
  /** Each `field=CODE` of the rows that it was said of. */
  readonly codes: readonly string[];
  readonly example: string;
}

const CODE = /^(?:[A-Z][A-Z_]{1,39}|[a-z][a-z_]{1,39})$/;
const EXAMPLE_REACH = 4;

/** Only the grammar and the words that are not the customer's: no value, name or cell. */
function exampleOf({ at }: Token, { reading }: Ledger): string {
  const isPrivate = (token: Token): boolean =>
    token.isValue ||
    (token.capital && token.isContent && (token.at > 0 || !token.word?.related.size)) ||
    (token.at !== at && reading.mentions.some(({ kind, tokens }) => kind === "name" && tokens.includes(token)));
  const words = reading.tokens
    .slice(Math.max(0, at - EXAMPLE_REACH), at + EXAMPLE_REACH + 1)
    .filter(({ kind }) => kind !== "mark");
  return words
    .map((token) => (isPrivate(token) ? "…" : token.text))
    .join(" ")
    .replace(/…(?: …)+/g, "…")
    .replace(/ (?=['’]|n['’]t)/g, "");
}

function codesOf({ phrase }: Token, { reading }: Ledger): string[] {
  const { relations, joins } = reading.facts;
  const mentions = (reading.frames[phrase] ?? reading.open)[0]?.mentions ?? [];
  return relations.flatMap((relation) => {
    const [row, other] = selectRows(relation, mentions, joins);
    const fields = row === undefined || other !== undefined ? [] : relation.fields;
    return fields.flatMap((field) =>
      field.kind === "text" && CODE.test(String(field.raw(row as number)))
        ? `${field.name}=${field.raw(row as number)}`
        : [],
    );
  });
}

export function sightingsIn(ledger: Ledger): Sighting[] {
  const { reading, findings } = ledger;
  const { tokens, mentions, labels, statement, facts } = reading;
  const [item] = facts.relations.map((relation) => relation.item).concat(facts.passages.map((passage) => passage.item));
  if (!item || statement.framing) return [];
  const faulty = findings.filter(withholds);
  const values = mentions.flatMap((mention) => {
    const fields = new Set(mention.options.map(({ field }) => field));
    const [field] = fields;
    const isMisplaced = faulty.some(
      ({ start, class: name }) => start === mention.start && name === "misattributed-value",
    );
    return field &&
      fields.size === 1 &&
      mention.kind !== "state" &&
      (mention.kind !== "name" || !CODE.test(String(field.raw(0))))
      ? { field, isMisplaced, nearness: nearnessTo(mention.first, mention.last, tokens) }
      : [];
  });
  const isTaken = (token: Token): boolean =>
    mentions.some(({ kind, tokens: own, isLoose }) => kind === "name" && !isLoose && own.includes(token));
  const words = tokens.filter(
    (token) =>
      token.word &&
      token.isContent &&
      !token.role &&
      !isTaken(token) &&
      (!token.capital || token.at === 0 || token.text === token.text.toUpperCase()),
  );
  return words.map((word) => {
    const [nearest] = values
      .filter(({ nearness }) => (nearness[word.at] as number) <= AFTER)
      .sort((a, b) => (a.nearness[word.at] as number) - (b.nearness[word.at] as number));
    const isNamed = (field: Field): boolean =>
      labels[word.at]?.some(({ owner, affinity }) => owner.field === field && affinity >= AFFINITY.kin) === true;
    const isBeside = nearest !== undefined && (nearest.nearness[word.at] as number) <= LABEL;
    const isUntraced = faulty.some(
      ({ start, class: name }) =>
        start === word.start && (name === "fact-adjacent" || name === "unsupported-claim" || name === "invented-name"),
    );
    return {
      tool: toolOf(nearest?.field.relation.item ?? ledger.cells[0]?.field.relation.item ?? item),
      word,
      isLacking: isUntraced || (nearest?.isMisplaced === true && !isNamed(nearest.field)),
      isAsserted: isAsserted(word, reading),
      beside: isBeside ? nearest.field.name : undefined,
      near: nearest?.field.name,
      codes: codesOf(word, ledger),
      example: exampleOf(word, ledger),
    };
  });
}
