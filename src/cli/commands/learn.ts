import { DEFAULT_PROFILE } from "../../audit/outcomes.js";
import { lessonsIn } from "../../audit/review/proposals.js";
import { recentTraffic, type TrafficQuery } from "../../audit/review/traffic.js";
import { type CheckRequest, FactlatchError, learn, type Policy, type Proposal } from "../../gate/index.js";
import { loadConfig, onTrial, policyOf } from "../../turn/config/load.js";
import { nameOfProfile, withProfile } from "../../turn/config/profiles.js";
import type { Config } from "../../turn/config/schema.js";
import { writeGlossary } from "../../turn/glossary/file.js";
import { readToolSchemas } from "../../turn/glossary/schemas.js";
import { readCases } from "../eval/cases.js";
import type { SharedOptions } from "../run.js";
import { print } from "../terminal.js";

type Options = SharedOptions & TrafficQuery & { readonly schema?: string };

const REVIEW = "Delete any that is not always true of its field or code.";
const NO_DRAFTS = "Drafts are kept in shadow mode, or with audit.reviewLog; --profile names another profile's.";

async function fromFile(path: string): Promise<CheckRequest[]> {
  return (await readCases(path)).flatMap(({ request, expect }) => (expect === "withhold" ? [] : request));
}

async function fromRecords({ profile = DEFAULT_PROFILE, ...options }: Options): Promise<CheckRequest[]> {
  const { withUnexpired } = await import("./audit/session.js");
  return withUnexpired(options, async (audit) => lessonsIn(await recentTraffic(audit, { ...options, profile })));
}

async function fromSchemas(path: string, config: Config, policy: Partial<Policy>): Promise<Proposal[]> {
  const { draftGlossary } = await import("../../turn/glossary/draft.js");
  return draftGlossary(await readToolSchemas(path), config, policy);
}

export async function learnGlossary(options: Options, path: string | undefined): Promise<void> {
  const config = withProfile(await loadConfig(options), nameOfProfile(options.profile));
  const policy = await policyOf(onTrial(config, options));
  const show = async (proposals: readonly Proposal[], read: string, advice: string): Promise<void> => {
    await print(writeGlossary(proposals, policy.glossary).trimEnd());
    process.stderr.write(`${read}Entries proposed: ${proposals.length}. ${advice}\n`);
  };
  if (options.schema !== undefined) {
    if (path !== undefined)
      throw new FactlatchError({ code: "INVALID_REQUEST", message: "Give requests or --schema, not both." });
    return show(await fromSchemas(options.schema, config, policy), "", REVIEW);
  }
  const requests = await (path === undefined ? fromRecords(options) : fromFile(path));
  await show(learn(requests, policy), `Drafts read: ${requests.length}. `, requests.length > 0 ? REVIEW : NO_DRAFTS);
}
