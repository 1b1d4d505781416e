import { DEFAULT_PROFILE } from "../../audit/outcomes.js";
import { lessonsIn } from "../../audit/review/proposals.js";
import { recentTraffic, type TrafficQuery } from "../../audit/review/traffic.js";
import { type CheckRequest, learn } from "../../gate/index.js";
import { loadConfig, onTrial, policyOf } from "../../turn/config/load.js";
import { nameOfProfile, withProfile } from "../../turn/config/profiles.js";
import { writeGlossary } from "../../turn/glossary/file.js";
import { readCases } from "../eval/cases.js";
import type { SharedOptions } from "../run.js";
import { print } from "../terminal.js";

type Options = SharedOptions & TrafficQuery;

async function fromFile(path: string): Promise<CheckRequest[]> {
  return (await readCases(path)).flatMap(({ request, expect }) => (expect === "withhold" ? [] : request));
}

async function fromRecords({ profile = DEFAULT_PROFILE, ...options }: Options): Promise<CheckRequest[]> {
  const { withUnexpired } = await import("./audit/session.js");
  return withUnexpired(options, async (audit) => lessonsIn(await recentTraffic(audit, { ...options, profile })));
}

export async function learnGlossary(options: Options, path: string | undefined): Promise<void> {
  const config = withProfile(await loadConfig(options), nameOfProfile(options.profile));
  const policy = await policyOf(onTrial(config, options));
  const requests = await (path === undefined ? fromRecords(options) : fromFile(path));
  const proposals = learn(requests, policy);
  await print(writeGlossary(proposals, policy.glossary).trimEnd());
  const advice =
    requests.length === 0
      ? "Drafts are kept in shadow mode, or with audit.reviewLog; --profile names another profile's."
      : "Delete any that is not always true of its field or code.";
  process.stderr.write(`Drafts read: ${requests.length}. Entries proposed: ${proposals.length}. ${advice}\n`);
}
