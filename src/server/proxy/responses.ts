import { z } from "zod";
import { isObject } from "../../gate/request.js";
import { cannotGate, refusals } from "../../relay/conversation.js";
import { type Entry, systemEntry, userEntry } from "../../relay/entries.js";
import { type Guidance, type MessageForm, withEvidence, withText } from "../../relay/guidance.js";
import { isOpaque } from "../../relay/reasoning.js";
import { refuseUnknownSettings } from "../../relay/settings.js";
import { isWhole } from "../../turn/contract.js";
import { event } from "../events.js";
import { type Call, validate } from "../route.js";
import {
  type Checked as AnyChecked,
  isJsonFormat,
  isSystem,
  type Json,
  newId,
  nowInSeconds,
  openAi,
  type Protocol,
  passFieldsOf,
  typed,
  without,
} from "./protocol.js";
import {
  CALL_ID,
  CALLS,
  callOf,
  callOutput,
  type Item,
  itemSchema,
  type Output,
  offeredBy,
  RESULTS,
  resultOf,
  toolSchema,
} from "./responses-calls.js";
import { assembleResponse } from "./streams.js";
import { countsOf } from "./usage.js";

type Checked = AnyChecked<readonly Output["item"][]>;

const requestSchema = z.object({
  input: z.union([z.string().transform((content): Item[] => [{ role: "user", content }]), z.array(itemSchema)]),
  instructions: z.string().nullish(),
  tools: z.array(toolSchema).nullish(),
  text: z.looseObject({ format: typed.nullish() }).nullish(),
  include: z.array(z.string()).nullish(),
  context_management: z.array(z.object({ type: z.literal("compaction") })).nullish(),
});

const responseSchema = z.object({
  model: z.string().default(""),
  status: z.enum(["completed", "incomplete"]).default("completed"),
  output: z.array(itemSchema),
  usage: z.unknown().optional(),
});

const READ_FIELDS = ["input", "tools", "text", "context_management"];
const SEALED_REASONING = "reasoning.encrypted_content";
/** Other items can add tools or an output format in mid-conversation, or stand for text that the upstream kept. */
const INPUT_ITEMS = ["message", "reasoning", "compaction", "compaction_trigger", ...CALLS, ...RESULTS];

/** Followed by the receipt id, because the AI SDK sends an earlier message back as a bare reference to its id. */
const MESSAGE_ID = "msg_fl_";

/** Gives the text that this principal was shown under a receipt, unless it has been erased. */
type Recall = (receipt: string) => Promise<string | undefined>;

function recaller({ deployment, principal }: Call): Recall {
  const texts = new Map<string, string | undefined>();
  return async (receipt) => {
    if (!texts.has(receipt)) {
      const answer = await deployment.audit.answer(receipt, { principal: principal.id }).catch((error) => {
        if (error.code !== "NOT_FOUND") throw error;
      });
      texts.set(receipt, answer?.content?.text);
    }
    return texts.get(receipt);
  };
}

/** The item as the upstream can read it, which has never seen our ids. */
async function resolve(item: Item, recall: Recall): Promise<Item> {
  const id = item.id ?? "";
  const isReference = item.type === "item_reference" || (item.type == null && item.role == null);
  if (isReference) {
    const content = id.startsWith(MESSAGE_ID) ? await recall(id.slice(MESSAGE_ID.length)) : undefined;
    if (content === undefined) throw refusals.stored();
    return { role: "assistant", content };
  }
  if (!INPUT_ITEMS.includes(item.type ?? "message")) {
    throw cannotGate("an input item of this type", `Send only these: ${INPUT_ITEMS.join(", ")}.`);
  }
  return id.startsWith(MESSAGE_ID) || id.startsWith(CALL_ID) ? without(item, "id") : item;
}

function entryOf(item: Item): Entry[] {
  const { type, role } = item;
  if (role === "user") return [userEntry(item.content)];
  if (role === "assistant") return [{ role, calls: [] }];
  if (isSystem(item)) return [systemEntry(item.content)];
  if (CALLS.includes(type ?? "")) return [{ role: "assistant", calls: [callOf(item)] }];
  return RESULTS.includes(type ?? "") ? [resultOf(item)] : [];
}

const FORM: MessageForm<Item> = {
  entriesOf: entryOf,
  withText: (item, text) => ({ ...item, content: withText(item.content, text, "input_text") }),
  // OpenAI passes over the reasoning of earlier turns by itself.
  withoutReasoning: (item) => item,
};

const guided = (request: Json & { input: Item[] }, guidance: Guidance): Json => ({
  ...request,
  instructions: withText(request.instructions, guidance.rules),
  input: withEvidence(request.input, guidance, FORM),
});

/** Reasoning and summaries, as the provider's ciphertext alone. */
function sealedItems(output: readonly Item[], kind: string): Output["item"][] {
  return output.flatMap(({ type, id, encrypted_content }) => {
    if (type !== kind || !isOpaque(id) || !isOpaque(encrypted_content)) return [];
    return { type, id, encrypted_content, ...(type === "reasoning" && { summary: [] }) };
  });
}

function textOfMessage({ content }: Item): string {
  const parts = Array.isArray(content) ? content.filter(isObject) : [];
  const texts = parts.map((part) =>
    part.type === "output_text" ? part.text : part.type === "refusal" && part.refusal,
  );
  return texts.filter((text) => typeof text === "string").join("");
}

type Choice = Checked["choices"][number];

