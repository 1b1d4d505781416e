/** Where two passages answer one thing in different ways, an answer is taken from the one that the draft is about. */
import { isIn } from "../claims/alignment.js";
import type { Reading } from "../claims/reading.js";
import type { Passage, Sentence } from "../evidence/passages.js";
import { AFFINITY } from "../rulebook/affinity.js";
import type { Token } from "../values/token.js";
import type { Ledger } from "./ledger.js";
import { isTelling } from "./restatement/restated.js";

const wordsOf = ({ tokens }: Sentence): Token[] => tokens.filter((token) => token.word && token.isContent);

function areAlike(sentence: Sentence, other: Sentence): boolean {
  if (other.passage === sentence.passage || other.passage.cell || sentence.passage.cell) return false;
  const [own, theirs] = [wordsOf(sentence), wordsOf(other)];
  const shared = own.filter(({ term }) => theirs.some((token) => token.term === term)).length;
  return shared > 1 && shared * 2 >= Math.min(own.length, theirs.length);
}

/** How many more of a statement's words only the first passage has, than only the second. */
function leaning(reading: Reading | undefined, own: Passage, other: Passage, except: Token, phrase?: number): number {
  const isFrom = (token: Token, passage: Passage): boolean =>
    isIn(token, passage.heading) ||
    !!reading?.hits[token.at]?.some(
      ({ owner, affinity }) => owner.sentence.passage === passage && affinity >= AFFINITY.kin,
    );
  const words =
    reading?.tokens.filter(
      (token) => token !== except && isTelling(token) && token.phrase === (phrase ?? token.phrase),
    ) ?? [];
  return words.reduce((sum, token) => sum + Number(isFrom(token, own)) - Number(isFrom(token, other)), 0);
}

/** `word` rests on `sentence`, and each of `others` says otherwise. */
export function checkLookAlikes(word: Token, sentence: Sentence, others: readonly Sentence[], ledger: Ledger): void {
  const { reading, session } = ledger;
  const { passage } = sentence;
  const other = others.find((one) => areAlike(sentence, one))?.passage;
  if (!other || reading.context.cited.some(({ item }) => item.id === passage.item.id)) return;
  const { parent, previous, question } = reading.context;
  session.afterwards.push(() => {
    // The nearest words that lean either way decide.
    const around = [reading, parent, question, previous, ledger.next?.reading];
    const lean =
      leaning(reading, passage, other, word, word.phrase) ||
      (around.map((one) => leaning(one, passage, other, word)).find(Boolean) ?? 0);
    const findingClass = word.isValue ? "misattributed-value" : "blended-statement";
    if (lean < 0)
      ledger.doubt(
        findingClass,
        word,
        () => `This is from ${passage.item.id}, and the words round it point to ${other.item.id}.`,
      );
  });
}
