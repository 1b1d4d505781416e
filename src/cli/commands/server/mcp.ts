import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createMcpServer } from "../../../adapters/mcp.js";
import { loadConfig, open } from "../../../turn/index.js";
import type { SharedOptions } from "../../run.js";
import { type PrincipalOptions, principalOf } from "../turn/answer.js";

export async function mcp(options: SharedOptions & PrincipalOptions): Promise<void> {
  const deployment = await open(await loadConfig(options));
  try {
    await createMcpServer(deployment, principalOf(options)).connect(new StdioServerTransport());
    // The host has closed our input, and each call that it made before then has had its reply.
    await once(process, "beforeExit");
  } finally {
    await deployment.close();
  }
}
