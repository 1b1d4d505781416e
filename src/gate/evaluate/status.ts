/** A row's status governs what may be said of it: what is pending is not done, and what is over is not current. */

import { saysLack } from "../claims/denials.js";
import { type Mention, type Option, selectRows } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { isSupposed, truthOf } from "../claims/states.js";
import type { Field, Relation } from "../evidence/relation.js";
import { wordsOfCode } from "../glossary/wording.js";
import { flatMap } from "../lists.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { WordClass } from "../rulebook/grammar.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";

export interface Cell {
  readonly field: Field;
  readonly row: number;
}

/** The rows that some mentions fit. If none does, those that the names up to a word's clause fit, or in it. */
export function rowsAbout(
  relation: Relation,
  mentions: readonly Mention[],
  word: Token,
  reading: Reading,
): readonly number[] {
  const rows = selectRows(relation, mentions, reading.facts.joins);
  if (rows.length > 0) return rows;
  const isOwn = (one: Mention): boolean => reading.mentions.includes(one);
  const names = mentions.filter(
    (one) => one.kind !== "state" && one.isNaming && one.binds && (!isOwn(one) || one.first.clause <= word.clause),
  );
  const own = names.filter((one) => isOwn(one) && one.first.clause === word.clause);
  return names.length > 0 || relation.rows.length === 1
    ? selectRows(relation, own.length > 0 ? own : names, reading.facts.joins)
    : rows;
}

/** The cells of the rows that a word's phrase is about, where that is one row of its relation. */
export function cellsAbout(word: Token, reading: Reading): Cell[] {
  const { frames, open, facts } = reading;
  return flatMap(frames[word.phrase] ?? open, ({ mentions }) =>
    flatMap(facts.relations, (relation) => {
      const [row, other] = rowsAbout(relation, mentions, word, reading);
      return row === undefined || other !== undefined ? [] : relation.fields.map((field) => ({ field, row }));
    }),
  );
}

/** The first of some cells that is a status of this kind. */
export const statusIn = (cells: readonly Cell[], kind: WordClass): Cell | undefined =>
  cells.find(
    ({ field, row }) =>
      field.kind === "text" &&
      field.heading.last.has("standing") &&
      wordsOfCode(field, row).some((word) => word.is(kind)),
  );

const describe = ({ field, row }: Cell): string => `${field.name} is ${field.raw(row)}`;

/** A cell says that it happened: in the verb's own words, or by being set under its name. */
function isRecorded(verb: Token, cells: readonly Cell[], ledger: Ledger): boolean {
  const { reading, cells: bound } = ledger;
  const isSet = (field: Field): boolean =>
    bound.some((cell) => cell.field === field) ||
    (field.heading.qualifiers.length === 0 && cells.some((cell) => cell.field === field && truthOf(field, cell.row)));
  // The task "replace filter" is no record that it was replaced.
  const isTask = ({ field, said }: Option): boolean =>
    !field.heading.last.has("standing") &&
    !!said?.some(({ at, term, word }) => at === 0 && term === verb.term && word?.form === "base");
  const isNamed = reading.mentions.some(
    ({ kind, tokens, isLoose, options }) =>
      tokens.includes(verb) && (!isLoose || (kind === "name" && reading.accounted[verb.at])) && !options.every(isTask),
  );
  const isWon =
    verb.is("winning") && cells.some(({ field, row }) => field.heading.own.has("ranking") && field.raw(row) === 1);
  const isLabel = reading.labels[verb.at]?.some(
    ({ owner: { field }, affinity }) =>
      affinity >= (field.kind === "date" ? AFFINITY.cue : AFFINITY.synonym) &&
      (field.kind !== "text" || affinity === AFFINITY.same || verb.is("winning")) &&
      isSet(field),
  );
  if (isWon) ledger.account([verb]);
  return (
    isWon ||
    isNamed ||
    !!isLabel ||
    reading.links[verb.at] !== undefined ||
    reading.facts.scope.find(verb).some(({ affinity }) => affinity >= AFFINITY.kin)
  );
}

/** To be under `signer` is not to have signed, where a status says how far things have got. */
function statusOfDoer({ at }: Token, cells: readonly Cell[], { labels }: Reading): Cell | undefined {
  const isDoers = labels[at]?.some(({ owner, affinity }) => affinity === AFFINITY.kin && owner.field.kind === "text");
  return isDoers && !statusIn(cells, "succeeded")
    ? cells.find(({ field }) => field.kind === "text" && field.heading.last.has("standing"))
    : undefined;
}

/** No row was "recalled" unless a cell says so, and none was "sent" while it is pending. */
function checkDone({ predicate: verb, modal, link }: Clause, ledger: Ledger): void {
  if (
    !verb ||
    (verb.word?.form !== "past" && !verb.is("at-an-end")) ||
    verb.negator ||
    modal ||
    ledger.reading.tokens[verb.at - 1]?.key === "being"
  )
    return;
  const cells =
    verb.is("completing") || verb.is("fateful") || verb.is("at-an-end") ? cellsAbout(verb, ledger.reading) : [];
  const status =
    statusIn(cells, "unfinished") ??
    (link === "cause" ? undefined : statusIn(cells, "failed")) ??
    statusOfDoer(verb, cells, ledger.reading);
  if ((status ?? (verb.is("fateful") && ledger.cells[0])) && !isRecorded(verb, cells, ledger))
    ledger.doubt(
      "modal-mismatch",
      verb,
      () => `No cell says "${verb.text}"${status ? `, and ${describe(status)}` : ""}.`,
    );
}

