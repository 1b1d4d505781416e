/** This row has the most, or the least, of something. */
import type { ExtremeClaim } from "../claims/claim.js";
import { type Frame, hasRow, type Mention, selectRows } from "../claims/mention.js";
import type { Field } from "../evidence/relation.js";
import { choose } from "../places/scorer.js";
import type { Token } from "../values/token.js";
import type { Ledger, Session } from "./ledger.js";
import { compareCells, directionOf, measuresOf } from "./measure.js";
import { saysShown } from "./tally.js";

/** How many rows "the three largest" takes in, or which place "the second largest" has. */
function placesMeant(word: Token, tokens: readonly Token[]): { from: number; to: number } {
  if (word.quantity) return { from: Number(word.key), to: Number(word.key) };
  const number = [
    tokens[word.at - 1],
    tokens[word.at - 1]?.key === "-" ? tokens[word.at - 2] : undefined,
    word.key === "top" ? tokens[word.at + 1] : undefined,
  ].find((token) => token?.quantity && !token.quantity.unit);
  const place = number ? Number(number.key) : tokens[word.at - 1]?.key === "next" ? 2 : 1;
  return { from: number?.quantity?.ordinal ? place : 1, to: place };
}

/** The first few places among some rows, each with the rows that tie for it. */
function leadersOf(
  field: Field,
  direction: number,
  rows: readonly number[],
  places: number,
  session: Session,
): number[][] {
  const key = `${direction} ${places}`;
  const kept =
    rows === field.relation.allRows ? (session.leaders.get(field) ?? new Map<string, number[][]>()) : undefined;
  const leaders = kept?.get(key) ?? [];
  if (kept?.has(key)) return leaders;
  for (const row of field.hasOneUnit(rows) ? rows : []) {
    const orderAt = (tied: readonly number[]): number =>
      direction * (compareCells(field, row, field, tied[0] as number) ?? Number.NaN);
    const at = field.raw(row) == null ? places : leaders.findIndex((tied) => orderAt(tied) >= 0);
    if (at >= 0 && leaders[at] && orderAt(leaders[at]) === 0) leaders[at].push(row);
    else if (at < places) leaders.splice(at < 0 ? leaders.length : at, 0, [row]);
    if (leaders.length > places) leaders.pop();
  }
  if (kept) session.leaders.set(field, kept.set(key, leaders));
  return leaders;
}

/** "The second" may be the second row of the result. With no list to be first in, "first" claims nothing. */
function isInPlace(place: number, frames: readonly Frame[], { reading: { facts } }: Ledger): boolean {
  const lists = facts.relations.filter(({ rows }) => rows.length > 1);
  const selections = lists
    .map((relation) => ({ relation, rows: selectRows(relation, frames.at(-1)?.mentions ?? [], facts.joins) }))
    .filter(({ relation, rows }) => rows.length < relation.rows.length);
  return selections.length === 0 ? place === 1 : selections.some(({ rows }) => rows.includes(place - 1));
}

/** "The largest is stocks, at 48%", where each holding is a key of one object. */
function isExtremeColumn(word: Token, { cells }: Ledger): boolean {
  const cell = cells.find(
    ({ token, field }) => token.clause === word.clause && field.kind === "number" && field.path.length > 1,
  );
  if (!cell) return false;
  const {
    field,
    rows: [row = 0],
  } = cell;
  const siblings = field.relation.fields.filter(
    (other) =>
      other !== field && other.kind === "number" && other.path.slice(0, -1).join() === field.path.slice(0, -1).join(),
  );
  return (
    field.relation.rows.length === 1 &&
    siblings.length > 0 &&
    siblings.every((other) => compareCells(field, row, other, row) !== -directionOf(word, field))
  );
}

export function evaluateExtreme({ word }: ExtremeClaim, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { joins, fields } = reading.facts;
  ledger.account([word]);
  const clause = reading.clauseOf(word);
  const frames =
    reading.frames[word.at < (clause.finite?.at ?? 0) ? (clause.finite as Token).phrase : word.phrase] ?? reading.open;
  const { from, to } = placesMeant(word, reading.tokens);
  ledger.account(reading.tokens.filter(({ at, quantity }) => quantity?.ordinal && at < word.at && at >= word.at - 2));
  if (word.quantity && isInPlace(to, frames, ledger)) return;
  if (!word.quantity && isExtremeColumn(word, ledger)) return;
  /** "The largest overdue invoice" is the largest of those that are overdue. */
  const limits = (mention: Mention): boolean =>
    mention.isNaming &&
    (!reading.mentions.includes(mention) ||
      (mention.first.at > word.at &&
        mention.first.phrase === word.phrase &&
        !(clause.finite && word.at < clause.finite.at && mention.first.at > clause.finite.at)) ||
      (mention.first.lead !== undefined && mention.first.at < word.at));
  const isExtreme = (field: Field): boolean =>
    frames.every(({ mentions }) => {
      const { relation } = field;
      const rows = selectRows(relation, mentions, joins);
      const direction = word.quantity ? (field.kind === "number" ? 1 : -1) : directionOf(word, field);
      const among = selectRows(
        relation,
        mentions.filter((mention) => limits(mention) && selectRows(relation, [mention], joins).length > 1),
        joins,
      );
      const leaders = leadersOf(field, direction, among, Math.max(to, frames.length), session);
      return (
        rows.length > 0 &&
        among.length > 1 &&
        leaders.slice(from - 1).some((tied) => tied.some((row) => hasRow(rows, row)))
      );
    });
  const { holder, rival, standing } = choose(
    "measure",
    measuresOf(
      word,
      fields.filter(({ relation }) => relation.rows.length > 1),
      isExtreme,
      ledger,
    ),
    session.observe,
  );
  if (!holder || standing !== "proved")
    return ledger.doubt("false-comparison", word, () =>
      rival
        ? `That row does not have the ${word.text} ${rival.field.name}.`
        : `No column can be ranked for "${word.text}".`,
    );
  const { relation } = holder.field;
  const isSorted =
    relation.order?.field === holder.field && relation.order.direction === directionOf(word, holder.field);
  if (!relation.envelope.complete && !isSorted && !saysShown(word, reading))
    ledger.doubt(
      "incomplete-result",
      word,
      () => `${relation.item.id} is cut off, and its order does not prove "${word.text}".`,
    );
  ledger.factual.add(word.clause);
  ledger.trace(
    word,
    relation.place(selectRows(relation, frames[0]?.mentions ?? [], joins)[0] ?? 0, holder.field),
    true,
  );
}
