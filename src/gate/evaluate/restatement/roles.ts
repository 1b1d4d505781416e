/** Who does what to whom keeps its order, and no word takes another's place. */
import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import { namesIn } from "../../syntax/names.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

const isNoun = (token: Token): boolean => token.isContent && !token.verb && !token.isValue;

/** The doer of a clause's verb, and what it is done to. */
function partiesOf(clause: Clause, all: readonly Clause[]): [agent: readonly Token[], patient: readonly Token[]] {
  const { predicate, content, isPassive } = clause;
  const subject = (all[clause.subjectIn] as Clause).subject.filter(isNoun);
  const after = content.filter(
    (token) => predicate && token.at > predicate.at && token.phrase === predicate.phrase && isNoun(token),
  );
  return isPassive ? [after.filter(({ lead }) => lead?.key === "by"), subject] : [subject, after];
}

function checkOrder(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading, links } = restated;
  const verb = links.find(({ said }) => said === clause.predicate);
  const source = verb ? (sentence.clauses[verb.source.clause] as Clause) : restated.source;
  if (
    !clause.predicate?.verb ||
    (verb ? verb.source !== source.predicate : source.predicate?.key !== clause.predicate.key) ||
    verb?.affinity === AFFINITY.opposite
  )
    return;
  const [agent, patient] = partiesOf(clause, reading.statement.clauses);
  const [theirAgent, theirPatient] = partiesOf(source, sentence.clauses);
  const own = (words: readonly Token[], others: readonly Token[]): Token[] =>
    words.filter((word) => !isIn(word, others));
  const [doer, done] = [own(agent, theirAgent), own(patient, theirPatient)];
  const isCopula = clause.predicate.role === "copula";
  const isSwapped =
    !isCopula && doer.some((word) => isIn(word, theirPatient)) && done.some((word) => isIn(word, theirAgent));
  // Another party of the same sentence does it.
  const isParty = (word: Token): boolean => word.isName || word.is("party");
  const isReplaced =
    verb &&
    verb.affinity >= AFFINITY.synonym &&
    doer.length === agent.length &&
    theirAgent.some(isParty) &&
    !source.isPassive === !clause.isPassive &&
    doer.some(
      (word) =>
        (isParty(word) || namesIn(reading.tokens).flat().includes(word)) &&
        reading.links[word.at] &&
        !word.is("honorific"),
    );
  const [word] = doer;
  if (word && (isSwapped || isReplaced))
    ledger.report(
      isSwapped && verb?.affinity === AFFINITY.same && isParty(word),
      "swapped-roles",
      word,
      () => `In the passage, it is ${theirAgent.map(({ text }) => text).join(" ")} that does this.`,
    );
  const turned = links.filter(
    ({ said, source: other }) =>
      said.lead?.is("direction") && other.lead?.is("direction") && said.lead.key !== other.lead.key && !said.verb,
  );
  if (new Set(turned.map(({ said }) => said.lead?.key)).size > 1)
    ledger.doubt(
      "swapped-roles",
      turned[0]?.said as Token,
      () => 'The passage has "from" and "to" the other way round.',
    );
}

