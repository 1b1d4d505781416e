import type { Gate } from "../../gate/index.js";
import type { Judged } from "./cases.js";
import { polarityEdits } from "./polarity.js";
import { rivalEdits } from "./rivals.js";
import { percent } from "./score.js";

type MutationKind = "value" | "polarity";

export interface Survivor {
  readonly id: string;
  readonly kind: MutationKind;
  readonly from: string;
  readonly to: string;
  /** The changed sentence. */
  readonly sentence: string;
}

interface Tally {
  readonly mutants: number;
  readonly passed: number;
  readonly stopped: number | null;
}

export interface Mutations {
  readonly drafts: number;
  readonly counts: Readonly<Record<MutationKind | "all", Tally>>;
  readonly survivors: readonly Survivor[];
}

/** Makes every one-edit false twin of each true draft that passed, and finds those that pass too. */
export function mutate(gate: Gate, results: readonly Judged[]): Mutations {
  const seeds = results.filter(({ expect, passed, request }) => expect === "pass" && passed && request.draft);
  const tried = { value: 0, polarity: 0 };
  const survivors: Survivor[] = [];
  for (const { id, request, verdict } of seeds) {
    const draft: string = verdict.text;
    const rivalsOf = rivalEdits(request.evidence, draft);
    const seen = new Set([draft]);
    for (const claim of gate.explain(request).claims.filter(({ framing }) => !framing)) {
      const bindings = verdict.bindings.filter(({ start }) => start >= claim.start && start < claim.end);
      const edits = {
        value: bindings.flatMap((binding) => rivalsOf(binding, bindings)),
        polarity: polarityEdits(draft.slice(claim.start, claim.end), claim.start),
      };
      for (const kind of ["value", "polarity"] as const) {
        for (const { start, end, text } of edits[kind]) {
          const mutant = draft.slice(0, start) + text + draft.slice(end);
          if (seen.has(mutant)) continue;
          seen.add(mutant);
          tried[kind]++;
          if (gate.check({ ...request, draft: mutant }).outcome !== "pass") continue;
          const sentence = draft.slice(claim.start, start) + text + draft.slice(end, claim.end);
          survivors.push({ id, kind, from: draft.slice(start, end).trim(), to: text, sentence });
        }
      }
    }
  }
  const tally = (mutants: number, kind?: MutationKind): Tally => {
    const passed = survivors.filter((survivor) => !kind || survivor.kind === kind).length;
    return { mutants, passed, stopped: percent(mutants - passed, mutants) };
  };
  const counts = {
    value: tally(tried.value, "value"),
    polarity: tally(tried.polarity, "polarity"),
    all: tally(tried.value + tried.polarity),
  };
  return { drafts: seeds.length, counts, survivors };
}
