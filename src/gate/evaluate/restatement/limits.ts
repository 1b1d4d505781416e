/** A restatement keeps its source's conditions and scope, and adds none. */
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

/** Each condition on the source's clause: the word that opens it, and its own words. */
function conditionsOn({ sentence: { clauses, tokens }, source }: Restated): [opener: Token, words: Token[]][] {
  const end = clauses.findIndex(
    ({ link, index, subject }) =>
      index > source.index && subject.length > 0 && (link === "main" || link === "contrast" || link === "and"),
  );
  const near = clauses.filter(
    ({ index }) =>
      (index === 0 && index < source.subjectIn && source.subjectIn <= 2) ||
      (index > source.index &&
        (end < 0 || index < end) &&
        clauses.slice(source.index + 1, index).every(({ link }) => link !== "and")),
  );
  const attached = near.filter(
    ({ link, opener }) =>
      link === "condition" &&
      opener?.key !== "whether" &&
      !(opener?.key === "when" && source.finite?.is("past-auxiliary")),
  );
  const after = (opener: Token): Token[] =>
    source.content.filter(({ at, phrase }) => at > opener.at && phrase === opener.phrase);
  const limits = (token: Token, next: Token | undefined): boolean =>
    (token.is("limiting") && next?.kind === "word" && (token.key !== "subject" || next.key === "to")) ||
    (token.role === "only" && next?.lead === next) ||
    (token.key === "with" && source.modal === "may" && after(token).some((word) => word.is("consent")));
  return [
    ...attached.map(({ opener, content }): [Token, Token[]] => [opener as Token, [...content]]),
    ...source.tokens
      .filter((token) => limits(token, tokens[token.at + 1]))
      .map((opener): [Token, Token[]] => [opener, after(opener)]),
  ];
}

function checkConditions(restated: Restated, ledger: Ledger): void {
  const { clause, source, links, reading } = restated;
  const asserted = links.filter(
    ({ said, source: word }) => word.clause === source.index && (said.isValue || word.at >= (source.finite?.at ?? 0)),
  );
  const [first] = asserted;
  if (!first || clause.link === "condition") return;
  if (source.link === "condition" && source.opener?.key !== "except") {
    const isSupposed =
      clause.modal ||
      clause.isImperative ||
      clause.link === "relative" ||
      links.some(({ source: word }) => word.clause !== source.index) ||
      reading.statement.clauses.some(({ link, modal }) => link === "condition" || modal);
    if (!isSupposed && clause.finite && restated.sourceOf(clause.predicate) === source.predicate)
      ledger.doubt(
        "modal-mismatch",
        first.said,
        () => `The passage only supposes this, with "${source.opener?.text}".`,
      );
    return;
  }
  if (restated.sentence.isCut)
    ledger.doubt("dropped-condition", first.said, () => "The sentence was cut short, so its conditions are not known.");
  for (const [opener, words] of conditionsOn(restated)) {
    const own = words.filter(
      (word) =>
        (isTelling(word) || !words.some(isTelling)) &&
        !source.content.some((other) => !words.includes(other) && other.term === word.term),
    );
    const said = own.filter((word) => restated.isSaidNearby(word)).length;
    const hasCondition =
      reading.statement.clauses.some(({ link }) => link === "condition") ||
      reading.tokens.some((token) => token.role === "only" || token.is("limiting"));
    if (
      own.length > 0 &&
      asserted.some(({ source: word }) => !words.includes(word)) &&
      (said === 0 || (!hasCondition && said * 2 < own.length))
    )
      ledger.doubt(
        "dropped-condition",
        first.said,
        () => `The passage limits this with "${opener.text} … ${own[0]?.text}".`,
      );
  }
}

/** "Caregivers" is not "primary caregivers" where the passages also speak of secondary ones. */
function checkSiblings(restated: Restated, ledger: Ledger): void {
  const { sentence, source, reading } = restated;
  const head = source.subject.at(-1);
  const modifier = source.subject.at(-2);
  const said = restated.saidFor(head);
  if (
    !head ||
    !said ||
    !modifier ||
    !isTelling(modifier) ||
    modifier.at !== head.at - 1 ||
    restated.isSaidNearby(modifier)
  )
    return;
  const hasSibling = reading.hits[said.at]?.some(({ owner }) => {
    const other = owner.sentence.tokens[owner.token.at - 1];
    return (
      owner.token.term === head.term &&
      other?.word &&
      isTelling(other) &&
      !other.verb &&
      other.term !== modifier.term &&
      owner.sentence.passage === sentence.passage
    );
  });
  if (hasSibling)
    ledger.doubt("dropped-condition", said, () => `The passage says this of "${modifier.text} ${head.text}".`);
}

