import { spelledLike } from "../claims/figures.js";
import { type Frame, fits, type Mention, type Option } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import type { Field } from "../evidence/relation.js";
import { termAffinity } from "../evidence/word-index.js";
import { flatMap } from "../lists.js";
import { boundTest, type CellCandidate, cellCandidates } from "../places/cells.js";
import { type CountCandidate, countCandidates } from "../places/counts.js";
import { type Choice, choose, type Sought } from "../places/scorer.js";
import { AFFINITY } from "../rulebook/affinity.js";
import { dateOf } from "../values/compare.js";
import { isDuration } from "../values/conversions.js";
import type { Token } from "../values/token.js";
import { isCurrency } from "../values/units.js";
import { accountLaterUnit, checkBound, checkSign, checkUnit } from "./agreement.js";
import { checkAdverse, checkCellWords, checkColumnWords, checkStitching } from "./cell-words.js";
import { notePlacing, type Placing, strongestRival } from "./doubts/rivals.js";
import { exceeds } from "./doubts/scale.js";
import type { Ledger } from "./ledger.js";
import { isAsserted } from "./licence.js";
import { isSpelledCount, reportMissing, scopeHits } from "./missing.js";
import { checkListed } from "./tally.js";

type Place = CellCandidate | CountCandidate;

/** A title or an argument may say what the rows are about, so long as the value is not what is asserted. */
function isScope({ first, kind }: Mention, rival: CellCandidate | undefined, { reading }: Ledger): boolean {
  const hits = scopeHits(first, reading.facts);
  const isLabelled = rival?.naming?.isNear === true && (kind === "date" || !dateOf(first));
  // The 2 of "Table 2" is not a dose.
  const before = reading.tokens[first.at - 1];
  const isGiven =
    kind === "figure" && !dateOf(first) && (!!before?.verb || before?.key === "of" || before?.key === ":");
  if (hits.some(({ owner }) => kind === "name" || !owner.isArgument)) return !(isGiven && isLabelled);
  const isFilter =
    dateOf(first) !== undefined || kind === "date" || (first.lead !== undefined && first.lead.key !== "of");
  return hits.length > 0 && (first.bound !== undefined || (isFilter && !isLabelled));
}

/** With nothing to say which row is meant, a figure that only some rows have is true of none in particular. */
function isAmbiguous(place: CellCandidate, mention: Mention, { reading }: Ledger): boolean {
  if (mention.isNaming || mention.first.bound || place.held.length === place.rows.length) return false;
  const { signals } = place;
  if (!signals.includes("no row named") || signals.includes("beside a named cell")) return false;
  const picksOne = (token: Token): boolean =>
    token.is("indefinite") || token.role === "other" || token.is("superlative-order");
  const counts = (other: Mention): boolean =>
    other !== mention && other.isLoose && other.kind === "figure" && !other.first.bound;
  const isListed = reading.statement.block.kind === "item" && reading.context.parent !== undefined;
  const isPicked =
    reading.clauseOf(mention.first).tokens.some(picksOne) || reading.claims.some((claim) => "word" in claim);
  return !isPicked && !isListed && !reading.mentions.some(counts);
}

function mayTakeUnit(unit: string, field: Field, { reading }: Ledger): boolean {
  if (unit === "%") return field.heading.all.has("rate");
  if (isCurrency(unit) || unit === "pound") return !field.heading.own.has("not-money");
  return !field.isMinorUnits && (unit === "times" || reading.facts.hasText(unit));
}

function checkFigure(token: Token, place: CellCandidate, source: Token | undefined, ledger: Ledger): void {
  const { field, held, isBound } = place;
  const row = held[0] as number;
  const cell = source?.quantity ?? (token.quantity && spelledLike(token.quantity, field, row));
  if (!cell) return;
  checkUnit(token, cell.unit ?? source?.laterUnit, (unit) => mayTakeUnit(unit, field, ledger), ledger);
  accountLaterUnit(token, cell.unit, ledger);
  if (isBound) return;
  checkSign(token, cell, field.heading.all.has("negative"), ledger);
  if (source) return checkBound(token, source, field.read(row).tokens, ledger);
  const other = token.bound === "atLeast" ? "upper-limit" : token.bound === "atMost" && "lower-limit";
  if (other && field.heading.own.has(other) && field.unit !== "minute")
    ledger.doubt("bound-mismatch", token, () => `${field.name} is the other kind of limit.`);
}

/** Of the rows that hold a value, one that the sentence cites. */
function citedRow(mention: Mention, { field: { relation }, held }: CellCandidate, ledger: Ledger): number | undefined {
  const { context, mentions } = ledger.reading;
  const cited = flatMap(context.cited, ({ item, row }) => (item === relation.item ? (row ?? held) : []));
  const row = cited.length > 0 ? held.find((one) => cited.includes(relation.place(one).row ?? one)) : undefined;
  const isGround = mention.kind !== "name" || mentions.every(({ kind }) => kind === "name" || kind === "state");
  if (cited.length > 0 && row === undefined && isGround)
    ledger.report(true, "wrong-citation", mention, () => `${mention.text} is not in a row that the sentence cites.`);
  return row;
}

