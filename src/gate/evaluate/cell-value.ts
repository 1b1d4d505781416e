import { spelledLike } from "../claims/figures.js";
import { type Frame, fits, type Mention } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import { boundTest, type CellCandidate, cellCandidates } from "../places/cells.js";
import { countCandidates } from "../places/counts.js";
import { choose, type Sought } from "../places/scorer.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { accountLaterUnit, checkBound, checkSign, checkUnit } from "./agreement.js";
import { checkCellWords, checkQualifiers } from "./cell-words.js";
import type { Ledger } from "./ledger.js";
import { isSpelledCount, reportMissing } from "./missing.js";
import { checkListed } from "./tally.js";

/** A title or an argument may say what the rows are about, so long as the value is not what is asserted. */
function isScope({ first, kind }: Mention, rival: CellCandidate | undefined, { reading }: Ledger): boolean {
  const hits = reading.facts.scope.find(first);
  if (hits.length === 0) return false;
  if (
    kind === "name" ||
    (kind === "date" && !rival?.signals.includes("label name")) ||
    hits.some(({ owner }) => !owner.isArgument)
  )
    return true;
  return (
    first.bound !== undefined ||
    (first.lead !== undefined &&
      first.lead.key !== "of" &&
      !rival?.signals.some((signal) => signal.endsWith(" name") && !signal.startsWith("question")))
  );
}

/** With nothing to say which row is meant, a figure that only some rows have is true of none in particular. */
function isAmbiguous(
  { rows, held, field }: CellCandidate,
  mention: Mention,
  frame: Frame,
  { reading }: Ledger,
): boolean {
  if (mention.isNaming || held.length === rows.length) return false;
  const clause = reading.clauseOf(mention.first);
  const picksOne =
    clause.tokens.some((token) => token.is("indefinite") || token.role === "other" || token.is("superlative-order")) ||
    reading.claims.some((claim) => "word" in claim) ||
    reading.mentions.some(
      ({ first, isLoose, kind }) => isLoose && kind === "figure" && first !== mention.first && !first.bound,
    );
  return (
    !picksOne &&
    rows.length === field.relation.rows.length &&
    !(reading.statement.block.kind === "item" && reading.context.parent) &&
    !mention.first.bound &&
    frame.mentions.every(
      (other) =>
        other === mention || !other.binds || other.options.every((option) => option.field.relation !== field.relation),
    )
  );
}

function mayTakeUnit(unit: string, field: Field, { reading }: Ledger): boolean {
  if (unit === "%") return field.heading.all.has("rate");
  if (isCurrency(unit) || unit === "pound") return !field.heading.own.has("not-money");
  return !field.isMinorUnits && (unit === "times" || reading.facts.hasText(unit));
}

function checkFigure(
  token: Token,
  { field, held: [row = 0], isBound }: CellCandidate,
  source: Token | undefined,
  ledger: Ledger,
): void {
  const cell = source?.quantity ?? (token.quantity && spelledLike(token.quantity, field, row));
  if (!cell) return;
  checkUnit(token, cell.unit ?? source?.laterUnit, (unit) => mayTakeUnit(unit, field, ledger), ledger);
  accountLaterUnit(token, cell.unit, ledger);
  if (isBound) return;
  checkSign(token, cell, field.heading.all.has("negative"), ledger);
  if (source) checkBound(token, source, field.read(row).tokens, ledger);
  else if (
    token.bound &&
    field.heading.own.has(token.bound === "atLeast" ? "upper-limit" : "lower-limit") &&
    (token.bound === "atLeast" || token.bound === "atMost") &&
    field.unit !== "minute"
  )
    ledger.doubt("bound-mismatch", token, () => `${field.name} is the other kind of limit.`);
}

