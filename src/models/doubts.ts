import type { Tokenizer } from "@huggingface/tokenizers";
import type { Page } from "./contract.js";
import { piecesOf } from "./pieces.js";
import type { Session } from "./runtime.js";

/** Gives each piece its word's features and links, and each word the sum of its pieces' odds. */
export async function doubtsOn({ context, draft }: Page, tokenizer: Tokenizer, session: Session): Promise<number[]> {
  const features = [...context.features, ...draft.features];
  const { ids, words } = piecesOf(tokenizer, [...context.texts, ...draft.texts]);
  const ofContext = words.filter((word) => word < context.texts.length);
  const ofDraft = words.slice(ofContext.length).map((word) => word - context.texts.length);
  const links = new Uint16Array(ofDraft.length * words.length);
  for (const [row, from] of ofDraft.entries())
    for (let column = 0; column < words.length; column++)
      links[row * words.length + column] = draft.links[from * features.length + (words[column] as number)] as number;
  const { data } = await session.run({
    input_ids: { values: ids, dims: [ids.length] },
    features: { values: words.map((word) => features[word] as number), dims: [ids.length] },
    groups: {
      values: context.groups.flatMap((numbers) => ofContext.map((word) => numbers[word] as number)),
      dims: [context.groups.length, ofContext.length],
    },
    links: { values: links, dims: [ofDraft.length, ids.length] },
  });
  const odds = draft.texts.map(() => 0);
  for (const [at, word] of ofDraft.entries()) (odds[word] as number) += Math.exp(data[at] as number);
  return odds;
}
