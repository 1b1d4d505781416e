import { likeness } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

export const PARTIES =
  /^(?:customer|client|patient|company|user|staff|bank|court|agent|tenant|landlord|insured|doctor|nurse|student|parent|father|mother|brother|sister|spouse|wife|husband|adult|child|children|infant|board|committee|plaintiff|defendant|applicant|claimant|consultant|(?:provid|employ|memb|suppli|buy|sell|own|lend|borrow|insur|manag|carri|teach|charter|purchas)er|(?:vend|less|licens|contract|supervis|direct|audit|spons|guarant)or|(?:employ|less|licens|trust)ee)s?$/;

const isParty = (token: Token | undefined): token is Token =>
  token !== undefined && token.word !== undefined && (token.isName || PARTIES.test(token.key));

/** The run of names that ends, or starts, at an index. */
function partyAt(tokens: readonly Token[], at: number, step: number): Token[] {
  const party: Token[] = [];
  for (let index = at; isParty(tokens[index]); index += step) party.push(tokens[index] as Token);
  return party;
}

/** Who does what the verb at `at` says: the party after "by", or else the one before an active verb. */
function agentOf(tokens: readonly Token[], at: number): Token[] {
  const by = [at + 1, at + 2, at + 3].find(
    (index) => tokens[index]?.key === "by" && tokens[index]?.phrase === tokens[at]?.phrase,
  );
  // With "by A … and by B" there is more than one agent.
  if (by !== undefined && tokens.some((token, index) => index > by && token.key === "by")) return [];
  if (by !== undefined) return partyAt(tokens, tokens[by + 1]?.role === "article" ? by + 2 : by + 1, 1);
  let before = at - 1;
  let isVerb = looksLikeVerb(tokens, at) || /[^s]s$/.test(tokens[at]?.key ?? "");
  for (
    let token = tokens[before];
    token && (VERBAL_ROLES.has(token.role) || token.role === "negator" || /^(?:also|then)$|ly$/.test(token.key));
    token = tokens[--before]
  ) {
    if (token.role === "copula" && !tokens[at]?.key.endsWith("ing")) return [];
    isVerb ||= VERBAL_ROLES.has(token.role);
  }
  const party = isVerb && tokens[at]?.gap === GAP.none && !tokens[at]?.capital ? partyAt(tokens, before, -1) : [];
  const opening = tokens[before - party.length - (tokens[before - party.length]?.role === "article" ? 1 : 0)];
  return opening?.role === "preposition" || (opening?.key === "and" && opening.gap !== GAP.clause) ? [] : party;
}

/** A person in the subject's place who is not the one that the sentence is about: "the patient" for "his father". */
function checkSubjectParty(restatement: Restatement): void {
  const { tokens, source, segment, pairs } = restatement;
  const partyBefore = (side: readonly Token[], from: number, end: number): number =>
    side.findIndex(
      (token, at) =>
        at >= from &&
        at < end &&
        (PARTIES.test(token.key) ||
          (side === tokens && /^(?:either|both|any|each)$/.test(side[at - 1]?.key ?? "") && token.term === "party")) &&
        side[at + 1]?.key !== "'s" &&
        !side.slice(from, at).some(({ role }) => role === "preposition"),
    );
  const [first] = pairs;
  const own = first ? partyBefore(tokens, segment.first, first.stated) : -1;
  const theirs = first && own >= 0 ? partyBefore(source, Math.max(0, first.source - 5), first.source) : -1;
  if (
    theirs < 0 ||
    restatement.repeats(theirs) ||
    segment.home.positions[own] ||
    /^(?:company|user|member|staff)/.test(tokens[own]?.key ?? "")
  )
    return;
  restatement.report("swapped-roles", own, `This is said of "${source[theirs]?.text}".`);
}

/** Who does what to whom. */
export function checkRoles(restatement: Restatement): void {
  const { tokens, source, pairs, segment } = restatement;
  checkSubjectParty(restatement);
  for (const { stated, source: position } of pairs) {
    const own = tokens[stated]?.word && !tokens[stated]?.isName ? agentOf(tokens, stated) : [];
    const theirs =
      own.length > 0 ? (segment.home.positions[stated] ?? [position]).map((place) => agentOf(source, place)) : [];
    if (
      theirs.length === 0 ||
      theirs.some((party) => party.length === 0 || party.some((word) => own.some((name) => likeness(name, word) > 0)))
    )
      continue;
    const playsAnotherPart = own.some((name) => source.some((word) => likeness(name, word) > 0));
    if (playsAnotherPart) {
      restatement.report(
        "swapped-roles",
        tokens.indexOf(own[0] as Token),
        `It is ${theirs[0]?.[0]?.text} who does this.`,
      );
      return;
    }
  }
}
