import { LIMITS, type Outcome } from "../gate/index.js";
import { isObject } from "../gate/request.js";
import { isShown } from "../turn/contract.js";
import { type Answer, type CallOptions, type Deployment, instructions, showEvidence } from "../turn/index.js";
import type { ToolCall, TurnInput } from "./conversation.js";
import { parseExactly, stringifyExactly } from "./exact-json.js";

/** All that is read of a model's reply. The rest (reasoning, logprobs, citations, raw bodies) is never copied. */
export interface ModelReply<Call extends ToolCall = ToolCall> {
  readonly text: string;
  readonly calls: readonly Call[];
  /** The model ended by itself. A reply that was cut off may have lost a digit or a condition. */
  readonly finished: boolean;
}

/** What may leave. Every way in writes its response from this, and never from the model's. */
export interface Released<Call extends ToolCall = ToolCall> {
  /** The answer whose text is the reply's, if the reply has any. */
  readonly shown: Answer | undefined;
  readonly calls: readonly Call[];
  readonly answers: readonly Answer[];
  /** Sealed reasoning goes on only in a tool loop, and only if nothing failed: it may hold the draft. */
  readonly keepsReasoning: boolean;
}

export interface GuardOptions extends CallOptions {
  /** Asks the same model again, with this prompt alone and no tools. */
  readonly rescue?: ((prompt: string) => Promise<ModelReply>) | undefined;
}

/** A model writes these too, so they are held to a form that has no room for a sentence. */
const TOOL_NAME = /^[\w.:-]{1,128}$/;
const CALL_ID = /^[\w.:|+/=-]{1,2048}$/;

/** What Gemini accepts for a call that has no reasoning behind it. */
const NO_SIGNATURE = "skip_thought_signature_validator";

/** The model sees a tool's result as the caller wrote it, without the numbers that the guidance speaks of. */
const CITING_TOOLS =
  "- A tool's result has no row numbers. Its source id is its own `id` if it is marked as evidence, and otherwise " +
  "the tool's name: [find_orders], then [find_orders_2] for that tool's second result since the question.";

const WORST_FIRST: readonly Outcome[] = ["withheld", "abstained", "partial", "pass"];

/** `tool-calls`: the reply had no text and no outbound argument, so there was nothing to check or record. */
export function overallOutcome(answers: readonly Answer[]): Outcome | "tool-calls" {
  return WORST_FIRST.find((outcome) => answers.some((answer) => answer.outcome === outcome)) ?? "tool-calls";
}

/** What a response carries under `factlatch`. */
export function reportOf(answers: readonly Answer[]) {
  return {
    outcome: overallOutcome(answers),
    answers: answers.map(({ text: _text, ...verdict }) => verdict),
  };
}

/** The same on each step of a tool loop, which keeps a provider's prompt cache and thinking signatures valid. */
export function guidance({ gate }: Deployment, supplied: TurnInput["evidence"] = []): string {
  const rules = `${instructions(gate.policy)}\n${CITING_TOOLS}`;
  return supplied.length > 0 ? `${rules}\n\n${showEvidence(supplied)}` : rules;
}

/** An outbound call whose arguments cannot be read has none, and is refused for that. */
function argumentsOf({ input }: ToolCall): Record<string, unknown> {
  try {
    const value = parseExactly(input);
    return isObject(value) && Object.getPrototypeOf(value) === Object.prototype ? value : {};
  } catch {
    return {};
  }
}

function isWellFormed({ id, name, group = name }: ToolCall): boolean {
  return CALL_ID.test(id) && TOOL_NAME.test(name) && TOOL_NAME.test(group);
}

function faultOf({ text, calls, finished }: ModelReply): string | undefined {
  if (!finished) return "model-cut-off";
  if (text.length > LIMITS.draftCharacters) return "model-error";
  if (!calls.every(isWellFormed)) return "model-malformed";
  return calls.length === 0 && text.trim() === "" ? "model-empty" : undefined;
}

/** Takes one reply of the caller's model through the deployment. It resolves only once every record is durable. */
export async function guard<Call extends ToolCall>(
  deployment: Deployment,
  turn: TurnInput,
  reply: ModelReply<Call>,
  { rescue, ...options }: GuardOptions,
): Promise<Released<Call>> {
  const fault = faultOf(reply);
  if (fault || reply.calls.length === 0) {
    const rewrite = async (prompt: string): Promise<string | undefined> => {
      const second = await rescue?.(prompt);
      return second && !faultOf(second) ? second.text : undefined;
    };
    const answer = await (fault
      ? deployment.withhold(turn, fault, options)
      : deployment.check({ ...turn, draft: reply.text }, { ...options, rescue: rescue && rewrite }));
    return { shown: answer, calls: [], answers: [answer], keepsReasoning: false };
  }

  // Words beside a tool call ("Let me look that up.") are shown like any others. If they fail, the call goes without.
  const aside = reply.text.trim() === "" ? undefined : await deployment.check({ ...turn, draft: reply.text }, options);
  const answers = aside ? [aside] : [];
  const calls: Call[] = [];
  let shown = aside && isShown(aside.outcome) ? aside : undefined;
  for (const call of reply.calls) {
    const args = argumentsOf(call);
    const decision = await deployment.checkOutbound({ ...turn, tool: call.name, arguments: args }, options);
    answers.push(...decision.answers);
    if (!decision.allowed) shown = decision.answers.at(-1);
    else calls.push(decision.answers.length > 0 ? { ...call, input: stringifyExactly(decision.arguments) } : call);
  }
  const keepsReasoning = answers.every(({ outcome }) => outcome === "pass");
  const mustUnsign = !keepsReasoning && reply.calls.some(({ signature }) => signature);
  const released = mustUnsign ? calls.map((call) => ({ ...call, signature: NO_SIGNATURE })) : calls;
  return { shown, calls: released, answers, keepsReasoning };
}
