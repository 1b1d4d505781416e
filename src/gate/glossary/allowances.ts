/** The entries that only let an untraced word stand: anywhere if it states nothing, or else where the row is as it was. */
import { whyNotExempt } from "../rulebook/hygiene.js";
import type { Proposal } from "./entries.js";
import { whyNotAllowed } from "./faults.js";
import type { WordSighting } from "./sightings.js";
import { EVERY_TOOL } from "./terms.js";
import { chanceOf, commonestFirst, draftsOf, isFlag, isMost, supportOf, type Tie, type Usage } from "./usage.js";
import { isPast, isWeighty } from "./wording.js";

/** A word that keeps to one state against these odds may be false of another. */
const ODDS = 10;
/** A sentence that this many drafts end with, whatever the tool, is about none of them. */
const STOCK = 3;

const isBeyondChance = (tie: Tie): boolean => draftsOf(tie.uses).length > 1 && chanceOf(tie) * ODDS < 1;

/** What the clause speaks of comes before the status, and that before any other state. A denial is of what is empty. */
const rankOf = ({ state, uses }: Tie): number =>
  state.isSpokenOf ? Number(!(isFlag(state) && uses[0]?.word.negator)) : state.isStatus ? 2 : 3;

/** The state that best explains a wording, of those that held whenever it was used. */
function tieOf(all: readonly WordSighting[], usage: Usage): Tie | undefined {
  const isLikely = (tie: Tie): boolean => tie.state.isSpokenOf || tie.state.isStatus || isBeyondChance(tie);
  const ties = usage.tiesOf(all).filter((tie) => tie.uses.length === all.length && tie.share < 1 && isLikely(tie));
  return ties.sort((a, b) => rankOf(a) - rankOf(b))[0];
}

function asides(usage: Usage): WordSighting[] {
  return usage.byWording.flatMap((all) => {
    const [{ word }] = all;
    const unknown = all.filter((use) => (use.fault === "unknown" || use.isLoose) && use.mayBeNeutral && !use.isCopied);
    if (unknown.length === 0 || isWeighty(word) || isPast(word) || (word.verb && word.is("completing"))) return [];
    const tie = tieOf(all, usage);
    return tie && isBeyondChance(tie) ? [] : all.filter(({ isCopied }) => !isCopied);
  });
}

/** A word that states nothing beside one tool's results states nothing beside another's. */
export function neutralEntries(usages: readonly Usage[]): Proposal[] {
  const words = commonestFirst(usages.flatMap(asides), ({ word }) => word.term)
    .map((uses) => ({ ...supportOf(uses), word: uses[0].word.text.toLowerCase() }))
    .filter(({ word }) => !whyNotExempt(word, () => false));
  const sentences = commonestFirst(
    usages.flatMap(({ sightings }) => sightings.stock),
    ({ key }) => key,
  )
    .filter((uses) => draftsOf(uses).length >= STOCK && uses.some(({ tool }) => tool !== uses[0].tool))
    .map((uses) => ({ ...supportOf(uses), word: uses[0].wording }))
    .filter(({ word }) => word.includes(" "));
  return [...words, ...sentences].map((entry) => ({ ...entry, tool: EVERY_TOOL }));
}

/** A lone draft that claims what the gate cannot prove is a slip, unless it only denies what is empty. */
function isBorneOut({ state, uses }: Tie, all: readonly WordSighting[]): boolean {
  const [{ word }] = uses as [WordSighting];
  if (word.negator && isFlag(state) && state.code !== "true" && state.isSpokenOf) return true;
  const isClaim = uses.some(({ fault }) => fault === "unproved") || (isWeighty(word) && !word.negator);
  const isRare = isMost(all.length - uses.length - 1, all.length);
  return !isRare && (!isClaim || draftsOf(uses).length > 1);
}

export function allowedEntries(usage: Usage): Proposal[] {
  return usage.byWording.flatMap((all) => {
    const faulty = all.filter(({ fault, isCopied, word }) => fault && word.isContent && !isCopied);
    const wording = faulty[0]?.wording;
    if (wording === undefined) return [];
    const tie = tieOf(all, usage);
    // A word may fit several statuses.
    const ties = tie ? [tie] : usage.tiesOf(all).filter(({ state }) => state.isStatus);
    return ties.flatMap((one): Proposal | [] => {
      const { field, code } = one.state;
      if (!isBorneOut(one, all) || whyNotAllowed(wording, code, usage.reader)) return [];
      return { ...supportOf(one.uses), field, code, word: wording, loose: true };
    });
  });
}