function bind(mention: Mention, frame: Frame, place: CellCandidate, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { field, held, isBound } = place;
  const { first } = mention;
  const isValue = mention.kind !== "name";
  const cited = citedRow(mention, place, ledger);
  const row = cited ?? (held[0] as number);
  const option = mention.options.find((one) => one.field === field && one.rows.includes(row));
  if (cited === undefined && isAmbiguous(place, mention, ledger))
    ledger.doubt("ambiguous-value", mention, () => `The draft does not say which row has ${mention.text}.`);
  if (mention.kind === "figure") checkFigure(first, place, option?.said?.[0], ledger);
  if (option?.said) checkCellWords(mention, option, frame, ledger);
  const isPredicate = first.at > (reading.clauseOf(first).finite?.at ?? 0) || first.lead !== undefined;
  if (isValue) checkColumnWords(mention, place, ledger);
  else if (isPredicate && !mention.isLoose) checkAdverse(mention, place, ledger);
  const test = isBound && boundTest(first, field);
  if (test) mention.narrow([{ field, rows: field.relation.allRows.filter(test) }]);
  else if (isValue && mention.frames.length === 1) mention.narrow(mention.options.filter((one) => one.field === field));
  if (isValue) mention.isLoose = false;
  if (!mention.isLoose) session.lastField = field;
  if (isValue || isPredicate || frame.mentions.some((other) => other !== mention && other.binds))
    ledger.factual.add(first.clause);
  // A word that only points to a cell may stand, but is not shown as that cell.
  if (isValue || !mention.isLoose || termAffinity(first, option?.said?.[0] ?? first) !== AFFINITY.cue)
    ledger.trace(
      mention,
      field.relation.place(row, field),
      isValue ||
        (first.isValue &&
          first.at > (reading.clauseOf(first).finite?.at ?? first.at) &&
          reading.mentions.every(({ kind }) => kind === "name" || kind === "state")),
    );
  ledger.cells.push({ token: first, field, rows: held });
  session.usedCells.set(field, (session.usedCells.get(field) ?? new Set<number>()).add(row));
}

/** " The words point to vans of Kelby, which is 30." */
function pointedTo({ field, rows }: CellCandidate, { mentions }: Frame): string {
  if (rows.length !== 1) return "";
  const name = mentions.find(
    (one) =>
      one.kind === "name" && one.binds && one.options.some((option) => option.field.isUnique) && !one.isIn(field),
  );
  return ` The words point to ${field.name}${name ? ` of ${name.text}` : ""}, which is ${field.raw(rows[0] as number) ?? "empty"}.`;
}

/**
 * Its own sentence names a row that it is not of. Which row an earlier sentence leaves open is a guess, and so is which
 * of two values of one column goes with which row.
 */
function isOtherRows(mention: Mention, frame: Frame, { mentions, facts: { joins } }: Reading): boolean {
  const own = frame.mentions.filter((one) => one !== mention && mentions.includes(one));
  const conflicts = frame.mentions.filter((one) => one !== mention && one.binds && !fits(mention, [one], joins));
  const isNamed = ({ first }: Mention): boolean => first.capital || first.isValue;
  if (conflicts.some((one) => one.sharesColumnWith(mention))) return false;
  if (mention.first.isValue) return !fits(mention, own, joins);
  return (
    isNamed(mention) &&
    conflicts.some((one) => own.includes(one) && one.first.phrase === mention.first.phrase && isNamed(one))
  );
}

/** "Vans of Alder", or just "a value of vans" where the rows have no names. */
function whereIs({ field, rows }: Option): string {
  const { fields, rows: all } = field.relation;
  const names = all.length > 1 && rows.length === 1 && fields.find((one) => one.kind === "text" && one.isUnique);
  if (names && names !== field) return `${field.name} of ${names.raw(rows[0] as number)}`;
  return `a value of ${field.name}, at a place that the sentence does not name`;
}

/** It is written in digits, is no bound, and has a cell to differ from. */
function isExact({ first, text }: Mention, rival: CellCandidate | undefined): boolean {
  const isSpelled = isSpelledCount(first) || (first.time !== undefined && !/\d/.test(text));
  return !isSpelled && !first.bound && !!rival?.rows.length;
}

function reportElsewhere(mention: Mention, frame: Frame, choice: Choice<Place>, ledger: Ledger): void {
  const { holder, rival } = choice;
  const { first, options, text } = mention;
  const { facts } = ledger.reading;
  const cell = rival && "field" in rival ? rival : undefined;
  const there = (): string => (cell ? pointedTo(cell, frame) : "");
  const isSent = options.length > 0 || scopeHits(first, facts).length > 0;
  // A length of time may be the period that the rows cover.
  if (isSent && options.every(({ field }) => field.echoes))
    return ledger.report(
      !isDuration(first.quantity?.unit),
      "echoed-argument",
      mention,
      () => `${text} only repeats what the caller sent.`,
    );
  if (options.length === 0 && holder)
    return ledger.doubt(
      "unsupported-value",
      mention,
      () => `"${text}" is no cell, and may not count rows here.${there()}`,
    );
  if (options.length === 0) return reportMissing(first, ledger, there);
  const isSure = !holder && isExact(mention, cell) && isOtherRows(mention, frame, ledger.reading);
  const reason = () => `"${text}" is ${whereIs(options[0] as Option)}.${there()}`;
  ledger.report(isSure, "misattributed-value", mention, reason);
}

