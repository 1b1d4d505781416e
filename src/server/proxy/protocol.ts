import { z } from "zod";
import { isObject } from "../../gate/request.js";
import type { Entry, ToolCall } from "../../relay/conversation.js";
import type { ModelReply, Released } from "../../relay/guard.js";
import type { Failure } from "../failure.js";

export type Json = Record<string, unknown>;

/** Token counts, nested as the protocol has them. */
export interface Usage {
  readonly [name: string]: number | Usage;
}

export interface ProxiedCall extends ToolCall {
  /** A custom tool, whose input is free text. */
  readonly freeText?: boolean;
}

/** All that is read of an upstream's response. */
export interface Completion<Choice = ModelReply<ProxiedCall>> {
  readonly model: string;
  readonly usage: Usage | undefined;
  readonly choices: readonly Choice[];
  /** Thinking blocks with their text removed. */
  readonly thinking?: readonly Json[];
  /** The upstream sent `reasoning_content`, and may refuse a history that lacks the field. */
  readonly reasoned?: boolean;
  /** The upstream labels its messages with a `phase`, and wants the labels back. */
  readonly phased?: boolean;
}

export type Checked = Completion<Released<ProxiedCall>> & { readonly factlatch: unknown };

/** One request in one protocol. What it writes can come only from the request and from `Checked`. */
export interface Exchange {
  readonly entries: readonly Entry[];
  /** The body for the upstream, which is never asked to stream or to store. */
  forward(guidance: string | undefined): Json;
  /** A body with the same model and sampling, and this prompt alone. */
  alone(prompt: string): Json;
  body(checked: Checked): Json;
  events(checked: Checked): string;
}

/** The text that this principal was shown under a receipt, unless it has been erased. */
export type Recall = (receipt: string) => Promise<string | undefined>;

export interface Protocol {
  readonly name: string;
  /** Under the upstream's base URL, and under our /v1. */
  readonly path: string;
  /** Throws if the request asks for something that cannot be checked. */
  open(request: Json, recall: Recall): Exchange | Promise<Exchange>;
  /** Throws if the response is not of this protocol. */
  read(response: unknown, request: Json): Completion;
  keyHeaders(key: string): Record<string, string>;
  errorBody(failure: Failure): Json;
  errorEvent(failure: Failure): string;
}

/** Numbers under plain names, and nothing else. */
export function countsOf(value: unknown): Usage | undefined {
  if (!isObject(value)) return undefined;
  const counts = Object.entries(value).map(([name, inner]) => [
    name,
    typeof inner === "number" ? inner : countsOf(inner),
  ]);
  return Object.fromEntries(
    counts.filter(([name, count]) => count !== undefined && /^[a-z][a-z\d_]*$/.test(`${name}`)),
  );
}

export function addUsage(sum: Usage | undefined, more: Usage | undefined): Usage | undefined {
  if (!sum || !more) return sum ?? more;
  const added = Object.entries(more).map(([name, count]) => [
    name,
    typeof count === "number" ? count + Number(sum[name] ?? 0) : addUsage(countsOf(sum[name]), count),
  ]);
  return { ...sum, ...Object.fromEntries(added) };
}

export function without(object: Json, ...names: string[]): Json {
  return Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));
}

export const newId = (prefix: string): string => prefix + crypto.randomUUID().replaceAll("-", "");

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);

export const typed = z.looseObject({ type: z.string().nullish() });

/** A namespace can hold only the other two. */
export const isClientTool = ({ type }: z.output<typeof typed>): boolean =>
  type === "function" || type === "custom" || type === "namespace";

/** What Chat Completions and the Responses API have in common. */
export const openAi = {
  keyHeaders: (key: string) => ({ authorization: `Bearer ${key}` }),
  errorBody: ({ status, message, code, upstream }: Failure) => ({
    error: {
      message,
      type: upstream?.type ?? (status < 500 ? "invalid_request_error" : "server_error"),
      param: null,
      code: upstream?.code ?? code,
    },
  }),
};
