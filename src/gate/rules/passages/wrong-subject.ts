import { openingOf } from "../../binding/passages/library.js";
import { isAmong } from "../../binding/passages/match.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import { subjectOf } from "../../binding/passages/setting.js";
import { sortOf } from "../../binding/passages/slots.js";
import type { Passage } from "../../evidence/passages.js";
import { wordSet } from "../../rulebook/grammar.js";
import type { Token } from "../../values/token.js";
import { hasKey, isOneOf } from "../../values/token-queries.js";

const PERSONAL = wordSet("he she his her");
const MOST_PASSAGES = 5;

const wordsIn = (passage: Passage): Token[] =>
  passage.heading.concat(...openingOf(passage).map(({ tokens }) => tokens));
const isProperName = (token: Token): boolean => sortOf(token) === "name" && !token.word?.list;
const clauseOf = ({ tokens, segment }: Restatement): number => (tokens[segment.first] as Token).clause;

/** A clause that opens on "and" and has no subject takes an earlier clause's. */
function subjectAt(tokens: readonly Token[], opening: Token): Token[] {
  let subject = subjectOf(tokens, opening.clause);
  if (opening.role !== "and") return subject;
  for (let clause = opening.clause - 1; clause >= 0 && subject.length === 0; clause--)
    subject = subjectOf(tokens, clause);
  return subject;
}

/** The names that a segment is about: its own, its clause's subject, or else a pronoun's or a heading's. */
function namesOf({ tokens, segment, topic }: Restatement): Token[] {
  const own = tokens.slice(segment.first, segment.end);
  if (isOneOf(tokens[0], PERSONAL)) return own.filter((token) => sortOf(token) === "name");
  const opening = own[0] as Token;
  const isContinued = opening.role !== "and" && !own.some(({ isName }) => isName);
  const earlier = isContinued
    ? tokens.filter(({ clause, start }) => clause === opening.clause && start < opening.start)
    : [];
  const names = [...subjectAt(tokens, opening), ...own, ...earlier].filter(
    (token) => isProperName(token) || token.kind === "id",
  );
  return names.length > 0 ? names : topic.filter(isProperName);
}

/** For a name from other passages: this one's subject and the names of its title, unless those passages have them. */
function rivalsOfStranger(
  { library, source, sentence, home }: Restatement,
  name: Token,
  subject: readonly Token[],
): Token[] {
  const homes = library.sentencesWith(name);
  const others = library.passages.filter(
    (passage) => isAmong(name, passage.heading) || homes.some((one) => one.passage === passage),
  );
  if (others.length === 0) return [];
  const elsewhere = others.slice(0, MOST_PASSAGES).flatMap(wordsIn);
  const titled = source.concat(home.context).filter(({ key }) => hasKey(sentence.passage.heading, key));
  return subject.concat(titled).filter((token) => !isAmong(token, elsewhere));
}

/** A name that is the subject of some sentence of the evidence, and of this clause of the draft. */
function isOtherSubject(restatement: Restatement, name: Token): boolean {
  const { tokens, library } = restatement;
  if (tokens.includes(name) && !isAmong(name, subjectOf(tokens, clauseOf(restatement)))) return false;
  return library.sentencesWith(name).some((sentence) => isAmong(name, subjectOf(sentence.tokens, 0)));
}

/** What one sentence or passage says of its own subject is not true of another's. */
export function checkWrongSubject(restatement: Restatement): void {
  const { source, sentence, tokens, topic, pairs } = restatement;
  const [anchor] = pairs;
  if (!anchor) return;
  const names = namesOf(restatement).filter((name) => !isAmong(name, source));
  if (names.length === 0) return;
  const said = tokens.filter(({ clause }) => clause === clauseOf(restatement)).concat(topic);
  const subject = subjectOf(source, (source[anchor.source] as Token).clause);
  const isSubjectSaid = subject.some((token) => token.isName && isAmong(token, said));
  const here = wordsIn(sentence.passage);
  const rivalsOf = (name: Token): Token[] => {
    if (!isAmong(name, here)) return rivalsOfStranger(restatement, name, subject);
    return !isSubjectSaid && isOtherSubject(restatement, name) ? subject : [];
  };
  for (const name of names) {
    const rival = rivalsOf(name).find((token) => isProperName(token) && !isAmong(token, said));
    if (!rival) continue;
    const at = tokens.includes(name) ? tokens.indexOf(name) : anchor.stated;
    restatement.report("blended-statement", at, `This is said of ${rival.text}, not of ${name.text}.`);
    return;
  }
}
