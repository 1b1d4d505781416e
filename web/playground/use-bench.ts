import type { Policy } from "../../src/gate/contract.js";
import { useKept } from "../lib/kept.js";
import { exampleOn, type Workbench, WRONG_ROW } from "./examples.js";

const STEPS_KEPT = 30;

/** `loss` says what the change erases, if anything. Such a change can be undone. */
export type Change = (update: (bench: Workbench) => Partial<Workbench>, loss?: string) => void;

interface Step {
  readonly bench: Workbench;
  readonly loss: string;
}

interface Desk {
  readonly bench: Workbench;
  /** Only what has been changed from the deployment's policy, which signing in may bring. */
  readonly settings: Partial<Policy>;
  readonly earlier: readonly Step[];
  /** What Undo has set aside, with whatever had been typed since. */
  readonly later: readonly Step[];
}

const FRESH: Desk = { bench: WRONG_ROW, settings: {}, earlier: [], later: [] };

function turned(desk: Desk, from: "earlier" | "later", to: "earlier" | "later"): Desk {
  const step = desk[from].at(-1);
  if (!step) return desk;
  const left = { bench: desk.bench, loss: step.loss };
  return { ...desk, bench: step.bench, [from]: desk[from].slice(0, -1), [to]: [...desk[to], left] };
}

export function useBench(principal: string | undefined) {
  const [{ bench, settings, earlier, later }, setDesk] = useKept("playground", principal, FRESH);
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
    undo: earlier.length > 0 && (() => setDesk((desk) => turned(desk, "earlier", "later"))),
    redo: later.length > 0 && (() => setDesk((desk) => turned(desk, "later", "earlier"))),
  };
}
