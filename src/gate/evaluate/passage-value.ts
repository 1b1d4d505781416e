/** A place in a passage has this value, or this name. */

import { isIn } from "../claims/alignment.js";
import type { Mention } from "../claims/mention.js";
import type { Reading } from "../claims/reading.js";
import { flatMap } from "../lists.js";
import { holdsValue, passageCandidates } from "../places/passages.js";
import { choose, type Sought } from "../places/scorer.js";
import { inUnitOf } from "../values/conversions.js";
import type { Token } from "../values/token.js";
import { accountLaterUnit, checkBound, checkSign, checkUnit, saysMinus } from "./agreement.js";
import type { Ledger } from "./ledger.js";
import { checkLookAlikes } from "./look-alikes.js";
import { isSpelledCount, reportMissing } from "./missing.js";

export function evaluateName(mention: Mention, ledger: Ledger): void {
  const { reading, session } = ledger;
  const { holder, rival, standing } = choose(
    "party",
    passageCandidates(mention, reading, session.usedValues),
    session.observe,
  );
  const isTitled =
    rival !== undefined &&
    mention.tokens.some((token) => isIn(token, rival.sentence.passage.heading) || isIn(token, rival.sentence.above));
  if (holder && standing !== "proved" && !isTitled)
    ledger.doubt(
      "blended-statement",
      mention,
      () => `The words round "${mention.text}" fit ${rival?.source.text} better.`,
    );
  const sources = mention.tokens.map(({ at }) => reading.links[at]?.source);
  if (!holder && sources.length > 1 && sources.every((source) => source?.capital && source.at > 0) && !isTitled)
    ledger.doubt("stitched-name", mention, () => `No passage has "${mention.text}" as one name.`);
}

/** Whether a value is in the title or a heading of what its statement restates. */
function isInTitle(token: Token, { links, facts, statement }: Reading): boolean {
  const restated = flatMap(links, (link) => (link && link.said !== token ? link.sentence : []));
  const sentences =
    restated.length > 0 && !statement.leads ? restated : flatMap(facts.passages, ({ sentences }) => sentences);
  return sentences.some(
    ({ passage: { heading, year }, above }) =>
      isIn(token, above) || heading.some((source) => source.isValue && holdsValue(token, source, year)),
  );
}

/** "First, unplug it" and "once a year" only order and space what the passage says. */
const isFigureOfSpeech = (token: Token): boolean =>
  token.key === "1" &&
  !token.isName &&
  token.text !== "I" &&
  isSpelledCount(token) &&
  (token.quantity?.unit ?? "times") === "times";

export function evaluateInPassages(mention: Mention, ledger: Ledger): void {
  const { reading, session } = ledger;
  const token = mention.first;
  const sought = token.kind === "id" || token.kind === "link" ? "party" : (mention.kind as Sought);
  const candidates = passageCandidates(mention, reading, session.usedValues);
  const { holder, rival, standing } = choose(sought, candidates, session.observe);
  ledger.account([token]);
  if (!holder && (isInTitle(token, reading) || isFigureOfSpeech(token))) return;
  if (!holder) return reportMissing(token, ledger, () => (rival ? ` The words point to ${rival.source.text}.` : ""));
  if (standing !== "proved") {
    if (!token.quantity?.unit && isInTitle(token, reading)) return;
    const reason = (): string =>
      `The words round "${token.text}" fit ${rival?.source.text} in ${rival?.sentence.passage.item.id} better.`;
    const isLike = rival?.source.quantity?.unit === token.quantity?.unit && rival?.source.kind === token.kind;
    // Two values of one sentence have the same words round them.
    const isApart = rival?.sentence !== holder.sentence;
    return ledger.report(
      standing === "refuted" && isLike && isApart && /\d/.test(token.text),
      "misattributed-value",
      token,
      reason,
    );
  }
  const { source, sentence } = holder;
  if (source.quantity) {
    const isSaid = (unit: string): boolean =>
      sentence.tokens.some((other) => (other.quantity?.unit ?? reading.facts.unitNamed(other.key)) === unit) ||
      unit === "times";
    checkUnit(
      token,
      inUnitOf(token.quantity ?? source.quantity, source.quantity).unit ?? source.laterUnit,
      isSaid,
      ledger,
    );
    checkSign(token, source.quantity, sentence.tokens.some(saysMinus), ledger);
    checkBound(token, source, sentence.tokens, ledger);
    accountLaterUnit(token, source.quantity.unit ?? source.laterUnit, ledger);
  }
  const rivals = candidates.filter((one) => !one.holds && one.source.kind === source.kind);
  checkLookAlikes(
    token,
    sentence,
    rivals.map((one) => one.sentence),
    ledger,
  );
  session.usedValues.add(source);
  reading.links[token.at] = { said: token, source, sentence, affinity: 4 };
  ledger.factual.add(token.clause);
  ledger.trace(token, sentence.passage.place(source.start, source.end), true);
}
