/** A place in a passage has this value, or this name. */
import { isIn } from "../claims/alignment.js";
import type { Mention } from "../claims/mention.js";
import { holdsValue, passageCandidates } from "../places/passages.js";
import { choose, type Sought } from "../places/scorer.js";
import { accountLaterUnit, checkBound, checkSign, checkUnit, saysMinus } from "./agreement.js";
import type { Ledger } from "./ledger.js";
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

export function evaluateInPassages(mention: Mention, ledger: Ledger): void {
  const { reading, session } = ledger;
  const token = mention.first;
  const { holder, rival, standing } = choose(
    token.kind === "id" || token.kind === "link" ? "party" : (mention.kind as Sought),
    passageCandidates(mention, reading, session.usedValues),
    session.observe,
  );
  ledger.account([token]);
  if (!holder || standing !== "proved") {
    const titled = reading.facts.passages.find(
      ({ heading, year, sentences }) =>
        heading.some((source) => source.isValue && holdsValue(token, source, year)) ||
        sentences.some(({ above }) => isIn(token, above)),
    );
    if (titled && (!holder || !token.quantity?.unit)) return;
    // "First, unplug it" and "once a year" only order and space what the passage says.
    if (
      !holder &&
      token.key === "1" &&
      isSpelledCount(token) &&
      (!token.quantity?.unit || token.quantity.unit === "times")
    )
      return;
    if (!holder) return reportMissing(token, ledger);
    return ledger.report(
      standing === "refuted",
      "misattributed-value",
      token,
      () => `The words round "${token.text}" fit ${rival?.source.text} in ${rival?.sentence.passage.item.id} better.`,
    );
  }
  const { source, sentence } = holder;
  if (source.quantity) {
    const isSaid = (unit: string): boolean =>
      sentence.tokens.some((other) => (other.quantity?.unit ?? reading.facts.unitNamed(other.key)) === unit) ||
      unit === "times";
    checkUnit(token, source.quantity.unit ?? source.laterUnit, isSaid, ledger);
    checkSign(token, source.quantity, sentence.tokens.some(saysMinus), ledger);
    checkBound(token, source, sentence.tokens, ledger);
    accountLaterUnit(token, source.quantity.unit ?? source.laterUnit, ledger);
  }
  session.usedValues.add(source);
  reading.links[token.at] = { said: token, source, sentence, affinity: 4 };
  ledger.factual.add(token.clause);
  ledger.trace(token, sentence.passage.place(source.start, source.end), true);
}
