import type { Evidence } from "../contract.js";
import { flatMap } from "../lists.js";
import { type Part, partsOf } from "../tables/index.js";
import type { Reader } from "../values/token.js";
import { type Passage, textPassage } from "./passages.js";

/** An item's rows and its prose, each read as what it is. */
export interface Opened {
  readonly parts: readonly Part[];
  readonly passages: readonly Passage[];
}

/** For an assertion: the one source, and the part of it, that its claim may draw on. */
export interface Confinement {
  readonly item: Evidence;
  readonly from: number;
  readonly to: number;
}

function open(item: Evidence, reader: Reader): Opened {
  const parts = partsOf(item);
  return {
    parts: parts.filter((part) => part.item.kind !== "text"),
    passages: flatMap(parts, (part) => (part.item.kind === "text" ? textPassage(part.item, reader, part.locate) : [])),
  };
}

export function openItems(
  items: readonly Evidence[],
  kept: Map<Evidence, Opened>,
  reader: Reader,
  confinement: Confinement | undefined,
): Opened {
  const opened = (confinement ? [confinement.item] : items).map((item) => {
    const one = kept.get(item) ?? open(item, reader);
    kept.set(item, one);
    return one;
  });
  const confined = (passage: Passage): Passage =>
    confinement
      ? {
          ...passage,
          sentences: passage.sentences.filter(({ start, end }) => end > confinement.from && start < confinement.to),
        }
      : passage;
  return {
    parts: flatMap(opened, ({ parts }) => parts),
    passages: flatMap(opened, ({ passages }) => passages.map(confined)),
  };
}
