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
  return verb < 0 ? [] : tokens.slice(first, verb).filter((token) => token.isContent);
}

/** The names that a segment is about but does not repeat: its clause's subject, a pronoun's, or a heading. */
function borrowedNames({ tokens, segment, topic }: Restatement): Token[] {
  const own = tokens.slice(segment.first, segment.end);
  let subject = subjectOf(tokens, tokens[segment.first]?.clause ?? 0);
  for (
    let clause = (tokens[segment.first]?.clause ?? 0) - 1;
    clause >= 0 && subject.length === 0 && own[0]?.role === "and";
    clause--
  )
    subject = subjectOf(tokens, clause);
  const names = [...subject, ...own].filter(
    (token) => (sortOf(token) === "name" || token.kind === "id") && !token.word?.list,
  );
  return names.length > 0 ? names : topic.filter((token) => sortOf(token) === "name" && !token.word?.list);
}

/** What one passage says of its own subject is not true of another passage's. */
export function checkSubject(restatement: Restatement): void {
  const { source, sentence, library, tokens, topic, pairs } = restatement;
  const names = borrowedNames(restatement);
  const [anchor] = pairs;
  if (!anchor || names.length === 0) return;
  const here = tokensOf(sentence.passage);
  const said = [...tokens, ...topic];
  const isOwnName = (token: Token): boolean =>
    token.capital && !token.word?.list && token.isContent && sortOf(token) === "name" && !isIn(token, said);
  const ownSubject = subjectOf(source, source[anchor.source]?.clause ?? 0).filter(
    (token) => token.isName && isOwnName(token),
  );
  for (const name of names.filter((one) => !isIn(one, source))) {
    const homes = library.sentencesWith(name);
    const isForeign = !isIn(name, here);
    const isSubject = (others: readonly Token[]): boolean => isIn(name, subjectOf(others, 0));
    const rivals =
      ownSubject.length > 0 &&
      (isForeign || isSubject(tokens) || !tokens.includes(name)) &&
      homes.some((home) => isSubject(home.tokens) || isForeign)
        ? ownSubject
        : isForeign
          ? restatement.segment.home.contextTokens.filter(
              (token) =>
                token.isName && isOwnName(token) && sentence.passage.heading.some((word) => word.key === token.key),
            )
          : [];
    const elsewhere = isForeign
      ? library.passages
          .filter((passage) => isIn(name, passage.heading) || homes.some((home) => home.passage === passage))
          .slice(0, 5)
          .flatMap(tokensOf)
      : [];
    const rival = rivals.find((token) => !isIn(token, elsewhere));
    if (
      rival &&
      !names.some(
        (other) =>
          other !== name &&
          isIn(other, source) &&
          Math.abs(tokens.indexOf(other) - tokens.indexOf(name)) > 1 &&
          isIn(other, subjectOf(source, 0)),
      )
    ) {
      return restatement.report(
        "blended-statement",
        tokens.includes(name) ? tokens.indexOf(name) : anchor.stated,
        `This is said of ${rival.text}, not of ${name.text}.`,
      );
    }
  }
}
