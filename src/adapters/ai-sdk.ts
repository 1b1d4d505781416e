import {
  APICallError,
  type LanguageModelV3CallOptions as CallOptions,
  type LanguageModelV3Content as Content,
  type LanguageModelV3GenerateResult as Generated,
  type LanguageModelV3Message as Message,
  type LanguageModelV3StreamPart as StreamPart,
} from "@ai-sdk/provider";
import { type Entry, readTurn, refusals, type ToolCall } from "../relay/conversation.js";
import { guard, guidance, type ModelReply, reportOf } from "../relay/guard.js";
import { providerError } from "../relay/provider-error.js";
import { textsOf } from "../relay/tool-results.js";
import type { Deployment } from "../turn/index.js";
import { type AdapterOptions, modelFailed } from "./options.js";

export type { AdapterOptions };

interface Model {
  doGenerate(params: CallOptions): PromiseLike<Generated>;
  doStream(params: CallOptions): PromiseLike<{ stream: ReadableStream<StreamPart> }>;
}

type Generate = (params: CallOptions) => PromiseLike<Generated>;

/** Majors 6 and 7 of the SDK each have their own types for one shape, so the parameters here suit either. */
export interface GateMiddleware {
  readonly specificationVersion: "v3";
  wrapGenerate(options: { params: object; model: object }): Promise<never>;
  wrapStream(options: { params: object; model: object }): Promise<never>;
}

function entriesOf(message: Message): Entry[] {
  if (message.role === "user") return [{ role: "user", text: textsOf(message.content).join("\n") }];
  if (message.role === "system") return [];
  return message.content.flatMap((part): Entry[] => {
    if (part.type === "tool-call") {
      const call = { id: part.toolCallId, name: part.toolName, input: JSON.stringify(part.input) };
      return [{ role: "assistant", calls: [call] }];
    }
    if (part.type !== "tool-result") return [];
    const { output } = part;
    if (output.type !== "json" && output.type !== "text" && output.type !== "content") return [];
    const texts = output.type === "json" ? [JSON.stringify(output.value)] : textsOf(output.value);
    return [{ role: "result", callId: part.toolCallId, texts }];
  });
}

function prepare(params: CallOptions, advice: string | undefined): CallOptions {
  const { prompt, tools, responseFormat, providerOptions = {} } = params;
  const continues = Object.values(providerOptions).some((set) => set?.previousResponseId || set?.conversation);
  // Azure's provider reads OpenAI's options unless it is given its own.
  const storing = providerOptions.azure ? ["openai", "azure"] : ["openai"];
  const unstored = storing.map((name) => [name, { ...providerOptions[name], store: false }]);
  if (responseFormat?.type === "json") throw refusals.structured();
  if (tools?.some(({ type }) => type !== "function")) throw refusals.hosted();
  if (continues) throw refusals.stored();
  if (prompt.at(-1)?.role === "assistant") throw refusals.prefill();
  const afterSystem = prompt.findIndex(({ role }) => role !== "system");
  return {
    ...params,
    prompt: advice ? prompt.toSpliced(afterSystem, 0, { role: "system", content: advice }) : prompt,
    providerOptions: { ...providerOptions, ...Object.fromEntries(unstored) },
  };
}

/** A provider's error holds its raw response. This one keeps what the SDK needs to decide on a retry. */
function withoutDraft(error: unknown, { abortSignal }: CallOptions): unknown {
  if (abortSignal?.aborted) return abortSignal.reason;
  if (!APICallError.isInstance(error)) return modelFailed(error);
  const { url, statusCode, isRetryable, responseHeaders = {}, responseBody = "" } = error;
  return new APICallError({
    message: statusCode ? providerError(statusCode, responseBody).message : "The model's server could not be reached.",
    requestBodyValues: undefined,
    responseHeaders: Object.fromEntries(Object.entries(responseHeaders).filter(([name]) => /^retry-after/.test(name))),
    url,
    statusCode,
    isRetryable,
  });
}

async function collect(model: Model, params: CallOptions): Promise<Generated> {
  const content: Content[] = [];
  let warnings: Generated["warnings"] = [];
  let end: Pick<Generated, "usage" | "finishReason"> | undefined;
  for await (const part of (await model.doStream(params)).stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "stream-start") warnings = part.warnings;
    if (part.type === "text-delta") content.push({ type: "text", text: part.delta });
    if (part.type === "tool-call") content.push(part);
    if (part.type === "finish") end = part;
    if (part.type === "reasoning-start" || part.type === "reasoning-delta") {
      content.push({ type: "reasoning", text: "", providerMetadata: part.providerMetadata });
    }
  }
  if (!end) throw new Error("The stream ended early.");
  return { content, warnings, usage: end.usage, finishReason: end.finishReason };
}

