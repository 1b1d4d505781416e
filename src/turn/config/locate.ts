// `factlatch check` imports this on every run, so the parser and the schema load only when there is a file.
import { existsSync } from "node:fs";
import type { Column, Policy } from "../../gate/contract.js";

export const CONFIG_FILE = "factlatch.yaml";

/** The command line's `--config`, `--data` and `--glossary`. */
export interface ConfigOptions {
  readonly config?: string;
  readonly data?: string;
  readonly glossary?: string;
}

export function findConfig(options: ConfigOptions): string | undefined {
  return options.config ?? (existsSync(CONFIG_FILE) ? CONFIG_FILE : undefined);
}

/** All that the pure gate needs of a deployment. It opens no store and records nothing. */
export async function loadPolicy(
  options: ConfigOptions,
): Promise<{ policy: Partial<Policy>; columns: Readonly<Record<string, Omit<Column, "name">>> }> {
  if (findConfig(options) === undefined) return { policy: {}, columns: {} };
  const { loadConfig, policyOf } = await import("./load.js");
  const config = await loadConfig(options);
  return { policy: await policyOf(config), columns: config.columns };
}
