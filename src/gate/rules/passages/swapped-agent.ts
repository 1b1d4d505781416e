import { isAmong } from "../../binding/passages/match.js";
import { isParty } from "../../binding/passages/parties.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { VERBAL_ROLES, wordSet } from "../../rulebook/grammar.js";
import { GAP, looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";
import { endsInS, hasKey, pastArticle } from "../../values/token-queries.js";

const ADVERBS = wordSet("also then");
/** In tokens, from a passive verb to its "by". */
const BY_REACH = 3;

/** The run of names that starts at an index, read in one direction. */
function partyFrom(tokens: readonly Token[], at: number, step: 1 | -1): Token[] {
  const party: Token[] = [];
  for (let index = at; tokens[index]?.word && isParty(tokens[index]); index += step) party.push(tokens[index] as Token);
  return party;
}

function byAfter(tokens: readonly Token[], at: number): number | undefined {
  for (let by = at + 1; by <= at + BY_REACH; by++)
    if (tokens[by]?.key === "by" && tokens[by]?.phrase === tokens[at]?.phrase) return by;
  return undefined;
}

/** With "by A … and by B" there is no one agent. */
function passiveAgent(tokens: readonly Token[], by: number): Token[] {
  return hasKey(tokens.slice(by + 1), "by") ? [] : partyFrom(tokens, pastArticle(tokens, by + 1), 1);
}

/** A word of "has not yet fully", between a subject and its verb. */
function leadsToVerb(token: Token | undefined): token is Token {
  if (!token) return false;
  return VERBAL_ROLES.has(token.role) || token.role === "negator" || ADVERBS.has(token.key) || token.key.endsWith("ly");
}

function activeAgent(tokens: readonly Token[], at: number): Token[] {
  const verb = tokens[at] as Token;
  if (verb.gap !== GAP.none || verb.capital) return [];
  let isVerb = looksLikeVerb(tokens, at) || endsInS(verb);
  let last = at - 1;
  for (; leadsToVerb(tokens[last]); last--) {
    const { role } = tokens[last] as Token;
    if (role === "copula" && !verb.key.endsWith("ing")) return [];
    isVerb ||= VERBAL_ROLES.has(role);
  }
  if (!isVerb) return [];
  const party = partyFrom(tokens, last, -1);
  const before = last - party.length;
  const opening = tokens[tokens[before]?.role === "article" ? before - 1 : before];
  // "Staff of the bank pay", "the tenant and the landlord pay".
  const isPartOfSubject = opening?.role === "preposition" || (opening?.key === "and" && opening.gap !== GAP.clause);
  return isPartOfSubject ? [] : party;
}

/** Who does what the verb at `at` says. */
function agentOf(tokens: readonly Token[], at: number): Token[] {
  const by = byAfter(tokens, at);
  return by === undefined ? activeAgent(tokens, at) : passiveAgent(tokens, by);
}

/** The draft has a verb done by someone who plays another part in the sentence. */
export function checkSwappedAgent(restatement: Restatement): void {
  const { tokens, source, pairs, home } = restatement;
  for (const { stated } of pairs) {
    if (!tokens[stated]?.word || tokens[stated]?.isName) continue;
    const own = agentOf(tokens, stated);
    if (!own.some((name) => isAmong(name, source))) continue;
    const theirs = (home.positions[stated] ?? []).map((position) => agentOf(source, position));
    if (theirs.some((party) => party.length === 0 || own.some((name) => isAmong(name, party)))) continue;
    restatement.report(
      "swapped-roles",
      tokens.indexOf(own[0] as Token),
      `It is ${theirs[0]?.[0]?.text} who does this.`,
    );
    return;
  }
}
