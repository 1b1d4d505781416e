import { resolve } from "node:path";
import { type Audit, openAudit } from "../audit/index.js";
import { sha256 } from "../audit/record.js";
import { createGate, type Gate, renderEvidence } from "../gate/index.js";
import { openModels } from "../models/index.js";
import { sealDocuments } from "../sources/documents/index/open.js";
import { Documents } from "../sources/documents/index.js";
import { Templates } from "../sources/sql/templates.js";
import { openStore, type Store } from "../store/index.js";
import { asker } from "./ask.js";
import { checksOf } from "./checks.js";
import { loadConfig, parseConfig, policyOf, withGlossariesRead } from "./config/load.js";
import { noSuchProfile, profileNames, withProfile } from "./config/profiles.js";
import type { Config, ConfigInput } from "./config/schema.js";
import type { Deployment, OpenOptions } from "./contract.js";
import { documentsJudge } from "./documents/entailment.js";
import { isLocal, judgeOf } from "./judge.js";
import { Shadow } from "./shadow.js";
import { type Services, Turn } from "./turn.js";

/** What governs answers besides the gate's policy. It goes into the chain in clear, so it is names and versions. */
function governingSettings({
  shadow,
  evidence,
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
    shadow,
    evidence,
    model: model?.name,
    rescue: turn.rescue,
    documents,
    veto: models.entailment === "off" ? "off" : models.veto,
    templates: Object.fromEntries(versions),
    outbound: Object.fromEntries(gated),
    structured,
  };
}

/** A profile's own settings, and the gate that they make. */
interface Profile {
  readonly profile: string | undefined;
  readonly config: Config;
  readonly gate: Gate;
}

async function assemble(
  root: Config,
  profiles: readonly Profile[],
  store: Store,
  audit: Audit,
  options: OpenOptions,
): Promise<Deployment> {
  const templates = new Templates(root, root.policy.locale);
  const models = openModels(root);
  const documents = new Documents(store, models, root.documents);
  const chat = judgeOf(root, options.judge, models);
  const entailment = documentsJudge(models, root.models);
  // The local judge need not read a claim twice.
  const isRead = !options.judge && isLocal(root.judge) && chat?.powers.strike && root.models.entailment === "auto";
  const judges = { chat, entailment: entailment && isRead ? { ...entailment, powers: { strike: false } } : entailment };
  const judge = chat && { model: options.judge?.modelId ?? root.judge?.name, ...chat.powers };
  const maxDoubt = models.judge && root.models.maxDoubt;
  const shadow = new Shadow();
  const deployments = new Map<string | undefined, Deployment>();

  function profile(name?: string): Deployment {
    const found = deployments.get(name);
    if (found) return found;
    throw noSuchProfile(root);
  }

  async function close(): Promise<void> {
    await shadow.idle();
    await templates.close();
    await models.close();
    await audit.close();
    await store.close();
  }

  for (const { profile: name, config, gate } of profiles) {
    const recorder = await audit.recordPolicy(gate, { ...governingSettings(config), judge, maxDoubt }, name);
    const services: Services = { config, gate, recorder, judges, profile: name };
    deployments.set(name, {
      config,
      gate,
      audit,
      store,
      documents,
      models,
      profile,
      close,
      ...asker(services, { audit, templates, documents }, options),
      ...checksOf(services),
      ...shadow.of(services),
      templates: (principal) => templates.offeredTo(principal),
      async read(template, args = {}, { id, principal, channel = "read" } = {}) {
        const turn = new Turn(services, { id, principal, channel, evidenceFrom: "deployment" });
        turn.add(await templates.run(template, args, principal));
        return turn.finish(() => turn.present(renderEvidence(gate.shown(turn.evidence)), "pass"));
      },
    });
  }
  await sealDocuments(store);
  return profile();
}

/**
 * Opens a deployment from a file's path, from settings, or from ./factlatch.yaml if there is one. Sources and models
 * are loaded when first used.
 */
export async function open(source?: string | ConfigInput, options: OpenOptions = {}): Promise<Deployment> {
  const loaded = typeof source === "object" ? parseConfig(source) : await loadConfig({ config: source });
  const config = await withGlossariesRead({ ...loaded, data: resolve(options.data ?? loaded.data) });
  const profiles = await Promise.all(
    profileNames(config).map(async (profile) => {
      const own = withProfile(config, profile);
      return { profile, config: own, gate: createGate(await policyOf(own)) };
    }),
  );
  const store = await openStore({ dataDir: config.data, databaseUrl: config.store });
  let audit: Audit | undefined;
  try {
    audit = await openAudit(store, config.audit);
    return await assemble(config, profiles, store, audit, options);
  } catch (error) {
    await audit?.close();
    await store.close();
    throw error;
  }
}
