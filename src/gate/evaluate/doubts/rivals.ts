/** Whether a value that is at one place was meant for another. That is settled once the whole draft has been placed. */

import type { Mention } from "../../claims/mention.js";
import type { Reading } from "../../claims/reading.js";
import { namer } from "../../interned.js";
import type { CellCandidate } from "../../places/cells.js";
import type { Session } from "../ledger.js";
import { wordsUnsaid } from "./departures.js";
import { weigh } from "./scale.js";

export interface Scored {
  readonly place: CellCandidate;
  readonly score: number;
}

/** A mention, the best cell that holds it, and the cells that it could have meant instead, the best first. */
export interface Placing {
  readonly mention: Mention;
  readonly reading: Reading;
  readonly holder: Scored;
  readonly rivals: readonly Scored[];
}

const MOST_RIVALS = 4;
/** The scorer's own scale: ten is a factor of e. It is surer of itself than twins bear out, so its lead counts for half. */
const [STEP, SHARE_OF_LEAD] = [30, 0.5];
const MOST_STEPS = 2;

const ofKind = namer((kind: string, signal: string) => `${signal}, for a ${kind}`);
const fitting = namer((own: number, rival: number) => `label fits ${own}, the rival's ${rival}`);
const exchanging = namer((steps: number) => `an exchange gains ${steps}`);
const apart = namer((digits: number) => `rival's size differs by ${digits}`);

const rowOf = ({ holds, held, rows }: CellCandidate): number | undefined => {
  const own = holds ? held : rows;
  return own.length === 1 ? own[0] : undefined;
};

const isSameCell = (a: CellCandidate, b: CellCandidate): boolean => a.field === b.field && rowOf(a) === rowOf(b);

function othersAt(place: CellCandidate, { mention }: Placing, { placings }: Session): readonly Placing[] {
  const row = rowOf(place);
  const all = row === undefined ? [] : (placings.get(place.field)?.get(row) ?? []);
  return all.filter((other) => other.mention !== mention);
}

export function notePlacing(placing: Placing, { placings }: Session): void {
  const { place } = placing.holder;
  const byRow = placings.get(place.field) ?? new Map<number | undefined, Placing[]>();
  const others = byRow.get(rowOf(place)) ?? [];
  placings.set(place.field, byRow.set(rowOf(place), [...others.slice(-1), placing]));
}

/** A slip leaves the right cell unsaid and often says another twice, unless two values have changed places. */
function useSignals(placing: Placing, rival: Scored, session: Session): string[] {
  const { holder, mention } = placing;
  const [again] = othersAt(holder.place, placing, session);
  const [taker] = othersAt(rival.place, placing, session);
  const signals: string[] = [];
  if (again) signals.push(again.mention.start > mention.start ? "said again later" : "said before");
  if (!taker) return signals;
  signals.push(taker.mention.start > mention.start ? "rival is said later" : "rival was said");
  const back = taker.rivals.find(({ place }) => isSameCell(place, holder.place));
  const gain = back && Math.round((rival.score - holder.score + back.score - taker.holder.score) / STEP);
  if (gain !== undefined) signals.push(exchanging(Math.max(-MOST_STEPS, Math.min(MOST_STEPS, gain))));
  return signals;
}

/** How easily one cell is taken for the other. */
function likenessSignals(own: CellCandidate, rival: CellCandidate): string[] {
  const [field, other] = [own.field, rival.field];
  const [row = 0, otherRow = 0] = [own.held[0], rival.rows[0]];
  const signals: string[] = [];
  const ratio = Math.abs(
    Math.log10(Math.abs(Number(field.quantity(row)?.amount) / Number(other.quantity(otherRow)?.amount))),
  );
  if (Number.isFinite(ratio)) signals.push(apart(Math.min(MOST_STEPS, Math.round(ratio))));
  else if (field.shape(row) === other.shape(otherRow)) signals.push("rival is written alike");
  if (field.kind !== other.kind) signals.push("rival is of another kind");
  if (field.relation !== other.relation) signals.push("rival is in another list");
  else if (Math.abs(field.index - other.index) === 1) signals.push("rival is the next column");
  if (field.path.at(-1) === other.path.at(-1)) signals.push("rival has the same key");
  if (other.raw(otherRow) == null || rival.rows.length === 0) signals.push("rival is empty");
  return signals;
}

