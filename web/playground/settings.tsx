import type { Policy } from "../../src/gate/contract.js";
import { LOCALES } from "../../src/gate/values/locale.js";
import { Select } from "../ui/controls.js";

const SETTINGS = [
  { name: "strictness", label: "Strictness", choices: { standard: "Standard", strict: "Strict" } },
  { name: "citations", label: "Citations", choices: { optional: "Optional", required: "Required" } },
  { name: "onFailure", label: "On failure", choices: { withhold: "Withhold all", drop: "Drop sentences" } },
  {
    name: "locale",
    label: "Locale",
    choices: { "": "Default", ...Object.fromEntries([...LOCALES.keys()].map((locale) => [locale, locale])) },
  },
] as const;

/** The default locale stays unset, so that a file which could be read two ways is refused, as on the command line. */
export function startingPolicy(deployed: Policy | undefined): Partial<Policy> {
  return { ...deployed, locale: deployed?.locale === "en-US" ? undefined : deployed?.locale };
}

export function Settings({ policy, onChange }: { policy: Partial<Policy>; onChange(changed: Partial<Policy>): void }) {
  return (
    <fieldset class="settings" aria-label="Policy, for the playground alone">
      {SETTINGS.map(({ name, label, choices }) => (
        <Select
          key={name}
          label={label}
          value={policy[name] ?? Object.keys(choices)[0]}
          options={Object.entries(choices)}
          onChange={(choice) => onChange({ [name]: choice || undefined })}
        />
      ))}
    </fieldset>
  );
}
