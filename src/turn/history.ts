import type { Audit } from "../audit/index.js";
import { FactlatchError } from "../gate/index.js";
import type { Answer } from "./contract.js";
import { assistant, type Message, user } from "./model/client.js";

const REMEMBERED_TURNS = 20;

/**
 * A client names earlier answers by receipt id and the text comes from the vault. So it holds only what was shown
 * to this principal, a client cannot put words in the assistant's mouth, and erasure reaches it.
 */
export async function loadHistory(audit: Audit, receipts: readonly string[], principal: string): Promise<Message[]> {
  const messages: Message[] = [];
  for (const id of receipts.slice(-REMEMBERED_TURNS)) {
    const answer = await audit.answer(id, { principal }).catch((error) => {
      if (error.code !== "NOT_FOUND") throw error;
    });
    // `check` also records, but there the client wrote the evidence and so chose the text.
    if (answer?.id !== id || (answer.provenance as Answer["provenance"]).evidenceFrom !== "deployment") {
      throw new FactlatchError({
        code: "INVALID_REQUEST",
        message: "The history names an answer that this deployment did not give to this principal.",
        remedy: "Send the receipt id of each earlier ask or read.",
      });
    }
    const { content } = answer;
    if (content) messages.push(user(content.question ?? "Show me the records."), assistant(content.text));
  }
  return messages;
}
