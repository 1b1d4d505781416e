import type { Audit } from "../audit/index.js";
import { DEFAULT_PROFILE } from "../audit/outcomes.js";
import { type Readiness, readinessOf } from "../audit/review/readiness.js";
import { recentTraffic, type TrafficQuery } from "../audit/review/traffic.js";
import type { Gate } from "../gate/index.js";
import { nameOfProfile, profileNames, withProfile } from "./config/profiles.js";
import type { Config } from "./config/schema.js";

export interface ProfileReadiness extends Readiness {
  readonly profile: string;
  readonly shadow: boolean;
}

/** For one profile or for each, its recorded answers judged again by the gate that `gateOf` gives it. */
export async function readiness(
  audit: Audit,
  config: Config,
  query: TrafficQuery,
  gateOf: (profile: string | undefined) => Gate | Promise<Gate>,
): Promise<ProfileReadiness[]> {
  const all: ProfileReadiness[] = [];
  for (const name of query.profile ? [nameOfProfile(query.profile)] : profileNames(config)) {
    const { shadow } = withProfile(config, name);
    const profile = name ?? DEFAULT_PROFILE;
    all.push({
      profile,
      shadow,
      ...readinessOf(await gateOf(name), await recentTraffic(audit, { ...query, profile })),
    });
  }
  return all;
}
