/** A writer who copies every other name and cell, as the guidance asks, has seldom reworded just one by choice. */

import { namer } from "../../interned.js";
import type { Ledger } from "../ledger.js";
import { type Departure, departuresIn, type Given, givenIn } from "./departures.js";
import { exceeds, paired, weigh } from "./scale.js";

/** With fewer cells than this, a draft shows nothing of how it was written. */
const FEWEST_CELLS = 3;
/** So many of the guidance's own turns of phrase, or a citation, show that it was followed. */
const FEWEST_FORMULAS = 2;

/** "Has a balance of 5", and then "and a due date of". */
const isFormula = ({ token }: Given, { reading }: Ledger): boolean =>
  token.lead?.key === "of" && reading.clauseOf(token).predicate?.key === "has";

const beside = namer((kind: string) => `beside ${kind}`);
const departing = namer((kind: string) => `departure (${kind})`);

function report({ at, kind, dropped }: Departure, style: readonly string[], ledger: Ledger): void {
  const general = ["any departure", departing(kind)];
  const signals = [...general, ...general.flatMap((signal) => style.map((one) => paired(signal, one)))];
  const weight = weigh({ kind: "departure", token: at, signals }, ledger.session.observe);
  if (
    !exceeds(weight, "word of a plain statement") ||
    ledger.findings.some(({ start, class: name }) => start === at.start && name !== "vocab-extended")
  )
    return;
  if (dropped) ledger.doubt("dropped-condition", at, () => `The evidence also has "${dropped}" here.`);
  else ledger.doubt("fact-adjacent", at, () => `"${at.text}" is not plainly what the evidence says here.`);
}

/** Weighs the departures of a draft that has them in one phrase alone. */
export function checkCopy(ledgers: readonly Ledger[]): void {
  let found: { ledger: Ledger; departures: Departure[] } | undefined;
  let [cells, formulas] = [0, 0];
  for (const ledger of ledgers) {
    const given = ledger.reading.statement.framing ? [] : givenIn(ledger);
    const departures = given.length > 0 ? departuresIn(given, ledger) : [];
    cells += given.length;
    formulas +=
      ledger.reading.context.cited.length * FEWEST_FORMULAS + given.filter((one) => isFormula(one, ledger)).length;
    if (departures.length === 0) continue;
    if (found || departures.some(({ at }) => at.phrase !== departures[0]?.at.phrase)) return;
    found = { ledger, departures };
  }
  if (!found || cells < FEWEST_CELLS) return;
  const style = [
    formulas >= FEWEST_FORMULAS ? "guided" : "unguided",
    cells > FEWEST_CELLS ? "in a long copy" : "in a short copy",
  ];
  for (const departure of found.departures) {
    const others = found.departures.filter((other) => other !== departure).map(({ kind }) => beside(kind));
    report(departure, [...style, ...(others.length > 0 ? new Set(others) : ["alone"])], found.ledger);
  }
}
