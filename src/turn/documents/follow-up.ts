import { carriesMeaning, termsOf } from "../../sources/documents/rank/terms.js";
import type { Message } from "../model/client.js";

const LEANS_BACK =
  /^\W*(?:and|but|so|then|what about|how about)\b|\b(?:it|its|they|them|their|he|she|those|these|the same|(?:that|this)(?=\W*$| (?:one|is|was|be|appl|chang|includ|mean|cover))|(?:is|was|does|did|has|can|will) (?:that|this))\b/i;
/** A longer question names its own subject, whatever its pronouns. */
const MOST_TELLING_WORDS = 4;
const SEARCH_CHARACTERS = 2000;

function isFollowUp(question: string): boolean {
  const telling = termsOf(question).filter(carriesMeaning).length;
  return telling === 0 || (telling <= MOST_TELLING_WORDS && LEANS_BACK.test(question));
}

/** What to search for. "Was it changed later?" takes in the earlier questions, back to one that stands alone. */
export function withConversation(question: string, history: readonly Message[]): string {
  const asked = history.flatMap((message) =>
    message.role === "user" ? message.content.flatMap((part) => (part.type === "text" ? part.text : [])) : [],
  );
  let [query, latest] = [question, question];
  for (const earlier of asked.reverse()) {
    if (!isFollowUp(latest) || query.length + earlier.length >= SEARCH_CHARACTERS) break;
    // Search gives less weight to what follows a question mark.
    [query, latest] = [`${earlier.replaceAll("?", "")} ${query}`, earlier];
  }
  return query;
}