function bind(mention: Mention, frame: Frame, place: CellCandidate, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { field, held, isBound } = place;
  const { first } = mention;
  const citedRows = reading.context.cited.flatMap(({ item, row }) =>
    item === field.relation.item ? (row ?? held) : [],
  );
  const row = held.find((one) => citedRows.includes(field.relation.place(one).row ?? one)) ?? (held[0] as number);
  const isCited = citedRows.includes(field.relation.place(row).row ?? row);
  if (
    citedRows.length > 0 &&
    !isCited &&
    (mention.kind !== "name" || reading.mentions.every(({ kind }) => kind === "name" || kind === "state"))
  )
    ledger.report(true, "wrong-citation", mention, () => `${mention.text} is not in a row that the sentence cites.`);
  const option = mention.options.find((one) => one.field === field && one.rows.includes(row));
  if (!isCited && isAmbiguous(place, mention, frame, ledger))
    ledger.doubt("ambiguous-value", mention, () => `The draft does not say which row has ${mention.text}.`);
  if (mention.kind === "figure") checkFigure(first, place, option?.said?.[0], ledger);
  if (option?.said) checkCellWords(mention, option, frame, ledger);
  if (mention.kind !== "name") checkQualifiers(field, mention, ledger);
  if (isBound)
    mention.narrow([{ field, rows: field.relation.allRows.filter(boundTest(first, field) ?? (() => true)) }]);
  else if (mention.kind !== "name" && mention.frames.length === 1)
    mention.narrow(mention.options.filter((one) => one.field === field));
  if (mention.kind !== "name") mention.isLoose = false;
  const isFact =
    mention.kind !== "name" ||
    first.at > (reading.clauseOf(first).finite?.at ?? 0) ||
    mention.first.lead !== undefined ||
    frame.mentions.some((other) => other !== mention && other.binds);
  if (isFact) ledger.factual.add(first.clause);
  ledger.trace(mention, field.relation.place(row, field), mention.kind !== "name");
  ledger.cells.push({ token: first, field, rows: held });
  session.usedCells.set(field, (session.usedCells.get(field) ?? new Set<number>()).add(row));
}

function reportElsewhere(mention: Mention, rival: CellCandidate | undefined, isSure: boolean, ledger: Ledger): void {
  const [option] = mention.options;
  if (!option) return reportMissing(mention.first, ledger);
  if (mention.options.every(({ field }) => field.echoes))
    return ledger.report(true, "echoed-argument", mention, () => `${mention.text} only repeats what the caller sent.`);
  const row = rival?.rows.length === 1 ? rival.rows[0] : undefined;
  const there = () =>
    rival && row !== undefined
      ? ` The words point to ${rival.field.name}, which is ${rival.field.raw(row) ?? "empty"}.`
      : "";
  ledger.report(
    isSure,
    "misattributed-value",
    mention,
    () => `"${mention.text}" is a value of ${option.field.name}, at a place that the sentence does not name.${there()}`,
  );
}

/** The wrong column is sure when the right one is labelled, and the wrong row when the clause itself names another. */
function isClear(
  mention: Mention,
  frame: Frame,
  holder: unknown,
  rival: CellCandidate | undefined,
  { reading }: Ledger,
): boolean {
  if (rival?.rows.length !== 1 || isSpelledCount(mention.first) || mention.first.bound) return false;
  if (holder) return mention.kind !== "name" && rival.isLabelled;
  const isOwnName = (other: Mention): boolean =>
    other.kind !== "state" &&
    reading.mentions.includes(other) &&
    other.first.clause === mention.first.clause &&
    (other.isNaming || mention.isNaming);
  const own = frame.mentions.filter(isOwnName);
  return (
    !fits(mention, own, reading.facts.joins) &&
    !own.some((other) => other !== mention && other.sharesColumnWith(mention))
  );
}

export function evaluateInRows(mention: Mention, frame: Frame, ledger: Ledger): void {
  const { reading, session } = ledger;
  const isChance = mention.kind === "name" && mention.isLoose;
  const candidates = [
    ...cellCandidates(mention, frame, reading, session.usedCells),
    ...countCandidates(mention, frame, reading),
  ];
  if (!isChance) session.observe?.(mention.kind as Sought, candidates);
  // A name says which column it is in, unless a word beside it stands for another.
  const isInPlay = (place: (typeof candidates)[number]): boolean =>
    mention.kind !== "name" || place.holds || !("field" in place) || place.isLabelled || mention.isIn(place.field);
  const { holder, rival, standing } = choose(mention.kind as Sought, candidates.filter(isInPlay));
  if (isChance) {
    if (holder && "field" in holder) bind(mention, frame, holder, ledger);
    if (holder) ledger.account(mention.tokens);
    return;
  }
  ledger.account(mention.tokens);
  if (holder && standing === "proved") {
    if ("field" in holder) return bind(mention, frame, holder, ledger);
    mention.narrow([]);
    reading.counted.push(...holder.counted);
    ledger.factual.add(mention.first.clause);
    return ledger.trace(mention, { source: holder.relation.item.id }, true);
  }
  const cell = rival && "field" in rival ? rival : undefined;
  if (isScope(mention, cell, ledger)) return mention.narrow([]);
  if (rival && !("field" in rival)) {
    mention.narrow([]);
    reading.counted.push(...rival.counted);
    ledger.factual.add(mention.first.clause);
    session.afterwards.push(() => checkListed(rival, mention.first, ledger));
    return;
  }
  const isSure = standing === "refuted" && isClear(mention, frame, holder, cell, ledger);
  reportElsewhere(mention, cell, isSure, ledger);
}
