import type { Field } from "../../evidence/relation.js";
import type { Token } from "../../values/token.js";
import { findEnvelopeWords } from "./envelope-words.js";
import { findFlags, findPresences, labelsAValue } from "./flag-mentions.js";
import { MATCH } from "./label-index.js";
import { scoreLabels } from "./label-scores.js";
import { findLimits } from "./limit-mentions.js";
import type { Parse } from "./mention.js";
import { applyNegations } from "./negation.js";
import { isScopeValue, isScopeWord, isUnsafeEcho } from "./scope-values.js";
import { findPartialCells, findWholeCells } from "./text-mentions.js";
import { bestFitting, findValues } from "./value-mentions.js";

/** Settles which column a text is read from, where it is in several, and drops those that only echo a search. */
function chooseTextColumns(parse: Parse): void {
  const texts = parse.mentions
    .sort((a, b) => a.first - b.first)
    .filter((mention, at, all) => mention.first > (all[at - 1]?.last ?? -1));
  const scores = scoreLabels(parse, texts, parse.used);
  for (const [at, mention] of texts.entries()) {
    mention.scores = scores[at] as Map<Field, number>;
    mention.holders = mention.options;
    const fetched = mention.options.filter(({ field }) => !field?.echoes || !isUnsafeEcho(parse, mention.first));
    if (fetched.length === 0)
      parse.report(
        "echoed-argument",
        mention,
        () => `"${parse.words(mention)}" is what was searched for, not what was found.`,
      );
    else if (fetched.length > 1) {
      const fitting = bestFitting(fetched, mention.scores);
      const isClear = fitting.some(({ field }) => (mention.scores?.get(field as Field) ?? 0) > 0.5);
      mention.options = isClear ? fitting : [...fitting, ...fetched.filter((option) => !fitting.includes(option))];
    }
  }
}

function isLabelWord(parse: Parse, at: number): boolean {
  return (parse.hits[at] ?? []).some((hit) => hit.match === MATCH.same) || isScopeWord(parse, at);
}

function findSetWords(parse: Parse): void {
  for (const [at, token] of parse.tokens.entries()) {
    if (parse.used[at]) continue;
    const comesLast =
      token.key === "last" &&
      !parse.tokens[at + 1]?.isContent &&
      parse.tokens[at + 1]?.role !== "preposition" &&
      parse.tokens[at - 1]?.isContent === true;
    if (comesLast) parse.add("extreme", at, at, []);
    else if (token.role === "highest" || token.role === "lowest") {
      const namesLimit =
        labelsAValue(parse, at, "phrase") &&
        parse.mentions.some(({ options }) =>
          options.some(
            ({ field, relation }) =>
              (relation.rows.length === 1 || parse.key(at - 1) !== "the") &&
              parse.hits[at]?.some(
                (hit) => hit.field === field && /^(?:max|min|high|low|peak)/.test(hit.term.word.key),
              ),
          ),
        );
      const namesLast =
        token.key === "most" && parse.key(at + 1).startsWith("recent") && labelsAValue(parse, at + 1, "phrase");
      if (namesLimit || namesLast || (isLabelWord(parse, at) && !parse.tokens[at + 1]?.quantity)) parse.used[at] = true;
      else parse.add("extreme", at, at, []);
    } else if (
      token.role === "other" &&
      parse.tokens.slice(Math.max(0, at - 5), at).some(({ role }) => role === "than")
    )
      parse.used[at] = true;
    else if (
      (token.role === "universal" && parse.tokens[at - 1]?.isValue !== true) ||
      (token.role === "other" && token.key !== "another" && parse.key(at - 1) !== "each")
    ) {
      const isCounted = parse.mentions.some(
        ({ kind, first }) =>
          (kind === "tally" || kind === "quantifier") &&
          Math.abs(first - at) <= 3 &&
          parse.tokens[first]?.phrase === token.phrase,
      );
      if (isCounted || isLabelWord(parse, at)) parse.used[at] = true;
      else parse.add("quantifier", at, at, []);
    }
  }
}

/** Turns a statement's tokens into mentions, from the surest reading to the loosest. */
export function findMentions(parse: Parse): void {
  findWholeCells(parse);
  findPartialCells(parse);
  chooseTextColumns(parse);
  findValues(parse);
  for (const [at, token] of parse.tokens.entries()) {
    if (!parse.used[at] && (token.kind === "id" || token.kind === "link") && isNamedElsewhere(parse, at, token))
      parse.used[at] = true;
  }
  findEnvelopeWords(parse);
  findLimits(parse);
  findFlags(parse);
  applyNegations(parse);
  findSetWords(parse);
  findPresences(parse);
}

function isNamedElsewhere(parse: Parse, at: number, token: Token): boolean {
  const { fields, relations } = parse.records;
  return (
    isScopeValue(parse, at) ||
    isQuarterOfAllRows(parse, at) ||
    fields.some((field) => field.path.some((key) => key.toLowerCase() === token.key)) ||
    relations.some(({ item }) => item.id.toLowerCase() === token.key)
  );
}

/** "Q1" in a heading, where some date column puts every row in that calendar quarter. */
function isQuarterOfAllRows({ records, statement, tokens }: Parse, at: number): boolean {
  const quarter = statement.leads ? Number(/^q([1-4])$/.exec(tokens[at]?.key ?? "")?.[1]) : Number.NaN;
  const isInQuarter = (field: Field, row: number): boolean =>
    Math.ceil((field.read(row).tokens[0]?.date?.month ?? 0) / 3) === quarter;
  return (
    quarter > 0 &&
    records.fields.some(
      (field) => field.kind === "date" && field.relation.allRows.every((row) => isInQuarter(field, row)),
    )
  );
}
