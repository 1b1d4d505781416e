import { readdir, readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import type { z } from "zod";
import type { Policy } from "../../gate/contract.js";
import { FactlatchError } from "../../gate/error.js";
import { readGlossary } from "../glossary/file.js";
import { type ConfigOptions, findConfig } from "./locate.js";
import { type Config, configSchema } from "./schema.js";

function invalidConfig(message: string, remedy = "See docs/configuration.md."): FactlatchError {
  return new FactlatchError({ code: "INVALID_CONFIG", message, remedy });
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const { message } = issue.code === "invalid_key" ? (issue.issues[0] ?? issue) : issue;
  return issue.path.length > 0 ? `${issue.path.join(".")}: ${message}` : message;
}

/** Applied to each parsed string, so that a variable's value can never add YAML of its own. */
function expandVariables(_key: unknown, value: unknown): unknown {
  if (typeof value !== "string") return value;
  return value.replace(/\$\{(\w+)\}/g, (_match, name: string) => {
    const text = process.env[name];
    if (text === undefined) throw new Error(`the environment variable ${name} is not set`);
    return text;
  });
}

async function readYaml(file: string): Promise<unknown> {
  try {
    return parse(await readFile(file, "utf8"), expandVariables) ?? {};
  } catch (error) {
    // The lines after the first quote the file, which may hold a password.
    const reason = (error as Error).message.replace(/:?\n.*/s, "");
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    if (missing) throw invalidConfig(`There is no file ${file}.`, "Start a deployment with `factlatch init`.");
    throw invalidConfig(`Cannot read ${file}: ${reason}.`);
  }
}

export function parseConfig(input: unknown, name = "The configuration", base = "."): Config {
  const result = configSchema.safeParse(input);
  if (!result.success)
    throw invalidConfig(`${name} is not valid. ${result.error.issues.map(describeIssue).join("; ")}.`);
  const folder = resolve(base, result.data.folder);
  return { ...result.data, folder, data: resolve(folder, result.data.data) };
}

/** With no file it gives the defaults. */
export async function loadConfig(options: ConfigOptions = {}): Promise<Config> {
  const file = findConfig(options);
  const config = file === undefined ? parseConfig({}) : parseConfig(await readYaml(file), file, dirname(file));
  const { data = config.data, glossary } = options;
  return {
    ...config,
    data: resolve(data),
    policy: { ...config.policy, ...(glossary && { glossary: resolve(glossary) }) },
  };
}

async function glossaryIn(
  { glossary }: Pick<Config["policy"], "glossary">,
  folder: string,
): Promise<Policy["glossary"]> {
  return typeof glossary === "string" ? readGlossary(resolve(folder, glossary)) : glossary;
}

/** Once, since a server's threads open the deployment from its settings, perhaps after a file has been edited. */
export async function withGlossariesRead(config: Config): Promise<Config> {
  const { policy, folder } = config;
  const profiles = Object.entries(config.profiles).map(async ([name, profile]) => {
    const glossary = await glossaryIn(profile.policy ?? {}, folder);
    return [name, { ...profile, policy: { ...profile.policy, glossary } }] as const;
  });
  const [glossary, ...read] = await Promise.all([glossaryIn(policy, folder), ...profiles]);
  return { ...config, policy: { ...policy, glossary }, profiles: Object.fromEntries(read) };
}

export async function policyOf({ policy: given, folder }: Config): Promise<Partial<Policy>> {
  const policy = { ...given, glossary: await glossaryIn(given, folder) };
  const { rulebook } = policy;
  if (rulebook === "english" || rulebook === "minimal") return { ...policy, rulebook };
  const path = resolve(folder, rulebook);
  const names = (await readdir(path).catch(() => [])).filter((name) => name.endsWith(".txt")).sort();
  if (names.length === 0) {
    throw invalidConfig(`policy.rulebook: ${path} is not a folder of .txt lists.`, 'Use "english", "minimal" or one.');
  }
  // A checkout's line endings must not change the rulebook's id.
  const read = async (name: string) => [name, (await readFile(join(path, name), "utf8")).replaceAll("\r\n", "\n")];
  return { ...policy, rulebook: Object.fromEntries(await Promise.all(names.map(read))) };
}

/** For commands that release no answer: `--glossary` stands in for a profile's own too, and no pin holds it back. */
export function onTrial(config: Config, { glossary }: ConfigOptions): Config {
  if (!glossary) return config;
  const pin = { ...config.policy.pin, glossary: undefined };
  return { ...config, policy: { ...config.policy, glossary: resolve(glossary), pin } };
}