/** Of two tables that have a name, it is in the one that has its figure. */
function placesOfName(all: readonly CellCandidate[], { mentions }: Frame): readonly CellCandidate[] {
  const hasFigure = ({ field }: CellCandidate): boolean =>
    mentions.some(({ isNaming, options }) => !isNaming && options.some((one) => one.field.relation === field.relation));
  return all.some((place) => place.holds && hasFigure(place)) ? all.filter(hasFigure) : all;
}

/** A count that says it is one has no rival in a column that the words do not name. */
function placesOfValue(all: readonly Place[], { options }: Mention): readonly Place[] {
  const isCount = (place: Place): boolean =>
    !("field" in place) &&
    place.holds &&
    (place.signals.includes("count in total") || (place.signals.includes("count of a whole") && options.length === 0));
  return all.some(isCount) ? all.filter((place) => !("field" in place) || place.holds || place.naming?.isBeside) : all;
}

function contestOf(
  holder: CellCandidate,
  places: readonly Place[],
  { scores }: Choice<Place>,
): Pick<Placing, "holder" | "rivals"> {
  const rivals = flatMap(places, (place, at) =>
    "field" in place && !place.holds ? { place, score: scores[at] as number } : [],
  );
  return {
    holder: { place: holder, score: scores[places.indexOf(holder)] as number },
    rivals: rivals.sort((a, b) => b.score - a.score),
  };
}

function weighRivalsLater(placing: Placing, frame: Frame, ledger: Ledger): void {
  const { mention, holder } = placing;
  notePlacing(placing, ledger.session);
  if (placing.rivals.length === 0) return;
  ledger.session.afterwards.push(() => {
    const rival = strongestRival(placing, ledger.session);
    if (!rival || !exceeds(rival.score, "place") || isScope(mention, rival.place, ledger)) return;
    // Which column of the right row a figure is of is a guess, unless the words beside it name one.
    const isPointed = !mention.first.quantity || (rival.place.isLabelled && rival.place.naming?.isNear === true);
    const isSure =
      exceeds(rival.score, "place, to refute") && mention.first.isValue && isPointed && isExact(mention, rival.place);
    const own = { field: holder.place.field, rows: holder.place.held };
    ledger.report(
      isSure,
      "misattributed-value",
      mention,
      () => `"${mention.text}" is ${whereIs(own)}.${pointedTo(rival.place, frame)}`,
    );
  });
}

export function evaluateInRows(mention: Mention, frame: Frame, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { kind, first } = mention;
  const isChance = kind === "name" && mention.isLoose;
  const cells = cellCandidates(mention, frame, reading, session);
  const counts = countCandidates(mention, frame, reading);
  const all = [...cells, ...counts];
  if (!isChance) session.observe?.choice?.(kind as Sought, all);
  const places = kind === "name" ? placesOfName(cells, frame) : placesOfValue(all, mention);
  const choice = choose<Place>(kind as Sought, places);
  const { holder, rival, standing } = choice;
  const isAmongCells = holder && "field" in holder && (!rival || "field" in rival);
  const place = isChance || isAmongCells || standing === "proved" ? holder : undefined;
  // A word that only points to a cell cannot be what is asserted of it.
  const isHint =
    isChance && mention.options.every(({ said }) => said?.[0] && termAffinity(first, said[0]) === AFFINITY.cue);
  if (isChance && (!place || (isHint && isAsserted(first, reading)))) return;
  ledger.account(mention.tokens);
  if (kind === "name") checkStitching(mention, ledger);
  if (place && "field" in place) {
    if (!isChance) weighRivalsLater({ mention, reading, ...contestOf(place, places, choice) }, frame, ledger);
    return bind(mention, frame, place, ledger);
  }
  if (!place && isScope(mention, rival && "field" in rival ? rival : undefined, ledger)) return mention.narrow([]);
  // A number in words that no cell has, before a plural, counts rows.
  const isCount = !holder && !/\d/.test(first.text) && mention.options.length === 0 && !first.quantity?.unit;
  const counted = isCount ? counts.filter(({ signals }) => signals.includes("count of its rows")) : [];
  const count = place ?? choose(kind as Sought, counted).rival ?? rival;
  if (!count || "field" in count) return reportElsewhere(mention, frame, choice, ledger);
  mention.narrow([]);
  reading.counted.push(...count.counted);
  ledger.factual.add(first.clause);
  if (place) ledger.trace(mention, { source: count.relation.item.id }, true);
  ledger.account(count.counted.filter((token) => token.is("leftover")));
  if (!place || count.isPage) session.afterwards.push(() => checkListed(count, first, ledger));
}
