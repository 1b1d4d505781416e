import { isDenied } from "../../binding/passages/negation.js";
import type { Pair, Restatement } from "../../binding/passages/restatement.js";
import type { Token } from "../../values/token.js";

type Force = "must" | "should" | "may" | "will";

const LEXICAL: ReadonlyMap<string, Force> = new Map(
  Object.entries({
    must: "require requires required need needs needed mandatory obliged obligated necessary compulsory",
    should: "recommend recommends recommended advises advised advisable encourage encouraged suggests suggested",
    may: "allow allows allowed permits permitted option optional optionally entitled possible discretion voluntary",
  }).flatMap(([force, words]) => words.split(" ").map((word) => [word, force as Force] as const)),
);
const HEDGES =
  /^(?:scheduled|expect(?:s|ed)?|anticipate[sd]?|estimated|projected|forecasts?|likely|unlikely|possibl[ey]|probabl[ey]|suspected|alleged(?:ly)?|alleges|reportedly|proposed|proposes|planned|plans|intends?|preliminary|provisional(?:ly)?|tentative(?:ly)?|usually|typically|normally|generally|rarely|sometimes|partial(?:ly)?|partly|potential(?:ly)?|some|certain|consistent|suggestive|apparent(?:ly)?)$/;
const SOFTENS =
  /^(?:expect|anticipat|estimat|project|forecast|likely|possib|probab|suspect|alleg|reported|propos|plan|intend|prelim|provision|tentativ|usual|typical|normal|general|rare|sometimes|part|potential|some$|certain|aim|guid|outlook|due$|should|may$|might|could|can$|about|schedul|target|claim|say|said|stat|consistent|suggest|appear|look|argu|contend|assert|believ|seek|sought|offer|request|ask|want|appl[yi]|demand|accord|testif|told|book)/;

/** What follows one of these is only said, wanted or arranged. It has not been found or done. */
const ALLEGES =
  /^(?:alleg(?:es?|ed)|argue[sd]?|contend(?:s|ed)?|assert(?:s|ed)|claims|claimed|believe[sd]|suspects|seeks|sought|offered|proposed|proposes|requested|applied|scheduled|intends|considering|demand(?:s|ed)|threaten(?:s|ed))$/;

const looksLikeNoun = (tokens: readonly Token[], at: number): boolean =>
  at === 0 ||
  /^(?:article|possessive|preposition|universal)$/.test(tokens[at - 1]?.role ?? "") ||
  (tokens[at]?.key === "claims" && tokens[at + 1]?.key !== "that");

function forceOf(token: Token): Force | undefined {
  const { role } = token;
  if (role === "must" || role === "should" || role === "may" || role === "will") return role;
  return token.isName ? undefined : LEXICAL.get(token.key);
}

/** The modal that governs a token: the last one before it in its clause, else one that ends its phrase. */
function governing(tokens: readonly Token[], at: number): number | undefined {
  const { clause, phrase } = tokens[at] as Token;
  let found: number | undefined;
  for (
    let index = at;
    index >= Math.max(0, at - 25) && tokens[index]?.clause === clause && found === undefined;
    index--
  ) {
    const token = tokens[index] as Token;
    if (forceOf(token)) found = index;
    else if (
      token.role === "relative" ||
      token.role === "condition" ||
      (token.role === "copula" &&
        /^(?:is|are|was|were)$/.test(token.key) &&
        index < at - 1 &&
        !tokens.slice(index, at + 1).some(forceOf))
    )
      break;
  }
  for (let index = at; found === undefined && index < at + 12 && tokens[index]?.phrase === phrase; index++) {
    if (forceOf(tokens[index] as Token) && !tokens[index]?.role) found = index;
  }
  return found;
}

