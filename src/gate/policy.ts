import type { Glossary, Policy } from "./contract.js";
import { ENGINE_ID, ENGLISH, MINIMAL, RULEBOOK_IDS } from "./embedded.js";
import { FactlatchError } from "./error.js";
import { glossaryFaults } from "./glossary/faults.js";
import { Terms } from "./glossary/terms.js";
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
  fallback: {},
  rulebook: "english",
  pin: {},
  locale: "en-US",
};
const SETTINGS = [...Object.keys(DEFAULTS), "glossary"];
const PINNED = ["rulebook", "glossary", "engine"];
const CHOICES = {
  strictness: ["standard", "strict"],
  citations: ["optional", "required"],
  onFailure: ["withhold", "drop"],
  locale: [...LOCALES.keys()],
} as const;

function invalid(message: string): FactlatchError {
  return new FactlatchError({ code: "INVALID_POLICY", message });
}

const BUILT_IN = { english: ENGLISH, minimal: MINIMAL } as const;
const FAULTS_SHOWN = 5;

const FALLBACK_EVIDENCE: readonly unknown[] = ["never", "fetched", "always"];
const FALLBACK_WORDINGS = ["notice", "outage", "cancelled", "leadIn"];

function checkFallback(fallback: unknown): void {
  const isSound = ([name, value]: [string, unknown]): boolean =>
    name === "evidence"
      ? FALLBACK_EVIDENCE.includes(value ?? "fetched")
      : FALLBACK_WORDINGS.includes(name) &&
        (value === undefined || (typeof value === "string" && /^\S.*$/.test(value)));
  if (isObject(fallback) && Object.entries(fallback).every(isSound)) return;
  throw invalid(
    `The policy's fallback takes evidence (${FALLBACK_EVIDENCE.join(", ")}), ` +
      `and one line of text for each of ${FALLBACK_WORDINGS.join(", ")}.`,
  );
}

function checkSettings(policy: Policy): void {
  const unknown = Object.keys(policy).find((name) => !SETTINGS.includes(name));
  if (unknown) throw invalid(`"${unknown}" is not a policy setting. The settings are ${SETTINGS.join(", ")}.`);
  for (const [name, choices] of Object.entries(CHOICES) as [keyof typeof CHOICES, readonly string[]][]) {
    if (!choices.includes(policy[name])) throw invalid(`The policy's ${name} must be one of: ${choices.join(", ")}.`);
  }
  checkFallback(policy.fallback);
  const { rulebook, pin } = policy;
  const isBuiltIn = typeof rulebook === "string" && Object.hasOwn(BUILT_IN, rulebook);
  const isFolder = isObject(rulebook) && Object.values(rulebook).every((text) => typeof text === "string");
  if (!isBuiltIn && !isFolder)
    throw invalid("The policy's rulebook must be english, minimal, or a rulebook's files by name.");
  if (!isObject(pin) || Object.keys(pin).some((name) => !PINNED.includes(name))) {
    throw invalid("The policy's pin takes only the ids of a rulebook, a glossary and an engine.");
  }
}

interface Rulebook {
  readonly id: string;
  readonly lexicon: Lexicon;
}

const compiled: Partial<Record<keyof typeof BUILT_IN, Rulebook>> = {};

/** A deployment's files replace those of `english` with the same names. */
function loadRulebook(choice: Policy["rulebook"]): Rulebook {
  if (typeof choice === "string") {
    compiled[choice] ??= { id: RULEBOOK_IDS[choice], lexicon: new Lexicon(BUILT_IN[choice]) };
    return compiled[choice];
  }
  const files = { ...ENGLISH, ...choice };
  const faults = hygieneFaults(files);
  if (faults.length === 0) return { id: rulebookId("custom", files), lexicon: new Lexicon(files) };
  throw new FactlatchError({
    code: "INVALID_RULEBOOK",
    message: `The rulebook is not safe to use. ${faults.slice(0, FAULTS_SHOWN).join(" ")}`,
  });
}

function loadGlossary(glossary: Glossary, reader: Reader): Terms {
  const faults = glossaryFaults(glossary, reader);
  if (faults.length === 0) return new Terms(glossary, reader);
  throw new FactlatchError({
    code: "INVALID_GLOSSARY",
    message: `The glossary is not safe to use. ${faults.slice(0, FAULTS_SHOWN).join(" ")}`,
  });
}

function checkPin(name: keyof Policy["pin"], pinned: string | undefined, actual: string): void {
  if (pinned === undefined || pinned === actual) return;
  throw new FactlatchError({
    code: `${name.toUpperCase()}_MISMATCH`,
    message: `The policy pins ${name} ${pinned}, but this is ${actual}.`,
    remedy: "Restore the pinned version, or review the change and pin the new id.",
  });
}

export function resolvePolicy(settings: Partial<Policy>): { policy: Policy; rulebookId: string; reader: Reader } {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  const policy: Policy = Object.freeze({ ...DEFAULTS, ...Object.fromEntries(given) });
  checkSettings(policy);
  const rulebook = loadRulebook(policy.rulebook);
  checkPin("rulebook", policy.pin.rulebook, rulebook.id);
  checkPin("engine", policy.pin.engine, ENGINE_ID);
  const locale = LOCALES.get(policy.locale) as Reader["locale"];
  const reader = { lexicon: rulebook.lexicon, locale };
  const terms = policy.glossary === undefined ? undefined : loadGlossary(policy.glossary, reader);
  checkPin("glossary", policy.pin.glossary, terms?.id ?? "none");
  return { policy, rulebookId: rulebook.id, reader: { ...reader, terms } };
}
