import type { Hit } from "../../../binding/records/label-index.js";
import type { Mention, Parse } from "../../../binding/records/mention.js";
import { wordSet } from "../../../rulebook/grammar.js";
import { looksLikeVerb } from "../../../values/sentences.js";
import { isPlural } from "../../../values/token-queries.js";
import { hitsAt, isExact, isMentioned, isWritten, roleAt } from "../wording.js";

export const ROLE_PREPOSITIONS = wordSet("to from by");
const LINKS = wordSet("by to from on as : is was are were the a an dr mr ms mrs");
const INDEFINITE = wordSet("a an");
const DEFINITE = wordSet("the your its their");
const INCLUSION = wordSet("included excluded");
/** After these, "on" gives a role. After other words it gives only a topic. */
const DEPENDING_STEMS = /^(?:wait|depend|rel)/;
const LABEL_REACH = 4;

function isOneWordLabel(hit: Hit): boolean {
  const { field, term } = hit;
  return isExact(hit) && field?.kind === "text" && isWritten(term) && field.index > 0 && field.ownTerms.length === 1;
}

/** A column's own name, with no cell of that column anywhere in the statement for it to be the label of. */
export function isLabelOfNothing(parse: Parse, at: number): boolean {
  if (parse.used[at]) return false;
  const labels = hitsAt(parse, at).filter(isOneWordLabel);
  return labels.length > 0 && !labels.some(({ field }) => isMentioned(parse, field));
}

/** "Call X", "owner X", "manages X": the word just before a name gives it a role, with nothing to link them. */
function governsNext(parse: Parse, at: number): boolean {
  return at === 0 || isLabelOfNothing(parse, at) || looksLikeVerb(parse.tokens, at) || isPlural(parse.key(at));
}

/** Whether the word at `lead` says what the name at `first` is: "approved by X", "the owner is X". */
function leadsTo(parse: Parse, lead: number, first: number): boolean {
  if (parse.key(first - 1) === "on" && !DEPENDING_STEMS.test(parse.key(lead))) return false;
  if (parse.mentions.some(({ last, token }) => last === lead && token.capital)) return false;
  if (lead === first - 1) return governsNext(parse, lead);
  for (let at = lead + 1; at < first; at++) if (roleAt(parse, at) !== "article") return true;
  return false;
}

function wordsBefore(parse: Parse, first: number): number[] {
  let lead = first - 1;
  while (first - lead < LABEL_REACH && LINKS.has(parse.key(lead))) lead--;
  const words = leadsTo(parse, lead, first) ? [lead] : [];
  for (let at = first - 1; at >= first - 2 && at > lead; at--) if (ROLE_PREPOSITIONS.has(parse.key(at))) words.push(at);
  return words;
}

/** "X is the owner", "X approved", "X has approved". */
function wordAfter(parse: Parse, last: number): number | undefined {
  const next = roleAt(parse, last + 1);
  if (next === "copula" && DEFINITE.has(parse.key(last + 2))) return last + 3;
  const verb = next === "auxiliary" ? last + 2 : last + 1;
  if (!looksLikeVerb(parse.tokens, verb) || !parse.tokens[verb]?.isContent) return undefined;
  return roleAt(parse, verb + 1) === "preposition" ? undefined : verb;
}

/** "X and Y are excluded". */
function inclusionWord(parse: Parse, last: number): number | undefined {
  const copula = parse.around(last, "clause").find((at) => at > last && roleAt(parse, at) === "copula");
  return copula !== undefined && INCLUSION.has(parse.key(copula + 1)) ? copula + 1 : undefined;
}

/** "A status of X", "a home port of X". */
function isStatedAs(parse: Parse, first: number): boolean {
  if (parse.key(first - 1) !== "of") return false;
  return INDEFINITE.has(parse.key(first - 3)) || INDEFINITE.has(parse.key(first - 4));
}

/** Where the words are that give a name its role. */
export function roleWords(parse: Parse, { first, last }: Mention): number[] {
  if (isStatedAs(parse, first)) return parse.tokens[first - 3]?.isContent ? [first - 2, first - 3] : [first - 2];
  const words = wordsBefore(parse, first);
  const after = wordAfter(parse, last);
  if (after !== undefined) words.push(after);
  const inclusion = inclusionWord(parse, last);
  if (inclusion !== undefined) words.push(inclusion);
  return words;
}
