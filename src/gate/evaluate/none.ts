/** A negator that denies no mention is borne out by an empty result, or by a cell of the row. */
import { hasRow } from "../claims/mention.js";
import { isSupposed, truthOf } from "../claims/states.js";
import { scopeArguments, squeeze } from "../evidence/arguments.js";
import type { Relation } from "../evidence/relation.js";
import { cellWithOtherCode } from "../glossary/codes.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { CLASSES } from "../rulebook/common.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { type Cell, cellsAbout, statusIn } from "./status.js";

function cellBearingOut(word: Token, denied: readonly Token[], ledger: Ledger): Cell | undefined {
  const { reading } = ledger;
  const cells = cellsAbout(word, reading);
  const [head] = denied;
  // "Has not shipped" of what is processing.
  if (head?.verb && head.is("completing") && word.key !== "never") {
    const status = statusIn(cells, "unfinished") ?? statusIn(cells, "failed");
    if (status) return status;
  }
  const coded = head && cellWithOtherCode(head, reading);
  if (coded) return coded;
  // "No figure" of an empty cell.
  if (head?.is("datum")) return cells.find(({ field, row }) => field.kind !== "text" && field.raw(row) == null);
  // "Birch has none" of what was last given for another row.
  if (word.key === "none" || word.key === "nothing") {
    const given = [...(ledger.previous?.cells ?? []), ...ledger.cells].filter(({ field }) => field.kind === "number");
    return cells.find(({ field, row }) => truthOf(field, row) === false && given.some((cell) => cell.field === field));
  }
  // "Did not match" of a mismatch.
  const opposites = denied
    .flatMap((token) => reading.facts.cells.words.find(token))
    .filter(({ affinity }) => affinity === AFFINITY.opposite);
  return cells.find(({ field, row }) =>
    opposites.some(({ owner: { entry } }) => entry.field === field && hasRow(entry.rows, row)),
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

export function checkNone(word: Token, ledger: Ledger): void {
  const { reading } = ledger;
  const { relations, scope } = reading.facts;
  const denied = reading.tokens.filter((token) => token.negator === word && token.isContent && !token.is("adverb"));
  if (isSupposed(reading.clauseOf(word))) return;
  const isNamed = (relation: Relation): boolean =>
    denied.some((token) => scope.find(token).some(({ owner }) => owner.relation.item === relation.item));
  const lists = relations.filter(({ parent, item }) => parent || item.kind === "table" || relations.length === 1);
  const empty = lists.filter(({ rows, envelope }) => rows.length === 0 && envelope.complete);
  const [found] = empty.length === lists.length ? empty : empty.filter(isNamed);
  const cell = found ? undefined : cellBearingOut(word, denied, ledger);
  const place = found ? { source: found.item.id } : cell?.field.relation.place(cell.row, cell.field);
  if (place) {
    ledger.factual.add(word.clause);
    if (!found) ledger.account(denied.slice(0, 1));
    else reading.counted.push(...denied);
    if (found) checkFilterSaid(word, denied, found, ledger);
    return ledger.trace(word, place, true);
  }
  const isAboutRest = denied.some((token) => token.is("shown")) && lists.some(({ envelope }) => !envelope.complete);
  if (isAboutRest) return;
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