function messageOutput({ text, receipt }: NonNullable<Choice["shown"]>, refused: boolean, phase?: string): Output {
  const [type, field] = refused ? ["refusal", "refusal"] : ["output_text", "text"];
  const beside = refused ? {} : { logprobs: [] };
  const part = (words: string) => ({ type, [field]: words, ...beside, ...(!refused && { annotations: [] }) });
  const at = { content_index: 0 };
  return {
    item: {
      id: MESSAGE_ID + receipt.id,
      type: "message",
      role: "assistant",
      phase,
      status: "completed",
      content: [part(text)],
    },
    empty: { content: [] },
    steps: [
      { type: "response.content_part.added", ...at, part: part("") },
      { type: `response.${type}.delta`, ...at, delta: text, ...beside },
      { type: `response.${type}.done`, ...at, [field]: text, ...beside },
      { type: "response.content_part.done", ...at, part: part(text) },
    ],
  };
}

function outputsOf({ choices, phased, reasoning, summaries = [] }: Checked): Output[] {
  const { shown, refused, calls, answers } = choices[0] as Choice;
  const phase = calls.length > 0 ? "commentary" : "final_answer";
  // A summary may have been made after the draft. Without it the client's history is still whole.
  const kept = answers.every(({ outcome }) => isWhole(outcome)) ? (summaries as Output["item"][]) : [];
  const sealed = [...kept, ...(calls.length > 0 ? reasoning.flat() : [])].map((item) => ({ item }));
  const message = shown?.text ? [messageOutput(shown, refused, phased ? phase : undefined)] : [];
  return [...sealed, ...message, ...calls.map(callOutput)];
}

/** The settings that a response must repeat come from the client's request, not from the upstream. */
function writeResponse(request: Json, { model, usage, factlatch }: Checked, outputs: readonly Output[]): Json {
  return {
    id: newId("resp_"),
    object: "response",
    created_at: nowInSeconds(),
    status: "completed",
    error: null,
    incomplete_details: null,
    model,
    output: outputs.map(({ item }) => item),
    instructions: request.instructions ?? null,
    metadata: request.metadata ?? {},
    parallel_tool_calls: request.parallel_tool_calls ?? true,
    temperature: request.temperature ?? null,
    top_p: request.top_p ?? null,
    tool_choice: request.tool_choice ?? "auto",
    tools: request.tools ?? [],
    text: request.text ?? undefined,
    store: false,
    usage,
    factlatch,
  };
}

function writeEvents(request: Json, checked: Checked): string {
  const outputs = outputsOf(checked);
  const response = writeResponse(request, checked, outputs);
  const begun = { ...without(response, "usage", "factlatch"), status: "in_progress", output: [] };
  const events: Json[] = [
    { type: "response.created", response: begun },
    { type: "response.in_progress", response: begun },
    ...outputs.flatMap(({ item, empty, steps = [] }, output_index) => [
      {
        type: "response.output_item.added",
        output_index,
        item: { ...item, ...(empty && { ...empty, status: "in_progress" }) },
      },
      ...steps.map((step) => ({ ...step, item_id: item.id, output_index })),
      { type: "response.output_item.done", output_index, item },
    ]),
    { type: "response.completed", response },
  ];
  return events.map((data, sequence_number) => event({ ...data, sequence_number }, data.type as string)).join("");
}

export const responses: Protocol<readonly Output["item"][]> = {
  ...openAi,
  name: "OpenAI Responses",
  path: "/responses",
  async open(body, call) {
    refuseUnknownSettings(body, [...READ_FIELDS, ...passFieldsOf(call)]);
    const request = validate(requestSchema, body);
    refuseUnknownSettings(request.text, ["format", ...passFieldsOf(call)]);
    const recall = recaller(call);
    const input: Item[] = [];
    for (const item of request.input) input.push(await resolve(item, recall));
    if (input.at(-1)?.role === "assistant") throw refusals.prefill();
    const include = request.include?.includes(SEALED_REASONING) ? [SEALED_REASONING] : undefined;
    const base = { ...without(body, "stream_options", "top_logprobs"), include, input, store: false };
    return {
      entries: [systemEntry(request.instructions), ...input.flatMap(entryOf)],
      tools: offeredBy(request.tools ?? []),
      wantsJson: isJsonFormat(request.text?.format),
      forward: (guidance) => (guidance ? guided(base, guidance) : base),
      alone: (prompt) => ({
        ...without(base, "tools", "tool_choice", "parallel_tool_calls", "context_management"),
        input: [...input.filter(isSystem), { role: "user", content: prompt }],
      }),
      body: (checked) => writeResponse(body, checked, outputsOf(checked)),
      events: (checked) => writeEvents(body, checked),
    };
  },
  read(response, request) {
    const { model, status, output, usage: reported } = responseSchema.parse(response);
    const usage = countsOf(reported);
    // llama.cpp calls a response "completed" even when it ran into the limit.
    const atLimit = Number(usage?.output_tokens) >= Number(request.max_output_tokens ?? Number.POSITIVE_INFINITY);
    const messages = output.filter(({ type }) => type === "message");
    // Commentary on the way to a final answer is no part of it.
    const final = messages.filter(({ phase }) => phase === "final_answer");
    const choice = {
      text: (final.length > 0 ? final : messages).map(textOfMessage).join("\n\n"),
      calls: output.filter(({ type }) => CALLS.includes(type ?? "")).map(callOf),
      finished: status === "completed" && !atLimit && output.every((item) => item.status !== "incomplete"),
    };
    return {
      model,
      usage,
      choices: [choice],
      reasoning: [request.include ? sealedItems(output, "reasoning") : []],
      summaries: sealedItems(output, "compaction"),
      phased: messages.some(({ phase }) => phase),
    };
  },
  assemble: assembleResponse,
  // The specification has these fields at the top, but the official clients raise only on a nested `error`.
  errorEvent(failure) {
    const { error } = openAi.errorBody(failure);
    return event({ ...error, type: "error", sequence_number: 0, error }, "error");
  },
};
