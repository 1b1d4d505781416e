import type { Command } from "commander";
import { FactlatchError } from "../gate/error.js";
import type { Config } from "../turn/config/schema.js";

export interface JudgeOptions {
  readonly judge?: string;
  readonly judgeUrl?: string;
}

export function withJudge(command: Command): Command {
  return command
    .option("--judge <name>", "local, or a chat model: it may strike an answer, or vouch for what is untraced")
    .option("--judge-url <url>", "its OpenAI-compatible base URL, such as http://localhost:11434/v1");
}

const badInput = (message: string): FactlatchError => new FactlatchError({ code: "INVALID_REQUEST", message });

/** The configuration with the judge that the flags name. Evidence goes to it, so its address is never a default. */
export async function judgedBy(config: Config, { judge: name, judgeUrl: url }: JudgeOptions): Promise<Config> {
  if (name === undefined && url === undefined) return config;
  if (name === undefined) throw badInput("--judge-url needs --judge NAME.");
  const { parseConfig } = await import("../turn/config/load.js");
  if (name === "local" && url === undefined)
    return { ...config, judge: parseConfig({ judge: { name, strike: config.judge?.strike, vouch: true } }).judge };
  if (url === undefined && (!config.judge || (config.judge.name === "local" && !config.judge.url)))
    throw badInput("--judge needs --judge-url URL, or a judge in the configuration.");
  // The configured key belongs to the configured address.
  const moved = url !== undefined && url !== config.judge?.url && { provider: "openai", url, apiKeyEnv: undefined };
  const { judge } = parseConfig({ judge: { ...config.judge, name, vouch: true, ...(moved as object) } });
  return { ...config, judge };
}
