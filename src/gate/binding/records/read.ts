import type { Field } from "../../evidence/relation.js";
import { findEnvelopeWords } from "./envelope-words.js";
import { findFlags } from "./flag-mentions.js";
import { scoreLabels } from "./label-scores.js";
import { findLimits } from "./limit-mentions.js";
import { byPosition, type Mention, type Parse, type Scores, scoreOf } from "./mention.js";
import { applyNegations } from "./negation.js";
import { findPartialCells } from "./partial-cells.js";
import { findPresences } from "./presence-mentions.js";
import { isScopeValue, isUnsafeEcho } from "./scope-values.js";
import { findSetWords } from "./set-mentions.js";
import { findValues } from "./value-mentions.js";
import { bestFitting } from "./value-options.js";
import { findWholeCells } from "./whole-cells.js";

/** Words that fit a column better than this rule out the other columns that hold the text. */
const CLEAR_FIT = 0.5;
const QUARTER = /^q([1-4])$/;

/** Settles which column a text is read from, where it is in several, and reports one that only echoes a search. */
function chooseTextColumn(parse: Parse, mention: Mention, scores: Scores): void {
  mention.scores = scores;
  mention.holders = mention.options;
  const fetched = mention.options.filter(({ field }) => !field?.echoes || !isUnsafeEcho(parse, mention.first));
  if (fetched.length === 0) {
    const reason = (): string => `"${parse.words(mention)}" is what was searched for, not what was found.`;
    parse.report("echoed-argument", mention, reason);
  } else if (fetched.length > 1) {
    const fitting = bestFitting(fetched, scores);
    const isClear = fitting.some((option) => scoreOf(scores, option) > CLEAR_FIT);
    mention.options = isClear ? fitting : [...new Set([...fitting, ...fetched])];
  }
}

function chooseTextColumns(parse: Parse): void {
  const texts = parse.mentions.sort(byPosition).filter((mention, at, all) => mention.first > (all[at - 1]?.last ?? -1));
  if (texts.length === 0) return;
  const scores = scoreLabels(parse, texts);
  for (const [at, mention] of texts.entries()) chooseTextColumn(parse, mention, scores[at] as Scores);
}

/** "Q1" in a heading, where some date column puts every row in that calendar quarter. */
function isQuarterOfAllRows(parse: Parse, at: number): boolean {
  const quarter = QUARTER.exec(parse.key(at))?.[1];
  if (!quarter || !parse.statement.leads) return false;
  const isInQuarter = (field: Field, row: number): boolean =>
    Math.ceil((field.read(row).tokens[0]?.date?.month ?? 0) / 3) === Number(quarter);
  return parse.records.fields.some(
    (field) => field.kind === "date" && field.relation.allRows.every((row) => isInQuarter(field, row)),
  );
}

function namesColumnOrItem({ records }: Parse, key: string): boolean {
  if (records.fields.some(({ path }) => path.some((step) => step.toLowerCase() === key))) return true;
  return records.relations.some(({ item }) => item.id.toLowerCase() === key);
}

/** Ids and links that are in no cell, but name the query's scope, a column or an item. */
function takeScopeIds(parse: Parse): void {
  for (let at = 0; at < parse.tokens.length; at++) {
    const { kind, key } = parse.token(at);
    if (kind !== "id" && kind !== "link") continue;
    parse.used[at] ||= isScopeValue(parse, at) || isQuarterOfAllRows(parse, at) || namesColumnOrItem(parse, key);
  }
}

/** Turns a statement's tokens into mentions, from the surest reading to the loosest. */
export function findMentions(parse: Parse): void {
  findWholeCells(parse);
  findPartialCells(parse);
  chooseTextColumns(parse);
  findValues(parse);
  takeScopeIds(parse);
  findEnvelopeWords(parse);
  findLimits(parse);
  findFlags(parse);
  applyNegations(parse);
  findSetWords(parse);
  findPresences(parse);
}
