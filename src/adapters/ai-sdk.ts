import { ReadableStream as WebStream } from "node:stream/web";
import {
  APICallError,
  type LanguageModelV3CallOptions as CallOptions,
  type LanguageModelV3Content as Content,
  type LanguageModelV3GenerateResult as Generated,
  type LanguageModelV3Message as Message,
  type LanguageModelV3StreamPart as StreamPart,
} from "@ai-sdk/provider";
import { readConversation } from "../relay/conversation.js";
import type { ToolCall } from "../relay/entries.js";
import { guard, type ModelReply } from "../relay/guard.js";
import { guidanceFor } from "../relay/guidance.js";
import { observe } from "../relay/observe.js";
import { providerError } from "../relay/provider-error.js";
import { BLANK_REASONING, ifOpaque, sealedDetails } from "../relay/reasoning.js";
import { reportOf } from "../relay/report.js";
import { textsOf } from "../relay/tool-results.js";
import type { Deployment } from "../turn/index.js";
import { withSignatureForGemini } from "../turn/model/client.js";
import { isWhole } from "../turn/model/ending.js";
import { callToSend, readCall } from "./ai-sdk-request.js";
import { type AdapterOptions, modelFailed, unattended } from "./options.js";

export type { AdapterOptions };

interface Model {
  readonly modelId: string;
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

/** A provider's error holds its raw response. This one keeps what the SDK needs to decide on a retry. */
function withoutDraft(error: unknown, { abortSignal }: CallOptions): unknown {
  if (abortSignal?.aborted) return abortSignal.reason;
  // AI Gateway's errors are of another class, with the response in their cause.
  const { statusCode, isRetryable, message, cause } = Object(error);
  if (typeof isRetryable !== "boolean") return modelFailed(error);
  const {
    url = "",
    responseHeaders = {},
    responseBody = message,
  } = APICallError.isInstance(error) ? error : Object(cause);
  return new APICallError({
    message: statusCode ? providerError(statusCode, responseBody).message : "The model's server could not be reached.",
    requestBodyValues: undefined,
    responseHeaders: Object.fromEntries(
      Object.entries<string>(responseHeaders).filter(([name]) => /^retry-after/.test(name)),
    ),
    url,
    statusCode,
    isRetryable,
  });
}

/** What a stream's parts add up to. One that never finished has no usage. */
function assemble(parts: readonly StreamPart[]): Omit<Generated, "usage"> & Partial<Generated> {
  const content: Content[] = [];
  let warnings: Generated["warnings"] = [];
  let end: Pick<Generated, "usage" | "finishReason"> | undefined;
  for (const part of parts) {
    if (part.type === "stream-start") warnings = part.warnings;
    if (part.type === "text-delta") content.push({ type: "text", text: part.delta });
    if (part.type === "tool-call") content.push(part);
    if (part.type === "finish") end = part;
    if (part.type === "reasoning-start" || part.type === "reasoning-delta" || part.type === "reasoning-end") {
      content.push({
        type: "reasoning",
        text: "delta" in part ? part.delta : "",
        providerMetadata: part.providerMetadata,
      });
    }
  }
  const { unified = "other", raw } = end?.finishReason ?? {};
  // The SDK finishes even a stream that was broken off, but then has no reason to give.
  const finishReason = { unified: unified === "other" && raw == null ? "error" : unified, raw } as const;
  return { content, warnings, usage: end?.usage, finishReason };
}

async function collect(model: Model, params: CallOptions): Promise<Generated> {
  const parts: StreamPart[] = [];
  for await (const part of (await model.doStream(params)).stream) {
    if (part.type === "error") throw part.error;
    parts.push(part);
  }
  const { usage, ...generated } = assemble(parts);
  if (!usage) throw new Error("The stream ended early.");
  return { ...generated, usage };
}

function replyOf({ content, finishReason }: Pick<Generated, "content" | "finishReason">): ModelReply {
  const calls = content.flatMap((part) => (part.type === "tool-call" && !part.providerExecuted ? [part] : []));
  return {
    text: textsOf(content).join(""),
    calls: calls.map(withSignatureForGemini).map(({ toolCallId, toolName, input, providerMetadata }) => ({
      id: toolCallId,
      name: toolName,
      input,
      signature: providerMetadata?.google?.thoughtSignature?.toString(),
    })),
    finished: isWhole(finishReason),
  };
}

/** What each provider needs back inside a tool loop: ciphertext, or just the field. The text is left out. */
function sealedReasoning(content: readonly Content[]): Content[] {
  const parts = content.filter((part) => part.type === "reasoning");
  const signed = parts.flatMap(({ providerMetadata }): Content[] => {
    const { signature, redactedData } = providerMetadata?.anthropic ?? {};
    const anthropic = { signature: ifOpaque(signature), redactedData: ifOpaque(redactedData) };
    return signature || redactedData ? [{ type: "reasoning", text: "", providerMetadata: { anthropic } }] : [];
  });
  if (signed.length > 0) return signed;
  // OpenRouter's provider repeats the details on several parts, and the last has them all.
  const lists = content.map((part) => sealedDetails(part.providerMetadata?.openrouter?.reasoning_details));
  const details = lists.findLast(({ length }) => length > 0);
  if (!details) return blankReasoning(content);
  const openrouter = { reasoning_details: JSON.parse(JSON.stringify(details)) };
  return [{ type: "reasoning", text: BLANK_REASONING, providerMetadata: { openrouter } }];
}

/** Reasoning with no metadata came from `reasoning_content`. */
function blankReasoning(content: readonly Content[]): Content[] {
  const reasoned = content.some((part) => part.type === "reasoning" && part.text !== "");
  const hasMetadata = content.some((part) => part.type === "reasoning" && part.providerMetadata);
  return reasoned && !hasMetadata ? [{ type: "reasoning", text: BLANK_REASONING }] : [];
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

function shadowMiddleware(deployment: Deployment, { principal, evidence }: AdapterOptions): GateMiddleware {
  function record(params: object, model: object, reply: () => ModelReply): void {
    const { passFields } = deployment.config.server.proxy;
    const read = async () => readConversation(deployment, readCall(params as CallOptions, passFields), evidence);
    const options = { principal, model: (model as Model).modelId, channel: "ai-sdk" };
    unattended(() => observe(deployment, read, [reply()], options));
  }

  return {
    specificationVersion: "v3",
    async wrapGenerate({ params, model }) {
      const result = await (model as Model).doGenerate(params as CallOptions);
      record(params, model, () => replyOf(result));
      return result as never;
    },
    async wrapStream({ params, model }) {
      const result = await (model as Model).doStream(params as CallOptions);
      async function* tapped(): AsyncGenerator<StreamPart> {
        const parts: StreamPart[] = [];
        try {
          for await (const part of result.stream) {
            parts.push(part);
            yield part;
          }
        } finally {
          record(params, model, () => replyOf(assemble(parts)));
        }
      }
      return { ...result, stream: WebStream.from(tapped()) } as never;
    },
  };
}

/**
 * Vercel AI SDK middleware, for `wrapLanguageModel`. Each result is built anew from checked text, so it has no raw
 * `response.body`, reasoning, logprobs or raw chunks. The verdicts are in `providerMetadata.factlatch`.
 */
export function factlatchMiddleware(deployment: Deployment, options: AdapterOptions = {}): GateMiddleware {
  if (options.shadow ?? deployment.config.shadow) return shadowMiddleware(deployment, options);

  async function govern(given: CallOptions, { modelId }: Model, generate: Generate): Promise<Generated> {
    const asked = readCall(given, deployment.config.server.proxy.passFields);
    const conversation = await readConversation(deployment, asked, options.evidence);
    const params = callToSend(given, options.guidance ? guidanceFor(deployment, options.evidence) : undefined);
    const call = async (sent: CallOptions): Promise<Generated> => {
      try {
        return await generate(sent);
      } catch (error) {
        throw withoutDraft(error, params);
      }
    };
    const result = await call(params);
    const rescue = async (text: string): Promise<ModelReply> => {
      const system = given.prompt.filter(({ role }) => role === "system");
      const prompt: Message[] = [...system, { role: "user", content: [{ type: "text", text }] }];
      return replyOf(await call({ ...params, prompt, tools: undefined, toolChoice: undefined }));
    };
    const { shown, calls, answers, refused } = await guard(deployment, conversation, replyOf(result), {
      principal: options.principal,
      model: modelId,
      channel: "ai-sdk",
      rescue: options.rescue ? rescue : undefined,
    });
    return {
      content: [
        ...(calls.length > 0 ? sealedReasoning : blankReasoning)(result.content),
        ...(shown?.text ? [{ type: "text", text: shown.text } as const] : []),
        ...calls.map(writeCall),
      ],
      finishReason: { unified: refused ? "content-filter" : calls.length > 0 ? "tool-calls" : "stop", raw: undefined },
      usage: { inputTokens: result.usage.inputTokens, outputTokens: result.usage.outputTokens },
      warnings: result.warnings,
      providerMetadata: { factlatch: JSON.parse(JSON.stringify(reportOf(answers))) },
    };
  }

  return {
    specificationVersion: "v3",
    wrapGenerate: async ({ params, model }) =>
      (await govern(params as CallOptions, model as Model, (sent) => (model as Model).doGenerate(sent))) as never,
    async wrapStream({ params, model }) {
      const parts = partsOf(
        await govern(params as CallOptions, model as Model, (sent) => collect(model as Model, sent)),
      );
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
