import type { Library } from "../../binding/passages/library.js";
import type { Restatement } from "../../binding/passages/restatement.js";
import type { Token } from "../../values/token.js";
import { around, hasKey } from "../../values/token-queries.js";

const MOST_SENTENCES = 20;
/** In tokens, so that "Okafor, Ada" and "Ada M. Okafor" are "Ada Okafor". */
const REACH = { before: 2, after: 3 } as const;

const isProperName = (token: Token | undefined): token is Token => token?.isName === true && !token.word?.list;

/** Whether the evidence has another name just before, or just after, this one. */
function hasPartner(library: Library, name: Token, step: 1 | -1): boolean {
  const sentences = library.sentencesWith(name).slice(0, MOST_SENTENCES);
  return sentences.some(({ tokens }) => tokens.some(({ key }, at) => key === name.key && tokens[at + step]?.isName));
}

function areOnePerson(library: Library, first: Token, second: Token): boolean {
  const isBesideSecond = ({ key }: Token, at: number, tokens: readonly Token[]): boolean =>
    key === first.key && hasKey(around(tokens, at, REACH.before, REACH.after), second.key);
  return library.sentencesWith(first).some(({ tokens }) => tokens.some(isBesideSecond)) || library.isInHeading(first);
}

/** A first name from one person and a surname from another. */
export function checkStitchedNames(restatement: Restatement): void {
  const { tokens, library, statement } = restatement;
  if (statement.leads) return;
  for (const at of restatement.indexes) {
    const first = tokens[at];
    const second = tokens[at + 1];
    if (!isProperName(first) || !isProperName(second) || areOnePerson(library, first, second)) continue;
    if (hasPartner(library, first, 1) && hasPartner(library, second, -1))
      restatement.report("stitched-name", at, `Nobody is called ${first.text} ${second.text}.`);
  }
}
