import type { Mention, Option, Parse } from "../../binding/records/mention.js";
import { HONORIFICS, wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hitsAt, isFair, mayBeFrom } from "./wording.js";

const CONNECTIVES = wordSet("of & de van von der la le del for");

const isNamePiece = (parse: Parse, mention: Mention | undefined): mention is Mention =>
  mention?.kind === "text" && mention.token.capital && parse.tokens[mention.last]?.capital === true;

/** Whether one cell holds both pieces, as "Nair, Priya" does. */
function shareACell(a: Mention, b: Mention): boolean {
  return a.options.some((option) =>
    b.options.some((other) => other.field === option.field && option.rows?.some(other.test)),
  );
}

const shareAColumn = (a: Mention, b: Mention): boolean => a.options.some(({ field }) => mayBeFrom(b, field));

const shareARelation = (a: Mention, b: Mention): boolean =>
  a.options.some(({ relation }) => b.options.some((other) => other.relation === relation));

const isOfNames = ({ field }: Option): boolean =>
  field !== undefined && (field.isUnique || field.read(0).tokens.every(({ capital }) => capital));

const isPartOfName = ({ partial, options }: Mention): boolean => partial === true && options.every(isOfNames);

/** "Bank of Kelby", "Priya K Nair", "Kelby-Tern". */
function joinsName({ text, word, capital, key, start }: Token, before: Mention): boolean {
  if (key === "-") return start === before.end;
  return CONNECTIVES.has(text.toLowerCase()) || (word !== undefined && capital);
}

/** Whether two pieces read as one name. */
function areJoined(parse: Parse, a: Mention, b: Mention): boolean {
  const between = parse.tokens.slice(a.last + 1, b.first);
  const [link] = between;
  if (link) return between.length === 1 && !!(a.partial || b.partial) && shareAColumn(a, b) && joinsName(link, a);
  if (shareAColumn(a, b)) return true;
  return (b.partial === true && !shareARelation(a, b)) || (isPartOfName(a) && isPartOfName(b));
}

/** A capitalised word beside a name makes it another name, even if the rulebook lists the word. */
function extendsName(parse: Parse, { last, options }: Mention): boolean {
  const at = last + 1;
  const token = parse.tokens[at];
  if (!token?.capital || !token.isContent || parse.used[at] || HONORIFICS.has(token.key)) return false;
  const isTitleCase = parse.statement.leads || parse.key(at + 1) === ":";
  const hits = hitsAt(parse, at);
  // A word that nothing knows is reported as such.
  if (isTitleCase || (!token.word?.list && hits.length === 0)) return false;
  return !hits.some((hit) => isFair(hit) && options.some(({ relation }) => relation.item === hit.relation.item));
}

/** Where the invented name that starts with this mention ends, if there is one. */
function endOfInvented(parse: Parse, mention: Mention, next: Mention | undefined): number | undefined {
  if (isNamePiece(parse, next) && areJoined(parse, mention, next) && !shareACell(mention, next)) return next.last;
  return extendsName(parse, mention) ? mention.last + 1 : undefined;
}

/** A name made of pieces of real names is an invented one. */
export function checkNames(parse: Parse): void {
  for (const [at, mention] of parse.mentions.entries()) {
    if (!isNamePiece(parse, mention)) continue;
    const last = endOfInvented(parse, mention, parse.mentions[at + 1]);
    if (last === undefined) continue;
    const { first, start } = mention;
    const end = parse.tokens[last]?.end ?? mention.end;
    parse.report("stitched-name", { start, end }, () => `No cell holds the name "${parse.words({ first, last })}".`);
  }
}
