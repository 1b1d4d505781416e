/** Which part of the evidence is lit, shared by the answer and the evidence beside it. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { Spot } from "./sources.js";

interface Lighting {
  readonly lit: readonly Spot[];
  point(spots: readonly Spot[]): void;
  focus(spots: readonly Spot[]): void;
}

/** Enough to clear a table's header. */
const CLEARANCE = 48;
const NONE: readonly Spot[] = [];
const LightingContext = createContext<Lighting>({ lit: NONE, point() {}, focus() {} });

export const useLighting = (): Lighting => useContext(LightingContext);

export function LightingProvider({ children }: { children: ComponentChildren }) {
  const [pointed, point] = useState(NONE);
  const [focused, setFocused] = useState(NONE);
  const lighting = useMemo(() => {
    const focus = (spots: readonly Spot[]): void => {
      point(NONE);
      setFocused(spots);
    };
    return { lit: pointed.length > 0 ? pointed : focused, point, focus };
  }, [pointed, focused]);
  useEffect(() => {
    if (lighting.lit.length > 0) revealInPane();
  }, [lighting.lit]);
  return <LightingContext.Provider value={lighting}>{children}</LightingContext.Provider>;
}

const litInEvidence = (): Element | null => document.querySelector(".evidence .lit");

/** How far to scroll to bring a stretch between two edges. If it is too long for that, its start is shown. */
const distance = (start: number, end: number, low: number, high: number): number =>
  Math.min(start - low, Math.max(0, end - high));

/** Scrolls the evidence's own boxes and never the window, which would move the answer from under the pointer. */
function revealInPane(): void {
  const lit = litInEvidence();
  for (const box of [lit?.closest(".scroller"), lit?.closest(".sources")]) {
    if (!lit || !box) continue;
    const [inner, outer] = [lit.getBoundingClientRect(), box.getBoundingClientRect()];
    const [top, bottom] = [Math.max(outer.top, 0), Math.min(outer.bottom, innerHeight)];
    box.scrollBy(
      distance(inner.left, inner.right, outer.left, outer.right),
      distance(inner.top, inner.bottom, top + CLEARANCE, bottom - CLEARANCE),
    );
  }
}

/** Where the evidence is under the answer, this is the way to it. */
export function goToLit(): void {
  requestAnimationFrame(() => litInEvidence()?.scrollIntoView({ block: "nearest", inline: "nearest" }));
}

/** Whether `spot` is, or is inside, what is lit. */
export function isLit(lit: readonly Spot[], { source, row, column, from, to }: Spot): boolean {
  return lit.some((one) => {
    if (one.source !== source) return false;
    if (!source.grid) return one.from !== undefined && one.from < (to ?? 0) && (from ?? 0) < (one.to ?? 0);
    return one.row !== undefined && one.row === row && (one.column === undefined || one.column === column);
  });
}
