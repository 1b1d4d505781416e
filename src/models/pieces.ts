import type { Tokenizer } from "@huggingface/tokenizers";
import type { Page } from "./contract.js";

/** The vocabulary's ids for some words, and the word that each came from. */
export interface Pieces {
  readonly ids: number[];
  readonly words: number[];
}

const CONTROLS = new Set(["[CLS]", "[SEP]"]);
/** Only an encoded blob is longer, and its start says as much as the rest. */
const MOST_PIECES = 12;

/** Words are split one by one, since the tokenizer gives no offsets. A bracket is a word, so no text spells a control. */
export function piecesOf(tokenizer: Tokenizer, texts: Page["draft"]["texts"]): Pieces {
  const unknown = tokenizer.token_to_id("[UNK]") as number;
  const split = (text: string): string[] =>
    CONTROLS.has(text) ? [text] : (tokenizer.model?.([text.normalize("NFKC").replace(" ", "▁")]) ?? []);
  const pieces = texts.map((text) => split(text).slice(0, MOST_PIECES));
  return {
    ids: pieces.flat().map((piece) => tokenizer.token_to_id(piece) ?? unknown),
    words: pieces.flatMap((own, word) => own.map(() => word)),
  };
}
