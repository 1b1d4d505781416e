/** The one path from a reply and its conversation to a verdict and a record, for the proxy and all middleware. */

import { LIMITS } from "../gate/index.js";
import { isObject } from "../gate/request.js";
import type { GatedFields } from "../turn/config/outbound.js";
import { isShown, isWhole } from "../turn/contract.js";
import { checkFields } from "../turn/gated-fields.js";
import type { Answer, CallOptions, Checks } from "../turn/index.js";
import { withoutThinking } from "../turn/model/ending.js";
import type { Conversation } from "./conversation.js";
import type { ToolCall } from "./entries.js";
import { parseStrictly, stringifyExactly } from "./exact-json.js";
import { bareId, isOpaque, unsigned } from "./reasoning.js";

/** All that is read of a model's reply. The rest (reasoning, logprobs, citations, raw bodies) is never copied. */
export interface ModelReply<Call extends ToolCall = ToolCall> {
  readonly text: string;
  readonly calls: readonly Call[];
  /** The model ended by itself. A reply that was cut off may have lost a digit or a condition. */
  readonly finished: boolean;
}

/** What may leave. Every way in writes its response from this, and never from the model's. */
export interface Released<Call extends ToolCall = ToolCall> {
  /** The reply's text, if it has any, and the record of that. */
  readonly shown: { readonly text: string; readonly receipt: Answer["receipt"] } | undefined;
  /** The text is a fallback where JSON was asked for, so it goes out as the protocol's refusal. */
  readonly refused: boolean;
  readonly calls: readonly Call[];
  readonly answers: readonly Answer[];
}

export interface GuardOptions extends CallOptions {
  /** Asks the same model again, with its system prompt, this prompt and no tools. */
  readonly rescue?: ((prompt: string) => Promise<ModelReply>) | undefined;
}

const MOST_CALLS = 256;
const LONGEST_ID = 2048;

/** JSON that cannot be read has no fields, and is refused for that. */
function jsonOf(text: string): unknown {
  try {
    return parseStrictly(text);
  } catch {
    return {};
  }
}

function argumentsOf({ input }: ToolCall): Record<string, unknown> {
  const value = jsonOf(input);
  return isObject(value) && Object.getPrototypeOf(value) === Object.prototype ? value : {};
}

/** A model writes all of these. The names must be the client's own, and the rest must have no room for a sentence. */
function wasOffered(call: ToolCall, { tools }: Conversation): boolean {
  const { id, name, group, signature = id } = call;
  const offered = tools.some((tool) => tool.group === group && (tool.name === name || (!tool.name && isOpaque(name))));
  return offered && isOpaque(id) && isOpaque(signature) && bareId(call).length <= LONGEST_ID;
}

function faultOf({ text, calls, finished }: ModelReply, conversation: Conversation): string | undefined {
  if (!finished) return "model-cut-off";
  if (text.length > LIMITS.draftCharacters) return "model-error";
  if (calls.length > MOST_CALLS || !calls.every((call) => wasOffered(call, conversation))) return "model-malformed";
  return calls.length === 0 && text.trim() === "" ? "model-empty" : undefined;
}

/** A piece of a reply once checked. If it failed, it has no text, and its last answer is the fallback. */
interface Piece {
  readonly text?: string;
  readonly answers: readonly Answer[];
}

class Checker {
  constructor(
    private readonly checks: Checks,
    private readonly conversation: Conversation,
    private readonly options: CallOptions,
  ) {}

  withhold(findingClass: string): Promise<Answer> {
    return this.checks.withhold(this.conversation.turn, findingClass, this.options);
  }

  async text(draft: string, rescue?: (prompt: string) => Promise<string | undefined>): Promise<Piece> {
    const { structured } = this.conversation;
    if (structured) return this.json(draft, structured);
    const answer = await this.checks.check({ ...this.conversation.turn, draft }, { ...this.options, rescue });
    return { text: isShown(answer.outcome) ? answer.text : undefined, answers: [answer] };
  }

  async call(call: ToolCall): Promise<Piece> {
    const { structured, turn, tools } = this.conversation;
    if (structured && tools.some(({ name, answers }) => answers && name === call.name)) {
      return this.json(call.input, structured);
    }
    const outbound = { ...turn, tool: call.name, arguments: argumentsOf(call) };
    const decision = await this.checks.checkOutbound(outbound, this.options);
    const { answers } = decision;
    if (!decision.allowed) return { answers };
    return { text: answers.length > 0 ? stringifyExactly(decision.arguments) : call.input, answers };
  }

  private async json(text: string, fields: GatedFields): Promise<Piece> {
    const decision = await checkFields(jsonOf(text), fields, {
      check: (draft) => this.checks.check({ ...this.conversation.turn, draft }, this.options),
      withhold: (findingClass) => this.withhold(findingClass),
    });
    return { text: decision.allowed ? stringifyExactly(decision.arguments) : undefined, answers: decision.answers };
  }
}

function shownOf({ text, answers }: Piece): Released["shown"] {
  const last = answers.at(-1) as Answer;
  return { text: text ?? last.text, receipt: last.receipt };
}

const answerOf = <Call extends ToolCall>(reply: ModelReply<Call>): ModelReply<Call> => ({
  ...reply,
  text: withoutThinking(reply.text),
});

/** Takes one reply of the caller's model through the deployment. It resolves only once every record is durable. */
export async function guard<Call extends ToolCall>(
  checks: Checks,
  conversation: Conversation,
  given: ModelReply<Call>,
  { rescue, ...options }: GuardOptions,
): Promise<Released<Call>> {
  const checker = new Checker(checks, conversation, { ...options, origins: conversation.origins });
  const wantsJson = conversation.structured !== undefined;
  const reply = answerOf(given);
  const fault = faultOf(reply, conversation);
  if (fault || reply.calls.length === 0) {
    const rewrite =
      rescue &&
      (async (prompt: string): Promise<string | undefined> => {
        const second = answerOf(await rescue(prompt));
        return faultOf(second, conversation) ? undefined : second.text;
      });
    const piece: Piece = fault ? { answers: [await checker.withhold(fault)] } : await checker.text(reply.text, rewrite);
    return { shown: shownOf(piece), refused: wantsJson && !piece.text, calls: [], answers: piece.answers };
  }

  // Words beside a tool call ("Let me look that up.") are shown like any others. If they fail, the call goes without.
  const aside = reply.text.trim() === "" ? undefined : await checker.text(reply.text);
  const answers = [...(aside?.answers ?? [])];
  const passed: Call[] = [];
  let stopped: Piece | undefined;
  for (const call of reply.calls) {
    const piece = await checker.call(call);
    answers.push(...piece.answers);
    if (piece.text === undefined) stopped = piece;
    else passed.push({ ...call, input: piece.text });
  }
  const signed = reply.calls.some(({ signature }) => signature);
  const calls = answers.every(({ outcome }) => isWhole(outcome))
    ? passed
    : passed.map((call) => unsigned(call, signed));
  // A refusal ends the turn, so where JSON is wanted the fallback cannot stand beside the calls that go on.
  const told = stopped && !(wantsJson && calls.length > 0) ? stopped : aside?.text ? aside : undefined;
  return { shown: told && shownOf(told), refused: wantsJson && calls.length === 0, calls, answers };
}
