/** A negator that denies no mention is borne out by an empty result, or by a cell of the row. */
import { hasRow } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { isSupposed, saysNo } from "../claims/states.js";
import { scopeArguments, squeeze } from "../evidence/arguments.js";
import type { Relation } from "../evidence/relation.js";
import { cellWithOtherCode } from "../glossary/codes.js";
import { best } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { CLASSES } from "../rulebook/common.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { type Cell, cellsAbout, statusIn } from "./status.js";

/** Of a row's cells, those that some words point to most strongly. */
function pointedTo(cells: readonly Cell[], words: readonly Token[], { labels }: Reading): Cell[] {
  const hits = words.flatMap(({ at }) => labels[at] ?? []);
  return best(cells, ({ field }) =>
    hits.reduce((sum, { owner, affinity }) => sum + (owner.field === field ? Math.max(0, affinity) : 0), 0),
  );
}

/** "Birch isn't" and "Birch has none" deny what was last given for another row, or was asked, or else a flag. */
function elided(cells: readonly Cell[], isBare: boolean, { reading, previous, cells: bound }: Ledger): readonly Cell[] {
  const { question } = reading.context;
  const given = [...(previous?.cells ?? []), ...bound].filter(({ token }) => token.isValue);
  const isFlag = ({ field }: Cell): boolean => field.kind === "boolean";
  const asked = question ? pointedTo(cells.filter(isFlag), question.tokens, question) : [];
  return [
    ...cells.filter(({ field, row }) => given.some((cell) => cell.field === field && !hasRow(cell.rows, row))),
    ...(asked.length > 0 || !isBare ? asked : cells.filter(isFlag)),
  ];
}

/** An empty cell is no false and no zero, so it denies only that a thing is on record. */
const deniedAs =
  (word: Token) =>
  ({ field, row }: Cell): boolean =>
    saysNo(field, row) && (field.raw(row) != null || (field.kind !== "boolean" && word.key !== "never"));

function cellBearingOut(word: Token, denied: readonly Token[], ledger: Ledger): Cell | undefined {
  const { reading } = ledger;
  const cells = cellsAbout(word, reading);
  const [head] = denied;
  // "Has not shipped" of what is processing.
  const isDue = head && (head.is("at-an-end") || (head.verb && head.is("completing"))) && word.key !== "never";
  const status =
    isDue &&
    (statusIn(cells, "unfinished") ??
      statusIn(cells, "failed") ??
      (head.is("settling") && statusIn(cells, "unsettled")));
  const coded = status || (head && cellWithOtherCode(head, reading));
  if (coded) return coded;
  // "No figure" of an empty cell.
  if (head?.is("datum")) return cells.find(({ field, row }) => field.kind !== "text" && field.raw(row) == null);
  // "Did not match" of a mismatch.
  const opposites = denied
    .flatMap((token) => reading.facts.cells.words.find(token))
    .filter(({ affinity }) => affinity === AFFINITY.opposite);
  const isOpposed = ({ field, row }: Cell): boolean =>
    opposites.some(({ owner: { entry } }) => entry.field === field && hasRow(entry.rows, row));
  const named = pointedTo(
    cells,
    denied.filter(({ group }) => group === head?.group),
    reading,
  );
  // "A driver has not been assigned", where `driver` is empty.
  const subject = head?.verb && named.length === 0 ? pointedTo(cells, reading.clauseOf(word).subject, reading) : [];
  return (
    cells.find(isOpposed) ?? [...named, ...subject.filter(({ field }) => field.kind !== "number")].find(deniedAs(word))
  );
}

/** An empty result shows that there is none only of what was looked for. */
function checkFilterSaid(word: Token, denied: readonly Token[], relation: Relation, ledger: Ledger): void {
  const { tokens, context, facts } = ledger.reading;
  // "There are none" takes the question's words for its own, and "there are no wires" does not.
  const isOwnWords = denied.some((token) => !token.is("row") && !token.is("finding") && !token.word?.list);
  const words = [...tokens, ...((!isOwnWords && context.question?.tokens) || [])];
  const said = words.flatMap((token) => facts.scope.find(token));
  const kind = relation.names
    .flatMap(({ terms }) => terms)
    .find((term) => term.word?.classes.has("some-rows") && !said.some(({ owner }) => owner.key === term.key));
  if (kind && isOwnWords)
    ledger.doubt("dropped-condition", word, () => `${relation.item.id} has only what is ${kind.key}.`);
  for (const [name, value] of scopeArguments(relation.item, false)) {
    const isFilter =
      name.split("_").some((part) => CLASSES.headsOf(part).includes("narrowing")) &&
      !/^(?:all|any|null)$/i.test(String(value));
    if (
      isFilter &&
      !said.some(({ owner, affinity }) => affinity > 0 && squeeze(String(value)).includes(squeeze(owner.key)))
    )
      ledger.doubt("dropped-condition", word, () => `${relation.item.id} was asked only for ${name} ${value}.`);
  }
}

const deniedBy = (word: Token, { tokens }: Reading): Token[] =>
  tokens.filter((token) => token.negator === word && token.isContent && !token.is("adverb"));

/** Whether a cell of the row bears out a negator. If so, it is traced there. */
export function isBorneOut(word: Token, ledger: Ledger): boolean {
  const denied = deniedBy(word, ledger.reading);
  const { reading } = ledger;
  const own = cellBearingOut(word, denied, ledger);
  // A word that names no column is left to be traced like any other.
  const isElided = denied.every(({ at, word, verb }) => !reading.labels[at]?.length && (verb || !word || word.list));
  const cell =
    own ??
    (isElided
      ? elided(
          cellsAbout(word, reading),
          denied.every(({ verb }) => !verb),
          ledger,
        ).find(deniedAs(word))
      : undefined);
  if (!cell) return false;
  ledger.factual.add(word.clause);
  if (own) ledger.account(denied.slice(0, 1));
  ledger.trace(word, cell.field.relation.place(cell.row, cell.field), true);
  return true;
}

export function checkNone(word: Token, ledger: Ledger): void {
  const { reading } = ledger;
  const { relations, scope } = reading.facts;
  const denied = deniedBy(word, reading);
  if (isSupposed(reading.clauseOf(word))) return;
  const isNamed = (relation: Relation): boolean =>
    denied.some((token) => scope.find(token).some(({ owner }) => owner.relation.item === relation.item));
  const lists = relations.filter(({ parent, item }) => parent || item.kind === "table" || relations.length === 1);
  const empty = lists.filter(({ rows, envelope }) => rows.length === 0 && envelope.complete);
  const [found] = empty.length === lists.length ? empty : empty.filter(isNamed);
  if (found) {
    ledger.factual.add(word.clause);
    reading.counted.push(...denied);
    checkFilterSaid(word, denied, found, ledger);
    return ledger.trace(word, { source: found.item.id }, true);
  }
  const isAboutRest = denied.some((token) => token.is("shown")) && lists.some(({ envelope }) => !envelope.complete);
  if (isBorneOut(word, ledger) || isAboutRest) return;
  const isRefuted =
    lists.length > 0 &&
    empty.length === 0 &&
    denied.length > 0 &&
    denied.every(
      (token) => token.is("finding") || token.is("row") || scope.find(token).some(({ owner }) => !owner.isArgument),
    ) &&
    denied.some((token) => token.is("finding") || token.is("row"));
  ledger.report(
    isRefuted && reading.mentions.length === 0,
    "polarity-mismatch",
    word,
    () => `No cell or empty result bears out "${word.text}".`,
  );
}
