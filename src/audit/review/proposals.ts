/** Glossary entries proposed from the recorded traffic, each with the verdicts that it would change. */

import { EVERY_TOOL } from "../../gate/glossary/terms.js";
import {
  type CheckRequest,
  createGate,
  decodeRequest,
  FactlatchError,
  type Gate,
  glossaryOf,
  learn,
  type Outcome,
  type Proposal,
} from "../../gate/index.js";
import type { Drafted, Label } from "../contract.js";
import { sourceNames } from "../source-names.js";

export interface Change {
  readonly id: string;
  readonly draft: string;
  readonly from: Outcome;
  readonly to: Outcome;
  readonly label?: Label | undefined;
}

export interface Proposed extends Proposal {
  /** The verdicts that the proposals change together, and that would not change without this one. */
  readonly changed: number;
  /** The first of them, starting with any that a reviewer labelled wrong. */
  readonly changes: readonly Change[];
}

const CHANGES_LISTED = 10;
const DRAFT_CHARACTERS = 500;
/** Enough of a word to find its other forms. */
const STEM_LETTERS = 3;

/** A draft that was withheld for its size cannot be judged again. */
function isReadable(request: CheckRequest | undefined): request is CheckRequest {
  try {
    return request !== undefined && Boolean(decodeRequest(request));
  } catch (error) {
    if (error instanceof FactlatchError) return false;
    throw error;
  }
}

/** The drafts to learn from. A turn's first draft has the model's own wording, so it counts beside its rescue. */
export function lessonsIn(traffic: readonly Drafted[]): CheckRequest[] {
  return traffic.flatMap(({ label, earlier, request }) =>
    label === "wrong" ? [] : [...earlier, request].filter(isReadable),
  );
}

export function proposalsFor(gate: Gate, traffic: readonly Drafted[]): Proposed[] {
  const { policy } = gate;
  const gateWith = (entries: readonly Proposal[]) =>
    createGate({ ...policy, pin: {}, glossary: glossaryOf(entries, policy.glossary) });
  const proposals = learn(lessonsIn(traffic), policy);
  const withAll = gateWith(proposals);
  const changed = traffic.flatMap(({ id, label, request, provenance }) => {
    if (!isReadable(request) || request.draft === undefined) return [];
    const [from, to] = [gate.check(request).outcome, withAll.check(request).outcome];
    const change: Change = { id, draft: request.draft.slice(0, DRAFT_CHARACTERS), from, to, label };
    return from === to ? [] : { change, request, tools: sourceNames(provenance), words: request.draft.toLowerCase() };
  });
  return proposals.map((proposal) => {
    const stem = proposal.word.replace(/^(?:not )?(?:be )?/, "").slice(0, STEM_LETTERS);
    // A synonym has other letters, so a draft that is labelled wrong is tried whatever its words.
    const uses = changed.filter(
      ({ tools, words, change }) =>
        (proposal.tool === EVERY_TOOL || tools.includes(proposal.tool)) &&
        (words.includes(stem) || change.label === "wrong"),
    );
    const without = uses.length > 0 ? gateWith(proposals.filter((other) => other !== proposal)) : withAll;
    const changes = uses
      .flatMap(({ change, request }) => (without.check(request).outcome === change.to ? [] : change))
      .sort((a, b) => Number(b.label === "wrong") - Number(a.label === "wrong"));
    return { ...proposal, changed: changes.length, changes: changes.slice(0, CHANGES_LISTED) };
  });
}
