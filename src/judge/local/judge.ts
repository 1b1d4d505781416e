/** A small model on this machine as a judge. It writes nothing: it gives each word of a draft the odds that it is wrong. */
import { type Claim, FactlatchError, type Pointer, type Policy, type Veto } from "../../gate/index.js";
import { inquiryOf } from "../../gate/inquiry.js";
import { resolvePolicy } from "../../gate/policy.js";
import type { Reader } from "../../gate/values/token.js";
import type { Doubter } from "../../models/contract.js";
import type { Judge, Matter, Opinion, Powers } from "../contract.js";
import { JudgeFailure, STRUCK } from "../failure.js";
import { contextOf } from "./context.js";
import { fits } from "./cut.js";
import type { DraftWord } from "./links.js";
import { placesFor } from "./pointers.js";
import { Draft, Reading } from "./reading.js";

export interface LocalSettings {
  readonly maxDoubt: number;
  /** Which claims it answers for. All, unless this is given. */
  readonly judges?: (claim: Claim, matter: Matter) => boolean;
}

/** How likely a claim is to be wrong, from 0 to 1, and where its most doubted words are. */
export interface Doubt {
  readonly claim: number;
  readonly doubt: number;
  readonly start: number;
  readonly end: number;
}

interface ScoredWord extends DraftWord {
  readonly odds: number;
}

/** A word beside the most doubted one is marked with it if its odds are this share of that one's. */
const MARKED_WITH = 0.2;
const readers = new WeakMap<Policy, Reader>();

/** For each claim: one for all the sentences of a draft, or one for each assertion. */
function readingsOf({ request, policy, claims }: Matter): Reading[] {
  const reader = readers.get(policy) ?? resolvePolicy(policy).reader;
  readers.set(policy, reader);
  const { inquiry } = inquiryOf(request, policy, reader, undefined);
  const read = (text: string, source?: string): Reading => new Reading(new Draft(text, inquiry), inquiry, source);
  if (request.assertions?.length) return request.assertions.map(({ claim, source }) => read(claim, source));
  const whole = read(request.draft ?? "");
  return claims.map(() => whole);
}

function doubtOf(claim: number, words: readonly ScoredWord[], whole: Claim): Doubt {
  const odds = words.reduce((sum, word) => sum + word.odds, 0);
  const most = words.reduce((top, word) => Math.max(top, word.odds), 0);
  const peak = words.findIndex((word) => word.odds === most);
  const isMarked = (at: number): boolean => (words[at]?.odds ?? -1) >= most * MARKED_WITH;
  let [first, last] = [peak, peak];
  while (isMarked(first - 1)) first--;
  while (isMarked(last + 1)) last++;
  // A mark covers whole values, such as "$1,250.00", which are several words.
  const edge = (at: number, side: "start" | "end"): number => (words[at]?.token ?? words[at] ?? whole)[side];
  const doubt = Math.round(1e4 / (1 + 1 / odds)) / 1e4;
  return {
    claim,
    doubt,
    start: Math.max(whole.start, edge(first, "start")),
    end: Math.min(whole.end, edge(last, "end")),
  };
}

async function doubtsOf(
  model: Doubter,
  claims: readonly Claim[],
  readings: readonly Reading[],
  heard: readonly number[],
) {
  const sheets = [...new Set(heard.map((claim) => readings[claim] as Reading))].flatMap((reading) => {
    const bindings = claims.flatMap(({ places }, at) => (readings[at] === reading ? places : []));
    return reading.runs().map((run) => {
      const slots = reading.slotsFor(run);
      return { reading, run, page: { context: contextOf(slots), draft: reading.link(slots, run, bindings) } };
    });
  });
  const odds = await model.doubt(sheets.map(({ page }) => page));
  return heard.map((at) => {
    const claim = claims[at] as Claim;
    const words = sheets.flatMap(({ reading, run }, sheet) =>
      run.flatMap((word, place) => {
        const isOwn = reading === readings[at] && word.statement.start < claim.end && claim.start < word.statement.end;
        return isOwn ? { ...word, odds: odds[sheet]?.[place] ?? Number.NaN } : [];
      }),
    );
    return doubtOf(at, words, claim);
  });
}

/** A model that cannot load or run says why, and is given no text that it could quote. */
function explained(error: unknown): never {
  throw error instanceof FactlatchError ? new JudgeFailure(error.message) : error;
}

export function localJudge(model: Doubter, powers: Powers, { maxDoubt, judges = () => true }: LocalSettings): Judge {
  async function hear(matter: Matter): Promise<Opinion> {
    const { claims } = matter;
    const heard = claims.flatMap((claim, at) => (judges(claim, matter) ? at : []));
    if (heard.length === 0) return { struck: [] };
    const readings = readingsOf(matter);
    const [{ name, ...identity }, doubts] = await Promise.all([
      model.identity(),
      doubtsOf(model, claims, readings, heard),
    ]).catch(explained);
    // Asked so that a doubt that is not a number strikes.
    const struck = doubts.flatMap(({ claim, doubt, start, end }): Veto[] =>
      doubt <= maxDoubt ? [] : [{ claim, class: STRUCK, words: { start, end } }],
    );
    const evidenceCut = [...new Set(readings)].some(
      ({ parts }) => !fits(parts) || parts.some(({ omitsRows }) => omitsRows),
    );
    const notes = { judge: { model: name, ...identity, maxDoubt, evidenceCut, doubts } };
    if (struck.length > 0 || !powers.vouch || !claims.some(({ failed }) => failed)) return { struck, notes };
    const { docket } = matter;
    const pointers = docket.points?.map(({ text: _text, ...point }): Pointer => {
      const { cited } = claims[point.claim] as Claim;
      return { ...point, places: placesFor(point, cited, readings[point.claim] as Reading, docket) };
    });
    return { struck, pointers, notes };
  }
  return { powers, hear };
}
