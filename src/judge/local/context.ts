/** The evidence and the question as one sequence of words. */
import type { Token } from "../../gate/values/token.js";
import type { Context } from "../../models/contract.js";
import { bitsOf, FEATURE } from "./bits.js";
import type { Part } from "./parts.js";
import { spelled, type Word } from "./words.js";

/** A word of the sequence. A separator has no part. */
export interface Slot {
  readonly text: string;
  readonly part?: Part;
  readonly token?: Token | undefined;
  readonly isLabel?: boolean;
}

const GAP = " …";

function slotsOfPart(part: Part, next: Part | undefined): Slot[] {
  const slot = (word: Word, isLabel: boolean): Slot => ({ text: spelled(word), part, token: word.token, isLabel });
  const slots = [...part.label.map((word) => slot(word, true)), ...part.words.map((word) => slot(word, false))];
  return part.kind === "cell" ? [...slots, { text: next?.entry === part.entry ? ";" : ".", part }] : slots;
}

/** A mark stands wherever something was cut. */
export function slotsOf(parts: readonly Part[], kept: ReadonlySet<Part>, question: Part): Slot[] {
  const evidence = parts.flatMap((part, at): Slot[] => {
    if (kept.has(part)) return slotsOfPart(part, parts[at + 1]);
    return kept.has(parts[at - 1] as Part) ? [{ text: GAP }] : [];
  });
  return [{ text: "[CLS]" }, ...slotsOfPart(question, undefined), ...evidence, { text: "[SEP]" }];
}

/** Slots with no key share a number with no other. */
function numbered(slots: readonly Slot[], keyOf: (part: Part) => unknown): number[] {
  const firsts = new Map<unknown, number>();
  return slots.map(({ part }, at) => {
    const key = part && keyOf(part);
    if (key && !firsts.has(key)) firsts.set(key, at);
    return firsts.get(key) ?? at;
  });
}

export function contextOf(slots: readonly Slot[]): Context {
  return {
    texts: slots.map(({ text }) => text),
    features: slots.map(({ part, token, isLabel }) =>
      bitsOf(FEATURE, {
        question: part?.kind === "question",
        title: part?.kind === "title",
        label: isLabel,
        cell: part?.kind === "cell" && !isLabel,
        largest: part?.extreme === 1,
        smallest: part?.extreme === -1,
        value: token?.isValue,
      }),
    ),
    groups: [
      numbered(slots, (part) => part),
      numbered(slots, (part) => part.entry),
      numbered(slots, (part) => part.field),
    ],
  };
}
