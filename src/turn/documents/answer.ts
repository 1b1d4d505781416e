import { type CheckedText, FactlatchError, joinChecked, rendered } from "../../gate/index.js";
import type { Documents, Found, Scope } from "../../sources/documents/index.js";
import { unreadIn } from "../../sources/documents/unread.js";
import type { Asking } from "../agent.js";
import type { Answer } from "../contract.js";
import { TurnFailure } from "../failure.js";
import type { Judged } from "../turn.js";
import { assertionsFor } from "./assertions.js";
import { withConversation } from "./follow-up.js";
import { quotesOf } from "./quotes.js";
import { noteUnread } from "./unread.js";

const CLOSEST_TOPICS = 3;

async function abstention(documents: Documents, question: string, scope: Scope, { hits }: Found): Promise<CheckedText> {
  const missing = await documents.missingFrom(question, scope);
  const topics = new Set(
    hits.map(({ doc, section }) => (section ? `${doc}, ${section.replaceAll(" > ", ", ")}` : doc)),
  );
  const closest = [...topics].slice(0, CLOSEST_TOPICS).map((topic) => rendered`- ${topic}`);
  return joinChecked([
    rendered`I could not find that in the documents.`,
    ...(missing.length > 0 ? [rendered`Not found in them: ${missing.map((words) => `“${words}”`).join(", ")}.`] : []),
    ...(closest.length > 0 ? [joinChecked([rendered`The closest topics:`, ...closest], "\n")] : []),
  ]);
}

/** Retrieves, abstains before any model is called if nothing is relevant, and otherwise asks for quotes and claims. */
export async function answerFromDocuments(documents: Documents, asking: Asking): Promise<Answer> {
  const { turn, question, history, scope } = asking;
  if (!scope) {
    const remedy = "Index documents with `factlatch ingest`, or start a deployment with `factlatch init`.";
    throw new FactlatchError({ code: "NOT_FOUND", message: "There are no documents to answer from.", remedy });
  }
  turn.notes.entailment = turn.services.judges.entailment ? "not-run" : "no-model";
  turn.progress({ step: "fetch", source: "documents" });
  const found = await documents.search(withConversation(question, history), scope).catch((error) => {
    if (error instanceof FactlatchError && error.code === "MODEL_FAILED") return error;
    throw error;
  });
  if (found instanceof FactlatchError)
    return turn.finish(() => Promise.reject(new TurnFailure("source-error", found.message)));

  turn.notes.retrieval = found.retrieval;
  const abstain = async (): Promise<Judged> => {
    // What was not found may be on a page that was not read, in any document.
    const listed = (await documents.list(scope)).filter(({ name }) => scope.documents?.includes(name) ?? true);
    noteUnread(turn, [...found.unread, ...unreadIn(listed)]);
    return turn.present(await abstention(documents, question, scope, found), "abstained");
  };
  if (!found.relevant) return turn.finish(abstain);

  for (const item of found.evidence) turn.add(item);
  noteUnread(turn, found.unread);
  let judged: Judged | undefined;
  async function attempt(classes?: readonly string[]): Promise<Judged> {
    const assertions = await assertionsFor(asking, classes);
    if (assertions.length === 0) return abstain();
    judged = await turn.judge({ assertions });
    return judged;
  }
  const answer = await turn.finish(attempt, attempt);
  return { ...answer, quotes: judged ? quotesOf(judged) : [] };
}
