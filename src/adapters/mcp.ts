import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { RELEASE } from "../gate/embedded.js";
import { type Evidence, FactlatchError } from "../gate/index.js";
import { guidanceFor } from "../relay/guidance.js";
import { withUniqueIds } from "../relay/turn-evidence.js";
import { parseArguments } from "../sources/arguments.js";
import type { Deployment, Principal, ToolDescription } from "../turn/index.js";
import { jsonSchemaOf } from "../turn/model/client.js";

interface Tool extends ToolDescription {
  run(input: Record<string, unknown>): Promise<Record<string, unknown>>;
}

const KEPT_RESULTS = 100;

const checkArguments = z.strictObject({
  draft: z.string().describe("The whole answer, as it would be shown."),
  question: z.string().optional(),
  results: z
    .array(z.string())
    .max(KEPT_RESULTS)
    .optional()
    .describe("The `result` of each call that the answer rests on."),
  evidence: z
    .array(z.record(z.string(), z.unknown()))
    .optional()
    .describe('Evidence from elsewhere: {"kind": "text", "id", "text"} or {"kind": "json", "id", "value"}.'),
});

const searchArguments = z.strictObject({
  query: z.string().min(1),
  asOf: z.string().optional().describe("Only what was in force on this day, as YYYY-MM-DD."),
});

function toolsOf(deployment: Deployment, principal: Principal | undefined): Tool[] {
  const options = { principal, channel: "mcp" };
  // A check names results and does not repeat them, so a model cannot retype a value on its way there.
  const results = new Map<string, readonly Evidence[]>();

  /** The proxy and the adapters take a result of this shape as evidence, units and truncation included. */
  function keep(evidence: readonly Evidence[] = [], result: string = crypto.randomUUID()) {
    results.set(result, evidence);
    if (results.size > KEPT_RESULTS) results.delete(results.keys().next().value as string);
    return { result, evidence };
  }

  function evidenceOf(result: string): readonly Evidence[] {
    const evidence = results.get(result);
    if (evidence) return evidence;
    throw new FactlatchError({
      code: "NOT_FOUND",
      message: "A result is unknown or too old.",
      remedy: "Fetch it again.",
    });
  }

  const templates = deployment.templates(principal).map(
    (template): Tool => ({
      ...template,
      async run(input) {
        const { evidence, receipt } = await deployment.read(template.name, input, options);
        return keep(evidence, receipt.id);
      },
    }),
  );
  const search: Tool = {
    name: "search",
    description: "Find the passages of the documents that fit a question. No evidence means that none does.",
    parameters: jsonSchemaOf(searchArguments),
    async run(input) {
      const { query, asOf } = parseArguments("search", searchArguments, input);
      const { evidence, relevant } = await deployment.documents.search(query, { asOf, principal });
      return keep(relevant ? evidence : []);
    },
  };
  const check: Tool = {
    name: "check",
    description: "Check an answer against the evidence before showing it. Show the `text` that comes back, as it is.",
    parameters: jsonSchemaOf(checkArguments),
    async run(input) {
      const { results: named = [], evidence: given = [], ...request } = parseArguments("check", checkArguments, input);
      const evidence = withUniqueIds([...named.flatMap(evidenceOf), ...(given as unknown as Evidence[])]);
      return { ...(await deployment.check({ ...request, evidence }, options)) };
    },
  };
  return [...templates, search, check];
}

/** The deployment's sources and its check, as MCP tools. A model can skip a tool, so this enforces nothing by itself. */
export function createMcpServer(deployment: Deployment, principal?: Principal): Server {
  const tools = toolsOf(deployment, principal);
  const clash = tools.find(({ name }, at) => tools.findIndex((other) => other.name === name) !== at);
  if (clash) {
    const message = `The template "${clash.name}" has the name of one of factlatch's own MCP tools.`;
    throw new FactlatchError({ code: "INVALID_CONFIG", message, remedy: "Rename the template." });
  }
  const server = new Server(
    { name: "factlatch", version: RELEASE },
    { capabilities: { tools: {} }, instructions: guidanceFor(deployment).rules },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, parameters }) => ({
      name,
      description,
      inputSchema: { ...parameters, type: "object" },
      annotations: { readOnlyHint: true, openWorldHint: false },
    })),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }): Promise<CallToolResult> => {
    const failed = (text: string): CallToolResult => ({
      isError: true,
      content: [{ type: "text", text: `Error: ${text}` }],
    });
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, "There is no such tool.");
    try {
      const result = await tool.run(params.arguments ?? {});
      return { content: [{ type: "text", text: JSON.stringify(result) }], structuredContent: result };
    } catch (error) {
      return failed(error instanceof FactlatchError ? error.message : "The tool failed.");
    }
  });
  return server;
}
