/** Tells a clause that asks, offers, apologises or declines from one that states something. */
import { VERBAL_ROLES } from "../rulebook/grammar.js";
import type { Clause } from "../syntax/clauses.js";
import type { Token } from "../values/token.js";

const isWriter = ({ key }: Token): boolean => key === "i" || key === "we";
const isPast = (verb: Token): boolean =>
  verb.word?.form === "past" || (verb.is("past-auxiliary") && !verb.is("present-auxiliary"));

/** The words of a clause, without the marks and conjunctions that open it or the pleasantries before a comma. */
function bodyOf({ tokens, finite, opener }: Clause): readonly Token[] {
  const words = tokens.filter((token) => token.word && token !== opener);
  const pause = words.findLastIndex(
    (token, at) => token.phrase < (finite?.phrase ?? 0) && words.slice(0, at + 1).every(isPleasant),
  );
  return words.slice(pause + 1).filter(({ key }, at) => at > 0 || (key !== "please" && key !== "just"));
}

const isPleasant = (token: Token): boolean =>
  !token.isContent || token.is("pleasant") || token.word?.list !== undefined;

/** A clause inside talk that takes something to be so: "the link I sent", "since it was cancelled", "sorry it bounced". */
function presupposes(body: readonly Token[]): boolean {
  return body.some((token, at) => {
    const following = body.slice(at + 1);
    if (token.is("presupposing"))
      return (
        following.some((later) => later.verb === "finite" && later.phrase === token.phrase) &&
        !following.some((later) => later.is("asking") || later.is("wishing") || later.role === "may")
      );
    const verb = following.find((later) => !later.is("adverb"));
    const isTensed = verb !== undefined && (isPast(verb) || verb.role === "copula" || verb.is("present-auxiliary"));
    const isAsked = body
      .slice(0, at)
      .some((word) => (word.is("asking") && word.key !== "why") || word.role === "condition");
    const opensClause =
      at > 0 && token.is("subject") && token.role !== "relative" && !VERBAL_ROLES.has(body[at - 1]?.role);
    return (
      opensClause && isTensed && !isAsked && !isWish(following) && !following.some(({ role }) => role === "negator")
    );
  });
}

/** "Would like", "are ready", "are unwell". */
function isWish(predicate: readonly Token[]): boolean {
  const isWishing = (token: Token): boolean => token.is("wishing") || token.is("feeling");
  const head = predicate.find((token) => isWishing(token) || (token.isContent && (!token.word?.list || token.verb)));
  return head ? isWishing(head) : !predicate.some(({ isContent }) => isContent);
}

/** What the writer says of itself is talk if it is a feeling, a limit, or an offer of help. */
function isOfWriter(body: readonly Token[], { modal, finite }: Clause): boolean {
  const deed = body.find((token) => token.word?.form && !token.role && !token.is("wishing") && !token.is("pleasant"));
  // That nothing was found is a claim about the result.
  if (body.some(({ role }) => role === "negator"))
    return !deed?.is("finding") || body.some((token) => token.is("wishing"));
  if (body.some((token) => token.verb && isPast(token) && token.at <= (finite?.at ?? 0) + 2 && !token.is("wishing")))
    return false;
  const isOffer = modal !== undefined || body.some(({ key }) => key === "to");
  return isOffer
    ? !deed || deed.is("helping") || (modal === "may" && deed.is("arranging"))
    : isWish(body.slice(1)) || deed?.is("helping") === true;
}

function isQuestion(body: readonly Token[], clause: Clause): boolean {
  const [first, second] = body;
  if (!first || first.is("wishing") || first.key === "anything") return true;
  const asks = (token: Token | undefined): boolean => token?.is("asking") === true;
  if (clause.link === "relative" && clause.index > 0)
    return (
      !clause.finite ||
      (!isPast(clause.finite) && clause.finite.role !== "copula") ||
      clause.opener?.is("asking") === true
    );
  const isInverted = body.some((token, at) => VERBAL_ROLES.has(token.role) && body[at + 1]?.role === "speaker");
  return (
    asks(clause.opener) ||
    asks(first) ||
    asks(second) ||
    VERBAL_ROLES.has(first.role) ||
    isInverted ||
    !clause.finite ||
    clause.finite === first
  );
}