/** The sentence's own word in the place where the draft has put one from elsewhere. */
function displacedBy(said: Token, restated: Restated): Token | undefined {
  const { clause, sentence, source, reading } = restated;
  const isLike = (word: Token): boolean =>
    isTelling(word) &&
    !word.isValue &&
    !restated.isSaid(word) &&
    (word.verb === undefined) === (said.verb === undefined) &&
    (word.isName === said.isName || word.at === 0 || said.at === 0);
  if (clause.subject.includes(said)) {
    const subject = (sentence.clauses[source.subjectIn] as Clause).subject;
    const isAnaphoric = subject.some((word) => !word.isContent || isIn(word, sentence.passage.heading));
    const isKept = clause.subject.some((word) => subject.includes(restated.sourceOf(word) as Token));
    if (!isKept)
      return isAnaphoric || clause.isPassive !== source.isPassive || subject.some((word) => restated.isSaid(word))
        ? undefined
        : subject.findLast((word) => word.isContent && !word.isValue);
  }
  if (
    said === clause.predicate &&
    said.verb &&
    source.predicate &&
    clause.subject.concat(clause.content).some((word) => restated.sourceOf(word)) &&
    isTelling(source.predicate) &&
    !restated.isSaid(source.predicate) &&
    !source.predicate.is("harmless")
  )
    return source.predicate;
  const isAtHome = (token: Token): boolean => restated.sourceOf(token) !== undefined;
  const isFound = (token: Token): boolean =>
    isAtHome(token) || (isTelling(token) && reading.links[token.at]?.sentence !== reading.links[said.at]?.sentence);
  const before = restated.sourceOf(
    clause.content.findLast((token) => token.at < said.at && token.phrase === said.phrase && isFound(token)),
  );
  const after = restated.sourceOf(
    clause.content.find((token) => token.at > said.at && token.group === said.group && isFound(token)),
  );
  const following = before && restated.next(before);
  const preceding =
    after && sentence.tokens.findLast((token) => token.at < after.at && token.group === after.group && token.isContent);
  const slot = following
    ? sentence.tokens.filter(({ group, at }) => group === following.group && at >= following.at)
    : [];
  return [
    ...slot.filter(
      ({ lead }) => lead?.key === said.lead?.key || (lead && said.lead && lead.key !== "of" && said.lead.key !== "of"),
    ),
    ...(preceding ? [preceding] : []),
  ].find(isLike);
}

/** Where two sentences are worded alike, the home sentence's word in the place of one borrowed from the other. */
function counterpartOf({ source, sentence: other }: Link, restated: Restated): Token | undefined {
  const [home, theirs] = [restated.sentence, other].map(({ tokens }) =>
    tokens.filter(({ isContent }) => isContent),
  ) as [Token[], Token[]];
  const at = theirs.indexOf(source);
  for (const step of [-1, 1, -2, 2]) {
    const anchor = theirs[at + step];
    const twin =
      anchor?.word && anchor.phrase === source.phrase
        ? home.findIndex((word) => word.term === anchor.term && restated.saidFor(word))
        : -1;
    const word = twin < 0 ? undefined : home[twin - step];
    if (
      word?.word &&
      word.phrase === home[twin]?.phrase &&
      word.lead?.key === source.lead?.key &&
      isTelling(word) &&
      !restated.isSaid(word) &&
      !isIn(word, other.tokens)
    )
      return word;
  }
  return undefined;
}

/** `borrowed` are the clause's links into other sentences. */
export function checkRoles(restated: Restated, borrowed: readonly Link[], ledger: Ledger): void {
  const { sentence, clause, reading } = restated;
  checkOrder(restated, ledger);
  for (const link of borrowed) {
    const { said, sentence: other } = link;
    if (said.isValue || isIn(said, sentence.passage.heading) || isIn(said, sentence.above)) continue;
    const displaced = displacedBy(said, restated) ?? counterpartOf(link, restated);
    const opener = reading.tokens.find(({ phrase }) => phrase === said.phrase);
    // A list that goes on with something from another sentence.
    const isAdded =
      opener?.role === "and" &&
      !said.negator &&
      !clause.content.some(
        (token) => token.phrase === said.phrase && token.word?.form === "s" && token.at === opener.at + 1,
      ) &&
      said.phrase !== clause.finite?.phrase &&
      !clause.content.some((token) => token.phrase === said.phrase && (restated.sourceOf(token) || token.isValue)) &&
      ![clause.predicate, ...clause.subject].some((word) => word && isIn(word, other.tokens));
    if (displaced || isAdded)
      ledger.doubt("blended-statement", said, () =>
        displaced
          ? `The passage has "${displaced.text}" here; "${said.text}" is from another sentence.`
          : `"${said.text}" is from another sentence.`,
      );
  }
}