function replyOf({ content, finishReason }: Generated): ModelReply {
  const calls = content.flatMap((part) => (part.type === "tool-call" && !part.providerExecuted ? [part] : []));
  return {
    text: textsOf(content).join(""),
    calls: calls.map(({ toolCallId, toolName, input, providerMetadata }) => ({
      id: toolCallId,
      name: toolName,
      input,
      signature: providerMetadata?.google?.thoughtSignature?.toString(),
    })),
    finished: finishReason.unified === "stop" || finishReason.unified === "tool-calls",
  };
}

/** Anthropic needs its thinking back inside a tool loop. The signature is ciphertext; the text is left out. */
function sealedReasoning(part: Content): Content[] {
  const { signature, redactedData } = (part.type === "reasoning" && part.providerMetadata?.anthropic) || {};
  if (!signature && !redactedData) return [];
  return [{ type: "reasoning", text: "", providerMetadata: { anthropic: { signature, redactedData } } }];
}

function writeCall({ id, name, input, signature }: ToolCall): Content {
  const providerMetadata = signature ? { google: { thoughtSignature: signature } } : undefined;
  return { type: "tool-call", toolCallId: id, toolName: name, input, providerMetadata };
}

function partsOf({ content, warnings, usage, finishReason, providerMetadata }: Generated): StreamPart[] {
  const parts = content.flatMap((part, at): StreamPart[] => {
    if (part.type !== "text" && part.type !== "reasoning") return [part];
    const { type, text, providerMetadata } = part;
    const id = String(at);
    return [
      { type: `${type}-start`, id, providerMetadata },
      { type: `${type}-delta`, id, delta: text },
      { type: `${type}-end`, id },
    ];
  });
  return [{ type: "stream-start", warnings }, ...parts, { type: "finish", usage, finishReason, providerMetadata }];
}

/**
 * Vercel AI SDK middleware, for `wrapLanguageModel`. Each result is built anew from checked text, so it has no raw
 * `response.body`, reasoning, logprobs or raw chunks. The verdicts are in `providerMetadata.factlatch`.
 */
export function factlatchMiddleware(deployment: Deployment, options: AdapterOptions = {}): GateMiddleware {
  async function govern(given: CallOptions, generate: Generate): Promise<Generated> {
    const turn = await readTurn(deployment, given.prompt.flatMap(entriesOf), options.evidence);
    const params = prepare(given, options.guidance ? guidance(deployment, options.evidence) : undefined);
    const call = async (sent: CallOptions): Promise<Generated> => {
      try {
        return await generate(sent);
      } catch (error) {
        throw withoutDraft(error, params);
      }
    };
    const result = await call(params);
    const rescue = async (text: string): Promise<ModelReply> => {
      const prompt: Message[] = [{ role: "user", content: [{ type: "text", text }] }];
      return replyOf(await call({ ...params, prompt, tools: undefined, toolChoice: undefined }));
    };
    const { shown, calls, answers, keepsReasoning } = await guard(deployment, turn, replyOf(result), {
      principal: options.principal,
      channel: "ai-sdk",
      rescue: options.rescue ? rescue : undefined,
    });
    return {
      content: [
        ...(keepsReasoning ? result.content.flatMap(sealedReasoning) : []),
        ...(shown?.text ? [{ type: "text", text: shown.text } as const] : []),
        ...calls.map(writeCall),
      ],
      finishReason: { unified: calls.length > 0 ? "tool-calls" : "stop", raw: undefined },
      usage: { inputTokens: result.usage.inputTokens, outputTokens: result.usage.outputTokens },
      warnings: result.warnings,
      providerMetadata: { factlatch: JSON.parse(JSON.stringify(reportOf(answers))) },
    };
  }

  return {
    specificationVersion: "v3",
    wrapGenerate: async ({ params, model }) =>
      (await govern(params as CallOptions, (sent) => (model as Model).doGenerate(sent))) as never,
    async wrapStream({ params, model }) {
      const parts = partsOf(await govern(params as CallOptions, (sent) => collect(model as Model, sent)));
      const stream = new ReadableStream<StreamPart>({
        start(controller) {
          for (const part of parts) controller.enqueue(part);
          controller.close();
        },
      });
      return { stream } as never;
    },
  };
}
