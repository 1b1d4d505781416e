/** What governs a source's predicate survives: its modal, its hedges, and any verb that it is the complement of. */
import type { Clause, Modal } from "../../syntax/clauses.js";
import type { Token } from "../../values/token.js";
import type { Ledger } from "../ledger.js";
import { isTelling, type Restated } from "./restated.js";

type Force = Modal | "none";

function forcesOf(clause: Clause, around: readonly Token[]): Set<Force> {
  const forces = new Set<Force>();
  for (const token of around) {
    if (token.role === "must" || token.is("obliging")) forces.add("must");
    if (token.role === "should" || token.is("advising")) forces.add("should");
    if (token.role === "may" || token.is("permitting")) forces.add("may");
  }
  return forces.add(clause.modal ?? (clause.isImperative ? "should" : "none"));
}

const isDenied = ({ tokens }: Clause): boolean =>
  tokens.some((token) => token.role === "negator" || token.role === "only");

function checkModal({ clause, source, sentence, reading, links }: Restated, ledger: Ledger): void {
  if (
    !clause.finite ||
    (clause.subject.length === 0 && clause.subjectIn === clause.index) ||
    links.length < 2 ||
    clause.link === "condition"
  )
    return;
  const own = forcesOf(clause, [...reading.tokens, ...(reading.context.parent?.tokens ?? [])]);
  const theirs = forcesOf(source, [...sentence.tokens, ...sentence.above]);
  const stated: Force = clause.modal ?? "none";
  const given =
    source.modal ??
    (source.predicate?.is("advising")
      ? "should"
      : source.predicate?.is("permitting") && source.predicate.verb
        ? "may"
        : undefined);
  const isLinkedAtVerb = links.some(
    ({ said, source: word }) =>
      word === source.predicate ||
      (!(clause.predicate?.isContent && links.some((link) => link.said === clause.predicate)) &&
        said.at > (clause.finite?.at ?? 0) &&
        word.group <= (source.predicate?.group ?? 0) + 1 &&
        word.at > (source.finite?.at ?? 0)),
  );
  const isStrengthened =
    (given === "may" &&
      !isDenied(source) &&
      !(stated !== "must" && source.tokens.some(({ bound }) => bound === "atMost")) &&
      (!own.has("may") || (stated !== "may" && stated !== "none" && !theirs.has(stated) && stated !== "will")) &&
      !clause.isImperative) ||
    (given === "should" && !isDenied(source) && (stated === "must" || !(own.has("should") || own.has("may"))));
  const isWeakened =
    stated === "may" &&
    source.modal === "must" &&
    !clause.tokens.some(({ bound }) => bound === "atMost") &&
    !isDenied(clause) &&
    !isDenied(source) &&
    !theirs.has("may");
  const isDone =
    (source.modal === "will" || source.modal === "must") &&
    stated === "none" &&
    (clause.finite.word?.form === "past" ||
      (clause.finite.is("past-auxiliary") && clause.predicate?.word?.form === "past")) &&
    clause.link !== "relative";
  if (isLinkedAtVerb && (isStrengthened || isWeakened || isDone))
    ledger.doubt(
      "modal-mismatch",
      clause.finite,
      () => `The passage says "${(source.modal ? source.finite : source.predicate)?.text}".`,
    );
}

/** The words that a token of the sentence stands under as "approve" does in "refused to approve". */
function governorsOf(token: Token, { sentence }: Restated): Token[] {
  const { tokens, clauses } = sentence;
  const clause = clauses[token.clause] as Clause;
  const governors = clause.content.filter(
    (word) =>
      word.at < token.at &&
      word.phrase === token.phrase &&
      word.word &&
      ((word.verb !== undefined &&
        !tokens.some(
          ({ at, key }) =>
            at > word.at &&
            at < token.at &&
            tokens[at]?.lead?.at === at &&
            key !== "to" &&
            key !== "from" &&
            key !== "of" &&
            !word.is("unreal"),
        )) ||
        (tokens[word.at + 1]?.key === "to" &&
          tokens[word.at + 2]?.verb !== undefined &&
          word.at + 2 <= token.at &&
          word === clause.predicate)),
  );
  const host = clause.link === "complement" || clause.opener?.key === "whether" ? clauses[clause.index - 1] : undefined;
  const head = host?.content.findLast((word) => word.verb || !word.capital);
  return head ? [head, ...governors] : governors;
}

function checkGovernors(restated: Restated, ledger: Ledger): void {
  const { clause } = restated;
  const said = clause.predicate?.isContent
    ? clause.predicate
    : clause.content.find((token) => clause.finite && token.at > clause.finite.at && restated.sourceOf(token));
  const source = restated.sourceOf(said);
  if (!said || !source || clause.link === "condition") return;
  const isVerbal =
    source.verb !== undefined ||
    said.verb !== undefined ||
    restated.sentence.clauses[source.clause]?.link === "complement";
  const dropped = governorsOf(source, restated).find(
    (word) =>
      !restated.isSaid(word) &&
      !word.is("harmless") &&
      !(word.is("denying") && (word.clause === source.clause || isDenied(clause))) &&
      word.word?.qualifier === undefined &&
      (isVerbal ? !word.word?.list || word.is("unreal") : word.is("unreal")),
  );
  if (dropped) ledger.doubt("modal-mismatch", said, () => `In the passage this comes under "${dropped.text}".`);
}

function checkQualifiers(restated: Restated, ledger: Ledger): void {
  const { sentence, source, reading, links } = restated;
  for (const token of sentence.tokens) {
    const qualifier = token.absorbed || token.is("pure-force") ? undefined : token.word?.qualifier;
    if (qualifier === undefined || reading.says(qualifier)) continue;
    const clause = sentence.clauses[token.clause] as Clause;
    const isOfVerb = token.verb !== undefined || token.key.endsWith("ly") || token === clause.predicate;
    const governed = links.find(
      ({ source: word }) =>
        word === restated.next(token) ||
        (isOfVerb &&
          word.at > token.at &&
          isTelling(word) &&
          (word.phrase === token.phrase || (word.clause === token.clause + 1 && source.link === "complement"))),
    );
    if (governed)
      ledger.doubt("modal-mismatch", governed.said, () => `The passage qualifies this with "${token.text}".`);
  }
}

export function checkForce(restated: Restated, ledger: Ledger): void {
  checkModal(restated, ledger);
  checkGovernors(restated, ledger);
  checkQualifiers(restated, ledger);
}
