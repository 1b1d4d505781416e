import { z } from "zod";
import { FactlatchError } from "../../gate/error.js";
import type { Found } from "../../sources/documents/index.js";
import type { Call, Route } from "../route.js";
import { jsonRoute } from "./define.js";
import * as schemas from "./schemas.js";

export const documentScope = {
  documents: z.array(z.string()).optional().describe("Only the documents with these names."),
  asOf: z.string().optional().describe("Only what was in force on this day, as YYYY-MM-DD."),
  knownAt: z.string().optional().describe("Only what was known by this day."),
};

const searchRequest = schemas.named(
  "SearchRequest",
  z.strictObject({ query: z.string().min(1), limit: z.int().min(1).optional(), ...documentScope }),
);

const hit = z.object({
  id: z.string(),
  doc: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  score: z.number(),
  section: z.string().optional(),
  page: z.int().optional(),
  supersededBy: z.string().optional(),
}) satisfies z.ZodType<Found["hits"][number]>;

const found = schemas.named(
  "SearchResult",
  z.object({
    hits: z.array(hit),
    evidence: z.array(schemas.evidence).describe("The same passages, ready for a prompt and for /v1/check."),
    retrieval: schemas.anyObject,
    unread: z
      .array(z.object({ document: z.string(), pages: z.array(z.int()) }))
      .describe("Pages of these documents that have no text to search, such as scans."),
    relevant: z.boolean().describe("False means that you should abstain."),
  }),
);

/** Parsing by it also drops a document's path on the server and its list of readers. */
const documentList = schemas.named(
  "Documents",
  z.array(
    z.object({
      name: z.string(),
      title: z.string().optional(),
      sha256: z.string(),
      pages: z.int().optional(),
      unreadPages: z.array(z.int()).optional(),
    }),
  ),
);

/** The answer is the same for a document that is closed to this principal and for one that is gone, so it tells nothing. */
async function pdfFor({ deployment: { documents }, params: { document = "", sha256 = "" }, principal }: Call) {
  try {
    return await documents.pdf({ document, sha256 }, principal);
  } catch (error) {
    if (!(error instanceof FactlatchError) || error.code !== "NOT_FOUND") throw error;
    const readable = await documents.list({ principal });
    const message = readable.some(({ name }) => name === document)
      ? "The indexed file is not the PDF that was quoted: the document has been replaced since."
      : "This document is not among those that you may read. It is restricted to other readers, or has been removed.";
    throw new FactlatchError({ code: "NOT_FOUND", message });
  }
}

/** A role opens the route; the manifest decides which documents this principal sees through it. */
export const documentRoutes: readonly Route[] = [
  jsonRoute({
    method: "post",
    path: "/v1/search",
    summary: "Find passages in the documents that you may read.",
    permission: "answer",
    isOpenEnded: () => true,
    body: searchRequest,
    response: found,
    answer: ({ deployment, principal }, { body: { query, ...scope } }) =>
      deployment.documents.search(query, { ...scope, principal }),
  }),
  jsonRoute({
    method: "get",
    path: "/v1/documents",
    summary: "List the documents that you may read.",
    permission: "readOwn",
    response: documentList,
    answer: async ({ deployment, principal }) => documentList.parse(await deployment.documents.list({ principal })),
  }),
  {
    method: "get",
    path: "/v1/documents/:document/pdf/:sha256",
    summary: "The PDF that a passage's `location` names.",
    isOpenEnded: () => true,
    permission: "readOwn",
    handle: async (call) => ({
      status: 200,
      headers: { "content-type": "application/pdf", "content-disposition": "attachment" },
      body: await pdfFor(call),
    }),
  },
];
