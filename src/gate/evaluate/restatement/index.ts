/** This clause restates that sentence. */

import type { Link, RestatementClaim } from "../../claims/claim.js";
import { flatMap, groupBy } from "../../lists.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Ledger } from "../ledger.js";
import { checkLookAlikes } from "../look-alikes.js";
import { checkBlend, checkExchanges, checkRespectively, checkTopic } from "./blends.js";
import { checkCopy } from "./copy/index.js";
import { checkForce } from "./force.js";
import { checkHalves } from "./halves.js";
import { checkHaving } from "./having.js";
import { checkLimits } from "./limits.js";
import { checkOrder, turnedBack } from "./order.js";
import { checkPolarity } from "./polarity.js";
import { isDenied, isTelling, Restated } from "./restated.js";
import { checkRoles } from "./roles.js";
import { checkScope } from "./scope.js";

const CHECKS = [checkForce, checkLimits, checkScope, checkExchanges, checkRespectively, checkHalves, checkHaving];

/** A word that only points to another, or a neutral word's synonym, shows too little to check anything by. */
function isFirm({ said, source, affinity }: Link): boolean {
  if (affinity === AFFINITY.cue) return false;
  return affinity !== AFFINITY.synonym || isTelling(said) || (said.verb !== undefined && source.verb !== undefined);
}

const countTelling = (links: readonly Link[]): number => links.filter(({ said }) => isTelling(said)).length;

/** A sentence that lends a clause its verb, a value, a denied word or several words is restated too. */
function isRestated({ links, clause }: Restated): boolean {
  const asserts = ({ said, source, affinity }: Link): boolean =>
    said.isValue || !!said.negator || affinity === AFFINITY.opposite || source.negator?.at === 0;
  return (
    links.some((link) => asserts(link) || (link.said === clause.predicate && isTelling(link.said))) ||
    countTelling(links) > 2
  );
}

/** Another passage has the clause's predicate, and denies it where this one does not, or the other way round. */
function checkContradicted({ clause: { predicate }, sentence, reading }: Restated, ledger: Ledger): void {
  const others = (reading.hits[predicate?.at ?? -1] ?? []).map(({ owner }) => owner.sentence);
  if (predicate)
    checkLookAlikes(
      predicate,
      sentence,
      others.filter((other) => isDenied(other.tokens) !== isDenied(sentence.tokens)),
      ledger,
    );
}

export function evaluateRestatement({ clause, sentence, links: aligned }: RestatementClaim, ledger: Ledger): void {
  const { reading } = ledger;
  // A value's place was chosen by the scorer.
  const placed = flatMap(aligned, (link) => (link.said.isValue ? (reading.links[link.said.at] ?? link) : link));
  const links = placed.map((link) => turnedBack(link, reading));
  const own = links.filter(({ said }) => reading.links[said.at]);
  for (const { said, source, sentence: found } of own) {
    if (!said.isValue)
      ledger.trace(said, found.passage.place(source.start, source.end), found === sentence && isTelling(said));
    if (said.at >= (clause.finite?.at ?? 0)) ledger.factual.add(clause.index);
  }
  const bySentence = groupBy(links.filter(isFirm), (link) => link.sentence);
  const home = new Restated(clause, sentence, bySentence.get(sentence) ?? [], reading, true);
  bySentence.delete(sentence);
  const lenders = [...bySentence].map(([other, some]) => new Restated(clause, other, some, reading, false));
  // Courtesy restates nothing, unless it has several of a sentence's words.
  const hasSeveral = (one: Restated): boolean =>
    countTelling(one.links) > 1 || (one.links.length > 2 && one.loose.length === 0);
  const all = [home, ...lenders.filter(isRestated)].filter((one) =>
    reading.statement.framing ? hasSeveral(one) : one.links.length > 0,
  );
  if (all.length > 0) checkPolarity(all, ledger);
  for (const restated of all) for (const check of CHECKS) check(restated, ledger);
  for (const restated of [home, ...lenders]) if (restated.links.length > 1) checkTopic(restated, ledger);
  const isVerbatim =
    reading.tokens.length === sentence.tokens.length &&
    reading.tokens.every(({ key, at }) => key === sentence.tokens[at]?.key);
  if (!isVerbatim) for (const check of [checkOrder, checkRoles, checkCopy]) check(home, ledger);
  checkContradicted(home, ledger);
  for (const link of links) if (link.sentence !== sentence) checkBlend(link, home, ledger);
  ledger.account(own.map(({ said }) => said));
}
