import { likeness } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Passage } from "../../evidence/passages.js";
import { looksLikeVerb } from "../../values/sentences.js";
import type { Token } from "../../values/token.js";

const tokensOf = ({ heading, sentences }: Passage): Token[] => [
  ...heading,
  ...sentences.slice(0, 40).flatMap(({ tokens }) => tokens),
];
const isIn = (token: Token, others: readonly Token[]): boolean => others.some((other) => likeness(token, other) > 0);

/** The words before the first verb of a clause. */
export function subjectOf(tokens: readonly Token[], clause: number): Token[] {
  const first = tokens.findIndex((token) => token.clause === clause);
  const verb = tokens.findIndex((token, at) => at >= first && token.clause === clause && looksLikeVerb(tokens, at));
  const name = tokens.slice(
    first,
    tokens.findIndex((token, at) => at >= first && !token.isName),
  );
  return verb < 0 || (name.length > 0 && verb > first + name.length + 3)
    ? name
    : tokens.slice(first, verb).filter((token) => token.isContent);
}

/** The names that a segment is about but does not repeat: its clause's subject, a pronoun's, or a heading. */
function borrowedNames({ tokens, segment, topic }: Restatement): Token[] {
  const own = tokens.slice(segment.first, segment.end);
  let subject = subjectOf(tokens, tokens[segment.first]?.clause ?? 0);
  if (/^(?:he|she|his|her)$/.test(tokens[0]?.key ?? "")) return own.filter((token) => sortOf(token) === "name");
  for (
    let clause = (tokens[segment.first]?.clause ?? 0) - 1;
    clause >= 0 && subject.length === 0 && own[0]?.role === "and";
    clause--
  )
    subject = subjectOf(tokens, clause);
  const clause = tokens.filter((token) => token.clause === own[0]?.clause && token.start < (own[0]?.start ?? 0));
  const isContinued = own[0]?.role !== "and" && !own.some((token) => token.isName);
  const names = [...subject, ...own, ...(isContinued ? clause : [])].filter(
    (token) => (sortOf(token) === "name" || token.kind === "id") && !token.word?.list,
  );
  return names.length > 0 ? names : topic.filter((token) => sortOf(token) === "name" && !token.word?.list);
}

/** A first name from one person and a surname from another. */
function checkStitching(restatement: Restatement): void {
  const { tokens, library } = restatement;
  const partnerOf = (name: Token, step: number): Token[] =>
    library
      .sentencesWith(name)
      .slice(0, 20)
      .flatMap((sentence) =>
        sentence.tokens.flatMap((token, at) =>
          token.key === name.key && sentence.tokens[at + step]?.isName ? (sentence.tokens[at + step] as Token) : [],
        ),
      );
  for (const at of restatement.indexes()) {
    const [first, second] = [tokens[at] as Token, tokens[at + 1]];
    if (!first.isName || !second?.isName || first.word?.list || second.word?.list || restatement.statement.leads)
      continue;
    const [after, before] = [partnerOf(first, 1), partnerOf(second, -1)];
    const isTogether = library
      .sentencesWith(first)
      .some((sentence) =>
        sentence.tokens.some(
          (token, index) =>
            token.key === first.key &&
            sentence.tokens.slice(Math.max(0, index - 2), index + 4).some(({ key }) => key === second.key),
        ),
      );
    if (after.length > 0 && before.length > 0 && !isTogether && !library.isInHeading(first))
      restatement.report("stitched-name", at, `Nobody is called ${first.text} ${second.text}.`);
  }
}

/** What one passage says of its own subject is not true of another passage's. */
export function checkSubject(restatement: Restatement): void {
  checkStitching(restatement);
  const { source, sentence, library, tokens, topic, pairs, segment } = restatement;
  const [anchor] = pairs;
  const names = anchor ? borrowedNames(restatement).filter((name) => !isIn(name, source)) : [];
  if (!anchor || names.length === 0) return;
  const said = [...tokens.filter(({ clause }) => clause === tokens[segment.first]?.clause), ...topic];
  const isOwnName = (token: Token): boolean => sortOf(token) === "name" && !token.word?.list && !isIn(token, said);
  const subject = subjectOf(source, source[anchor.source]?.clause ?? 0);
  const here = tokensOf(sentence.passage);
  for (const name of names) {
    const homes = library.sentencesWith(name);
    const isForeign = !isIn(name, here);
    const elsewhere = isForeign
      ? library.passages
          .filter((passage) => isIn(name, passage.heading) || homes.some((home) => home.passage === passage))
          .slice(0, 5)
          .flatMap(tokensOf)
      : [];
    const isTitled = (token: Token): boolean => sentence.passage.heading.some(({ key }) => key === token.key);
    const sharesPart =
      homes.some((home) => isIn(name, subjectOf(home.tokens, 0))) &&
      (isIn(name, subjectOf(tokens, tokens[segment.first]?.clause ?? 0)) || !tokens.includes(name));
    const rivals = isForeign
      ? [...subject, ...[...source, ...segment.home.contextTokens].filter(isTitled)]
      : sharesPart && !subject.some((token) => token.isName && isIn(token, said))
        ? subject
        : [];
    const rival = rivals.find((token) => isOwnName(token) && !isIn(token, elsewhere));
    if (rival && (elsewhere.length > 0 || !isForeign)) {
      restatement.report(
        "blended-statement",
        tokens.includes(name) ? tokens.indexOf(name) : anchor.stated,
        `This is said of ${rival.text}, not of ${name.text}.`,
      );
      return;
    }
  }
}
