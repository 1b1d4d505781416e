import { type Deployment, instructions, showEvidence } from "../turn/index.js";
import { type Entry, questionAt } from "./entries.js";
import type { TurnInput } from "./turn-evidence.js";

/** The model sees a tool's result as the caller wrote it, without the numbers that the guidance speaks of. */
const CITING_TOOLS =
  "- A tool's result has no row numbers. Its source id is its own `id` if it is marked as evidence, and otherwise " +
  "the tool's name: [find_orders], then [find_orders_2] for that tool's second result since the question.";

const CENTS =
  "- Give a field that is in cents as money, and never say cents: 1520000 under `balance_cents` is 15,200.00.";

export interface Guidance {
  /** For the system prompt. It is the same on every turn, which keeps a provider's prompt cache valid. */
  readonly rules: string;
  /** For the end of this turn's question. */
  readonly evidence: string | undefined;
}

export function guidanceFor({ gate }: Deployment, supplied: TurnInput["evidence"] = []): Guidance {
  return {
    rules: `${instructions(gate.policy)}\n${CITING_TOOLS}\n${CENTS}`,
    evidence:
      supplied.length > 0 ? `Evidence:\n\n${showEvidence(supplied, undefined, gate.policy.glossary)}` : undefined,
  };
}

/** A message's content with text after it. Parts stay as they are, with their cache marks. */
export function withText(content: unknown, text: string, type = "text"): unknown {
  return Array.isArray(content) ? [...content, { type, text }] : [content, text].filter(Boolean).join("\n\n");
}

/** How one protocol spells its messages. */
export interface MessageForm<Message> {
  entriesOf(message: Message): readonly Entry[];
  withText(message: Message, text: string): Message;
  withoutReasoning(message: Message): Message;
}

/**
 * Shows the evidence beside the question. The client's history lacks what earlier turns were shown, and a provider
 * refuses reasoning that was signed over other messages, so earlier turns go without theirs.
 */
export function withEvidence<Message>(
  messages: readonly Message[],
  { evidence }: Guidance,
  form: MessageForm<Message>,
): Message[] {
  const entries = messages.flatMap((message, at) => form.entriesOf(message).map((entry) => ({ entry, at })));
  const question = entries[questionAt(entries.map(({ entry }) => entry))]?.at ?? -1;
  return messages.map((message, at) => {
    if (at < question) return form.withoutReasoning(message);
    return at === question && evidence ? form.withText(message, evidence) : message;
  });
}
