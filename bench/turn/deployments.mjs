// Opens each domain of requests.yaml as a real deployment, and plays the model's part from a script.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { open } from "../../dist/turn.js";
import { scripted } from "./scripted.mjs";

function templateOf(name, { sql, args = {}, maxRows }, { units = {}, booleans = [] }) {
  const returned = (column) => new RegExp(`\\b${column}(,| FROM)`).test(sql.replace(/(?<= FROM).*/, ""));
  const typeOf = (value) => (typeof value === "number" ? "decimal" : "string");
  const columns = [
    ...Object.entries(units).map(([column, unit]) => [
      column,
      { unit, ...(/^(USD|GBP|CAD)$/.test(unit) && { decimals: 2 }) },
    ]),
    ...booleans.map((column) => [column, { type: "boolean" }]),
  ];
  return {
    description: name.replaceAll("_", " "),
    sql,
    maxRows,
    parameters: Object.fromEntries(Object.entries(args).map(([key, value]) => [key, { type: typeOf(value) }])),
    columns: Object.fromEntries(columns.filter(([column]) => returned(column))),
  };
}

function configOf(domain, folder) {
  const { files = { answers: domain.questionnaire }, requests } = domain;
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, `${name}.csv`), text);
  if (domain.questionnaire) return { folder, questionnaires: { vendor: { file: "answers.csv" } } };
  const templates = requests.flatMap(({ fetch }) => Object.entries(fetch));
  return {
    folder,
    databases: { main: { files: Object.keys(files).map((name) => `${name}.csv`) } },
    templates: Object.fromEntries(templates.map(([name, template]) => [name, templateOf(name, template, domain)])),
  };
}

/** The prompt as a chat, with tool calls and results as an OpenAI-compatible server gets them. */
function toMessages(prompt) {
  return prompt.flatMap(({ role, content }) => {
    if (role === "system") return [{ role, content }];
    if (role === "tool")
      return content.map(({ toolCallId, output }) => ({ role, tool_call_id: toolCallId, content: output.value }));
    if (content[0].type === "text") return [{ role, content: content[0].text }];
    const toCall = ({ toolCallId, toolName, input }) => ({
      id: toolCallId,
      type: "function",
      function: { name: toolName, arguments: JSON.stringify(input) },
    });
    return [{ role, content: null, tool_calls: content.map(toCall) }];
  });
}

function toChat({ prompt, tools, responseFormat }) {
  return {
    messages: toMessages(prompt),
    tools: tools?.map(({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema })),
    schema: responseFormat?.schema,
  };
}

/** Makes the request's tool calls, then gives each draft in turn. `prompts` are what it was sent for each draft. */
async function play(deployment, { ask, fetch = {}, calculate = [] }, drafts) {
  const calls = [
    ...Object.entries(fetch).map(([name, { args = {} }]) => [name, args]),
    ...calculate.map((args) => ["calculate", args]),
  ];
  const model = scripted(calls, drafts);
  const answer = await deployment.ask(ask, { model });
  if (answer.evidence.length < calls.length || model.asked.length === 0) {
    throw new Error(`"${ask}" was not fetched. ${answer.error}`);
  }
  return { answer, prompts: model.asked.map(toChat) };
}

/** Yields `{ id, question, deployment, run(drafts) }` for each request. */
export async function* eachRequest(file, strictness) {
  for (const [name, domain] of Object.entries(parse(readFileSync(file, "utf8")))) {
    const folder = mkdtempSync(join(tmpdir(), "factlatch-turn-"));
    const deployment = await open({ ...configOf(domain, folder), policy: { ...domain.policy, strictness } });
    try {
      for (const [at, request] of domain.requests.entries()) {
        yield {
          id: `${name}-${at + 1}`,
          question: request.ask,
          deployment,
          run: (drafts) => play(deployment, request, drafts),
        };
      }
    } finally {
      await deployment.close();
      rmSync(folder, { recursive: true });
    }
  }
}
