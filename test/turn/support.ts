import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { open } from "../../src/turn/index.js";
import { folder } from "../cli/run.js";

export const CANARY = "Zyxquorth";
export const TRUE_DRAFT = "Kelby has 2 late shipments.";
export const FALSE_DRAFT = `Kelby has 9 late shipments with ${CANARY}.`;

export const FILES = {
  "carriers.csv":
    "carrier,email,owner,late_shipments,balance\n" +
    "Kelby,ap@kelby.example,ana,2,1200.50\nTern,ap@tern.example,ana,7,310.25\nOsprey,ap@osprey.example,raj,41,9876.00\n",
};

export const SETTINGS = {
  databases: { main: { files: ["carriers.csv"] } },
  templates: {
    carriers: {
      description: "Carriers",
      sql: "SELECT carrier, email, late_shipments, balance FROM carriers",
      columns: { balance: { unit: "USD", decimals: 2 } },
      citation: "crm/{carrier}",
    },
  },
};

export async function deploy(settings = {}, files = {}, options = {}) {
  const deployment = await open({ folder: folder({ ...FILES, ...files }), ...SETTINGS, ...settings }, options);
  onTestFinished(() => deployment.close());
  return deployment;
}

export const call = (toolName, args = {}) => ({
  type: "tool-call",
  toolCallId: `call_${toolName}`,
  toolName,
  input: typeof args === "string" ? args : JSON.stringify(args),
});

/** An AI SDK model that gives these replies in order, and then the last one for ever. */
export function scripted(...replies) {
  const calls = [];
  return {
    modelId: "scripted",
    calls,
    async doGenerate({ prompt, tools }) {
      const reply = replies[Math.min(calls.length, replies.length - 1)];
      calls.push({ prompt: JSON.stringify(prompt), tools });
      const content = [reply].flat().map((part) => (typeof part === "string" ? { type: "text", text: part } : part));
      return { content, finishReason: { unified: "stop" } };
    },
  };
}

/** A local HTTP server that answers with each of these in order, and then the last one for ever. */
export async function modelServer(...replies) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const reply = replies[Math.min(requests.length, replies.length - 1)];
    requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    if (reply.hang) return;
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests };
}

export const says = (content, finish_reason = "stop") => ({
  body: { choices: [{ message: { role: "assistant", content }, finish_reason }] },
});

export const calls = (name, args = "{}") => ({
  body: {
    choices: [
      {
        message: {
          role: "assistant",
          tool_calls: [{ id: "c1", type: "function", function: { name, arguments: args } }],
        },
        finish_reason: "tool_calls",
      },
    ],
  },
});

export async function chainOf(deployment) {
  let text = "";
  for await (const piece of deployment.audit.export()) text += piece;
  return text;
}

export const bytesIn = (path) =>
  readdirSync(path)
    .map((name) => readFileSync(join(path, name), "latin1"))
    .join("");
