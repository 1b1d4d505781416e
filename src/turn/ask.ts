import type { Audit } from "../audit/index.js";
import { decodeRequest, FactlatchError } from "../gate/index.js";
import { CALCULATOR_DESCRIPTION, calculate, calculatorSchema } from "../sources/calculator/tool.js";
import type { Documents } from "../sources/documents/index.js";
import { mayUse } from "../sources/principal.js";
import type { Templates } from "../sources/sql/templates.js";
import { type Answerer, type Asking, agent, type Tool } from "./agent.js";
import type { Config } from "./config/schema.js";
import type { Deployment, OpenOptions } from "./contract.js";
import { answerFromDocuments } from "./documents/answer.js";
import { searchTool } from "./documents/tool.js";
import { withTerms } from "./glossary/terms.js";
import { loadHistory } from "./history.js";
import { jsonSchemaOf, ModelClient } from "./model/client.js";
import { connectModel } from "./model/connect.js";
import { outboundTool, outboxSender } from "./outbound.js";
import { questionnaireAnswerer } from "./questionnaire.js";
import { ANONYMOUS, type Services, Turn } from "./turn.js";

interface Sources {
  readonly audit: Audit;
  readonly templates: Templates;
  readonly documents: Documents;
}

function toolsFor({ turn, scope }: Asking, { templates, documents }: Sources, { senders = {} }: OpenOptions): Tool[] {
  const { config, gate } = turn.services;
  const { principal } = turn.options;
  const tools: Tool[] = templates.offeredTo(principal).map((template) => ({
    ...template,
    run: async (args) => [await templates.run(template.name, args, principal)],
  }));
  if (scope) tools.push(searchTool(documents, scope, turn));
  if (tools.length === 0) {
    throw new FactlatchError({
      code: "FORBIDDEN",
      message: "This principal may run none of the templates.",
      remedy: "Give a principal (--as NAME) with a role (--role ROLE) that a template lists.",
    });
  }
  if (config.turn.calculator) {
    tools.push({
      name: "calculate",
      description: CALCULATOR_DESCRIPTION,
      parameters: jsonSchemaOf(calculatorSchema),
      async run(args) {
        const evidence = gate.shown(turn.evidence).map((item) => withTerms(item, gate.policy.glossary));
        return [calculate(args, evidence, config.policy.locale)];
      },
    });
  }
  for (const [name, tool] of Object.entries(config.outbound)) {
    const send = senders[name] ?? (tool.outbox && outboxSender(config.folder, tool.outbox));
    if (send && mayUse(principal, tool)) tools.push(outboundTool(turn, name, tool, send));
  }
  return tools;
}

function checkNames({ templates, outbound, questionnaires }: Config): void {
  const tools = ["calculate", ...Object.keys(templates), ...Object.keys(outbound)];
  const sources = ["templates", "documents", ...Object.keys(questionnaires)];
  const [taken] = [tools, sources].flatMap((names) => names.filter((name, at) => names.indexOf(name) < at));
  if (taken)
    throw new FactlatchError({ code: "INVALID_CONFIG", message: `The name ${taken} is taken; choose another.` });
}

export function asker(services: Services, sources: Sources, options: OpenOptions): Pick<Deployment, "ask" | "sources"> {
  const { config } = services;
  checkNames(config);
  const answerers = new Map<string, Answerer>();
  if (Object.keys(config.templates).length > 0) {
    answerers.set(
      "templates",
      agent((asking) => toolsFor(asking, sources, options)),
    );
  }
  for (const [name, questionnaire] of Object.entries(config.questionnaires)) {
    answerers.set(name, questionnaireAnswerer(name, questionnaire, config));
  }
  answerers.set("documents", (asking) => answerFromDocuments(sources.documents, asking));
  const names = [...answerers.keys()];

  return {
    sources: names,
    async ask(question, askOptions = {}) {
      const { id, principal, channel = "ask", history = [], signal, onProgress, documents, asOf, knownAt } = askOptions;
      const { source = (documents ?? asOf ?? knownAt) === undefined ? names[0] : "documents" } = askOptions;
      if (!decodeRequest({ id, question, evidence: [], draft: "" }).question?.trim()) {
        throw new FactlatchError({ code: "INVALID_REQUEST", message: "The question is empty." });
      }
      const sdkModel = askOptions.model ?? options.model ?? (await connectModel(config.model));
      const answerer = answerers.get(source ?? "");
      if (!answerer) {
        throw new FactlatchError({
          code: "NOT_FOUND",
          message: "There is no such source to answer from.",
          remedy: `Use one of: ${names.join(", ")}.`,
        });
      }
      const turn = new Turn(services, {
        id,
        question,
        principal,
        channel,
        onProgress,
        signal,
        model: sdkModel.modelId,
        evidenceFrom: "deployment",
      });
      if (history.length > 0) turn.notes.parent = history.at(-1);
      return answerer({
        turn,
        question,
        scope: (await sources.documents.isEmpty()) ? undefined : { principal, documents, asOf, knownAt },
        history: await loadHistory(sources.audit, history, principal?.id ?? ANONYMOUS),
        model: new ModelClient(sdkModel, config, signal),
      });
    },
  };
}