const countBits = (bits: number): number => (bits === 0 ? 0 : 1 + countBits(bits & (bits - 1)));

const isSaidWhole = ({ field }: CellCandidate, { mention, reading }: Placing): boolean =>
  wordsUnsaid({ token: mention.first, field }, reading).length === 0;

/** How many words its name has, if the clause says them all. */
function wordsSaid(place: CellCandidate, placing: Placing): number {
  const { field, naming } = place;
  return naming && isSaidWhole(place, placing) ? countBits(field.heading.bits) + Number(naming.hasPath) : 0;
}

function signalsOf(placing: Placing, rival: Scored, session: Session): string[] {
  const { place } = placing.holder;
  const general = ["any rival", ...useSignals(placing, rival, session), ...likenessSignals(place, rival.place)];
  const signals = [...general, ...general.map((signal) => ofKind(placing.mention.kind, signal))];
  signals.push(fitting(place.naming?.fit ?? 0, rival.place.naming?.fit ?? 0));
  if (wordsSaid(rival.place, placing) > wordsSaid(place, placing)) signals.push("rival's name is said more fully");
  if (place.isLabelled) signals.push("own place is labelled");
  if (rival.place.isLabelled) signals.push("rival is labelled");
  return signals;
}

/** Past this, no other signal could make a rival count. */
const HOPELESS = -45;
const SLIGHT = 5;

/** A name says for itself which column it is in, unless the words point to another, or it is one party for another. */
function mayBeMisnamed({ field, held }: CellCandidate, rival: CellCandidate): boolean {
  if (rival.field.heading.last.has("identifier") !== field.heading.last.has("identifier")) return false;
  const areParties = field.shape(held[0] ?? 0) === "title" && rival.field.shape(rival.rows[0] ?? 0) === "title";
  const isNamed = field.heading.terms.length > 0;
  return rival.isLabelled || (rival.rows.length === 1 && ((areParties && isNamed) || rival.naming?.isNear === true));
}

/** A writer who gives a column's whole name has done all that can be asked. */
function isRuledOut(rival: CellCandidate, lead: number, placing: Placing): boolean {
  const { mention, holder } = placing;
  const { place } = holder;
  // A calculation's "Alder minus Birch" has the name too.
  const hasName = rival.rows.length === 1 && String(rival.field.raw(rival.rows[0] as number)).includes(mention.text);
  if (mention.kind === "name" && (hasName || !mayBeMisnamed(place, rival))) return true;
  // `rate.type` beside `type`, and `linked_last4` beside `last4`.
  const isVariant = rival.field.name.endsWith(place.field.path.at(-1) as string);
  if (isVariant && isSaidWhole(place, placing) && !isSaidWhole(rival, placing)) return true;
  const said = wordsSaid(place, placing);
  if (said > 1 && rival.signals.includes("a longer name is said")) return true;
  return lead <= SLIGHT && said > wordsSaid(rival, placing);
}

/** The rival that is likeliest to be what was meant, and the doubt that it casts. */
export function strongestRival(placing: Placing, session: Session): Scored | undefined {
  let strongest: Scored | undefined;
  for (const rival of placing.rivals.slice(0, MOST_RIVALS)) {
    const lead = rival.score - placing.holder.score;
    if (lead < HOPELESS) break;
    if (isRuledOut(rival.place, lead, placing)) continue;
    const signals = signalsOf(placing, rival, session);
    const score = weigh(
      { kind: "place", token: placing.mention.first, signals, base: lead * SHARE_OF_LEAD },
      session.observe,
    );
    if (!strongest || score > strongest.score) strongest = { place: rival.place, score };
  }
  return strongest;
}
