import type { Extent } from "../../binding/affinity.js";
import type { Candidate } from "../../binding/passages/candidate.js";
import { areTogether, type Fit, fitOf, isEnclosed } from "../../binding/passages/fit.js";
import { matches } from "../../binding/passages/match.js";
import { PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { mentionsIn, sortOf } from "../../binding/passages/slots.js";
import type { Sentence } from "../../evidence/passages.js";
import { HONORIFICS } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";

/** A name or a value in a sentence of the evidence. */
interface Site extends Extent {
  readonly sentence: Sentence;
}

const FIT = { clearlyBetter: 0.95, wholeWord: 1, strong: 1.5 } as const;
const MOST_PER_SENTENCE = 60;
/** A longer number is no year, rank or small count, which turn up in any position. */
const SHORT_NUMBER = 4;

const headOf = ({ sentence, last }: Site): Token => sentence.tokens[last] as Token;
const wordAfter = ({ sentence, last }: Site): string | undefined => sentence.tokens[last + 1]?.key;
const fitAt = (tokens: readonly Token[], own: Extent, site: Site): Fit =>
  fitOf(tokens, own, site.sentence.tokens, site);

function isSame(tokens: readonly Token[], own: Extent, { sentence, first, last }: Site): boolean {
  for (let at = own.first; at <= own.last; at++) {
    const token = tokens[at] as Token;
    if (HONORIFICS.has(token.key)) continue;
    for (let position = first; position <= last; position++)
      if (matches(token, sentence.tokens[position] as Token)) return true;
  }
  return false;
}

/** Another mention of the draft is the rival, and has as good a claim to its place. */
function isTaken({ tokens, mentions }: Restatement, own: Extent, rival: Site, fit: Fit): boolean {
  const isWeak = fit.total < FIT.strong || tokens[own.first]?.isName !== headOf(rival).isName;
  return mentions.some(
    (other) =>
      other !== own && isSame(tokens, other, rival) && (isWeak || fitAt(tokens, other, rival).total >= fit.total),
  );
}

/**
 * A later item of a sentence borrows its opening words from the first, so one side alone proves little.
 * `fellows` are the places in the rival's sentence that have what the draft has.
 */
function isTelling(token: Token, rival: Site, fit: Fit, fellows: readonly Site[]): boolean {
  const other = headOf(rival);
  const isParallel =
    token.isValue &&
    fellows.some((site) => sortOf(headOf(site)) === sortOf(other) && wordAfter(site) === wordAfter(rival));
  if (isParallel ? fit.weaker >= FIT.wholeWord : isEnclosed(fit)) return true;
  if (token.isName) return other.isName;
  const mayBorrow =
    token.quantity?.unit !== undefined || sortOf(other) === sortOf(token) || token.text.length > SHORT_NUMBER;
  return other.isValue && !(mayBorrow && fellows.some((site) => sortOf(headOf(site)) === sortOf(token)));
}

function displaces(restatement: Restatement, own: Extent, rival: Site, fit: Fit, same: readonly Site[]): boolean {
  const token = restatement.tokens[own.first] as Token;
  const other = headOf(rival);
  const fellows = same.filter(({ sentence }) => sentence === rival.sentence);
  // "Alder" may well be "the Supplier".
  if (token.isName && fellows.length === 0 && (PARTIES.has(other.key) || HONORIFICS.has(other.key))) return false;
  const isListed = fellows.some(
    (site) => sortOf(headOf(site)) === sortOf(other) && areTogether(rival.sentence.tokens, site.first, rival.first),
  );
  return !isListed && isTelling(token, rival, fit, fellows) && !isTaken(restatement, own, rival, fit);
}

function checkMention(restatement: Restatement, own: Extent, sites: readonly Site[], nearby: readonly Site[]): void {
  const { tokens } = restatement;
  const same = sites.filter((site) => isSame(tokens, own, site));
  if (same.length === 0) return;
  const needed = Math.max(...same.map((site) => fitAt(tokens, own, site).total)) + FIT.clearlyBetter;
  const rival = nearby.find((site) => {
    const fit = fitAt(tokens, own, site);
    return fit.total >= needed && displaces(restatement, own, site, fit, same);
  });
  if (!rival) return;
  const findingClass = tokens[own.first]?.isName ? "blended-statement" : "misattributed-value";
  restatement.report(
    findingClass,
    own.first,
    `The evidence has ${rival.sentence.tokens[rival.first]?.text} here.`,
    rival.sentence,
  );
}

function sitesIn({ sentence }: Candidate): Site[] {
  const extents = mentionsIn(sentence.tokens).slice(0, MOST_PER_SENTENCE);
  return extents.map(({ first, last }) => ({ sentence, first, last }));
}

/** The words on either side of a name or a value are those of another one, in this sentence or an adjoining segment's. */
export function checkDisplacedMentions(restatement: Restatement): void {
  const { segment, alignment } = restatement;
  const mentions = restatement.mentions.filter(({ first }) => restatement.contains(first));
  if (mentions.length === 0) return;
  const adjoining = alignment.segments.filter(({ first, end }) => first <= segment.end && end >= segment.first);
  const sites = alignment.candidates.flatMap(sitesIn);
  const nearby = sites.filter(({ sentence }) => adjoining.some(({ home }) => home.sentence === sentence));
  for (const own of mentions) checkMention(restatement, own, sites, nearby);
}
