import type { Mention, Parse } from "../../binding/records/mention.js";
import { HONORIFICS, wordSet } from "../../rulebook/grammar.js";

const CONNECTIVES = wordSet("of & de van von der la le del for");

const isNamePiece = (parse: Parse, mention: Mention | undefined): mention is Mention =>
  mention?.kind === "text" && mention.token.capital && parse.tokens[mention.last]?.capital === true;

/** Whether one cell holds both pieces, as "Nair, Priya" does. */
function shareACell(a: Mention, b: Mention): boolean {
  return a.options.some((option) =>
    b.options.some((other) => other.field === option.field && option.rows?.some(other.test)),
  );
}

function areJoined(parse: Parse, a: Mention, b: Mention): boolean {
  const between = parse.tokens.slice(a.last + 1, b.first);
  const sameColumn = a.options.some(({ field }) => b.options.some((other) => other.field === field));
  const isFromElsewhere =
    b.partial === true && !a.options.some(({ relation }) => b.options.some((other) => other.relation === relation));
  if (between.length === 0 && isFromElsewhere) return true;
  if (!sameColumn)
    return (
      between.length === 0 &&
      a.partial === true &&
      b.partial === true &&
      [a, b].every(({ options }) =>
        options.every(({ field }) => field?.isUnique || field?.read(0).tokens.every((token) => token.capital)),
      )
    );
  if (between.length > 1 || (between.length === 1 && !a.partial && !b.partial)) return false;
  return between.every(
    (token) =>
      CONNECTIVES.has(token.text.toLowerCase()) ||
      (token.word && token.capital) ||
      (token.key === "-" && token.start === a.end),
  );
}

/** A capitalised word beside a name makes it another name, even if the rulebook lists the word. */
function extendsName(parse: Parse, { last, options }: Mention): boolean {
  const at = last + 1;
  const token = parse.tokens[at];
  if (
    !token?.capital ||
    at === 0 ||
    parse.used[at] ||
    !token.isContent ||
    HONORIFICS.has(token.key) ||
    !(token.word?.list || parse.hits[at]?.length)
  )
    return false;
  const isTitleCase = parse.statement.leads || parse.key(at - 1) === ":" || parse.key(at + 1) === ":";
  return (
    !isTitleCase &&
    !parse.hits[at]?.some(
      (hit) => hit.match >= 0.7 && options.some(({ relation }) => relation.item === hit.relation.item),
    )
  );
}

/** A name made of pieces of real names is an invented one. */
export function checkNames(parse: Parse): void {
  for (const [at, mention] of parse.mentions.entries()) {
    if (!isNamePiece(parse, mention)) continue;
    const next = parse.mentions[at + 1];
    const isStitched = isNamePiece(parse, next) && areJoined(parse, mention, next) && !shareACell(mention, next);
    const last = isStitched ? next.last : extendsName(parse, mention) ? mention.last + 1 : undefined;
    if (last === undefined) continue;
    const span = { start: mention.start, end: parse.tokens[last]?.end ?? mention.end };
    parse.report(
      "stitched-name",
      span,
      () => `No cell holds the name "${parse.words({ first: mention.first, last })}".`,
    );
  }
}