function checkScope(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, source, reading } = restated;
  const theirs = [...new Set([sentence, ...reading.links.flatMap((link) => link?.sentence ?? [])])].flatMap(
    ({ tokens, above }) => [...tokens, ...above],
  );
  const part = source.tokens.find(
    (token) =>
      token.is("partial") &&
      (restated.saidFor(restated.next(token)) || token.at < (source.finite?.at ?? 0)) &&
      !token.absorbed &&
      sentence.tokens[token.at - 1]?.role !== "article",
  );
  const isPartSaid = reading.tokens.some(
    (token) => token.is("partial") || token.role === "may" || token.word?.qualifier !== undefined,
  );
  if (part && !isPartSaid && restated.links.length > 1)
    ledger.doubt("bound-mismatch", restated.links[0]?.said as Token, () => `The passage says "${part.text}".`);
  for (const token of restated.isHome ? clause.tokens : []) {
    const next = reading.tokens[token.at + 1];
    const isAddedOnly =
      token.role === "only" &&
      !next?.isValue &&
      !next?.absorbed &&
      !theirs.some(
        (word) =>
          word.role === "only" ||
          word.role === "negator" ||
          word.role === "condition" ||
          word.role === "must" ||
          word.is("limiting") ||
          word.is("upper-limit") ||
          word.bound,
      );
    const source = restated.sourceOf(next);
    const modifier = source && sentence.tokens[source.at - 1];
    const widens =
      token.key === "any"
        ? source
          ? modifier?.word !== undefined && isTelling(modifier) && !modifier.verb && !restated.isSaid(modifier)
          : !token.negator && clause.link !== "condition" && next?.isContent === true && !reading.links[next.at]
        : token.is("absolute");
    const isAddedAll =
      widens &&
      !reading.links[token.at] &&
      !theirs.some(
        (word) =>
          word.is("absolute") ||
          word.role === "universal" ||
          (word.role === "negator" && token.key !== "any") ||
          word.key === "100" ||
          word.key === "either",
      );
    if (isAddedOnly || isAddedAll)
      ledger.doubt("bound-mismatch", token, () => `The passage does not say "${token.text}".`);
  }
}

/** "A and B" is not "A or B". */
function checkConjunction(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, reading } = restated;
  for (const token of clause.tokens.filter(({ role, negator }) => role === "and" && !negator)) {
    const linked = reading.links.filter((link) => link?.sentence === sentence);
    const [left, right] = [
      linked.findLast((link) => link && link.said.at < token.at)?.source,
      linked.find((link) => link && link.said.at > token.at)?.source,
    ];
    const between = left && right ? sentence.tokens.slice(left.at, right.at).filter(({ role }) => role === "and") : [];
    const [joiner] = between;
    const isRequired = reading.tokens.some(
      (word) => word.role === "must" || word.is("obliging") || word.role === "condition",
    );
    if (
      joiner &&
      between.length === 1 &&
      !joiner.negator &&
      isRequired &&
      joiner.is("alternative") !== token.is("alternative") &&
      (token.is("alternative") || token.at > (clause.finite?.at ?? 0))
    )
      ledger.doubt("bound-mismatch", token, () => `The passage says "${joiner.text}".`);
  }
}

/** "If overdrawn by $50 or less" is not "if overdrawn". */
function checkThreshold(restated: Restated, ledger: Ledger): void {
  const { sentence, links, reading } = restated;
  for (const { said, source } of reading.tokens.some(({ quantity }) => quantity) ? [] : links) {
    const next = restated.next(source);
    if (
      next?.bound &&
      next.bound !== "about" &&
      next.bound !== "within" &&
      sentence.clauses[next.clause]?.link !== "main" &&
      !restated.isSaidNearby(next)
    )
      ledger.doubt("dropped-condition", said, () => `The passage limits this with ${next.text}.`);
  }
}

function checkSuperseded({ sentence, reading, links, clause }: Restated, ledger: Ledger): void {
  const isPast = [...reading.tokens, ...(reading.context.parent?.tokens ?? [])].some((token) => token.is("past-state"));
  if (isPast || reading.statement.leads || !clause.tokens[0]) return;
  const outranked = reading.facts.replacementOf(sentence);
  if (outranked)
    ledger.doubt("superseded-text", links[0]?.said ?? clause.tokens[0], () => `This was replaced by ${outranked}.`);
}

export function checkLimits(restated: Restated, ledger: Ledger): void {
  for (const check of [checkConditions, checkThreshold, checkSiblings, checkScope, checkConjunction, checkSuperseded])
    check(restated, ledger);
}
