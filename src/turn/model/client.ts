import { setTimeout as sleep } from "node:timers/promises";
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  LanguageModelV3Reasoning,
  LanguageModelV3ToolCall,
} from "@ai-sdk/provider";
import { z } from "zod";
import type { Config } from "../config/schema.js";
import { TurnFailure } from "../failure.js";
import { isWhole, withoutThinking } from "./ending.js";

/** A model from any AI SDK provider, majors 6 and 7. */
export interface SdkModel {
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}

export type Message = LanguageModelV3Message;
export type ToolCall = LanguageModelV3ToolCall;

export interface Reply {
  readonly text: string;
  readonly calls: readonly ToolCall[];
  readonly reasoning: readonly LanguageModelV3Reasoning[];
}

export interface ToolDescription {
  readonly name: string;
  readonly description: string;
  /** JSON Schema. */
  readonly parameters: Record<string, unknown>;
}

export const system = (content: string): Message => ({ role: "system", content });
export const user = (text: string): Message => ({ role: "user", content: [{ type: "text", text }] });
export const assistant = (text: string): Message => ({ role: "assistant", content: [{ type: "text", text }] });

export function jsonSchemaOf(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

interface CallError {
  readonly statusCode?: number;
  readonly isRetryable?: boolean;
  readonly responseHeaders?: Record<string, string>;
}

const ADVICE: Readonly<Record<number, string>> = {
  400: " Check that the model supports tools and JSON Schema output, and that the evidence fits its context.",
  401: " Check the key, and apiKeyEnv.",
  404: " Check the model's name, and that its URL ends in /v1.",
};

/** A provider's error holds the request and the reply, so only its status survives. */
function failureOf({ statusCode }: CallError): TurnFailure {
  if (statusCode === 429) return new TurnFailure("model-rate-limited", "The model's server answered HTTP 429.");
  if (statusCode === undefined)
    return new TurnFailure(
      "model-error",
      "The model's server could not be reached. Check that it is running, and its URL.",
    );
  if (statusCode < 300)
    return new TurnFailure("model-error", "The model's server sent a reply that could not be read.");
  return new TurnFailure("model-error", `The model's server answered HTTP ${statusCode}.${ADVICE[statusCode] ?? ""}`);
}

/** The OpenAI-compatible provider stores Gemini's signature under its own name, and looks for it under "google". */
export function withSignatureForGemini(call: ToolCall): ToolCall {
  const { thoughtSignature } = Object.values(call.providerMetadata ?? {}).find((set) => set.thoughtSignature) ?? {};
  return thoughtSignature
    ? { ...call, providerMetadata: { google: { thoughtSignature }, ...call.providerMetadata } }
    : call;
}

/** Settles when the signal fires, even if the work ignores it. */
function abortable<T>(work: PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** One turn's use of a model. Every way that a call can go wrong is a `TurnFailure`. */
export class ModelClient {
  /** By its last call, where the provider says. */
  used: { inputTokens?: number | undefined; outputTokens?: number | undefined } = {};
  private readonly signal: AbortSignal;
  private readonly deadline: number;
  private readonly timeout: AbortSignal;

  constructor(
    private readonly model: SdkModel,
    private readonly config: Pick<Config, "model" | "turn">,
    cancelled?: AbortSignal,
  ) {
    const milliseconds = Math.ceil(config.turn.timeoutSeconds * 1000);
    this.deadline = Date.now() + milliseconds;
    this.timeout = AbortSignal.timeout(milliseconds);
    this.signal = cancelled ? AbortSignal.any([this.timeout, cancelled]) : this.timeout;
  }

  async reply(prompt: Message[], tools: readonly ToolDescription[] = []): Promise<Reply> {
    const offered = tools.map(({ name, description, parameters }) => ({
      type: "function" as const,
      name,
      description,
      inputSchema: parameters,
    }));
    return this.generate({ prompt, ...(offered.length > 0 && { tools: offered }) });
  }

  /** Schema-constrained output. Servers differ in how well they constrain, so it is validated here too. */
  async structured<T>(prompt: Message[], schema: z.ZodType<T>): Promise<T> {
    const responseFormat = { type: "json", name: "answer", schema: jsonSchemaOf(schema) } as const;
    const { text } = await this.generate({ prompt, responseFormat });
    try {
      return schema.parse(JSON.parse(text.trim().replace(/^```(?:json)?|```$/g, "")));
    } catch {
      throw new TurnFailure("model-malformed", "The model's reply did not fit the schema that it was given.");
    }
  }

  private async generate(options: LanguageModelV3CallOptions): Promise<Reply> {
    const { content, finishReason, usage } = await this.callWithRetries(options);
    this.used = { inputTokens: usage?.inputTokens?.total, outputTokens: usage?.outputTokens?.total };
    // What was cut off may be the condition or the "not" that made the rest true.
    if (!isWhole(finishReason)) {
      throw new TurnFailure("model-cut-off", `The model's reply was cut off (${finishReason.unified}).`);
    }
    const text = withoutThinking(content.map((part) => (part.type === "text" ? part.text : "")).join(""));
    const calls = content.filter((part) => part.type === "tool-call").map(withSignatureForGemini);
    if (calls.length === 0 && text.trim() === "") throw new TurnFailure("model-empty", "The model's reply was empty.");
    return { text, calls, reasoning: content.filter((part) => part.type === "reasoning") };
  }

  private async callWithRetries(options: LanguageModelV3CallOptions): Promise<LanguageModelV3GenerateResult> {
    const { temperature, maxOutputTokens } = this.config.model ?? {};
    const call = { ...options, temperature, maxOutputTokens, abortSignal: this.signal };
    for (let attempt = 0; ; attempt++) {
      this.stopIfOver();
      try {
        return await abortable((this.model as LanguageModelV3).doGenerate(call), this.signal);
      } catch (thrown) {
        this.stopIfOver();
        const error: CallError = Object(thrown);
        const pause = Number(error.responseHeaders?.["retry-after"]) * 1000 || 250 * 2 ** attempt;
        const hopeless =
          !error.isRetryable || attempt >= this.config.turn.retries || Date.now() + pause > this.deadline;
        if (hopeless) throw failureOf(error);
        await sleep(pause, undefined, { signal: this.signal }).catch(() => this.stopIfOver());
      }
    }
  }

  /** Called before each model call and each tool, so that a cancelled turn does nothing more. */
  stopIfOver(): void {
    if (this.timeout.aborted) {
      throw new TurnFailure("model-timeout", `The turn took over ${this.config.turn.timeoutSeconds} seconds.`);
    }
    if (this.signal.aborted) throw new TurnFailure("cancelled", "The caller cancelled the turn.");
  }
}
