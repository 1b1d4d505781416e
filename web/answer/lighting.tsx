/** Which part of the evidence is lit, shared by the answer and the evidence beside it. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { refitPane, revealInPane } from "./reveal.js";
import type { Spot } from "./sources.js";

interface Lighting {
  readonly lit: readonly Spot[];
  point(spots: readonly Spot[]): void;
  focus(spots: readonly Spot[]): void;
}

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
  useEffect(() => {
    addEventListener("scroll", refitPane);
    return () => removeEventListener("scroll", refitPane);
  }, []);
  return <LightingContext.Provider value={lighting}>{children}</LightingContext.Provider>;
}

/** Whether `spot` is, or is inside, what is lit. */
export function isLit(lit: readonly Spot[], { source, row, column, from, to }: Spot): boolean {
  return lit.some((one) => {
    if (one.source !== source) return false;
    if (!source.grid) return one.from !== undefined && one.from < (to ?? 0) && (from ?? 0) < (one.to ?? 0);
    return one.row !== undefined && one.row === row && (one.column === undefined || one.column === column);
  });
}
