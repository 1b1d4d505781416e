import type { LanguageModelV3 } from "@ai-sdk/provider";
import { FactlatchError } from "../../gate/error.js";
import { fetchOut } from "../../models/network.js";
import type { ModelConfig } from "../config/schema.js";

const HOSTED = {
  openai: { url: "https://api.openai.com/v1", apiKeyEnv: "OPENAI_API_KEY" },
  anthropic: { url: "https://api.anthropic.com/v1", apiKeyEnv: "ANTHROPIC_API_KEY" },
};

/** The section of the configuration that names it. */
type Role = "model" | "judge";

function apiKeyFor({ provider, url, apiKeyEnv }: ModelConfig, role: Role): string | undefined {
  // A vendor's key goes to that vendor only, unless the deployment names it for another address.
  const hosted = HOSTED[provider];
  const variable = apiKeyEnv ?? (url === undefined || url === hosted.url ? hosted.apiKeyEnv : undefined);
  if (variable === undefined) return undefined;
  if (process.env[variable]) return process.env[variable];
  throw new FactlatchError({
    code: "NO_API_KEY",
    message: `The ${role}'s key is read from ${variable}, which is not set.`,
    remedy: `Set it, or give the address of your own server as ${role}.url (--${role}-url).`,
  });
}

export async function connectModel(config: ModelConfig | undefined, role: Role = "model"): Promise<LanguageModelV3> {
  if (!config) {
    throw new FactlatchError({
      code: "NO_MODEL",
      message: "No model is configured.",
      remedy:
        'Add "model: { name: NAME, url: http://localhost:11434/v1 }" to factlatch.yaml, or pass --model NAME ' +
        "--model-url URL. Any OpenAI-compatible server works; for Anthropic add provider: anthropic. " +
        "`factlatch read` needs no model.",
    });
  }
  const apiKey = apiKeyFor(config, role);
  const baseURL = config.url ?? HOSTED[config.provider].url;
  if (config.provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL, apiKey: apiKey ?? "", fetch: fetchOut })(config.name);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    name: "openai",
    baseURL,
    apiKey,
    fetch: fetchOut,
    supportsStructuredOutputs: true,
    // OpenAI's reasoning models refuse max_tokens, and not every local server knows its successor.
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [baseURL === HOSTED.openai.url ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
  })(config.name);
}