function clash(restatement: Restatement, stated: number, position: number): boolean {
  const { tokens, source } = restatement;
  const [own, theirs] = [governing(tokens, stated), governing(source, position)];
  const [a, b] = [tokens[own ?? -1], source[theirs ?? -1]];
  const [said, given] = [a && forceOf(a), b && forceOf(b)];
  const isFreed = (side: readonly Token[], at: number | undefined): boolean =>
    at !== undefined &&
    forceOf(side[at] as Token) === "must" &&
    (isDenied(side, at) || (side[at]?.key === "need" && side[at + 1]?.key === "not"));
  const [saysNot, givesNot] = [isDenied(tokens, stated), isDenied(source, position)];
  if (said && given && saysNot && givesNot)
    return a?.role && b?.role
      ? false
      : isFreed(tokens, own) !== isFreed(source, theirs) || (given === "should" && said === "must");
  if (saysNot && givesNot && source[0]?.key === "do" && isFreed(tokens, own)) return true;
  if (said === given || saysNot || givesNot) return false;
  const isHead = (side: readonly Token[], modal: number | undefined, at: number): boolean =>
    modal !== undefined &&
    at > modal &&
    !side.slice(modal + 1, at).some((token) => token.isContent && !token.key.endsWith("ly"));
  if (!said) {
    const isCeiling =
      restatement.pairs.some((pair) => source[pair.source]?.bound !== undefined) ||
      restatement.statement.block.kind !== "line" ||
      stated === 0;
    return (
      b?.role === "may" &&
      isHead(source, theirs, position) &&
      !isCeiling &&
      !tokens.some((token) => forceOf(token) === "may" || SOFTENS.test(token.key)) &&
      /^(?:copula|auxiliary|pronoun|)$/.test(tokens[stated - 1]?.role ?? "") &&
      tokens[stated - 1]?.key !== "to"
    );
  }
  if (!given)
    return (
      /^(?:may|might)$/.test(a?.key ?? "") &&
      isHead(tokens, own, stated) &&
      !source.some((token) => forceOf(token) === "may" || HEDGES.test(token.key) || token.bound)
    );
  if (given === "may")
    return (
      !(said === "must" && source.some(({ key }) => key === "only")) &&
      !(said === "will" && tokens.some((token) => forceOf(token) === "may"))
    );
  if (given === "should") return said === "must";
  if (given === "must")
    return (
      (said === "may" &&
        !tokens.some(({ bound }) => bound === "atMost") &&
        !source.some(({ role }) => role === "may") &&
        !tokens.some(({ key }) => key === "only")) ||
      (said === "should" && b?.role === "must")
    );
  return said === "may" && a?.key !== "can";
}

/** "May end the lease by giving notice" does make the notice a must. */
function isSameWay({ source }: Restatement, pair: Pair | undefined): boolean {
  const modal = pair && governing(source, pair.source);
  return (
    modal !== undefined &&
    !source.slice(modal, pair?.source).some(({ key }) => /^(?:by|with|upon|on|after|within|if)$/.test(key))
  );
}

/** "May" is not "must", and what is expected or alleged has not happened. */
export function checkModality(restatement: Restatement): void {
  const { tokens, source, pairs } = restatement;
  const governed = pairs.filter(
    (pair) =>
      !forceOf(tokens[pair.stated] as Token) &&
      (governing(tokens, pair.stated) !== undefined || governing(source, pair.source) !== undefined),
  );
  const clashing = governed.filter((pair) => clash(restatement, pair.stated, pair.source));
  const isVerb = ({ stated, source: position }: (typeof pairs)[number]): boolean =>
    [1, 2].some((back) => forceOf(tokens[stated - back] ?? (tokens[stated] as Token)) && tokens[stated - back]?.role) &&
    [1, 2, 3].some((back) => source[position - back]?.role && forceOf(source[position - back] as Token));
  const isOneSided = ({ stated, source: position }: (typeof pairs)[number]): boolean =>
    governing(tokens, stated) === undefined || governing(source, position) === undefined;
  const wrong =
    clashing.find((pair) => isVerb(pair) || isOneSided(pair)) ??
    (clashing.length === governed.length && isSameWay(restatement, clashing[0]) ? clashing[0] : undefined);
  if (wrong) {
    restatement.report(
      "modal-mismatch",
      governing(tokens, wrong.stated) ?? wrong.stated,
      "The evidence gives this another force.",
    );
    return;
  }
  if (
    [...tokens, ...(restatement.statement.parent?.tokens ?? [])].some(
      (token, at) =>
        (SOFTENS.test(token.key) &&
          !(
            /^(?:claims?|part|plans?|statement|request|offer|application|target)$/.test(token.key) &&
            pairs.some((pair) => pair.stated === at && looksLikeNoun(source, pair.source))
          )) ||
        (token.role === "will" && token.clause === tokens[pairs[0]?.stated ?? 0]?.clause) ||
        token.bound === "about",
    )
  )
    return;
  const hearsay = source.findIndex(
    (token, at) =>
      (/^(?:states|claims|alleges|believes|says)$/.test(token.key) &&
        source[at + 1]?.key === "that" &&
        source[at - 1]?.isName) ||
      (ALLEGES.test(token.key) && !looksLikeNoun(source, at) && !restatement.repeats(at)),
  );
  const reported = pairs.filter(
    (pair) => pair.source > hearsay && source[pair.source]?.clause === source[hearsay]?.clause,
  );
  if (
    hearsay >= 0 &&
    reported.length > 0 &&
    reported.length * 2 >= pairs.length &&
    !tokens.some(({ role }) => role === "will" || role === "must" || role === "condition")
  ) {
    restatement.report("modal-mismatch", pairs[0]?.stated ?? 0, "The evidence only reports that someone says this.");
    return;
  }
  const hedged = pairs.find((pair) =>
    [1, 2, 3].some(
      (back) =>
        HEDGES.test(source[pair.source - back]?.key ?? "") &&
        source[pair.source - back]?.phrase === source[pair.source]?.phrase &&
        !restatement.repeats(pair.source - back) &&
        !source.slice(pair.source - back + 1, pair.source).some((token) => token.isContent),
    ),
  );
  if (hedged) restatement.report("modal-mismatch", hedged.stated, "The evidence is less certain of this.");
}
