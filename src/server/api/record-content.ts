/** What the API adds, from the vault, to the answers that the audit finds. */

import type { AnswerSummary, Audit, Scope, StoredAnswer } from "../../audit/index.js";
import type { Passed } from "../../audit/vault.js";
import { wellFormed } from "../../gate/evidence/sources.js";
import { FactlatchError } from "../../gate/index.js";
import { groupBy } from "../../gate/lists.js";
import { spanOf } from "../../turn/documents/quotes.js";
import type { ListedAnswer, QuotedAnswer } from "./record-schemas.js";

const QUESTION_CHARACTERS = 200;

/** One entry that cannot be read must not hide the list. Opening that answer says what is wrong. */
function unlessUnreadable(error: unknown): undefined {
  if (!(error instanceof FactlatchError)) throw error;
}

/** One at a time, because each is opened with all of its evidence. */
export async function withQuestions(audit: Audit, answers: readonly AnswerSummary[]): Promise<ListedAnswer[]> {
  const listed: ListedAnswer[] = [];
  for (const answer of answers) {
    const stored = answer.erased ? undefined : await audit.answer(answer.id).catch(unlessUnreadable);
    listed.push({ ...answer, question: stored?.content?.question?.trim().slice(0, QUESTION_CHARACTERS) });
  }
  return listed;
}

async function quotesBehind(audit: Audit, answer: StoredAnswer): Promise<QuotedAnswer["quotes"]> {
  if (!answer.content?.assertions) return undefined;
  const { text, evidence } = answer.content;
  const { disclosed } = await audit.receipt(answer.id);
  const assertions = (disclosed.passed?.value as Passed | null | undefined)?.assertions ?? [];
  const named = groupBy(wellFormed(evidence), ({ id }) => id);
  let end = 0;
  return assertions.flatMap(({ source, quote, claim }) => {
    const start = text.indexOf(claim.trim(), end);
    if (start < 0) return [];
    end = start + claim.trim().length;
    // In a table, or where items share the id, only the bindings say where.
    const [passage, twin] = named.get(source) ?? [];
    if (passage?.kind !== "text" || twin) return [];
    const [from, to] = spanOf(quote, passage.text);
    return { start, end, source, from, to };
  });
}

export async function quotedAnswer(audit: Audit, id: string, scope: Scope): Promise<QuotedAnswer> {
  const answer = await audit.answer(id, scope);
  return { ...answer, quotes: await quotesBehind(audit, answer) };
}
