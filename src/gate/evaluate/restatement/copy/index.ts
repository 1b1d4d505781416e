/** A draft that copies its source may change, add or drop a word only where that is known to be harmless. */

import type { Clause } from "../../../syntax/clauses.js";
import { formOf } from "../../../syntax/verbs.js";
import type { Token } from "../../../values/token.js";
import type { Ledger } from "../../ledger.js";
import { isPast } from "../force.js";
import { Restated } from "../restated.js";
import { changedJoint, changedWord, movedDenial } from "./changes.js";
import { droppedWord } from "./drops.js";
import { type Edit, gapsOf } from "./gaps.js";

/** Paraphrase changes much, so an edit tells only where its clause, and the rest of the draft, have so few other words. */
const MOST_LOOSE = { clause: 2, rest: 1 } as const;

/** What is so is not what was so, nor the other way round. */
function changedTense(restated: Restated): Edit | undefined {
  const { clause, source } = restated;
  const isPresent = ({ finite }: Clause): boolean => !!finite?.isContent && formOf(finite) === "s";
  // Text that was replaced is rightly given as past.
  const verb = restated.reading.facts.replacementOf(restated.sentence)
    ? undefined
    : restated.sourceOf(clause.predicate);
  if (!verb || !clause.finite || !source.finite || source.link !== "main" || verb.is("reporting")) return undefined;
  const differs =
    clause.finite.role === "copula" && source.finite.role === "copula"
      ? clause.finite.is("past-auxiliary") !== source.finite.is("past-auxiliary")
      : verb.verb && ((isPresent(clause) && formOf(source.finite) === "past") || (isPresent(source) && isPast(clause)));
  return differs ? ["modal-mismatch", clause.finite, source.finite] : undefined;
}

function firstEdit({ clause, sentence, reading, links }: Restated): Edit | undefined {
  // Of two words for one, the less like it is not for it.
  const closest = links.filter(
    (link) => !links.some((one) => one.source === link.source && one.affinity > link.affinity),
  );
  const copy = new Restated(clause, sentence, closest, reading, true);
  let edit = changedTense(copy);
  for (const gap of gapsOf(copy))
    edit ??= changedWord(gap, copy) ?? changedJoint(gap, copy) ?? movedDenial(gap) ?? droppedWord(gap, copy);
  return edit;
}

function reasonFor([findingClass, said, given]: Edit): string {
  if (!given) return `The passage does not have "${said.text}" here.`;
  return `The passage ${findingClass === "dropped-condition" ? "also has" : "has"} "${given.text}" in this place.`;
}

export function checkCopy(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, links, reading } = restated;
  const { session } = ledger;
  const { framing, leads, clauses } = reading.statement;
  const isLoose = (token: Token): boolean =>
    token.word !== undefined && token.role !== "article" && !sentence.tokens.some(({ term }) => term === token.term);
  const loose = framing ? [] : clause.tokens.filter(isLoose);
  session.looseWords += loose.length;
  const isFragment =
    clauses.length === 1 && (links.length < 2 || (!clause.finite && clause.tokens.at(-1)?.key !== "."));
  if (framing || leads || isFragment || links.length === 0) return;
  if (loose.filter(({ isContent }) => isContent).length > MOST_LOOSE.clause) return;
  session.afterwards.push(() => {
    const edit = session.looseWords - loose.length > MOST_LOOSE.rest ? undefined : firstEdit(restated);
    if (edit) ledger.doubt(edit[0], edit[1], () => reasonFor(edit));
  });
}
