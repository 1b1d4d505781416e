import { type Evidence, FactlatchError } from "../gate/index.js";
import type { Scope } from "../sources/documents/contract.js";
import { parseJson } from "../sources/files/json.js";
import type { Answer } from "./contract.js";
import { TurnFailure } from "./failure.js";
import {
  type Message,
  type ModelClient,
  type Reply,
  system,
  type ToolCall,
  type ToolDescription,
  user,
} from "./model/client.js";
import { showEvidence } from "./prompt/evidence.js";
import { instructions, NOT_FOUND, questionPrompt } from "./prompt/instructions.js";
import type { Judged, Turn } from "./turn.js";

const MAX_CALLS_A_STEP = 100;
const MAX_BAD_STEPS = 3;

export interface Tool extends ToolDescription {
  /** It acts on the world. Its arguments are drafts, so they are never echoed, and a rescue does not offer it. */
  readonly outbound?: boolean;
  /** Throws a `FactlatchError`: `INVALID_ARGUMENTS` goes back to the model, and any other ends the turn. */
  run(args: Readonly<Record<string, unknown>>): Promise<readonly Evidence[]>;
}

/** One question on its way to an answer. */
export interface Asking {
  readonly turn: Turn;
  readonly question: string;
  /** Earlier questions and what was shown for them. */
  readonly history: readonly Message[];
  readonly model: ModelClient;
  /** Which documents it may use. Absent while none is indexed. */
  readonly scope?: Scope;
}

/** A way to answer, such as templates, a questionnaire or documents. It ends in `turn.finish`. */
export type Answerer = (asking: Asking) => Promise<Answer>;

/** Without the date a model cannot turn "this month" into arguments. Canada writes it as YYYY-MM-DD. */
const role = (): string =>
  "Answer the user's question from the results of the tools. Fetch what you need first, even if an earlier turn " +
  `showed it. Today is ${new Date().toLocaleDateString("en-CA")}: use that to choose arguments, but it is not evidence.`;

function readArguments({ input }: ToolCall): Record<string, unknown> | undefined {
  try {
    const args = parseJson(input.trim() || "{}", "arguments");
    return typeof args === "object" && args !== null && !Array.isArray(args) ? { ...args } : undefined;
  } catch {
    return undefined;
  }
}

interface Outcome {
  readonly call: ToolCall;
  /** What the model is later told that it sent. */
  readonly echo: unknown;
  readonly result: string;
  readonly failed: boolean;
  readonly outbound?: boolean;
}

async function runCall(call: ToolCall, tools: readonly Tool[], turn: Turn): Promise<Outcome> {
  const tool = tools.find(({ name }) => name === call.toolName);
  const args = readArguments(call);
  if (!tool) return { call, echo: {}, result: "There is no such tool.", failed: true };
  const { outbound } = tool;
  if (!args) return { call, outbound, echo: {}, result: "The arguments must be one JSON object.", failed: true };
  const echo = outbound ? {} : args;
  turn.progress({ step: outbound ? "send" : "fetch", source: tool.name });
  try {
    const added = (await tool.run(args)).map((item) => turn.add(item));
    return {
      call,
      outbound,
      echo,
      result: showEvidence(turn.evidence, added, turn.services.gate.policy.glossary),
      failed: false,
    };
  } catch (error) {
    if (!(error instanceof FactlatchError) || error.code === "AUDIT_WRITE_FAILED") throw error;
    if (error.code !== "INVALID_ARGUMENTS") throw new TurnFailure("source-error", error.message);
    turn.progress({ step: "refused", source: tool.name });
    return { call, outbound, echo, result: error.message, failed: true };
  }
}

/**
 * Text that came with the calls is an unchecked draft, so it is left out. Reasoning models refuse a call that comes
 * back without its reasoning, so that stays until this attempt ends, less its text where it led to a refused message.
 */
function stepMessages({ reasoning }: Reply, outcomes: readonly Outcome[]): Message[] {
  const about = ({ toolCallId, toolName }: ToolCall) => ({ toolCallId, toolName });
  const refused = outcomes.some(({ outbound, failed }) => outbound && failed);
  const thoughts = reasoning.map(({ type, text, providerMetadata }) => ({
    type,
    text: refused ? "" : text,
    providerOptions: providerMetadata,
  }));
  const calls = outcomes.map(({ call, echo }) => ({
    type: call.type,
    ...about(call),
    input: echo,
    providerOptions: call.providerMetadata,
  }));
  return [
    { role: "assistant", content: [...thoughts, ...calls] },
    {
      role: "tool",
      content: outcomes.map(({ call, result, failed }) => ({
        type: "tool-result",
        ...about(call),
        output: { type: failed ? "error-text" : "text", value: result },
      })),
    },
  ];
}

/** Lets the model call tools until it writes a draft. */
async function write({ turn, model, history }: Asking, tools: readonly Tool[], request: string): Promise<string> {
  const { config, gate } = turn.services;
  const messages = [system(`${role()}\n\n${instructions(gate.policy)}`), ...history, user(request)];
  let badSteps = 0;
  for (let stepsLeft = config.turn.maxSteps; stepsLeft > 0; ) {
    turn.progress({ step: "model" });
    const reply = await model.reply(messages, tools);
    const { text, calls } = reply;
    if (calls.length === 0) return text;
    if (calls.length > MAX_CALLS_A_STEP) break;
    const outcomes: Outcome[] = [];
    for (const call of calls) {
      model.stopIfOver();
      outcomes.push(await runCall(call, tools, turn));
    }
    badSteps = outcomes.every(({ failed }) => failed) ? badSteps + 1 : 0;
    if (badSteps === MAX_BAD_STEPS) throw new TurnFailure("model-malformed", "The model's tool calls kept failing.");
    // Sending is bounded by one message to each recipient, and must not stop halfway down the list.
    if (!outcomes.some(({ outbound, failed }) => outbound && !failed)) stepsLeft--;
    messages.push(...stepMessages(reply, outcomes));
  }
  throw new TurnFailure("model-loop", "The model kept calling tools and wrote no answer (turn.maxSteps).");
}

export function agent(toolsFor: (asking: Asking) => readonly Tool[]): Answerer {
  return (asking) => {
    const { turn, question } = asking;
    const tools = toolsFor(asking);
    const reading = tools.filter(({ outbound }) => !outbound);
    async function attempt(): Promise<Judged> {
      const draft = await write(asking, tools, question);
      return draft.trim() === NOT_FOUND ? turn.present(NOT_FOUND, "abstained") : turn.judge({ draft });
    }
    async function rescue(classes: readonly string[]): Promise<Judged> {
      const draft = await write(
        asking,
        reading,
        questionPrompt({ question, evidence: turn.evidence }, classes, turn.services.gate.policy.glossary),
      );
      // The first draft found something to say, so the evidence serves the reader better than "not found".
      if (draft.trim() === NOT_FOUND) throw new TurnFailure("model-empty", "The rescue gave no answer.");
      return turn.judge({ draft });
    }
    return turn.finish(attempt, rescue);
  };
}
