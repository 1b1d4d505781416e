import type { Policy, RulebookFiles } from "./contract.js";
import { ENGINE_ID, ENGLISH, MINIMAL } from "./embedded.js";
import { FactlatchError } from "./error.js";
import { isObject } from "./request.js";
import { hygieneFaults } from "./rulebook/hygiene.js";
import { Lexicon } from "./rulebook/lexicon.js";
import { rulebookId } from "./rulebook/rulebook.js";
import { LOCALES } from "./values/locale.js";
import type { Reader } from "./values/token.js";

const DEFAULTS: Policy = {
  strictness: "standard",
  citations: "optional",
  onFailure: "withhold",
  rulebook: "english",
  pin: {},
  locale: "en-US",
};
const CHOICES = {
  strictness: ["standard", "strict"],
  citations: ["optional", "required"],
  onFailure: ["withhold", "drop"],
  locale: [...LOCALES.keys()],
} as const;

function invalid(message: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_POLICY", message });
}

function withDefaults(settings: Partial<Policy>): Policy {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const unknown = given.find(([name]) => !Object.hasOwn(DEFAULTS, name));
  if (unknown)
    throw invalid(`"${unknown[0]}" is not a policy setting. The settings are ${Object.keys(DEFAULTS).join(", ")}.`);
  const policy: Policy = { ...DEFAULTS, ...Object.fromEntries(given) };
  for (const [name, choices] of Object.entries(CHOICES) as [keyof typeof CHOICES, readonly string[]][]) {
    if (!choices.includes(policy[name])) throw invalid(`The policy's ${name} must be one of: ${choices.join(", ")}.`);
  }
  const { rulebook, pin } = policy;
  const isFolder = isObject(rulebook) && Object.values(rulebook).every((text) => typeof text === "string");
  if (rulebook !== "english" && rulebook !== "minimal" && !isFolder) {
    throw invalid("The policy's rulebook must be english, minimal, or a rulebook's files by name.");
  }
  if (!isObject(pin) || Object.keys(pin).some((name) => name !== "rulebook" && name !== "engine")) {
    throw invalid("The policy's pin takes only a rulebook id and an engine id.");
  }
  return Object.freeze(policy);
}

interface Rulebook {
  readonly id: string;
  readonly lexicon: () => Lexicon;
}

function compile(name: string, files: RulebookFiles): Rulebook {
  let lexicon: Lexicon | undefined;
  return { id: rulebookId(name, files), lexicon: () => (lexicon ??= new Lexicon(files)) };
}

const builtIn: Partial<Record<"english" | "minimal", Rulebook>> = {};

function loadRulebook(choice: Policy["rulebook"]): Rulebook {
  if (typeof choice === "string")
    return (builtIn[choice] ??= compile(choice, choice === "english" ? ENGLISH : MINIMAL));
  const files = { ...ENGLISH, ...choice };
  const faults = hygieneFaults(files);
  if (faults.length === 0) return compile("custom", files);
  throw new FactlatchError({
    code: "INVALID_RULEBOOK",
    message: `The rulebook is not safe to use. ${faults.slice(0, 5).join(" ")}`,
  });
}

function checkPin(name: "rulebook" | "engine", pinned: string | undefined, actual: string): void {
  if (pinned === undefined || pinned === actual) return;
  throw new FactlatchError({
    code: `${name.toUpperCase()}_MISMATCH`,
    message: `The policy pins ${name} ${pinned}, but this is ${actual}.`,
    remedy: "Restore the pinned version, or review the change and pin the new id.",
  });
}

export function resolvePolicy(settings: Partial<Policy>): { policy: Policy; rulebookId: string; reader: Reader } {
  const policy = withDefaults(settings);
  const rulebook = loadRulebook(policy.rulebook);
  checkPin("rulebook", policy.pin.rulebook, rulebook.id);
  checkPin("engine", policy.pin.engine, ENGINE_ID);
  const locale = LOCALES.get(policy.locale) as Reader["locale"];
  return { policy, rulebookId: rulebook.id, reader: { lexicon: rulebook.lexicon(), locale } };
}
