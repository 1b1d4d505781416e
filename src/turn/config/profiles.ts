import { DEFAULT_PROFILE } from "../../audit/outcomes.js";
import { FactlatchError } from "../../gate/error.js";
import type { Config } from "./schema.js";

export function noSuchProfile({ profiles }: Config): FactlatchError {
  const names = Object.keys(profiles).join(", ");
  return new FactlatchError({
    code: "NO_SUCH_PROFILE",
    message: "The configuration has no profile of that name.",
    remedy: names ? `Its profiles are: ${names}.` : "Add it under `profiles`.",
  });
}

function merged<Settings extends object>(base: Settings, own: Partial<Settings> = {}): Settings {
  return { ...base, ...Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined)) };
}

/** The configuration as one profile sees it. With no name, it is the default one. */
export function withProfile(config: Config, name: string | undefined): Config {
  if (name === undefined) return config;
  if (!Object.hasOwn(config.profiles, name)) throw noSuchProfile(config);
  const { shadow = config.shadow, policy = {}, evidence } = config.profiles[name] ?? {};
  const fallback = merged(config.policy.fallback, policy.fallback);
  const pin = merged(config.policy.pin, policy.pin);
  return {
    ...config,
    shadow,
    policy: merged(config.policy, { ...policy, fallback, pin }),
    evidence: merged(config.evidence, evidence),
  };
}

/** From a name as a person gives it. */
export const nameOfProfile = (given: string | undefined): string | undefined =>
  given === DEFAULT_PROFILE ? undefined : given;

/** The default profile, which has no name, comes first. */
export const profileNames = ({ profiles }: Config): (string | undefined)[] => [undefined, ...Object.keys(profiles)];

export const shadowProfiles = (config: Config): (string | undefined)[] =>
  profileNames(config).filter((name) => withProfile(config, name).shadow);
