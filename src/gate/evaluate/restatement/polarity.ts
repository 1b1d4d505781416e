/** A clause denies what its source denies, and nothing else. */
import { isIn } from "../../claims/alignment.js";
import type { Link } from "../../claims/claim.js";
import { termAffinity } from "../../evidence/word-index.js";
import { AFFINITY } from "../../rulebook/affinity.js";
import type { Clause } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

const isNegator = (token: Token): boolean => !token.absorbed && (token.role === "negator" || token.key === "unless");
const isOnly = ({ role }: Token): boolean => role === "only";

/** What a word denies first: the words just after it, and for a verb's "not", the verb. */
function focusOf(denial: Token, { content, predicate, finite, subject }: Clause): Token[] {
  const after = content.filter(({ at, phrase }) => at > denial.at && phrase === denial.phrase);
  const listed = content.filter((token) => token.negator === denial && token.phrase !== denial.phrase);
  const isOfVerb =
    denial.key === "unless" ||
    (finite !== undefined &&
      !denial.lead &&
      denial.key !== "without" &&
      denial.at <= (predicate ?? finite).at + 1 &&
      denial.phrase === finite.phrase);
  const head = after.filter(({ group }) => group === after[0]?.group);
  return [
    ...head,
    ...listed,
    ...(isOfVerb
      ? [...(predicate ? [predicate] : []), ...after.slice(0, 3), ...(after.length === 0 ? subject : [])]
      : []),
  ];
}

/** The draft's negators that deny something of this sentence's, or nothing of any other's. */
function ownDenials({ clause, reading, links, isHome }: Restated): Token[] {
  const isHere = (token: Token): boolean => links.some(({ said }) => said === token);
  const bears = (focus: readonly Token[]): boolean => {
    const first =
      focus.find((token) => reading.links[token.at] && isTelling(token)) ??
      focus.find((token) => reading.links[token.at]);
    return first ? isHere(first) || focus.some((token) => token.phrase !== first.phrase && isHere(token)) : isHome;
  };
  return clause.tokens.filter((token) => isNegator(token) && bears(focusOf(token, clause)));
}

/** The sentence's negators on what is restated, and a verb such as "is banned" that the draft does not say. */
function sourceDenials(restated: Restated): Token[] {
  const { sentence, links, source } = restated;
  const isLinked = (token: Token): boolean =>
    links.some(
      (link) =>
        link.source === token &&
        (token.clause === source.index ||
          (isTelling(token) && links.filter((other) => other.source.clause === token.clause).length > 1)),
    );
  const isRestated = ({ subject, index }: Clause): boolean => index === source.index && subject.some(isLinked);
  return sentence.clauses.flatMap((clause) =>
    clause.tokens.filter((token) => {
      if (token === clause.predicate && token.is("denying"))
        return !restated.isSaid(token) && (isRestated(clause) || focusOf(token, clause).some(isLinked));
      const isOfVerb = token.at <= (clause.predicate?.at ?? -1) && token.at >= (clause.finite?.at ?? 0);
      return (
        isNegator(token) &&
        (focusOf(token, clause).some(isLinked) || (isOfVerb && links.length > 1 && isRestated(clause)))
      );
    }),
  );
}

export function checkPolarity(restated: Restated, ledger: Ledger): void {
  const { clause, sentence, links, source, reading } = restated;
  const [own, theirs] = [ownDenials(restated), sourceDenials(restated)];
  const isTurned = ({ said, source: word, affinity }: Link): boolean =>
    affinity === AFFINITY.opposite &&
    (own.length > 0 ||
      !reading.tokens.some((token) => token.clause === said.clause && termAffinity(token, word) >= AFFINITY.kin)) &&
    (isTelling(said) || own.length > 0 || (said.verb !== undefined && word.verb !== undefined));
  const flips = links.filter(isTurned);
  ledger.account(own);
  const above =
    source.finite || !restated.isHome ? [] : sentence.above.filter((token) => isNegator(token) || token.is("denying"));
  const lead = clause.finite
    ? []
    : (reading.context.parent?.tokens ?? []).filter((token) => isNegator(token) || token.is("denying"));
  const count = own.length + theirs.length + flips.length;
  const isUnderDenial =
    above.length > 0 && count === 0 && lead.length === 0 && !clause.tokens.some((token) => token.is("denying"));
  if (count % 2 === 0 && !isUnderDenial && (flips.length < 2 || own.length + theirs.length > 0)) return;
  // A word such as "free" or "except" can do a negator's work, and "only if" says what "not unless" does.
  const deniesInWords = (tokens: readonly Token[], isMatched: (token: Token) => boolean): Token | undefined =>
    tokens.find((token) => (token.is("denying") || token.word?.negates || isOnly(token)) && !isMatched(token));
  const excuse =
    own.length > theirs.length
      ? deniesInWords([...sentence.tokens, ...sentence.above], (token) => restated.isSaid(token))
      : theirs.length > own.length &&
        (lead[0] ??
          deniesInWords(
            reading.tokens.filter((token) => token.clause === clause.index || isOnly(token)),
            (token) => isIn(token, sentence.tokens),
          ));
  if (excuse && flips.length === 0) return ledger.account(reading.tokens.filter((token) => token === excuse));
  const word = own[0] ?? flips[0]?.said ?? (links[0] as Link).said;
  const [denial = above[0]] = theirs;
  ledger.doubt("polarity-mismatch", word, () =>
    denial
      ? `The passage has "${denial.text}" here.`
      : flips[0]
        ? `The passage says "${flips[0].source.text}".`
        : `The passage does not deny this.`,
  );
}
