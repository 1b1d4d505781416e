/** This clause restates that sentence. */
import type { Link, RestatementClaim } from "../../claims/claim.js";
import { groupBy } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Ledger } from "../ledger.js";
import { checkBlends, checkExchanges, checkRespectively } from "./blends.js";
import { checkForce } from "./force.js";
import { checkLimits } from "./limits.js";
import { checkPolarity } from "./polarity.js";
import { isTelling, Restated } from "./restated.js";
import { checkRoles, checkTopic } from "./roles.js";
import { checkScope } from "./scope.js";

/** A word that only points to another, or a neutral word's synonym, shows too little to check anything by. */
function isFirm({ said, source, affinity }: Link): boolean {
  if (affinity === AFFINITY.cue) return false;
  return affinity !== AFFINITY.synonym || isTelling(said) || (said.verb !== undefined && source.verb !== undefined);
}

const countTelling = (links: readonly Link[]): number => links.filter(({ said }) => isTelling(said)).length;

export function evaluateRestatement({ clause, sentence, links: aligned }: RestatementClaim, ledger: Ledger): void {
  const { reading } = ledger;
  // A value's place was chosen by the scorer.
  const links = aligned.flatMap((link) => (link.said.isValue ? (reading.links[link.said.at] ?? link) : link));
  const own = links.filter(({ said }) => reading.links[said.at]);
  for (const { said, source, sentence: found } of own) {
    if (!said.isValue)
      ledger.trace(said, found.passage.place(source.start, source.end), found === sentence && isTelling(said));
    if (said.at >= (clause.finite?.at ?? 0)) ledger.factual.add(clause.index);
  }
  const bySentence = groupBy(links.filter(isFirm), (link) => link.sentence);
  const borrowed = links.filter((link) => link.sentence !== sentence);
  const home = new Restated(clause, sentence, bySentence.get(sentence) ?? [], reading, true);
  const isRestated = (some: readonly Link[]): boolean =>
    some.some(({ said, affinity }) => said.isValue || said.negator || affinity === AFFINITY.opposite) ||
    countTelling(some) > 2 ||
    some.some(({ said }) => said === clause.predicate && isTelling(said));
  const others = [...bySentence]
    .filter(([other, some]) => other !== sentence && isRestated(some))
    .map(([other, some]) => new Restated(clause, other, some, reading, false));
  // Courtesy restates nothing, unless it has several of a sentence's words.
  const isChecked = ({ links }: Restated): boolean =>
    reading.statement.framing ? countTelling(links) > 1 : links.length > 0;
  const all = [home, ...others].filter(isChecked);
  if (all.length > 0) checkPolarity(all, ledger);
  for (const restated of all)
    for (const check of [checkForce, checkLimits, checkScope, checkExchanges, checkRespectively])
      check(restated, ledger);
  checkRoles(home, ledger);
  for (const [other, some] of bySentence)
    if (some.length > 1) checkTopic(new Restated(clause, other, some, reading, false), ledger);
  checkBlends(home, borrowed, ledger);
  ledger.account(own.map(({ said }) => said));
}