/** It says of a row that it holds now, or will, or that something was done. */
function tenseOf(clause: Clause, reading: Reading): "present" | "past" | undefined {
  const { tokens, finite, predicate, modal } = clause;
  const isCurrent = (token: Token, of: Reading): boolean =>
    !of.labels[token.at]?.some(({ affinity }) => affinity >= AFFINITY.kin) &&
    (token.is("present") ||
      (token === finite && token.isContent && token.word?.form === "s") ||
      (token === predicate && token.word?.form === "ing" && !!finite && !finite.is("past-auxiliary")));
  const { parent } = reading.context;
  const isOn = finite?.role === "copula" && !finite.is("past-auxiliary") && reading.tokens[finite.at + 1]?.key === "on";
  if (isOn || modal === "will") return "present";
  if (tokens.some((token) => isCurrent(token, reading)) || parent?.tokens.some((token) => isCurrent(token, parent)))
    return "present";
  const isDeed = predicate?.verb && predicate.word?.form === "past" && predicate.is("attending") && !modal;
  return isDeed ? "past" : undefined;
}

/** What is over or has failed is not so now, and what is still to come has not been, unless the draft gives the status. */
function checkTense(clause: Clause, ledger: Ledger): void {
  const { reading, session } = ledger;
  const tense = tenseOf(clause, reading);
  if (!tense || clause.tokens.some((token) => token.is("over") || token.is("failed") || saysLack(token))) return;
  for (const mention of reading.mentionsIn(clause.index)) {
    const cells = mention.binds ? cellsAbout(mention.first, reading) : [];
    const status =
      statusIn(cells, tense === "past" ? "unfinished" : "over") ??
      (tense === "past" || clause.modal ? statusIn(cells, "failed") : undefined);
    if (status)
      session.afterwards.push(() => {
        if (!session.usedCells.get(status.field)?.has(status.row))
          ledger.doubt("superseded-text", mention, () => `${describe(status)}, and the draft does not say so.`);
      });
  }
}

/** A status of "completed" is not what will be, may be or is being. */
function checkSettled({ predicate, modal }: Clause, ledger: Ledger): void {
  const { reading, cells } = ledger;
  const isOpen = modal === "will" || modal === "may" || reading.tokens[(predicate?.at ?? 0) - 1]?.key === "being";
  const cell = isOpen
    ? cells.find(({ token, field }) => token === predicate && field.heading.last.has("standing"))
    : undefined;
  const status = cell && { field: cell.field, row: cell.rows[0] as number };
  const words = status?.field.read(status.row).tokens ?? [];
  if (status && words.length === 1 && words[0]?.word?.form === "past" && !words[0].is("unfinished"))
    ledger.doubt("modal-mismatch", cell.token, () => `${describe(status)}.`);
}

/** Whatever else its words are taken for, the whole name of a flag that is false needs something that denies it. */
function checkFalseFlags({ content, tokens, finite, modal, isImperative }: Clause, ledger: Ledger): void {
  const { reading, cells, findings } = ledger;
  const denies = (token: Token): boolean =>
    saysLack(token) ||
    token.is("denying") ||
    token.is("unfinished") ||
    token.is("switched-off") ||
    token.is("needing") ||
    token.is("failed");
  const isUnreal = isImperative || (modal && finite?.key !== "will") || tokens.some(({ role }) => role === "must");
  if (!finite || isUnreal || reading.statement.leads || tokens.some(denies)) return;
  const hitsOf = ({ at }: Token) => reading.labels[at]?.filter(({ affinity }) => affinity >= AFFINITY.kin) ?? [];
  const isAnothers = (word: Token): boolean =>
    (word === finite && word.word?.form === "s" && !!reading.tokens[word.at + 1]?.quantity) ||
    hitsOf(word).some(
      ({ owner, affinity }) => affinity === AFFINITY.same && cells.some(({ field }) => field === owner.field),
    ) ||
    reading.mentions.some((one) => one.tokens.includes(word) && (one.denial || (one.kind === "name" && !one.isLoose)));
  for (const word of content) {
    const flag = hitsOf(word).find(
      ({ owner, affinity }) => affinity === AFFINITY.same && owner.field.kind === "boolean" && owner.term.bits,
    )?.owner.field;
    if (!flag || isAnothers(word) || findings.some(({ start, end }) => start <= word.start && word.end <= end))
      continue;
    const bits = content
      .flatMap(hitsOf)
      .reduce((all, { owner }) => all | (owner.field === flag ? owner.term.bits : 0), 0);
    const cell =
      bits === flag.heading.bits && flag.path.length === 1
        ? cellsAbout(word, reading).find(({ field }) => field === flag)
        : undefined;
    if (cell && truthOf(flag, cell.row) === false) ledger.doubt("polarity-mismatch", word, () => `${describe(cell)}.`);
  }
}

export function checkStatuses(ledger: Ledger): void {
  const { statement, facts } = ledger.reading;
  if (statement.framing || facts.fields.length === 0) return;
  for (const clause of statement.clauses) {
    if (isSupposed(clause)) continue;
    checkDone(clause, ledger);
    checkTense(clause, ledger);
    checkSettled(clause, ledger);
    checkFalseFlags(clause, ledger);
  }
}
