import type { CheckRequest } from "./contract.js";
import { FactlatchError } from "./error.js";

/** Past any of these a request is refused whole; it is never checked in part. */
export const LIMITS = {
  draftCharacters: 200_000,
  questionCharacters: 200_000,
  assertions: 2_000,
  evidenceItems: 10_000,
  evidenceValues: 5_000_000,
  evidenceCharacters: 64_000_000,
  nesting: 64,
} as const;

const REQUEST_FIELDS = new Set(["id", "question", "evidence", "draft", "assertions", "label"]);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function invalid(message: string, remedy?: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_REQUEST", message, ...(remedy && { remedy }) });
}

export function enforceLimit(limit: keyof typeof LIMITS, size: number): void {
  if (size <= LIMITS[limit]) return;
  throw new FactlatchError({
    code: "LIMIT_EXCEEDED",
    message: `The request is over the limit on ${limit.replace(/[A-Z]/, (c) => ` ${c.toLowerCase()}`)} (${LIMITS[limit]}).`,
    remedy: "Send less in one request.",
  });
}

function measureEvidence(evidence: readonly unknown[]): void {
  let values = 0;
  let characters = 0;
  const visit = (value: object, depth: number): void => {
    enforceLimit("nesting", depth);
    const children: readonly unknown[] = Array.isArray(value) ? value : Object.values(value);
    values += children.length;
    enforceLimit("evidenceValues", values);
    if (children !== value) for (const key of Object.keys(value)) characters += key.length;
    for (const child of children) {
      if (typeof child === "string") characters += child.length;
      else if (typeof child === "object" && child !== null) visit(child, depth + 1);
    }
    enforceLimit("evidenceCharacters", characters);
  };
  enforceLimit("evidenceItems", evidence.length);
  visit(evidence, 0);
}

function measureAssertions(assertions: unknown): void {
  if (!Array.isArray(assertions)) throw invalid('"assertions" must be an array.');
  enforceLimit("assertions", assertions.length);
  let characters = 0;
  for (const [index, assertion] of assertions.entries()) {
    for (const field of ["source", "quote", "claim"]) {
      const value: unknown = isObject(assertion) ? assertion[field] : undefined;
      if (typeof value !== "string") throw invalid(`Assertion ${index} needs a string "${field}".`);
      characters += value.length;
    }
  }
  enforceLimit("draftCharacters", characters);
}

/** Checks a request's shape and size. A malformed evidence item is no error: it just grounds nothing. */
export function decodeRequest(input: unknown): CheckRequest {
  if (!isObject(input)) throw invalid("A request must be a JSON object.");
  if (Object.keys(input).some((field) => !REQUEST_FIELDS.has(field))) {
    throw invalid(
      "A request has only the fields id, question, evidence, and draft or assertions.",
      "Policy belongs to the deployment and cannot be set in a request.",
    );
  }
  const { id, question, evidence, draft, assertions } = input;
  if (id != null && typeof id !== "string") throw invalid('"id" must be a string.');
  if (question != null && typeof question !== "string") throw invalid('"question" must be a string.');
  if (!Array.isArray(evidence)) throw invalid('"evidence" must be an array.', "Send [] when nothing was fetched.");
  if ((draft == null) === (assertions == null)) throw invalid('A request needs either "draft" or "assertions".');
  if (assertions != null) measureAssertions(assertions);
  else if (typeof draft !== "string") throw invalid('"draft" must be a string.');
  else enforceLimit("draftCharacters", draft.length);
  enforceLimit("questionCharacters", question?.length ?? 0);
  measureEvidence(evidence);
  return {
    evidence,
    ...(id != null && { id }),
    ...(question != null && { question }),
    ...(assertions == null ? { draft } : { assertions }),
  } as CheckRequest;
}
