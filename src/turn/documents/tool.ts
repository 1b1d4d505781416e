import { z } from "zod";
import { parseArguments } from "../../sources/arguments.js";
import type { Documents, Scope } from "../../sources/documents/index.js";
import type { Tool } from "../agent.js";
import { jsonSchemaOf } from "../model/client.js";
import type { Turn } from "../turn.js";
import { noteUnread } from "./unread.js";

const NAME = "search_documents";
const searchSchema = z.strictObject({ query: z.string().trim().min(1).max(500) });

/** For a deployment that has templates too. The model chooses the words, and never the principal or the dates. */
export function searchTool(documents: Documents, scope: Scope, turn: Turn): Tool {
  return {
    name: NAME,
    description:
      "Finds the passages and tables of the deployment's documents, such as contracts and policies, that fit a question.",
    parameters: jsonSchemaOf(searchSchema),
    async run(args) {
      const { evidence, retrieval, relevant, unread } = await documents.search(
        parseArguments(NAME, searchSchema, args).query,
        scope,
      );
      turn.notes.retrieval = retrieval;
      turn.notes.entailment = turn.services.judges.entailment ? "not-run" : "no-model";
      noteUnread(turn, unread);
      return relevant ? evidence : [];
    },
  };
}
