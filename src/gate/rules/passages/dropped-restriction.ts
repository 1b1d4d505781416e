import { openingOf } from "../../binding/passages/library.js";
import { isRepeatedBy, LIKENESS } from "../../binding/passages/match.js";
import { PARTIES } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { endsInS, isContent, isOneOf } from "../../values/token-queries.js";

const NARROWS = wordSet("who with aged whose");
/** In tokens: how far into its sentence a subject's noun may stand, and how far what narrows it may run. */
const REACH = { noun: 3, narrowing: 5 } as const;

/** "Customers…" or "All customers…" */
const isBarePlural = (tokens: readonly Token[], at: number): boolean =>
  endsInS(tokens[at]) && (at === 0 || (at === 1 && tokens[0]?.role === "universal"));

/** Another sentence of the passage opens on the same noun with another word before it. */
function hasOtherKinds({ source, sentence }: Restatement, noun: number): boolean {
  const isOtherKind = (modifier: Token, next: Token | undefined): boolean =>
    next?.term === source[noun]?.term && modifier.isContent && modifier.term !== source[noun - 1]?.term;
  return openingOf(sentence.passage).some(
    (other) =>
      other !== sentence &&
      other.tokens.slice(0, REACH.noun).some((token, at) => isOtherKind(token, other.tokens[at + 1])),
  );
}

function narrowingOf(source: readonly Token[], noun: number): Token[] {
  const before = source.slice(0, noun);
  const isNarrowedAfter = isOneOf(source[noun + 1], NARROWS) || source[noun + 1]?.absorbed;
  if (!isNarrowedAfter) return before.filter(isContent);
  const verb = source.findIndex(({ role }, position) => position > noun + 2 && VERBAL_ROLES.has(role));
  return before.concat(source.slice(noun + 1, verb < 0 ? noun + REACH.narrowing : verb)).filter(isContent);
}

/** "Premier customers" and "customers who enrol" are not customers at large. */
export function checkDroppedRestriction(restatement: Restatement): void {
  const { tokens, source, pairs, topic, question, neighbours } = restatement;
  const [subject] = pairs;
  if (!subject || !isBarePlural(tokens, subject.stated) || subject.source > REACH.noun) return;
  const isContrasted = hasOtherKinds(restatement, subject.source);
  if (!isContrasted && !isOneOf(source[subject.source], PARTIES)) return;
  const narrowing = narrowingOf(source, subject.source);
  const said = isContrasted ? tokens.concat(topic) : tokens.concat(topic, question, neighbours);
  if (narrowing.length > 0 && !narrowing.some((word) => isRepeatedBy(word, said, LIKENESS.synonym)))
    restatement.report("dropped-condition", subject.stated, "The evidence says this only of some.");
}