/** "Sorry you're unwell", "Got it", and the end of "how frustrating that must be". */
function isSympathy(body: readonly Token[], { link, content }: Clause): boolean {
  if (body.some(({ role }) => role === "negator")) return false;
  if (link === "relative") return content.length === 0;
  const [first, ...rest] = content;
  return (
    first === body[0] &&
    first?.is("pleasant") === true &&
    !body.some((token) => token.key === "that") &&
    rest.every((token) => token.is("feeling")) &&
    (rest.length > 0 || !body.some(({ role }) => role === "copula"))
  );
}

export function isTalk(clause: Clause, isAsked: boolean): boolean {
  const body = bodyOf(clause);
  const [first] = body;
  const isSupposed = clause.link === "condition" || clause.opener?.key === "before" || first?.key === "before";
  if (!first || (isSupposed && !body.some((token) => token.is("presupposing")))) return true;
  if (clause.link === "cause") return false;
  if (isSympathy(body, clause)) return true;
  if (presupposes(body)) return false;
  if (isAsked && isQuestion(body, clause)) return true;
  if (clause.link === "relative" && clause.opener?.is("asking"))
    return !body.some((token) => token.verb && isPast(token));
  if (isWriter(first)) return isOfWriter(body, clause);
  if (first.key === "you") return isWish(body.slice(1)) && !body.some((token) => token.verb && isPast(token));
  // "That sounds hard", "that isn't something I can discuss".
  if (first.key === "that" || first.key === "it" || first.key === "this")
    return body.some(isWriter)
      ? body.some(({ role }) => role === "may")
      : body.some((token) => token.is("feeling")) &&
          body.every((token) => isPleasant(token) || token.is("feeling") || token.is("helping"));
  if (first.is("asking") && clause.index > 0) return true;
  return isRequest(body, clause) || isPleasantry(body);
}

/** No verb with a subject of its own follows, as one does in "Your doctor has signed it". */
const statesNothing = (body: readonly Token[]): boolean =>
  body.every(
    (token, at) =>
      !(token.verb === "finite" && at > 1 && token.word?.form !== "base") ||
      body.slice(0, at).some((word) => word.is("subject") || word.is("asking")),
  );

function isRequest(body: readonly Token[], { tokens }: Clause): boolean {
  const verb = body.find(
    (token) =>
      token.isContent ||
      token.key === "have" ||
      (token.key === "do" && body[1]?.role !== "negator" && !body[1]?.isContent),
  );
  const isDeclined = body[1]?.role === "negator" && tokens.some(({ key }) => key === "please");
  return (
    (isDeclined ||
      (verb?.is("helping") === true &&
        verb.word?.form !== "past" &&
        verb.word?.form !== "s" &&
        body.indexOf(verb) <= 2)) &&
    statesNothing(body)
  );
}

/** The "earn" of "All accounts earn interest", whose other words could each be courtesy. */
function followsSubject(token: Token, at: number, body: readonly Token[]): boolean {
  const before = body[at - 1];
  const isOfHelp = token.is("feeling") || token.is("helping") || token.is("wishing");
  const isCourtesy = token.is("pleasant") || (isOfHelp && body[0]?.role !== "universal");
  const mayBeVerb = !!token.word?.form && token.word.form !== "ing" && !token.lead && !isCourtesy;
  return (
    mayBeVerb &&
    !!before &&
    (before.isContent || before.role === "universal") &&
    before.phrase === token.phrase &&
    (!!token.verb || !before.is("pleasant"))
  );
}

function isPleasantry(body: readonly Token[]): boolean {
  const offered = body.find((_, at) => body[at - 1]?.key === "to");
  if ((body[0]?.isContent && !body[0].is("pleasant")) || body.some(followsSubject)) return false;
  return (
    !body.some(({ verb, role }) => verb && role) &&
    statesNothing(body) &&
    (offered
      ? offered.is("helping") || isPleasant(offered)
      : body.every((token) => isPleasant(token) || token.is("feeling") || token.lead !== undefined))
  );
}

/** Words in talk that take something for granted: what is thanked or apologised for, and how a definite thing is described. */
export function isTakenForGranted(token: Token, tokens: readonly Token[]): boolean {
  if (token.is("pleasant") || token.is("feeling") || token.is("helping") || token.is("wishing")) return false;
  const thanks = tokens.some((word) => word.is("thanking") && word.at < token.at && word.phrase === token.phrase);
  if (thanks) return (!token.word?.list || token.is("event")) && !token.negator;
  const isDefinite = tokens.some(
    ({ at, group, key, role }) =>
      at < token.at && group === token.group && (key === "the" || key === "your" || role === "possessive"),
  );
  return isDefinite && (token.word?.form === "past" || token.is("happening"));
}
