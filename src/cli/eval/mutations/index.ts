import type { Binding, CheckRequest, Claim, Gate } from "../../../gate/index.js";
import type { Checked } from "../cases.js";
import { percent } from "../score.js";
import { cellEdits } from "./cells.js";
import { leavesOf } from "./leaves.js";
import { repeatsListMember } from "./lists.js";
import { polarityEdits } from "./polarity.js";
import { valueEdits } from "./values.js";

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

/** A claim, the text that its offsets are in, and how to put a changed text back into the request. */
interface Seed {
  readonly claim: Claim;
  readonly text: string;
  readonly bindings: readonly Binding[];
  requestWith(text: string): CheckRequest;
}

function seedsOf(gate: Gate, { request, verdict }: Checked): Seed[] {
  const { draft, assertions = [] } = request;
  return gate.explain(request).claims.map((claim, at) => ({
    claim,
    text: draft ?? assertions[at]?.claim ?? "",
    bindings: draft === undefined ? [] : verdict.bindings,
    requestWith: (text) =>
      draft === undefined
        ? { ...request, assertions: assertions.map((one, index) => (index === at ? { ...one, claim: text } : one)) }
        : { ...request, draft: text },
  }));
}

/** Makes every one-edit false twin of each true draft that passed, and finds those that pass too. */
export function mutate(gate: Gate, results: readonly Checked[]): Mutations {
  const passing = results.filter(({ expect, passed }) => expect === "pass" && passed);
  const tried = { value: 0, polarity: 0 };
  const survivors: Survivor[] = [];
  for (const result of passing) {
    const leaves = leavesOf(result.request.evidence);
    for (const { claim, text: original, bindings, requestWith } of seedsOf(gate, result)) {
      const sentence = original.slice(claim.start, claim.end);
      const written = { text: original, start: claim.start, end: claim.end, bindings };
      const edits = {
        value: [...cellEdits(leaves, written), ...valueEdits(leaves, written)],
        polarity: claim.framing ? [] : polarityEdits(sentence, claim.start),
      };
      const seen = new Set([original]);
      for (const kind of ["value", "polarity"] as const) {
        for (const { start, end, text } of edits[kind]) {
          const mutant = original.slice(0, start) + text + original.slice(end);
          if (seen.has(mutant) || (kind === "value" && repeatsListMember(written, { start, end, text }))) continue;
          seen.add(mutant);
          tried[kind]++;
          if (gate.check(requestWith(mutant)).outcome !== "pass") continue;
          const changed = original.slice(claim.start, start) + text + original.slice(end, claim.end);
          survivors.push({ id: result.id, kind, from: original.slice(start, end).trim(), to: text, sentence: changed });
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
  return { drafts: passing.length, counts, survivors };
}
