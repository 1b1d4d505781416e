/** Puts each protocol's stream back together as a whole response, as far as a verdict needs it. */

import { createParser } from "eventsource-parser";
import { z } from "zod";
import { parseExactly } from "../../relay/exact-json.js";
import { textsOf } from "../../relay/tool-results.js";
import type { Json } from "./protocol.js";

/** The JSON of each whole event. */
export function eventsIn(stream: string): unknown[] {
  const data: string[] = [];
  createParser({ onEvent: (event) => void data.push(event.data) }).feed(stream);
  return data.filter((text) => text.startsWith("{")).map(parseExactly);
}

function slot<Value>(map: Map<unknown, Value>, key: unknown, empty: Value): Value {
  if (!map.has(key)) map.set(key, empty);
  return map.get(key) as Value;
}

const text = z.string().nullish();
const index = z.number().nullish();

const callDelta = z.object({
  index,
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
  custom: z.object({ name: text, input: text }).nullish(),
});

const chatChunk = z.object({
  choices: z
    .array(
      z.object({
        index,
        finish_reason: text,
        delta: z
          .object({ content: z.unknown().optional(), refusal: text, tool_calls: z.array(callDelta).nullish() })
          .nullish(),
      }),
    )
    .nullish(),
});

interface ChatChoice {
  content: string;
  ending: string;
  readonly calls: Map<unknown, { id: string; function: { name: string; arguments: string } }>;
}

export function assembleChat(events: readonly unknown[]): Json {
  const choices = new Map<unknown, ChatChoice>();
  for (const { index, finish_reason, delta } of events.flatMap((event) => chatChunk.parse(event).choices ?? [])) {
    const choice = slot(choices, index ?? 0, { content: "", ending: "broken", calls: new Map() });
    choice.content += textsOf(delta?.content).join("") + (delta?.refusal ?? "");
    choice.ending = finish_reason || choice.ending;
    for (const { index, id, function: named, custom } of delta?.tool_calls ?? []) {
      // Gemini sends each call whole, with no index.
      const call = slot(choice.calls, index ?? choice.calls.size, { id: "", function: { name: "", arguments: "" } });
      call.id ||= id ?? "";
      call.function.name ||= (named ?? custom)?.name ?? "";
      call.function.arguments += named?.arguments ?? custom?.input ?? "";
    }
  }
  return {
    choices: [...choices.values()].map(({ content, ending, calls }) => ({
      finish_reason: ending,
      message: { content, tool_calls: [...calls.values()] },
    })),
  };
}

const messageEvent = z.object({
  index,
  content_block: z.looseObject({ text }).optional(),
  delta: z.object({ text, partial_json: text, stop_reason: text }).optional(),
});

export function assembleMessage(events: readonly unknown[]): Json {
  const blocks = new Map<unknown, { start: Json; text: string; json: string }>();
  let ending: string | undefined;
  for (const { index, content_block: start, delta } of events.map((event) => messageEvent.parse(event))) {
    if (start) blocks.set(index, { start, text: start.text ?? "", json: "" });
    ending = delta?.stop_reason ?? ending;
    const block = blocks.get(index);
    if (!block) continue;
    block.text += delta?.text ?? "";
    block.json += delta?.partial_json ?? "";
  }
  const hasWholeCalls = ending === "tool_use";
  return {
    stop_reason: ending ?? "broken",
    content: [...blocks.values()].map(({ start, text, json }) => ({
      ...start,
      text,
      ...(json && hasWholeCalls && { input: parseExactly(json) }),
    })),
  };
}

const responseEvent = z.object({
  type: text,
  delta: z.unknown().optional(),
  item: z.unknown().optional(),
  response: z.looseObject({ output: z.array(z.unknown()).nullish() }).nullish(),
});

export function assembleResponse(given: readonly unknown[]): Json {
  const events = given.map((event) => responseEvent.parse(event));
  const ofType = (...types: string[]) => events.filter(({ type }) => types.includes(type ?? ""));
  const last = ofType("response.completed", "response.incomplete").at(-1)?.response;
  if (last?.output?.length) return last;
  // Some servers give the items only as each is done.
  if (last) return { ...last, output: ofType("response.output_item.done").map(({ item }) => item) };
  const written = ofType("response.output_text.delta").map(({ delta }) => delta);
  const content = [{ type: "output_text", text: written.join("") }];
  return { status: "incomplete", output: [{ type: "message", content }] };
}
