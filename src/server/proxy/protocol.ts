import { z } from "zod";
import { type Asked, cannotGate } from "../../relay/conversation.js";
import type { ToolCall } from "../../relay/entries.js";
import type { ModelReply, Released } from "../../relay/guard.js";
import type { Guidance } from "../../relay/guidance.js";
import type { Failure } from "../failure.js";
import type { Call } from "../route.js";
import type { Usage } from "./usage.js";

export type Json = Record<string, unknown>;

export interface ProxiedCall extends ToolCall {
  /** A custom tool, whose input is free text. */
  readonly freeText?: boolean;
  /** For a built-in tool, whose item has no name: that item's fields beside the input. */
  readonly builtIn?: Json;
}

/** All that is read of an upstream's response. */
export interface Completion<Reasoning = unknown, Choice = ModelReply<ProxiedCall>> {
  readonly model: string;
  readonly usage: Usage | undefined;
  readonly choices: readonly Choice[];
  /** For each choice, its reasoning as ciphertext, in the protocol's own form. It goes out only beside calls. */
  readonly reasoning: readonly Reasoning[];
  /** What the upstream made of the conversation so far, to stand in its place. */
  readonly summaries?: readonly Json[];
  /** The upstream labels its messages with a `phase`, and wants the labels back. */
  readonly phased?: boolean;
}

export type Checked<Reasoning = unknown> = Completion<Reasoning, Released<ProxiedCall>> & {
  readonly factlatch: unknown;
};

/** One request in one protocol. What it writes can come only from the request and from `Checked`. */
export interface Exchange<Reasoning = unknown> extends Asked {
  /** The body for the upstream, which is never asked to stream or to store. */
  forward(guidance: Guidance | undefined): Json;
  /** A body with the same model, sampling and system prompt, and this prompt for its only message. */
  alone(prompt: string): Json;
  body(checked: Checked<Reasoning>): Json;
  events(checked: Checked<Reasoning>): string;
}

export interface Protocol<Reasoning = unknown> {
  readonly name: string;
  /** Under the upstream's base URL, and under our /v1. */
  readonly path: string;
  /** Throws if the request asks for something that cannot be checked. */
  open(request: Json, call: Call): Exchange<Reasoning> | Promise<Exchange<Reasoning>>;
  /** Throws if the response is not of this protocol. */
  read(response: unknown, request: Json): Completion<Reasoning>;
  /** The response that a stream's events add up to. One that was broken off reads as unfinished. */
  assemble(events: readonly unknown[]): unknown;
  keyHeaders(key: string): Record<string, string>;
  errorBody(failure: Failure): Json;
  errorEvent(failure: Failure): string;
}

export function without(object: Json, ...names: string[]): Json {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
}

export const isSystem = ({ role }: Json): boolean => role === "system" || role === "developer";

export const newId = (prefix: string): string => prefix + crypto.randomUUID().replaceAll("-", "");

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);

export const typed = z.looseObject({ type: z.string().nullish() });

/** More than any provider gives, and each has a record of its own. */
export const MOST_CHOICES = 128;

export const passFieldsOf = ({ deployment }: Call): readonly string[] => deployment.config.server.proxy.passFields;

/** Whether an OpenAI response format asks for JSON. */
export function isJsonFormat(format: z.output<typeof typed> | null | undefined): boolean {
  const type = format?.type ?? "text";
  if (type === "json_object" || type === "json_schema") return true;
  if (type === "text" && Object.keys(format ?? {}).length <= 1) return false;
  throw cannotGate("this response format", "Ask for text, json_object or json_schema.");
}

/** What Chat Completions and the Responses API have in common. */
export const openAi = {
  keyHeaders: (key: string) => ({ authorization: `Bearer ${key}` }),
  errorBody: ({ status, message, code, upstream }: Failure) => ({
    error: {
      message,
      type: upstream?.type ?? (status < 500 ? "invalid_request_error" : "server_error"),
      param: upstream?.param ?? null,
      code: upstream?.code ?? code,
    },
  }),
};
