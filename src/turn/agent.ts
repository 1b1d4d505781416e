import { type Evidence, FactlatchError } from "../gate/index.js";
import type { Scope } from "../sources/documents/contract.js";
import { parseJson } from "../sources/files/json.js";
import type { Answer } from "./contract.js";
import { TurnFailure } from "./failure.js";
import { type Message, type ModelClient, system, type ToolCall, type ToolDescription, user } from "./model/client.js";
import { showEvidence } from "./prompt/evidence.js";
import { instructions, questionPrompt } from "./prompt/instructions.js";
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

const ROLE =
  "Answer the user's question from the results of the tools. Fetch what you need first, even if an earlier turn " +
  "showed it.";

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
}

async function runCall(call: ToolCall, tools: readonly Tool[], turn: Turn): Promise<Outcome> {
  const tool = tools.find(({ name }) => name === call.toolName);
  const args = readArguments(call);
  if (!tool) return { call, echo: {}, result: "There is no such tool.", failed: true };
  if (!args) return { call, echo: {}, result: "The arguments must be one JSON object.", failed: true };
  const echo = tool.outbound ? {} : args;
  turn.progress({ step: tool.outbound ? "send" : "fetch", source: tool.name });
  try {
    const from = turn.evidence.length;
    for (const item of await tool.run(args)) turn.add(item);
    return { call, echo, result: showEvidence(turn.evidence, from), failed: false };
  } catch (error) {
    if (!(error instanceof FactlatchError) || error.code === "AUDIT_WRITE_FAILED") throw error;
    if (error.code === "INVALID_ARGUMENTS") return { call, echo, result: error.message, failed: true };
    throw new TurnFailure("source-error", error.message);
  }
}

/** Text that came with the calls is an unchecked draft, so it is left out. */
function stepMessages(outcomes: readonly Outcome[]): Message[] {
  const about = ({ toolCallId, toolName }: ToolCall) => ({ toolCallId, toolName });
  return [
    {
      role: "assistant",
      content: outcomes.map(({ call, echo }) => ({
        type: "tool-call",
        ...about(call),
        input: echo,
        providerOptions: call.providerMetadata,
      })),
    },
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

/** Lets the model call tools until it writes a draft, and judges that. */
async function draft({ turn, model, history }: Asking, tools: readonly Tool[], request: string): Promise<Judged> {
  const { config, gate } = turn.services;
  const messages = [system(`${ROLE}\n\n${instructions(gate.policy)}`), ...history, user(request)];
  let badSteps = 0;
  for (let step = 0; step < config.turn.maxSteps; step++) {
    turn.progress({ step: "model" });
    const { text, calls } = await model.reply(messages, tools);
    if (calls.length === 0) return turn.judge({ draft: text });
    if (calls.length > MAX_CALLS_A_STEP) break;
    const outcomes: Outcome[] = [];
    for (const call of calls) {
      model.stopIfOver();
      outcomes.push(await runCall(call, tools, turn));
    }
    badSteps = outcomes.every(({ failed }) => failed) ? badSteps + 1 : 0;
    if (badSteps === MAX_BAD_STEPS) throw new TurnFailure("model-malformed", "The model's tool calls kept failing.");
    messages.push(...stepMessages(outcomes));
  }
  throw new TurnFailure("model-loop", "The model kept calling tools and wrote no answer (turn.maxSteps).");
}

export function agent(toolsFor: (asking: Asking) => readonly Tool[]): Answerer {
  return (asking) => {
    const { turn, question } = asking;
    const tools = toolsFor(asking);
    const reading = tools.filter(({ outbound }) => !outbound);
    return turn.finish(
      () => draft(asking, tools, question),
      (classes) => draft(asking, reading, questionPrompt({ question, evidence: turn.evidence }, classes)),
    );
  };
}
