/** A turn's question and evidence, from its conversation. What a model or a user wrote is never evidence. */

import { canonical } from "../audit/record.js";
import { decodeRequest, type Evidence, FactlatchError } from "../gate/index.js";
import { isObject } from "../gate/request.js";
import type { EvidenceConfig } from "../turn/config/policy.js";
import type { Origin } from "../turn/index.js";
import { type Entry, questionAt, type ToolCall } from "./entries.js";
import { readTags, type Tagged } from "./tags.js";
import { evidenceOfResult, type ToolSource, tryJson } from "./tool-results.js";

export interface TurnInput {
  readonly id?: string;
  readonly question?: string;
  readonly evidence: readonly Evidence[];
}

export interface ReadTurn {
  readonly turn: TurnInput;
  readonly origins: ReadonlyMap<string, Origin>;
}

type Settings = EvidenceConfig & Pick<ToolSource, "locale">;

/** A result or a passage, not yet read. */
interface Found {
  readonly origin: Origin;
  /** A later one with the same key replaces it. */
  readonly key: string;
  read(): Promise<Evidence[]>;
}

export function withUniqueIds(evidence: readonly Evidence[]): Evidence[] {
  const taken = new Set(evidence.map((item) => item?.id));
  const lastCopy = new Map<string, number>();
  return evidence.map((item) => {
    let copy = (lastCopy.get(item?.id) ?? 0) + 1;
    while (copy > 1 && taken.has(`${item?.id}_${copy}`)) copy++;
    lastCopy.set(item?.id, copy);
    return copy === 1 || !isObject(item) ? item : { ...item, id: `${item.id}_${copy}` };
  });
}

function result(entry: Extract<Entry, { role: "result" }>, call: ToolCall | undefined, { locale }: Settings) {
  const { name = "tool", input = "{}", group } = call ?? {};
  const parsed = tryJson(input);
  const args = isObject(parsed) ? parsed : { input };
  const source = { id: name, template: name, args, locale };
  // A call that failed still replaces its earlier result, which is no longer known to hold.
  const texts = entry.failed ? [] : entry.texts;
  return {
    key: canonical(["tool", group, name, args]),
    read: async () => (await Promise.all(texts.map((text) => evidenceOfResult(text, source)))).flat(),
  };
}

function tagged({ name, id, title, text }: Tagged, { locale }: Settings) {
  const source = { id: id ?? name, template: name, args: {}, locale };
  return {
    key: canonical(["tag", name, id]),
    read: async () => (await evidenceOfResult(text, source)).map((item) => ({ ...item, ...(title && { title }) })),
  };
}

function foundIn(entries: readonly Entry[], start: number, settings: Settings): Found[] {
  const { earlierTurns, tags = [], tagsInUserMessages, blocks } = settings;
  const calls = new Map<string, ToolCall>();
  return entries.flatMap((entry, at): Found[] => {
    const isEarlier = at < start && entry.role !== "system";
    if (isEarlier && !earlierTurns) return [];
    const origin = (kind: "tool" | "tag" | "block"): Origin => (isEarlier ? `earlier-${kind}` : kind);
    if (entry.role === "assistant") {
      for (const call of entry.calls) calls.set(call.id, call);
      return [];
    }
    if (entry.role === "result")
      return [{ origin: origin("tool"), ...result(entry, calls.get(entry.callId), settings) }];
    // A user can type a tag, so those messages count only where the application escapes what users write.
    const { passages } = readTags(entry.text, entry.role === "system" || tagsInUserMessages ? tags : []);
    return [
      ...passages.map((passage) => ({ origin: origin("tag"), ...tagged(passage, settings) })),
      ...(blocks && entry.role === "user" ? entry.blocks : []).map(({ kind, title, text }) => ({
        origin: origin("block"),
        key: canonical(["block", title, text]),
        read: async (): Promise<Evidence[]> => [{ kind: "text", id: kind, template: kind, title, text }],
      })),
    ];
  });
}

const isEarlier = ({ origin }: Pick<Found, "origin">): boolean => origin.startsWith("earlier-");

/** This turn's come first, so that their ids and row numbers are the ones that guidance speaks of. Then the newest. */
function current(found: readonly Found[]): Found[] {
  const latest = new Map(found.map((one) => [one.key, one]));
  const kept = found.filter((one) => isEarlier(one) && latest.get(one.key) === one);
  return [...found.filter((one) => !isEarlier(one)), ...kept.reverse()];
}

function isWithinLimits(turn: TurnInput): boolean {
  try {
    return Boolean(decodeRequest({ ...turn, draft: "" }));
  } catch (error) {
    if (error instanceof FactlatchError) return false;
    throw error;
  }
}

/** `supplied` is evidence that the caller fetched without a tool. */
export async function readTurn(entries: readonly Entry[], supplied: unknown, settings: Settings): Promise<ReadTurn> {
  const given = decodeRequest({ evidence: supplied, draft: "" }).evidence;
  const start = questionAt(entries);
  const items: { origin: Origin; item: Evidence }[] = given.map((item) => ({ origin: "request", item }));
  for (const { origin, read } of current(foundIn(entries, start, settings))) {
    for (const item of await read()) items.push({ origin, item });
  }
  const asked = entries[start];
  const { tags = [], tagsInUserMessages } = settings;
  const question = asked?.role === "user" ? readTags(asked.text, tagsInUserMessages ? tags : []).rest : undefined;
  let evidence = withUniqueIds(items.map(({ item }) => item));
  // A long conversation loses its oldest evidence, or it could never go on.
  const own = items.filter((one) => !isEarlier(one)).length;
  while (evidence.length > own && !isWithinLimits({ question, evidence })) {
    evidence = evidence.slice(0, Math.floor((own + evidence.length) / 2));
  }
  decodeRequest({ question, evidence, draft: "" });
  return {
    turn: { question, evidence },
    origins: new Map(evidence.map((item, at) => [item?.id, items[at]?.origin as Origin])),
  };
}
