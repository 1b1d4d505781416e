import { resolve } from "node:path";
import { type Audit, openAudit } from "../audit/index.js";
import { sha256 } from "../audit/record.js";
import { createGate, decodeRequest, FactlatchError, type Gate, renderEvidence } from "../gate/index.js";
import { openModels } from "../models/index.js";
import { sealDocuments } from "../sources/documents/index/open.js";
import { Documents } from "../sources/documents/index.js";
import { Templates } from "../sources/sql/templates.js";
import { openStore, type Store } from "../store/index.js";
import { asker } from "./ask.js";
import { loadConfig, parseConfig, policyOf } from "./config/load.js";
import type { Config, ConfigInput } from "./config/schema.js";
import type { Answer, CheckOptions, Deployment, OpenOptions } from "./contract.js";
import { entailmentVetoer } from "./documents/veto.js";
import { TurnFailure } from "./failure.js";
import { checkOutbound } from "./outbound.js";
import { instructions, questionPrompt } from "./prompt/instructions.js";
import { type Judged, type Services, Turn } from "./turn.js";

async function check(services: Services, input: unknown, options: CheckOptions = {}): Promise<Answer> {
  const { id, question, evidence, ...text } = decodeRequest(input);
  const { principal, channel = "check", model, rescue } = options;
  const turn = new Turn(services, { id, question, evidence, principal, channel, model, evidenceFrom: "caller" });
  const rewrite = async (classes: readonly string[]): Promise<Judged> => {
    const prompt = `${instructions(services.gate.policy)}\n\n${questionPrompt({ question, evidence }, classes)}`;
    try {
      const draft = await rescue?.(prompt);
      if (draft) return await turn.judge({ draft });
    } catch (error) {
      if (error instanceof TurnFailure) throw error;
    }
    throw new TurnFailure("model-error", "The rescue gave no draft.");
  };
  return turn.finish(() => turn.judge(text), rescue && rewrite);
}

/** What governs answers besides the gate's policy. It goes into the chain in clear, so it is names and versions. */
function governingSettings({
  model,
  turn,
  templates,
  outbound,
  structured,
  documents,
  models,
}: Config): Record<string, unknown> {
  const versions = Object.entries(templates).map(([name, template]) => {
    // So that an edit is on the record even if nobody raised the version.
    return [name, { version: template.version, roles: template.roles, sha256: sha256(JSON.stringify(template)) }];
  });
  const gated = Object.entries(outbound).map(([name, { gated, ungated }]) => [name, { gated, ungated }]);
  return {
    model: model?.name,
    rescue: turn.rescue,
    documents,
    veto: models.entailment === "off" ? "off" : models.veto,
    templates: Object.fromEntries(versions),
    outbound: Object.fromEntries(gated),
    structured,
  };
}

async function assemble(
  config: Config,
  gate: Gate,
  store: Store,
  audit: Audit,
  options: OpenOptions,
): Promise<Deployment> {
  const templates = new Templates(config, config.policy.locale);
  const models = openModels(config);
  const documents = new Documents(store, models, config.documents);
  const vetoer = models.entailment && entailmentVetoer(models.entailment, config.models.veto);
  const recorder = await audit.recordPolicy(gate, governingSettings(config));
  await sealDocuments(store);
  const services: Services = { config, gate, recorder, vetoer };
  return {
    config,
    gate,
    audit,
    store,
    documents,
    models,
    ...asker(services, { audit, templates, documents }, options),
    check: (request, checkOptions) => check(services, request, checkOptions),
    async withhold(request, findingClass, { principal, channel = "check", model } = {}) {
      // The chain can never be erased, and an error's message may quote a draft.
      if (!/^[\w.:-]{1,64}$/.test(findingClass)) {
        throw new FactlatchError({ code: "INVALID_REQUEST", message: "A class is a short name, such as model-error." });
      }
      const { id, question, evidence } = decodeRequest({ ...request, draft: "" });
      const turn = new Turn(services, { id, question, evidence, principal, channel, model, evidenceFrom: "caller" });
      return turn.finish(() => turn.fallback(findingClass));
    },
    checkOutbound: (call, callOptions) => checkOutbound(services, call, { ...callOptions, evidenceFrom: "caller" }),
    templates: (principal) => templates.offeredTo(principal),
    async read(name, args = {}, { id, principal, channel = "read" } = {}) {
      const turn = new Turn(services, { id, principal, channel, evidenceFrom: "deployment" });
      turn.add(await templates.run(name, args, principal));
      return turn.finish(() => turn.present(renderEvidence(turn.evidence), "pass"));
    },
    async close() {
      await templates.close();
      await models.close();
      await audit.close();
      await store.close();
    },
  };
}

/**
 * Opens a deployment from a file's path, from settings, or from ./factlatch.yaml if there is one. Sources and models
 * are loaded when first used.
 */
export async function open(source?: string | ConfigInput, options: OpenOptions = {}): Promise<Deployment> {
  const loaded = typeof source === "object" ? parseConfig(source) : await loadConfig({ config: source });
  const config = { ...loaded, data: resolve(options.data ?? loaded.data) };
  const gate = createGate(await policyOf(config));
  const store = await openStore({ dataDir: config.data, databaseUrl: config.store });
  let audit: Audit | undefined;
  try {
    audit = await openAudit(store, config.audit);
    return await assemble(config, gate, store, audit, options);
  } catch (error) {
    await audit?.close();
    await store.close();
    throw error;
  }
}
