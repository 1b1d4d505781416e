/** How likely it is that a word which the evidence does not plainly have is a slip. The weights are fitted to twins. */

import type { Reading } from "../../claims/reading.js";
import { namer } from "../../interned.js";
import { AFFINITY, type Affinity } from "../../rulebook/affinity.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isAsserted } from "../licence.js";
import { countLoose } from "./plainness.js";
import { positionOf } from "./position.js";
import { exceeds, type Limit, paired, weigh } from "./scale.js";
import { boundSupports, isFirm, looseSupports, type Support } from "./support.js";

/** A plain statement is most often a guided one, and those must seldom be withheld. `own` is how many loose words it may have. */
const limitIn = (reading: Reading, own: number): Limit =>
  countLoose(reading) <= own ? "word of a plain statement" : "word";

const gradeOf = (affinity: Affinity): string =>
  affinity >= AFFINITY.kin ? "word" : affinity === AFFINITY.synonym ? "synonym" : affinity > 0 ? "cue" : "opposite";

const phrased = namer((first: string, second: string) => `${first} ${second}`);
const nameOf = ([source, affinity]: Support): string => phrased(source, gradeOf(affinity));

/** `licence` is the rule by which it would stand, if there is one. */
function signalsOf(token: Token, supports: readonly Support[], licence: string, ledger: Ledger): string[] {
  const strongest = supports.reduce<Support | undefined>(
    (best, one) => (one[1] > (best?.[1] ?? AFFINITY.cue) ? one : best),
    undefined,
  );
  const unsupported = token.word?.list ? "neutral" : supports.length > 0 ? "cue" : "nothing";
  const main = strongest ? nameOf(strongest) : unsupported;
  const signals = ["any word", phrased("on", main), licence];
  for (const name of supports.map(nameOf)) if (!signals.includes(name)) signals.push(name);
  for (const signal of positionOf(token, ledger)) signals.push(signal, paired(main, signal));
  for (const name of token.word?.classes.names ?? []) signals.push(phrased("class", name));
  return signals;
}

/** "I've sent it" is something done, which only a write's result can show. "I checked" and "I found" are not. */
const isDeed = (token: Token, reading: Reading): boolean =>
  token.is("begun") &&
  token.word?.form === "past" &&
  !token.negator &&
  isAsserted(token, reading) &&
  reading.clauseOf(token).subject.some((word) => word.is("writer"));

/** Whether the word is likelier a slip than the rulebook allows. Undefined for one that the evidence plainly has. */
export function isDoubtful(token: Token, licence: string, ledger: Ledger): boolean | undefined {
  const bound = boundSupports(token, ledger);
  if (bound.some((support) => isFirm(token, support))) return undefined;
  const supports = [...bound, ...looseSupports(token, ledger)];
  const isRecorded = ([source, affinity]: Support): boolean => affinity > AFFINITY.cue && source !== "question";
  if (isDeed(token, ledger.reading) && !supports.some(isRecorded)) return true;
  const signals = signalsOf(token, supports, licence, ledger);
  const base = ledger.reading.facts.reader.lexicon.familiar.get(token.key) ?? 0;
  const doubt = weigh({ kind: "word", token, signals, base }, ledger.session.observe);
  // A word with nothing behind it gets no such allowance, unless it only links a subject to its value.
  const isBacked =
    supports.length > 0 || (token.word?.list !== undefined && token.verb === "finite" && token.word.form !== "past");
  return exceeds(doubt, limitIn(ledger.reading, isBacked ? 1 : -1));
}
