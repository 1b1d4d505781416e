import type { Policy } from "../../src/gate/contract.js";
import { useKept } from "../lib/kept.js";
import { exampleOn, type Workbench, WRONG_ROW } from "./examples.js";

const STEPS_KEPT = 30;

/** `loss` says what the change erases, if anything. Such a change can be undone. */
export type Change = (update: (bench: Workbench) => Partial<Workbench>, loss?: string) => void;

interface Desk {
  readonly bench: Workbench;
  /** Only what has been changed from the deployment's policy, which signing in may bring. */
  readonly settings: Partial<Policy>;
  /** Oldest first, each with what was lost when it was left. */
  readonly earlier: readonly { readonly bench: Workbench; readonly loss: string }[];
}

const FRESH: Desk = { bench: WRONG_ROW, settings: {}, earlier: [] };

export function useBench(principal: string | undefined) {
  const [{ bench, settings, earlier }, setDesk] = useKept("playground", principal, FRESH);
  const change: Change = (update, loss) =>
    setDesk((desk) => ({
      ...desk,
      bench: { ...desk.bench, ...update(desk.bench) },
      earlier:
        loss && !exampleOn(desk.bench)
          ? [...desk.earlier, { bench: desk.bench, loss }].slice(-STEPS_KEPT)
          : desk.earlier,
    }));
  return {
    bench,
    settings,
    change,
    lastLoss: earlier.at(-1)?.loss,
    set: (changed: Partial<Policy>): void =>
      setDesk((desk) => ({ ...desk, settings: { ...desk.settings, ...changed } })),
    undo: (): void =>
      setDesk((desk) => ({
        ...desk,
        bench: desk.earlier.at(-1)?.bench ?? desk.bench,
        earlier: desk.earlier.slice(0, -1),
      })),
  };
}
